"""Mistakes as a student would write them."""

import numpy as np
import pytest

import lecture_utils as lu
from lecture_utils.exercises import chapter09


def two_numbers(first_penalised, reported_share):
    def attempt(theta, Z, y, lam):
        rss = sum((y - theta[0] - Z @ theta[1:]) ** 2)
        penalty = lam * sum(theta[first_penalised:] ** 2)
        return (rss + penalty) / (2 * len(y)), (rss + reported_share * penalty) / (2 * len(y))

    return attempt


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (two_numbers(1, 0), "Right"),
        (two_numbers(1, 1), "still in the reported error"),
        (two_numbers(0, 0), "penalised the intercept"),
    ],
)
def test_penalty_mistakes(attempt, words):
    assert words in str(chapter09.objective_and_cost.assess(attempt))


def tune(choose_on, report_on):
    def attempt(train, cv, test):
        sets = {"train": train, "cv": cv, "test": test}

        def cost(lam, name):
            x, y = sets[name]
            return np.mean((lu.Ridge(lam, 4).fit(*train).predict(x) - y) ** 2) / 2

        best = min(lu.LAMBDA_GRID, key=lambda lam: cost(lam, choose_on))
        return best, cost(best, report_on)

    return attempt


@pytest.mark.parametrize(
    ("choose_on", "report_on", "words"),
    [
        ("cv", "test", "Right"),
        ("test", "test", "chosen on the test set"),
        ("cv", "cv", "you report J_cv"),
        ("train", "test", "always prefers"),
    ],
)
def test_each_set_has_one_job(choose_on, report_on, words):
    assert words in str(chapter09.find_the_mistake.assess(tune(choose_on, report_on)))

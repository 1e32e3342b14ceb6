"""Mistakes as a student would write them."""

import numpy as np
import pytest

from lecture_utils.exercises import chapter08


def rule(floor):
    def call_it(j_train, j_cv, sigma):
        if j_cv < 2 * floor(sigma):
            return "good fit"
        return "high variance" if j_cv + floor(sigma) > 2 * j_train else "high bias"

    return call_it


@pytest.mark.parametrize(
    ("floor", "words"),
    [
        (lambda sigma: sigma * sigma / 2, "Right"),
        (lambda sigma: sigma**2, "floor of the MSE"),
        (lambda sigma: sigma / 2, "Square it"),
    ],
)
def test_the_rule_needs_the_right_floor(floor, words):
    assert words in str(chapter08.call_it.assess(rule(floor)))


@pytest.mark.parametrize(
    ("answer", "words"),
    [((2.6, 0.4), "Right"), ([1.1, 0.4], "excess"), ([2.2, 0.8], "counts twice")],
)
def test_working_backwards(answer, words):
    assert words in str(chapter08.work_backwards.assess(answer))


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda a, b: np.var([a, b], axis=0, ddof=1).mean() / 2, "Right"),
        (lambda a, b: np.mean((a - b) ** 2) / 2, "Halve it"),
        (lambda a, b: np.mean((a - (a + b) / 2) ** 2) / 2, "half the floor"),
    ],
)
def test_a_floor_from_repeats(attempt, words):
    assert words in str(chapter08.floor_from_repeats.assess(attempt))

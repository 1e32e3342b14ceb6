"""Mistakes as a student would write them."""

import numpy as np
import pytest

from lecture_utils.exercises import chapter03


@pytest.mark.parametrize(
    ("answer", "words"), [(3.17, "equals variance"), (3.36, "slope of the bias"), (4, "twice")]
)
def test_the_bottom_of_the_u(answer, words):
    assert words in chapter03.best_complexity.assess(answer).message


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda d, e: np.argmin(np.mean(e, 1)), "position"),
        (lambda d, e: d[np.argmin(np.mean(e, 0))], "wrong axis"),
        (lambda d, e: d[np.where(e == e.min())[0][0]], "luckiest"),
        (lambda d, e: min(zip(e.sum(1), d, strict=True))[1], "Average first"),
    ],
)
def test_choosing_from_folds(attempt, words):
    assert words in chapter03.best_degree.assess(attempt).message


def test_neighbours_sorted_without_the_absolute_value():
    def attempt(f, x, x0, k, sigma):
        return (f(x[np.argsort(x - x0)[:k]]).mean() - f(x0)) ** 2, sigma**2 / k

    assert "not the nearest" in chapter03.neighbour_terms.assess(attempt).message

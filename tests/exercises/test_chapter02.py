"""Mistakes as a student would write them."""

import numpy as np
import pytest

from lecture_utils.exercises import chapter02


def residuals(x, y, x_val, y_val, degree):
    return y_val - np.polyval(np.polyfit(x, y, degree), x_val)


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda x, y, u, v, d: np.mean(residuals(x, y, x, y, d) ** 2), "training error"),
        (lambda x, y, u, v, d: np.mean(residuals(u, v, u, v, d) ** 2), "no longer new"),
        (lambda *case: sum(residuals(*case) ** 2), "Take their mean"),
    ],
)
def test_scoring_mistakes(attempt, words):
    assert words in chapter02.validation_mse.assess(attempt).message


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda p, f: ((p - f).mean(), p.var(0).mean()), "not squared"),
        (lambda p, f: (((p.mean(1) - f) ** 2).mean(), p.var(1).mean()), "wrong axis"),
        (lambda p, f: (((p - f) ** 2).mean(), p.var(0).mean()), "holds the variance"),
    ],
)
def test_decomposition_mistakes(attempt, words):
    assert words in chapter02.two_terms.assess(attempt).message

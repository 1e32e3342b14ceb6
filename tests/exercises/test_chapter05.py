"""Answers as a student would write them."""

import numpy as np
import pytest

import lecture_utils as lu
from lecture_utils.exercises import chapter05


@pytest.mark.parametrize(
    ("finish", "words"),
    [
        (lambda z, t: np.where(z > t, z - t, np.where(z < -t, z + t, 0)), "✓ Right"),
        (lambda z, t: np.where(abs(z) < t, 0, z), "hard thresholding"),
        (lambda z, t: np.clip(z - t, 0, None), "Negative weights"),
        (lambda z, t: np.sign(z) * (abs(z) - t), "past 0"),
    ],
)
def test_thresholding(finish, words):
    def attempt(w, slope, eta, lam, n):
        return finish(w - eta * slope, eta * lam / n)

    assert words in str(chapter05.lasso_step.assess(attempt))


def test_lam_max_is_where_the_lasso_empties():
    for X, y in chapter05.lam_max.cases:
        lam = chapter05.lam_max.solution(X, y)
        above, below = (lu.Lasso(s * lam, standardize=False).fit(X, y) for s in (1.001, 0.999))
        assert not above.coef_.any()
        assert below.coef_.any()


def test_forgetting_that_a_correlation_can_be_negative():
    assert "absolute values" in chapter05.lam_max.assess(lambda X, y: max(y @ X)).message

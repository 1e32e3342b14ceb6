"""Answers as a student would write them."""

import numpy as np
import pytest

from lecture_utils.exercises import chapter04


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda w, p: sum(abs(w) ** p) ** (1 / p), "∞ is a limit"),
        (lambda w, p: max(w) if p == np.inf else sum(abs(w) ** p) ** (1 / p), "largest absolute"),
        (lambda w, p: max(abs(w)) if p == np.inf else sum(w**p) ** (1 / p), "before the power"),
        (lambda w, p: max(abs(w)) if p == np.inf else sum(abs(w) ** p), "root is missing"),
        (np.linalg.norm, "Absolute values, power"),
    ],
)
def test_norms(attempt, words):
    assert words in chapter04.lp_norm.assess(attempt).message


@pytest.mark.parametrize(
    ("penalty", "words"),
    [
        (lambda w, b, n: (w @ w + b**2) / (2 * n), "penalised the intercept"),
        (lambda w, b, n: np.linalg.norm(w) / (2 * n), "Leave out the root"),
        (lambda w, b, n: w @ w, "divided by 2n"),
    ],
)
def test_objectives(penalty, words):
    def attempt(w, b, X, y, lam):
        return np.mean((y - X @ w - b) ** 2) / 2 + lam * penalty(w, b, len(y))

    assert words in chapter04.ridge_objective.assess(attempt).message

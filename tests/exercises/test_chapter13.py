"""Answers as a student would write them."""

import numpy as np
import pytest

from lecture_utils.exercises import chapter13


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda Z, y: np.linalg.lstsq(Z, y)[0], "You solved n equations"),
        (lambda Z, y: np.linalg.inv(Z @ Z.T) @ y, "The weights are Zᵀc"),
        (lambda Z, y: y @ Z, "does not fit them"),
        (lambda Z, y: np.linalg.solve(Z.T @ Z + np.eye(Z.shape[1]), Z.T @ y), "ridge with λ = 1"),
    ],
)
def test_minimum_norm(attempt, words):
    assert words in chapter13.minimum_norm.assess(attempt).message


@pytest.mark.parametrize(("attempt", "words"), [(0, "never averages out"), (0.03, "independent")])
def test_bagged_fits_are_not_independent(attempt, words):
    assert words in chapter13.variance_left.assess(attempt).message

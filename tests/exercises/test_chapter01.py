"""Mistakes as a student would write them."""

import numpy as np
import pytest

from lecture_utils.exercises import chapter01


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda p, f, s: (np.mean(p - f), np.var(p), s * s), "holds its square"),
        (lambda p, f, s: (((p - f) ** 2).mean(), np.var(p), s * s), "holds the variance"),
        (lambda p, f, s: (np.mean(p - f) ** 2, np.std(p), s * s), "standard deviation"),
        (lambda p, f, s: [np.mean(f - p) ** 2, np.var(p - f), s * s], "only bias² needed"),
    ],
)
def test_the_three_terms(attempt, words):
    assert words in chapter01.three_terms.assess(attempt).message


@pytest.mark.parametrize(
    ("answer", "words"), [(0.74, "one model"), (0.19, "left out"), (0.44, "cures variance")]
)
def test_the_committee(answer, words):
    assert words in chapter01.committee.assess(answer).message


def test_the_shrunk_error_is_what_a_simulation_gives_and_shrinking_wins():
    draws = np.random.default_rng(0).normal(1, 2, (200_000, 5))
    simulated = [np.mean((draws[:, 4] - c * draws[:, :4].mean(axis=1)) ** 2) for c in (0.5, 1)]
    formula = [chapter01.shrunk_error.solution(c, 1, 2, 4) for c in (0.5, 1)]
    assert formula == pytest.approx(simulated, rel=0.02)
    assert formula[0] < formula[1]

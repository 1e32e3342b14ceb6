"""Answers as a student would write them."""

import numpy as np
import pytest

from lecture_utils.exercises import chapter06


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (lambda w, g, eta, lam, n: w - eta * (g + lam / n * w), "✓ Right"),
        (lambda w, g, eta, lam, n: (1 - eta * lam) * w - eta * g, "left out n"),
        (lambda w, g, eta, lam, n: (1 - lam / n) * w - eta * g, "left out η"),
        (lambda w, g, eta, lam, n: (1 - eta * lam / n) * w + eta * g, "climbing"),
        (lambda w, g, eta, lam, n: (1 - eta * lam / n) * (w - eta * g), "Only the old"),
    ],
)
def test_decay(step, words):
    def attempt(w, X, y, eta, lam):
        return step(w, (X @ w - y) @ X / len(y), eta, lam, len(y))

    assert words in str(chapter06.decay_step.assess(attempt))


def test_the_trace_of_the_hat_matrix_is_accepted():
    def trace(X, lam):
        return np.trace(X @ np.linalg.inv(X.T @ X + lam * np.eye(X.shape[1])) @ X.T)

    assert chapter06.degrees_of_freedom.assess(trace).status == "right"

"""Mistakes as a student would write them."""

import numpy as np
import pytest

from lecture_utils.exercises import chapter10


def one_point(cut):
    def attempt(x, y, x_cv, y_cv, n):
        fitted, scored, held = (slice(n if s in cut else None) for s in ("fit", "train", "cv"))
        h = np.poly1d(np.polyfit(x[fitted], y[fitted], 2))
        return np.mean((h(x) - y)[scored] ** 2) / 2, np.mean((h(x_cv) - y_cv)[held] ** 2) / 2

    return attempt


@pytest.mark.parametrize(
    ("cut", "words"),
    [
        ({"fit", "train"}, "Right"),
        ({"fit"}, "never saw"),
        ({"fit", "train", "cv"}, "cut the validation set"),
        ({"train"}, "fitted to all the rows"),
        (set(), "never used"),
    ],
)
def test_which_rows_are_cut(cut, words):
    assert words in str(chapter10.one_point.assess(one_point(cut)))


@pytest.mark.parametrize(
    ("answer", "words"),
    [([1.9, 2.1], "Right"), ([1.6, 1.8], "both sides"), ([0.4, 0.6], "Only the gap")],
)
def test_forecasts(answer, words):
    assert words in str(chapter10.forecast.assess(answer))

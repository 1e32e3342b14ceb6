"""Answers as a student would write them."""

import numpy as np

from lecture_utils.exercises import chapter14


def test_the_baseline_may_not_use_the_test_mean():
    assert "own mean" in chapter14.baseline_error.assess(lambda _, test: np.var(test)).message


def test_rows_must_be_compared_whole():
    assess = chapter14.leaked_rows.assess
    assert assess(lambda a, b: sum(row in a.tolist() for row in b.tolist())).status == "right"
    assert "One equal cell" in assess(lambda a, b: len([r for r in b if r in a])).message

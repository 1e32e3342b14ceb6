"""Lesson 11's conclusions hold for other draws of its table."""

import matplotlib as mpl
import nbformat
import numpy as np
import pytest

import lecture_utils as lu
from tools.lessons import find_lesson


@pytest.fixture(scope="module")
def lesson():
    names = {}
    with mpl.rc_context():
        for cell in nbformat.read(find_lesson("11"), 4).cells:
            if cell.cell_type == "code" and "treat" not in names:
                exec(cell.source, names)
    return names


@pytest.mark.parametrize("seed", range(1, 6))
def test_the_right_remedies_help_and_the_wrong_ones_do_not(lesson, seed):
    rng = np.random.default_rng(seed)
    X = lesson["X"] = rng.uniform(-1, 1, (800, 8))
    a, b = (np.sum(list(lesson["treat"](lesson[name]).values()), axis=1) + 1 for name in "AB")
    assert a[1] == pytest.approx(a[0], rel=0.08)
    assert a[2:4].min() > a[0] > a[4:].max()
    assert b[4:].min() > b[0] > b[1:4].max()
    y = lesson["f"](X) + rng.normal(size=800)
    assert lu.diagnose(lu.Ridge(1, 2), X[:, :3], y).verdict == "good"
    assert lu.diagnose(lu.Ridge(50, 1), X[:100, :3], y[:100]).verdict == "underfit"
    assert lu.diagnose(lu.Ridge(0.3, 3), X[:100, :5], y[:100]).verdict == "overfit"

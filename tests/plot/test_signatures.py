import numpy as np
import pytest
from numpy.testing import assert_allclose

import lecture_utils as lu
from tests.drawn import bars, line


def test_the_bars_are_the_costs_and_the_floor_is_half_the_noise(ax):
    assert lu.plot.signature(0.2, 0.7, noise=0.5, ax=ax) is ax
    assert bars(ax) == {"J_train": 0.2, "J_cv": 0.7}
    assert_allclose(line(ax, "noise floor")[1], 0.25)
    assert [text.get_text() for text in ax.texts] == ["0.200", "0.700"]


def test_the_axis_holds_a_floor_above_both_bars(ax):
    assert lu.plot.signature(1, 2, noise=10, ax=ax).get_ylim()[1] > 5


def test_no_floor_is_drawn_without_the_noise(ax):
    assert not lu.plot.signature(0, 0, ax=ax).lines


@pytest.mark.parametrize("bad", [-1, np.nan, "high"])
def test_a_bad_cost_is_named(ax, bad):
    with pytest.raises((ValueError, TypeError), match="j_cv"):
        lu.plot.signature(1, bad, ax=ax)


def test_the_fit_covers_the_problems_range_and_not_only_the_rows(ax):
    problem, x, y = lu.Problem(np.square, 0, x_range=(-1, 3)), [0, 1], [1, 3]
    assert lu.plot.fit_and_truth(lu.LeastSquares().fit(x, y), x, y, problem, ax=ax) is ax
    grid, fit = line(ax, "fit")
    assert (grid[0], grid[-1]) == (-1, 3)
    assert_allclose(fit, 1 + 2 * grid, atol=1e-12)
    assert_allclose(line(ax, "truth f")[1], grid**2)
    assert_allclose(line(ax, "training"), [x, y])

import numpy as np
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose

import lecture_utils as lu
from tests.drawn import line

DEGREES, ERRORS = [2, 3, 5], [[3, 1, 2], [6, 5, 4]]


def test_each_curve_has_a_dot_at_its_own_choice():
    ax = lu.plot.reshuffled_curves(DEGREES, ERRORS, [3, 2], ax=Figure().subplots())
    assert_allclose(np.array(ax.collections[0].get_segments())[..., 1], ERRORS)
    assert_allclose(line(ax, "its choice"), [[3, 2], [1, 6]])


def test_bars_are_percentages():
    ax = lu.plot.choices(DEGREES, [5, 2, 5, 5], ax=Figure().subplots())
    assert_allclose(np.array(ax.collections[0].get_segments())[:, 1], [[2, 25], [3, 0], [5, 75]])


def test_every_curve_needs_a_choice():
    with pytest.raises(ValueError, match="chosen has 1"):
        lu.plot.reshuffled_curves(DEGREES, ERRORS, [3], ax=Figure().subplots())

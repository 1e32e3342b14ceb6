import numpy as np
import pytest
from numpy.testing import assert_allclose

import lecture_utils as lu
from tests.drawn import line


def test_the_first_rows_are_darts_and_all_rows_count_in_the_mean(ax):
    assert lu.plot.bullseye([[0.1, 0.2], [0.3, -0.4], [1.1, 0.8]], shown=2, ax=ax) is ax
    assert_allclose(line(ax, "single fits"), [[0.1, 0.3], [0.2, -0.4]])
    assert_allclose(line(ax, "mean fit"), [[0.5], [0.2]])
    assert_allclose(line(ax, "truth f"), [[0], [0]])


def test_a_wild_dart_sticks_in_the_edge_and_counts_in_full(ax):
    lu.plot.bullseye([[4, 0], [-1, 0], [0, 0]], ax=ax)
    assert line(ax, "single fits")[0, 0] == ax.get_xlim()[1]
    assert_allclose(line(ax, "mean fit"), [[1], [0]])


def test_a_dart_needs_two_test_points(ax):
    with pytest.raises(ValueError, match="misses has 3 column"):
        lu.plot.bullseye(np.zeros((5, 3)), ax=ax)

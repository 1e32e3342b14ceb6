from math import gamma

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lecture_utils as lu


@pytest.mark.parametrize("p", [0.5, 1, 1.5, 2, 10, 50, np.inf])
def test_a_ball_has_the_right_edge_and_area(p, ax):
    edge = lu.plot.ball(p, 3, ax=ax).patches[0].get_xy()
    assert_allclose(np.linalg.norm(edge, p, axis=1), 3)
    x, y = edge.T
    area = (x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2
    assert area == pytest.approx(36 * gamma(1 + 1 / p) ** 2 / gamma(1 + 2 / p), rel=0.005)


@pytest.mark.parametrize(
    ("p", "radius", "words"), [(0, 1, "p is 0"), (-1, 1, "p is -1"), (2, -1, "radius is -1")]
)
def test_a_ball_that_cannot_be_drawn_is_refused(p, radius, words, ax):
    with pytest.raises(ValueError, match=words):
        lu.plot.ball(p, radius, ax=ax)


def test_the_plane_keeps_circles_round(ax):
    lu.plot.weight_plane((-1, 5), (-2, 2), ax=ax)
    assert (ax.get_aspect(), ax.axis()) == (1, (-1, 5, -2, 2))

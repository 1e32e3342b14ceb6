import numpy as np
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose

import lecture_utils as lu
from tests.drawn import line

WORLD = lu.Problem(np.sin, noise_sd=0.5, n=10)
RESULTS = {
    p: lu.decompose_exact(lu.Ridge(degree=p), WORLD, param="lam", values=[1, 0], x_test=points)
    for points in [WORLD.sample()[0]]
    for p in (1, 4, 9)
}


def test_it_draws_the_chosen_penalty_and_marks_the_threshold():
    ax = lu.plot.double_descent(RESULTS, lam=0, n=10, ax=Figure().subplots())
    widths, variance = line(ax, "variance")
    assert_allclose(variance, 0.25 * (widths + 1) / 10)
    assert_allclose(line(ax, "error")[1], line(ax, "bias²")[1] + variance + 0.25)
    assert_allclose(line(ax, "p + 1 = n")[0], 9)


def test_a_penalty_that_was_not_computed_is_refused():
    with pytest.raises(ValueError, match="lam is 2"):
        lu.plot.double_descent(RESULTS, lam=2, n=10, ax=Figure().subplots())

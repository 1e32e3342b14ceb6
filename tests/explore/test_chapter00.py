import numpy as np
import pytest
from numpy.testing import assert_allclose

import lecture_utils as lu
from tests.drawn import line


@pytest.mark.parametrize(("degree", "sample"), [(0, 0), (11, 0), (3, 1)])
def test_curve_and_errors_belong_to_the_points_shown(degree, sample):
    left, right = lu.explore.first_fit().set(degree=degree, sample=sample).axes
    fit = np.polynomial.Legendre.fit(*line(left, "training data"), degree)
    for ax, role in ((left, "training"), (right, "validation")):
        (grid, curve), (x, y) = line(ax, "fit"), line(ax, f"{role} data")
        assert_allclose(curve, fit(grid), atol=1e-9)
        assert ax.get_title() == f"{role} error {np.mean((y - fit(x)) ** 2):.3f}"

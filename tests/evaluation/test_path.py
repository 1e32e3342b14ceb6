import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.preprocessing import PolynomialFeatures, scale

import lecture_utils as lu
from tests.oracles import worked_example


def test_diabetes_features_enter_in_the_published_order():
    path = lu.coefficient_path(lu.Lasso(), *lu.load_diabetes())
    changes = np.diff((path.weights != 0).astype(int), axis=0)
    events = [(column + 1) * changes[row, column] for row, column in np.argwhere(changes)]
    assert events == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1, -7, 7]
    assert path.names[:3] == ["age", "sex", "bmi"]


@pytest.mark.parametrize("model", [lu.Ridge(degree=4), lu.Lasso(degree=4), lu.BestSubset(degree=4)])
def test_each_row_is_the_single_fit(model):
    x, y, *_ = worked_example()
    path = lu.coefficient_path(model, x, y)
    assert path.names == ["x", "x²", "x³", "x⁴"]
    assert (np.diff(path.rss) <= 1e-9).all()
    for row in (1, len(path.values) // 2, -1):
        fit = clone(model).set_params(**{path.param: path.values[row]}).fit(x, y)
        assert_allclose(path.weights[row], fit.weights_, atol=1e-9)
        assert_allclose(
            [path.intercept[row], *path.coef[row]], [fit.intercept_, *fit.coef_], atol=1e-9
        )
        assert path.rss[row] == pytest.approx(100 * lu.mse(y, fit.predict(x)))


def test_lasso_is_optimal_on_degree_15_features():
    x, y, *_ = worked_example()
    features = scale(PolynomialFeatures(15, include_bias=False).fit_transform(scale(x)[:, None]))
    lams = np.abs(features.T @ y).max() * np.geomspace(1, 1e-5, 30)
    path = lu.coefficient_path(lu.Lasso(degree=15), x, y, values=lams)
    for lam, weights in zip(lams, path.weights, strict=True):
        pull = features.T @ (y - y.mean() - features @ weights) / lam
        assert np.abs(pull).max() < 1 + 1e-6
        assert_allclose(pull[weights != 0], np.sign(weights[weights != 0]), atol=1e-6)


def test_the_lasso_is_empty_within_rounding_of_its_largest_lambda():
    for seed in range(40):
        X, y = np.random.default_rng(seed).normal(size=(2, 30))
        for ulps in range(-4, 5):
            lam = abs(scale(X) @ y) * (1 + ulps * 2.0**-53)
            assert lu.Lasso(lam).fit(X, y).weights_ == 0


def test_a_constant_target_has_a_path_of_zeros():
    for model in (lu.Ridge(), lu.Lasso(), lu.BestSubset()):
        assert not lu.coefficient_path(model, [1, 2, 3], [5, 5, 5]).weights.any()


def test_least_squares_has_no_path():
    with pytest.raises(TypeError, match="has no path"):
        lu.coefficient_path(lu.LeastSquares(), [1, 2], [1, 2])

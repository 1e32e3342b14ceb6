import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model
from sklearn.preprocessing import PolynomialFeatures, scale

import lecture_utils as lu
from lecture_utils.fitting import elastic_net
from tests.oracles import Refitted, worked_example


def table(n, p):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, p)) + rng.normal(size=(n, 1))
    return X, X[:, :3] @ [3, -2, 1] + rng.normal(size=n)


def assert_optimal(features, y, weights, lam, l2):
    pull = (features.T @ (y - y.mean() - features @ weights) - l2 * weights) / lam
    assert np.abs(pull).max() < 1 + 1e-6
    assert_allclose(pull[weights != 0], np.sign(weights[weights != 0]), atol=1e-6)


def test_matches_scikit_learn_on_easy_input():
    X, y = table(80, 8)
    theirs = linear_model.ElasticNet((20 + 5) / 80, l1_ratio=20 / 25, tol=1e-14).fit(scale(X), y)
    ours = lu.ElasticNet(lam=20, l2=5).fit(X, y)
    assert_allclose(ours.weights_, theirs.coef_, atol=1e-9)
    assert_array_equal(ours.weights_ == 0, theirs.coef_ == 0)
    assert (ours.weights_ == 0).any()


@pytest.mark.parametrize("l2", [1e-6, 0.1, 100])
def test_is_optimal_along_the_path_at_degree_15(l2):
    x, y, *_ = worked_example()
    features = scale(PolynomialFeatures(15, include_bias=False).fit_transform(scale(x)[:, None]))
    path = lu.coefficient_path(lu.ElasticNet(l2=l2, degree=15), x, y)
    assert not path.weights[0].any() and path.weights[1].any()
    for lam, weights in zip(path.values, path.weights, strict=True):
        assert_optimal(features, y, weights, lam, l2)


def test_is_optimal_with_far_more_columns_than_rows():
    X, y = table(30, 5000)
    weights = lu.ElasticNet(lam=5, l2=30).fit(X, y).weights_
    assert np.count_nonzero(weights) > 64  # more than the lasso can keep, and than one round holds
    assert_optimal(scale(X), y, weights, 5, 30)


def test_too_many_weights_are_refused(monkeypatch):
    monkeypatch.setattr(elastic_net, "MOST_COLUMNS", 64)
    with pytest.raises(ValueError, match="more than 64 of the 300 features"):
        lu.ElasticNet(lam=1e-3, l2=30).fit(*table(30, 300))


def test_each_penalty_alone_gives_its_own_model():
    X, y = table(12, 20)
    for ours, same in [((3, 0), lu.Lasso(3)), ((0, 3), lu.Ridge(3)), ((0, 0), lu.LeastSquares())]:
        assert_allclose(lu.ElasticNet(*ours).fit(X, y).weights_, same.fit(X, y).weights_)


def test_equal_columns_share_their_weight():
    X, y = table(50, 3)
    weights = lu.ElasticNet().fit(X[:, [0, 0, 1]], y).weights_
    assert weights[0] == pytest.approx(weights[1]) and weights[0] > 0


@pytest.mark.parametrize("param", ["lam", "l2", "degree"])
def test_curves_take_the_fast_path_and_equal_refitting(param, monkeypatch):
    X, y = table(60, 3)
    options = {"values": [0, 1, 2]}
    slow = lu.validation_curve(Refitted(lu.ElasticNet()), X, y, param=f"model__{param}", **options)
    monkeypatch.setattr(lu.ElasticNet, "fit_reduced", None)  # which every call of fit needs
    fast = lu.validation_curve(lu.ElasticNet(), X, y, param=param, **options)
    assert_allclose(fast.validation_folds, slow.validation_folds)

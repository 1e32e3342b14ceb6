import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.pipeline import make_pipeline

import lecture_utils as lu

WORLD = lu.Problem(lambda X: np.abs(X).sum(axis=1), 0.3, x_range=(-1, 1), n=12, n_features=3)
X, _ = WORLD.sample()


def test_each_feature_is_a_scaled_ramp():
    relu = lu.ReluFeatures(4).fit(X)
    ramps = [[max(0, sum(row * a)) / 2 for a in relu.directions_] for row in X]
    assert_allclose(relu.transform(X), ramps)


def test_more_features_keep_the_first_and_the_seed_changes_them():
    few, many, other = (lu.ReluFeatures(*args).fit_transform(X) for args in [(4,), (36,), (4, 1)])
    assert_allclose(3 * many[:, :4], few)
    assert not np.allclose(few, other)


@pytest.mark.parametrize(("p", "lam"), [(1, 0), (5, 0.1), (30, 0)])
def test_the_recast_problem_agrees_with_refitting_a_pipeline(p, lam):
    ridge, relu = lu.Ridge(lam, standardize=False), lu.ReluFeatures(p)
    seen, points = relu.recast(WORLD)
    exact = lu.decompose_exact(ridge, seen, x_test=points)
    simulated = lu.decompose(make_pipeline(relu, ridge), WORLD, n_sets=100)
    assert exact.bias2 == pytest.approx(simulated.bias2, abs=4 * simulated.bias2_stderr)
    assert exact.variance == pytest.approx(simulated.variance, abs=4 * simulated.variance_stderr)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: lu.ReluFeatures(0).fit(X), "p is 0"),
        (lambda: lu.ReluFeatures().fit(X).transform(X[:, :2]), "X has 2 column"),
        (lambda: lu.ReluFeatures().recast(lu.Problem(np.sin, 1, design="random")), "design="),
        (lambda: lu.ReluFeatures(2).recast(WORLD)[0].truth_at(np.ones((12, 2))), "unknown"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()

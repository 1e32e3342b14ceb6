"""The conclusions of lesson 7 do not depend on its seeds."""

import numpy as np
import pytest

import lecture_utils as lu

SPARSE, DENSE = np.r_[np.ones(3), np.zeros(27)], np.full(30, np.sqrt(0.1))


def tuned_errors(weights, rho, seed):
    """Each method's exact mean squared distance from the truth, on one training set."""
    rng, covariance = np.random.default_rng(seed), rho + (1 - rho) * np.eye(30)
    X = rng.normal(size=(50, 30)) @ np.linalg.cholesky(covariance).T
    y = X @ weights + rng.normal(size=50)
    for method in (lu.Lasso, lu.Ridge):
        curve = lu.validation_curve(method(), X, y, param="lam", values=np.geomspace(0.1, 1000, 25))
        model = method(curve.best).fit(X, y)
        miss = model.coef_ - weights
        yield miss @ covariance @ miss + model.intercept_**2


@pytest.mark.parametrize(
    ("weights", "rho", "low", "high"),
    [(SPARSE, 0, 0, 0.5), (DENSE, 0, 1.3, 3), (SPARSE, 0.99, 1, 2)],
)
def test_who_wins(weights, rho, low, high):
    lasso, ridge = np.mean([list(tuned_errors(weights, rho, seed)) for seed in range(50)], axis=0)
    assert low < lasso / ridge < high


def test_about_two_in_three_random_losses_give_the_lasso_a_zero():
    rng = np.random.default_rng(1)
    bowls = [lu.plot.Bowl(rng.normal(size=2), rng.uniform(-0.9, 0.9)) for _ in range(400)]
    assert np.mean([0 in bowl.solve("lasso", 0.5) for bowl in bowls]) == pytest.approx(
        0.67, abs=0.07
    )
    assert not any(0 in bowl.solve("ridge", 0.5) for bowl in bowls)

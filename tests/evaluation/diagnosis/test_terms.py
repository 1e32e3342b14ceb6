"""The estimates of bias² and variance, against worlds in which they are known."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.compose import TransformedTargetRegressor
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor
from sklearn.tree import DecisionTreeRegressor

import lecture_utils as lu

CARS = lu.load_auto_mpg()
WAVE = lu.Problem(lambda x: np.sin(6 * x), 0.3, n=500, design="random")
PLANE = lu.Problem(lambda X: 3 * X[:, 0], 0.2, n=300, n_features=8, design="random")


def more_rows(result):
    return next(remedy.gain for remedy in result.remedies if remedy.is_extrapolation)


@pytest.mark.parametrize(
    ("model", "problem", "verdict"),
    [
        (lu.LeastSquares(1), WAVE, "underfit"),
        (KNeighborsRegressor(2), WAVE, "overfit"),
        (lu.LeastSquares(3), WAVE, "good"),
        (KNeighborsRegressor(1), PLANE, "overfit"),
        (KernelRidge(kernel="rbf", alpha=1e-5, gamma=8), PLANE, "underfit"),
    ],
    ids=["line", "noise", "cubic", "choice of rows", "exact fit that misses between its rows"],
)
def test_estimates_are_near_the_true_terms(model, problem, verdict):
    true = lu.decompose(model, replace(problem, n=problem.n * 4 // 5), n_sets=40)
    result = lu.diagnose(model, *problem.sample())
    slack = 0.2 * (true.bias2 + true.variance) + 0.05 * true.noise
    assert result.bias2 == pytest.approx(true.bias2, abs=slack)
    assert result.variance == pytest.approx(true.variance, abs=slack)
    assert result.floor == pytest.approx(true.noise, rel=0.25)
    assert result.verdict == verdict


@pytest.mark.parametrize("seed", range(3))
def test_one_neighbour_on_repeated_x_is_overfit(seed):
    rng = np.random.default_rng(seed)
    x = rng.integers(20, size=200)
    result = lu.diagnose(KNeighborsRegressor(1), x, 0.3 * x + rng.normal(size=200))
    assert result.verdict == "overfit"
    assert result.variance == pytest.approx(result.floor, rel=0.4)  # it copies one noisy row
    (more,) = (remedy for remedy in result.remedies if remedy.name == "Larger n_neighbors")
    assert more.is_clear and more.treats == "variance"


def test_the_seed_never_gives_opposed_verdicts():
    data = CARS.horsepower, CARS.mpg
    verdicts = {lu.diagnose(DecisionTreeRegressor(), *data, seed=s).verdict for s in range(20)}
    assert verdicts - {"unclear"} == {"overfit"}


def test_noise_that_a_group_shares_is_simulated_as_shared():
    rng = np.random.default_rng(0)
    X, groups = rng.normal(size=(60, 10)), np.arange(600) // 10
    y = (X.sum(axis=1) + rng.normal(size=60))[groups] + 0.1 * rng.normal(size=600)
    result = lu.diagnose(lu.LeastSquares(), X[groups], y, groups=groups)
    assert result.variance / result.floor == pytest.approx(11 / (48 - 12), rel=0.4)


def test_a_model_that_takes_logarithms_is_still_measured():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 2, 150)
    model = TransformedTargetRegressor(LinearRegression(), func=np.log, inverse_func=np.exp)
    result = lu.diagnose(model, x, np.exp(x + 0.4 * rng.normal(size=150)))
    assert np.isfinite(result.variance)
    assert result.verdict in ("good", "unclear")


def test_more_rows_is_near_the_gain_that_theory_gives():
    X = np.random.default_rng(0).normal(size=(250, 51))
    result = lu.diagnose(lu.LeastSquares(), X[:, :50], X.sum(axis=1))
    assert 0.5 < more_rows(result) / (50 / (250 - 51) - 50 / (500 - 51)) < 2


def test_more_rows_is_typically_within_a_factor_of_two_near_interpolation():
    def truth(X):
        return 2 * X[:, 0] + 2.5 * X[:, 0] * X[:, 1] + 2 * X[:, 2] + 1.5 * X[:, 3]

    model, problem = lu.Ridge(0.3, 3), lu.Problem(truth, 1, (-1, 1), 100, "random", 5)
    gain = lu.decompose(model, problem).error - lu.decompose(model, replace(problem, n=200)).error
    prices = [more_rows(lu.diagnose(model, *problem.sample(seed))) for seed in range(7)]
    assert sum(0.5 < price / gain < 2 for price in prices) >= 6


def test_more_rows_are_worth_little_to_one_neighbour():
    result = lu.diagnose(KNeighborsRegressor(1), *WAVE.sample())
    assert more_rows(result) < 0.12 * result.validation_error

"""The conclusions of the double-descent lesson hold on seeds other than its own."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import BaggingRegressor
from sklearn.tree import DecisionTreeRegressor

import lecture_utils as lu

WORLD = lu.Problem(
    lambda X: np.sin(2 * X[:, 0]) + X[:, 1] + np.abs(X[:, 2]), 0.3, (-1, 1), n=40, n_features=8
)
WAVE = lu.Problem(lambda x: np.sin(2 * np.pi * x), noise_sd=0.3, n=40, design="random")
SEEDS, LAMS = range(20), [0, 0.01, 0.03, 0.1, 0.3, 1]


def sweep(p, seed, world=WORLD):
    seen, points = lu.ReluFeatures(p, seed).recast(world)
    model = lu.Ridge(standardize=False)
    return lu.decompose_exact(model, seen, param="lam", values=LAMS, x_test=points)


def test_bagging_halves_a_deep_trees_variance():
    models = DecisionTreeRegressor(), BaggingRegressor(n_estimators=20)
    single, bagged = (lu.decompose(model, WAVE, n_sets=30) for model in models)
    assert bagged.variance / single.variance == pytest.approx(0.53, abs=0.08)
    assert max(single.bias2, bagged.bias2) < 0.01


@pytest.mark.parametrize("seed", SEEDS)
def test_variance_peaks_at_the_threshold_and_a_penalty_removes_the_peak(seed):
    results = {p: sweep(p, seed) for p in (5, 10, 20, 30, 38, 39, 40, 60, 1000)}
    assert max(results, key=lambda p: results[p].variance[0]) in (39, 40)
    assert min(results, key=lambda p: results[p].error[0]) == 1000
    assert results[39].error.min() < results[10].error.min()
    assert results[1000].error.min() < 0.8 * results[1000].error[0]


def test_more_rows_can_hurt():
    for seed in SEEDS:
        fewer, more = (sweep(99, seed, replace(WORLD, n=n)).error[0] for n in (50, 100))
        assert more > 3 * fewer


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_the_best_stop_is_about_as_good_as_the_best_penalty(seed):
    seen, points = lu.ReluFeatures(36, seed).recast(WORLD)
    Z, truth, ridge = seen.design, seen.truth_at(seen.design), sweep(36, seed)

    def predictions(y):
        run = lu.gradient_descent(Z, y, step_size=2, n_steps=200)
        return run.weights @ points.T + run.intercept[:, None]

    bias2 = np.mean((predictions(truth) - ridge.truth) ** 2, axis=1)
    variance = sum(np.mean(predictions(noise) ** 2, axis=1) for noise in 0.3 * np.eye(40))
    assert min(bias2 + variance + 0.09) == pytest.approx(ridge.error.min(), rel=0.1)


def test_powers_have_no_second_descent():
    ten = replace(WAVE, n=10, design="fixed")
    errors = lu.decompose_exact(lu.LeastSquares(), ten, param="degree", values=range(9, 41)).error
    assert errors.argmin() == 0

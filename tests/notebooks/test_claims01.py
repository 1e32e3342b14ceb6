"""The first lesson's conclusions do not depend on its seed."""

import numpy as np

import lecture_utils as lu


def wave(x):
    return np.sin(2 * np.pi * x)


PROBLEM = lu.Problem(wave, 0.5, n=20)
VALIDATION = lu.Problem(wave, 0.5, n=200, design="random").sample(100)
SEEDS = range(30)


def test_the_cubic_usually_beats_both_models_of_the_puzzle():
    def score(degree, seed):
        model = lu.LeastSquares(degree).fit(*PROBLEM.sample(seed))
        return lu.mse(VALIDATION[1], model.predict(VALIDATION[0]))

    line, cubic, wiggly = ([score(degree, seed) for seed in SEEDS] for degree in (1, 3, 12))
    assert np.mean(cubic < np.minimum(line, wiggly)) >= 0.9
    assert abs(np.mean(line) - np.mean(wiggly)) < 0.1


def inflation(problem, degrees, seed):
    sweep = {"param": "degree", "values": degrees}
    true = lu.decompose_exact(lu.LeastSquares(), problem, x_test=VALIDATION[0], **sweep)
    data = *problem.sample(seed), *VALIDATION
    return lu.decompose_data(lu.LeastSquares(), *data, **sweep, seed=seed).variance / true.variance


def test_the_bootstrap_inflates_a_flexible_models_variance_most():
    line, flexible = np.transpose([inflation(PROBLEM, [1, 7], seed) for seed in SEEDS])
    assert np.median(line) > 1.5
    assert np.mean(flexible > 10 * line) >= 0.9


def test_the_bootstrap_does_well_with_many_rows():
    factors = [inflation(lu.Problem(wave, 0.5, n=200), [7], seed) for seed in range(10)]
    assert 0.8 < np.median(factors) < 1.4

"""The conclusions of lesson 4 do not depend on its seed."""

import numpy as np

import lecture_utils as lu

PROBLEM = lu.Problem(lambda x: np.sin(2 * np.pi * x), noise_sd=0.3, n=12)
GRID = np.linspace(0, 1, 501)


def errors(models, seed):
    x, y = PROBLEM.sample(seed)
    return [lu.mse(PROBLEM.truth(GRID), model.fit(x, y).predict(GRID)) for model in models]


def test_the_curve_through_every_point_usually_loses_to_the_line():
    line, wild = np.transpose([errors(map(lu.LeastSquares, (1, 11)), seed) for seed in range(40)])
    assert np.mean(wild > line) >= 0.75


def test_a_modest_price_beats_none_and_a_steep_one():
    models = [lu.Ridge(gamma, degree=11) for gamma in (0, 0.1, 100)]
    assert np.mean([np.argmin(errors(models, seed)) == 1 for seed in range(40)]) >= 0.9

"""The trade-off's conclusions do not depend on its seed."""

import numpy as np

import lecture_utils as lu
from lecture_utils.explore.chapter03 import TRUTHS

WAVE = TRUTHS["wave"]
PROBLEM = lu.Problem(WAVE, 0.4, n=30)
SEEDS = range(30)


def test_both_signatures_show_on_nearly_every_sample():
    x_val, y_val = lu.Problem(WAVE, 0.4, n=200, design="random").sample(100)
    shown = []
    for seed in SEEDS:
        x, y = PROBLEM.sample(seed)
        models = [lu.LeastSquares(degree).fit(x, y) for degree in (1, 5, 17)]
        training = [lu.mse(y, model.predict(x)) for model in models]
        under, good, over = (lu.mse(y_val, model.predict(x_val)) for model in models)
        shown.append(training[0] > 0.4**2 > training[2] and good < min(under, over))
    assert np.mean(shown) >= 0.9


def test_cross_validation_usually_lands_near_the_bottom():
    sweep = {"param": "degree", "values": range(13)}
    chosen = [lu.validation_curve(lu.LeastSquares(), *PROBLEM.sample(s), **sweep) for s in SEEDS]
    assert np.mean([4 <= curve.best <= 7 for curve in chosen]) >= 0.8


def test_more_bins_often_fit_worse_but_never_when_nested():
    def training_error(x, y, bins):
        which = np.minimum((x * bins).astype(int), bins - 1)
        return lu.mse(y, (np.bincount(which, y) / np.bincount(which))[which])

    errors = np.array([[training_error(*PROBLEM.sample(s), b) for b in range(1, 9)] for s in SEEDS])
    assert np.mean((np.diff(errors) > 0).any(axis=1)) >= 0.7
    assert (np.diff(errors[:, [0, 1, 3, 7]]) <= 0).all()


def test_a_few_fits_make_most_of_the_error_on_a_random_design():
    problem, grid = lu.Problem(WAVE, 0.4, n=30, design="random"), np.linspace(0, 1, 200)
    for seed in range(5):
        fits = lu.refits(lu.LeastSquares(9), problem, n_sets=2000, seed=seed)
        misses = np.sort(np.mean((fits - WAVE(grid)) ** 2, axis=1))
        assert misses[-20:].sum() > 0.7 * misses.sum()

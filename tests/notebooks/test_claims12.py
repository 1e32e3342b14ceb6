"""The conclusions of the cross-validation lesson hold on seeds other than its own."""

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.model_selection import KFold, ShuffleSplit, TimeSeriesSplit
from sklearn.neighbors import KNeighborsRegressor

import lecture_utils as lu

WORLD = lu.Problem(lambda x: np.sin(2 * np.pi * x), noise_sd=0.3, n=40)
SEEDS = range(1000, 1020)


def curve(x, y, **how):
    return lu.validation_curve(lu.LeastSquares(), x, y, param="degree", values=range(1, 11), **how)


def test_five_folds_agree_with_each_other_more_than_single_splits_do():
    def agreement(data, cv):
        return np.bincount([curve(*data, cv=cv, seed=seed).best for seed in range(20)]).max()

    samples, one = map(WORLD.sample, SEEDS), ShuffleSplit(1, test_size=8)
    assert np.mean([agreement(data, 5) > agreement(data, one) for data in samples]) >= 0.85


def test_the_one_standard_error_rule_is_steadier():
    curves = [curve(*WORLD.sample(seed), seed=seed) for seed in range(1000, 1200)]
    least, simplest = np.mean([(c.best == 3, c.best_1se == 3) for c in curves], axis=0)
    assert least < 0.6 < 0.75 < simplest


def test_selecting_before_the_split_makes_noise_look_predictable():
    def score(X, y, train, held, selecting):
        X = SelectKBest(f_regression, k=10).fit(X[selecting], y[selecting]).transform(X)
        return lu.mse(y[held], lu.LeastSquares().fit(X[train], y[train]).predict(X[held]))

    errors = []
    for rng in map(np.random.default_rng, SEEDS):
        X, y = rng.normal(size=(50, 2000)), rng.normal(size=50)
        folds = KFold(5).split(X)
        scores = [[score(X, y, a, b, rows) for rows in (slice(None), a)] for a, b in folds]
        errors.append(np.mean(scores, axis=0) / y.var())
    before, inside = np.transpose(errors)
    assert before.max() < 1
    assert before.mean() == pytest.approx(0.5, abs=0.1)
    assert inside.mean() > 1.2


def nearest_row(x, y, **how):
    model = KNeighborsRegressor()
    return lu.validation_curve(model, x, y, param="n_neighbors", values=[1], **how).validation_error


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_shuffling_related_rows_understates_the_error(seed):
    rng, patient = np.random.default_rng(seed), np.repeat(np.arange(100), 5)
    x = patient / 100 + rng.normal(0, 0.001, 500)
    y = WORLD.truth(x) + rng.normal(size=100)[patient] + rng.normal(0, 0.3, 500)
    assert nearest_row(x, y, groups=patient) > 3 * nearest_row(x, y)
    day, price = np.arange(600), np.cumsum(rng.normal(size=600))
    future = TimeSeriesSplit(50, test_size=10)
    assert nearest_row(day, price, cv=future) > 3 * nearest_row(day, price)

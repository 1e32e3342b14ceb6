"""The lesson's conclusions hold on other samples than its own."""

import numpy as np
from sklearn.model_selection import ShuffleSplit

import lecture_utils as lu

BALL = lu.Problem(lambda x: 4 * x * (1 - x), 0.15, n=1000, design="random")
FLOOR = 0.15**2 / 2


def test_more_rows_cure_degree_6_and_not_the_line():
    shuffles = ShuffleSplit(60, test_size=200, random_state=0)
    for seed in range(20):
        x, y = BALL.sample(seed)
        line, flexible = (
            lu.learning_curve(lu.LeastSquares(d), x, y, sizes=[12, 200], cv=shuffles)
            for d in (1, 6)
        )
        assert 4 * FLOOR < line.train_error[1] / 2 < 6 * FLOOR
        assert line.validation_error[1] > 0.65 * line.validation_error[0]
        assert flexible.train_error[0] / 2 < FLOOR < np.median(flexible.validation_folds[0]) / 4
        assert flexible.train_error[1] < flexible.validation_error[1] < 2 * 1.25 * FLOOR


def test_sorted_rows_are_a_disaster_whatever_the_noise():
    x, errors = np.linspace(0, 1, 100), []
    for seed in range(100):
        rng = np.random.default_rng(seed)
        y = np.sin(2 * np.pi * x) + rng.normal(0, 0.1, 100)
        for order in (np.arange(100), rng.permutation(100)):
            first, rest = order[:20], order[20:]
            fit = np.polynomial.Legendre.fit(x[first], y[first], 5)
            errors.append(lu.mse(y[rest], fit(x[rest])))
    as_sorted, shuffled = np.reshape(errors, (100, 2)).T
    assert np.mean(as_sorted > 1e5) > 0.9
    assert 0.01 < np.median(shuffled) < 0.03

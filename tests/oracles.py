"""Slow, independent ways to get the right answer."""

from itertools import combinations_with_replacement

import mpmath as mp
import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin, clone


class Refitted(RegressorMixin, BaseEstimator):
    """Hides a model from the fast paths, so that it is fitted anew every time."""

    def __init__(self, model):
        self.model = model

    def fit(self, X, y):
        self.model_ = clone(self.model).fit(X, y)
        return self

    def predict(self, X):
        return self.model_.predict(X)


def worked_example():
    rng = np.random.RandomState(42)
    x, x_val = np.linspace(0, 15, 100), np.linspace(0, 15, 50)
    y = x + x**0.1 + 2 * rng.normal(size=100)
    return x, y, x_val, x_val + x_val**0.1 + 2 * rng.normal(size=50)


def precise_ridge(X, y, lam, degree, standardize=True, X_new=None):
    """Ridge's weights and predictions from its definition, in 250-digit arithmetic.

    λ = 0 is taken as the limit, by using a λ far below anything a float can see.
    """
    n = len(y)
    rows = np.vstack([np.reshape(a, (len(a), -1)) for a in (X, X if X_new is None else X_new)])

    def centred(column, scale):
        mean = mp.fsum(column[:n]) / n
        sd = mp.sqrt(mp.fsum((column[:n] - mean) ** 2) / n)
        return (column - mean) / (sd if scale and sd > 1e-100 else 1)

    with mp.workdps(250):
        columns = [np.array([mp.mpf(float(v)) for v in column]) for column in rows.T]
        if standardize:
            columns = [centred(column, True) for column in columns]
        features = [
            centred(np.prod(term, axis=0), standardize)
            for power in range(1, degree + 1)
            for term in combinations_with_replacement(columns, power)
        ]
        F = mp.matrix(np.transpose(features).tolist())
        mean_y = mp.fsum(map(mp.mpf, map(float, y))) / n
        target = mp.matrix([float(value) - mean_y for value in y])
        train, penalty = F[:n, :], mp.mpf(lam or "1e-110") * mp.eye(F.cols)
        weights = mp.lu_solve(train.T * train + penalty, train.T * target)
        predictions = [float(value + mean_y) for value in F[n:, :] * weights]
        return np.array([float(w) for w in weights]), np.array(predictions)

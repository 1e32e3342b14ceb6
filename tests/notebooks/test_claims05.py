"""The conclusions of the L0 and L1 lesson hold beyond its own seed."""

import numpy as np
from scipy.stats import zscore

import lecture_utils as lu

SEEDS = range(25)


def sparse_table(seed):
    rng = np.random.default_rng(seed)
    X = zscore(rng.normal(size=(100, 20)))
    return X, X[:, :3] @ [3, -2, 1.5] + rng.normal(size=100)


def test_only_soft_thresholding_gives_zeros_and_it_shrinks_the_rest():
    for X, y in map(sparse_table, SEEDS):
        sign, soft = (
            lu.gradient_descent(X, y, rule=rule, lam=30, step_size=0.1, n_steps=300).weights[-1]
            for rule in ("sign", "soft_threshold")
        )
        assert sign.all()
        assert np.sum(soft[3:] == 0) >= 16
        unshrunk = lu.LeastSquares().fit(X[:, :3], y).coef_
        assert (np.abs(unshrunk) > np.abs(soft[:3])).all()
        assert soft[:3].all()


def test_the_fee_usually_chooses_three_features():
    paths = [lu.coefficient_path(lu.BestSubset(), *sparse_table(seed)) for seed in SEEDS]
    assert np.mean([np.argmin(path.rss + 10 * path.values) == 3 for path in paths]) >= 0.85


def test_the_best_single_feature_is_not_in_the_best_pair():
    for seed in SEEDS:
        costs, profit, error = np.random.default_rng(seed).normal(size=(3, 100)) * [[5], [1], [0.7]]
        shop = np.c_[costs + profit, costs, profit + error]
        kept = [np.flatnonzero(lu.BestSubset(k).fit(shop, profit).coef_).tolist() for k in (1, 2)]
        assert kept == [[2], [0, 1]]

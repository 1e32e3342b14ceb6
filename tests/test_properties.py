"""What must hold for any table. The examples are seeded in conftest.py."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.preprocessing import scale

import lecture_utils as lu
from tests.oracles import Refitted

COLUMNS = {
    "normal": lambda rng, n: rng.normal(size=n),
    "skewed": lambda rng, n: rng.lognormal(size=n),
    "few values": lambda rng, n: rng.integers(3, size=n),
    "rare": lambda rng, n: np.arange(n) == 0,
    "constant": lambda rng, n: np.full(n, 14.62),
    "same each time": lambda rng, n: np.arange(n) ** 0.5,
}
seeds, degrees, lams = st.integers(0, 10**6), st.integers(0, 3), st.sampled_from([0, 0.01, 1, 30])
linear_models = st.builds(lu.LeastSquares, degrees) | st.builds(lu.Ridge, lams, degrees)


@st.composite
def tables(draw, kinds=tuple(COLUMNS), fewest=4, most_columns=3):
    rng, n = np.random.default_rng(draw(seeds)), draw(st.integers(fewest, 45))
    chosen = draw(st.lists(st.sampled_from(kinds), min_size=1, max_size=most_columns))
    X = np.column_stack([COLUMNS[kind](rng, n) for kind in chosen]).astype(float)
    return X, X[:, 0] + rng.normal(size=n)


# Where columns tie, the lasso and best subset have many optima, so they get tables without ties.
continuous = tables(("normal", "skewed"), fewest=8)
sparse_models = st.builds(lu.Lasso, lams, degrees) | st.builds(lu.BestSubset, degree=st.just(2))
cases = st.tuples(linear_models, tables()) | st.tuples(sparse_models, continuous)


def assert_close(first, second):
    assert_allclose(first, second, rtol=1e-6, atol=1e-9)


@given(cases, st.sampled_from([2, 4, "loo"]))
def test_validation_curve_equals_refitting(case, cv):
    model, (X, y) = case
    options = {"values": [model.degree], "cv": cv}
    fast = lu.validation_curve(model, X, y, param="degree", **options)
    slow = lu.validation_curve(Refitted(model), X, y, param="model__degree", **options)
    assert_close(fast.validation_folds, slow.validation_folds)
    assert_close(fast.train_folds, slow.train_folds)


@given(tables(), lams, degrees)
def test_the_leverage_shortcut_equals_refitting(table, lam, degree):
    model, options = lu.Ridge(degree=degree, standardize=False), {"values": [lam], "cv": "loo"}
    fast = lu.validation_curve(model, *table, param="lam", **options)
    slow = lu.validation_curve(Refitted(model), *table, param="model__lam", **options)
    assert_close(fast.validation_folds, slow.validation_folds)


@given(linear_models, tables())
def test_learning_curve_and_bootstrap_equal_refitting(model, table):
    n, both = len(table[1]), (model, Refitted(model))
    fast, slow = (lu.learning_curve(m, *table, sizes=[1, n // 3, n // 2], cv=2) for m in both)
    assert_close(fast.validation_folds, slow.validation_folds)
    fast, slow = (lu.decompose_data(m, *table, *table, n_sets=4) for m in both)
    assert_close(fast.error_at, slow.error_at)


@given(cases, st.integers(-60, 60), st.sampled_from([0, 1, -3]), seeds)
def test_fits_ignore_units_origins_and_the_order_of_rows(case, exponent, origin, seed):
    model, (X, y) = case
    moved, order = X.copy(), np.random.default_rng(seed).permutation(len(y))
    moved[:, 0] = (X[:, 0] + origin) * 10.0**exponent
    first, second = clone(model).fit(X, y), clone(model).fit(moved[order], y[order])
    assert_close(first.predict(X), second.predict(moved))
    assert_allclose(first.weights_, second.weights_, rtol=1e-6, atol=1e-7)


@given(tables(most_columns=60), st.floats(-5, 0))
def test_the_lasso_meets_its_optimality_conditions(table, exponent):
    X, y = table
    features = scale(X - X[0])
    lam = np.abs(features.T @ (y - y.mean())).max() * 10**exponent or 1
    weights = lu.Lasso(lam).fit(X, y).weights_
    pull = features.T @ (y - y.mean() - features @ weights) / lam
    assert np.abs(pull).max() <= 1 + 1e-6
    assert_allclose(pull[weights != 0], np.sign(weights[weights != 0]), atol=1e-6)


@given(cases, seeds)
def test_the_same_seed_gives_the_same_result_and_nothing_is_modified(case, seed):
    model, (X, y) = case
    X.flags.writeable = y.flags.writeable = False
    before, problem = dict(vars(model)), lu.Problem(lambda _: 0, 1, design=X)

    def results():
        return [
            lu.learning_curve(model, X, y, cv=2, seed=seed).validation_folds,
            lu.validation_curve(model, X, y, param="degree", values=[1], cv=2, seed=seed).stderr,
            lu.decompose_data(model, X, y, X, y, n_sets=3, seed=seed).error_at,
            lu.decompose(model, problem, n_sets=3, seed=seed).error_at,
        ]

    for first, second in zip(results(), results(), strict=True):
        assert_array_equal(first, second)
    assert vars(model) == before

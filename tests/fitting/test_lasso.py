import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal
from scipy.linalg import hadamard
from sklearn.datasets import load_diabetes
from sklearn.linear_model import lars_path

from lecture_utils.fitting.lasso import lasso_knots, lasso_weights

SHARES = np.r_[np.geomspace(1, 1e-5, 40), 3 / 4, 1 / 2, 1 / 3, 1 / 4]


def solve(A, c, lams):
    return lasso_weights(A[None], c[None], lams)[0]


def reduced(X, y):
    R = np.linalg.qr(np.c_[(X - X.mean(axis=0)) / X.std(axis=0), y - y.mean()], mode="r")
    return R[: X.shape[1], :-1], R[: X.shape[1], -1]


def degree_15(rng, x):
    z = (x - x.mean()) / x.std()
    return reduced(z[:, None] ** np.arange(1, 16), np.sin(2 * z) + 0.3 * rng.normal(size=len(x)))


def near_copies(rng):
    X = rng.normal(size=(20, 6))[:, rng.integers(6, size=14)]
    return reduced(X + 10 ** rng.uniform(-15, -3) * rng.normal(size=X.shape), rng.normal(size=20))


PROBLEMS = {
    "degree 15": lambda rng: degree_15(rng, rng.uniform(size=30)),
    "degree 15, skewed": lambda rng: degree_15(rng, rng.lognormal(size=60)),
    "degree 15, repeated x": lambda rng: degree_15(rng, rng.integers(7, size=30)),
    "wide": lambda rng: reduced(rng.normal(size=(8, 60)), rng.normal(size=8)),
    "signs": lambda rng: (rng.choice([-1.0, 1], (5, 12)), rng.choice([-1.0, 1], 5)),
    "near copies": near_copies,
    "scales": lambda rng: (
        rng.normal(size=(9, 7)) * 10 ** rng.uniform(-20, 20, 7),
        rng.normal(size=9),
    ),
}


def assert_optimal(A, c, lams, weights):
    """The optimality conditions, to 1e-6·λ or to the effect of rounding the weights."""
    correlations, lams = (c - weights @ A.T) @ A, lams[:, None]
    error = np.where(
        weights == 0, np.abs(correlations) - lams, np.abs(correlations - lams * np.sign(weights))
    )
    rounding = 4 * np.finfo(float).eps * np.abs(weights) @ np.abs(A).T @ np.abs(A)
    assert (error <= np.maximum(1e-6 * lams, rounding.max(axis=1, keepdims=True))).all()


@pytest.mark.parametrize("kind", PROBLEMS)
def test_optimality_conditions_hold_along_the_path(kind):
    for seed in range(30):
        A, c = PROBLEMS[kind](np.random.default_rng(seed))
        lams = np.abs(c @ A).max() * SHARES
        weights = solve(A, c, lams)
        assert_optimal(A, c, lams, weights)
        assert not weights[0].any()


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(
    arrays(np.int64, st.tuples(st.integers(1, 6), st.integers(2, 9)), elements=st.integers(-2, 2))
)
def test_ties_in_integer_designs_are_settled(table):
    A, c = table[:, 1:].astype(float), table[:, 0].astype(float)
    lams = max(np.abs(c @ A).max(), 1) * SHARES
    weights = solve(A, c, lams)
    assert_optimal(A, c, lams, weights)
    assert (np.abs(weights[weights != 0]) > 1e-10).all()


@pytest.mark.parametrize("kind", PROBLEMS)
def test_a_tiny_penalty_fits_no_worse_than_a_larger_one(kind):
    for seed in range(30):
        A, c = PROBLEMS[kind](np.random.default_rng(seed))
        weights = solve(A, c, [1e-12, 1e-9, 1e-6, 1e-3])
        costs = ((c - weights @ A.T) ** 2).sum(axis=1) / 2 + 1e-12 * np.abs(weights).sum(axis=1)
        assert costs[0] <= costs.min() + 1e-9 * c @ c


@pytest.mark.parametrize("lam", [1e-1, 1e-4, 1e-8])
def test_degree_15_agrees_with_high_precision(lam):
    A, c = PROBLEMS["degree 15"](np.random.default_rng(0))
    weights = solve(A, c, [lam])[0]
    active = weights != 0
    with mpmath.workdps(60):
        B, target = mpmath.matrix(A[:, active]), mpmath.matrix(c)
        exact = mpmath.lu_solve(
            B.T * B, B.T * target - lam * mpmath.matrix(np.sign(weights[active]))
        )
        correlations = mpmath.matrix(A).T * (target - B * exact)
    assert_allclose(weights[active], [float(w) for w in exact], rtol=1e-6)
    assert max(map(abs, correlations)) <= lam * (1 + 1e-12)


def test_orthogonal_columns_are_soft_thresholded_even_when_tied():
    A, slopes = hadamard(8).astype(float), np.array([2, -2, 2, 1, -1, 0, 0, 3])
    lams = np.array([8, 30, 1, 16, 8, 24, 1e-12])
    expected = np.sign(slopes) * (np.abs(slopes) - lams[:, None] / 8).clip(0)
    assert_allclose(solve(A, A @ slopes, lams), expected, rtol=1e-12)
    assert_allclose(lasso_knots(A, A @ slopes)[0], [24, 16, 8, 0])


def test_the_first_of_equal_columns_takes_the_weight_in_any_row_order():
    rng = np.random.default_rng(0)
    X, y, lams = rng.normal(size=(30, 4)), rng.normal(size=30), np.geomspace(10, 1e-6, 20)
    expected = np.c_[solve(*reduced(X, y), lams), np.zeros((20, 8))]
    for _ in range(20):
        rows = rng.permutation(30)
        A, c = reduced(np.c_[X, 1.8 * X + 32, -X][rows], y[rows])
        assert_allclose(solve(A, c, lams), expected, rtol=1e-8)


def test_columns_of_very_different_scales_all_enter():
    scales = np.array([1e100, 1, 1e-100])
    assert_allclose(solve(np.diag(scales), np.ones(3), [5e-101])[0], [1e-100, 1, 5e99])


def test_diabetes_follows_the_published_path():
    A, c = reduced(*load_diabetes(return_X_y=True))
    knots, weights = lasso_knots(A, c)
    changes = np.diff(weights != 0, axis=0).nonzero()[1] + 1
    assert changes.tolist() == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1, 7, 7]
    alphas, _, expected = lars_path(A, c, method="lasso")
    assert_allclose(knots, alphas * len(A), atol=1e-8)
    assert_allclose(weights, expected.T, atol=1e-8)


def test_a_stack_equals_its_problems_one_by_one_and_is_left_unchanged():
    rng = np.random.default_rng(0)
    A, c = rng.normal(size=(70, 25, 40)), rng.normal(size=(70, 25))
    A[1], c[2], A[3, :, 5:], A[4, 3:] = 0, 0, 0, 0
    A.flags.writeable = c.flags.writeable = False
    lams = [3, 0.5, 100]
    singly = [solve(*problem, lams) for problem in zip(A, c, strict=True)]
    assert_allclose(lasso_weights(A, c, lams), singly, rtol=1e-8)


@pytest.mark.parametrize(
    ("A", "c"),
    [(np.ones((0, 3)), np.ones(0)), (np.ones((2, 0)), np.ones(2)), (np.eye(2), np.zeros(2))],
)
def test_nothing_to_fit_gives_zeros(A, c):
    zeros = np.zeros((1, A.shape[1]))
    assert_array_equal(solve(A, c, [1.0]), zeros, strict=True)
    knots, weights = lasso_knots(A, c)
    assert knots.tolist() == [0]
    assert_array_equal(weights, zeros, strict=True)


def test_copies_that_differ_by_just_more_than_rounding_do_not_derail_the_path():
    rng = np.random.default_rng(0)
    A = rng.normal(size=(1000, 4, 3))[:, :, [2, 2, 2, 2, 1, 0]]
    A += 3e-13 * rng.normal(size=A.shape)
    c, lams = rng.normal(size=(1000, 4)), np.array([1, 1e-2, 1e-4])
    for problem, weights in enumerate(lasso_weights(A, c, lams)):
        assert_optimal(A[problem], c[problem], lams, weights)

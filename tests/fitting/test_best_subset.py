from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal

from lecture_utils.fitting import subset_search
from lecture_utils.fitting.best_subset import best_subset_weights


def solve(A, c, ks):
    return best_subset_weights(A[None], c[None], ks)[0]


def brute_force(A, c, k):
    """The shortest residual that any k columns leave."""
    lengths = np.linalg.norm(A, axis=0)
    subsets = np.array(list(combinations(range(A.shape[1]), k)), dtype=int)
    stack = (A / np.where(lengths, lengths, 1))[:, subsets].transpose(1, 0, 2)
    basis, singular_values, _ = np.linalg.svd(stack, full_matrices=False)
    fits = basis @ ((c @ basis) * (singular_values > 1e-13))[:, :, None]
    return np.linalg.norm(c - fits[:, :, 0], axis=1).min()


def assert_best(A, c, ks, weights):
    assert ((weights != 0).sum(axis=1) <= ks).all()
    error = np.linalg.norm(c - weights @ A.T, axis=1) - [brute_force(A, c, k) for k in ks]
    rounding = 1e-14 * np.abs(weights) @ np.linalg.norm(A, axis=0)
    assert (np.abs(error) <= 1e-8 * np.linalg.norm(c) + rounding).all()


def powers(x, degree):
    return ((x - x.mean()) / x.std())[:, None] ** np.arange(1, degree + 1)


DESIGNS = {
    "independent": lambda rng: rng.normal(size=(20, 9)),
    "correlated": lambda rng: rng.normal(size=(20, 9)) + 5 * rng.normal(size=(20, 1)),
    "collinear": lambda rng: rng.normal(size=(20, 5)) @ rng.integers(-1, 2, (5, 9)),
    "copies and zeros": lambda rng: (
        rng.normal(size=(20, 6))[:, rng.integers(6, size=9)] * rng.choice([0, 1, -1, 3.7], 9)
    ),
    "wide": lambda rng: rng.normal(size=(5, 9)),
    "skewed powers": lambda rng: powers(rng.lognormal(size=20), 9),
    "repeated x": lambda rng: powers(rng.integers(6, size=20), 9),
    "raw powers": lambda rng: rng.uniform(0, 1000, (20, 1)) ** np.arange(1, 10),
}


@pytest.mark.parametrize("kind", DESIGNS)
@pytest.mark.parametrize("ks", [range(10), [6, 2, 6], [4]])
def test_a_stack_equals_brute_force_and_is_left_unchanged(kind, ks):
    rng = np.random.default_rng(0)
    A = np.array([DESIGNS[kind](rng) for _ in range(10)])
    c = rng.normal(size=A.shape[:2])
    A.flags.writeable = c.flags.writeable = False
    for problem, weights in enumerate(best_subset_weights(A, c, ks)):
        assert_best(A[problem], c[problem], ks, weights)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    arrays(np.int64, st.tuples(st.integers(1, 6), st.integers(2, 8)), elements=st.integers(-2, 2))
)
def test_integer_designs_equal_brute_force(table):
    A, c, ks = table[:, 1:].astype(float), table[:, 0].astype(float), range(table.shape[1])
    assert_best(A, c, ks, solve(A, c, ks))


def test_degree_15_equals_brute_force():
    rng = np.random.default_rng(0)
    x = rng.lognormal(size=30)
    A, c = powers(x, 15), np.sin(x) + 0.3 * rng.normal(size=30)
    assert_best(A, c, range(16), solve(A, c, range(16)))


def test_sharper_bounds_and_split_batches_lose_no_optimum(monkeypatch):
    monkeypatch.setattr(subset_search, "_MANY_NODES", 1)
    monkeypatch.setattr(subset_search, "_BATCH_ENTRIES", 2000)
    rng = np.random.default_rng(0)
    A = rng.normal(size=(30, 40, 10)) + rng.normal(size=(30, 40, 1)) * rng.integers(
        2, size=(30, 1, 1)
    )
    A[0, :, 1] = A[0, :, 2] + A[0, :, 3]
    c = np.einsum("smp,sp->sm", A, rng.choice([-1, 1], (30, 10))) + rng.normal(size=(30, 40))
    for problem, weights in enumerate(best_subset_weights(A, c, range(11))):
        assert_best(A[problem], c[problem], range(11), weights)


def test_35_columns_in_orthogonal_blocks_combine_each_blocks_optimum():
    rng = np.random.default_rng(0)
    blocks, targets = rng.normal(size=(5, 12, 7)), rng.normal(size=(5, 12))
    A, best = np.zeros((60, 35)), {0: 0.0}
    for index, (block, target) in enumerate(zip(blocks, targets, strict=True)):
        A[12 * index : 12 * index + 12, index::5] = block
        rss = [brute_force(block, target, k) ** 2 for k in range(8)]
        best = {
            total: min(best.get(total - k, np.inf) + rss[k] for k in range(8))
            for total in range(7 * index + 8)
        }
    weights = solve(A, targets.ravel(), range(36))
    assert_allclose(((targets.ravel() - weights @ A.T) ** 2).sum(axis=1), list(best.values()))
    assert (weights != 0).sum(axis=1).tolist() == list(range(36))


def test_35_equally_good_columns_are_no_obstacle():
    assert_allclose(solve(np.eye(35), np.ones(35), range(36)), np.tri(36, 35, -1))


def test_a_pair_that_forward_selection_misses_is_found_among_200_columns():
    rng = np.random.default_rng(0)
    A = rng.normal(size=(30, 200))
    A[:, 150] = A[:, 70] + 0.01 * rng.normal(size=30)
    expected = np.zeros(200)
    expected[[70, 150]] = -1, 1
    assert_allclose(solve(A, A @ expected, [2])[0], expected)


def test_column_scales_do_not_matter_and_copies_get_no_weight():
    rng = np.random.default_rng(0)
    A, c, scales = rng.normal(size=(20, 6)), rng.normal(size=20), 10 ** rng.uniform(-140, 140, 12)
    expected = np.c_[solve(A, c, range(13)), np.zeros((13, 6))]
    assert_allclose(solve(np.c_[A, -A] * scales, c, range(13)) * scales, expected)
    assert_allclose(expected[-1, :6], np.linalg.lstsq(A, c)[0])


@pytest.mark.parametrize(
    ("A", "c"),
    [(np.ones((0, 2)), np.ones(0)), (np.zeros((2, 2)), np.ones(2)), (np.eye(2), np.zeros(2))],
)
def test_nothing_to_fit_gives_zeros(A, c):
    assert_array_equal(solve(A, c, [0, 1, 2]), np.zeros((3, 2)), strict=True)


def test_a_search_past_the_budget_says_what_to_do():
    rng = np.random.default_rng(0)
    with pytest.raises(ValueError, match=r"up to 10 among 80 features.*smaller k.*lasso"):
        solve(rng.normal(size=(20, 80)), rng.normal(size=20), [10])

"""Exact best-subset regression: minimise ‖c − Aw‖² with at most k non-zero weights."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_utils.data.checks import Floats, Rows
from lecture_utils.fitting.subset_search import best_subsets
from lecture_utils.fitting.subset_tree import Flags
from lecture_utils.fitting.unit_columns import ROUNDING, solve_on_unit_columns


def best_subset_weights(A: Floats, c: Floats, ks: ArrayLike) -> Floats:
    """Least-squares weights (S, V, p) of the best subset of at most k columns, for V values of k.

    A is (S, m, p) and c is (S, m). A subset never holds dependent columns, and of columns that
    are parallel up to rounding it holds only the first. Raises ValueError if the search for
    any one problem needs more than `subset_search.WORK_BUDGET`.
    """
    ks = np.asarray(ks, dtype=np.intp)
    return solve_on_unit_columns(lambda table, _: _best_fits(table, ks), A, c, len(ks))


def _best_fits(table: Floats, ks: Rows) -> Floats:
    weights = np.zeros((len(table), len(ks), table.shape[2] - 1))
    table[:, :, :-1] *= ~_repeats(table[:, :, :-1])[:, None]
    used = np.flatnonzero(table[:, :, :-1].any(axis=(0, 1)))
    if not len(used):
        return weights
    table = _within_span(table[:, :, np.append(used, -1)])
    sizes, position = np.unique(np.minimum(ks, table.shape[1]), return_inverse=True)
    subsets = best_subsets(table, sizes)
    fits = np.stack([_fit(table, subsets[:, index]) for index in range(len(sizes))], axis=1)
    weights[:, :, used] = fits[:, position]
    return weights


def _repeats(A: Floats) -> Flags:
    """Which unit columns equal an earlier one, up to sign and rounding."""
    n_problems, m, p = A.shape
    shadows = np.cos(np.arange(m) ** 2) @ A  # sorted along any odd direction, equals are adjacent
    order = np.abs(shadows).argsort(axis=1)
    columns = np.take_along_axis(A * np.copysign(1, shadows)[:, None], order[:, None], axis=2)
    starts = np.ones((n_problems, p), dtype=bool)
    starts[:, 1:] = np.linalg.norm(np.diff(columns), axis=1) > ROUNDING
    repeats = np.ones((n_problems, p), dtype=bool)
    repeats[starts.nonzero()[0], np.minimum.reduceat(order.ravel(), np.flatnonzero(starts))] = False
    return repeats


def _within_span(table: Floats) -> Floats:
    """[A, c] in a basis of A's span, so that no subset can fit c with rounding errors."""
    basis, singular_values, _ = np.linalg.svd(table[:, :, :-1], full_matrices=False)
    real = singular_values > ROUNDING
    return (basis.mT @ table * real[:, :, None])[:, real.any(axis=0)]


def _fit(table: Floats, subset: Flags) -> Floats:
    """Each problem's least-squares weights on its own subset of independent columns."""
    size = subset.sum(axis=1).max()
    columns = np.argsort(~subset, axis=1, kind="stable")[:, :size]
    chosen = np.take_along_axis(subset, columns, axis=1)
    A = np.take_along_axis(table, columns[:, None], axis=2) * chosen[:, None]
    Q, R = np.linalg.qr(A)
    R += np.eye(size) * ~chosen[:, None]  # pads the subsets that are smaller than the rest
    solution = np.linalg.solve(R, Q.mT @ table[:, :, -1:])[:, :, 0]
    weights = np.zeros(subset.shape)
    np.put_along_axis(weights, columns, np.where(chosen, solution, 0), axis=1)
    return weights

"""Exact best-subset regression: minimise ‖c − Aw‖² with at most k non-zero weights."""

from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from lecture_utils.data.checks import Floats, Rows
from lecture_utils.fitting.exact.features import PenalisedFeatures, Solution
from lecture_utils.fitting.exact.monomials import count_terms
from lecture_utils.fitting.exact.unit_columns import ROUNDING, solve_on_unit_columns
from lecture_utils.fitting.model import COUNT, Dial, PolynomialModel
from lecture_utils.fitting.subset_search import best_subsets
from lecture_utils.fitting.subset_tree import Flags


class BestSubset(PolynomialModel):
    """Minimise RSS / (2n) with at most k non-zero weights, by exact search.

    A search that would take too long raises an error; it never returns a guess.

    Parameters
    ----------
    k
        How many features to keep, from 0 to all of them.
    degree, standardize
        As for `Ridge`.
    """

    dials: ClassVar[dict[str, Dial]] = {"k": COUNT, "degree": COUNT}
    strength = "k"

    def __init__(self, k: int = 1, degree: int = 1, standardize: bool = True) -> None:
        self.k = k
        self.degree = degree
        self.standardize = standardize

    def solve(self, features: PenalisedFeatures, ks: Floats) -> Solution:
        return features.solution(best_subset_weights(*features.problems(), ks))

    def grid(self, features: PenalisedFeatures) -> Floats:
        return np.arange(features.span.rank[0] + 1.0)

    def check_shape(self, rows: int, columns: int, degree: int, ks: Floats) -> None:
        super().check_shape(rows, columns, degree, ks)
        if ks.max() > (features := count_terms(columns, degree) - 1):
            raise ValueError(
                f"k is {ks.max():.0f}, but degree {degree} on {columns} column(s) gives only "
                f"{features} feature(s). Use k ≤ {features}, or a higher degree."
            )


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
    along = np.cos(np.arange(m) ** 2) @ A  # sorted along any odd direction, equals are adjacent
    order = np.abs(along).argsort(axis=1)
    columns = np.take_along_axis(A * np.copysign(1, along)[:, None], order[:, None], axis=2)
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

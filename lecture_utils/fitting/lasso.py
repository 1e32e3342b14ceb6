"""The exact lasso: minimise ½‖c − Aw‖² + λ‖w‖₁ by following w as λ falls.

The weights are linear in λ between knots, where one column enters or leaves the active set.
A stack of problems moves in lock-step, one knot each per round.
"""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from lecture_utils.data.checks import Floats, Rows
from lecture_utils.fitting.exact.basis import EPS
from lecture_utils.fitting.exact.features import PenalisedFeatures, Solution
from lecture_utils.fitting.exact.unit_columns import ROUNDING, solve_on_unit_columns, unit_columns
from lecture_utils.fitting.model import COUNT, PENALTY, Dial, PolynomialModel
from lecture_utils.fitting.ridge import solve_ridge

_MOST_SHRINKAGE = 1e4  # a squared length that shrinks by more has lost two digits
_SLOWEST_APPROACH = 1e-8  # a near copy of an active column waits until it is 1e-8·λ better


class Lasso(PolynomialModel):
    """Minimise RSS / (2n) + λ‖w‖₁ / n, which is scikit-learn's ``Lasso(alpha=λ/n)``.

    The solution is exact, and so are the zeros in ``weights_``.

    Parameters
    ----------
    lam, degree, standardize
        As for `Ridge`.
    """

    dials: ClassVar[dict[str, Dial]] = {"lam": PENALTY, "degree": COUNT}
    strength = "lam"

    def __init__(self, lam: float = 1.0, degree: int = 1, standardize: bool = True) -> None:
        self.lam = lam
        self.degree = degree
        self.standardize = standardize

    def solve(self, features: PenalisedFeatures, lams: Floats) -> Solution:
        return solve_with_l1(features, lams, lasso_weights)

    def grid(self, features: PenalisedFeatures) -> Floats:
        """`lasso_grid`, and every λ within it at which a feature enters or leaves."""
        grid, knots = lasso_grid(features), lasso_knots(features.A[0], features.c[0])[0]
        return np.union1d(grid, knots[1:][knots[1:] > grid[-1]])[::-1]

    def as_ridge(self, lams: Floats) -> Floats | None:
        return None if lams.any() else lams


def lasso_grid(features: PenalisedFeatures) -> Floats:
    """100 values from λ_max, the least λ that keeps no feature, down to λ_max / 10⁴."""
    largest = features.largest_correlation()
    return np.geomspace(largest, largest / 1e4, 100) if largest else np.zeros(1)


def solve_with_l1(
    features: PenalisedFeatures,
    lams: Floats,
    solver: Callable[[Floats, Floats, Floats], Floats],
    l2: float = 0.0,
) -> Solution:
    """The solver's weights where λ > 0. At λ = 0 only ridge's penalty `l2` is left."""
    A, c = features.problems()
    both, zero = np.empty((2, len(c), len(lams), A.shape[-1])), lams == 0
    if zero.any():
        both[:, :, zero] = solve_ridge(features, np.full(1, l2))
    if not zero.all():
        both[:, :, ~zero] = features.solution(solver(A, c, lams[~zero]))
    return Solution(*both)


def lasso_weights(A: Floats, c: Floats, lams: ArrayLike) -> Floats:
    """The lasso's weights (S, V, p) for A (S, m, p), c (S, m) and V values of λ > 0.

    Zeros are exact. Of columns that are equal up to rounding, the first takes the weight.
    """
    lams = np.asarray(lams, dtype=float)
    return solve_on_unit_columns(partial(_weights_at, lams), A, c, len(lams))


def lasso_knots(A: Floats, c: Floats) -> tuple[Floats, Floats]:
    """The knots of one path, from λ_max down to 0, and the weights at each (a row per knot)."""
    if not A.size:
        return np.zeros(1), np.zeros((1, A.shape[1]))
    knots = _follow_paths(*unit_columns(A[None], c[None]), smallest=0.0)[0][0, 1:-1]
    knots = knots[np.append(knots[1:] < knots[:-1] * (1 - 10 * ROUNDING), True)]  # ties are one
    return np.abs(knots), lasso_weights(A[None], c[None], knots)[0]


def _weights_at(lams: Floats, table: Floats, lengths: Floats) -> Floats:
    knots, corners = _follow_paths(table, lengths, lams.min())
    lams = np.minimum(lams, knots[:, :1])
    problem = np.arange(len(table))[:, None]
    below = (knots[:, 1:, None] > lams[:, None]).sum(axis=1) + 1
    high, low = knots[problem, below - 1], knots[problem, below]
    share = ((lams - low) / (high - low))[:, :, None]
    weights = share * corners[problem, below - 1] + (1 - share) * corners[problem, below]
    weights[np.abs(weights) < ROUNDING] = 0
    return weights


def _follow_paths(table: Floats, lengths: Floats, smallest: float) -> tuple[Floats, Floats]:
    """Knots (S, K) from above λ_max to `smallest` or below, and the unit columns' weights there."""
    paths = _Paths(table, lengths)
    stop = smallest / lengths[:, -1]
    p = paths.weights.shape[1]
    history = [(paths.problem, paths.lam, paths.weights)]
    earlier_lam = paths.lam
    for round_number in count(1):
        column, sign = paths.advance()
        history.append((paths.problem, paths.lam, paths.weights))
        going = paths.lam > stop
        if not going.all():
            if not going.any():
                break
            paths.keep(going)
            column, sign, stop, earlier_lam = (x[going] for x in (column, sign, stop, earlier_lam))
        paths.switch(column, sign)
        if round_number % (2 * min(table.shape[1:]) + 8) == 0:
            # Only rounding can hold a path at one λ for so long. Ignoring more of it ends that.
            paths.tolerance[paths.lam > earlier_lam * (1 - 1e-9)] *= 4
            earlier_lam = paths.lam

    # One knot to spare, because rounding can leave a path's last one just above `smallest`.
    knots = np.zeros((len(table), len(history) + 1))
    corners = np.zeros((*knots.shape, p))
    for knot, (problem, lam, weights) in enumerate(history):
        knots[problem, knot], corners[problem, knot] = lam, weights
    return knots * lengths[:, -1:], corners


class _Paths:
    """Where each unfinished path stands, in the units in which all columns have length 1.

    `table` is [A, W, c], turned by reflections so that the active columns of A fill only the
    first `size` rows. There, W holds the transposed inverse of those columns; elsewhere it is 0.
    """

    def __init__(self, table: Floats, lengths: Floats) -> None:
        n_problems, m, p = table[:, :, :-1].shape
        self.table = np.concatenate(
            [table[:, :, :p], np.zeros((n_problems, m, p)), table[:, :, p:]], axis=2
        )
        self.problem = np.arange(n_problems)
        self.penalty = 1 / lengths[:, :p]
        self.lam = 2 * lengths[:, :p].max(axis=1)
        self.weights = np.zeros((n_problems, p))
        self.signs = np.zeros((n_problems, p))
        self.pulls = np.zeros((n_problems, p))  # an active column's correlation, divided by λ
        self.size = np.zeros(n_problems, dtype=np.intp)
        self.tolerance = np.full((n_problems, 1), ROUNDING)
        self.inverse_peaks = np.zeros((n_problems, p))

    def keep(self, which: np.ndarray) -> None:
        """Forget all other paths."""
        vars(self).update({name: array[which] for name, array in vars(self).items()})

    def advance(self) -> tuple[Rows, Floats]:
        """Move to the next knot. Return the column that changes there and its new sign, or 0."""
        table, signs, lam = self.table, self.signs, self.lam[:, None]
        n_paths, m, _ = table.shape
        p, each = signs.shape[1], np.arange(n_paths)
        W = table[:, :, p:-1]

        # The residual is parts[0] + λ·parts[1], so the correlations are offset + λ·slope.
        parts = np.empty((n_paths, 2, m))
        np.multiply(table[:, :, -1], np.arange(m) >= self.size[:, None], out=parts[:, 0])
        np.matmul(W, self.pulls[:, :, None], out=parts[:, 1, :, None])
        products = parts @ table
        offset, slope, growth = products[:, 0, :p], products[:, 1, :p], products[:, 1, p:-1]
        growth = self._refined(growth, parts[:, 1])  # of the weights, as λ falls

        # Column j breaks its condition where excess[j] − λ·rate[j] > 0. A column in the span of
        # the active ones has no excess, so it never enters.
        active, new_signs = signs != 0, np.sign(offset)
        shrinkage = -signs * growth
        excess = np.where(active, lam * shrinkage - signs * self.weights, np.abs(offset))
        approach = np.maximum(self.penalty - new_signs * slope, _SLOWEST_APPROACH * self.penalty)
        rate = np.where(active, shrinkage, approach)
        rate = np.where(excess > self.tolerance, np.maximum(rate, excess / lam), np.inf)
        knot = np.minimum((excess / rate).max(axis=1, initial=0.0), self.lam)
        # Taking the first of tied columns (Murty's rule) settles any tie without cycling.
        blur = np.minimum(self.tolerance, 1e-4 * np.abs(excess))
        column = ((excess + blur) / rate >= knot[:, None]).argmax(axis=1)

        # This pull is ±penalty up to rounding. Between near copies, that rounding matters.
        pull = offset[each, column] / np.where(knot > 0, knot, 1) + slope[each, column]
        self.pulls[each, column] = pull

        step, sign = self.lam - knot, new_signs[each, column]
        (leaving,) = (active[each, column] & (knot > 0)).nonzero()
        gone = leaving, column[leaving]
        if len(leaving):
            # A weight can cross to zero within the last digits of λ: take its own step.
            longest = step[leaving] + 4 * EPS * self.lam[leaving]
            step[leaving] = np.minimum(np.maximum(-self.weights[gone] / growth[gone], 0), longest)
        self.lam, self.weights = knot, self.weights + step[:, None] * growth
        self.weights[gone] = sign[leaving] = 0
        return column, sign

    def switch(self, column: Rows, sign: Floats) -> None:
        """Let each path's column enter with that sign, or leave if the sign is 0."""
        table, size = self.table, self.size
        n_paths, m, _ = table.shape
        p, each = self.signs.shape[1], np.arange(n_paths)
        W, leaves = table[:, :, p:-1], sign == 0

        # Reflect into one row the direction that the active span gains or loses.
        row = size - leaves
        vector = table[each, :, column + p * leaves]
        mirror = vector * (np.arange(m) >= (size * ~leaves)[:, None])
        corner = mirror[each, row]
        length = np.copysign(np.sqrt(np.vecdot(mirror, mirror)), corner)
        mirror[each, row] = corner = corner + length
        projections = (mirror[:, None] @ table)[:, 0]
        table -= np.einsum("sm,sq->smq", mirror / (length * corner)[:, None], projections)

        # That row of W borders the inverse for a new column, and is cleared for a lost one.
        border = (vector[:, None] @ W)[:, 0]
        border[each, column] = -1
        self.signs[each, column] = sign
        self.size = row + ~leaves
        lost = W[each, row]
        W[each, row] = border * (~leaves / length)[:, None]
        if leaves.any():
            W[each[leaves], :, column[leaves]] = 0
            self._renew_inverses(lost)

    def _refined(self, solution: Floats, target: Floats) -> Floats:
        """Give a solution of Ax = target, found with W, the accuracy of a direct solve."""
        p = self.signs.shape[1]
        A, W = self.table[:, :, :p], self.table[:, :, p:-1]
        correction = ((target[:, None] - solution[:, None] @ A.mT) @ W)[:, 0]
        solution = solution + correction
        # One correction is enough up to a condition number of about 1e7.
        unsettled = np.abs(correction) > 1e-9 * np.abs(solution).max(axis=1, keepdims=True)
        if unsettled.any():
            for path in np.flatnonzero(unsettled.any(axis=1)):
                size, active = self.size[path], self.signs[path] != 0
                solution[path, active] = np.linalg.solve(
                    A[path][:size, active], target[path, :size]
                )
        return solution

    def _renew_inverses(self, lost: Floats) -> None:
        """Invert afresh where the row `lost` took so much of W that its rounding errors show."""
        p = self.signs.shape[1]
        A, W, active = self.table[:, :, :p], self.table[:, :, p:-1], self.signs != 0
        squares = np.einsum("smp,smp->sp", W, W)
        self.inverse_peaks = np.maximum(self.inverse_peaks, squares + lost**2) * active
        for path in (self.inverse_peaks > _MOST_SHRINKAGE * squares).any(axis=1).nonzero()[0]:
            block = np.s_[: self.size[path], active[path]]
            W[path][block] = np.linalg.inv(A[path][block].T)
            self.inverse_peaks[path] = 0

"""Columns of length 1, so that one tolerance suits problems of every scale."""

from collections.abc import Callable

import numpy as np

from lecture_utils.data.checks import Floats
from lecture_utils.fitting.exact.batches import batches

# Among vectors of length 1, a distance or an inner product below this is rounding error.
ROUNDING = 1e-13


def unit_columns(A: Floats, c: Floats) -> tuple[Floats, Floats]:
    """Return [A, c] with columns of length 1, shape (S, m, p + 1), and their former lengths.

    A column of zeros stays as it is, and counts as having length 1.
    """
    table = np.concatenate([A, c[:, :, None]], axis=2, dtype=np.float64)
    peaks = np.abs(table).max(axis=1, initial=0.0)
    peaks[peaks == 0] = 1
    table /= peaks[:, None]  # first, so that no square overflows or vanishes
    lengths = np.sqrt(np.einsum("smp,smp->sp", table, table)).clip(min=1)
    table /= lengths[:, None]
    return table, peaks * lengths


def solve_on_unit_columns(
    solve: Callable[[Floats, Floats], Floats], A: Floats, c: Floats, n_values: int
) -> Floats:
    """Weights (S, n_values, p) for A's own columns, a batch of problems at a time.

    `solve` takes what `unit_columns` returns, and gives the weights for the unit columns.
    """
    n_problems, m, p = A.shape
    weights = np.zeros((n_problems, n_values, p))
    if weights.size and m:
        for part in batches(n_problems, m * p):
            table, lengths = unit_columns(A[part], c[part])
            weights[part] = solve(table, lengths) * (lengths[:, -1:] / lengths[:, :-1])[:, None]
    return weights

"""The size of a vector of weights."""

from math import inf
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from lecture_utils.data.checks import check_vector


def norm(w: ArrayLike, p: float) -> float:
    """‖w‖ₚ = (Σ|wᵢ|ᵖ)^(1/p) for one vector w.

    ``p=0`` counts the non-zero entries, and ``p=np.inf`` gives the largest |wᵢ|. Only p ≥ 1 gives
    a true norm. No step overflows or underflows unless the answer itself is too large for a float,
    as it can be for p near 0; that raises an OverflowError.
    """
    sizes, p = np.abs(check_vector(w, "w")), check_exponent(p)
    count, largest = np.count_nonzero(sizes), float(sizes.max())
    if p == 0:
        return float(count)
    if p == inf or count <= 1:
        return largest
    # A power up to 1 moves every size toward 1. A higher one is safe on sizes of at most 1.
    unit = largest if p > 1 else 1.0
    with np.errstate(over="ignore", under="ignore"):
        length = float(unit * np.sum((sizes / unit) ** p) ** (1 / p))
    if length == inf:
        raise OverflowError(
            f"p is {p:g}, and then the norm of w is too large for a float. "
            "Use a larger p, or p=0 to count the non-zero entries."
        )
    return length


def check_exponent(p: object) -> float:
    """Return a norm's p as a float from 0 to ∞."""
    if isinstance(p, bool) or not isinstance(p, Real) or not float(p) >= 0:
        shown = p if isinstance(p, Real) else repr(p)
        raise ValueError(f"p is {shown}. Use a number, 0 or more, or np.inf.")
    return float(p)

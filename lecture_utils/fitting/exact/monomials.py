"""Products of powers of the columns, in the order of scikit-learn's PolynomialFeatures."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, combinations_with_replacement
from math import comb

import numpy as np

from lecture_utils.data.checks import Floats, Rows
from lecture_utils.fitting.exact.batches import MEMORY_SIZED, batches

MAX_DEGREE = 100
MAX_FEATURES = 100_000
MAX_FACTOR_ENTRIES = 50_000_000

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def count_terms(columns: int, degree: int) -> int:
    """How many monomials there are up to `degree`, the constant included."""
    return comb(columns + degree, degree)


def check_size(rows: int, columns: int, degree: int) -> None:
    """Refuse a polynomial that would not fit in memory, before any work is done."""
    if degree > MAX_DEGREE:
        raise ValueError(f"degree is {degree}. Use {MAX_DEGREE} or less.")
    features = count_terms(columns, degree) - 1
    if features > MAX_FEATURES or min(rows, features) * features > MAX_FACTOR_ENTRIES:
        raise ValueError(
            f"degree {degree} on {columns:,} columns makes {features:,} features, a table of "
            f"{8 * rows * features / 1e9:,.1f} GB for {rows:,} rows. The limits are "
            f"{MAX_FEATURES:,} features, and {MAX_FACTOR_ENTRIES:,} for features × the smaller of "
            "rows and features. Use a lower degree or fewer columns."
        )


def monomial_names(names: Sequence[str], degree: int) -> list[str]:
    """Names such as x, x², age·bmi, without the constant."""
    return [
        "·".join(
            names[column] + (str(power).translate(SUPERSCRIPTS) if power > 1 else "")
            for column, power in Counter(term).items()
        )
        for term in list(_terms(len(names), degree))[1:]
    ]


def fill_monomials(out: Floats, columns: int, degree: int) -> None:
    """Complete `out` (…, terms, n), whose rows 1 to `columns` already hold the variables."""
    out[..., 0, :] = 1
    for power in range(2, degree + 1):
        lower_end = filled = count_terms(columns, power - 1)
        for column in range(columns):
            # The terms that begin with this column: it, times the tail of the power below.
            count = comb(columns - column + power - 2, power - 1)
            np.multiply(
                out[..., lower_end - count : lower_end, :],
                out[..., 1 + column, None, :],
                out=out[..., filled : filled + count, :],
            )
            filled += count


class Expansion:
    """The matrices whose column k writes monomial k of (offset + slope·z) in those of z.

    One matrix for each row of `offset`; `@` works from either side as for a stack of arrays. They
    are too large to store. By Taylor's theorem, adding the offset is I + D + D²/2! + …, where the
    sparse D differentiates in the offset's direction; and the slope only scales each monomial.
    """

    __array_ufunc__ = None  # makes `array @ expansion` come here

    def __init__(self, offset: Floats, slope: Floats, degree: int) -> None:
        self._variables, self._degree = offset.shape[-1], degree
        self._lower, self._upper, variable, power = _derivatives(self._variables, degree)
        self._entries = (power * offset[:, variable])[:, None]
        scales = np.empty((len(slope), count_terms(self._variables, max(degree, 1)), 1))
        scales[:, 1 : self._variables + 1, 0] = slope
        fill_monomials(scales, self._variables, degree)
        self._scales = scales[:, : count_terms(self._variables, degree)].mT

    def __rmatmul__(self, left: Floats) -> Floats:
        parts = batches(left.shape[-2], len(left) * len(self._lower), MEMORY_SIZED)
        return np.concatenate([self._shift(left[:, rows] * self._scales) for rows in parts], axis=1)

    def __matmul__(self, right: Floats) -> Floats:
        order = np.argsort(self._lower, kind="stable")
        term = right.mT
        total = term * np.ones_like(self._entries[..., :1]) if self._degree else term
        for k in range(1, self._degree + 1):  # the k-th derivative has degree − k left
            end = count_terms(self._variables, self._degree - k)
            used = order[: end * self._variables]
            products = term[..., self._upper[used]] * (self._entries[..., used] / k)
            term = products.reshape(*products.shape[:-1], end, self._variables).sum(axis=-1)
            total[..., :end] += term
        return (total * self._scales).mT

    def _shift(self, scaled: Floats) -> Floats:
        total = scaled[..., :1]
        for k in range(1, self._degree + 1):  # Horner's rule: step k completes degree k
            end = count_terms(self._variables, k)
            starts = np.searchsorted(self._upper, np.arange(1, end + 1))
            entries = self._entries[..., : starts[-1]] / (self._degree - k + 1)
            products = total[..., self._lower[: starts[-1]]] * entries
            total = np.empty((*products.shape[:-1], end))
            total[:] = scaled[..., :end]
            total[..., 1:] += np.add.reduceat(products, starts[:-1], axis=-1)
        return total


@lru_cache(maxsize=64)
def _terms(columns: int, degree: int) -> dict[tuple[int, ...], int]:
    by_power = (combinations_with_replacement(range(columns), k) for k in range(degree + 1))
    return {term: position for position, term in enumerate(chain.from_iterable(by_power))}


@lru_cache(maxsize=64)
def _derivatives(columns: int, degree: int) -> Rows:
    """Four rows that say: ∂(term `upper`) / ∂(`variable`) is `power` times term `lower`."""
    terms, found = _terms(columns, degree), []
    for term, upper in terms.items():
        for variable, power in Counter(term).items():
            at = term.index(variable)
            found.append((terms[term[:at] + term[at + 1 :]], upper, variable, power))
    return np.array(found, dtype=np.intp).reshape(-1, 4).T.copy()

"""Products of powers of the columns, in the order of scikit-learn's PolynomialFeatures."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, combinations_with_replacement, product
from math import comb, prod

import numpy as np

from lecture_utils.data.checks import Floats, Rows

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
    """The sparse matrices whose column k writes monomial k of (offset + slope·z) in those of z.

    One matrix for each row of `offset`; `@` works from either side as for a stack of arrays.
    """

    __array_ufunc__ = None  # makes `array @ expansion` come here

    def __init__(self, offset: Floats, slope: Floats, degree: int) -> None:
        columns = offset.shape[-1]
        self._rows, self._columns, rest, binomials = _binomial_pattern(columns, degree)
        powers = np.empty((len(offset), count_terms(columns, max(degree, 1)), 2))
        powers[:, 1 : columns + 1, 0], powers[:, 1 : columns + 1, 1] = offset, slope
        fill_monomials(powers, columns, degree)
        self._entries = (binomials * powers[:, rest, 0] * powers[:, self._rows, 1])[:, None]

    def __rmatmul__(self, left: Floats) -> Floats:
        return _sum_runs(left[..., self._rows] * self._entries, self._columns)

    def __matmul__(self, right: Floats) -> Floats:
        order = np.argsort(self._rows, kind="stable")
        products = right.mT[..., self._columns[order]] * self._entries[..., order]
        return _sum_runs(products, self._rows[order]).mT


def _sum_runs(values: Floats, labels: Rows) -> Floats:
    return np.add.reduceat(values, np.searchsorted(labels, np.arange(labels[-1] + 1)), axis=-1)


@lru_cache(maxsize=64)
def _terms(columns: int, degree: int) -> dict[tuple[int, ...], int]:
    by_power = (combinations_with_replacement(range(columns), k) for k in range(degree + 1))
    return {term: position for position, term in enumerate(chain.from_iterable(by_power))}


@lru_cache(maxsize=64)
def _binomial_pattern(columns: int, degree: int) -> tuple[Rows, Rows, Rows, Floats]:
    """Every way to split a term in two: (the part, the term, the rest, how many such splits)."""
    terms = _terms(columns, degree)
    splits, counts = [], []
    for term, position in terms.items():
        powers = Counter(term)
        for kept in product(*(range(power + 1) for power in powers.values())):
            part = sum(((column,) * k for column, k in zip(powers, kept, strict=True)), ())
            rest = tuple((powers - Counter(part)).elements())
            splits.append((terms[part], position, terms[rest]))
            counts.append(prod(map(comb, powers.values(), kept)))
    parts, wholes, rests = np.array(splits, dtype=np.intp).T
    return parts, wholes, rests, np.array(counts, dtype=float)

"""A well-conditioned basis for the polynomials on a training set.

Powers of x are nearly parallel, so no fit is computed from them directly. The data meet only this
basis; `Basis.powers` then writes the model's own features in it. Arrays carry a leading axis with
one entry per training set.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lecture_utils.data.checks import Floats
from lecture_utils.fitting.exact.batches import batches
from lecture_utils.fitting.exact.monomials import Expansion, count_terms, fill_monomials

EPS = float(np.finfo(float).eps)


@dataclass(frozen=True)
class Scaling:
    """z = (x − centre) / spread, for each column."""

    centre: Floats
    spread: Floats
    rounding: Floats  # in a constant column, differences up to this size are not data

    @classmethod
    def learn(cls, X: Floats) -> "Scaling":
        sets, n, columns = X.shape
        total, squares = np.zeros((2, sets, columns))
        for rows in batches(n, sets * columns):
            shifted = X[:, rows] - X[:, :1]  # exactly 0 in a constant column
            total += np.ones(shifted.shape[1]) @ shifted
            squares += np.einsum("snp,snp->sp", shifted, shifted)
        centre = X[:, 0] + total / n
        spread = np.sqrt(np.maximum(squares / n - (total / n) ** 2, 0))
        rounding = 4 * EPS * np.abs(centre)
        constant = spread <= rounding
        return cls(centre, np.where(constant, 1.0, spread), rounding * constant)

    def apply(self, X: Floats, out: Floats | None = None) -> Floats:
        """z, with shape (sets, columns, n)."""
        z = np.subtract(X.mT, self.centre[..., None], out=out)
        if self.rounding.any():
            z[np.abs(z) <= self.rounding[..., None]] = 0
        z *= 1 / self.spread[..., None]
        return z


@dataclass(frozen=True)
class Basis:
    """The monomials of z up to `degree`, the constant first."""

    scaling: Scaling
    degree: int

    @property
    def columns(self) -> int:
        return self.scaling.centre.shape[-1]

    @property
    def size(self) -> int:
        return count_terms(self.columns, self.degree)

    @cached_property
    def uncertainty(self) -> Floats:
        """The relative error of each function, from the rounding of X's own last digit.

        It is large in a column that is far from 0 for its spread, such as kelvins.
        """
        out = np.ones((len(self.scaling.centre), max(self.size, self.columns + 1), 1))
        out[:, 1 : self.columns + 1, 0] += (
            2 * EPS * np.abs(self.scaling.centre) / self.scaling.spread
        )
        fill_monomials(out, self.columns, self.degree)
        return out[:, : self.size, 0] - 1

    def evaluate(self, X: Floats, y: Floats | None = None) -> Floats:
        """The basis at X (sets, n, columns) as (sets, size, n), with y as one more row if given."""
        sets = max(len(X), len(self.scaling.centre))
        out = np.empty((sets, self.size + (y is not None), X.shape[1]))
        out[:, 0] = 1
        if self.degree:
            self._fill(X, out)
        if y is not None:
            out[:, -1] = y
        return out

    def powers(self, offset: Floats, slope: Floats, degree: int) -> Floats | Expansion:
        """The matrices whose column k writes monomial k of (offset + slope·z) in this basis."""
        return Expansion(offset, slope, degree)

    def mean_z(self, means: Floats) -> Floats:
        """The mean of z over rows on which the basis functions have these means."""
        return means[:, 1 : self.columns + 1]

    def _fill(self, X: Floats, out: Floats) -> None:
        self.scaling.apply(X, out[:, 1 : self.columns + 1])
        fill_monomials(out, self.columns, self.degree)


@dataclass(frozen=True)
class NewtonBasis(Basis):
    """For one column: function k + 1 is function k times (z − nodes[k]) / heights[k].

    Each node is the training point where the latest function is largest (Leja's order). So every
    function peaks at 1 on the data however skewed it is, each value is a product that loses no
    digits, and the functions become exactly 0 once the distinct values of x are used up.
    """

    nodes: Floats
    heights: Floats

    @classmethod
    def learn(cls, scaling: Scaling, X: Floats, degree: int) -> "NewtonBasis":
        z = scaling.apply(X)[:, 0]
        each = np.arange(len(z))
        nodes, heights = np.empty((2, len(z), degree))
        size, node = np.ones_like(z), z[each, np.abs(z).argmax(axis=1)]
        for k in range(degree):
            nodes[:, k] = node
            size *= np.abs(z - node[:, None])
            peak = size.argmax(axis=1)
            node, height = z[each, peak], size[each, peak]
            heights[:, k] = height + (height == 0)
            size /= heights[:, k, None]
        return cls(scaling, degree, nodes, heights)

    @cached_property
    def uncertainty(self) -> Floats:
        return np.zeros((len(self.nodes), self.size))  # the rank is the count of distinct values

    def powers(self, offset: Floats, slope: Floats, degree: int) -> Floats:
        stay, rise = offset + slope * self.nodes[:, :degree], slope * self.heights[:, :degree]
        matrix = np.zeros((len(stay), degree + 1, degree + 1))
        matrix[:, 0, 0] = 1
        for k in range(degree):
            matrix[:, :-1, k + 1] = stay * matrix[:, :-1, k]
            matrix[:, 1:, k + 1] += rise * matrix[:, :-1, k]
        return matrix

    def mean_z(self, means: Floats) -> Floats:
        return self.nodes[:, :1] + self.heights[:, :1] * means[:, 1:2]

    def _fill(self, X: Floats, out: Floats) -> None:
        steps = out[:, 1 : self.size]
        np.subtract(self.scaling.apply(X), self.nodes[..., None], out=steps)
        steps *= 1 / self.heights[..., None]
        for k in range(1, self.degree):
            steps[:, k] *= steps[:, k - 1]


def learn_basis(X: Floats, degree: int) -> Basis:
    """A basis for each training set in X (sets, n, columns)."""
    scaling = Scaling.learn(X)
    if X.shape[-1] == 1 and degree > 1:
        return NewtonBasis.learn(scaling, X, degree)
    return Basis(scaling, degree)

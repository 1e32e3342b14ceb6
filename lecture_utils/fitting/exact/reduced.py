"""Training sets reduced to small least-squares problems, and the polynomials fitted to them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lecture_utils.data.checks import Floats
from lecture_utils.fitting.exact.basis import Basis, learn_basis
from lecture_utils.fitting.exact.batches import MEMORY_SIZED, batches
from lecture_utils.fitting.exact.factors import factor_rows
from lecture_utils.fitting.exact.rank import leading_inverse


@dataclass(frozen=True)
class Fits:
    """Fitted polynomials: coefficients (sets, settings, basis size)."""

    basis: Basis
    coefficients: Floats

    def predict(self, X: Floats) -> Floats:
        """Predictions (sets, settings, n) at X (sets or 1, n, columns)."""
        sets, settings, size = self.coefficients.shape
        out = np.empty((sets, settings, X.shape[1]))
        bases = max(len(X), len(self.basis.scaling.centre))
        for rows in batches(X.shape[1], bases * size, MEMORY_SIZED // 4):
            np.matmul(self.coefficients, self.basis.evaluate(X[:, rows]), out=out[..., rows])
        return out


@dataclass(frozen=True)
class Reduced:
    """RSS(a) = ‖c − Ra‖² + a constant, for coefficients a in the basis.

    c has one row per training set. R has too, or a single one if the sets share their X.
    """

    basis: Basis
    R: Floats
    c: Floats

    @classmethod
    def from_factors(cls, basis: Basis, factors: Floats) -> "Reduced":
        """From factors of [basis(X), y]."""
        return cls(basis, factors[..., :-1], factors[..., -1])

    @classmethod
    def from_rows(cls, X: Floats, y: Floats, degree: int) -> "Reduced":
        """From training sets y (sets, n) and X (sets or 1, n, columns)."""
        basis = learn_basis(X, degree)
        level = y.mean(axis=1, keepdims=True)  # set aside, so that a large offset costs no digits
        if len(X) == len(y):
            factors = factor_rows(basis, X, y - level)
            R, c = factors[..., :-1], factors[..., -1]
        else:
            Q, R = np.linalg.qr(basis.evaluate(X).mT)
            c = (y - level) @ Q[0]
        c[:, :1] += level * R[:, :1, 0]
        return cls(basis, R, c)

    @property
    def has_only_a_mean(self) -> bool:
        """Whether there is a single row, or no feature."""
        return 1 in self.R.shape[1:]

    @property
    def means(self) -> Floats:
        """The mean of each basis function over the training rows."""
        return self.R[:, 0] / self.R[:, :1, 0]

    @cached_property
    def nested_slopes(self) -> Floats:
        """Column k is least squares on the first k + 1 features, while every set determines it."""
        inverse, invertible = leading_inverse(self.R, self.basis.uncertainty)
        count = invertible.all(axis=0).sum()
        return np.cumsum(inverse[:, :count, :count] * self.c[:, None, 1 : count + 1], axis=-1)

    def fits(self, slopes: Floats) -> Fits:
        """Put the best constant before coefficients (sets, values, size − 1) of the others."""
        mean_y = self.c[:, :1, None] / self.R[:, :1, :1]
        constant = mean_y - slopes @ self.means[:, 1:, None]
        return Fits(self.basis, np.concatenate([constant, slopes], axis=-1))

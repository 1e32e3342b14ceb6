"""A training set, reduced to the small least-squares problem that every solver takes."""

from dataclasses import dataclass

import numpy as np

from lecture_utils.data.checks import LARGEST_VALUE, Floats
from lecture_utils.fitting.basis import Basis, learn_basis
from lecture_utils.fitting.factors import factor_rows
from lecture_utils.fitting.monomials import Expansion, count_terms
from lecture_utils.fitting.rank import find_span

CONSTANT_UP_TO = 1e-12  # a feature that varies by less than this share of its size is constant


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

    def with_intercept(self, slopes: Floats) -> Floats:
        """Put the best constant before coefficients (sets, values, size − 1) of the others."""
        mean_y = self.c[:, :1, None] / self.R[:, :1, :1]
        return np.concatenate([mean_y - slopes @ self.means[:, 1:, None], slopes], axis=-1)


class PenalisedFeatures:
    """RSS(w) = ‖c − Aw‖² + a constant, for weights w on the features that the penalty sees."""

    def __init__(self, reduced: Reduced, degree: int, standardize: bool) -> None:
        basis = reduced.basis
        self._reduced, self._degree, self._standardize = reduced, degree, standardize
        size = count_terms(basis.columns, degree)
        factor = reduced.R[:, :size, :size]
        if standardize:
            self._offset, slope = -basis.mean_z(reduced.means), np.ones((1, basis.columns))
        else:
            self._offset, slope = basis.scaling.centre, basis.scaling.spread
        with np.errstate(over="ignore", invalid="ignore"):
            self._powers = basis.powers(self._offset, slope, degree)
            features = (factor @ self._powers)[:, :, 1:]
        if not (np.abs(features) < LARGEST_VALUE).all():
            raise ValueError(
                f"Powers of X overflow at degree {degree}. Lower the degree, or rescale X."
            )
        root_n = factor[:, :1, 0]
        self._means = features[:, 0] / root_n
        spread = np.linalg.norm(features[:, 1:], axis=1) / np.abs(root_n)
        varies = spread > CONSTANT_UP_TO * np.abs(self._means)
        self._per_unit = varies / np.where(varies & standardize, spread, 1)

        self.span = find_span(factor, basis.uncertainty)
        self._R = self.span.rotation @ factor[:, 1:, 1:]
        self.A = self.span.rotation @ (features[:, 1:] * self._per_unit[:, None])
        self.c = (self.span.rotation @ reduced.c[:, 1:size, None])[..., 0]

    def slopes(self, weights: Floats, fitted: Floats | None = None) -> Floats:
        """The same fits in the basis, without the constant.

        Huge weights of opposite sign cancel here. Given an accurate `fitted` = Aw, the fits where
        that happened are rebuilt from it.
        """
        padded = np.concatenate([weights[..., :1], weights * self._per_unit[:, None]], axis=-1)
        slopes = (self._powers @ padded.mT).mT[..., 1:]
        if fitted is None:
            return slopes
        misfit = np.abs(fitted - slopes @ self._R.mT).max(axis=-1, keepdims=True)
        spoilt = misfit > 1e-13 * np.abs(self.c).max(axis=-1)[:, None, None]
        if not spoilt.any():
            return slopes
        unseen = slopes * (self.span.rank < slopes.shape[-1])[:, None, None]
        rebuilt = unseen + (fitted - unseen @ self._R.mT) @ self.span.inverse.mT
        return np.where(spoilt, rebuilt, slopes)

    def in_user_units(self, weights: Floats) -> Floats:
        """The intercept, then the coefficients of the raw powers of X."""
        reduced, scaling = self._reduced, self._reduced.basis.scaling
        coef = weights * self._per_unit[:, None]
        intercept = reduced.c[:, :1, None] / reduced.R[:, :1, :1] - coef @ self._means[..., None]
        polynomial = np.concatenate([intercept, coef], axis=-1)
        if not self._standardize:
            return polynomial
        offset = self._offset - scaling.centre / scaling.spread
        with np.errstate(over="ignore", invalid="ignore"):  # predictions never use these
            return (Expansion(offset, 1 / scaling.spread, self._degree) @ polynomial.mT).mT

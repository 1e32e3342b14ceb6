"""The features that a penalty sees, as the small problem that every solver takes."""

from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dgejsv

from lecture_utils.data.checks import LARGEST_VALUE, Floats
from lecture_utils.fitting.exact.monomials import Expansion, count_terms
from lecture_utils.fitting.exact.rank import find_span
from lecture_utils.fitting.exact.reduced import Reduced

CONSTANT_UP_TO = 1e-12  # a feature that varies by less than this share of its size is constant


class Solution(NamedTuple):
    """Fits (sets, values, features), as weights and as coefficients in the basis."""

    weights: Floats
    slopes: Floats


class PenalisedFeatures:
    """RSS(w) = ‖c − Aw‖² + a constant, for weights w on the features that the penalty sees."""

    def __init__(self, reduced: Reduced, degree: int, standardize: bool) -> None:
        basis = reduced.basis
        self._reduced, self._degree, self._standardize = reduced, degree, standardize
        size = count_terms(basis.columns, degree)
        self._factor = factor = reduced.R[:, :size, :size]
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
        self._per_unit = varies / np.where(varies & bool(standardize), spread, 1)

        self.span = find_span(factor, basis.uncertainty)
        self.A = self.span.rotate(features[:, 1:] * self._per_unit[:, None])
        self.c = self.span.rotate(reduced.c[:, 1:size, None])[..., 0]

    def problems(self) -> tuple[Floats, Floats]:
        """A (sets, m, p) and c (sets, m), with A repeated if the sets share their X."""
        return np.broadcast_to(self.A, (len(self.c), *self.A.shape[1:])), self.c

    def largest_correlation(self) -> float:
        """The largest entry of |Aᵀc|. If it is 0, no feature helps."""
        return float(np.abs(self.c[:, None] @ self.A).max())

    def svd(self, smallest_lam: float) -> tuple[Floats, Floats, Floats]:
        """A = U·diag(s)·Vt, accurate enough for this penalty; s is exactly 0 beyond the rank."""
        A, rank = self.A, self.span.rank
        U, s, Vt = np.linalg.svd(A, full_matrices=False)
        # The usual SVD blurs whatever is tiny beside the largest singular value. Where λ is too
        # small to hide that, Jacobi's method gets those directions right.
        weakest = np.hypot(s[np.arange(len(s)), rank - 1], np.sqrt(smallest_lam))
        for i in ((rank > 0) & (weakest < 1e-5 * s[:, 0])).nonzero()[0]:
            values, right, left, work, _, info = dgejsv(A[i].T, joba=2, jobr=0, jobp=1)
            if info:
                raise np.linalg.LinAlgError("SVD did not converge")
            U[i], s[i], Vt[i] = left, values * (work[0] / work[1]), right.T
        return U, s * (np.arange(s.shape[1]) < rank[:, None]), Vt

    def solution(self, weights: Floats, fitted: Floats | None = None) -> Solution:
        """The weights, with the same fits in the basis.

        Huge weights of opposite sign cancel there. Given an accurate `fitted` = Aw, the fits where
        that happened are rebuilt from it.
        """
        padded = np.concatenate([weights[..., :1], weights * self._per_unit[:, None]], axis=-1)
        slopes = (self._powers @ padded.mT).mT[..., 1:]
        if fitted is None:
            return Solution(weights, slopes)
        R = self.span.rotate(self._factor[:, 1:, 1:])
        misfit = np.abs(fitted - slopes @ R.mT).max(axis=-1, keepdims=True)
        cancelled = misfit > 1e-13 * np.abs(self.c).max(axis=-1)[:, None, None]
        if cancelled.any():
            unseen = slopes * (self.span.rank < slopes.shape[-1])[:, None, None]
            rebuilt = unseen + (fitted - unseen @ R.mT) @ self.span.inverse.mT
            slopes = np.where(cancelled, rebuilt, slopes)
        return Solution(weights, slopes)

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

"""Solve one model at many settings, on many training sets, from one factorisation of each."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from lecture_utils.data.checks import Floats, Rows
from lecture_utils.fitting.basis import Basis
from lecture_utils.fitting.batches import MEMORY_SIZED, batches
from lecture_utils.fitting.best_subset import best_subset_weights
from lecture_utils.fitting.lasso import lasso_weights
from lecture_utils.fitting.monomials import check_size, count_terms
from lecture_utils.fitting.rank import leading_inverse
from lecture_utils.fitting.reduced import PenalisedFeatures, Reduced
from lecture_utils.fitting.ridge import Spectrum

Penalty: TypeAlias = Literal["l2", "l1", "l0"]


@dataclass(frozen=True)
class Sweep:
    """Settings of one model: a degree and a strength (λ, or k for "l0") for each."""

    penalty: Penalty
    standardize: bool
    degrees: Rows
    strengths: Floats

    def __len__(self) -> int:
        return len(self.degrees)

    @property
    def degree(self) -> int:
        return int(self.degrees.max())

    @property
    def unpenalised(self) -> bool:
        return self.penalty != "l0" and not self.strengths.any()

    def by_degree(self) -> Iterator[tuple[int, Rows]]:
        """Each distinct degree, with the positions of its settings."""
        for degree in sorted(set(self.degrees.tolist())):
            yield degree, np.flatnonzero(self.degrees == degree)

    def check_fits(self, rows: int, columns: int) -> None:
        """Refuse settings that a table of this shape cannot take."""
        check_size(rows, columns, self.degree)
        if self.penalty == "l0":
            for degree, k in zip(self.degrees, self.strengths, strict=True):
                if k > (features := count_terms(columns, degree) - 1):
                    raise ValueError(
                        f"k is {k:.0f}, but degree {degree} on {columns} column(s) gives only "
                        f"{features} feature(s). Use k ≤ {features}, or a higher degree."
                    )

    def numbers_per_set(self, rows: int, columns: int) -> int:
        """Roughly how many floats it takes to fit one training set."""
        return (rows + len(self)) * (count_terms(columns, self.degree) + columns)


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


def fit_sets(sweep: Sweep, X: Floats, y: Floats) -> Fits:
    """Fit every setting to training sets y (sets, n) and X (sets or 1, n, columns)."""
    return solve(sweep, Reduced.from_rows(X, y, sweep.degree))


def solve(sweep: Sweep, reduced: Reduced) -> Fits:
    """Fit every setting to training sets that are already reduced."""
    basis = reduced.basis
    slopes = np.zeros((len(reduced.c), len(sweep), basis.size - 1))
    nested = _nested_least_squares(reduced) if sweep.unpenalised else slopes[..., :0]
    for degree, settings in sweep.by_degree():
        count = count_terms(basis.columns, degree) - 1
        if count == 0 or reduced.has_only_a_mean:
            continue
        if count <= nested.shape[-1]:
            slopes[:, settings, :count] = nested[:, None, :count, count - 1]
        else:
            features = PenalisedFeatures(reduced, degree, sweep.standardize)
            _, slopes[:, settings, :count] = solve_penalised(
                features, sweep.penalty, sweep.strengths[settings]
            )
    return Fits(basis, reduced.with_intercept(slopes))


def solve_penalised(
    features: PenalisedFeatures, penalty: Penalty, strengths: Floats
) -> tuple[Floats, Floats]:
    """The weights at each strength, and the same fits as slopes in the basis."""
    sets, count = len(features.c), features.A.shape[-1]
    weights, slopes = np.empty((2, sets, len(strengths), count))
    # Without a penalty the lasso is least squares, and that is ridge at λ = 0.
    ridge = (penalty == "l2") | ((penalty == "l1") & (strengths == 0))
    if ridge.any():
        spectrum = Spectrum.of(features.A, features.span.rank, strengths[ridge].min())
        weights[:, ridge], fitted = spectrum.solve(features.c, strengths[ridge])
        slopes[:, ridge] = features.slopes(weights[:, ridge], fitted)
    if (sparse := ~ridge).any():
        A = np.broadcast_to(features.A, (sets, *features.A.shape[1:]))
        if penalty == "l1":
            weights[:, sparse] = lasso_weights(A, features.c, strengths[sparse])
        else:
            weights[:, sparse] = best_subset_weights(A, features.c, strengths.astype(int))
        slopes[:, sparse] = features.slopes(weights[:, sparse])
    return weights, slopes


def _nested_least_squares(reduced: Reduced) -> Floats:
    """Column k holds the fit on the first k + 1 features, as far as every set determines it."""
    inverse, invertible = leading_inverse(reduced.R, reduced.basis.uncertainty)
    count = invertible.all(axis=0).sum()
    return np.cumsum(inverse[:, :count, :count] * reduced.c[:, None, 1 : count + 1], axis=-1)


def fit_one(sweep: Sweep, reduced: Reduced) -> tuple[Fits, Floats, Floats]:
    """Fit one set at one degree: the fits, their weights, and [intercept, coef] in X's units."""
    if reduced.has_only_a_mean:
        mean = solve(sweep, reduced)
        return mean, mean.coefficients[0, :, 1:].copy(), mean.coefficients[0].copy()
    features = PenalisedFeatures(reduced, sweep.degree, sweep.standardize)
    weights, slopes = solve_penalised(features, sweep.penalty, sweep.strengths)
    fits = Fits(reduced.basis, reduced.with_intercept(slopes))
    return fits, weights[0], features.in_user_units(weights)[0]

"""The floor, and the rules that turn what was measured into a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import exp, inf, sqrt
from typing import Literal

import numpy as np

from lecture_utils.data.checks import Floats
from lecture_utils.evaluation.diagnosis.gap import Gap
from lecture_utils.evaluation.diagnosis.remedies import Trial, simplest_of_the_best
from lecture_utils.evaluation.diagnosis.results import Ailment, Remedy, Verdict
from lecture_utils.evaluation.diagnosis.row_errors import Score

FEWEST_ROWS, FEWEST_GROUPS = 8, 3  # to validate on
NEAR = 1.1  # an error within this factor of the floor counts as at the floor
COSTLY = 1.07  # a wide gap matters once the validation error is this far above the floor
FAR = 1.5  # one this far above the estimated floor needs no test
WIDE_GAP, VERY_WIDE_GAP = 1.3, 2.0  # validation error over training error
COARSE_GRID = 40  # rows

Spacing = Literal["even", "scattered"] | None


def spacing_of(X: Floats) -> Spacing:
    """How a single column's values lie; None for several columns, where it cannot be seen."""
    if X.shape[1] > 1:
        return None
    steps = np.diff(np.unique(X))
    return "even" if len(steps) and steps.max() < 1.01 * steps.min() else "scattered"


def estimate_floor(trials: Sequence[Trial], baseline: Score) -> tuple[float, str]:
    """The noise level as far as the models tried can show it, and where the number comes from."""
    best = simplest_of_the_best(trials) if trials else None
    if best is None or baseline.validation <= best.score.validation * (1 + 1e-9):
        return baseline.validation, "estimated by this model's own error, as good as any tried"
    name, change = best.candidate.name, best.candidate.change
    origin = f"estimated by the best model tried ({name[0].lower()}{name[1:]}: {change})"
    return best.score.validation, origin


@dataclass(frozen=True)
class Signs:
    """What a verdict rests on."""

    score: Score
    train_stderr: float
    mean_score: Score | None  # of predicting the mean
    is_bagged: bool
    rows: int
    validated_rows: int
    remedies: Sequence[Remedy]
    own_changes: frozenset[str]  # the names of the remedies that change the model, not replace it
    lowest: float  # the estimated floor, whether or not there is a target
    target: float | None
    spacing: Spacing
    gap: Gap | None = None  # measured only if it is wide

    @property
    def floor(self) -> float:
        return self.lowest if self.target is None else self.target

    @property
    def is_too_small(self) -> bool:
        return self.validated_rows < FEWEST_ROWS or len(self.score.losses) < FEWEST_GROUPS

    @property
    def misses_target(self) -> bool:
        """Whether even the training error is clearly above the user's target."""
        train = self.score.train
        if self.target is None or train == 0:
            return False
        return train > self.target * (NEAR + 2 * self.train_stderr / train)

    @property
    def reaches_floor(self) -> bool:
        """Whether the training error is too high for overfitting, which gets below the noise."""
        return self.score.train > self.lowest / NEAR or self.misses_target

    @property
    def fits_loosely(self) -> bool:
        """The sign of bias: a training error that is too high."""
        confirmed = self.clear("bias") or self.misses_target or self.score.train > FAR * self.lowest
        return self.reaches_floor and bool(confirmed)

    @property
    def misfit(self) -> Gap | None:
        """The experiments on a wide gap, if they put it down to misfit.

        They give way when nothing beats restraining the model itself, the cure for overfitting.
        """
        best = self.clear()
        restraint_wins = best and best.treats == "variance" and best.name in self.own_changes
        overruled = restraint_wins and not self.reaches_floor
        return self.gap if self.gap and self.gap.is_misfit and not overruled else None

    @property
    def rows_differ(self) -> bool:
        """Whether even the mean has a gap, as when the validation rows come later in a trend."""
        return self.mean_score is not None and self._gap_exceeds(self.mean_score, WIDE_GAP)

    @property
    def has_wide_gap(self) -> bool:
        """The sign of variance: a validation error far above the training error, and too high."""
        if (self.rows_differ or self.is_bagged) and not self.measured("variance"):
            return False
        validation = self.score.validation
        if self._gap_exceeds(self.score, WIDE_GAP) and validation > COSTLY * self.lowest:
            return True
        meets_target = validation <= NEAR * (self.target or 0)
        return self._gap_exceeds(self.score, VERY_WIDE_GAP) and not meets_target

    @property
    def may_be_the_folds(self) -> bool:
        """Whether a gap is all there is, and the folds' holes in a coarse grid could cause it."""
        coarse = self.spacing == "even" and self.rows < COARSE_GRID
        unsupported = self.target is None and not self.clear()
        return coarse and unsupported and self.score.train > self.lowest / 2

    def measured(self, treats: Ailment) -> Remedy | None:
        """The best remedy for this ailment that was measured to help clearly."""
        clear = (r for r in self.remedies if r.is_clear and not r.is_extrapolation)
        return next((remedy for remedy in clear if remedy.treats == treats), None)

    def clear(self, treats: Ailment | None = None) -> Remedy | None:
        """The best remedy, for this ailment or any, that clearly helps; a measured one first."""
        found = [r for r in self.remedies if r.is_clear and treats in (None, r.treats)]
        return min(found, key=lambda remedy: remedy.is_extrapolation, default=None)

    def verdict(self) -> Verdict:
        if self.is_too_small:
            return "unclear"
        if self.score.validation == 0:
            return "good"
        if self.has_wide_gap:
            return self._read_wide_gap()
        if self.fits_loosely:
            return "underfit"
        if remedy := self.clear():
            return "underfit" if remedy.treats == "bias" else "overfit"
        return "unclear" if self.score.validation > FAR * self.lowest else "good"

    def crediting_misfit(self) -> "Signs":
        """Another model that gains more than the noise costs has treated the misfit: bias."""
        cost = self.misfit.from_noise if self.misfit else inf
        remedies = [
            r
            if r.is_extrapolation or r.name in self.own_changes or r.gain <= cost
            else replace(r, treats="bias")
            for r in self.remedies
        ]
        return replace(self, remedies=remedies)

    def _read_wide_gap(self) -> Verdict:
        gap, misfit, even = self.gap, self.misfit, self.spacing == "even"
        # Misfit acts like noise, so on few rows bias alone opens a moderate gap.
        if self.fits_loosely and not self._gap_exceeds(self.score, VERY_WIDE_GAP):
            return "unclear" if gap and gap.depends_on_rows and not even else "underfit"
        if misfit and misfit.is_systematic:
            return "underfit"
        if self.reaches_floor and self.measured("bias") and self.measured("variance"):
            return "both"
        # Where x is evenly spaced, only the folds' holes can make its placement matter.
        beyond_noise = gap is not None and gap.is_beyond_noise
        if even and self.fits_loosely and (beyond_noise or not self.measured("variance")):
            return "underfit"
        if misfit and self.reaches_floor:
            return "underfit"
        if misfit:  # between scattered x, the misses are the luck of where the rows fell
            return "overfit" if self.spacing == "scattered" else "unclear"
        if self.may_be_the_folds:
            return "unclear"
        only_bias_helps = self.clear("bias") and not self.clear("variance")
        return "unclear" if self.reaches_floor or only_bias_helps else "overfit"

    def _gap_exceeds(self, score: Score, ratio: float) -> bool:
        on_few_rows = 1.2 + 10 / self.rows  # there, any model's gap is wide and erratic
        # If only some rows are validated, they may be noisier than the rest by chance.
        by_chance = exp(2.5 * sqrt(2 / self.validated_rows - 2 / self.rows))
        return score.validation > max(ratio, on_few_rows, by_chance) * score.train

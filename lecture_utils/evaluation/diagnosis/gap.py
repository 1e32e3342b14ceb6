"""What opens a wide gap between the two errors: fitted noise, or misfit between the rows?"""

import warnings
from dataclasses import dataclass
from math import ceil

import numpy as np

from lecture_utils.data.checks import Floats, Rows
from lecture_utils.evaluation.diagnosis.row_errors import Score, Scorer

DOMINANT = 5  # one part of an error dominates another if it is this many times as large
AMPLIFIED = 2  # a model that copies or averages y passes on at most 1 times the noise in it
ENOUGH_ROWS, MOST_DRAWS = 200, 4  # on fewer rows, one random draw is too rough


@dataclass(frozen=True)
class Gap:
    """The outcome of two experiments on the `excess`, the validation error above the floor.

    Noise as large as the floor is added to y, and the predictions move by `from_noise` in mean
    square. Then two copies are fitted to separate halves of the rows. The mean product of their
    errors, less the floor, estimates their bias², and half their squared difference their variance.
    """

    floor: float
    excess: float
    from_noise: float
    halves_bias2: float
    halves_variance: float
    is_systematic: bool  # the halves' variance fails to dominate, by over two standard errors

    @property
    def is_beyond_noise(self) -> bool:
        """Whether fitted noise is only a small part of the excess."""
        return self.excess > DOMINANT * self.from_noise

    @property
    def depends_on_rows(self) -> bool:
        """Whether the two halves disagree far more than they err together."""
        return self.halves_variance >= DOMINANT * self.halves_bias2

    @property
    def is_misfit(self) -> bool:
        """Whether neither the noise nor the choice of rows accounts for the excess.

        A model that amplifies noise amplifies misfit too, and that is variance.
        """
        amplifies = self.from_noise > AMPLIFIED * self.floor
        return self.is_beyond_noise and not amplifies and not self.depends_on_rows


def measure_gap(scorer: Scorer, floor: float) -> Gap | None:
    """Run both experiments on the scorer's folds; None if the model cannot be refitted so."""
    rng = np.random.default_rng([scorer.settings.seed, 1])  # not a stream that made the data
    try:
        with warnings.catch_warnings(action="ignore"):
            folds = [_by_row(scorer, fold, floor, rng) for fold in range(len(scorer.folds))]
    except Exception:  # another library's model may refuse half of the rows, or a y below 0
        return None
    terms = np.hstack(folds)
    *_, bias2, variance = terms
    units = scorer.units[np.hstack(list(scorer.folds.validation))]
    lead = Score.by_unit(bias2 - variance / DOMINANT, units)
    is_systematic = lead.validation > 2 * lead.stderr(lead.losses)
    excess, from_noise, halves_bias2, halves_variance = terms.mean(axis=1).tolist()
    return Gap(floor, excess, from_noise, halves_bias2, halves_variance, is_systematic)


def _by_row(scorer: Scorer, fold: int, floor: float, rng: np.random.Generator) -> Floats:
    """The four terms of a `Gap` at each of one fold's validation rows."""
    X, y = scorer.X, scorer.y
    train, held = scorer.folds.training(fold), scorer.folds.validation[fold]
    units = scorer.units[train]

    def errors(rows: Rows, target: Floats) -> Floats:
        return scorer.settings.refit(fold, X[rows], target[rows], X[held])[0][0] - y[held]

    plain, draws = errors(train, y), []
    for _ in range(min(ceil(ENOUGH_ROWS / len(y)), MOST_DRAWS)):
        moved = errors(train, y + np.sqrt(floor) * rng.standard_normal(len(y))) - plain
        in_first = np.isin(units, rng.permutation(np.unique(units))[::2])
        first, second = errors(train[in_first], y), errors(train[~in_first], y)
        draws.append([moved**2, first * second - floor, (first - second) ** 2 / 2])
    return np.vstack([plain**2 - floor, np.mean(draws, axis=0)])

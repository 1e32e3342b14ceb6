"""Score many models on the same folds, keeping each validation row's share of the error.

Five fold means give a standard error with four degrees of freedom, and one split gives none.
The rows give a usable one for every kind of `cv`.
"""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.utils.parallel import Parallel, delayed

from lecture_utils.data.checks import Floats, Rows
from lecture_utils.evaluation.fold_errors import cross_validated_errors
from lecture_utils.evaluation.folds import Folds
from lecture_utils.evaluation.leave_one_out import has_shortcut, leave_one_out_errors
from lecture_utils.evaluation.settings import Settings
from lecture_utils.fitting.basis import EPS
from lecture_utils.fitting.estimators import fast_sweep
from lecture_utils.fitting.reduced import Reduced
from lecture_utils.fitting.sweep import Fits, Sweep, solve
from lecture_utils.progress import with_progress


@dataclass(frozen=True, eq=False)
class Score:
    """One model's errors. A unit is a validated row, or a group of them; the weights add to 1."""

    train: float
    losses: Floats  # the mean squared error on each unit
    weights: Floats

    @property
    def validation(self) -> float:
        return float(self.weights @ self.losses)

    def stderr(self, values: Floats) -> float:
        """The standard error of the weighted mean of one value per unit."""
        if (count := len(values)) < 2:
            return np.nan
        deviations = self.weights * (values - self.weights @ values)
        return float(np.hypot.reduce(deviations) * np.sqrt(count / (count - 1)))

    def gain_over(self, other: "Score") -> tuple[float, float]:
        """How much lower this validation error is than the other, and the paired standard error."""
        return other.validation - self.validation, self.stderr(other.losses - self.losses)


@dataclass(frozen=True)
class Scorer:
    """A table and its folds. `units` numbers each row's group, or each row."""

    settings: Settings
    X: Floats
    y: Floats
    folds: Folds
    units: Rows

    @property
    def dust(self) -> float:
        """A squared error this small is only rounding."""
        return float(1e-18 * self.y.var() + (16 * EPS * np.abs(self.y).max()) ** 2)

    def scores(self, models: Sequence[Any]) -> list[Score | None]:
        """A score for each model; None for one that fails, unless it is the user's own."""
        train, shares = np.zeros(len(models)), np.zeros((len(models), len(self.y)))
        row_weights = np.zeros(len(self.y))
        for held in self.folds.validation:
            np.add.at(row_weights, held, 1 / (len(held) * len(self.folds)))
        for positions, rows, train_part, share in self._contributions(models):
            train[positions] += train_part
            np.add.at(shares, np.ix_(positions, rows), share)
        weights = np.bincount(self.units, row_weights)
        used, dust = weights > 0, self.dust
        weights, scores = weights[used], []
        for error, share in zip(train, shares, strict=True):
            losses = np.bincount(self.units, share)[used] / weights
            score = Score(float(error * (error > dust)), losses * (share.sum() > dust), weights)
            scores.append(score if np.isfinite(error + share.sum()) else None)
        return scores

    def relative_train_stderr(self) -> float:
        """The standard error of the user's training error as a share of it, from the first fold."""
        rows = self.folds.training(0)
        fitted = self.settings.refit(0, self.X[rows], self.y[rows], self.X[rows])[0][0]
        units = np.unique(self.units[rows], return_inverse=True)[1]
        sizes = np.bincount(units)
        score = Score(
            0, np.bincount(units, (fitted - self.y[rows]) ** 2) / sizes, sizes / len(rows)
        )
        return score.stderr(score.losses) / score.validation if score.validation else 0.0

    def _contributions(self, models: Sequence[Any]) -> Iterator[tuple[Any, Rows, Floats, Floats]]:
        """Which models, which rows, and what they add to the training and validation errors."""
        sweeps, count = _merged_sweeps(models), len(self.folds)
        ours = [position for positions, _ in sweeps for position in positions]
        tasks = [([i], self._refit, model) for i, model in enumerate(models) if i not in ours]
        if self.folds.is_leave_one_out:
            for positions, sweep in with_progress(sweeps, len(sweeps), "Diagnosing"):
                method = leave_one_out_errors if has_shortcut(sweep) else cross_validated_errors
                train, held = method(sweep, self.X, self.y - self.y.mean(), self.folds)
                yield positions, np.hstack(self.folds.validation), train.mean(0), held.T / count
        elif sweeps:
            tasks.append((ours, self._solve, [sweep for _, sweep in sweeps]))
        jobs = [(fold, *task) for fold in range(count) for task in tasks]
        results = Parallel(self.settings.n_jobs, return_as="generator")(
            delayed(work)(fold, what) for fold, _, work, what in jobs
        )
        for (fold, positions, *_), (train, held) in with_progress(
            zip(jobs, results, strict=True), len(jobs), "Diagnosing"
        ):
            rows = self.folds.validation[fold]
            yield positions, rows, train / count, held / (count * len(rows))

    def _solve(self, fold: int, sweeps: list[Sweep]) -> tuple[Floats, Floats]:
        train, held = self.folds.training(fold), self.folds.validation[fold]
        y = self.y - self.y.mean()
        reduced = Reduced.from_rows(
            self.X[None, train], y[None, train], max(sweep.degree for sweep in sweeps)
        )
        fits = Fits(reduced.basis, np.hstack([solve(s, reduced).coefficients for s in sweeps]))
        squares = (fits.predict(self.X[None])[0] - y) ** 2
        return squares[:, train].mean(axis=1), squares[:, held]

    def _refit(self, fold: int, model: Any) -> tuple[Floats, Floats]:
        train, held = self.folds.training(fold), self.folds.validation[fold]
        arguments = fold, self.X[train], self.y[train], self.X[train], self.X[held]
        if model is self.settings.model:
            fitted, predicted = self.settings.refit(*arguments)
        else:
            # The user did not choose this setting, so its complaints are not theirs to read.
            try:
                with warnings.catch_warnings(action="ignore"):
                    fitted, predicted = replace(self.settings, model=model).refit(*arguments)
            except (ValueError, np.linalg.LinAlgError):
                return np.full(1, np.nan), np.full((1, len(held)), np.nan)
        return ((fitted - self.y[train]) ** 2).mean(axis=1), (predicted - self.y[held]) ** 2


def _merged_sweeps(models: Sequence[Any]) -> list[tuple[list[int], Sweep]]:
    """Our own models, gathered into as few sweeps as possible, with their positions."""
    alike: dict[tuple[Any, ...], dict[int, Sweep]] = {}
    for position, model in enumerate(models):
        if (sweep := fast_sweep(model, None, [None])) is not None:
            kind = sweep.penalty, sweep.standardize, sweep.unpenalised
            alike.setdefault(kind, {})[position] = sweep
    return [
        (
            list(members),
            Sweep(
                penalty,
                standardize,
                np.hstack([sweep.degrees for sweep in members.values()]),
                np.hstack([sweep.strengths for sweep in members.values()]),
            ),
        )
        for (penalty, standardize, _), members in alike.items()
    ]

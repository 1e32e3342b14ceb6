"""Score many models on the same folds, keeping each validation row's share of the error.

Five fold means give a standard error with four degrees of freedom, and one split gives none.
The rows give a usable one for every kind of `cv`.
"""

import warnings
from collections.abc import Callable, Iterator, Sequence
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

# From one job: the rows it validated, each model's training error, and its errors on those rows.
Part = tuple[Rows, Floats, Floats]


@dataclass(frozen=True, eq=False)
class Score:
    """One model's errors. A unit is a validated row, or a group of them; the weights add to 1."""

    train: float
    losses: Floats  # the mean squared error on each unit
    weights: Floats

    @classmethod
    def by_unit(cls, values: Floats, units: Rows) -> "Score":
        """One value for each row, averaged within its unit."""
        _, labels, sizes = np.unique(units, return_inverse=True, return_counts=True)
        return cls(0, np.bincount(labels, values) / sizes, sizes / len(units))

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
        """A score for each model; None for one that fails. The user's own raises instead."""
        train, shares = np.zeros(len(models)), np.zeros((len(models), len(self.y)))
        row_weights = np.zeros(len(self.y))
        for held in self.folds.validation:
            np.add.at(row_weights, held, 1 / (len(held) * len(self.folds)))
        for positions, rows, train_part, share in self._contributions(models):
            train[positions] += train_part
            np.add.at(shares, np.ix_(positions, rows), share)
        weights = np.bincount(self.units, row_weights).astype(float)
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
        score = Score.by_unit((fitted - self.y[rows]) ** 2, self.units[rows])
        return score.stderr(score.losses) / score.validation if score.validation else 0.0

    def _contributions(self, models: Sequence[Any]) -> Iterator[tuple[Any, Rows, Floats, Floats]]:
        """Which models, which rows, and what they add to the training and validation errors."""
        count = len(self.folds)
        sweeps = [fast_sweep(model, None, [None]) for model in models]
        shared = [i for i, sweep in enumerate(sweeps) if sweep and _cannot_fail(sweep)]
        tasks: list[Any] = [([i], self._refit) for i, sweep in enumerate(sweeps) if not sweep]
        ours = [[i] for i, sweep in enumerate(sweeps) if sweep and i not in shared]
        if self.folds.is_leave_one_out:
            ours += [[shared[i] for i in part] for part, _ in _merged([models[i] for i in shared])]
            jobs: list[Any] = [(0, positions, self._leave_one_out) for positions in ours]
        else:
            tasks += [(positions, self._solve) for positions in [*ours, shared] if positions]
            jobs = []
        jobs += [(fold, *task) for fold in range(count) for task in tasks]
        results = Parallel(self.settings.n_jobs, return_as="generator")(
            delayed(self._attempt)(work, fold, [models[i] for i in positions])
            for fold, positions, work in jobs
        )
        steps = with_progress(zip(jobs, results, strict=True), len(jobs), "Diagnosing")
        for (_, positions, _), (rows, train, held) in steps:
            yield positions, rows, train / count, held / count

    def _attempt(
        self, work: Callable[[int, list[Any]], Part], fold: int, models: list[Any]
    ) -> Part:
        if any(model is self.settings.model for model in models):
            return work(fold, models)
        # The user did not choose these settings, so their complaints are not the user's to read.
        try:
            with warnings.catch_warnings(action="ignore"):
                return work(fold, models)
        except Exception:
            return np.zeros(1, np.intp), np.full(len(models), np.nan), np.zeros((len(models), 1))

    def _leave_one_out(self, _: int, models: list[Any]) -> Part:
        ((_positions, sweep),) = _merged(models)
        method = leave_one_out_errors if has_shortcut(sweep) else cross_validated_errors
        train, held = method(sweep, self.X, self.y - self.y.mean(), self.folds)
        return np.ravel(self.folds.validation), train.sum(axis=0), held.T

    def _solve(self, fold: int, models: list[Any]) -> Part:
        train, held = self.folds.training(fold), self.folds.validation[fold]
        y, sweeps = self.y - self.y.mean(), _merged(models)
        degree = max(sweep.degree for _, sweep in sweeps)
        reduced = Reduced.from_rows(self.X[None, train], y[None, train], degree)
        coefficients = np.empty((1, len(models), reduced.basis.size))
        for positions, sweep in sweeps:
            coefficients[:, positions] = solve(sweep, reduced).coefficients
        squares = (Fits(reduced.basis, coefficients).predict(self.X[None])[0] - y) ** 2
        return held, squares[:, train].mean(axis=1), squares[:, held] / len(held)

    def _refit(self, fold: int, models: list[Any]) -> Part:
        train, held = self.folds.training(fold), self.folds.validation[fold]
        fitted, predicted = replace(self.settings, model=models[0]).refit(
            fold, self.X[train], self.y[train], self.X[train], self.X[held]
        )
        train_error = ((fitted - self.y[train]) ** 2).mean(axis=1)
        return held, train_error, (predicted - self.y[held]) ** 2 / len(held)


def _cannot_fail(sweep: Sweep) -> bool:
    """Raw powers can overflow and a subset search can give up, so those are solved one by one."""
    return sweep.standardize and sweep.penalty != "l0"


def _merged(models: Sequence[Any]) -> list[tuple[list[int], Sweep]]:
    """Our own models, gathered into as few sweeps as possible, with their positions."""
    sweeps = [model.sweep() for model in models]
    alike: dict[tuple[Any, ...], list[int]] = {}
    for position, sweep in enumerate(sweeps):
        alike.setdefault((sweep.penalty, sweep.standardize, sweep.unpenalised), []).append(position)

    def joined(positions: list[int]) -> Sweep:
        degrees = np.hstack([sweeps[i].degrees for i in positions])
        strengths = np.hstack([sweeps[i].strengths for i in positions])
        return replace(sweeps[positions[0]], degrees=degrees, strengths=strengths)

    return [(positions, joined(positions)) for positions in alike.values()]

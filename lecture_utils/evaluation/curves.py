"""Validation curves and learning curves."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecture_utils.data.checks import Floats, Rows, check_data, check_integer, check_vector
from lecture_utils.evaluation.display import rounded, text_table, without_dust
from lecture_utils.evaluation.fold_errors import (
    cross_validated_errors,
    growing_errors,
    refitted_errors,
)
from lecture_utils.evaluation.folds import make_folds
from lecture_utils.evaluation.leave_one_out import has_shortcut, leave_one_out_errors
from lecture_utils.evaluation.settings import Settings
from lecture_utils.fitting.batches import batches
from lecture_utils.fitting.monomials import count_terms


@dataclass(frozen=True, repr=False, eq=False)
class Curve:
    """Errors along a curve, all as MSE.

    Attributes
    ----------
    train_error, validation_error
        The mean of the folds' MSE at each point of the curve.
    stderr
        The standard error of `validation_error` across folds; NaN for a single split.
    train_folds, validation_folds
        The MSE of each fold: a row per point of the curve and a column per fold.
    """

    train_error: Floats
    validation_error: Floats
    stderr: Floats
    train_folds: Floats
    validation_folds: Floats

    def _columns(self) -> dict[str, Any]:
        columns: dict[str, Any] = {
            "training MSE": self.train_error,
            "validation MSE": self.validation_error,
        }
        if self.train_folds.shape[1] > 1:
            columns["standard error"] = [rounded(value, 2) for value in self.stderr]
        return columns


@dataclass(frozen=True, repr=False, eq=False)
class ValidationCurve(Curve):
    """A `Curve` along the values of one parameter.

    Attributes
    ----------
    param, values
        The parameter, and the values tried.
    best
        The value with the least validation error.
    best_1se
        The simplest model within one standard error of the best: the lowest degree or k, the
        largest λ, and for any other parameter the value that fits the training rows least closely.
    """

    param: str
    values: NDArray[Any]
    best: Any
    best_1se: Any

    def __repr__(self) -> str:
        best = int(self.validation_error.argmin())
        table = text_table({self.param: self.values, **self._columns()}, keep=[best])
        summary = f"best {self.param}: {rounded(self.best)}"
        if self.train_folds.shape[1] > 1:
            summary += f"; simplest within one standard error: {rounded(self.best_1se)}"
        return f"{table}\n{summary}"


@dataclass(frozen=True, repr=False, eq=False)
class LearningCurve(Curve):
    """A `Curve` along `sizes`, the numbers of training rows in increasing order."""

    sizes: Rows

    def __repr__(self) -> str:
        return text_table({"rows": self.sizes, **self._columns()})


def validation_curve(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    *,
    param: str,
    values: Iterable[Any],
    cv: Any = 5,
    groups: ArrayLike | None = None,
    seed: int = 0,
    n_jobs: int | None = None,
) -> ValidationCurve:
    """Cross-validated training and validation MSE as one parameter varies.

    Parameters
    ----------
    model
        Any scikit-learn regressor. It is never changed.
    X, y
        The data. Scaling is learnt inside each fold.
    param, values
        The parameter to vary, such as "degree" or "lam", and the values to try.
    cv
        A number of shuffled folds, "loo", a scikit-learn splitter, or a list of
        (training rows, validation rows) pairs.
    groups
        A label for each row. Rows that share one stay on the same side of every split.
    seed
        Fixes the shuffle, and any ``random_state`` that the model leaves at None.
    n_jobs
        Passed to joblib when the model has to be refitted for every fold and value.
    """
    settings = Settings.of(model, param, values, seed=seed, n_jobs=n_jobs, X=X)
    features, target = check_data(X, y)
    folds = make_folds(cv, features, target, groups, settings.seed)
    if (sweep := settings.sweep) is None:
        splits = map(folds.split, range(len(folds)))
        errors = refitted_errors(settings, features, target, splits, len(folds))
    else:
        sweep.check_fits(*features.shape)
        centred = target - target.mean()
        if folds.is_leave_one_out and has_shortcut(sweep):
            errors = leave_one_out_errors(sweep, features, centred, folds)
        else:
            errors = cross_validated_errors(sweep, features, centred, folds)
    summary = _summarise(errors, target)
    best, simplest = _choose(settings, *summary[:3])
    tried = settings.value_array
    return ValidationCurve(*summary, param, tried, tried.item(best), tried.item(simplest))


def learning_curve(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    *,
    sizes: ArrayLike | None = None,
    cv: Any = 5,
    groups: ArrayLike | None = None,
    seed: int = 0,
    n_jobs: int | None = None,
) -> LearningCurve:
    """Cross-validated training and validation MSE as the training set grows.

    Each fold's training rows are shuffled once, and every size takes the first rows of that order.

    Parameters
    ----------
    sizes
        Numbers of training rows, from 1 upward. By default, up to 12 sizes from twice the number
        of parameters to all of a fold's training rows.
    model, X, y, cv, groups, seed, n_jobs
        As for `validation_curve`.
    """
    settings = Settings.of(model, seed=seed, n_jobs=n_jobs, X=X)
    features, target = check_data(X, y)
    folds = make_folds(cv, features, target, groups, settings.seed)
    counts = _check_sizes(sizes, settings, features.shape[1], folds.smallest_training)
    rng = np.random.default_rng(settings.seed)
    shuffled = (
        (rng.permutation(folds.training(fold)), folds.validation[fold])
        for fold in range(len(folds))
    )
    if (sweep := settings.sweep) is None:
        splits = ((train[:size], held) for train, held in shuffled for size in counts)
        errors = refitted_errors(settings, features, target, splits, len(folds) * len(counts))
        errors = errors.reshape(2, len(folds), len(counts))
    else:
        sweep.check_fits(*features.shape)
        centred = target - target.mean()
        errors = growing_errors(sweep, features, centred, shuffled, len(folds), counts)
    return LearningCurve(*_summarise(errors, target), counts)


def _summarise(errors: Floats, y: Floats) -> tuple[Floats, Floats, Floats, Floats, Floats]:
    _, count, points = errors.shape
    train, validation = np.ones(count) @ errors / count
    deviations = (errors[1, part] - validation for part in batches(count, points))
    squares = sum(np.einsum("fv,fv->v", block, block) for block in deviations)
    stderr = np.sqrt(squares / (count * (count - 1))) if count > 1 else np.full(points, np.nan)
    train, validation, stderr = without_dust(np.array([train, validation, stderr]), y)
    return train, validation, stderr, errors[0].T, errors[1].T


def _choose(
    settings: Settings, train: Floats, validation: Floats, stderr: Floats
) -> tuple[int, int]:
    """The positions of the best value, and of the simplest within one standard error of it."""
    if settings.sweep is None:
        simplicity = train
    else:
        simplicity = settings.value_array * (1.0 if settings.param == "lam" else -1.0)

    def simplest_below(limit: float) -> int:
        candidates = np.flatnonzero(validation <= limit * (1 + 1e-12))
        return int(candidates[np.lexsort((validation[candidates], -simplicity[candidates]))[0]])

    best = simplest_below(validation.min())  # a tie up to rounding goes to the simpler model
    return best, simplest_below(validation[best] + np.nan_to_num(stderr[best]))


def _check_sizes(sizes: ArrayLike | None, settings: Settings, columns: int, most: int) -> Rows:
    if sizes is None:
        if settings.sweep is not None:
            fewest = 2 * count_terms(columns, settings.sweep.degree)
        else:  # the count of parameters is unknown: assume a line's, and enough rows to average
            params = settings.model.get_params()
            neighbours = [value for name, value in params.items() if name.endswith("n_neighbors")]
            fewest = max(2 * (columns + 1), most // 10, *neighbours)
        start = fewest if fewest < most else (most + 1) // 2
        return np.unique(np.geomspace(start, most, 12).round().astype(np.intp))
    counts = [check_integer(size, "A size in sizes", 1) for size in check_vector(sizes, "sizes")]
    if max(counts) > most:
        raise ValueError(
            f"sizes goes up to {max(counts)}, but the smallest fold trains on {most} rows. "
            f"Use sizes up to {most}, or more folds."
        )
    return np.unique(counts)

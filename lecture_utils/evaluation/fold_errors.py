"""Training and validation MSE on every fold, each an array (folds, settings or sizes).

Our own models factor each row once and merge the factors. A fold for which that would lose
accuracy is fitted from its own rows, exactly as `fit` would do it.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from lecture_utils.data.checks import Floats, Rows
from lecture_utils.evaluation.folds import Folds
from lecture_utils.evaluation.settings import Settings
from lecture_utils.fitting.basis import learn_basis
from lecture_utils.fitting.batches import MEMORY_SIZED, batches
from lecture_utils.fitting.factors import all_but_one, factor_rows, mean_squared_errors, merge
from lecture_utils.fitting.monomials import count_terms
from lecture_utils.fitting.rank import find_span
from lecture_utils.fitting.reduced import Reduced
from lecture_utils.fitting.sweep import Sweep, fit_sets, solve
from lecture_utils.progress import with_progress

Split = tuple[Rows, Rows]

# A training set may see one direction this many times more weakly than the whole table does.
WEAKNESS_LIMIT = 1e4


def refitted_errors(
    settings: Settings, X: Floats, y: Floats, splits: Iterator[Split], count: int
) -> Floats:
    """(training or validation, split, value) for any regressor, by refitting it."""
    jobs = ((settings, number, X, y, split) for number, split in enumerate(splits))
    return settings.run(_refit_and_score, jobs, count).swapaxes(0, 1)


def _refit_and_score(settings: Settings, number: int, X: Floats, y: Floats, split: Split) -> Floats:
    inputs = [X[rows] for rows in split]
    predictions = settings.refit(number, inputs[0], y[split[0]], *inputs)
    return np.array(
        [((p - y[rows]) ** 2).mean(axis=1) for p, rows in zip(predictions, split, strict=True)]
    )


def own_basis_errors(
    sweep: Sweep, X: Floats, y: Floats, split: Callable[[int], Split], chosen: Rows
) -> Floats:
    """(training or validation, chosen split, setting), fitting each split from its own rows."""
    errors = np.empty((2, len(chosen), len(sweep)))
    parts = batches(len(chosen), sweep.numbers_per_set(*X.shape), MEMORY_SIZED)
    for part in with_progress(parts, len(parts), "Folds"):
        splits = [split(number) for number in chosen[part]]
        for members in _alike([(len(train), len(held)) for train, held in splits]):
            stacks = [np.array([splits[member][side] for member in members]) for side in (0, 1)]
            fits = fit_sets(sweep, X[stacks[0]], y[stacks[0]])
            for side, rows in enumerate(stacks):
                residuals = fits.predict(X[rows]) - y[rows][:, None]
                errors[side, part.start + members] = (residuals**2).mean(axis=-1)
    return errors


def cross_validated_errors(sweep: Sweep, X: Floats, y: Floats, folds: Folds) -> Floats:
    """(training or validation, fold, setting) for one of our models."""
    errors = np.full((2, len(folds), len(sweep)), np.nan)
    if _worth_sharing(sweep, X):
        table = _SharedTable(sweep, X, y)
        parts = table.parts(len(folds))
        for part, train, held in with_progress(table.folds(folds, parts), len(parts), "Folds"):
            errors[:, part] = table.errors(train, held)
    left = np.flatnonzero(np.isnan(errors[0, :, 0]))
    errors[:, left] = own_basis_errors(sweep, X, y, folds.split, left)
    return errors


def growing_errors(
    sweep: Sweep, X: Floats, y: Floats, shuffled: Iterator[Split], count: int, sizes: Rows
) -> Floats:
    """(training or validation, fold, size), training on the first rows of each shuffled split."""
    errors = np.full((2, count, len(sizes)), np.nan)
    table = _SharedTable(sweep, X, y) if _worth_sharing(sweep, X) else None
    each = len(y) + len(sizes) * min(len(y), _size(sweep, X)) * _size(sweep, X)
    parts = batches(count, each, MEMORY_SIZED)
    for part in with_progress(parts, len(parts), "Folds"):
        splits = [next(shuffled) for _ in range(part.start, part.stop)]
        if table is not None:
            errors[:, part] = table.growing_errors(splits, sizes)
        prefixes = [(train[:size], held) for train, held in splits for size in sizes]
        fold, size = np.nonzero(np.isnan(errors[0, part]))
        errors[:, part.start + fold, size] = own_basis_errors(
            sweep, X, y, prefixes.__getitem__, fold * len(sizes) + size
        )[..., 0]
    return errors


def _size(sweep: Sweep, X: Floats) -> int:
    return count_terms(X.shape[1], sweep.degree)


def _worth_sharing(sweep: Sweep, X: Floats) -> bool:
    return len(X) > 2 * _size(sweep, X)


def _alike(shapes: Sequence[object]) -> list[Rows]:
    """The positions of equal shapes, so that each group can be one stacked call."""
    groups: dict[object, list[int]] = {}
    for position, shape in enumerate(shapes):
        groups.setdefault(shape, []).append(position)
    return [np.array(members) for members in groups.values()]


class _SharedTable:
    """Factors of subsets of one table, all in the basis learnt from the whole of it."""

    def __init__(self, sweep: Sweep, X: Floats, y: Floats) -> None:
        self.sweep, self.X, self.y = sweep, X, y
        self.basis = learn_basis(X[None], sweep.degree)
        self.width = self.basis.size + 1
        self._whitening: Floats | None = None

    def parts(self, count: int) -> list[slice]:
        return batches(count, self.width * (self.width + len(self.sweep)), MEMORY_SIZED // 2)

    def factors(self, row_sets: Sequence[Rows] | Rows) -> Floats:
        lengths = [len(rows) for rows in row_sets]
        out = np.zeros((len(lengths), min(max(lengths), self.width), self.width))
        for members in _alike(lengths):
            for part in batches(len(members), lengths[members[0]] * self.width):
                rows = np.array([row_sets[member] for member in members[part]])
                factors = factor_rows(self.basis, self.X, self.y, rows)
                out[members[part], : factors.shape[1]] = factors
        return out

    def folds(self, folds: Folds, parts: list[slice]) -> Iterator[tuple[slice, Floats, Floats]]:
        """The training and validation factors of each part of the folds."""
        outside = np.zeros((1, 0, self.width))
        if folds.is_partition and len(parts) > 1:
            pooled = [np.concatenate(folds.validation[part]) for part in parts]
            outside = all_but_one(self.factors(pooled), outside)
        for number, part in enumerate(parts):
            held = self.factors(folds.validation[part])
            if folds.given_training is not None:
                yield part, self.factors(folds.given_training[part]), held
                continue
            train = all_but_one(held, outside[number, None])
            if number == 0:
                self._learn_whole(merge(train[:1], held[:1]))
            yield part, train, held

    def growing_errors(self, splits: Sequence[Split], sizes: Rows) -> Floats:
        held = self.factors([held for _, held in splits])
        order = np.array([train[: sizes[-1]] for train, _ in splits])
        grown = np.zeros((len(splits), len(sizes), self.width, self.width))
        factors = grown[:, 0, :0]
        for step, (start, stop) in enumerate(pairwise([0, *sizes])):
            factors = merge(factors, factor_rows(self.basis, self.X, self.y, order[:, start:stop]))
            grown[:, step, : factors.shape[1]] = factors
        errors = self.errors(grown.reshape(-1, *grown.shape[2:]), held.repeat(len(sizes), axis=0))
        return errors.reshape(2, len(splits), len(sizes))

    def errors(self, train: Floats, held: Floats) -> Floats:
        """(training or validation, set, setting); NaN for a set that needs its own basis."""
        errors = np.full((2, len(train), len(self.sweep)), np.nan)
        if (safe := self._resembles_whole(train)).any():
            fits = solve(self.sweep, Reduced.from_factors(self.basis, train[safe]))
            for side, factors in enumerate((train, held)):
                errors[side, safe] = mean_squared_errors(factors[safe], fits.coefficients)
        return errors

    def _learn_whole(self, whole: Floats) -> Floats:
        span = find_span(whole[..., :-1], self.basis.uncertainty)
        directions = span.inverse[0, :, : span.rank[0]]
        self._whitening = np.zeros((self.basis.size, 1 + span.rank[0]))
        self._whitening[0, 0], self._whitening[1:, 1:] = 1 / whole[0, 0, 0], directions
        self._whitening[0, 1:] = -(whole[0, 0, 1:-1] / whole[0, 0, 0]) @ directions
        return self._whitening

    def _resembles_whole(self, train: Floats) -> NDArray[np.bool_]:
        """Whether each set sees, well enough, every direction that the whole table does."""
        whitening = self._whitening
        if whitening is None:
            whitening = self._learn_whole(factor_rows(self.basis, self.X[None], self.y[None]))
        seen = train[..., :-1] @ whitening
        strengths = np.linalg.eigvalsh(seen.mT @ seen)
        return strengths[:, 0] * WEAKNESS_LIMIT**2 > strengths[:, -1]

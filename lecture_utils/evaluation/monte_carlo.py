"""Refit a model to many training sets, and measure the spread and the miss of its predictions."""

from collections.abc import Callable, Iterator

import numpy as np

from lecture_utils.data.checks import Floats
from lecture_utils.evaluation.settings import Settings
from lecture_utils.fitting.batches import MEMORY_SIZED, batches
from lecture_utils.fitting.sweep import fit_sets
from lecture_utils.progress import with_progress

MAX_PREDICTIONS = 500_000_000

TrainingSets = Callable[[list[int]], Iterator[tuple[Floats, Floats]]]


def refit_and_predict(
    settings: Settings,
    draw: TrainingSets,
    rows: int,
    points: Floats,
    n_sets: int,
    share_x: bool = False,
) -> Iterator[tuple[slice, Floats]]:
    """Fit every set, then yield predictions (sets, values, points) a slice of points at a time."""
    if (total := n_sets * len(settings) * len(points)) > MAX_PREDICTIONS:
        raise ValueError(
            f"{n_sets:,} sets × {len(settings):,} values × {len(points):,} test points is "
            f"{total:,} predictions, and the limit is {MAX_PREDICTIONS:,}. Use fewer of any."
        )
    parts = batches(len(points), n_sets * len(settings), MEMORY_SIZED // 8, at_least=16)
    if (sweep := settings.sweep) is None:
        sets = enumerate(draw([1] * n_sets))
        jobs = ((number, X[0], y[0], points) for number, (X, y) in sets)
        predictions = settings.run(settings.refit, jobs, n_sets)[:, 0]
        yield from ((part, predictions[..., part]) for part in parts)
        return
    sweep.check_fits(rows, points.shape[1])
    if share_x and sweep.penalty == "l2":  # every batch factors X again, so keep them few
        groups = batches(n_sets, rows, MEMORY_SIZED, at_least=50)
    else:
        groups = batches(n_sets, sweep.numbers_per_set(rows, points.shape[1]), MEMORY_SIZED)
    counts = [group.stop - group.start for group in groups]
    fits = [fit_sets(sweep, X, y) for X, y in with_progress(draw(counts), len(counts), "Refitting")]
    for part in with_progress(parts, len(parts), "Predicting"):
        yield part, np.concatenate([stack.predict(points[None, part]) for stack in fits])


def measure_terms(
    chunks: Iterator[tuple[slice, Floats]],
    truth: Floats,
    n_sets: int,
    fresh_noise: Callable[[int], Floats],
    ddof: int,
) -> dict[str, Floats]:
    """The terms at each test point, their means, and the standard errors of those means."""
    at_points, per_set = [], np.zeros(1)
    for part, predictions in chunks:
        mean = predictions.mean(axis=0)
        bias, spread = mean - truth[part], predictions - mean
        misses = predictions - (truth[part] + fresh_noise(mean.shape[1]))[:, None]
        variance = sum_of_squares(spread) / (n_sets - ddof)
        bias2 = bias**2 - ddof * variance / n_sets
        at_points.append([mean, bias2, variance, sum_of_squares(misses)])
        neighbour = np.roll(spread, 1, axis=0)
        pairs = [(spread, spread), (misses, misses), (spread, bias), (spread, neighbour)]
        per_set = per_set + np.array([np.vecdot(a, b) for a, b in pairs]) / len(truth)
    mean, bias2, variance, squared_misses = np.concatenate(at_points, axis=-1)
    spreads, errors, along_bias, overlaps = per_set
    # With Σ the covariance of one fit, the estimated bias² has variance 4·bᵀΣb / S + 2·tr Σ² / S².
    # Two independent fits' overlap estimates tr Σ², which also inflates the measured bᵀΣb.
    trace = (overlaps**2).mean(axis=0) / n_sets**2
    first_order = np.maximum(along_bias.var(axis=0, ddof=1) / n_sets - trace, 0)
    return terms_and_means(mean, bias2, variance, squared_misses / n_sets) | {
        "bias2_stderr": np.sqrt(4 * first_order + 2 * trace),
        "variance_stderr": spreads.std(axis=0, ddof=1) * np.sqrt(n_sets) / (n_sets - ddof),
        "error_stderr": errors.std(axis=0, ddof=1) / np.sqrt(n_sets),
    }


def sum_of_squares(deviations: Floats) -> Floats:
    """Of (sets, values, points), over the sets."""
    return np.einsum("svt,svt->vt", deviations, deviations)


def terms_and_means(
    mean: Floats, bias2: Floats, variance: Floats, error: Floats
) -> dict[str, Floats]:
    """Name each term at the test points, and its mean over them."""
    terms = {"mean_prediction": mean}
    for name, at_points in (("bias2", bias2), ("variance", variance), ("error", error)):
        terms[name], terms[f"{name}_at"] = at_points.mean(axis=-1), at_points
    return terms

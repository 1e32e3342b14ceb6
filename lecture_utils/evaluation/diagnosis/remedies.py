"""From scored candidates to a short, ranked list of remedies."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import stdtrit
from sklearn.base import clone

from lecture_utils.evaluation.diagnosis.candidates import MOST_FOLDS, Candidate, Distance
from lecture_utils.evaluation.diagnosis.results import Ailment, Remedy
from lecture_utils.evaluation.diagnosis.row_errors import Score, Scorer
from lecture_utils.evaluation.folds import Folds, make_folds

WORTHWHILE = 0.12  # the share of the validation error that a clear gain removes
LUCK = 0.008  # 2.4 standard errors, not 2: the best of many candidates looks better than it is
WILD = 5  # a row counts as at most this many typical errors when judging whether a gain is steady
TIE = 0.04  # a plainer model does the job if it is within this share, and two standard errors


@dataclass(frozen=True)
class Trial:
    """A candidate and how it did."""

    candidate: Candidate
    score: Score


def is_steady(score: Score, baseline: Score) -> bool:
    """A paired t test of the gain, with each row's part in it capped.

    Uncapped, one wild prediction makes a gain and its standard error equal, however large.
    """
    cap = WILD * min(score.validation, baseline.validation) or np.inf
    differences = np.clip(baseline.losses - score.losses, -cap, cap)
    gain, stderr = float(score.weights @ differences), score.stderr(differences)
    return bool(gain > stdtrit(len(differences) - 1, 1 - LUCK) * stderr)


def is_clearly_better(score: Score, baseline: Score) -> bool:
    """Whether the gain is large enough to matter, and too steady to be luck."""
    worthwhile = score.validation < (1 - WORTHWHILE) * baseline.validation
    return worthwhile and is_steady(score, baseline)


def simplest_of_the_best(trials: Sequence[Trial]) -> Trial:
    """Of the trials that tie with the best, the plainest; then the one that fits least closely."""
    best = min((trial.score for trial in trials), key=lambda score: score.validation)
    tied = [trial for trial in trials if _ties(trial.score, best)]
    nearest = min(trial.candidate.distance for trial in tied)
    tied = [trial for trial in tied if trial.candidate.distance == nearest]
    loosest = max(trial.score.train for trial in tied)
    return next(trial for trial in tied if trial.score.train >= loosest * (1 - 1e-6))


def shortlist(trials: Sequence[Trial], baseline: Score) -> list[Trial]:
    """Each single change at its best setting, and other models only where they do better."""
    by_remedy: dict[tuple[Distance, str], list[Trial]] = {}
    for trial in sorted(trials, key=lambda trial: trial.candidate.distance):
        by_remedy.setdefault((trial.candidate.distance, trial.candidate.name), []).append(trial)
    listed: list[Trial] = []
    for (distance, _), settings in by_remedy.items():
        trial = _best_setting(settings, baseline)
        rivals = [other.score for other in listed]
        if is_clearly_better(trial.score, baseline):
            rivals = [score for score in rivals if is_clearly_better(score, baseline)]
        if distance == Distance.ONE_CHANGE or not any(_ties(s, trial.score) for s in rivals):
            listed.append(trial)
    return listed


def _best_setting(trials: Sequence[Trial], baseline: Score) -> Trial:
    """The simplest setting that keeps most of the gain, and is clearly better if any is."""
    trials = [trial for trial in trials if is_clearly_better(trial.score, baseline)] or trials
    lowest = min(trial.score.validation for trial in trials)
    limit = max(lowest, (lowest + baseline.validation) / 2) * (1 + 1e-9)
    return simplest_of_the_best([trial for trial in trials if trial.score.validation <= limit])


def as_remedy(trial: Trial, baseline: Score) -> Remedy:
    """A trial, set against the user's model."""
    candidate, score = trial.candidate, trial.score
    gain, stderr = score.gain_over(baseline)
    if abs(gain) <= 1e-9 * baseline.validation:  # the same fit, reached another way
        gain = stderr = 0.0
    clear = is_clearly_better(score, baseline)
    treats = candidate.treats or _treats(score, baseline)
    if clear and score.train < (1 - WORTHWHILE) * baseline.train and treats == "variance":
        treats = _treats(score, baseline)  # dropping useless columns can make a fit closer
    return Remedy(
        candidate.name, candidate.change, treats, gain, stderr, clear, False, candidate.model
    )


def on_few_folds(scorer: Scorer) -> Scorer:
    """The same scorer, or one with ten folds in place of the likes of leave-one-out."""
    if len(scorer.folds) <= MOST_FOLDS or not scorer.folds.is_partition:
        return scorer
    count = min(10, int(scorer.units.max()) + 1)
    folds = make_folds(count, scorer.X, scorer.y, scorer.units, scorer.settings.seed)
    return replace(scorer, folds=folds)


def learning_step(scorer: Scorer, baseline: Score) -> tuple[Score, Score] | None:
    """The last step of the learning curve: the model on half of the training rows, and on all."""
    model, full = scorer.settings.model, baseline
    if (fewer := on_few_folds(scorer)) is not scorer:
        scorer, full = fewer, fewer.scores([model])[0] or baseline
    rng, folds = np.random.default_rng(scorer.settings.seed), scorer.folds
    shuffled = (rng.permutation(folds.training(fold)) for fold in range(len(folds)))
    halves = Folds(folds.n, folds.validation, [rows[: (len(rows) + 1) // 2] for rows in shuffled])
    half = replace(scorer, folds=halves).scores([clone(model)])[0]
    return None if half is None else (half, full)


def more_rows(model: object, step: tuple[Score, Score], baseline: Score) -> Remedy:
    """Variance falls as 1/n, so doubling the rows gains half of what the last doubling did.

    An error that explodes on few rows says little about many, so the gain is held to half of the
    way to where the two curves would meet: for least squares, their geometric mean.
    """
    half, full = step
    last_gain, stderr = full.gain_over(half)
    room = baseline.validation - baseline.validation**0.5 * baseline.train**0.5
    gain = max(min(last_gain, room), 0.0) / 2
    stderr = min(stderr, baseline.stderr(baseline.losses)) / 2
    clear = gain > WORTHWHILE * baseline.validation and is_steady(full, half)
    return Remedy("More rows", "twice as many", "variance", gain, stderr, clear, True, clone(model))


def _ties(score: Score, best: Score) -> bool:
    gain, stderr = best.gain_over(score)
    margin = np.clip(2 * np.nan_to_num(stderr), 0.005 * best.validation, TIE * best.validation)
    return bool(gain <= margin)


def _treats(score: Score, baseline: Score) -> Ailment:
    """Bias if the gain came more from a closer fit than from a smaller gap."""
    closer_fit = baseline.train - score.train
    if score.validation < baseline.train:  # no cure for variance gets so low
        return "bias"
    return "bias" if 2 * closer_fit > max(baseline.validation - score.validation, 0) else "variance"

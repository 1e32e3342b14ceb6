"""The tuning flow chart, executed: is a model underfit or overfit, and what would help?"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from pandas import factorize

from lecture_utils.data.checks import check_data, check_number
from lecture_utils.evaluation.diagnosis.candidates import (
    Candidate,
    on_columns,
    polynomial_changes,
    references,
)
from lecture_utils.evaluation.diagnosis.complexity import parameter_changes
from lecture_utils.evaluation.diagnosis.evidence import explain
from lecture_utils.evaluation.diagnosis.gap import measure_gap
from lecture_utils.evaluation.diagnosis.remedies import (
    Trial,
    as_remedy,
    learning_step,
    more_rows,
    on_few_folds,
    shortlist,
)
from lecture_utils.evaluation.diagnosis.results import Diagnosis
from lecture_utils.evaluation.diagnosis.row_errors import Score, Scorer
from lecture_utils.evaluation.diagnosis.verdict import Signs, estimate_floor, spacing_of
from lecture_utils.evaluation.folds import make_folds
from lecture_utils.evaluation.settings import Settings
from lecture_utils.fitting.estimators import LeastSquares


def diagnose(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    *,
    target_error: float | None = None,
    cv: Any = 5,
    groups: ArrayLike | None = None,
    seed: int = 0,
    n_jobs: int | None = None,
) -> Diagnosis:
    """Say whether a model underfits or overfits, why, and which remedies measurably help.

    Every remedy is cross-validated on the same folds as the model. "good" means that nothing
    tried did clearly better, "both" that a richer model and less variance would each clearly
    help, and "unclear" that these data cannot tell.

    Parameters
    ----------
    model
        Any scikit-learn regressor. It is never changed.
    X, y
        The data. Keep the test set out of them.
    target_error
        The MSE that a good model would reach, such as the noise variance σ². Without it, the
        floor is estimated from the best model tried.
    cv, groups, seed, n_jobs
        As for `validation_curve`.
    """
    target = None if target_error is None else check_number(target_error, "target_error")
    return examine(model, X, y, cv, groups, seed, n_jobs).diagnosis(target)


@dataclass(frozen=True)
class Examination:
    """The measurements that do not depend on the target."""

    scorer: Scorer
    baseline: Score
    train_stderr: float
    trials: list[Trial]
    step: tuple[Score, Score] | None
    skipped: tuple[str, ...]

    def diagnosis(self, target: float | None) -> Diagnosis:
        scorer, model, baseline = self.scorer, self.scorer.settings.model, self.baseline
        floor, origin = estimate_floor(self.trials, baseline)
        remedies = [as_remedy(trial, baseline) for trial in shortlist(self.trials, baseline)]
        if self.step is not None:
            remedies.append(more_rows(model, self.step, baseline))
        remedies.sort(key=lambda remedy: -remedy.gain)
        means = (t.score for t in self.trials if _is_the_mean(t.candidate.model))
        signs = Signs(
            score=baseline,
            train_stderr=self.train_stderr,
            mean_score=next(means, None),
            is_bagged=any(name.endswith("bootstrap") for name in model.get_params()),
            rows=len(scorer.y),
            validated_rows=len(np.unique(np.hstack(list(scorer.folds.validation)))),
            remedies=remedies,
            own_changes=frozenset(t.candidate.name for t in self.trials if t.candidate.treats),
            lowest=floor,
            target=target,
            spacing=spacing_of(scorer.X),
        )
        if signs.has_wide_gap:
            signs = replace(signs, gap=measure_gap(on_few_folds(scorer), signs.floor))
        verdict = signs.verdict()
        if verdict == "underfit":
            signs = signs.crediting_misfit()
        return Diagnosis(
            verdict=verdict,
            train_error=baseline.train,
            validation_error=baseline.validation,
            train_stderr=self.train_stderr,
            validation_stderr=baseline.stderr(baseline.losses),
            floor=signs.floor,
            floor_origin=origin if target is None else "the target_error that you gave",
            evidence=explain(signs, verdict),
            remedies=tuple(signs.remedies),
            skipped=self.skipped,
        )


def examine(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    cv: Any = 5,
    groups: ArrayLike | None = None,
    seed: int = 0,
    n_jobs: int | None = None,
) -> Examination:
    """Cross-validate the model and every candidate."""
    settings = Settings.of(model, seed=seed, n_jobs=n_jobs, X=X)
    features, target = check_data(X, y)
    folds = make_folds(cv, features, target, groups, settings.seed)
    if settings.sweep is not None:
        settings.sweep.check_fits(*features.shape)
    labels = np.arange(len(target)) if groups is None else np.asarray(groups, dtype=object).ravel()
    scorer = Scorer(settings, features, target, folds, factorize(labels)[0])
    relative_stderr = scorer.relative_train_stderr()  # first, so that a faulty model fails at once

    candidates = _candidates(scorer, is_vector=np.ndim(X) == 1)
    tried = [candidate for candidate in candidates if candidate.affordable]
    baseline, *scores = scorer.scores([model, *(candidate.model for candidate in tried)])
    if baseline is None:
        raise ValueError("The model's errors are too large to square. Rescale y, or simplify it.")
    trials = [Trial(c, score) for c, score in zip(tried, scores, strict=True) if score is not None]
    step = learning_step(scorer, baseline)
    skipped = _skipped(candidates, trials)
    if step is None:
        skipped += ("Not judged, since the model fails on half of the rows: More rows.",)
    return Examination(scorer, baseline, relative_stderr * baseline.train, trials, step, skipped)


def _is_the_mean(model: Any) -> bool:
    return isinstance(model, LeastSquares) and model.degree == 0


def _candidates(scorer: Scorer, is_vector: bool) -> list[Candidate]:
    if scorer.settings.sweep is not None:
        changes = list(polynomial_changes(scorer))
    else:
        changes = list(parameter_changes(scorer))
        if is_vector:
            changes = [replace(change, model=on_columns(change.model)) for change in changes]
    return [*changes, *references(scorer)]


def _skipped(candidates: list[Candidate], trials: list[Trial]) -> tuple[str, ...]:
    scored = {trial.candidate.name for trial in trials}
    costly: dict[str, str] = {}
    for candidate in candidates:
        if not candidate.affordable:
            partly = f" ({candidate.change.partition(',')[0]})" if candidate.name in scored else ""
            costly.setdefault(candidate.name, candidate.name + partly)
    failed = dict.fromkeys(c.name for c in candidates if c.name not in {*scored, *costly})
    reasons = {
        "Skipped as too costly for this table and these folds": list(costly.values()),
        "Could not be fitted": list(failed),
    }
    return tuple(f"{why}: {', '.join(names)}." for why, names in reasons.items() if names)

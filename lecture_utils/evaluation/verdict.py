"""The floor, the verdict, and the reasons in words."""

from collections.abc import Sequence

from lecture_utils.evaluation.diagnosis_results import Remedy, Verdict
from lecture_utils.evaluation.remedies import Trial, simplest_of_the_best
from lecture_utils.evaluation.row_errors import Score


def estimate_floor(trials: Sequence[Trial], baseline: Score) -> tuple[float, str]:
    """The noise level as far as the models tried can show it, and where the number comes from."""
    best = simplest_of_the_best(trials) if trials else None
    if best is None or baseline.validation < best.score.validation:
        return baseline.validation, "estimated as this model's validation error, the lowest found"
    name = f"{best.candidate.name}: {best.candidate.change}"
    return best.score.validation, f"estimated as the validation error of the best model ({name})"


def judge(
    baseline: Score, remedies: Sequence[Remedy], floor: float, target: float | None
) -> tuple[Verdict, str]:
    """The verdict, and the evidence for it."""
    train, validation = baseline.train, baseline.validation
    if validation == 0:
        return "good", "The model predicts the validation rows exactly."
    if len(baseline.losses) < 8:
        return "unclear", "There are too few validation rows to tell."
    if train > 1.15 * floor and (any(r.is_clear for r in remedies) or train > 1.5 * floor):
        return "underfit", "The training error is above the floor."
    if (validation > 1.5 * train and validation > 1.1 * floor) or validation > 3 * train:
        return "overfit", "The validation error is far above the training error."
    for remedy in remedies:
        if remedy.is_clear:
            return "underfit" if remedy.treats == "bias" else "overfit", "A remedy clearly helps."
    return "good", "Nothing that was tried did clearly better."

"""The reasons for a verdict, in plain words."""

from lecture_utils.evaluation.diagnosis.gap import Gap
from lecture_utils.evaluation.diagnosis.results import Remedy, Verdict
from lecture_utils.evaluation.diagnosis.verdict import FEWEST_GROUPS, FEWEST_ROWS, NEAR, Signs
from lecture_utils.evaluation.display import short


def explain(signs: Signs, verdict: Verdict) -> str:
    """What the two errors show, what the remedies did, and any caution."""
    if signs.is_too_small:
        return (
            f"Too few rows to tell: a verdict needs at least {FEWEST_ROWS} validation rows, from "
            f"at least {FEWEST_GROUPS} groups if there are groups. Every number here is rough."
        )
    if signs.score.validation == 0:
        return "The model predicts every validation row exactly, so nothing can do better."
    return " ".join([_errors(signs), *_conclusion(signs, verdict), *_cautions(signs, verdict)])


def _errors(signs: Signs) -> str:
    train, validation = signs.score.train, signs.score.validation
    if train == 0:
        return "The model fits its training rows exactly, but not the validation rows."
    return (
        f"The training error is {_against(train, signs.floor, 'the floor')}, and the validation "
        f"error is {_against(validation, train, 'the training error')}."
    )


def _against(value: float, other: float, name: str) -> str:
    if value > 1e4 * other:
        return f"far above {name}"
    if value >= 2 * other:
        return f"{short(value / other, 2)} times {name}"
    if other > 100 * value:
        return f"far below {name}"
    if abs(change := value / other - 1) < 0.01:
        return f"level with {name}"
    return f"{abs(change):.0%} {'above' if change > 0 else 'below'} {name}"


def _conclusion(signs: Signs, verdict: Verdict) -> list[str]:
    bias, variance = signs.clear("bias"), signs.clear("variance")
    helps = [_helps(remedy, signs) for remedy in (bias, variance) if remedy]
    if verdict == "good":
        return ['Nothing tried did clearly better, and that is all that "good" means.']
    if verdict == "both":
        return ["A richer model and less variance would each clearly help.", *helps]
    if verdict == "unclear":
        return [*_doubt(signs), *helps]
    if verdict == "underfit":
        unhelped = "No richer model that was tried clearly helps" + (
            ": the columns may lack what is needed, or the target may be below the noise."
            if signs.misses_target
            else " on so few rows."
        )
        reasons = ["The model misses part of the pattern: bias."]
        if signs.misfit:
            reasons = _misfit(signs, signs.misfit)
        return [*reasons, *helps, *[unhelped] * (not bias)]
    unhelped = "No remedy is clearly better on these rows, so the verdict rests on that gap."
    opening = "The fit depends too much on which rows it was given: variance."
    return [opening, *reversed(helps), *[unhelped] * (not variance)]


def _doubt(signs: Signs) -> list[str]:
    if not signs.has_wide_gap:
        return ["Another model did much better, but so unevenly over the rows that it may be luck."]
    if signs.misfit:
        return [
            _not_noise(signs, signs.misfit),
            "The model misses the pattern between its rows, and these rows cannot tell whether "
            "other rows would give the same misses (bias) or different ones (variance).",
        ]
    if signs.reaches_floor:
        return ["The gap points to variance, but a training error this high points to bias."]
    if signs.may_be_the_folds:
        return [
            "The gap points to variance, but no remedy clearly helps, and the holes that the folds "
            "make in evenly spaced x could cause it too."
        ]
    return ["The gap points to variance but the remedies point to bias."]


def _misfit(signs: Signs, gap: Gap) -> list[str]:
    shared = gap.halves_bias2 / (gap.halves_bias2 + gap.halves_variance)
    return [
        _not_noise(signs, gap),
        "The rest is pattern that the model misses between the rows it was given: bias, for these "
        f"rows. Two copies fitted to separate halves of the rows have {shared:.0%} of their error "
        "above the floor in common.",
    ]


def _not_noise(signs: Signs, gap: Gap) -> str:
    share = gap.from_noise / gap.excess
    amount = "under 1%" if share < 0.01 else f"only {share:.0%}"
    premise = "" if signs.target is None else ", unless your target is below the noise"
    return (
        f"Such a gap usually means fitted noise, but not here{premise}. Refitting with noise added "
        f"to y shows that noise the size of the floor causes {amount} of the error above the floor."
    )


def _helps(remedy: Remedy, signs: Signs) -> str:
    share = remedy.gain / signs.score.validation
    verb = "should remove about" if remedy.is_extrapolation else "removes"
    amount = "over 99%" if share > 0.99 else f"{share:.0%}"
    return f'"{remedy.name}" ({remedy.change}) {verb} {amount} of the validation error.'


def _cautions(signs: Signs, verdict: Verdict) -> list[str]:
    score, cautions = signs.score, []
    if signs.target is not None and verdict != "good" and score.validation <= signs.target:
        cautions.append("The model does already meet your target.")
    if signs.target is not None and verdict == "good" and score.validation > NEAR * signs.target:
        cautions.append("The validation error is above your target, but that may be chance.")
    if signs.is_bagged:
        cautions.append("A forest fits its own rows closely by design, so its gap says little.")
    if signs.rows_differ:
        cautions.append("The validation rows differ from the training rows even in their mean.")
    if signs.mean_score and signs.lowest > 0.97 * signs.mean_score.validation:
        cautions.append("Nothing tried does much better than predicting the mean of y.")
    if score.validation < 2 * (score.weights * score.losses).max():
        cautions.append("A single validation row or group makes up over half of the error.")
    return cautions

"""What `diagnose` returns."""

from dataclasses import dataclass
from textwrap import fill
from typing import Any, Literal, TypeAlias

from lecture_utils.evaluation.display import short, text_table

Verdict: TypeAlias = Literal["underfit", "overfit", "both", "good", "unclear"]
Ailment: TypeAlias = Literal["bias", "variance"]

WIDTH = 88


@dataclass(frozen=True, repr=False, eq=False)
class Remedy:
    """One thing to try, and what it did to the validation error.

    Attributes
    ----------
    name, change
        The remedy, such as "Higher degree", and the setting that worked best, such as "degree 2".
    treats
        "bias" or "variance".
    gain, stderr
        The fall in validation MSE on the same folds (below 0 if it rose), and its standard error
        from the paired differences on the validation rows.
    is_clear
        Whether the gain is both large enough to matter and too steady to be luck.
    is_extrapolation
        True for "More rows", whose gain is read off the learning curve and not measured.
    model
        An unfitted model, ready to fit on the same X.
    """

    name: str
    change: str
    treats: Ailment
    gain: float
    stderr: float
    is_clear: bool
    is_extrapolation: bool
    model: Any

    def __repr__(self) -> str:
        return (
            f"{self.name} ({self.change}): treats {self.treats}, "
            f"gain {with_stderr(self.gain, self.stderr)} {_remark(self)}"
        ).rstrip()


@dataclass(frozen=True, repr=False, eq=False)
class Diagnosis:
    """A verdict on a model, the evidence for it, and what to try next. Errors are MSE.

    Attributes
    ----------
    verdict
        "underfit", "overfit", "both", "good" or "unclear".
    train_error, validation_error
        The mean of the folds' MSE.
    train_stderr, validation_stderr
        Their standard errors, from the spread over rows (or groups).
    floor, floor_origin
        The error that the two are compared with, and where it comes from, in words.
    evidence
        Why this verdict, in words.
    remedies
        What was tried, the largest gain first.
    skipped
        Sentences that say what was not tried, and why.
    """

    verdict: Verdict
    train_error: float
    validation_error: float
    train_stderr: float
    validation_stderr: float
    floor: float
    floor_origin: str
    evidence: str
    remedies: tuple[Remedy, ...]
    skipped: tuple[str, ...]

    def __repr__(self) -> str:
        errors = [
            f"training MSE    {with_stderr(self.train_error, self.train_stderr)}",
            f"validation MSE  {with_stderr(self.validation_error, self.validation_stderr)}",
            fill(
                f"floor           {short(self.floor)}: {self.floor_origin}",
                WIDTH,
                subsequent_indent=" " * 16,
            ),
        ]
        parts = [f"Verdict: {self.verdict}", "\n".join(errors), fill(self.evidence, WIDTH)]
        if self.remedies:
            columns: dict[str, list[str]] = {
                "remedy": [remedy.name for remedy in self.remedies],
                "change": [remedy.change for remedy in self.remedies],
                "treats": [remedy.treats for remedy in self.remedies],
                "gain in MSE": [with_stderr(r.gain, r.stderr) for r in self.remedies],
                "": [_remark(remedy) for remedy in self.remedies],
            }
            parts.append(text_table(columns))
        if self.skipped:
            parts.append(fill(" ".join(self.skipped), WIDTH))
        return "\n\n".join(parts)


def with_stderr(value: float, stderr: float) -> str:
    """Such as "24.2 ± 1.9"."""
    return f"{short(value)} ± {short(stderr, 2)}"


def _remark(remedy: Remedy) -> str:
    if remedy.is_extrapolation:
        return "extrapolated"
    return "clear" if remedy.is_clear else ""

"""The one checking mechanism: not attempted, right, or wrong and why."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from inspect import signature
from textwrap import fill
from typing import Any, Literal

import numpy as np

_OPENINGS = {"not attempted": "○ Not attempted.", "right": "✓ Right.", "wrong": "✗ Not right yet."}


@dataclass(frozen=True)
class Feedback:
    """What a check has to say."""

    status: Literal["not attempted", "right", "wrong"]
    message: str

    def __str__(self) -> str:
        lines = f"{_OPENINGS[self.status]} {self.message}".splitlines()
        return "\n".join(fill(line, 88, subsequent_indent="  ") for line in lines)


class Exercise(ABC):
    """Something for the reader to fill in. Checking it never raises, so Run All carries on."""

    def check(self, attempt: Any) -> None:
        """Print whether the attempt is right and, if it is not, why."""
        print(self.assess(attempt))

    def assess(self, attempt: Any) -> Feedback:
        """The feedback that `check` prints."""
        if _is_blank(attempt):
            return Feedback("not attempted", "Replace ... with your answer and run the cell again.")
        return self._judge(attempt)

    @abstractmethod
    def _judge(self, attempt: Any) -> Feedback: ...


@dataclass(frozen=True, kw_only=True)
class CodeExercise(Exercise):
    """A function to write. It is tried on every tuple of arguments in `cases`.

    `mistakes` maps what to tell the reader to a function that makes that mistake, and `praise` is
    what to tell a reader who is right.
    """

    solution: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    mistakes: Mapping[str, Any]
    praise: str
    tolerance: float = 1e-6

    def _judge(self, attempt: Any) -> Feedback:
        if not callable(attempt):
            return Feedback("wrong", "Pass the function itself: its name, without parentheses.")
        results, expected = self._run(attempt), self._run(self.solution)
        if all(map(_is_blank, results)):
            return Feedback("not attempted", "The function returns nothing yet: fill it in.")
        agreed = self._agree(results, expected)
        if all(agreed):
            return Feedback("right", self.praise)
        for message, mistake in self.mistakes.items():
            if all(self._agree(results, self._run(mistake))):
                return Feedback("wrong", message)
        first = agreed.index(False)
        arguments = zip(signature(self.solution).parameters, self.cases[first], strict=False)
        given = "\n".join(f"  {name} = {_brief(value)}" for name, value in arguments)
        difference = _difference(results[first], expected[first])
        return Feedback("wrong", f"{difference}\nThe arguments were:\n{given}")

    def _run(self, function: Callable[..., Any]) -> list[Any]:
        results = []
        for case in self.cases:
            try:
                with np.errstate(all="ignore"):
                    results.append(function(*deepcopy(case)))
            except Exception as error:
                results.append(error)
        return results

    def _agree(self, results: list[Any], expected: list[Any]) -> list[bool]:
        return [_same(a, b, self.tolerance) for a, b in zip(results, expected, strict=True)]


@dataclass(frozen=True, kw_only=True)
class NumberExercise(Exercise):
    """A number, or a few, to work out to within the relative `tolerance`.

    `mistakes` maps what to tell the reader to the answer that the mistake leads to.
    """

    answer: Any
    mistakes: Mapping[str, Any]
    praise: str
    tolerance: float = 0.01

    def _judge(self, attempt: Any) -> Feedback:
        if _same(attempt, self.answer, self.tolerance):
            return Feedback("right", self.praise)
        for message, mistake in self.mistakes.items():
            if _same(attempt, mistake, self.tolerance):
                return Feedback("wrong", message)
        numbers, count = _as_numbers(attempt), np.size(self.answer)
        if numbers is None or numbers.shape != np.shape(self.answer) or np.isnan(numbers).any():
            wanted = "one number" if count == 1 else f"a list of {count} numbers"
            return Feedback("wrong", f"The answer is {wanted}, and you gave {_brief(attempt)}.")
        pairs = enumerate(zip(numbers.ravel(), np.ravel(self.answer), strict=True), start=1)
        place, (given, right) = next(p for p in pairs if not _same(*p[1], self.tolerance))
        which = "Your answer" if count == 1 else f"Number {place}"
        size = "large" if given > right else "small"
        return Feedback("wrong", f"{which}, {given:g}, is too {size}. The hint gives a first step.")


@dataclass(frozen=True, kw_only=True)
class ChoiceExercise(Exercise):
    """One option to pick. `options` maps each, the right `answer` too, to its explanation."""

    answer: str
    options: Mapping[str, str]

    def _judge(self, attempt: Any) -> Feedback:
        for option, explanation in self.options.items():
            if str(attempt).strip(" ().").casefold() == option.casefold():
                return Feedback("right" if option == self.answer else "wrong", explanation)
        return Feedback("wrong", f"Answer with one of {', '.join(map(repr, self.options))}.")


def _is_blank(value: Any) -> bool:
    if isinstance(value, tuple | list):
        return any(part is ... for part in value)
    if isinstance(value, Exception):  # arithmetic on a ... that is still there
        return isinstance(value, NotImplementedError) or "'ellipsis'" in str(value)
    return value is None or value is ...


def _as_numbers(value: Any) -> np.ndarray | None:
    try:
        array = np.asarray(value)
        return None if array.dtype.kind in "USc" or value is None else array.astype(float)
    except (TypeError, ValueError, OverflowError):
        return None


def _same(given: Any, right: Any, tolerance: float) -> bool:
    if isinstance(right, Exception | str):
        return type(given) is type(right) and (isinstance(right, Exception) or given == right)
    if isinstance(right, tuple) and isinstance(given, tuple | list):
        pairs = zip(given, right, strict=False)
        return len(given) == len(right) and all(_same(a, b, tolerance) for a, b in pairs)
    a, b = _as_numbers(given), _as_numbers(right)
    if a is None or b is None or a.shape != b.shape:
        return False
    return bool(np.allclose(a, b, rtol=tolerance, atol=1e-9, equal_nan=True))


def _difference(given: Any, right: Any) -> str:
    if isinstance(given, Exception):
        return f"Your function raised {type(given).__name__}: {given}"
    a, b = _as_numbers(given), _as_numbers(right)
    if a is not None and b is not None and a.shape != b.shape:
        shapes = [f"an array of shape {x.shape}" if x.ndim else "one number" for x in (a, b)]
        return f"Your function returned {shapes[0]}, and it should return {shapes[1]}."
    return f"Your function returned {_brief(given)}, and it should return {_brief(right)}."


def _brief(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_brief, value))})"
    if isinstance(value, float | np.ndarray | np.number):
        text = np.array2string(
            np.asarray(value), precision=6, threshold=12, edgeitems=2, separator=", "
        )
        return " ".join(text.split())
    return getattr(value, "__name__", None) or f"{value!r:.80}"

"""Answer for the course's models: factor each training set once, and solve every setting."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from lecture_utils.data.checks import Floats, check_data
from lecture_utils.evaluation.question import Answer, Question, Selection
from lecture_utils.fitting.exact.batches import MEMORY_SIZED, batches
from lecture_utils.fitting.exact.monomials import count_terms
from lecture_utils.fitting.exact.reduced import Reduced
from lecture_utils.fitting.sweep import Sweep


@dataclass(frozen=True)
class Factoring:
    """A `Predictor` whose answers are worked out only as they are read, which saves memory."""

    sweep: Sweep

    def __len__(self) -> int:
        return self.sweep.size

    def check_data(
        self, X: Any, y: ArrayLike, names: tuple[str, str] = ("X", "y")
    ) -> tuple[Floats, Floats]:
        return check_data(X, y, names)

    def batches(self, sets: int, rows: int, columns: int, share_x: bool = False) -> list[slice]:
        self.sweep.check_shape(rows, columns)
        terms = count_terms(columns, self.sweep.degree) + columns
        if share_x and self.sweep.is_linear:  # every batch factors X again, so keep them few
            return batches(sets, rows + len(self) * terms, 2 * MEMORY_SIZED)
        return batches(sets, (rows + len(self)) * terms, MEMORY_SIZED)

    def predict(self, questions: Iterable[Question], sets: int) -> list[Answer]:
        return [self._answer(question) for question in questions]

    def _answer(self, question: Question) -> Answer:
        reduced = Reduced.from_rows(_values(question.X), question.y, self.sweep.degree)
        return map(self.sweep.solve(reduced).predict, map(_values, question.asked))


def _values(selection: Selection) -> Floats:
    return selection.table.take(selection.rows, axis=0)

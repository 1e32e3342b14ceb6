"""Checked exercises. `checking` is the mechanism, and each chapter's module holds its exercises."""

from lecture_utils.exercises.checking import (
    ChoiceExercise,
    CodeExercise,
    Exercise,
    Feedback,
    NumberExercise,
)

__all__ = ["ChoiceExercise", "CodeExercise", "Exercise", "Feedback", "NumberExercise"]

import numpy as np
import pytest

from lecture_utils.exercises import ChoiceExercise, CodeExercise, NumberExercise

MEAN = CodeExercise(
    solution=lambda rows: rows.mean(axis=0),
    cases=[(np.array([[1.0, 2], [2, 1]]),), (np.arange(6.0).reshape(2, 3),)],
    mistakes={"Wrong axis.": lambda rows: rows.mean(axis=1)},
    praise="Good.",
)
PAIR = NumberExercise(answer=[1, 4], mistakes={"Not squared.": [1, 2]}, praise="Good.")
PICK = ChoiceExercise(answer="b", options={"a": "No, because.", "b": "Yes, because."})


def spoils_its_input(rows):
    rows /= len(rows)
    return rows.sum(axis=0)


def unwritten(rows):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("exercise", "attempt", "status", "words"),
    [
        (MEAN, lambda rows: ..., "not attempted", "returns nothing"),
        (MEAN, lambda rows: None, "not attempted", "returns nothing"),
        (MEAN, lambda rows: rows - ..., "not attempted", "returns nothing"),
        (MEAN, unwritten, "not attempted", "returns nothing"),
        (MEAN, lambda rows: list(sum(rows) / len(rows)), "right", "Good."),
        (MEAN, spoils_its_input, "right", "Good."),
        (MEAN, lambda rows: np.mean(rows.T, 0), "wrong", "Wrong axis."),
        (MEAN, lambda rows: [1.5, 1.5], "wrong", "should return an array of shape (3,)"),
        (MEAN, lambda rows: rows.mean(), "wrong", "returned one number"),
        (MEAN, lambda rows: rows.sum(0), "wrong", "[3., 3.], and it should return [1.5, 1.5]"),
        (MEAN, lambda rows: rows[5], "wrong", "raised IndexError"),
        (MEAN, lambda: 1, "wrong", "raised TypeError"),
        (MEAN, 1.5, "wrong", "without parentheses"),
        (PAIR, ..., "not attempted", "Replace"),
        (PAIR, [1, ...], "not attempted", "Replace"),
        (PAIR, (1.001, 4), "right", "Good."),
        (PAIR, [1, 2], "wrong", "Not squared."),
        (PAIR, [1, 5], "wrong", "Number 2, 5, is too large"),
        (PAIR, "1, 4", "wrong", "a list of 2 numbers"),
        (PICK, " B ", "right", "Yes, because."),
        (PICK, "a", "wrong", "No, because."),
        (PICK, 2, "wrong", "one of 'a', 'b'"),
    ],
)
def test_feedback(exercise, attempt, status, words):
    feedback = exercise.assess(attempt)
    assert feedback.status == status and words in feedback.message


def test_check_prints_and_returns_nothing(capsys):
    assert PICK.check("b") is None
    assert capsys.readouterr().out == "✓ Right. Yes, because.\n"

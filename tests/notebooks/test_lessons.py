"""Every lesson has its parts, and its exercises work exactly as the notebook shows them."""

import ast
import re
from importlib import import_module

import matplotlib as mpl
import nbformat
import pytest

from lecture_utils import explore
from lecture_utils.exercises import ChoiceExercise, CodeExercise, Exercise
from tools.lessons import all_lessons

NOTEBOOKS = {path.name[:2]: nbformat.read(path, 4).cells for path in all_lessons()}


def tagged(number, tag):
    return [i for i, cell in enumerate(NOTEBOOKS[number]) if tag in cell.metadata.get("tags", [])]


def exercises_of(number):
    module = import_module(f"lecture_utils.exercises.chapter{number}")
    return {name: value for name, value in vars(module).items() if isinstance(value, Exercise)}


@pytest.mark.parametrize("number", NOTEBOOKS)
def test_a_lesson_has_every_part(number):
    text = "\n".join(cell.source for cell in NOTEBOOKS[number])
    for part in ("**Time:**", "lu.explore.", "**Predict", "**Things to try**", "## Recap"):
        assert part in text
    assert re.search(r"\]\([\w./]+\.(ipynb|md)\)", NOTEBOOKS[number][-1].source)
    assert sum(NOTEBOOKS[number][i].source.count("<details>") for i in tagged(number, "quiz")) >= 3
    assert len(tagged(number, "exercise")) >= 3
    assert any(isinstance(e, CodeExercise) for e in exercises_of(number).values())


def test_every_explorer_is_in_a_lesson():
    code = "\n".join(cell.source for cells in NOTEBOOKS.values() for cell in cells)
    shown = set(re.findall(r"lu\.explore\.([a-z]\w+)\(", code))
    assert shown == {name for name in explore.__all__ if name.islower()}


@pytest.mark.parametrize("number", NOTEBOOKS)
def test_exercises_start_blank_and_their_solutions_pass(number, capsys):
    cells, checked = NOTEBOOKS[number], set()
    for position in tagged(number, "exercise"):
        blank, folded, namespace = cells[position].source, cells[position + 1].source, {}
        assert "<summary>Hint</summary>" in folded
        after_solution = folded.split("<summary>Solution</summary>")[1]
        solution = re.search(r"```python\n(.*?)```", after_solution, re.DOTALL)[1]
        check = ast.unparse(ast.parse(blank).body[-1])
        checked.add(re.match(r"exercises\.(\w+)\.check", check)[1])
        with mpl.rc_context():
            exec(cells[tagged(number, "setup")[0]].source, namespace)
        capsys.readouterr()
        exec(blank, namespace)
        assert "○ Not attempted" in capsys.readouterr().out, check
        exec(f"{solution}\n{check}", namespace)
        assert "✓ Right" in capsys.readouterr().out, check
    assert checked == set(exercises_of(number))


@pytest.mark.parametrize("number", NOTEBOOKS)
def test_each_usual_mistake_fails_with_its_own_message(number):
    for name, exercise in exercises_of(number).items():
        if isinstance(exercise, ChoiceExercise):
            options = exercise.options.items()
            mistakes = {why: option for option, why in options if option != exercise.answer}
        else:
            mistakes = exercise.mistakes
        assert mistakes, name
        for message, mistake in mistakes.items():
            feedback = exercise.assess(mistake)
            assert (feedback.status, feedback.message) == ("wrong", message), name


def test_the_map_gives_each_lessons_own_time():
    start = "\n".join(cell.source for cell in NOTEBOOKS["00"])
    on_map = dict(re.findall(r"\((\d\d)_\w+\.ipynb\) \|.*\| (\d+) \|", start))
    texts = {number: str([c.source for c in cells]) for number, cells in NOTEBOOKS.items()}
    stated = {
        number: re.search(r"Time:\*\* about (\d+)", text)[1] for number, text in texts.items()
    }
    assert on_map | {"00": stated["00"]} == stated

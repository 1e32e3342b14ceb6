import pytest

from tools import lessons


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name in ("03_b", "00_a", "03_b-Copy1", "Untitled"):
        (tmp_path / f"{name}.ipynb").touch()
    monkeypatch.setattr(lessons, "NOTEBOOKS", tmp_path)


def test_readers_own_notebooks_are_not_lessons():
    assert [path.stem for path in lessons.find_lessons([])] == ["00_a", "03_b"]


@pytest.mark.parametrize("name", ["3", "03"])
def test_a_number_names_a_lesson(name):
    assert lessons.find_lesson(name).stem == "03_b"


@pytest.mark.parametrize("name", ["", "99", "missing.ipynb"])
def test_an_unknown_lesson_lists_the_known_ones(name):
    with pytest.raises(SystemExit, match=r"03_b\.ipynb"):
        lessons.find_lesson(name)

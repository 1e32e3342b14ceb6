import platform
import subprocess
import sys

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from lecture_utils_jupyter import WIDGET_VIEW
from tools.lessons import ROOT


def write(path, *sources):
    nbformat.write(new_notebook(cells=[new_code_cell(source) for source in sources]), path)
    return path


def refresh(*paths):
    command = [sys.executable, "-m", "tools.notebooks", *paths]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")


def test_a_second_run_changes_nothing(tmp_path):
    sources = [
        "print('a', flush=True)\nprint( 'b' )  \n",
        "import ipywidgets\nipywidgets.IntSlider()",
        "from tqdm import trange\nsum(trange(3))",
    ]
    path = write(tmp_path / "a.ipynb", *sources)
    assert refresh(path).returncode == 0
    first = path.read_text()
    assert "a.ipynb" in refresh(path).stdout
    assert path.read_text() == first
    assert WIDGET_VIEW not in first
    assert platform.python_version() not in first
    cells = nbformat.read(path, as_version=4).cells
    assert [cell.source for cell in cells] == sources
    assert [output.text for output in cells[0].outputs] == ["a\nb\n"]


def test_unfit_outputs_are_reported_and_leave_the_file_alone(tmp_path):
    paths = [
        write(tmp_path / "error.ipynb", "1 / 0"),
        write(tmp_path / "noisy.ipynb", "import warnings\nwarnings.warn('careful')", "object()"),
    ]
    before = [path.read_bytes() for path in paths]
    run = refresh(*paths)
    assert run.returncode == 1
    for complaint in ("ZeroDivisionError", "Cell 1 warns", "Cell 2 shows <object at 0x"):
        assert complaint in run.stderr
    assert [path.read_bytes() for path in paths] == before


def test_an_edit_saved_during_the_run_is_kept(tmp_path):
    path = write(tmp_path / "a.ipynb", "import pathlib\npathlib.Path('a.ipynb').write_text('mine')")
    assert "edited during the run" in refresh(path).stderr
    assert path.read_text() == "mine"

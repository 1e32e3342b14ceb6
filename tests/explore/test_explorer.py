import gc
import json
import subprocess
import sys
import zlib
from base64 import b64decode
from io import BytesIO

import matplotlib as mpl
import nbformat
import pytest
from matplotlib import pyplot
from nbclient import NotebookClient
from PIL import Image

import lecture_utils as lu
from lecture_utils.explore import Choice, Drag, Explorer, Resample, Slider
from lecture_utils.explore.live import widget
from tests.drawn import line


def slope_explorer(calls=None, **options):
    def draw(axes, slope, limits, sample):
        if calls is not None:
            calls.append((slope, limits, sample))
        axes[0].plot([0, 1], [sample, sample + 1 / (3 - slope) * slope], label=f"slope {slope > 1}")
        axes[0].set_title(f"slope {slope}")
        lu.plot.legend(axes[0])
        if limits == "fixed":
            axes[0].set(xlim=(0, 1), ylim=(0, 3))

    controls = {
        "slope": Slider("slope", [0, 0.5, 1, 2, 3], 1, in_book=[0, 2]),
        "limits": Choice("limits", ["fixed", "free"]),
        "sample": Resample(resets=["slope"]),
    }
    return Explorer("a line", draw, controls, widths=[1], height=2, **options)


def ask(explorer, at, want, view="a view"):
    """What the kernel answers the script."""
    if explorer._widget is None:
        explorer._repr_mimebundle_()
    sent = []
    explorer._widget.send = lambda _, packets: sent.extend(packets)
    explorer._widget._handle_custom_msg({"view": view, "at": at, "want": want}, [])
    return json.loads(zlib.decompress(sent[0])) if sent else None


@pytest.mark.parametrize("steady", [False, True])
@pytest.mark.parametrize("limits", ["fixed", "free"])
def test_the_axes_hold_the_last_setting_alone(limits, steady):
    explorer = slope_explorer(steady=steady).set(slope=2, limits=limits).set(slope=0).set(slope=0.5)
    assert line(explorer.axes[0], "slope False")[1] == pytest.approx([0, 0.2])
    assert len(explorer.axes[0].lines) == 1
    assert (explorer.axes[0].get_ylim()[1] < 0.3) == (limits == "free")


def test_a_log_scale_and_a_colour_bar_do_not_linger():
    def draw(axes, scale):
        if scale == "log":
            axes[0].set_yscale("log")
        axes[0].figure.colorbar(axes[0].scatter([1, 2], [1, 2], c=[1, 2]))

    explorer = Explorer("", draw, {"scale": Choice("scale", ["linear", "log"])}, widths=[1])
    first = explorer.frame("0")
    assert explorer.set(scale="log").frame("0") == first
    assert len(explorer.axes[0].figure.axes) == 2


def test_each_action_draws_once():
    calls = []
    explorer = slope_explorer(calls).set(slope=0.6, limits="free")
    assert explorer.axes
    explorer.reset()
    assert calls == [(1, "fixed", 0), (0.5, "free", 0), (1, "fixed", 0)]


def test_a_frame_computed_ahead_leaves_the_readers_setting_in_the_axes():
    explorer = slope_explorer(steady=True)
    assert list(ask(explorer, at="3,0,0", want="1,0,0")["frames"]) == ["1,0,0"]
    assert explorer.values["slope"] == 2 and explorer.axes[0].get_title() == "slope 2"


def test_nothing_is_computed_ahead_while_a_cell_runs(monkeypatch):
    monkeypatch.setattr(widget._session(), "is_running_a_cell", True)
    assert ask(slope_explorer(), at="3,0,0", want="1,0,0") is None
    assert ask(slope_explorer(), at="3,0,0", want="3,0,0") is not None


def test_each_view_gets_each_part_once():
    explorer = slope_explorer(steady=True)
    first, second = (ask(explorer, setting, setting)["parts"] for setting in ("0,0,0", "1,0,0"))
    assert second and not first.keys() & second.keys()
    other = ask(explorer, "1,0,0", "1,0,0", view="another")["parts"]
    assert other.keys() == explorer.frame("1,0,0")[1].keys()


def test_explorers_share_nothing_and_leave_matplotlib_alone():
    before = dict(mpl.rcParams), pyplot.get_fignums()
    first, second = slope_explorer(), slope_explorer()
    first.set(slope=2)
    assert second.values["slope"] == 1 and first.still() != second.still()
    assert (dict(mpl.rcParams), pyplot.get_fignums()) == before


def test_it_shows_itself_as_a_widget_a_still_and_stable_text():
    bundle, _ = slope_explorer()._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert bundle["text/plain"] == "<Explorer: a line>"
    assert Image.open(BytesIO(b64decode(bundle["image/png"]))).size == (1600, 320)


@pytest.mark.parametrize("steady", [False, True])
def test_a_failed_drawing_says_so_and_spoils_no_other(steady):
    explorer = slope_explorer(steady=steady)
    good = explorer.frame("3,0,0")
    assert "division by zero" in ask(explorer, "4,0,0", "4,0,0")["frames"]["4,0,0"]["error"]
    with pytest.raises(ZeroDivisionError):
        explorer.set(slope=3)
    assert explorer.frame("3,0,0") == good


def test_unknown_controls_and_values_are_named():
    with pytest.raises(ValueError, match="Use one of: 'slope', 'limits', 'sample'"):
        slope_explorer().set(slop=1)
    with pytest.raises(ValueError, match="limits is 'loose'"):
        slope_explorer().set(limits="loose")
    with pytest.raises(ValueError, match="dragged slider is 'limits'"):
        slope_explorer(drag=Drag("slope", "limits"))


def test_the_books_steps_include_the_start():
    assert slope_explorer().for_book().controls["slope"].values == [0, 1, 2]


def test_a_thousand_moves_leak_nothing():
    def draw(axes, slope):
        axes[0].plot([0, slope], label=f"steep: {slope > 1}")
        axes[0].set_ylim(0, 2)
        lu.plot.legend(axes[0])

    controls = {"slope": Slider("slope", range(3))}
    explorer = Explorer("small", draw, controls, widths=[1], height=1.5, steady=True)

    def objects_after(moves):
        for move in range(moves):
            explorer.set(slope=2 if move % 100 == 0 else move % 2)
        gc.collect()
        return len(gc.get_objects())

    warm = objects_after(100)
    assert objects_after(1000) - warm < 500


def test_running_a_cell_again_lets_go_of_its_last_explorer():
    program = """
import gc, tracemalloc
import lecture_utils as lu
from matplotlib.figure import Figure

def memory_after(runs):
    for _ in range(runs):
        get_ipython().run_cell("lu.explore.double_descent()", store_history=True, cell_id="same")
    gc.collect()
    return tracemalloc.get_traced_memory()[0]

memory_after(3)
tracemalloc.start()
before = memory_after(1)
assert memory_after(4) - before < 4 * 500_000
assert sum(type(thing) is Figure for thing in gc.get_objects()) <= 2
"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(program)])
    NotebookClient(notebook, kernel_name="python3").execute()
    assert sum("image/png" in o.get("data", {}) for o in notebook.cells[0].outputs) == 8


def test_a_chapter_can_import_from_the_package_as_the_teaching_guide_does():
    program = """
import sys
class Watcher:
    def find_spec(self, name, *_):
        if name.startswith("lecture_utils.explore.chapter"):
            from lecture_utils.explore import Choice, Explorer, Resample, Slider
            print(name)
sys.meta_path.insert(0, Watcher())
import lecture_utils.explore
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.returncode == 0 and "chapter00" in run.stdout, run.stderr

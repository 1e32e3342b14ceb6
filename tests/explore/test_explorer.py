import gc
from base64 import b64decode
from io import BytesIO

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import pyplot
from PIL import Image

import lecture_utils as lu
from lecture_utils.explore import Choice, Explorer, Resample, Slider
from tests.drawn import line


def slope_explorer(calls=None):
    def draw(axes, slope, limits, sample):
        if calls is not None:
            calls.append((slope, limits, sample))
        axes[0].plot([0, 1], [sample, sample + 1 / (3 - slope) * slope], label=f"slope {slope > 1}")
        axes[0].set_title(f"slope {slope}")
        lu.plot.legend(axes[0])
        if limits == "fixed":
            axes[0].set(xlim=(0, 1), ylim=(0, 3))

    controls = {
        "slope": Slider("slope", [0, 0.5, 1, 2, 3], 1),
        "limits": Choice("limits", ["fixed", "free"]),
        "sample": Resample(resets=["slope"]),
    }
    return Explorer("a line", draw, controls, widths=[1], height=2)


@pytest.mark.parametrize("limits", ["fixed", "free"])
def test_the_quick_picture_is_the_one_that_a_full_redraw_gives(limits):
    explorer = slope_explorer().set(slope=2, limits=limits).set(slope=0).set(slope=0.5)
    agg = explorer.canvas.figure.canvas
    quick = np.array(agg.buffer_rgba(), dtype=int)
    explorer.canvas.figure.set_layout_engine("none")
    agg.draw()
    assert np.abs(quick - np.array(agg.buffer_rgba())).mean() < 0.05
    assert line(explorer.axes[0], "slope False")[1] == pytest.approx([0, 0.2])
    assert (explorer.axes[0].get_ylim()[1] < 0.3) == (limits == "free")


def test_each_action_draws_once():
    calls = []
    explorer = slope_explorer(calls)
    explorer.widgets["slope"].value = 2
    explorer.widgets["sample"].click()
    explorer.set(slope=0.6, limits="free")
    explorer.reset_button.click()
    start = (1, "fixed", 0)
    assert calls == [start, (2, "fixed", 0), (1, "fixed", 1), (0.5, "free", 1), start]
    assert explorer.widgets["limits"].value == "fixed"


def test_explorers_share_nothing_and_leave_matplotlib_alone():
    before = dict(mpl.rcParams), pyplot.get_fignums()
    first, second = slope_explorer(), slope_explorer()
    first.set(slope=2)
    assert second.values["slope"] == 1 and first.picture.value != second.picture.value
    assert (dict(mpl.rcParams), pyplot.get_fignums()) == before


def test_it_shows_itself_as_a_widget_a_still_and_stable_text():
    bundle, _ = slope_explorer()._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert bundle["text/plain"] == "<Explorer: a line>"
    assert Image.open(BytesIO(b64decode(bundle["image/png"]))).size == (1600, 320)


def test_a_failed_drawing_says_so_until_the_next_move():
    explorer = slope_explorer()
    with pytest.raises(ZeroDivisionError):
        explorer.widgets["slope"].value = 3
    assert "division by zero" in explorer.error.value
    explorer.widgets["slope"].value = 2
    assert explorer.error.value == ""


def test_unknown_controls_and_values_are_named():
    with pytest.raises(ValueError, match="Use one of: 'slope', 'limits', 'sample'"):
        slope_explorer().set(slop=1)
    with pytest.raises(ValueError, match="limits is 'loose'"):
        slope_explorer().set(limits="loose")


def test_a_thousand_moves_leak_nothing():
    def draw(axes, slope):
        axes[0].plot([0, slope], label=f"steep: {slope > 1}")
        axes[0].set_ylim(0, 2)
        lu.plot.legend(axes[0])

    explorer = Explorer("small", draw, {"slope": Slider("slope", range(3))}, widths=[1], height=1.5)

    def objects_after(moves):
        for move in range(moves):
            explorer.set(slope=2 if move % 100 == 0 else move % 2)
        gc.collect()
        return len(gc.get_objects())

    warm = objects_after(100)
    assert objects_after(1000) - warm < 500
    assert len(explorer.axes[0].lines) == 1

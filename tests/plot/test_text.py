import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

import lecture_utils as lu
from lecture_utils.plot import text


def draw_with_names(ax, names):
    X = pd.DataFrame([[0, 1], [1, 3], [2, 2]], columns=names)
    lu.plot.coefficient_path(lu.coefficient_path(lu.Ridge(), X, [1, 2, 4]), ax=ax)
    lu.plot.name_axes(ax, *names)
    FigureCanvasAgg(ax.figure).draw()
    return [label.get_text() for label in ax.get_legend().texts]


def test_dollars_and_underscores_stay_text(ax):
    assert draw_with_names(ax, [r"$\bad{$ <b>", "_id"]) == [r"\$\bad{\$ <b>", " _id"]


@pytest.mark.skipif(len(text.font_families()) == 1, reason="no font for Chinese is installed")
def test_chinese_names_render_without_a_missing_glyph(ax):
    assert draw_with_names(ax, ["面积", "价格（元）"]) == ["面积", "价格（元）"]


def test_without_a_font_one_message_says_what_to_install(ax, monkeypatch):
    monkeypatch.setattr(text, "font_families", lambda: ("DejaVu Sans",))
    text._say_what_to_install.cache_clear()
    with pytest.warns(UserWarning, match="Noto Sans CJK") as messages:
        assert draw_with_names(ax, ["面积 m", "价"]) == ["□□ m", "□"]
    assert len(messages) == 1


def test_the_legend_lies_below_the_axes_and_inside_the_figure(ax):
    ax.figure.set_layout_engine("constrained")
    for number in range(7):
        ax.plot([0, 1], label=f"a fairly long name {number}")
    lu.plot.legend(ax)
    FigureCanvasAgg(ax.figure).draw()
    box = ax.get_legend().get_window_extent()
    assert 0 <= box.y0 < box.y1 < ax.bbox.y0 and 0 <= box.x0 < box.x1 <= ax.figure.bbox.x1

"""Lesson 14 runs on awkward tables when only its path and its target change."""

import matplotlib as mpl
import nbformat
import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot

from tools.lessons import find_lesson


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setattr(pyplot, "show", lambda: (pyplot.gcf().canvas.draw(), pyplot.close()))

    def run(table, target="y"):
        names = {"PATH": tmp_path / "table.csv", "TARGET": target}
        table.to_csv(names["PATH"], index=False)
        with mpl.rc_context():
            for cell in nbformat.read(find_lesson("14"), 4).cells:
                if cell.cell_type == "code" and not cell.source.startswith("PATH ="):
                    exec(cell.source, names)
        return names

    return run


def noise(rows, columns):
    values = np.random.default_rng(0).normal(size=(rows, columns + 1))
    return pd.DataFrame(values, columns=[*(f"x{i}" for i in range(columns)), "y"])


def test_copies_stay_together_so_noise_is_not_predictable(run):
    lesson = run(pd.concat([noise(50, 2)] * 3))
    assert not set(lesson["y_train"]) & set(lesson["y_test"])
    assert len(lesson["squared"]) == 10
    assert lesson["against_mean"] == "not clearly better"


def test_coincidences_are_not_copies(run):
    lesson = run((noise(200, 1) > 0).astype(int))
    assert len(set(lesson["case"])) == 200


def test_more_columns_than_rows_end_with_the_lasso(run):
    table = noise(40, 60).eval("y = 5 * x3 + y")
    lesson = run(table)
    assert lesson["final_name"].startswith("lasso")
    assert lesson["against_mean"] == "clearly better"


def test_a_trend_in_time_is_flagged(run):
    time = np.arange(60)
    table = pd.DataFrame({"year": 1960 + time, "y": np.sin(time / 6) + noise(60, 0)["y"] / 20})
    assert run(table)["order_matters"]


def test_text_gaps_and_a_remedy_that_is_no_polynomial(run):
    table = noise(300, 2).eval("y = 5 * (x0 > 0) * (x1 > 0) + y / 10")
    table["kind <$a$>"] = ["p", "q", "r", None, "p"] * 60
    lesson = run(table.rename(columns={"y": "$y_$"}), "$y_$")
    assert len(lesson["y"]) == 240
    assert "trees" in lesson["final_name"]


def test_ten_rows_run_and_nine_are_refused(run):
    lesson = run(noise(10, 2))
    assert lesson["high"] > 10 * lesson["low"]
    with pytest.raises(ValueError, match="10 or more"):
        run(noise(9, 2))

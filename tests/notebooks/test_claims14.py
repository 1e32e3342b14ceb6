"""Lesson 14 is right about the cars, and on other tables when only its settings change."""

from contextlib import redirect_stdout
from io import StringIO

import matplotlib as mpl
import nbformat
import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import GroupKFold, cross_val_score

import lecture_utils as lu
from tools.lessons import find_lesson

CELLS = [cell for cell in nbformat.read(find_lesson("14"), 4).cells if cell.cell_type == "code"]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setattr(pyplot, "show", lambda: (pyplot.gcf().canvas.draw(), pyplot.close()))

    def run(table=None, draw=True, **settings):
        names = {}
        if table is not None:
            settings = {"PATH": tmp_path / "table.csv", "TARGET": "y"} | settings
            table.to_csv(settings["PATH"], index=False)
        with mpl.rc_context(), redirect_stdout(StringIO()) as printed:
            for cell in CELLS:
                is_extra = "hide-input" in cell.metadata.get("tags", []) or "laplace" in cell.source
                if draw or not is_extra:
                    exec(cell.source, names)
                    names |= settings
        return names | {"printed": printed.getvalue()}

    return run


def noise(rows, columns, seed=0):
    values = np.random.default_rng(seed).normal(size=(rows, columns + 1))
    return pd.DataFrame(values, columns=[*(f"x{i}" for i in range(columns)), "y"])


def test_what_the_text_says_of_the_cars(run):
    lesson = run()
    report, diagnosis = lesson["report"], lesson["diagnosis"]
    assert lesson["closest"] == "weight"
    assert diagnosis.verdict == "underfit" and diagnosis.bias2 > 5 * diagnosis.variance
    assert lesson["best"].model.degree == 3 and diagnosis.remedies[-1].change == "degree 3"
    assert set(report.importances.index[:2]) == {"model_year", "weight"}
    assert "origin" in report.importances.index[-2:]
    assert (round(report.baseline_error**0.5), round(report.test_error**0.5)) == (8, 3)
    assert "row 383 of the file" in report.cautions[0]
    assert "diesel" in lu.AUTO_MPG_PATH.read_text().splitlines()[383 - 1]
    order = lu.check_order(lesson["model"], lesson["held"])
    assert round(order.last_error / order.shuffled_error) == 3
    assert "not for later ones" in report.holds_for
    assert [round(part.mean()) for part in np.split(lesson["y_train"].to_numpy(), [-63])] == [
        21,
        32,
    ]


def test_a_dropped_column_is_gone(run):
    assert not run(draw=False, DROP=["origin"])["X"].columns.str.startswith("origin").any()


def test_patients_are_groups_and_no_features(run):
    table = (
        noise(60, 2).loc[np.arange(240) // 4].assign(patient=lambda t: t.index.map("P{}".format))
    )
    table["y"] += np.random.default_rng(1).normal(0, 0.1, 240)
    lesson = run(table, GROUP="patient")
    held, patient = lesson["held"], lesson["table"]["patient"]
    assert list(lesson["X"]) == ["x0", "x1"]
    assert not set(patient[held.y_train.index]) & set(patient[held.y_test.index])
    assert lesson["report"].holds_for.startswith("rows of a new patient")
    assert not lesson["report"].beats_baseline


def test_a_forecast_is_tested_on_later_rows_and_says_so(run):
    lesson = run(TIME="model_year")
    held = lesson["held"]
    years = held.X_train["model_year"].to_numpy()
    assert years.max() < held.X_test["model_year"].min()
    assert all(years[past].max() < years[ahead].min() for past, ahead in held.cv)
    assert lesson["report"].holds_for == "rows with a later model_year"
    assert "shuffled" not in repr(lu.check_order(lesson["model"], held))


def test_the_targets_logarithm_is_a_leak_in_the_report(run):
    table = noise(80, 2).eval("y = exp(x0 / 2 + y / 4)").eval("log_y = log(y)")
    assert "follows almost exactly from log_y" in " ".join(repr(run(table)["report"]).split())


def test_an_exact_sum_is_a_leak_and_no_drift(run):
    lesson = run(noise(80, 3).eval("y = x0 + x2"))
    assert lesson["report"].holds_for == "more rows like these"
    assert lesson["report"].test_error == 0
    (caution,) = lesson["report"].cautions
    assert "from x0, x2." in caution


def test_a_forest_has_its_own_name_and_errors(run):
    forest = RandomForestRegressor(10, random_state=0)
    lesson = run(noise(200, 2).eval("y = 5 * (x0 > 0) * (x1 > 0) + y"), MODEL=forest)
    folds = {"cv": GroupKFold(5, shuffle=True, random_state=0), "groups": lesson["held"].groups}
    data = lesson["X_train"], lesson["y_train"]
    error = -cross_val_score(forest, *data, scoring="neg_mean_squared_error", **folds).mean()
    assert f"Start: {forest!r}, with validation MSE {error:.3g}" in lesson["printed"]
    assert "line" not in repr(lesson["report"]).replace("Baseline", "")


def flats(seed):
    """A curved truth, so that polynomials are tempting, and a district of 1 to 6 rows."""
    rng = np.random.default_rng(seed)
    n = rng.integers(120, 400)
    district = rng.choice(4, n)
    district[rng.choice(n, rng.integers(1, 7), replace=False)] = 4
    area, age = rng.uniform(40, 150, n), rng.uniform(0, 30, n)
    price = area * np.array([5, 7, 9, 4, 8])[district] * (1 - age / 100) + rng.normal(0, 30, n)
    return pd.DataFrame(
        {"district": np.array(list("abcde"))[district], "area": area, "age": age, "y": price}
    )


@pytest.mark.parametrize("seed", range(30))
def test_a_rare_category_never_makes_the_final_model_far_worse_than_the_line(run, seed):
    lesson = run(flats(seed), draw=False)
    line = lu.report(lu.LeastSquares(), lesson["held"])
    assert lesson["report"].test_error < 1.5 * line.test_error


def test_copies_stay_together_so_noise_is_not_predictable(run):
    lesson = run(pd.concat([noise(50, 2)] * 3))
    assert not set(lesson["y_train"]) & set(lesson["held"].y_test)
    assert len(set(lesson["held"].test_cases)) == 10
    assert not lesson["report"].beats_baseline


def test_coincidences_are_not_copies(run):
    assert len(set(run((noise(200, 1) > 0).astype(int))["held"].groups)) == 160


def test_more_columns_than_rows_end_with_the_one_that_matters(run):
    report = run(noise(40, 60).eval("y = 5 * x3 + y"))["report"]
    assert report.beats_baseline and report.importances.index[0] == "x3"


def test_a_trend_in_time_is_flagged(run):
    time = np.arange(60)
    table = pd.DataFrame({"year": 1960 + time, "y": np.sin(time / 6) + noise(60, 0)["y"] / 20})
    assert "not for later ones" in run(table)["report"].holds_for


def test_text_gaps_and_a_remedy_that_is_no_polynomial(run):
    table = noise(300, 2).eval("y = 5 * (x0 > 0) * (x1 > 0) + y / 10")
    table["kind <$a$>"] = ["p", "q", "r", None, "p"] * 60
    lesson = run(table.rename(columns={"y": "$y_$"}), TARGET="$y_$")
    assert len(lesson["y"]) == 300
    assert "tree" in lesson["name"].lower()


def test_ten_rows_run_and_nine_are_refused(run):
    report = run(noise(10, 2))["report"]
    assert report.high > 10 * report.low
    with pytest.raises(ValueError, match="10 or more"):
        run(noise(9, 2))

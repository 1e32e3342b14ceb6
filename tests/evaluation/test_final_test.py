import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.inspection import permutation_importance

import lecture_utils as lu


def study(n=400, **options):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(n, 3)), columns=["a", "b", "idle"])
    table["kind"] = rng.choice(list("pqr"), n)
    table["day"] = (pd.Timestamp("2024") + pd.to_timedelta(rng.integers(50, size=n), "D")).astype(
        str
    )
    table["y"] = 3 * table.a + table.b + 4 * (table.kind == "q") + rng.normal(size=n)
    return table, lu.hold_out(*lu.prepare(table, "y"), table, **options)


def test_the_interval_is_chi_squared_and_holds_the_true_mse_19_times_in_20():
    assert lu.mse_interval([1, 2, 3]) == pytest.approx(
        (2, *(6 / stats.chi2.ppf([0.975, 0.025], 3)))
    )
    intervals = map(lu.mse_interval, np.random.default_rng(0).normal(size=(1000, 20)) ** 2)
    assert 0.94 < np.mean([low < 1 < high for _, low, high in intervals]) < 0.98


def test_the_report_is_a_plain_fit_and_test():
    _, held = study()
    report, fitted = lu.report(lu.Ridge(), held), lu.Ridge().fit(held.X_train, held.y_train)
    assert report.test_error == pytest.approx(lu.mse(held.y_test, fitted.predict(held.X_test)))
    assert report.baseline_error == pytest.approx(lu.mse(held.y_test, held.y_train.mean()))
    assert report.beats_baseline and not report.cautions
    assert "Relies on    a, kind, b\n" in repr(report)
    theirs = permutation_importance(
        fitted,
        held.X_test,
        held.y_test,
        scoring="neg_mean_squared_error",
        n_repeats=20,
        random_state=0,
    )
    assert report.importances[["a", "b"]].tolist() == pytest.approx(
        theirs.importances_mean[:2], 0.15
    )
    # Shuffling a term adds twice its variance. The two 0/1 columns of kind count as one.
    assert report.importances["kind"] == pytest.approx(2 * 16 * 2 / 9, rel=0.3)


def test_a_row_that_dominates_the_error_is_named():
    table, held = study()
    label = held.y_test.index[5]
    table.loc[label, "y"] = 99
    report = lu.report(lu.Ridge(), lu.hold_out(*lu.prepare(table, "y")))
    assert f"(index {label}), where y is 99" in report.cautions[0]


def test_dates_in_any_order_decide_which_rows_are_later():
    table, held = study(time="day")
    train, test = (table.day[y.index].to_numpy() for y in (held.y_train, held.y_test))
    assert train.max() < test.min() and len(set(test)) == 10
    assert all(train[past].max() < train[ahead].min() for past, ahead in held.cv)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"group": "knd"}, "no column 'knd'"),
        ({"group": "kind"}, "only 3 cases"),
        ({"time": "kind"}, "no order in time"),
    ],
)
def test_a_split_that_cannot_be_made_is_explained(options, message):
    with pytest.raises(ValueError, match=message):
        study(**options)


def test_long_names_wrap_and_stay_text(ax):
    table, _ = study()
    name = "How satisfied were you, on a scale from 1 to 10, with the $price$ of the last delivery?"
    held = lu.hold_out(*lu.prepare(table.rename(columns={"a": name}), "y"))
    lu.plot.data(held.X_train[name], held.X_train[name], ax=ax)
    report = lu.report(lu.Ridge(), held)
    bars = lu.plot.importances(report, ax=ax.figure.add_subplot())
    ax.figure.draw_without_rendering()
    assert ax.yaxis.label.get_window_extent().height < ax.figure.bbox.height
    assert ax.get_xlabel().replace("\n", " ").replace("\\", "") == name
    assert bars.get_yticklabels()[0].get_text().count("\n") == 1
    assert [bar.get_width() for bar in bars.patches] == report.importances.tolist()


def test_the_order_check_seldom_raises_a_false_alarm():
    alarms = 0
    for seed in range(100):
        table = pd.DataFrame(np.random.default_rng(seed).normal(size=(60, 3)), columns=list("aby"))
        alarms += lu.check_order(lu.Ridge(), lu.hold_out(table[["a", "b"]], table.y)).matters
    assert alarms <= 5


def test_a_group_stays_whole_however_it_is_spelt():
    table, _ = study()
    table["who"] = [
        f"Person {row % 20}" if row < 200 else f"person  {row % 20} " for row in range(400)
    ]
    held = lu.hold_out(table[["a"]], table.y, table, group="who")
    assert not set(held.y_train.index % 20) & set(held.y_test.index % 20)


def test_clock_times_and_rows_that_do_not_pair_up_are_refused():
    table, _ = study()
    table["clock"] = [f"{row % 24}:30" for row in range(400)]
    with pytest.raises(ValueError, match="whole dates"):
        lu.hold_out(table[["a"]], table.y, table, time="clock")
    with pytest.raises(ValueError, match="different indexes"):
        lu.hold_out(table[["a"]], table.y.sort_values())

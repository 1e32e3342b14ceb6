import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    ShuffleSplit,
    TimeSeriesSplit,
    cross_val_predict,
    cross_validate,
)
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeRegressor

import lecture_utils as lu

x = np.linspace(0, 15, 100)
y = x + x**0.1 + 2 * np.random.RandomState(42).normal(size=100)
CARS = lu.load_auto_mpg()
FOLDS = KFold(5, shuffle=True, random_state=0)


def table(rows, columns, truth, noise_sd=1.0):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, columns))
    return X, truth(X) + noise_sd * rng.normal(size=rows)


def measured(result):
    return [remedy for remedy in result.remedies if not remedy.is_extrapolation]


def refitted(model, X, y, cv=FOLDS, groups=None):
    scores = cross_validate(
        model, X, y, cv=cv, groups=groups, scoring="neg_mean_squared_error", return_train_score=True
    )
    return -scores["train_score"].mean(), -scores["test_score"].mean()


@pytest.mark.parametrize(
    ("degree", "data", "verdict"),
    [
        (1, (x, y), "good"),
        (15, (x, y), "overfit"),
        (1, (CARS.horsepower, CARS.mpg), "underfit"),
        (2, (CARS.horsepower, CARS.mpg), "good"),
    ],
)
@pytest.mark.parametrize("cv", [5, 10, "loo"])
def test_agrees_with_the_lessons(degree, data, verdict, cv):
    result = lu.diagnose(lu.LeastSquares(degree), *data, cv=cv)
    assert result.verdict == verdict
    assert verdict != "good" or not any(remedy.is_clear for remedy in result.remedies)


def test_leave_one_out_gives_the_published_errors():
    result = lu.diagnose(lu.LeastSquares(1), CARS.horsepower, CARS.mpg, cv="loo")
    assert result.validation_error == pytest.approx(24.23151, abs=1e-5)
    assert result.remedies[0].model.degree == 2
    assert result.remedies[0].gain == pytest.approx(24.23151 - 19.24821, abs=2e-5)
    assert "Splines" in result.skipped[0]


@pytest.mark.parametrize(
    ("model", "cv", "groups"),
    [
        (lu.LeastSquares(15), FOLDS, None),
        (lu.Ridge(300, 4), ShuffleSplit(3, test_size=0.4, random_state=0), None),
        (lu.Lasso(50, 3, standardize=False), GroupKFold(4), np.arange(100) % 11),
        (lu.BestSubset(2, 4), [(np.arange(0, 100, 2), np.arange(1, 100, 2))], None),
        (KNeighborsRegressor(1), FOLDS, None),
    ],
)
def test_every_number_is_what_refitting_gives(model, cv, groups):
    result = lu.diagnose(model, x[:, None], y, cv=cv, groups=groups)
    train, validation = refitted(model, x[:, None], y, cv, groups)
    assert (result.train_error, result.validation_error) == pytest.approx((train, validation))
    for remedy in measured(result):
        after = refitted(remedy.model, x[:, None], y, cv, groups)[1]
        assert remedy.gain == pytest.approx(validation - after, abs=1e-7)
    gains = [remedy.gain for remedy in result.remedies]
    assert gains == sorted(gains, reverse=True)
    assert np.isfinite([remedy.stderr for remedy in result.remedies]).all()


def test_standard_errors_are_paired_over_rows():
    result = lu.diagnose(lu.LeastSquares(15), x, y)
    before, after = (
        (cross_val_predict(model, x[:, None], y, cv=FOLDS) - y) ** 2
        for model in (lu.LeastSquares(15), result.remedies[0].model)
    )
    assert result.validation_stderr == pytest.approx(before.std(ddof=1) / 10)
    assert result.remedies[0].stderr == pytest.approx((before - after).std(ddof=1) / 10)


def test_copies_of_a_row_in_one_group_add_no_certainty():
    once = lu.diagnose(lu.LeastSquares(), x, y, groups=np.arange(100))
    copied = lu.diagnose(lu.LeastSquares(), x.repeat(4), y.repeat(4), groups=np.arange(400) // 4)
    assert copied.validation_stderr == pytest.approx(once.validation_stderr)
    assert copied.train_stderr == pytest.approx(once.train_stderr)


def test_tries_the_six_remedies():
    X, target = table(150, 2, lambda X: X[:, 0] * X[:, 1])
    result = lu.diagnose(lu.Ridge(), X, target)
    assert {(remedy.name, remedy.treats) for remedy in result.remedies} == {
        *((name, "variance") for name in ("More rows", "Fewer features", "Larger λ")),
        *((name, "bias") for name in ("More features", "Higher degree", "Smaller λ")),
    }
    assert result.verdict == "underfit"
    (products,) = (remedy for remedy in result.remedies if remedy.name == "More features")
    assert products.is_clear
    assert products.model.get_params() == lu.Ridge(degree=2).get_params()
    assert [r.name for r in result.remedies if r.is_extrapolation] == ["More rows"]


@pytest.mark.parametrize("model", [lu.Ridge(50, 1), lu.Ridge(0.3, 3), lu.Lasso(9, 2)])
def test_a_named_remedy_changes_one_thing_in_its_textbook_direction(model):
    X, target = table(100, 4, lambda X: X[:, 0] + X[:, 0] * X[:, 1])
    directions = dict.fromkeys(["Fewer features", "Larger λ"], "variance")
    directions |= dict.fromkeys(["More features", "Higher degree", "Smaller λ"], "bias")
    named = [r for r in lu.diagnose(model, X, target).remedies if r.name in directions]
    assert len(named) >= 4
    for remedy in named:
        assert remedy.treats == directions[remedy.name]
        *selection, last = remedy.model if hasattr(remedy.model, "steps") else [remedy.model]
        changed = last.get_params().items() - model.get_params().items()
        assert type(last) is type(model) and len(selection) + len(changed) == 1


def test_a_missing_curve_among_useless_columns_is_both():
    # The true bias² is 3.2, and the variance 3.3 · 22 / (56 − 23) = 2.2.
    X, target = lu.Problem(lambda X: 6 * X[:, 0] ** 2, 0.3, (-1, 1), 70, n_features=22).sample()
    assert lu.diagnose(lu.LeastSquares(), X, target).verdict == "both"


def test_a_target_reveals_what_no_model_tried_can_find():
    X, target = table(120, 6, lambda X: 3 * np.sign(X).prod(axis=1))
    assert "predicting the mean" in lu.diagnose(lu.LeastSquares(), X, target).cautions[0]
    result = lu.diagnose(lu.LeastSquares(), X, target, target_error=1)
    assert (result.verdict, result.floor) == ("underfit", 1)
    assert "target_error" in result.floor_origin


@pytest.mark.parametrize(("scale", "offset"), [(1e-9, 0), (1e9, 0), (1, 1e9)])
def test_units_change_nothing(scale, offset):
    X, target = table(90, 2, lambda X: 4.0 * (X[:, 0] > 0) * (X[:, 1] > 0), noise_sd=0.3)
    plain = lu.diagnose(lu.Ridge(), X, target)
    scaled = lu.diagnose(lu.Ridge(), X * [1e-6, 1e6] + [0, 1e8], target * scale + offset)
    assert scaled.verdict == plain.verdict
    assert [r.name for r in scaled.remedies] == [r.name for r in plain.remedies]
    assert scaled.floor / scale**2 == pytest.approx(plain.floor, rel=1e-4)


@pytest.mark.parametrize(
    ("data", "verdict"),
    [
        ((x, np.full(100, 0.1)), "good"),
        ((x, 2 * x + 1e9), "good"),
        ((x, x**2), "underfit"),
        ((np.ones(100), y), "good"),
        ((x > 7, y), "good"),
        ((x[:6], y[:6]), "unclear"),
        (table(40, 100, lambda X: 3 * X[:, 0]), "both"),
    ],
    ids=["constant y", "exact", "noiseless", "constant x", "0/1 column", "tiny", "p > n"],
)
def test_awkward_tables(data, verdict):
    result = lu.diagnose(lu.LeastSquares(), *data)
    assert result.verdict == verdict
    assert "nan" not in repr(result)
    assert max(map(len, repr(result).splitlines())) <= 88


def test_a_trend_validated_on_later_rows_is_not_called_overfit():
    result = lu.diagnose(lu.LeastSquares(), x, x**2 + (y - x) / 2, cv=TimeSeriesSplit())
    assert result.validation_error > 3 * result.train_error
    assert result.verdict == "underfit"


def test_a_forest_is_judged_by_its_variance_and_not_by_its_gap():
    data = CARS[["weight", "model_year", "horsepower"]], CARS.mpg
    result = lu.diagnose(RandomForestRegressor(15), *data, cv=3)
    assert result.variance < (result.validation_error - result.train_error) / 2
    is_curable = any(remedy.is_clear for remedy in measured(result))
    assert result.verdict != "overfit" or is_curable or "no change" in result.evidence


@pytest.mark.parametrize(
    ("model", "verdict", "helps"),
    [
        (DecisionTreeRegressor(), "overfit", "Larger min_samples_leaf"),
        (KNeighborsRegressor(1), "overfit", "Larger n_neighbors"),
        (make_pipeline(PolynomialFeatures(1), LinearRegression()), "underfit", "Larger degree"),
    ],
)
def test_turns_the_parameters_of_other_models(model, verdict, helps):
    before = repr(model)
    horsepower = CARS.horsepower + np.random.default_rng(0).random(len(CARS))
    result = lu.diagnose(model, horsepower, CARS.mpg)
    assert result.verdict == verdict
    assert helps in [remedy.name for remedy in result.remedies if remedy.is_clear]
    assert repr(model) == before
    assert not hasattr(model, "n_features_in_")
    for remedy in measured(result):
        assert not hasattr(remedy.model, "n_features_in_")
        assert clone(remedy.model).fit(horsepower, CARS.mpg).score(horsepower, CARS.mpg) >= 0


def test_a_candidate_that_fails_is_reported():
    by_name = make_column_transformer((StandardScaler(), ["a"]))
    X = pd.DataFrame({"a": x, "b": x % 1})
    result = lu.diagnose(make_pipeline(by_name, LinearRegression()), X, y)
    assert result.verdict == "good"
    assert result.skipped == ("Could not be fitted: Fewer features.",)


def test_raw_powers_that_overflow_are_left_out():
    result = lu.diagnose(lu.Ridge(standardize=False), 1e12 * x, y)
    assert result.verdict == "good"


def test_report():
    report = repr(lu.diagnose(lu.LeastSquares(), CARS.horsepower, CARS.mpg))
    train, validation = refitted(LinearRegression(), CARS[["horsepower"]], CARS.mpg)
    assert report.startswith(f"Verdict: underfit\n\ntraining MSE    {train:.3g} ± ")
    assert f"validation MSE  {validation:.3g} ± " in report
    assert "extrapolated" in report and "bias²           about " in report


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        (lu.Ridge(), {"target_error": -1}, "target_error is -1"),
        (lu.Ridge(), {"cv": 101}, "more folds than"),
        (KNeighborsRegressor(90), {}, "n_neighbors"),
    ],
)
def test_bad_input(model, options, message):
    with pytest.raises(ValueError, match=message):
        lu.diagnose(model, x, y, **options)


def test_a_line_that_forecasts_a_bending_trend_is_underfit():
    year = np.arange(1960, 2024)
    y = (year - 1940) ** 2 / 80 + np.random.default_rng(0).normal(0, 0.5, len(year))
    assert lu.diagnose(lu.LeastSquares(), year, y, cv=TimeSeriesSplit(5)).verdict == "underfit"

import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor
from sklearn.neural_network import MLPRegressor
from sklearn.svm import SVR

import lecture_utils as lu

CARS = lu.load_auto_mpg()
NUMBERS = CARS[["weight", "horsepower", "model_year"]]


def clear(result):
    return [remedy.name for remedy in result.remedies if remedy.is_clear]


def cautions(result):
    return " ".join(result.cautions)


@pytest.mark.parametrize("seed", range(3))
def test_copies_stay_in_one_fold(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(100, 2))
    y = X @ [1, 2] + rng.normal(size=100)
    result = lu.diagnose(lu.LeastSquares(), np.r_[X, X], np.r_[y, y])
    once = lu.diagnose(lu.LeastSquares(), X, y, groups=np.arange(100))
    assert result.verdict == "good" and not clear(result)
    assert result.validation_error == pytest.approx(once.validation_error)
    assert "copy another: 100" in cautions(result)


def test_rows_that_are_equal_by_chance_are_not_copies():
    assert CARS.duplicated(["horsepower", "mpg"]).sum() > 50
    assert not lu.diagnose(lu.LeastSquares(), CARS.horsepower, CARS.mpg).cautions


@pytest.mark.parametrize(("n", "seed"), [(40, 0), (100, 1), (100, 2), (1000, 3)])
def test_one_wild_value_hides_no_bias_and_is_named(n, seed):
    x, y = lu.Problem(lambda x: np.sin(6.3 * x), 0.2, n=n, design="random").sample(seed)
    y[17] = 30
    result = lu.diagnose(lu.LeastSquares(), x, y)
    assert result.verdict == "underfit"
    assert "row 17 (y = 30)" in cautions(result)
    assert result.validation_error > 800 / n  # the reported error still counts the row
    report = repr(result)
    assert report.index("Caution:") < report.index("gain in MSE")


@pytest.mark.parametrize(
    ("leak", "named"),
    [
        (lambda t: {"total": t.a + t.b}, "a, b."),
        (lambda t: {"total": t.a * t.b}, "a, b."),
        (lambda t: {"total": t.a + 3 * t.c**2, "log": np.log(t.a + 3 * t.c**2).round(2)}, "log."),
        (lambda t: {"total": t.a + 3 * t.c**2, "km": (1.609 * (t.a + 3 * t.c**2)).round()}, "km."),
    ],
    ids=["sum", "product", "logarithm", "another unit"],
)
def test_columns_that_give_the_target_away_are_named(leak, named):
    table = pd.DataFrame(np.random.default_rng(0).uniform(1, 9, (60, 3)), columns=list("abc"))
    table = table.assign(**leak(table))
    result = lu.diagnose(lu.LeastSquares(), table.drop(columns="total"), table.total)
    assert f"follows almost exactly from {named}" in cautions(result)


@pytest.mark.parametrize(
    "data", [(NUMBERS, CARS.mpg), lu.load_diabetes()], ids=["cars", "diabetes"]
)
def test_ordinary_tables_raise_no_caution(data):
    assert lu.diagnose(lu.Ridge(), *data).cautions == ()


@pytest.mark.parametrize(
    ("model", "y", "remedy"),
    [
        (KNeighborsRegressor(), CARS.mpg, "Scale X"),
        (SVR(), CARS.mpg, "Scale X"),
        (SVR(), 1e4 * CARS.mpg, "Scale y"),
        (GradientBoostingRegressor(n_estimators=5), CARS.mpg, "Train longer"),
    ],
)
def test_scaling_and_training_longer_are_tried(model, y, remedy):
    assert remedy in clear(lu.diagnose(model, NUMBERS, y))


def test_an_unfinished_fit_that_loses_to_the_mean_says_both():
    result = lu.diagnose(
        MLPRegressor(hidden_layer_sizes=[10], max_iter=20, random_state=0), NUMBERS, CARS.mpg
    )
    assert "before it converged" in cautions(result)
    assert "worse than predicting the mean" in cautions(result)
    assert {"Scale X and y", "Train longer"} <= set(clear(result))


class Grumbling(LinearRegression):
    def fit(self, X, y):
        warnings.warn("Look at me.", stacklevel=1)
        return super().fit(X, y)


def test_the_users_own_model_is_heard_once():
    with pytest.warns(UserWarning, match="Look at me") as heard:
        lu.diagnose(Grumbling(), CARS.horsepower, CARS.mpg)
    assert len(heard) == 1

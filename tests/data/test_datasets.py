import numpy as np
import pytest

from lecture_utils.data.datasets import load_auto_mpg, load_diabetes


def test_auto_mpg_has_the_complete_rows_and_named_origins():
    cars = load_auto_mpg()
    assert " ".join(cars) == (
        "mpg cylinders displacement horsepower weight acceleration model_year origin name"
    )
    assert cars.notna().all(axis=None)
    assert cars["origin"].value_counts().to_dict() == {"USA": 245, "Japan": 79, "Europe": 68}
    assert set(cars["origin"][cars["name"].str.startswith("toyota")]) == {"Japan"}


def test_auto_mpg_gives_the_line_published_in_islr():
    cars = load_auto_mpg()
    line = np.polyfit(cars["horsepower"], cars["mpg"], 1)
    assert line == pytest.approx([-0.157845, 39.935861], abs=1e-6)


def test_diabetes_is_in_original_units():
    X, y = load_diabetes()
    assert " ".join(X) == "age sex bmi bp s1 s2 s3 s4 s5 s6"
    assert X.shape == (442, 10)
    assert list(X.iloc[0, :4]) == [59, 2, 32.1, 101]
    assert (y.name, y[0]) == ("progression", 151)

"""Each kind of awkward input, through every public function that takes data."""

from copy import deepcopy

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LinearRegression

import lecture_utils as lu

RNG = np.random.default_rng(0)
X = 2000 + 3 * RNG.permutation(40)  # whole numbers whose sixth power overflows any integer
Y = (X - 2050) ** 2 // 20 + RNG.integers(-30, 30, 40)
DEGREES = {"param": "degree", "values": [1, 6]}


def residuals(model):
    return lambda x, y: model.fit(x, y).predict(x) - np.ravel(y)


def terms(result):
    return [result.bias2_plus_noise, result.variance]


def errors(result):
    return [result.train_error, result.validation_error]


# What each returns does not depend on the origin of y.
CALLS = {
    "LeastSquares": residuals(lu.LeastSquares(6)),
    "Ridge": residuals(lu.Ridge(1, 6, standardize=False)),
    "Lasso": residuals(lu.Lasso(1, 6)),
    "BestSubset": residuals(lu.BestSubset(2, 6)),
    "validation_curve": lambda x, y: errors(lu.validation_curve(lu.Ridge(), x, y, **DEGREES)),
    "leave-one-out": lambda x, y: errors(
        lu.validation_curve(lu.LeastSquares(), x, y, cv="loo", **DEGREES)
    ),
    "learning_curve": lambda x, y: errors(lu.learning_curve(lu.Lasso(degree=6), x, y)),
    "another regressor": lambda x, y: errors(lu.learning_curve(LinearRegression(), x, y, cv=2)),
    "decompose_data": lambda x, y: terms(lu.decompose_data(lu.Ridge(), x, y, x, y, **DEGREES)),
    "coefficient_path": lambda x, y: lu.coefficient_path(lu.Lasso(degree=6), x, y, values=[9]).rss,
    "diagnose": lambda x, y: errors(lu.diagnose(lu.LeastSquares(2), x, y)),
    "gradient_descent": lambda x, y: lu.gradient_descent(x, y, n_steps=5).weights,
    "split": lambda x, y: np.diff(np.ravel(lu.split(x, y).y_test)),
    "plot.data": lambda x, y: np.diff(
        lu.plot.data(x, y, ax=Figure().subplots()).lines[0].get_ydata()
    ),
}
FORMS = {
    "column y": (X, Y[:, None]),
    "column x": (X[:, None], Y),
    "lists": (X.tolist(), Y.tolist()),
    "small integers": (X.astype(np.uint16), Y.astype(np.int16)),
    "float32": (X.astype(np.float32), Y.astype(np.float32)),
    "shuffled index": (pd.Series(X, RNG.permutation(40)), pd.Series(Y, RNG.permutation(40))),
    "frames": (pd.DataFrame({"x": X}, dtype="Int64"), pd.DataFrame({"y": Y})),
    "y offset": (X, Y + 1e9),
}
LEAVE_X_ALONE = {"another regressor", "split"}  # its values are the model's business
FAULTS = {
    "y has NaN in row 7": (X, np.where(np.arange(40) == 7, np.nan, Y)),
    r"y has NaN in row 39 \(index 'last'\)": (X, pd.Series([*Y[:39], None], [*range(39), "last"])),
    "(?i)x has infinity in row 0": ([np.inf, *X[1:]], Y),
    "(?i)x has the text 'n/a' in row 1": ([1, "n/a", *X[2:]], Y),
    "(?i)x has 40 rows but y has 39": (X, Y[1:]),
    "(?i)x is empty": ([], []),
    r"y has shape \(40, 2\)": (X, np.column_stack([Y, Y])),
    "(?i)x holds dates": (pd.Series(pd.date_range("2020", periods=40)), Y),
    "y has NaN in row 2": (X, np.ma.masked_where(np.arange(40) == 2, Y)),
    "y has 1e.200 in row 0, too large": (X, [1e200, *Y[1:]]),
}


@pytest.mark.parametrize("call", CALLS)
def test_every_form_gives_the_float64_result_and_is_left_unchanged(call):
    expected = CALLS[call](X.astype(float), Y.astype(float))
    for form, data in FORMS.items():
        before = deepcopy(data)
        tolerance = 1e-6 if form == "y offset" else 1e-12
        assert_allclose(CALLS[call](*data), expected, rtol=tolerance, atol=tolerance, err_msg=form)
        for given, kept in zip(data, before, strict=True):
            assert_array_equal(given, kept)


@pytest.mark.parametrize("call", CALLS)
def test_every_fault_is_named(call):
    for message, data in FAULTS.items():
        if call in LEAVE_X_ALONE and any(word in message for word in ("inf", "text", "dates")):
            continue
        with pytest.raises(ValueError, match=message):
            CALLS[call](*data)


def test_errors_never_broadcast_or_overflow():
    assert lu.mse([[1], [2], [3]], [1, 2, 3]) == 0
    assert lu.mse([1, 2, 6], 3.0) == lu.mse([1, 2, 6], np.int64(3)) == 14 / 3
    assert lu.mse(np.uint8([0, 200]), np.uint8([200, 0])) == 40_000
    assert lu.cost(pd.Series([1, 3], [1, 0]), pd.Series([1, 5])) == 1
    with pytest.raises(ValueError, match="y has 3 rows but prediction has 1"):
        lu.mse([1, 2, 3], [2])


@pytest.mark.parametrize("decompose", [lu.decompose, lu.decompose_exact])
def test_an_offset_truth_has_the_same_decomposition(decompose):
    plain, offset = (
        decompose(lu.LeastSquares(), lu.Problem(lambda x, b=b: b + np.sin(6 * x), 0.3), **DEGREES)
        for b in (0, 1e9)
    )
    for term in ("bias2", "variance", "error"):
        assert_allclose(getattr(offset, term), getattr(plain, term), atol=1e-6)
    assert repr(offset).split()[-1] == repr(plain).split()[-1]


@pytest.mark.parametrize(
    "call",
    [
        lambda m, x, y: m.fit(x, y),
        lambda m, x, y: lu.validation_curve(m, x, y, param="lam", values=[1]),
        lambda m, x, y: lu.decompose_data(m, x, y, x, y),
        lambda m, x, y: lu.decompose(m, lu.Problem(lambda _: 0, 1, design=x)),
        lambda m, x, y: lu.decompose_exact(m, lu.Problem(lambda _: 0, 1, design=x)),
        lu.learning_curve,
        lu.coefficient_path,
        lu.diagnose,
    ],
)
def test_a_request_that_cannot_fit_is_refused_with_its_size(call):
    with pytest.raises(ValueError, match="46,897,636,623,980 features"):
        call(lu.Ridge(degree=10), RNG.normal(size=(40, 100)), Y)

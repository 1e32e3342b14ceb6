"""Any scikit-learn regressor, on any table that it takes, under any back end of joblib."""

import warnings

import joblib
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn import model_selection as ms
from sklearn.base import clone
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LassoCV, Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeRegressor, ExtraTreeRegressor

import lecture_utils as lu

RNG = np.random.default_rng(0)
N = 90
FOLDS = ms.KFold(5, shuffle=True, random_state=0)
SIZE, KIND = RNG.normal(size=N), RNG.integers(3, size=N)
NUMBERS = np.column_stack([SIZE, KIND])
Y = 2 * SIZE + np.array([0, 12, 3])[KIND] + RNG.normal(size=N)
WORDS = np.array(["flat", "house", "boat"])[KIND]
GAPS = np.where(RNG.random((N, 2)) < 0.1, np.nan, NUMBERS)


def encoding(columns):
    encoder = OneHotEncoder(handle_unknown="ignore")
    step = make_column_transformer((encoder, columns), remainder="passthrough")
    return make_pipeline(step, Ridge(0.1))


CASES = {
    "text": (encoding(["kind"]), pd.DataFrame({"size": SIZE, "kind": WORDS}, RNG.permutation(N))),
    "lists": (encoding([1]), [[float(a), str(b)] for a, b in zip(SIZE, WORDS, strict=True)]),
    "category": (
        encoding(make_column_selector(dtype_include="category")),
        pd.DataFrame({"size": SIZE, "kind": pd.Categorical(KIND)}),
    ),
    "imputed": (make_pipeline(SimpleImputer(), Ridge()), GAPS),
    "boosted": (HistGradientBoostingRegressor(max_iter=3, min_samples_leaf=3), GAPS),
    "sparse": (Ridge(), sparse.coo_matrix(NUMBERS)),
    "documents": (make_pipeline(CountVectorizer(), Ridge()), pd.Series(WORDS) + " for sale"),
    "kernel": (KernelRidge(kernel="precomputed"), (1 + NUMBERS @ NUMBERS.T) ** 2),
}


def fold_errors(model, X, scoring="neg_mean_squared_error"):
    return -ms.cross_val_score(model, X, Y, cv=FOLDS, scoring=scoring, error_score="raise")


@pytest.mark.parametrize("name", CASES)
def test_curves_give_the_numbers_of_cross_val_score(name):
    model, X = CASES[name]
    expected = fold_errors(model, X)
    param, value = next(iter(model.get_params().items()))
    curve = lu.validation_curve(model, X, Y, param=param, values=[value])
    assert_allclose(curve.validation_folds[0], expected)
    assert_allclose(lu.learning_curve(model, X, Y, sizes=[72]).validation_folds[0], expected, 1e-4)


@pytest.mark.parametrize("name", CASES)
def test_diagnose_gives_those_numbers_and_remedies_that_take_the_same_table(name):
    model, X = CASES[name]
    result = lu.diagnose(model, X, Y)
    assert result.validation_error == pytest.approx(fold_errors(model, X).mean())
    assert np.isfinite([result.bias2, result.variance]).all()
    for remedy in (remedy for remedy in result.remedies if not remedy.is_extrapolation):
        after = fold_errors(remedy.model, X).mean()
        assert result.validation_error - remedy.gain == pytest.approx(after, rel=1e-5)


@pytest.mark.parametrize("name", [name for name in CASES if name != "kernel"])
def test_split_and_bootstrap_equal_a_plain_loop(name):
    model, X = CASES[name]
    parts = lu.split(X, Y, validation=0)
    train, y, test = parts.X_train, parts.y_train, parts.X_test
    result = lu.decompose_data(model, train, y, test, parts.y_test, n_sets=4)
    fits = [
        clone(model).fit(getattr(train, "iloc", train)[rows], y[rows]).predict(test)
        for rows in np.random.default_rng(0).integers(72, size=(4, 72))
    ]
    assert_allclose(result.variance_at, np.var(fits, axis=0), atol=1e-12)


def test_a_category_column_reaches_the_model_as_one():
    curve = lu.learning_curve(*CASES["category"], Y, sizes=[72])
    assert curve.validation_error < 1.5  # the noise is 1; read as a number, the column gives 25


@pytest.mark.parametrize("model", [lu.Ridge(degree=2), lu.Lasso(), KNeighborsRegressor()])
@pytest.mark.parametrize("cv", [FOLDS, ms.LeaveOneOut()], ids=["5 folds", "loo"])
def test_absolute_loss_equals_scikit_learn(model, cv):
    scoring = {"scoring": "neg_mean_absolute_error", "return_train_score": True}
    expected = ms.cross_validate(model, NUMBERS, Y, cv=cv, **scoring)
    param, value = next(iter(model.get_params().items()))
    options = {"cv": cv, "loss": "absolute"}
    curve = lu.validation_curve(model, NUMBERS, Y, param=param, values=[value], **options)
    growing = lu.learning_curve(model, NUMBERS, Y, sizes=[72 if cv is FOLDS else 89], **options)
    for result in (curve, growing):
        assert_allclose(result.validation_folds[0], -expected["test_score"])
        assert_allclose(result.train_folds[0], -expected["train_score"])
        assert "validation MAE" in repr(result)


def test_an_absolute_loss_is_named_on_its_axis_and_has_no_cost(ax):
    curve = lu.learning_curve(lu.Ridge(), NUMBERS, Y, loss="absolute")
    assert lu.plot.learning_curve(curve, ax=ax).get_ylabel() == "mean absolute error"
    with pytest.raises(ValueError, match="cost shows half the MSE"):
        lu.plot.learning_curve(curve, cost=True, ax=ax)
    with pytest.raises(ValueError, match=r"loss is 'mae'. Use one of: 'squared', 'absolute'"):
        lu.learning_curve(lu.Ridge(), NUMBERS, Y, loss="mae")


class MyLasso(lu.Lasso):
    pass


class Shifted(lu.Lasso):
    def predict(self, X):
        return super().predict(X) + 10


def test_an_empty_subclass_is_as_its_parent():
    X, y = lu.load_diabetes()
    lams = {"param": "lam", "values": [1e3, 2e3, 3e4, 4e4, 5e4]}  # the last three keep no feature
    for target in (y, RNG.normal(size=len(y))):
        ours, theirs = (lu.validation_curve(m, X, target, **lams) for m in (lu.Lasso(), MyLasso()))
        assert repr(ours) == repr(theirs)
    assert theirs.best_1se == 5e4
    paths = [lu.coefficient_path(model, X, y).weights for model in (lu.Lasso(), MyLasso())]
    assert_array_equal(*paths)


def test_a_subclass_that_predicts_in_its_own_way_is_refitted():
    curve = lu.validation_curve(Shifted(), NUMBERS, Y, param="lam", values=[1])
    assert_allclose(curve.validation_folds[0], fold_errors(Shifted(), NUMBERS))
    with pytest.raises(TypeError, match="fit and predict unchanged"):
        lu.coefficient_path(Shifted(), NUMBERS, Y)


def test_a_step_of_a_pipeline_says_which_way_is_simpler():
    model, lams = make_pipeline(StandardScaler(), lu.Lasso()), [1e4, 1e6, 1e5]
    assert lu.validation_curve(model, NUMBERS, Y, param="lasso__lam", values=lams).best == 1e6


@pytest.mark.parametrize(
    "model",
    [
        LassoCV(cv=ms.KFold(3, shuffle=True)),
        make_pipeline(StandardScaler(), LassoCV(cv=ms.ShuffleSplit(2))),
        ms.GridSearchCV(make_pipeline(Ridge()), {"ridge": [ExtraTreeRegressor()]}, cv=2),
    ],
)
def test_randomness_held_inside_a_model_is_seeded_and_the_model_left_alone(model):
    before = repr(model)
    first, second = (lu.learning_curve(model, NUMBERS, Y, sizes=[20]) for _ in range(2))
    assert_array_equal(first.validation_folds, second.validation_folds)
    assert repr(model) == before


def test_default_sizes_leave_out_those_that_the_model_cannot_take():
    sizes = lu.learning_curve(LassoCV(), SIZE[:40], Y[:40]).sizes
    assert (sizes[0], sizes[-1]) == (5, 32)  # it needs a row for each of its own five folds
    with pytest.raises(ValueError, match="n_samples=4"):
        lu.learning_curve(LassoCV(), SIZE[:40], Y[:40], sizes=[4, 32])
    with pytest.raises(ValueError, match="n_neighbors = 50, n_samples_fit = 32"):
        lu.learning_curve(KNeighborsRegressor(50), SIZE[:40], Y[:40])


def every_result(n_jobs):
    model, options = DecisionTreeRegressor(max_depth=2), {"n_jobs": n_jobs}
    diagnosis = lu.diagnose(model, SIZE[:40], Y[:40], **options)
    return [
        lu.validation_curve(model, NUMBERS, Y, param="max_features", values=[1], **options).stderr,
        lu.learning_curve(model, NUMBERS, Y, sizes=[9, 30], **options).validation_folds,
        lu.decompose_data(model, NUMBERS, Y, NUMBERS, Y, n_sets=5, **options).variance_at,
        [diagnosis.bias2, diagnosis.variance, *(remedy.gain for remedy in diagnosis.remedies)],
    ]


def assert_serial_numbers(backend):
    filters = list(warnings.filters)
    with joblib.parallel_config(backend):
        results = every_result(2)
    assert warnings.filters == filters
    for result, expected in zip(results, every_result(None), strict=True):
        assert_array_equal(result, expected)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("backend", ["threading", "multiprocessing", "loky"])
def test_back_ends_give_the_serial_numbers_and_leave_warnings_on(backend):
    assert_serial_numbers(backend)


def test_a_dask_cluster_gives_the_serial_numbers():
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **local) as cluster, Client(cluster):
        assert_serial_numbers("dask")

from dataclasses import FrozenInstanceError, replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.dummy import DummyRegressor
from sklearn.neighbors import KNeighborsRegressor

import lecture_utils as lu
from lecture_utils.evaluation import monte_carlo
from tests.oracles import Refitted, worked_example

EXAMPLE = lu.Problem(lambda x: x + x**0.1, noise_sd=2, x_range=(0, 15), n=100)
WAVE = lu.Problem(lambda x: np.sin(6 * x), noise_sd=0.3, n=15)
PRODUCT = lu.Problem(lambda X: X[:, 0] * X[:, 1], noise_sd=0.3, n=15, n_features=3)
DEGREES = {"param": "degree", "values": [1, 15], "x_test": np.linspace(0, 15, 50)}
SWEEPS = [
    (lu.LeastSquares(), "degree", [0, 1, 3]),
    (lu.Ridge(degree=3), "lam", [0, 0.1]),
    (lu.Lasso(degree=2), "lam", [1, 0.01]),
    (lu.BestSubset(degree=2), "k", [0, 1]),
]


def test_the_table_of_the_worked_example():
    x, y, x_val, y_val = worked_example()
    fits = [lu.LeastSquares(degree).fit(x, y) for degree in (1, 15)]
    exact = lu.decompose_exact(lu.LeastSquares(), EXAMPLE, **DEGREES)
    assert_allclose([lu.mse(y, fit.predict(x)) for fit in fits], [3.222, 2.813], atol=5e-4)
    assert_allclose([lu.mse(y_val, fit.predict(x_val)) for fit in fits], [4.227, 4.944], atol=5e-4)
    assert_allclose(exact.bias2, [0.0213, 0.0002], atol=5e-5)
    assert_allclose(exact.variance, [0.0808, 0.6926], atol=5e-5)
    assert_allclose(exact.error, [4.102, 4.693], atol=5e-4)


def test_variance_on_the_design_is_parameters_times_noise_over_n():
    exact = lu.decompose_exact(lu.LeastSquares(4), WAVE, x_test=WAVE.sample()[0])
    assert exact.variance == pytest.approx(5 * 0.3**2 / 15)


@pytest.mark.parametrize("problem", [WAVE, PRODUCT, replace(WAVE, n=3), replace(WAVE, n=1)])
@pytest.mark.parametrize("model", [lu.LeastSquares(3), lu.Ridge(0.2, 3), lu.Ridge(0.2, 2, False)])
def test_exact_terms_match_the_response_to_each_row(model, problem):
    X, points = problem.sample()[0], problem.test_points()
    responses = np.array([model.fit(X, unit).predict(points) for unit in np.eye(problem.n)])
    exact = lu.decompose_exact(model, problem)
    assert_allclose(exact.mean_prediction, problem.truth_at(X) @ responses, atol=1e-10)
    assert_allclose(exact.variance_at, 0.09 * (responses**2).sum(axis=0))


def test_monte_carlo_is_unbiased_and_its_standard_errors_are_the_right_size():
    exact = lu.decompose_exact(lu.LeastSquares(), EXAMPLE, **DEGREES)
    runs = [lu.decompose(lu.LeastSquares(), EXAMPLE, **DEGREES, seed=seed) for seed in range(200)]
    for term in ("bias2", "variance", "error"):
        misses = np.array([getattr(run, term) for run in runs]) - getattr(exact, term)
        stderrs = np.array([getattr(run, f"{term}_stderr") for run in runs])
        assert (np.abs(misses.mean(axis=0)) < 3.5 * misses.std(axis=0) / np.sqrt(200)).all()
        assert_allclose(stderrs.mean(axis=0), misses.std(axis=0), rtol=0.2)
        assert (np.abs(misses) < 2 * stderrs).mean() > 0.9


@pytest.mark.parametrize("design", ["fixed", "random"])
@pytest.mark.parametrize("problem", [WAVE, PRODUCT])
@pytest.mark.parametrize(("model", "param", "values"), SWEEPS)
def test_decompose_equals_refitting(model, param, values, problem, design):
    problem = replace(problem, design=design)
    fast = lu.decompose(model, problem, param=param, values=values, n_sets=8)
    slow = lu.decompose(Refitted(model), problem, param=f"model__{param}", values=values, n_sets=8)
    for term in ("bias2_at", "variance_at", "error_at", "bias2_stderr"):
        assert_allclose(getattr(fast, term), getattr(slow, term), rtol=1e-7, atol=1e-12)


@pytest.mark.parametrize(
    ("model", "param", "values"), [*SWEEPS, (lu.LeastSquares(), "degree", [9, 12])]
)
def test_bootstrap_equals_refitting_even_with_too_few_distinct_rows(model, param, values):
    data = (*WAVE.sample(0), *WAVE.sample(1))
    fast = lu.decompose_data(model, *data, param=param, values=values, n_sets=20)
    slow = lu.decompose_data(
        Refitted(model), *data, param=f"model__{param}", values=values, n_sets=20
    )
    assert_allclose(fast.variance, slow.variance, rtol=1e-7)
    assert (fast.bias2_plus_noise_at >= 0).all()
    assert_allclose(fast.bias2_plus_noise + fast.variance, slow.error, rtol=1e-7)


def test_bootstrap_variance_of_the_mean():
    x, y = WAVE.sample()
    result = lu.decompose_data(DummyRegressor(), x, y, x, y, n_sets=600)
    assert abs(result.variance - y.var() / len(y)) < 3 * result.variance_stderr
    assert not hasattr(result, "bias2") and "bias² + noise" in repr(result)


def test_nearest_neighbours_have_variance_noise_over_k():
    result = lu.decompose(KNeighborsRegressor(), WAVE, param="n_neighbors", values=[1, 4])
    assert (np.abs(result.variance - [0.09, 0.09 / 4]) < 3 * result.variance_stderr).all()


def test_refits_are_the_fits_that_decompose_measures():
    problem, model = replace(WAVE, design="random"), lu.LeastSquares(2)
    predictions = lu.refits(model, problem, n_sets=30, seed=4)
    result = lu.decompose(model, problem, n_sets=30, seed=4)
    assert_allclose(predictions.var(axis=0, ddof=1), result.variance_at)
    assert_allclose(predictions[0], np.polyval(np.polyfit(*problem.sample(4), 2), result.x_test))


def test_batching_changes_nothing(monkeypatch):
    problem = replace(WAVE, design="random")
    whole = lu.decompose(lu.Ridge(), problem)
    monkeypatch.setattr(monte_carlo, "MEMORY_SIZED", 1000)
    batched = lu.decompose(lu.Ridge(), problem)
    assert_allclose(batched.error_at, whole.error_at)
    assert batched.bias2_stderr == pytest.approx(whole.bias2_stderr)


def test_parallel_refits_give_the_same_numbers():
    serial, parallel = (
        lu.refits(KNeighborsRegressor(), WAVE, n_sets=4, n_jobs=j) for j in (None, 2)
    )
    assert_array_equal(serial, parallel)


@pytest.mark.parametrize("seed", range(10))
def test_a_variance_that_a_few_fits_dominate_has_no_standard_error(seed):
    problem = replace(WAVE, n=30, design="random")
    result = lu.decompose(lu.LeastSquares(), problem, param="degree", values=[1, 9], seed=seed)
    for stderr in (result.bias2_stderr, result.variance_stderr, result.error_stderr):
        assert_array_equal(np.isnan(stderr), [False, True])
    _, line, wild, *note = repr(result).splitlines()
    assert "±" in line and "±" not in wild and "few wild fits dominate" in " ".join(note)


def test_display_hides_what_is_only_chance_or_rounding():
    line = lu.Problem(lambda x: 2 * x, noise_sd=1)
    assert repr(lu.decompose_exact(lu.LeastSquares(), line)).split()[4:7] == ["0", "0.06483", "1"]
    measured = lu.decompose(lu.LeastSquares(), line)
    assert "≈ 0" in repr(measured) and isinstance(measured.bias2, float)
    with pytest.raises(FrozenInstanceError):
        measured.bias2 = 0


FRAME = pd.DataFrame({"a": [1, 2], "b": [3, 5]})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lu.decompose(lu.Ridge(), WAVE, n_sets=1), "n_sets is 1"),
        (lambda: lu.decompose(lu.Ridge(), WAVE, n_sets=10**8), "20,000,000,000 predictions"),
        (lambda: lu.decompose(lu.Ridge(), WAVE, param="lam"), "param and values go together"),
        (lambda: lu.decompose(lu.Ridge(), PRODUCT, x_test=[1, 2]), "x_test has 1 column"),
        (lambda: lu.decompose(lu.Ridge(), [1, 2]), "Pass a lu.Problem"),
        (lambda: lu.decompose_exact(lu.Lasso(), WAVE), "Use lu.decompose"),
        (lambda: lu.decompose_exact(lu.Ridge(), replace(WAVE, design="random")), "same x"),
        (lambda: lu.decompose_data(lu.Ridge(), FRAME, [1, 2], [1], [1]), "X_test has 1 column"),
        (
            lambda: lu.decompose_data(lu.Ridge(), FRAME, [1, 2], FRAME[["b", "a"]], [1, 2]),
            "X_test has the columns",
        ),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()

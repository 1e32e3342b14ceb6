import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.tree import DecisionTreeRegressor

import lecture_utils as lu
from lecture_utils.evaluation.diagnosis.gap import measure_gap
from lecture_utils.evaluation.diagnosis.row_errors import Scorer
from lecture_utils.evaluation.folds import make_folds
from lecture_utils.evaluation.settings import Settings

NARROW_KERNEL = KernelRidge(kernel="rbf", alpha=1e-5, gamma=4)
PLANE = lu.Problem(lambda X: 3 * X[:, 0], 0.2, n=100, n_features=12, design="random")


def gap_of(model, X, y, floor, copies=1):
    X, y, units = (np.repeat(a, copies, axis=0) for a in (X, y, np.arange(len(y))))
    scorer = Scorer(Settings.of(model), X, y, make_folds(5, X, y, units, 0), units)
    return measure_gap(scorer, floor)


@pytest.mark.parametrize("k", [1, 4])
def test_an_average_of_k_neighbours_passes_on_a_kth_of_the_noise(k):
    X, y = lu.Problem(lambda X: X[:, 0], 2, n=3000, n_features=2).sample()
    assert gap_of(KNeighborsRegressor(k), X, y, 4).from_noise == pytest.approx(4 / k, rel=0.15)


@pytest.mark.parametrize("copies", [1, 3], ids=["rows", "groups of copies"])
def test_the_halves_give_the_terms_that_simulation_gives(copies):
    def problem(n):
        return lu.Problem(lambda X: 3 * X[:, 0], 0.2, n=n, n_features=12, design="random")

    model = KNeighborsRegressor(1)
    gap = gap_of(model, *problem(1500).sample(), 0.04, copies)
    truth = lu.decompose(model, problem(600), n_sets=30, x_test=problem(1000).sample(9)[0])
    assert gap.halves_bias2 == pytest.approx(truth.bias2, abs=0.1 * truth.variance)
    assert gap.halves_variance == pytest.approx(truth.variance, rel=0.15)


def test_a_model_that_needs_more_than_half_of_the_rows_is_not_measured():
    assert gap_of(KNeighborsRegressor(60), *PLANE.sample(), 0.04) is None


@pytest.mark.parametrize("target", [None, 0.04])
def test_an_exact_fit_that_misses_between_its_rows_is_underfit_and_says_why(target):
    terms = lu.decompose(NARROW_KERNEL, PLANE, n_sets=30)
    assert terms.bias2 > max(terms.noise, 5 * terms.variance)
    result = lu.diagnose(NARROW_KERNEL, *PLANE.sample(), target_error=target)
    assert result.train_error < 1e-6
    assert result.verdict == "underfit"
    assert "misses between the rows" in result.evidence
    assert ("your target" in result.evidence) == (target is not None)
    assert result.remedies[0].treats == "bias"


@pytest.mark.parametrize("model", [KNeighborsRegressor(1), DecisionTreeRegressor()])
@pytest.mark.parametrize("features", [2, 8])
@pytest.mark.parametrize("target", [None, 1])
def test_an_exact_fit_of_noisy_rows_is_overfit(model, features, target):
    problem = lu.Problem(lambda X: np.sin(6 * X[:, 0]) + X[:, 1], 1, n=100, n_features=features)
    assert lu.diagnose(model, *problem.sample(), target_error=target).verdict == "overfit"


def test_a_nearly_saturated_polynomial_is_overfit_even_with_little_noise():
    problem = lu.Problem(lambda X: np.sin(5 * X[:, 0]), 0.02, n=50, n_features=8, design="random")
    terms = lu.decompose(lu.LeastSquares(2), problem)
    assert terms.variance > 5 * terms.bias2
    result = lu.diagnose(lu.LeastSquares(2), *problem.sample(), target_error=terms.noise)
    assert result.verdict == "overfit"


@pytest.mark.parametrize("target", [None, 1])
def test_more_columns_than_rows_is_overfit_when_dropping_them_is_the_best_cure(target):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 300))
    y = 3 * X[:, 0] + rng.normal(size=30)
    assert gap_of(lu.LeastSquares(), X, y, 1).is_misfit
    result = lu.diagnose(lu.LeastSquares(), X, y, target_error=target)
    assert (result.verdict, result.remedies[0].name) == ("overfit", "Fewer features")


def test_the_holes_in_a_coarse_grid_do_not_pass_for_overfitting():
    hinge = lu.Problem(lambda x: 3 * np.maximum(x - 0.6, 0), noise_sd=0.03, n=20)
    exact = lu.decompose_exact(lu.LeastSquares(4), hinge)
    assert exact.bias2 > 4 * exact.variance
    results = [lu.diagnose(lu.LeastSquares(4), *hinge.sample(s), seed=s) for s in range(8)]
    assert sum(result.verdict == "overfit" for result in results) <= 2
    assert any("holes that the folds make" in result.evidence for result in results)

"""Each plot shows its result's own numbers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.tree import DecisionTreeRegressor

import lecture_utils as lu
from tests.drawn import bars, line

WAVE = lu.Problem(lambda x: np.sin(6 * x), noise_sd=0.3, n=25)


def test_one_decomposition_is_four_bars(ax):
    result = lu.decompose_exact(lu.LeastSquares(2), WAVE)
    heights = bars(lu.plot.decomposition(result, ax=ax))
    assert heights == {
        "bias²": result.bias2,
        "variance": result.variance,
        "noise": pytest.approx(0.09),
        "error": result.error,
    }


def test_data_cannot_show_bias_alone(ax):
    result = lu.decompose_data(lu.Ridge(), *WAVE.sample(0), *WAVE.sample(1))
    assert list(bars(lu.plot.decomposition(result, ax=ax))) == [
        "bias² + noise",
        "variance",
        "error",
    ]


def test_a_sweep_is_halved_for_cost_and_keeps_lambda_zero_in_view(ax):
    result = lu.decompose_exact(lu.Ridge(degree=5), WAVE, param="lam", values=lu.LAMBDA_GRID)
    lu.plot.decomposition(result, cost=True, ax=ax)
    assert_allclose(line(ax, "variance"), [lu.LAMBDA_GRID, result.variance / 2])
    assert ax.get_xscale() == "symlog" and ax.get_xlim()[0] < 0 and 0 in ax.get_xticks()


def test_the_stack_along_x_reaches_the_error(ax):
    result = lu.decompose_exact(lu.LeastSquares(3), WAVE)
    lu.plot.error_along_x(result, ax=ax)
    assert ax.collections[-1].get_paths()[0].vertices[:, 1].max() == pytest.approx(
        result.error_at.max()
    )


def test_huge_errors_are_clipped_and_marked(ax):
    curve = lu.learning_curve(lu.LeastSquares(4), *WAVE.sample(), sizes=range(1, 21))
    lu.plot.learning_curve(curve, noise=0.09, ax=ax)
    lost = curve.sizes[curve.validation_error > ax.get_ylim()[1]]
    assert 0 < len(lost) < 15
    assert_array_equal(line(ax, "_clipped validation")[0], lost)
    assert_allclose(line(ax, "training"), [curve.sizes, curve.train_error])
    assert_allclose(line(ax, "noise floor")[1], 0.09)


def test_values_that_are_not_numbers_get_named_ticks(ax):
    model, depths = DecisionTreeRegressor(), [1, 3, None]
    curve = lu.validation_curve(model, *WAVE.sample(), param="max_depth", values=depths)
    lu.plot.validation_curve(curve, ax=ax)
    assert [label.get_text() for label in ax.get_xticklabels()] == ["1", "3", "None"]
    assert line(ax, "best")[:, 0] == pytest.approx(
        [curve.validation_error.argmin(), curve.validation_error.min()]
    )


def test_a_path_names_its_ten_largest_weights(ax):
    path = lu.coefficient_path(lu.Lasso(degree=2), *lu.load_diabetes(), values=[100, 1000, 10])
    lu.plot.coefficient_path(path, ax=ax)
    assert len(ax.get_legend().texts) == 10 and len(ax.collections[0].get_segments()) == 55
    assert_allclose(line(ax, "bmi"), [[10, 100, 1000], path.weights[[2, 0, 1], 2]])


def test_exact_zeros_are_ringed(ax):
    assert_array_equal(line(lu.plot.weights([1, 0, 1e-12, 0], ax=ax), "_zeros")[0], [2, 4])


def test_refits_show_some_curves_and_the_mean_of_all(ax):
    lu.plot.refits([0, 1], [[0, 0], [1, 2], [5, 7]], shown=2, ax=ax)
    assert len(ax.collections[0].get_segments()) == 2
    assert_allclose(line(ax, "mean fit")[1], [2, 3])

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lecture_utils as lu


def test_a_fixed_design_redraws_only_the_noise():
    problem = lu.Problem(np.sin, noise_sd=2, x_range=(1, 3), n=20_000)
    (x, y), (x_again, y_again) = problem.sample(0), problem.sample(1)
    assert_array_equal(x, np.linspace(1, 3, 20_000))
    assert_array_equal(x, x_again)
    assert np.std(y - np.sin(x)) == pytest.approx(2, rel=0.02)
    assert abs(np.corrcoef(y - np.sin(x), y_again - np.sin(x))[0, 1]) < 0.03


@pytest.mark.parametrize(("design", "same"), [("fixed", True), ("random", False)])
def test_several_features(design, same):
    problem = lu.Problem(lambda X: X.sum(axis=1), 0, n=7, design=design, n_features=3)
    X, y = problem.sample(0)
    assert X.shape == (7, 3)
    assert_allclose(y, X.sum(axis=1))
    assert np.array_equal(X, problem.sample(1)[0]) == same


def test_a_given_design_sets_the_size_and_the_range():
    problem = lu.Problem(lambda x: 1.5, 0, design=[2000, 2010, 2030])
    assert (problem.n, problem.x_range) == (3, (2000, 2030))
    assert_array_equal(problem.sample(), [[2000, 2010, 2030], [1.5] * 3])
    assert replace(problem, design=[5, 7]).x_range == (5, 7)
    assert replace(lu.Problem(np.sin, 0, x_range=(0, 9)), design=[5, 7]).x_range == (0, 9)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"truth": 3}, "truth is 3"),
        ({"truth": lambda x: x[:2]}, r"truth returned 2 value\(s\) for 30 rows"),
        ({"truth": np.linalg.norm, "n_features": 2}, "needs axis=1"),
        ({"truth": lambda x: 1 if x > 0.5 else 0}, "all the rows at once"),
        ({"truth": lambda x: x * np.nan}, r"truth\(x\) has NaN in row 0"),
        ({"noise_sd": -1}, "noise_sd is -1"),
        ({"n": 0}, "n is 0"),
        ({"x_range": (1, 0)}, "low < high"),
        ({"design": "even"}, "design is 'even'. Use one of: 'fixed', 'random'"),
    ],
)
def test_bad_problems_are_named(change, message):
    with pytest.raises(ValueError, match=message):
        lu.Problem(**{"truth": np.sin, "noise_sd": 1} | change).sample()

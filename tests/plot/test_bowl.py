import numpy as np
import pytest
from matplotlib.path import Path
from numpy.testing import assert_allclose

from lecture_utils.plot import Bowl


def random_bowls(count):
    rng = np.random.default_rng(0)
    return [Bowl(2 * rng.normal(size=2), rng.uniform(-0.95, 0.95)) for _ in range(count)]


@pytest.mark.parametrize("strength", [0, 0.05, 1, 3])
def test_solutions_meet_their_optimality_conditions(strength):
    for bowl in [*random_bowls(30), Bowl([0, 0], 0.5), Bowl([1, 1], 0), Bowl([2, 0], -0.95)]:
        ridge, lasso = bowl.solve("ridge", strength), bowl.solve("lasso", strength)
        assert_allclose(bowl.curvature @ (bowl.centre - ridge), strength * ridge, atol=1e-12)
        pull, kept = bowl.curvature @ (bowl.centre - lasso), lasso != 0
        assert_allclose(pull[kept], strength * np.sign(lasso[kept]), atol=1e-12)
        assert np.abs(pull).max() <= strength + 1e-12


@pytest.mark.parametrize("strength", [0.1, 0.5, 2])
def test_the_zero_zone_holds_just_the_centres_that_give_a_zero(strength):
    bowls = random_bowls(100)
    inside = [Path(bowl.zero_zone(strength, 20)).contains_point(bowl.centre) for bowl in bowls]
    assert inside == [0 in bowl.solve("lasso", strength) for bowl in bowls]
    assert 0 < sum(inside) < len(bowls)


def test_paths_run_from_the_centre_to_the_origin():
    bowl = Bowl([2, 0.5], 0.5)
    assert_allclose(bowl.path("lasso"), [[2, 0.5], [1.5, 0], [0, 0]], atol=1e-12)
    ridge = bowl.path("ridge")
    assert_allclose(ridge[[0, -1]], [[2, 0.5], [0, 0]])
    pulls = (bowl.centre - ridge) @ bowl.curvature
    assert_allclose(pulls[:, 0] * ridge[:, 1], pulls[:, 1] * ridge[:, 0], atol=1e-12)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Bowl([1, 2, 3], 0), "centre has 3"),
        (lambda: Bowl([1, 2], 1), "correlation is 1"),
        (lambda: Bowl([1, 2], np.nan), "correlation has NaN"),
        (lambda: Bowl([1, 2], 0).solve("l1", 1), "method is 'l1'"),
        (lambda: Bowl([1, 2], 0).solve("lasso", -1), "strength is -1"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()

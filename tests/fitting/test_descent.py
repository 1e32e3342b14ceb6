import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lecture_utils as lu

RULES = {"plain": 0, "weight_decay": 8, "sign": 8, "soft_threshold": 8}
N = 40


@pytest.fixture
def data():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(N, 6)) * [1, 2, 1, 1, 1, 1] + 5
    return X, X[:, :2] @ [2, -1] + 30 + rng.normal(size=N)


def curvatures(X):
    return np.linalg.eigh(np.cov(X.T, bias=True))


@pytest.mark.parametrize(
    ("rule", "model"),
    [
        ("plain", lu.Ridge(0, standardize=False)),
        ("weight_decay", lu.Ridge(8, standardize=False)),
        ("soft_threshold", lu.Lasso(8, standardize=False)),
    ],
)
def test_it_reaches_the_exact_solution(data, rule, model):
    run = lu.gradient_descent(*data, rule=rule, lam=model.lam)
    model.fit(*data)
    assert_allclose(run.weights[-1], model.coef_, rtol=1e-9)  # zeros must be exact
    assert run.intercept[-1] == pytest.approx(model.intercept_)
    assert np.diff(run.objective).max() < 1e-12
    assert not run.diverged


def test_every_step_of_weight_decay_follows_the_closed_form(data):
    start, (values, vectors) = np.arange(6.0), curvatures(data[0])
    run = lu.gradient_descent(*data, rule="weight_decay", lam=8, step_size=0.1, start=start)
    best = lu.Ridge(8, standardize=False).fit(*data).coef_
    left = (1 - 0.1 * (values + 8 / N)) ** np.arange(1001)[:, None]
    assert_allclose(run.weights, best + (left * ((start - best) @ vectors)) @ vectors.T, atol=1e-10)
    assert run.step_limit == pytest.approx(2 / (values[-1] + 8 / N))


@pytest.mark.parametrize("rule", RULES)
def test_the_record_is_consistent(data, rule):
    X, y = data
    run = lu.gradient_descent(X, y, rule=rule, lam=RULES[rule], n_steps=5)
    for w, b, cost, objective in zip(
        run.weights, run.intercept, run.cost, run.objective, strict=True
    ):
        size = w @ w / 2 if rule == "weight_decay" else np.abs(w).sum()
        assert cost == pytest.approx(lu.cost(y, X @ w + b))
        assert objective == pytest.approx(cost + RULES[rule] * size / N)
    assert f"step 5:\nJ = {cost:.4g}" in repr(run)


def test_the_sign_rule_jitters_about_zero():
    run = lu.gradient_descent([-1, 1], [0, 0], rule="sign", lam=2, step_size=0.5, start=[2])
    assert_allclose(run.weights[:4, 0], [2, 0.5, -0.25, 0.375])
    assert_allclose(np.abs(run.weights[-2:]), 1 / 3)
    assert not run.diverged


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(("share", "diverged"), [(0.9999, False), (1.0001, True), (1e200, True)])
def test_divergence_is_reported_however_slow_or_fast(data, rule, share, diverged):
    lam = RULES[rule] / 100
    limit = 2 / (curvatures(data[0])[0][-1] + (rule == "weight_decay") * lam / N)
    run = lu.gradient_descent(*data, rule=rule, lam=lam, step_size=share * limit, n_steps=20)
    assert run.diverged is diverged
    assert ("diverged" in repr(run)) is diverged
    assert np.isfinite(run.objective).all()


def test_a_runaway_is_cut_short(data):
    run = lu.gradient_descent(*data, step_size=3, n_steps=100_000)
    assert len(run.weights) == len(run.cost) < 100
    assert 1e40 < run.cost[-1] < 1e60


@pytest.mark.parametrize("lam", [8, 1e4])
def test_thresholding_may_converge_past_the_limit(lam):
    X = np.array([[1, 1, -1, -1], [3, -3, 3, -3]]).T
    run = lu.gradient_descent(X, 5 * X[:, 0], rule="soft_threshold", lam=lam, step_size=0.25)
    assert run.step_size > run.step_limit
    assert not run.diverged
    assert_allclose(run.weights[-1], [max(5 - lam / 4, 0), 0])


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("scale", [1e-200, 1e-100, 1e-8, 1e8, 1e140])
def test_the_default_step_is_safe_in_any_units(data, rule, scale):
    run = lu.gradient_descent(scale * data[0], data[1], rule=rule, lam=RULES[rule], n_steps=50)
    assert not run.diverged
    assert run.objective[-1] <= run.objective[0] * (2.01 if rule == "sign" else 1 + 1e-12)


def test_constant_columns_and_wide_data():
    assert_array_equal(lu.gradient_descent([0.1] * 3, [1, 2, 4]).weights, 0)
    X = np.random.default_rng(1).normal(size=(5, 30))
    shortest = np.linalg.pinv(X - X.mean(axis=0), rtol=1e-10) @ np.arange(5)
    assert_allclose(lu.gradient_descent(X, np.arange(5)).weights[-1], shortest)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"lam": 1}, "'plain' has no penalty"),
        ({"rule": "adam"}, "rule is 'adam'"),
        ({"step_size": 0}, "step_size is 0"),
        ({"n_steps": 10**9}, "too many to record"),
        ({"start": [1, 2]}, "start has 2 weights"),
    ],
)
def test_bad_requests_are_refused(data, options, words):
    with pytest.raises(ValueError, match=words):
        lu.gradient_descent(*data, **options)

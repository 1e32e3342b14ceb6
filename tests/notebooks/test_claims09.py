"""The lesson's conclusions hold on other samples than its own."""

import numpy as np
import pytest

import lecture_utils as lu

PROBLEM = lu.Problem(lambda x: 4 * x * (1 - x), 0.15, design=[0, 0.05, 0.1, 0.2, 0.8, 0.9, 1])
GRID = np.linspace(0, 1, 200)


@pytest.fixture(scope="module")
def misses():
    """Each fit minus the truth: λ × runs × points."""
    models = [lu.Ridge(lam, 4) for lam in lu.LAMBDA_GRID]
    fits = [lu.refits(model, PROBLEM, n_sets=2000, x_test=GRID, seed=1) for model in models]
    return np.array(fits) - PROBLEM.truth(GRID)


def validation_costs(misses, rows):
    rng = np.random.default_rng(rows)
    held_out = np.take_along_axis(misses, rng.integers(200, size=(1, 2000, rows)), axis=2)
    return np.mean((held_out - rng.normal(0, 0.15, (2000, rows))) ** 2, axis=2) / 2


def true_costs(misses):
    return (np.mean(misses**2, axis=2) + 0.15**2) / 2


def test_the_expected_cost_dips_inside_the_grid(misses):
    assert true_costs(misses).mean(axis=1)[[0, 5, 11]] == pytest.approx(
        [0.057, 0.022, 0.065], rel=0.06
    )


def test_most_samples_choose_a_value_inside_the_grid(misses):
    chosen = validation_costs(misses, 30).argmin(axis=0)
    assert np.mean((chosen > 0) & (chosen < 11)) > 0.75


def test_the_winner_is_optimistic_and_less_so_with_more_rows(misses):
    optimism, truth = [], true_costs(misses)
    for rows in (5, 10, 30):
        costs = validation_costs(misses, rows)
        winners = truth[costs.argmin(axis=0), np.arange(2000)]
        optimism.append(1 - costs.min(axis=0).mean() / winners.mean())
    assert 0.25 > optimism[0] > optimism[1] > optimism[2] > 0
    assert optimism[0] > 0.12

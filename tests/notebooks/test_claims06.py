"""The conclusions of the L2 lesson hold beyond its own seed."""

import numpy as np

import lecture_utils as lu


def test_ridge_tames_the_weights_the_slopes_and_the_error():
    problem, grid = lu.Problem(lambda x: np.sin(2 * np.pi * x), 0.3, n=15), np.linspace(0, 1, 501)

    def measure(lam, seed):
        model = lu.Ridge(lam, degree=12).fit(*problem.sample(seed))
        curve = model.predict(grid)
        steepest = np.abs(np.gradient(curve, grid)).max()
        return np.linalg.norm(model.weights_), steepest, lu.mse(problem.truth_at(grid), curve)

    ratios = np.array([np.divide(measure(0, seed), measure(0.1, seed)) for seed in range(40)])
    assert (np.mean(ratios > 1, axis=0) >= 0.95).all()
    assert (np.median(ratios, axis=0) > [300, 8, 5]).all()


def test_the_lasso_drops_most_useless_features_and_keeps_the_real_ones():
    problem = lu.Problem(
        lambda X: X[:, :3] @ [3, -2, 1.5], 1, (-2, 2), n=30, design="random", n_features=20
    )
    weights = np.array([lu.Lasso(5).fit(*problem.sample(seed)).weights_ for seed in range(40)])
    assert weights[:, :3].all()
    assert np.mean(np.sum(weights[:, 3:] == 0, axis=1) > 17 / 2) >= 0.9

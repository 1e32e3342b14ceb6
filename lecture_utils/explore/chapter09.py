"""The explorer of the choice of λ."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from lecture_utils import plot
from lecture_utils.data.checks import Floats
from lecture_utils.data.problem import Problem
from lecture_utils.evaluation.curves import ValidationCurve, validation_curve
from lecture_utils.evaluation.grid import LAMBDA_GRID
from lecture_utils.explore.controls import Resample, Slider
from lecture_utils.explore.explorer import Explorer
from lecture_utils.fitting.ridge import Ridge

LESSON_SEED = 83
TRAINING_X = (0, 0.05, 0.1, 0.2, 0.8, 0.9, 1)
VALIDATION_ROWS = 30


def choose_lambda() -> Explorer:
    """A quartic's ridge fit, and its place on the curves of J_train and J_cv.

    It opens on the lesson's own sample.
    """
    n = len(TRAINING_X)
    held_out = [(np.arange(n), n + np.arange(VALIDATION_ROWS))]

    @lru_cache(maxsize=8)
    def experiment(noise: float, sample: int) -> tuple[Problem, Floats, Floats, ValidationCurve]:
        world = Problem(lambda x: 4 * x * (1 - x), noise, design=TRAINING_X)
        rng = np.random.default_rng(LESSON_SEED + sample)
        training_noise = rng.normal(size=n)
        x_cv, _x_test = rng.uniform(0, 1, (2, VALIDATION_ROWS))
        x = np.r_[TRAINING_X, x_cv]
        y = world.truth_at(x) + noise * np.r_[training_noise, rng.normal(size=VALIDATION_ROWS)]
        curve = validation_curve(
            Ridge(degree=4), x, y, param="lam", values=LAMBDA_GRID, cv=held_out
        )
        return world, x, y, curve

    def draw(axes: list[Axes], lam: float, noise: float, sample: int) -> None:
        left, right = axes
        world, x, y, curve = experiment(noise, sample)
        model = Ridge(lam, degree=4).fit(x[:n], y[:n])
        plot.data(x[n:], y[n:], "validation", label="validation", ax=left)
        plot.fit_and_truth(model, x[:n], y[:n], world, ax=left)
        left.set(xlim=(-0.03, 1.03), ylim=(-0.6, 2))
        left.set_title(f"λ = {lam:g}:  ‖θ‖ = {np.linalg.norm(model.weights_):.2f}", pad=10)
        plot.validation_curve(curve, cost=True, noise=noise**2, top=0.15, ax=right)
        plot.mark(lam, ax=right)
        at = LAMBDA_GRID.index(lam)
        j_train, j_cv = curve.train_error[at] / 2, curve.validation_error[at] / 2
        right.set_title(f"J_train {j_train:.4f},  J_cv {j_cv:.4f}", pad=10)

    controls = {
        "lam": Slider("penalty λ", LAMBDA_GRID),
        "noise": Slider("noise σ", [0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3], 0.15),
        "sample": Resample(),
    }
    return Explorer("choosing λ", draw, controls, steady=True)

"""The explorer of the L2 penalty."""

import numpy as np
from matplotlib.axes import Axes

from lecture_utils import plot
from lecture_utils.data.problem import Problem
from lecture_utils.evaluation.losses import mse
from lecture_utils.explore.controls import Resample, Slider
from lecture_utils.explore.explorer import Explorer
from lecture_utils.fitting.ridge import Ridge

LESSON_SEED = 5
HIGHEST_DEGREE = 13


def fit_and_weights() -> Explorer:
    """A high-degree ridge fit beside its weights. It opens on the lesson's own sample."""
    problem = Problem(lambda x: np.sin(2 * np.pi * x), noise_sd=0.3, n=15)
    grid = np.linspace(0, 1, 1001)
    truth = problem.truth_at(grid)

    def draw(axes: list[Axes], lam: float, degree: int, sample: int) -> None:
        left, right = axes
        x, y = problem.sample(LESSON_SEED + sample)
        model = Ridge(lam, degree).fit(x, y)
        plot.data(x, y, ax=left)
        plot.truth(problem, ax=left)
        plot.fit(model, (0, 1), ax=left)
        left.set(xlim=(-0.03, 1.03), ylim=(-2.5, 2.5))
        left.set_title(f"MSE against the truth: {mse(truth, model.predict(grid)):.3f}")
        plot.legend(left)
        plot.signed_log_axis(plot.weights(model.weights_, ax=right))
        right.set(xlim=(0.3, HIGHEST_DEGREE + 0.7), xlabel="power of x")
        length = np.linalg.norm(model.weights_)
        right.set_title(f"‖w‖₂ = {length:,.{0 if length >= 100 else 2}f}")

    lams = [0, *(step * 10.0**power for power in range(-7, 3) for step in (1, 3)), 1000]
    controls = {
        "lam": Slider("penalty λ", lams, 0),
        "degree": Slider("degree d", range(1, HIGHEST_DEGREE + 1), 12),
        "sample": Resample(),
    }
    return Explorer("a ridge fit beside its weights", draw, controls)

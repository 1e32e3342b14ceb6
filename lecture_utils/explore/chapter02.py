"""The explorer of the worked example."""

import numpy as np
from matplotlib.axes import Axes

from lecture_utils import plot
from lecture_utils.data.problem import Problem
from lecture_utils.evaluation.losses import mse
from lecture_utils.explore.controls import Resample, Slider
from lecture_utils.explore.explorer import Explorer
from lecture_utils.fitting.least_squares import LeastSquares

LESSON_SEED = 42


def two_fits() -> Explorer:
    """The line and a polynomial, judged on training data and on validation data.

    It opens on the lesson's own sample.
    """
    world = Problem(lambda x: x + x**0.1, noise_sd=0, x_range=(0, 15))

    def draw(axes: list[Axes], degree: int, noise: float, sample: int) -> None:
        rng = np.random.RandomState(LESSON_SEED + sample)
        sets = {}
        for role, n in (("training", 100), ("validation", 50)):
            x = np.linspace(0, 15, n)
            sets[role] = x, world.truth_at(x) + noise * rng.normal(size=n)
        line, polynomial = (LeastSquares(d).fit(*sets["training"]) for d in (1, degree))
        for ax, (role, (x, y)) in zip(axes, sets.items(), strict=True):
            plot.data(x, y, role, ax=ax)
            plot.truth(world, ax=ax)
            plot.fit(line, (-2, 17), label="line", ax=ax)
            plot.fit(polynomial, (-2, 17), "other fit", label="polynomial", ax=ax)
            errors = [mse(y, model.predict(x)) for model in (line, polynomial)]
            title = f"{role} MSE: line {errors[0]:.3f}, polynomial {errors[1]:.3f}"
            ax.set(xlim=(-2, 17), ylim=(-5, 20))
            ax.set_title(title, fontsize=12)
            plot.legend(ax)

    controls = {
        "degree": Slider("degree d", range(21), 15),
        "noise": Slider("noise σ", np.linspace(0, 4, 17), 2),
        "sample": Resample(),
    }
    return Explorer("the line against a polynomial", draw, controls, steady=True)

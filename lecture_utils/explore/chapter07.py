"""The explorer of L1 against L2."""

import numpy as np
from matplotlib.axes import Axes

from lecture_utils import plot
from lecture_utils.explore.controls import Choice, Slider
from lecture_utils.explore.explorer import Explorer

LAYERS = ("contours", "+ path", "+ zero zone")


def l1_versus_l2() -> Explorer:
    """The lasso and ridge on one loss: each solution, and the contours that touch there."""

    def draw(
        axes: list[Axes], strength: float, correlation: float, w1: float, w2: float, show: str
    ) -> None:
        bowl = plot.Bowl((w1, w2), correlation)
        for ax, method in zip(axes, ("lasso", "ridge"), strict=True):
            plot.weight_plane((-2.2, 3.8), (-2.2, 2.2), ax=ax)
            plot.touching(bowl, method, strength, ax=ax)
            if show != "contours":
                plot.solution_path(bowl, method, ax=ax)
            if show == "+ zero zone" and method == "lasso":
                plot.zero_zone(bowl, strength, ax=ax)
            plot.legend(ax)

    controls = {
        "strength": Slider("penalty λ/n", np.arange(61) / 20, 1),
        "correlation": Slider("correlation ρ", np.arange(-19, 20) / 20, 0.5),
        "w1": Slider("centre ŵ₁", np.arange(-20, 31) / 10, 2),
        "w2": Slider("centre ŵ₂", np.arange(-20, 21) / 10, 0.5),
        "show": Choice("show", LAYERS, "+ path"),
    }
    return Explorer("the lasso against ridge, in two weights", draw, controls, height=4.6)

"""The explorer of L1 against L2."""

import numpy as np
from matplotlib.axes import Axes

from lecture_utils import plot
from lecture_utils.explore.controls import Choice, Drag, Slider
from lecture_utils.explore.explorer import Explorer


def l1_versus_l2() -> Explorer:
    """The lasso and ridge on one loss: each solution, its path, and the touching contours."""

    def draw(
        axes: list[Axes], w1: float, w2: float, correlation: float, strength: float, zone: str
    ) -> None:
        bowl = plot.Bowl((w1, w2), correlation)
        for ax, method in zip(axes, ("lasso", "ridge"), strict=True):
            plot.weight_plane(ax=ax)
            plot.touching(bowl, method, strength, ax=ax)
            plot.solution_path(bowl, method, ax=ax)
            plot.legend(ax)
        if zone == "show":  # after the legend, since one more entry would shift the panels
            plot.zero_zone(bowl, strength, ax=axes[0])

    across, up = [-2, -1, -0.5, 0.2, 1, 1.5, 2, 3], [-2, -1, -0.5, -0.3, 0, 0.2, 0.5, 1, 1.5, 2]
    strengths = [0, 0.25, 0.5, 0.75, 1, 1.5, 2.25, 3]
    controls = {
        "w1": Slider("centre ŵ₁", np.arange(-20, 31) / 10, 2, in_book=across),
        "w2": Slider("centre ŵ₂", np.arange(-20, 21) / 10, 0.5, in_book=up),
        "correlation": Slider(
            "correlation ρ", np.arange(-19, 20) / 20, 0.5, in_book=[-0.5, 0, 0.95]
        ),
        "strength": Slider("penalty λ/n", np.arange(61) / 20, 1, in_book=strengths),
        "zone": Choice("centres that give a zero", ("hide", "show")),
    }
    drag = Drag("w1", "w2", panels=(0, 1))
    return Explorer(
        "the lasso against ridge, in two weights", draw, controls, drag=drag, steady=True
    )

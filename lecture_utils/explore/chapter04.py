"""The explorer of norms."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from lecture_utils import plot
from lecture_utils.data.checks import Floats
from lecture_utils.explore.controls import Slider
from lecture_utils.explore.explorer import Explorer
from lecture_utils.fitting.norms import norm

EXPONENTS = [*np.arange(1, 11) / 10, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 6, 10, 20, 50, np.inf]
TOP = 3.0  # a larger size gets an arrowhead here


def unit_ball() -> Explorer:
    """The unit ball for each p, beside what that p charges for a second weight."""
    # Crowded near 0, where the curve can turn sharply, and exact at the corners ±1 of p = ∞.
    right = np.union1d(1.5 * np.linspace(0, 1, 50) ** 3, np.linspace(0, 1.5, 31))
    second = np.concatenate([-right[:0:-1], right])

    @lru_cache
    def sizes(p: float) -> Floats:
        return np.array([norm([1, w2], p) for w2 in second])

    def draw(axes: list[Axes], p: float, w2: float) -> None:
        plane, price = axes
        plot.weight_plane((-1.6, 1.6), (-1.3, 1.3), ax=plane)
        plot.ball(p, label="unit ball", ax=plane)
        chord = plot.look("validation", marker="s", markersize=8, markevery=[1])
        plane.plot([1, 0.5, 0], [0, 0.5, 1], label="chord and midpoint", **chord)
        verdict = "a norm" if p >= 1 else "not a norm"
        plane.set_title(f"midpoint's size {norm([0.5, 0.5], p):.2f}: {verdict}")

        for exponent, concept, style in ((1, "lasso", "-."), (2, "noise", ":")):
            thin = plot.look(concept, marker="", linestyle=style, linewidth=1.5)
            price.plot(second, sizes(exponent), label=f"p = {exponent}", **thin)
        price.plot(second, sizes(p), label="your p", **plot.look("fit", linewidth=3))
        size = norm([1, w2], p)
        dot = plot.look("fit", marker="o" if size <= TOP else "^", markersize=11)
        price.plot(w2, min(size, TOP), label="_chosen", **dot)
        price.set(xlim=(-1.6, 1.6), ylim=(0.8, TOP + 0.1), xlabel="w₂", ylabel="size of (1, w₂)")
        price.locator_params(nbins=4, integer=True)
        price.set_title(f"size of (1, {w2:g}) is {size:.3f}".replace("-", "−"))
        for ax in axes:
            plot.legend(ax)

    controls = {
        "p": Slider("exponent p", EXPONENTS, 1.5),
        "w2": Slider("second weight w₂", np.arange(-15, 16) / 10, 0.5),
    }
    return Explorer("the unit ball as p varies", draw, controls, steady=True)

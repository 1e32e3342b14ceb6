"""Weights as a penalty pulls them in: step by step, and across powers of ten."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from lecture_utils.data.checks import check_features
from lecture_utils.plot.paths import weights
from lecture_utils.plot.scales import log_axis
from lecture_utils.plot.style import COLOURS, axes_or_new
from lecture_utils.plot.text import name_axes

_DECADES = {1: "1", 10: "10", 100: "100", 1000: "10³", 10_000: "10⁴"}


def weight_traces(history: ArrayLike, concept: str = "fit", *, ax: Axes | None = None) -> Axes:
    """Each column of `history` (a row per step of descent) against the step.

    The weight that starts largest is drawn boldly, with a hollow ring wherever it is exactly 0.
    """
    ax, traces, colour = axes_or_new(ax), check_features(history, "history").T, COLOURS[concept]
    steps, bold = np.arange(traces.shape[1]), traces[np.abs(traces[:, 0]).argmax()]
    lines: Any = np.stack(np.broadcast_arrays(steps, traces), axis=-1)
    ax.axhline(0, color=COLOURS["noise"], linewidth=0.8)
    ax.add_collection(LineCollection(lines, colors=colour, linewidths=1, alpha=0.35))
    ax.plot(steps, bold, "o-", color=colour, label="_bold")
    zeros = steps[bold == 0]
    ax.plot(zeros, 0 * zeros, "o", color=colour, markerfacecolor="white", label="_zeros")
    name_axes(ax, "step", "weight")
    return ax


def log_weights(values: ArrayLike, concept: str = "fit", *, ax: Axes | None = None) -> Axes:
    """`weights` on an axis that is linear between −1 and 1, and logarithmic out to ±50,000."""
    ax = weights(values, concept=concept, ax=ax)
    log_axis(ax, "y", zero_below=1)
    ticks = {0: "0"} | _DECADES | {-size: f"−{text}" for size, text in _DECADES.items()}
    ax.set_yticks(list(ticks), list(ticks.values()))
    ax.set_ylim(-5e4, 5e4)
    name_axes(ax, y="weight (log scale)")
    return ax

"""Predictions against what they should have been, for models with any number of features."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecture_utils.data.checks import check_vector
from lecture_utils.plot.fits import data
from lecture_utils.plot.style import look
from lecture_utils.plot.text import name_axes


def predictions(
    y: ArrayLike,
    predicted: ArrayLike,
    role: str = "test",
    *,
    span: tuple[float, float] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Each row's actual y against its prediction, and the diagonal on which they would agree.

    A Series' name labels the axes. Both cover `span`, by default all the points; a prediction
    beyond it gets an arrowhead at the edge.
    """
    actual, guess = check_vector(y, "y"), check_vector(predicted, "predicted")
    low, high = span or (min(actual.min(), guess.min()), max(actual.max(), guess.max()))
    margin = 0.06 * ((high - low) or 1)
    low, high = low - margin, high + margin
    ax = data(guess, actual, role, label=f"{role} rows", ax=ax)
    ax.plot([low, high], [low, high], label="perfect", **look("truth", linewidth=1.4))
    for edge, marker, beyond in ((low, "<", guess < low), (high, ">", guess > high)):
        style = look(role, marker=marker, linestyle="", markerfacecolor="white", clip_on=False)
        if beyond.any():
            ax.plot(np.full(beyond.sum(), edge), actual[beyond], label="_clipped", **style)
    ax.set(xlim=(low, high), ylim=(low, high))
    name = getattr(y, "name", "y")
    name_axes(ax, f"predicted {name}", f"actual {name}")
    return ax

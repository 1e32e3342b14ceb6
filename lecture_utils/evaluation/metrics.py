"""The two ways this course reports error."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_utils.data.checks import check_same_length, check_vector


def mse(y: ArrayLike, prediction: ArrayLike) -> float:
    """The mean squared error, RSS / n. A column counts as 1-D, and rows pair up by position."""
    target, predicted = check_vector(y, "y"), check_vector(prediction, "prediction")
    check_same_length(target, predicted, ("y", "prediction"))
    return float(np.mean((target - predicted) ** 2))


def cost(y: ArrayLike, prediction: ArrayLike) -> float:
    """The cost J = RSS / (2n): half the MSE, and never with a penalty."""
    return mse(y, prediction) / 2

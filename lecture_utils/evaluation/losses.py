"""The ways to score a prediction."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecture_utils.data.checks import Floats, check_option, check_same_length, check_vector
from lecture_utils.fitting.exact.basis import EPS


class Loss(NamedTuple):
    """What a prediction costs at each row, and what the mean of that is called."""

    short_name: str
    long_name: str
    at_rows: Callable[[Floats, Floats], Floats]  # of y and the prediction

    def rounding(self, y: Floats) -> float:
        """An error this small is only rounding, whose digits would differ between machines."""
        deviations = y - y.flat[0]
        spread = np.sqrt(np.vdot(deviations, deviations) / y.size)
        return float(self.at_rows(np.zeros(()), 1e-11 * spread + 16 * EPS * abs(y.flat[0])))

    def without_rounding(self, errors: Floats, y: Floats) -> Floats:
        """The errors in predicting y, with 0 for those that are only rounding."""
        return np.where(errors <= self.rounding(y), 0.0, errors)


SQUARED = Loss("MSE", "mean squared error", lambda y, prediction: (prediction - y) ** 2)
ABSOLUTE = Loss("MAE", "mean absolute error", lambda y, prediction: np.abs(prediction - y))
LOSSES = {"squared": SQUARED, "absolute": ABSOLUTE}


def find_loss(name: str) -> Loss:
    """The loss that a `loss` argument names."""
    check_option(name, "loss", LOSSES)
    return LOSSES[name]


def mse(y: ArrayLike, prediction: ArrayLike) -> float:
    """The mean squared error, RSS / n. Rows pair up by position; one number predicts every row."""
    target = check_vector(y, "y")
    if prediction is not None and np.ndim(prediction) == 0:
        prediction = np.full(len(target), prediction)
    predicted = check_vector(prediction, "prediction")
    check_same_length(target, predicted, ("y", "prediction"))
    return float(SQUARED.at_rows(target, predicted).mean())


def cost(y: ArrayLike, prediction: ArrayLike) -> float:
    """The cost J = RSS / (2n): half the MSE, and never with a penalty."""
    return mse(y, prediction) / 2

"""A model and the values of one parameter to try it at."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone, is_classifier

from lecture_utils.data.checks import NUMBER_TYPES, check_integer, check_option
from lecture_utils.evaluation.factoring import Factoring
from lecture_utils.evaluation.question import Predictor
from lecture_utils.evaluation.refitting import Refitting
from lecture_utils.fitting.model import Dial, solves_exactly
from lecture_utils.fitting.sweep import Sweep


@dataclass(frozen=True)
class Settings:
    """The checked arguments that all evaluations share, and who answers for them."""

    model: Any
    param: str | None
    values: NDArray[Any]  # numeric if they all are
    seed: int
    predictor: Predictor

    @classmethod
    def of(
        cls,
        model: Any,
        param: str | None = None,
        values: Iterable[Any] | None = None,
        *,
        seed: int = 0,
        n_jobs: int | None = None,
    ) -> "Settings":
        if (param is None) != (values is None):
            raise ValueError(
                "param and values go together. Pass both, as in param='degree', values=range(10)."
            )
        listed = [None] if param is None else _check_values(param, values)
        seed = check_integer(seed, "seed")
        predictor: Predictor
        if solves_exactly(model):
            if param is not None and param not in model.dials:
                check_option(param, "param", model.get_params())
            predictor = Factoring(Sweep.along(model, param, listed))
        else:
            _check_regressor(model)
            models = [model] if param is None else [changed(model, param, v) for v in listed]
            predictor = Refitting(models, seed, n_jobs)
        return cls(model, param, _as_array(listed), seed, predictor)

    @property
    def dial(self) -> Dial | None:
        """What the model, or the step of it that owns the parameter, says about that parameter."""
        step, _, name = (self.param or "").rpartition("__")
        owner = self.model.get_params()[step] if step else self.model
        return getattr(owner, "dials", {}).get(name)


def changed(model: Any, param: str, value: Any) -> Any:
    """An unfitted copy of the model, with one parameter set."""
    check_option(param, "param", model.get_params())
    return clone(model).set_params(**{param: clone(value, safe=False)})


def _check_values(param: str, values: Any) -> Any:
    iterable = np.iterable(values) and not isinstance(values, str)
    listed = [] if not iterable else values if isinstance(values, np.ndarray) else list(values)
    if not len(listed):
        raise ValueError(f"values is {values!r}. Pass a list of values of {param} to try.")
    return listed


def _as_array(values: Any) -> NDArray[Any]:
    numeric = isinstance(values, np.ndarray) and values.ndim == 1 and values.dtype.kind in "iuf"
    if numeric or all(isinstance(value, NUMBER_TYPES) for value in values):
        return np.array(values)
    return np.fromiter(values, dtype=object)


def _check_regressor(model: Any) -> None:
    if isinstance(model, type):
        raise TypeError(f"model is the class {model.__name__}. Call it: {model.__name__}().")
    usable = all(hasattr(model, method) for method in ("fit", "predict", "get_params"))
    if not usable or is_classifier(model):
        raise TypeError(
            f"model is a {type(model).__name__}. Pass a scikit-learn regressor, such as lu.Ridge()."
        )

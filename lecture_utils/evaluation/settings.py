"""A model and the values of one parameter to try it at."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone, is_classifier
from sklearn.utils.parallel import Parallel, delayed

from lecture_utils.data.checks import (
    NUMBER_TYPES,
    Floats,
    check_integer,
    check_option,
    check_vector,
)
from lecture_utils.fitting.estimators import fast_sweep
from lecture_utils.fitting.sweep import Sweep
from lecture_utils.progress import with_progress


@dataclass(frozen=True)
class Settings:
    """The checked arguments that all evaluations share. `sweep` is set if there is a fast path."""

    model: Any
    param: str | None
    values: list[Any]
    sweep: Sweep | None
    seed: int
    n_jobs: int | None
    columns: Any  # a DataFrame's, handed on to models that select by name

    @classmethod
    def of(
        cls,
        model: Any,
        param: str | None = None,
        values: Iterable[Any] | None = None,
        *,
        seed: int = 0,
        n_jobs: int | None = None,
        X: Any = None,
    ) -> "Settings":
        if (param is None) != (values is None):
            raise ValueError(
                "param and values go together. Pass both, as in param='degree', values=range(10)."
            )
        listed: list[Any] = [None]
        if values is not None:
            listed = list(values) if np.iterable(values) and not isinstance(values, str) else []
            if not listed:
                raise ValueError(f"values is {values!r}. Pass a list of values of {param} to try.")
        sweep, seed = fast_sweep(model, param, listed), check_integer(seed, "seed")
        if sweep is None:  # a fast path has vouched for the model and the parameter already
            _check_regressor(model)
            if param is not None:
                check_option(param, "param", model.get_params())
        return cls(model, param, listed, sweep, seed, n_jobs, getattr(X, "columns", None))

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def value_array(self) -> NDArray[Any]:
        """The values as a 1-D array: numeric if they all are."""
        if all(isinstance(value, NUMBER_TYPES) for value in self.values):
            return np.array(self.values)
        return np.fromiter(self.values, dtype=object)

    def refit(self, number: int, X: Floats, y: Floats, *inputs: Floats) -> list[Floats]:
        """Fit a copy at each value to training set `number`; predict (values, n) at each input."""
        predictions = [np.empty((len(self), len(rows))) for rows in inputs]
        for position, value in enumerate(self.values):
            model = clone(self.model)
            if self.param is not None:
                model.set_params(**{self.param: clone(value, safe=False)})
            _seed_if_unseeded(model, (self.seed * 1_000_003 + number) % 2**32)
            model.fit(self._named(X), y.copy())
            for out, rows in zip(predictions, inputs, strict=True):
                out[position] = check_vector(model.predict(self._named(rows)), "The prediction")
        return predictions

    def run(self, work: Callable[..., Any], jobs: Iterable[tuple[Any, ...]], count: int) -> Any:
        """`work(*job)` for each of `count` jobs through joblib, stacked in one array."""
        calls = (delayed(work)(*job) for job in with_progress(jobs, count, "Refitting"))
        return np.array(Parallel(self.n_jobs)(calls))

    def _named(self, X: Floats) -> Any:
        # Always a copy: some estimators work in place.
        if self.columns is None:
            return X.copy()
        from pandas import DataFrame

        return DataFrame(X, columns=self.columns, copy=True)


def _check_regressor(model: Any) -> None:
    if isinstance(model, type):
        raise TypeError(f"model is the class {model.__name__}. Call it: {model.__name__}().")
    usable = all(hasattr(model, method) for method in ("fit", "predict", "get_params"))
    if not usable or is_classifier(model):
        raise TypeError(
            f"model is a {type(model).__name__}. Pass a scikit-learn regressor, such as lu.Ridge()."
        )


def _seed_if_unseeded(model: Any, seed: int) -> None:
    unseeded = [
        name
        for name, value in model.get_params().items()
        if name.rpartition("__")[2] == "random_state" and value is None
    ]
    if unseeded:
        model.set_params(**dict.fromkeys(unseeded, seed))

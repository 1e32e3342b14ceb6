"""The four models, as scikit-learn regressors."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from lecture_utils.data.checks import (
    Floats,
    check_data,
    check_features,
    check_integer,
    check_number,
    check_option,
    check_same_columns,
)
from lecture_utils.fitting.reduced import Reduced
from lecture_utils.fitting.sweep import Penalty, Sweep, fit_one


class PolynomialModel(RegressorMixin, BaseEstimator):
    """What the four models share: polynomial features, an unpenalised intercept, an exact fit.

    Attributes
    ----------
    coef_, intercept_
        The fit in the units of X: the coefficients of x, x², … in the order of scikit-learn's
        ``PolynomialFeatures``, and the constant.
    weights_
        The weights on the features that the penalty sees.
    """

    penalty: ClassVar[Penalty] = "l2"
    strength_name: ClassVar[str | None] = None
    degree: int

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to X (n rows of one or more columns, or a 1-D x) and y (n values)."""
        sweep = self.sweep()
        features, target = check_data(X, y)
        sweep.check_fits(*features.shape)
        reduced = Reduced.from_rows(features[None], target[None], sweep.degree)
        self._fits, weights, polynomial = fit_one(sweep, reduced)
        validate_data(self, X if hasattr(X, "columns") else features, skip_check_array=True)
        self._columns = list(X.columns) if hasattr(X, "columns") else None
        self.weights_ = weights[0]
        self.intercept_, self.coef_ = float(polynomial[0, 0]), polynomial[0, 1:]
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """One prediction for each row of X."""
        check_is_fitted(self)
        check_same_columns(X, self._columns)
        features = check_features(X)
        if features.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {features.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input. Reshape your data to one row per "
                "example, with the columns that it was fitted on."
            )
        return self._fits.predict(features[None])[0, 0]

    def sweep(self, param: str | None = None, values: Sequence[Any] = (None,)) -> Sweep:
        """This model's checked settings, with `param` set to each of `values` in turn."""

        def checked(name: str, check: Callable[[Any, str], float]) -> NDArray[Any]:
            if name == param:
                return np.array([check(value, name) for value in values])
            return np.full(len(values), check(getattr(self, name), name))

        standardize = getattr(self, "standardize", True)
        check_option(standardize, "standardize", (True, False))
        degrees, strengths = checked("degree", check_integer), np.zeros(len(values))
        if name := self.strength_name:
            strengths[:] = checked(name, check_integer if self.penalty == "l0" else check_number)
        return Sweep(self.penalty, bool(standardize), degrees, strengths)


class LeastSquares(PolynomialModel):
    """Minimise RSS / (2n) over the polynomials of a given degree.

    Where the rows do not determine the fit, the answer is ridge's limit as λ → 0.

    Parameters
    ----------
    degree
        The highest power. Degree 0 is the mean; on several columns, products count too.
    """

    def __init__(self, degree: int = 1) -> None:
        self.degree = degree


class _Shrinking(PolynomialModel):
    strength_name = "lam"

    def __init__(self, lam: float = 1.0, degree: int = 1, standardize: bool = True) -> None:
        self.lam = lam
        self.degree = degree
        self.standardize = standardize


class Ridge(_Shrinking):
    """Minimise RSS / (2n) + λ‖w‖₂² / (2n), which is scikit-learn's ``Ridge(alpha=λ)``.

    Parameters
    ----------
    lam
        The penalty λ, 0 or more. 0 is least squares.
    degree
        The highest power of the features.
    standardize
        Whether to standardize the columns, take their powers and standardize those, so that no
        fit depends on a column's unit or origin. If False, the penalty sees the raw powers.
    """


class Lasso(_Shrinking):
    """Minimise RSS / (2n) + λ‖w‖₁ / n, which is scikit-learn's ``Lasso(alpha=λ/n)``.

    The solution is exact, and so are the zeros in ``weights_``.

    Parameters
    ----------
    lam, degree, standardize
        As for `Ridge`.
    """

    penalty = "l1"


class BestSubset(PolynomialModel):
    """Minimise RSS / (2n) with at most k non-zero weights, by exact search.

    A search that would take too long raises an error; it never returns a guess.

    Parameters
    ----------
    k
        How many features to keep, from 0 to all of them.
    degree, standardize
        As for `Ridge`.
    """

    penalty = "l0"
    strength_name = "k"

    def __init__(self, k: int = 1, degree: int = 1, standardize: bool = True) -> None:
        self.k = k
        self.degree = degree
        self.standardize = standardize


def fast_sweep(model: Any, param: str | None, values: Sequence[Any]) -> Sweep | None:
    """The settings as a Sweep, or None if this model has to be refitted for each."""
    # Not isinstance: a subclass may fit or predict in its own way.
    ours = type(model) in (LeastSquares, Ridge, Lasso, BestSubset)
    if ours and param in (None, "degree", model.strength_name):
        return model.sweep(param, values)
    return None

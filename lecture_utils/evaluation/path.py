"""How the weights change with the strength of the penalty."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecture_utils.data.checks import Floats, check_data, check_vector, column_names
from lecture_utils.evaluation.display import text_table, without_dust
from lecture_utils.fitting.estimators import BestSubset, Lasso, Ridge
from lecture_utils.fitting.factors import mean_squared_errors
from lecture_utils.fitting.lasso import lasso_knots
from lecture_utils.fitting.monomials import check_size, monomial_names
from lecture_utils.fitting.reduced import PenalisedFeatures, Reduced
from lecture_utils.fitting.sweep import Sweep, fit_one


@dataclass(frozen=True, repr=False, eq=False)
class CoefficientPath:
    """One fit for each value of `param` ("lam" or "k").

    Attributes
    ----------
    weights, coef
        A row per value and a column per feature: as the penalty sees them, and in X's units.
    intercept, rss
        The constant, and the residual sum of squares, at each value.
    names
        The features' names.
    """

    param: str
    values: NDArray[Any]
    weights: Floats
    coef: Floats
    intercept: Floats
    rss: Floats
    names: list[str]

    def __repr__(self) -> str:
        return text_table(
            {
                self.param: self.values,
                "non-zero weights": np.count_nonzero(self.weights, axis=1),
                "‖w‖₁": np.abs(self.weights).sum(axis=1),
                "‖w‖₂": np.linalg.norm(self.weights, axis=1),
                "RSS": self.rss,
            }
        )


def coefficient_path(
    model: Any, X: ArrayLike, y: ArrayLike, *, values: ArrayLike | None = None
) -> CoefficientPath:
    """Fit a `Ridge` or `Lasso` at each λ, or a `BestSubset` at each k.

    Parameters
    ----------
    values
        By default they run from the simplest model to the fullest: every k; 100 values of λ for
        ridge; and for the lasso 100 values from λ_max to λ_max / 10⁴, plus every λ between at which
        a feature enters or leaves.
    """
    if type(model) not in (Ridge, Lasso, BestSubset):
        raise TypeError(
            f"model is {model!r}, which has no path. Use lu.Ridge(), lu.Lasso() or lu.BestSubset()."
        )
    features, target = check_data(X, y)
    param, single = model.strength_name, model.sweep()
    rows, columns = features.shape
    check_size(rows, columns, single.degree)
    reduced = Reduced.from_rows(features[None], target[None], single.degree)
    tried = _default_values(single, reduced) if values is None else check_vector(values, "values")
    sweep = model.sweep(param, tried)
    sweep.check_fits(*features.shape)
    fits, weights, polynomial = fit_one(sweep, reduced)
    factor = np.concatenate([reduced.R, reduced.c[..., None]], axis=-1)
    rss = rows * without_dust(mean_squared_errors(factor, fits.coefficients)[0], target)
    names = column_names(X) or (["x"] if columns == 1 else [f"x{j + 1}" for j in range(columns)])
    return CoefficientPath(
        param,
        tried.astype(int if param == "k" else float),
        weights,
        polynomial[:, 1:],
        polynomial[:, 0],
        rss,
        monomial_names(names, sweep.degree),
    )


def _default_values(sweep: Sweep, reduced: Reduced) -> Floats:
    if reduced.has_only_a_mean:
        return np.zeros(1)
    features = PenalisedFeatures(reduced, sweep.degree, sweep.standardize)
    A, c, rank = features.A[0], features.c[0], features.span.rank[0]
    if sweep.penalty == "l0":
        return np.arange(rank + 1.0)
    if not (A.T @ c).any():
        return np.zeros(1)
    if sweep.penalty == "l2":
        curvatures = np.linalg.svd(A, compute_uv=False)[:rank] ** 2
        return np.geomspace(
            100 * curvatures[0], max(curvatures[-1], 1e-10 * curvatures[0]) / 100, 100
        )
    knots = lasso_knots(A, c)[0]
    grid = np.geomspace(knots[0], 1e-4 * knots[0], 100)
    return np.union1d(grid, knots[knots > grid[-1]])[::-1]

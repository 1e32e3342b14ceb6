"""The elastic net: the lasso, on a table with ridge's penalty written in as extra rows."""

from functools import partial
from typing import ClassVar

import numpy as np

from lecture_utils.data.checks import Floats
from lecture_utils.fitting.exact.features import PenalisedFeatures, Solution
from lecture_utils.fitting.lasso import lasso_grid, lasso_weights, solve_with_l1
from lecture_utils.fitting.model import COUNT, PENALTY, Dial, PolynomialModel

FIRST_COLUMNS, MOST_COLUMNS = 64, 1024


class ElasticNet(PolynomialModel):
    """Minimise RSS / (2n) + λ‖w‖₁ / n + l2·‖w‖₂² / (2n).

    That is scikit-learn's ``ElasticNet(alpha=(λ + l2) / n, l1_ratio=λ / (λ + l2))``. The solution
    is exact, and so are the zeros in ``weights_``.

    Parameters
    ----------
    lam, l2
        The lasso's penalty and ridge's, each 0 or more.
    degree, standardize
        As for `Ridge`.
    """

    dials: ClassVar[dict[str, Dial]] = {"lam": PENALTY, "l2": PENALTY, "degree": COUNT}
    strength = "lam"

    def __init__(
        self, lam: float = 1.0, l2: float = 1.0, degree: int = 1, standardize: bool = True
    ) -> None:
        self.lam = lam
        self.l2 = l2
        self.degree = degree
        self.standardize = standardize

    def solve(self, features: PenalisedFeatures, lams: Floats) -> Solution:
        solver = partial(elastic_net_weights, l2=self.l2) if self.l2 else lasso_weights
        return solve_with_l1(features, lams, solver, self.l2)

    def grid(self, features: PenalisedFeatures) -> Floats:
        return lasso_grid(features)

    def as_ridge(self, lams: Floats) -> Floats | None:
        return None if lams.any() else lams + self.l2


def elastic_net_weights(A: Floats, c: Floats, lams: Floats, l2: float) -> Floats:
    """Weights (S, V, p) for A (S, m, p), c (S, m) and V values of λ > 0.

    l2·‖w‖² is the squared error on p more rows, √l2·I, with targets 0. That is large if p is, so
    columns join in rounds, until every column left out is right to have a weight of 0.
    """
    sets, _, p = A.shape
    weights, used = np.zeros((sets, len(lams), p)), np.zeros(p, dtype=bool)
    while not used.all():
        residuals = c[:, None] - weights @ A.mT
        pull = (np.abs(residuals @ A) / lams[:, None]).max(axis=(0, 1)) * ~used
        if pull.max() <= 1:
            break
        if used.sum() >= MOST_COLUMNS:
            raise ValueError(
                f"At λ = {lams.min():g} the elastic net needs more than {MOST_COLUMNS:,} of the "
                f"{p:,} features, which is its limit. Use a larger lam, a lower degree, or ridge."
            )
        used[np.argsort(-pull - ~used)[: max(used.sum(), FIRST_COLUMNS)]] = True
        size = used.sum()
        extra_rows = np.broadcast_to(np.sqrt(l2) * np.eye(size), (sets, size, size))
        longer_A = np.concatenate([A[..., used], extra_rows], axis=1)
        weights[..., used] = lasso_weights(longer_A, np.pad(c, [(0, 0), (0, size)]), lams)
    return weights

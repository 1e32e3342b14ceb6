"""Ridge regression, for every λ from one singular value decomposition."""

from typing import ClassVar

import numpy as np

from lecture_utils.data.checks import Floats
from lecture_utils.fitting.exact.features import PenalisedFeatures, Solution
from lecture_utils.fitting.model import COUNT, PENALTY, Dial, PolynomialModel


class Ridge(PolynomialModel):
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

    dials: ClassVar[dict[str, Dial]] = {"lam": PENALTY, "degree": COUNT}
    strength = "lam"

    def __init__(self, lam: float = 1.0, degree: int = 1, standardize: bool = True) -> None:
        self.lam = lam
        self.degree = degree
        self.standardize = standardize

    def solve(self, features: PenalisedFeatures, lams: Floats) -> Solution:
        return solve_ridge(features, lams)

    def grid(self, features: PenalisedFeatures) -> Floats:
        """100 values, from far above the largest curvature s² to far below the smallest."""
        if not features.largest_correlation():
            return np.zeros(1)
        curvatures = np.linalg.svd(features.A[0], compute_uv=False)[: features.span.rank[0]] ** 2
        smallest = max(curvatures[-1], 1e-10 * curvatures[0])
        return np.geomspace(100 * curvatures[0], smallest / 100, 100)

    def as_ridge(self, lams: Floats) -> Floats:
        return lams


def solve_ridge(features: PenalisedFeatures, lams: Floats) -> Solution:
    """Minimise ‖c − Aw‖² + λ‖w‖². With A = U·diag(s)·Vᵀ, the answer is V·diag(s / (s² + λ))·Uᵀc."""
    U, s, Vt = features.svd(lams.min())
    s = s[:, None]  # a row for each λ
    denominator = s**2 + lams[:, None]
    denominator[denominator == 0] = 1  # s = λ = 0: a direction that the rows do not see gets 0
    along_v = s / denominator * (features.c[:, None] @ U)
    return features.solution(along_v @ Vt, fitted=(along_v * s) @ U.mT)

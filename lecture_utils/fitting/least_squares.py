"""Least squares: ridge with no penalty."""

from lecture_utils.data.checks import Floats
from lecture_utils.fitting.exact.features import PenalisedFeatures, Solution
from lecture_utils.fitting.model import PolynomialModel
from lecture_utils.fitting.ridge import solve_ridge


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

    def solve(self, features: PenalisedFeatures, zeros: Floats) -> Solution:
        return solve_ridge(features, zeros)

    def as_ridge(self, zeros: Floats) -> Floats:
        return zeros

"""Ridge regression for every λ from one singular value decomposition."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.lapack import dgejsv

from lecture_utils.data.checks import Floats


@dataclass(frozen=True)
class Spectrum:
    """A = U·diag(s)·Vt for each training set; s is exactly 0 beyond the rank."""

    U: Floats
    s: Floats
    Vt: Floats

    @classmethod
    def of(cls, A: Floats, rank: NDArray[np.int_], smallest_lam: float) -> "Spectrum":
        U, s, Vt = np.linalg.svd(A, full_matrices=False)
        # The usual SVD blurs whatever is tiny beside the largest singular value. Where λ is too
        # small to hide that, Jacobi's method gets those directions right.
        weakest = np.hypot(s[np.arange(len(s)), rank - 1], np.sqrt(smallest_lam))
        for i in np.flatnonzero((rank > 0) & (weakest < 1e-5 * s[:, 0])):
            values, right, left, work, _, info = dgejsv(A[i].T, joba=2, jobr=0, jobp=1)
            if info:
                raise np.linalg.LinAlgError("SVD did not converge")
            U[i], s[i], Vt[i] = left, values * (work[0] / work[1]), right.T
        return cls(U, s * (np.arange(s.shape[1]) < rank[:, None]), Vt)

    def shrinkage(self, lams: Floats) -> Floats:
        """s² / (s² + λ), the share of each direction that ridge keeps: (sets, λ, directions)."""
        return self.s[:, None] * self._gain(lams)

    def solve(self, c: Floats, lams: Floats) -> tuple[Floats, Floats]:
        """The w that minimises ‖c − Aw‖² + λ‖w‖², and Aw computed without cancellation."""
        along_v = self._gain(lams) * (c[:, None] @ self.U)
        return along_v @ self.Vt, (along_v * self.s[:, None]) @ self.U.mT

    def _gain(self, lams: Floats) -> Floats:
        s = self.s[:, None]
        denominator = s**2 + lams[:, None]
        return s / (denominator + (denominator == 0))

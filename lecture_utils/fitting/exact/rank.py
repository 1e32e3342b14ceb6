"""Which directions the rows determine: the one place where rank is decided."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.lapack import dtrtri

from lecture_utils.data.checks import Floats
from lecture_utils.fitting.exact.basis import EPS


@dataclass(frozen=True)
class Span:
    """What the rows determine of a centred factor R, for each training set.

    `rotate(R)` is R with the undetermined directions set to exactly 0, `inverse` is a
    pseudo-inverse of that, and `rank` counts the rest.
    """

    rotation: Floats | None  # None if no set's rank is in doubt
    inverse: Floats
    rank: NDArray[np.int_]

    def rotate(self, matrices: Floats) -> Floats:
        return matrices if self.rotation is None else self.rotation @ matrices


def leading_inverse(factor: Floats, uncertainty: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """The inverse of the centred factor, and whether each leading block is safely invertible."""
    scaled, lengths, cutoff = _centred_and_scaled(factor, uncertainty)
    size = scaled.shape[1]
    square, diagonal = scaled[:, :, :size].copy(), np.arange(size)
    singular = np.abs(square[:, diagonal, diagonal]) <= cutoff
    square[:, diagonal, diagonal] += singular
    inverse = np.array([dtrtri(matrix)[0] for matrix in square]) if size else square
    with np.errstate(over="ignore", invalid="ignore"):
        condition = np.sqrt(np.cumsum((inverse**2).sum(axis=1), axis=1) * (diagonal + 1))
    invertible = (condition * cutoff < 1) & (np.cumsum(singular, axis=1) == 0)
    return np.where(invertible[:, None], inverse, 0) / lengths[:, :size, None], invertible


def with_constant(factor: Floats, slopes: Floats) -> Floats:
    """One set's constant, of length 1 on its rows, then each column of `slopes` less its mean."""
    size, count = slopes.shape
    directions = np.zeros((1 + size, 1 + count))
    directions[0, 0], directions[1:, 1:] = 1 / factor[0, 0], slopes
    directions[0, 1:] = -(factor[0, 1 : 1 + size] / factor[0, 0]) @ slopes
    return directions


def find_span(factor: Floats, uncertainty: Floats) -> Span:
    """Invert the centred factor, by SVD with cutoff max(n, p)·eps wherever its rank is in doubt."""
    sets, rows, columns = factor[:, 1 : factor.shape[2], 1:].shape
    rotation, rank = None, np.full(sets, rows)
    if rows == columns:
        inverse, invertible = leading_inverse(factor, uncertainty)
        doubt = ~invertible.all(axis=1)
    else:
        inverse, doubt = np.empty((sets, columns, rows)), np.ones(sets, dtype=bool)
    if doubt.any():
        scaled, lengths, cutoff = (a[doubt] for a in _centred_and_scaled(factor, uncertainty))
        U, s, Vt = np.linalg.svd(scaled, full_matrices=False)
        kept = s > cutoff * np.maximum(s[:, :1], 1)
        rotation = np.tile(np.eye(rows), (sets, 1, 1))
        rotation[doubt] = U.mT * kept[..., None]
        inverse[doubt] = Vt.mT / np.where(kept, s, np.inf)[:, None] / lengths[..., None]
        rank[doubt] = kept.sum(axis=1)
    return Span(rotation, inverse, rank)


def _centred_and_scaled(factor: Floats, uncertainty: Floats) -> tuple[Floats, Floats, Floats]:
    # The first column is the constant, so dropping the first row centres all the others.
    size = factor.shape[2]
    lengths = np.linalg.norm(factor[:, :, 1:], axis=1)
    lengths += lengths == 0
    n = factor[:, :1, 0] ** 2
    cutoff = EPS * np.maximum(n, max(size, 32))  # rounding alone reaches several eps at tiny n
    # Shrink a column known to fewer digits, so that its rounding falls below the cutoff too.
    lengths *= np.maximum(1, uncertainty[:, 1:size] / cutoff)
    return factor[:, 1:size, 1:] / lengths[:, None], lengths, cutoff

"""Leave-one-out errors from a single fit."""

import numpy as np

from lecture_utils.data.checks import Floats
from lecture_utils.evaluation.folds import Folds
from lecture_utils.fitting.exact.batches import batches
from lecture_utils.fitting.exact.features import PenalisedFeatures
from lecture_utils.fitting.exact.rank import with_constant
from lecture_utils.fitting.exact.reduced import Reduced
from lecture_utils.fitting.sweep import Block, Sweep

# A row is left to be refitted if its leverage, or its share of the RSS, comes closer than this
# to 1: the formula would lose too many digits.
MARGIN = 1e-5


def is_exact(sweep: Sweep) -> bool:
    """Standardizing moves the penalty with every row left out, so then only λ = 0 qualifies."""
    fixed = (block.is_unpenalised or not block.model.standardize for block in sweep.blocks)
    return sweep.is_linear and all(fixed)


def fold_errors(sweep: Sweep, X: Floats, y: Floats, folds: Folds) -> Floats:
    """(training or validation, fold, setting), by the leverage formula."""
    y = y - y.mean()
    reduced = Reduced.from_rows(X[None], y[None], sweep.degree)
    errors, doubtful = np.empty((2, len(y), sweep.size)), np.zeros(len(y), dtype=bool)
    for block in sweep.blocks:
        directions, shrinkage = _smoother(reduced, block)
        orthonormal = reduced.R[0, :, : len(directions)] @ directions
        coordinates = reduced.c[0] @ orthonormal
        unexplained = reduced.c[0] - orthonormal @ coordinates
        kept = shrinkage * coordinates[:, None]
        lost = coordinates[:, None] - kept
        rss = unexplained @ unexplained + np.vecdot(lost.T, lost.T)
        # With fit Hy and residuals e, leaving out row i moves every residual by H[:, i]·d, where
        # d = e_i / (1 − H_ii) is that row's own error. So the others' RSS needs only He and H².
        for rows in batches(len(y), len(rss), 2**15, at_least=256):
            U = reduced.basis.evaluate(X[None, rows])[0, : len(directions)].T @ directions
            squares = U**2
            slack = 1 - squares @ shrinkage
            if slack.min() < MARGIN:
                doubtful[rows] |= slack.min(axis=1) < MARGIN
                slack = np.maximum(slack, MARGIN)
            d = (y[rows, None] - U @ kept) / slack
            others = ((squares @ shrinkage**2 - 1) * d + U @ (2 * shrinkage * lost)) * d + rss
            if (others.min(axis=0) < MARGIN * rss).any():
                doubtful[rows] |= (others < MARGIN * rss).any(axis=1)
            errors[0][rows, block.positions] = others / (len(y) - 1)
            errors[1][rows, block.positions] = d**2
    errors[0, doubtful] = np.nan
    left_out = np.ravel(folds.validation)
    return errors[:, left_out] if (left_out[1:] < left_out[:-1]).any() else errors


def _smoother(reduced: Reduced, block: Block) -> tuple[Floats, Floats]:
    """Directions that are orthonormal on the rows, and the share of each that a setting keeps."""
    lams = np.asarray(block.as_ridge)
    if not block.degree:
        return 1 / reduced.R[0, :1, :1], np.ones((1, len(lams)))
    features = PenalisedFeatures(reduced, block.degree, block.model.standardize)
    (U, s, _), rank = features.svd(lams.min()), features.span.rank[0]
    directions = with_constant(reduced.R[0], features.span.inverse[0] @ U[0, :, :rank])
    shrinkage, curvatures = np.ones((rank + 1, len(lams))), s[0, :rank, None] ** 2
    shrinkage[1:] = curvatures / (curvatures + lams)
    return directions, shrinkage

"""Leave-one-out errors from a single fit, where that equals refitting."""

import numpy as np

from lecture_utils.data.checks import Floats
from lecture_utils.evaluation.fold_errors import own_basis_errors
from lecture_utils.evaluation.folds import Folds
from lecture_utils.fitting.batches import batches
from lecture_utils.fitting.reduced import PenalisedFeatures, Reduced
from lecture_utils.fitting.ridge import Spectrum
from lecture_utils.fitting.sweep import Sweep

# A row is refitted if its leverage, or its share of the RSS, comes closer than this to 1:
# the formula would lose too many digits.
MARGIN = 1e-5


def has_shortcut(sweep: Sweep) -> bool:
    """Standardizing moves the penalty with every row left out, so then only λ = 0 qualifies."""
    return sweep.unpenalised or (sweep.penalty == "l2" and not sweep.standardize)


def leave_one_out_errors(sweep: Sweep, X: Floats, y: Floats, folds: Folds) -> Floats:
    """(training or validation, fold, setting), by the leverage formula."""
    reduced = Reduced.from_rows(X[None], y[None], sweep.degree)
    errors, doubtful = np.empty((2, len(y), len(sweep))), np.zeros(len(y), dtype=bool)
    for degree, settings in sweep.by_degree():
        directions, shrinkage, coordinates, unexplained = _smoother(
            reduced, sweep, degree, settings
        )
        kept = shrinkage * coordinates
        lost = coordinates - kept
        rss = unexplained + (lost**2).sum(axis=1)
        # With fit Hy and residuals e, leaving out row i moves every residual by H[:, i]·d, where
        # d = e_i / (1 − H_ii) is that row's own error. So the others' RSS needs only He and H².
        where = slice(None) if len(settings) == len(sweep) else settings
        for rows in batches(len(y), len(settings), 2**15, at_least=256):
            U = reduced.basis.evaluate(X[None, rows])[0, : len(directions)].T @ directions
            squares = U**2
            slack = 1 - squares @ shrinkage.T
            if slack.min() < MARGIN:
                doubtful[rows] |= slack.min(axis=1) < MARGIN
                slack = np.maximum(slack, MARGIN)
            d = (y[rows, None] - U @ kept.T) / slack
            change = (squares @ (shrinkage**2).T - 1) * d + U @ (2 * shrinkage * lost).T
            others = change * d + rss
            if (others.min(axis=0) < MARGIN * rss).any():
                doubtful[rows] |= (others < MARGIN * rss).any(axis=1)
            errors[0][rows, where] = others / (len(y) - 1)
            errors[1][rows, where] = d**2
    left_out = np.ravel(folds.validation)
    if (np.diff(left_out) < 0).any():  # n shuffled folds
        errors, doubtful = errors[:, left_out], doubtful[left_out]
    errors[:, doubtful] = own_basis_errors(sweep, X, y, folds.split, np.flatnonzero(doubtful))
    return errors


def _smoother(
    reduced: Reduced, sweep: Sweep, degree: int, settings: np.ndarray
) -> tuple[Floats, Floats, Floats, float]:
    """Orthonormal directions; how much of each a setting keeps; y along them; RSS off them."""
    lams = sweep.strengths[settings]
    directions, shrinkage = np.ones((1, 1)) / reduced.R[0, 0, 0], np.ones((len(lams), 1))
    if degree:
        features = PenalisedFeatures(reduced, degree, sweep.standardize)
        spectrum, rank = Spectrum.of(features.A, features.span.rank, lams.min()), features.span.rank
        slopes = features.span.inverse[0] @ spectrum.U[0, :, : rank[0]]
        constants = -reduced.means[:, 1 : len(slopes) + 1] @ slopes
        directions = np.block([[directions, constants], [np.zeros((len(slopes), 1)), slopes]])
        shrinkage = np.hstack([shrinkage, spectrum.shrinkage(lams)[0, :, : rank[0]]])
    orthonormal = reduced.R[0, :, : len(directions)] @ directions
    coordinates = reduced.c[0] @ orthonormal
    unexplained = np.sum((reduced.c[0] - orthonormal @ coordinates) ** 2)
    return directions, shrinkage, coordinates, float(unexplained)

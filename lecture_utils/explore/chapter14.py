"""The explorer of degree and λ on the reader's own table."""

from contextlib import redirect_stdout
from io import StringIO

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from pandas import Series

from lecture_utils import plot
from lecture_utils.data.checks import Floats, check_data, check_same_length
from lecture_utils.data.datasets import load_auto_mpg
from lecture_utils.data.tables.preparation import prepare
from lecture_utils.evaluation.curves import ValidationCurve, validation_curve
from lecture_utils.evaluation.display import short
from lecture_utils.evaluation.folds import Folds, make_folds
from lecture_utils.evaluation.question import Split, predict_splits
from lecture_utils.evaluation.settings import Settings
from lecture_utils.explore.controls import Slider
from lecture_utils.explore.explorer import Explorer
from lecture_utils.fitting.exact.monomials import count_terms
from lecture_utils.fitting.ridge import Ridge
from lecture_utils.plot.scales import set_bottom
from lecture_utils.progress import with_progress

MOST_ROWS, MOST_TERMS, MOST_DEGREE, FOLDS = 2000, 400, 10, 5


def your_table(
    X: ArrayLike | None = None, y: ArrayLike | None = None, groups: ArrayLike | None = None
) -> Explorer:
    """Cross-validated ridge on a table, for every degree that its size allows and a range of λ.

    A long table is cut to 2,000 rows drawn at random, and the picture says so.

    Parameters
    ----------
    X, y
        The training rows. Without them it opens on Auto MPG.
    groups
        A label for each row. Rows that share one stay in the same fold.
    """
    if X is None and y is None:
        with redirect_stdout(StringIO()):
            X, y = prepare(load_auto_mpg(), "mpg")
    if X is None or y is None:
        raise ValueError("Only one of X and y was given. Pass both, or neither for Auto MPG.")
    features, target = check_data(X, y)
    total = len(target)
    rows = np.sort(np.random.default_rng(0).permutation(total)[:MOST_ROWS])
    if groups is not None:
        check_same_length(np.asarray(groups), target, ("groups", "y"))
        groups = np.asarray(groups)[rows]
    features, target = features[rows], target[rows]
    folds = make_folds(FOLDS, features, target, groups, seed=0)
    degrees = _degrees(folds.smallest_training, features.shape[1])
    lams = 10 ** np.arange(-3, np.log10(max(features.shape)) + 2.5, 0.5)
    results = [
        _cross_validate(Ridge(degree=degree), lams, features, target, folds)
        for degree in with_progress(degrees, len(degrees), "Degrees")
    ]
    errors = np.array([curve.validation_error for curve, _ in results])
    top = 2 * errors[0, 0] or 1.0
    bottom = max(errors.min() / 3, 1e-8 * top)
    actual = Series(target, name=getattr(y, "name", None) or "y")
    extent = "all" if total == len(rows) else f"a random {len(rows):,} of"

    def draw(axes: list[Axes], degree: int, lam: float) -> None:
        (curve, predicted), step = results[degree], lams.tolist().index(lam)
        left, right = axes
        others = left.plot(lams, np.delete(errors, degree, 0).T, c="0.7", lw=1, zorder=0.5)
        others[0].set_label("other degrees")
        plot.validation_curve(curve, top=top, log=True, ax=left)
        plot.mark(lam, ax=left)
        left.set_xlim(lams[0] / 2, 2 * lams[-1])
        set_bottom(left, bottom)
        train, validation = curve.train_error[step], curve.validation_error[step]
        left.set_title(f"MSE: training {short(train)}, validation {short(validation)}", size=12)
        span = target.min(), target.max()
        plot.predictions(actual, predicted[step], "validation", span=span, ax=right)
        right.set_title(f"{extent} {total:,} rows", size=12)
        plot.legend(right)

    controls = {
        "degree": Slider("degree d", degrees, 1),
        "lam": Slider("penalty λ", lams.tolist(), 1),
    }
    return Explorer("degree and λ on a table", draw, controls, steady=True)


def _degrees(rows: int, columns: int) -> list[int]:
    """The mean, the line, and each higher degree with no more terms than there are rows."""
    most = min(rows, MOST_TERMS)
    return [d for d in range(MOST_DEGREE + 1) if d <= 1 or count_terms(columns, d) <= most]


def _cross_validate(
    model: Ridge, lams: Floats, X: Floats, y: Floats, folds: Folds
) -> tuple[ValidationCurve, Floats]:
    """The curve along λ, and for each λ every row's prediction from the folds without it."""
    pairs = [folds.split(fold) for fold in range(len(folds))]
    splits = [Split(y, training, [held]) for training, held in pairs]
    predictor, predicted = Settings.of(model, "lam", lams).predictor, np.empty((len(lams), len(y)))
    for split, (at_held,) in predict_splits(predictor, X, splits, len(splits)):
        predicted[:, split.asked[0]] = at_held
    return validation_curve(model, X, y, param="lam", values=lams, cv=pairs), predicted

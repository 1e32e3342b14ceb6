"""The last steps of a study: does the order of the rows matter, and what does the test set say?"""

from dataclasses import dataclass
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

from lecture_utils.data.checks import Floats, Rows, check_type, check_vector
from lecture_utils.data.hold_out import HoldOut
from lecture_utils.data.leaks import leak_caution
from lecture_utils.data.row_names import name_row
from lecture_utils.evaluation.display import short
from lecture_utils.evaluation.fold_errors import fold_errors
from lecture_utils.evaluation.folds import make_folds
from lecture_utils.evaluation.losses import SQUARED
from lecture_utils.evaluation.question import Split, predict_splits
from lecture_utils.evaluation.refitting import seeded_clone
from lecture_utils.evaluation.settings import Settings

SHUFFLED_ROWS, MOST_SHUFFLES = 1000, 10  # a small test set is shuffled several times


def mse_interval(squared_errors: ArrayLike) -> tuple[float, float, float]:
    """The mean of independent squared errors, and the ends of a 95% interval for its expectation.

    It is the chi-squared interval for Gaussian errors. Squares that vary twice as much as theirs
    count as half as many.
    """
    squared = check_vector(squared_errors, "squared_errors")
    mse = float(squared.mean())
    unevenness = np.var(squared / (mse or 1), ddof=1) / 2 if len(squared) > 1 else 1
    count = len(squared) / max(1, unevenness)
    low, high = count * mse / stats.chi2.ppf([0.975, 0.025], count)
    return mse, float(low), float(high)


@dataclass(frozen=True, repr=False)
class OrderCheck:
    """The MSE on the last training rows and on shuffled folds, and whether the first `matters`.

    Both are NaN if the split is by time, which needs no such check.
    """

    last_error: float
    shuffled_error: float
    matters: bool

    def __repr__(self) -> str:
        if np.isnan(self.last_error):
            return "The folds and the test set already ask about later rows."
        sign = (
            "The last rows are clearly" if self.matters else "No clear sign that the last rows are"
        )
        errors = f"{short(self.last_error)}, on shuffled folds {short(self.shuffled_error)}"
        return f"MSE on the last rows {errors}.\n{sign} harder to predict."


def check_order(model: Any, held: HoldOut) -> OrderCheck:
    """Predict the last fifth of the training cases from the others, and compare with the folds."""
    check_type(held, "held", HoldOut, "the result of lu.hold_out")
    if held.groups is None:
        return OrderCheck(np.nan, np.nan, False)
    predictor = Settings.of(model).predictor
    X, y = predictor.check_data(held.X_train, held.y_train)
    folds = make_folds(held.cv, X, y, held.groups, seed=0)
    shuffled = fold_errors(predictor, X, y, folds, SQUARED)[1].mean()
    is_last = held.groups > np.quantile(np.unique(held.groups), 0.8)
    forward = Split(y, np.flatnonzero(~is_last), [np.flatnonzero(is_last)])
    ((_, (predicted,)),) = predict_splits(predictor, X, [forward], 1)
    last, low, _ = mse_interval(_by_case((predicted[0] - y[is_last]) ** 2, held.groups[is_last]))
    # Beside the spread of y, the errors of a nearly exact fit are all alike.
    matters = bool(low > 1.1 * shuffled + 1e-4 * y.var())
    last, shuffled = SQUARED.without_rounding(np.array([last, shuffled]), y).tolist()
    return OrderCheck(last, shuffled, matters)


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """What the test set says. Each case counts once, however many rows it has.

    Attributes
    ----------
    test_error, low, high
        The test MSE, and its 95% interval.
    baseline_error, beats_baseline
        The test MSE of predicting the training mean, and whether the model is clearly better.
    predicted
        The prediction for each test row.
    importances
        For each of the table's columns, the rise in test MSE when it is shuffled; largest first.
    holds_for, cautions
        The rows that the result is about, and sentences on what could make it mislead.
    """

    name: str
    held: HoldOut
    test_error: float
    low: float
    high: float
    baseline_error: float
    beats_baseline: bool
    predicted: pd.Series
    importances: pd.Series
    holds_for: str
    cautions: tuple[str, ...]

    def __repr__(self) -> str:
        held, errors = self.held, (self.test_error, self.low, self.high)
        against = f"the model is {'' if self.beats_baseline else 'not '}clearly better"
        notable = self.importances[
            self.importances > 0.05 * self.test_error + 1e-6 * self.baseline_error
        ]
        lines = {
            "Target": f"{held.y_test.name}, from {len(held.y_train):,} training rows",
            "Model": self.name,
            "Test MSE": "{} (95%: {} to {})".format(*map(short, errors)),
            "Typical miss": "{} (95%: {} to {})".format(*map(short, np.sqrt(errors))),
            "Baseline": f"the mean misses by {short(self.baseline_error**0.5)}; {against}",
            "Relies on": ", ".join(notable.index[: 5 * self.beats_baseline]) or "no one column",
            "Holds for": self.holds_for,
        }
        rows = [*lines.items(), *(("Caution", caution) for caution in self.cautions)]
        return "\n".join(
            fill(f"{label:13}{text}", 88, subsequent_indent=" " * 13) for label, text in rows
        )


def report(model: Any, held: HoldOut, name: str | None = None) -> Report:
    """Fit a copy of the model to the training rows, and test it. Do this once."""
    order = check_order(model, held)
    X, y = held.X_test, held.y_test
    fitted = seeded_clone(model, 0).fit(held.X_train.copy(), held.y_train.copy())
    predicted = check_vector(fitted.predict(X.copy()), "The prediction")
    squared = SQUARED.without_rounding((y.to_numpy() - predicted) ** 2, y.to_numpy())
    own = _by_case(squared, held.test_cases)
    mean = _by_case((y.to_numpy() - held.y_train.mean()) ** 2, held.test_cases)
    (error, low, high), (baseline, baseline_low, _) = mse_interval(own), mse_interval(mean)
    margin = stats.t.ppf(0.975, len(own) - 1) * stats.sem(mean - own) if len(own) > 1 else np.inf
    everything = pd.concat([held.X_train, X]).to_numpy(), np.r_[held.y_train, y]
    return Report(
        name=name or " ".join(repr(model).split()),
        held=held,
        test_error=error,
        low=low,
        high=high,
        baseline_error=baseline,
        beats_baseline=bool(baseline - error > margin or high < baseline_low),
        predicted=pd.Series(predicted, y.index, name=y.name),
        importances=_importances(fitted, X, y.to_numpy()),
        holds_for=held.new_rows + ", and not for later ones" * order.matters,
        cautions=(*leak_caution(*everything, list(X)), *_dominant_row(y, predicted, squared)),
    )


def _by_case(values: Floats, cases: Rows) -> Floats:
    return pd.Series(values).groupby(cases).mean().to_numpy()


def _importances(fitted: Any, X: pd.DataFrame, y: Floats) -> pd.Series:
    """Permutation importance, with the 0/1 columns of one category column shuffled together."""
    rng = np.random.default_rng(0)
    rows = np.tile(
        rng.permutation(len(y))[:SHUFFLED_ROWS], np.clip(SHUFFLED_ROWS // len(y), 1, MOST_SHUFFLES)
    )
    values, others = X.to_numpy()[[rows, rng.permutation(rows)], :]
    sources = pd.Index([str(column).partition("=")[0] for column in X])

    def error(columns: Any) -> float:
        shuffled = np.where(columns, others, values)
        return float(
            np.mean((fitted.predict(pd.DataFrame(shuffled, columns=X.columns)) - y[rows]) ** 2)
        )

    errors = pd.Series({source: error(sources == source) for source in sources.unique()})
    return (errors - error(False)).sort_values(ascending=False, kind="stable")


def _dominant_row(y: pd.Series, predicted: Floats, squared: Floats) -> list[str]:
    worst, total = int(squared.argmax()), squared.sum()
    others = (total - squared[worst]) / max(len(y) - 1, 1)
    if squared[worst] <= max(total / 4, 15 * others, 1e-4 * y.var(ddof=0)):
        return []
    return [
        f"One row causes {squared[worst] / total:.0%} of the test error: {name_row(y, worst)}, "
        f"where {y.name} is {y.iloc[worst]:g} and the prediction {short(predicted[worst])}."
    ]

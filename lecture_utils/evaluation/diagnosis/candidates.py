"""The models that `diagnose` tries: changes to one of ours, and references for any model."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from sklearn.base import clone
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, SplineTransformer, StandardScaler
from sklearn.tree import DecisionTreeRegressor

from lecture_utils.data.checks import check_features
from lecture_utils.evaluation.diagnosis.results import Ailment
from lecture_utils.evaluation.diagnosis.row_errors import Scorer
from lecture_utils.evaluation.display import short
from lecture_utils.fitting.estimators import BestSubset, Lasso, LeastSquares, Ridge
from lecture_utils.fitting.monomials import MAX_DEGREE, count_terms

DEGREES = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15)
RIDGE_LAMS = (1e-4, 1e-3, 0.01, 0.1, 1.0, 10.0, 100.0, 1e3, 1e4)
LASSO_SHARES = (0.3, 0.15, 0.07, 0.03, 0.01, 0.003)  # of n·sd(y), a λ that keeps no feature

# Limits count work and not seconds, so that every machine tries the same models.
MOST_TERMS = 500
MOST_SUBSET_TERMS = 25
MOST_OPERATIONS = 3e10
MOST_FOLDS = 25


class Distance(IntEnum):
    """How far a candidate is from the user's model. The nearest that does the job is offered."""

    ONE_CHANGE = 0
    OUR_MODEL = 1
    OTHER_MODEL = 2


@dataclass(frozen=True)
class Candidate:
    """One setting of a remedy. If `treats` is None, its training error will tell."""

    name: str
    change: str
    model: Any
    treats: Ailment | None = None
    distance: Distance = Distance.ONE_CHANGE
    affordable: bool = True


def on_columns(*steps: Any) -> Any:
    """A pipeline that also takes a 1-D x, as our own models do."""
    return make_pipeline(FunctionTransformer(check_features), *steps)


def polynomial_changes(scorer: Scorer) -> Iterator[Candidate]:
    """The textbook remedies for one of our models, each changing one thing."""
    model, columns = scorer.settings.model, scorer.X.shape[1]
    degree, features = int(model.degree), count_terms(columns, int(model.degree)) - 1

    def change(name: str, treats: Ailment, text: str, changed: Any) -> Candidate:
        return Candidate(name, text, changed, treats, affordable=_affordable(changed, scorer))

    for other in sorted({*_degrees(scorer), max(degree - 1, 0), degree + 1, degree + 2} - {degree}):
        changed = clone(model).set_params(degree=other)
        if isinstance(model, BestSubset):
            changed.k = min(model.k, count_terms(columns, other) - 1)
        if other < degree:
            yield change("Fewer features", "variance", f"degree {other}", changed)
        elif other == 2 and columns > 1:
            yield change("More features", "bias", "squares and products", changed)
        elif other <= MAX_DEGREE:
            yield change("Higher degree", "bias", f"degree {other}", changed)
    if features == 0:
        return
    if isinstance(model, BestSubset):
        for k in sorted({model.k // 2, model.k - 1, model.k + 1, 2 * model.k, features}):
            changed = clone(model).set_params(k=k)
            if 0 <= k < model.k:
                yield change("Fewer features", "variance", f"k = {k}", changed)
            elif model.k < k <= features:
                yield change("More features", "bias", f"k = {k}", changed)
        return
    lam = getattr(model, "lam", 0.0)
    grid = _lasso_lams(scorer) if isinstance(model, Lasso) else RIDGE_LAMS
    for value in sorted({0.0, lam / 10, lam / 3, 3 * lam, 10 * lam, *grid} - {lam}):
        if isinstance(model, LeastSquares):
            yield change("Larger λ", "variance", f"ridge, {_lam(value)}", Ridge(value, degree))
        elif value > lam:
            yield change("Larger λ", "variance", _lam(value), clone(model).set_params(lam=value))
        else:
            yield change("Smaller λ", "bias", _lam(value), clone(model).set_params(lam=value))
    if columns > 1 and not isinstance(model, Lasso):
        for value in _lasso_lams(scorer):
            yield change(
                "Fewer features", "variance", f"lasso, {_lam(value)}", Lasso(value, degree)
            )


def references(scorer: Scorer) -> Iterator[Candidate]:
    """Models of several families, tried whatever the user's is. None depends on units."""
    columns = scorer.X.shape[1]

    def ours(name: str, text: str, model: Any) -> Candidate:
        return Candidate(name, text, model, None, Distance.OUR_MODEL, _affordable(model, scorer))

    for degree in _degrees(scorer):
        yield ours("Polynomial", f"degree {degree}", LeastSquares(degree))
        for lam in RIDGE_LAMS if degree else ():
            yield ours("Ridge", f"degree {degree}, {_lam(lam)}", Ridge(lam, degree))
        for lam in _lasso_lams(scorer) if columns > 1 and degree in (1, 2) else ():
            yield ours("Lasso", f"degree {degree}, {_lam(lam)}", Lasso(lam, degree))
    for name, text, model, affordable in _other_families(scorer):
        affordable = affordable and len(scorer.folds) <= MOST_FOLDS
        yield Candidate(name, text, model, None, Distance.OTHER_MODEL, affordable)


def _other_families(scorer: Scorer) -> Iterator[tuple[str, str, Any, bool]]:
    rows, columns = scorer.folds.smallest_training, scorer.X.shape[1]
    cells = len(scorer.folds) * rows * columns

    def scaled(*steps: Any) -> Any:
        return on_columns(StandardScaler(), *steps)

    def on_scaled_target(model: Any) -> Any:  # trees lose digits on a y that is far from 0 ± 1
        scaler = StandardScaler()
        return scaled(TransformedTargetRegressor(model, transformer=scaler, check_inverse=False))

    for knots in (12, 30) if columns == 1 else (4, 8):
        if 2 * knots < rows:
            model = scaled(SplineTransformer(knots), Ridge(0.01, standardize=False))
            small = cells <= 1e6 and columns * (knots + 2) <= MOST_TERMS
            yield "Splines", f"{knots} knots a column", model, small
    for count in (3, 10):
        if 3 * count <= rows:
            model = scaled(KNeighborsRegressor(count))
            yield "Neighbours", f"the nearest {count}", model, cells * rows <= 2e9
    if columns == 1 and rows >= 12:
        tree = DecisionTreeRegressor(max_leaf_nodes=6, min_samples_leaf=3)
        yield "Tree", "6 leaves", on_scaled_target(tree), True
    if columns > 1 and rows >= 60:
        boosting = HistGradientBoostingRegressor(
            learning_rate=0.2,
            max_iter=40,
            max_leaf_nodes=min(rows // 20 + 2, 31),
            min_samples_leaf=5,
            early_stopping=False,
        )
        yield (
            "Boosted trees",
            "40 rounds",
            on_scaled_target(boosting),
            cells <= 1e7 and columns <= 200,
        )


def _degrees(scorer: Scorer) -> list[int]:
    """The degrees worth trying: past 2, the rows must outnumber half of the terms."""
    rows, columns = scorer.folds.smallest_training, scorer.X.shape[1]
    most = min(2 * rows if columns > 1 else rows, MOST_TERMS)
    return [d for d in DEGREES if d <= 2 or count_terms(columns, d) <= most]


def _lasso_lams(scorer: Scorer) -> list[float]:
    largest = scorer.folds.smallest_training * float(scorer.y.std())
    return [share * largest for share in LASSO_SHARES]


def _affordable(model: Any, scorer: Scorer) -> bool:
    rows, columns = scorer.folds.smallest_training, scorer.X.shape[1]
    terms = count_terms(columns, int(model.degree))
    rank, fits = min(rows, terms), len(scorer.folds)
    if isinstance(model, BestSubset):
        if model.degree > scorer.settings.model.degree or model.k > scorer.settings.model.k:
            return terms <= MOST_SUBSET_TERMS
        return True
    if model.degree > max(1, getattr(scorer.settings.sweep, "degree", 1)) and terms > MOST_TERMS:
        return False
    factoring, solving = rows * terms * rank, 30 * terms * rank**2 + 1e7
    if scorer.folds.is_leave_one_out and rows > 2 * terms:  # the rows are factored only once
        fits = 1 if isinstance(model, LeastSquares) else fits
        return factoring + fits * solving <= MOST_OPERATIONS
    return fits * (factoring + solving) <= MOST_OPERATIONS


def _lam(value: float) -> str:
    return f"λ = {short(value)}"

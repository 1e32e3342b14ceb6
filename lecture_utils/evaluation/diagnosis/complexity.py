"""Remedies for other people's regressors: turn the complexity parameters that they have."""

from collections.abc import Iterator
from numbers import Integral, Real
from typing import Any

from sklearn.base import clone
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.pipeline import make_pipeline

from lecture_utils.evaluation.diagnosis.candidates import MOST_FOLDS, MOST_TERMS, Candidate
from lecture_utils.evaluation.diagnosis.results import Ailment
from lecture_utils.evaluation.diagnosis.row_errors import Scorer
from lecture_utils.evaluation.display import rounded
from lecture_utils.fitting.monomials import count_terms

# Whether a larger value makes the model richer, and the values to try when it is None or 0.
PARAMETERS: dict[str, tuple[bool, tuple[Any, ...]]] = {
    "degree": (True, (1, 2)),
    "n_knots": (True, ()),
    "n_components": (True, ()),
    "k": (True, ()),
    "max_depth": (True, (6, 3)),
    "max_leaf_nodes": (True, ()),
    "learning_rate": (True, ()),
    "C": (True, ()),
    "gamma": (True, ()),
    "n_neighbors": (False, ()),
    "min_samples_leaf": (False, ()),
    "alpha": (False, (1.0, 0.01)),
    "lam": (False, (1.0, 0.01)),
}
MOST_CELLS = 1e6  # on a larger table, only the nearest step each way is tried


def parameter_changes(scorer: Scorer) -> Iterator[Candidate]:
    """Each known parameter turned both ways, at any depth of a pipeline; and fewer columns."""
    model, (rows, columns) = scorer.settings.model, scorer.X.shape
    roomy = len(scorer.folds) <= MOST_FOLDS and len(scorer.folds) * rows * columns <= MOST_CELLS
    parameters = model.get_params()
    for path, value in parameters.items():
        owner, _, name = path.rpartition("__")
        if name not in PARAMETERS or _is_idle(name, parameters.get(owner, model)):
            continue
        larger_is_richer, from_nothing = PARAMETERS[name]
        larger, smaller = _steps(name, value)
        if value is None and larger_is_richer:  # no limit, so any number is a smaller one
            smaller = list(from_nothing) if name != "degree" else []
        elif isinstance(value, Real) and value == 0:
            larger = list(from_nothing)
        for word, values in (("Larger", larger), ("Smaller", smaller)):
            treats: Ailment = "bias" if larger_is_richer == (word == "Larger") else "variance"
            for step, other in enumerate(values):
                terms = count_terms(columns, other) if name == "degree" else 0
                too_many = word == "Larger" and (terms > MOST_TERMS or rows * terms**2 > 1e10)
                yield Candidate(
                    f"{word} {name}",
                    f"from {rounded(value, 3)} to {rounded(other, 3)}",
                    clone(model).set_params(**{path: other}),
                    treats,
                    affordable=(roomy or step == 0) and not too_many,
                )
    for step, count in enumerate(sorted({columns // 2, columns // 5} - {0}, reverse=True)):
        selecting = make_pipeline(SelectKBest(f_regression, k=count), clone(model))
        change = f"best {count} of {columns} columns"
        yield Candidate(
            "Fewer features", change, selecting, "variance", affordable=roomy or not step
        )


def _steps(name: str, value: Any) -> tuple[list[Any], list[Any]]:
    """Larger and smaller values, the nearest first."""
    if not isinstance(value, Real) or isinstance(value, bool) or value <= 0:
        return [], []
    if name in ("alpha", "lam", "C", "gamma") or not isinstance(value, Integral):
        factors = (3,) if name == "learning_rate" else (10, 1000)
        return [value * f for f in factors], [value / f for f in factors]
    count = int(value)
    larger = [count + 1, count + 3] if name in ("degree", "max_depth") else [3 * count, 10 * count]
    return larger, sorted({count // 2, count // 5, 1} - {0, count}, reverse=True)


def _is_idle(name: str, owner: Any) -> bool:
    """Whether a parameter of this name has nothing to do with this estimator's complexity."""
    if name == "degree":
        return getattr(owner, "kernel", "poly") not in ("poly", "polynomial")
    return name == "alpha" and hasattr(owner, "n_estimators")  # there it is a quantile

"""Simulated cases whose true bias², variance and noise are known.

The rules of `diagnose` are tuned on DEVELOPMENT only. HELD_OUT shares no truth and no size with
it, and adds kinds of model that it lacks.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from sklearn import linear_model
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.kernel_ridge import KernelRidge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, SplineTransformer, StandardScaler
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor, ExtraTreeRegressor

import lecture_utils as lu
from lecture_utils.data.checks import Floats

CLASSES = ("underfit", "overfit", "good")
N_SETS = 50

Truth = Callable[[Floats], Any]
Pick = Callable[[Sequence[Any]], Any]
ModelMaker = Callable[[Pick, int], Any]  # from a way to choose, and the number of features


@dataclass(frozen=True)
class Family:
    """What cases are drawn from. Every feature lies in [0, 1]."""

    seed: int
    truths: dict[str, Truth]
    sizes: Sequence[int]
    feature_counts: Sequence[int]
    models: Sequence[ModelMaker]


@dataclass(frozen=True)
class Case:
    """A model, a world, one sample of it, and the class that the true error terms give."""

    truth: str
    model: Any
    problem: lu.Problem
    seed: int
    true_class: str


def classify(bias2: float, variance: float, noise: float) -> str | None:
    """The true class, or None for a case that lies between the classes."""
    if bias2 > noise and bias2 > 5 * variance:
        return "underfit"
    if variance > noise / 2 and variance > 5 * bias2:
        return "overfit"
    return "good" if bias2 + variance < noise / 10 else None


def draw_cases(family: Family, per_class: int) -> Iterator[Case]:
    """Random cases, until each class has its number. Only the true class decides what is kept."""
    rng, kept = np.random.default_rng(family.seed), Counter[str]()

    def pick(options: Sequence[Any]) -> Any:
        return options[int(rng.integers(len(options)))]

    for seed in count():
        name, features = pick(list(family.truths)), pick(family.feature_counts)
        model, truth = pick(family.models)(pick, features), family.truths[name]
        spread = lu.Problem(truth, 0, n=2000, n_features=features).sample()[1].std() or 1.0
        noise_sd = spread * np.exp(rng.uniform(np.log(0.05), np.log(2)))
        design = pick(["fixed", "random"])
        problem = lu.Problem(
            truth, noise_sd, n=pick(family.sizes), design=design, n_features=features
        )
        if design == "fixed" and isinstance(model, lu.LeastSquares | lu.Ridge):
            terms = lu.decompose_exact(model, problem)
        else:
            terms = lu.decompose(model, problem, n_sets=N_SETS, seed=seed + 1)
        true_class = classify(terms.bias2, terms.variance, terms.noise)
        if true_class is not None and kept[true_class] < per_class:
            kept[true_class] += 1
            yield Case(name, model, problem, seed, true_class)
        if kept.total() == len(CLASSES) * per_class:
            return


def _degree(pick: Pick, features: int) -> int:
    if features == 1:
        return pick([0, 1, 1, 2, 3, 4, 5, 7, 9, 12, 15])
    return pick([1, 1, 2, 3] if features <= 5 else [1, 1, 2] if features <= 12 else [1])


_MODELS: list[ModelMaker] = [
    lambda pick, p: lu.LeastSquares(_degree(pick, p)),
    lambda pick, p: lu.LeastSquares(_degree(pick, p)),
    lambda pick, p: lu.Ridge(pick([1e-3, 0.1, 3, 100, 3000]), _degree(pick, p)),
    lambda pick, p: lu.Lasso(pick([0.01, 0.3, 3, 30]), min(_degree(pick, p), 9 if p == 1 else 2)),
    lambda pick, p: KNeighborsRegressor(pick([1, 1, 2, 5, 12])),
    lambda pick, p: DecisionTreeRegressor(max_depth=pick([1, 2, 4, 8, None])),
    lambda pick, p: lu.BestSubset(pick([1, 2]), pick([2, 4]) if p == 1 else 1),
    lambda pick, p: make_pipeline(StandardScaler(), SVR(C=pick([0.01, 1, 30]))),
    lambda pick, p: KernelRidge(kernel="rbf", alpha=pick([1e-5, 0.1, 30]), gamma=pick([1, 30]) / p),
    lambda pick, p: make_pipeline(SplineTransformer(pick([2, 5, 15])), linear_model.Ridge(1e-3)),
    lambda pick, p: make_pipeline(
        PolynomialFeatures(min(_degree(pick, p), 5)), linear_model.LinearRegression()
    ),
    lambda pick, p: pick(
        [
            RandomForestRegressor(8, max_depth=pick([1, 4, None])),
            GradientBoostingRegressor(n_estimators=15, learning_rate=pick([0.02, 0.3, 1.0])),
        ]
    ),
]


def _unseen_model(pick: Pick, features: int) -> Any:
    return pick(
        [
            KNeighborsRegressor(pick([3, 10]), weights="distance"),
            ExtraTreeRegressor(min_samples_leaf=pick([1, 8])),
            linear_model.ElasticNet(pick([1e-3, 0.3])),
        ]
    )


DEVELOPMENT = {
    "one": Family(
        1,
        {
            "line": lambda x: 2 * x,
            "parabola": lambda x: 4 * x * (1 - x),
            "sine": lambda x: np.sin(2 * np.pi * x),
            "fast sine": lambda x: np.sin(5 * np.pi * x),
            "exponential": lambda x: np.exp(3 * x),
            "step": lambda x: 1.0 * (x > 0.4),
            "kink": lambda x: np.abs(x - 0.3),
            "root": np.sqrt,
            "bump": lambda x: np.exp(-60 * (x - 0.6) ** 2),
            "flat": lambda x: 0 * x + 3,
            "cubic": lambda x: 20 * (x - 0.1) * (x - 0.5) * (x - 0.95),
            "logarithm": lambda x: np.log(x + 0.05),
            "sigmoid": lambda x: np.tanh(10 * (x - 0.45)),
            "Runge": lambda x: 1 / (1 + 25 * (2 * x - 1) ** 2),
            "chirp": lambda x: np.sin(11 * x**2),
            "damped wave": lambda x: np.exp(-3 * x) * np.cos(13 * x),
            "staircase": lambda x: np.floor(2.999 * x),
            "hinge": lambda x: 3 * np.maximum(x - 0.6, 0),
            "ripple on a slope": lambda x: 3 * x + 0.4 * np.sin(17 * x),
        },
        (18, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200, 300, 400, 600),
        (1,),
        _MODELS,
    ),
    "several": Family(
        2,
        {
            "dense plane": lambda X: X.sum(axis=1),
            "sparse plane": lambda X: 3 * X[:, 0] - 2 * X[:, 1],
            "bowl": lambda X: ((X - 0.4) ** 2).sum(axis=1),
            "product": lambda X: 8 * (X[:, 0] - 0.5) * (X[:, 1] - 0.5) + X[:, -1],
            "sine and line": lambda X: np.sin(2 * np.pi * X[:, 0]) + X[:, 1],
            "corner": lambda X: 2.0 * (X[:, 0] > 0.5) * (X[:, 1] > 0.3),
            "wave of a sum": lambda X: np.sin(4 * (X[:, 0] + X[:, 1])),
            "fading plane": lambda X: X @ (-0.7) ** np.arange(X.shape[1]) * 3,
            "one column": lambda X: 2 * X[:, -1],
            "Friedman": lambda X: (
                10 * np.sin(np.pi * X[:, 0] * X[:, 1]) + 20 * (X[:, 2] - 0.5) ** 2 + 5 * X[:, -1]
            ),
            "hill": lambda X: np.exp(-6 * ((X[:, :2] - 0.5) ** 2).sum(axis=1)),
            "maximum": lambda X: X[:, :3].max(axis=1),
            "ratio": lambda X: X[:, 0] / (0.2 + X[:, 1]),
            "triple product": lambda X: 20 * (X[:, :3] - 0.5).prod(axis=1),
            "chequer": lambda X: 1.0 * ((X[:, 0] > 0.5) ^ (X[:, 1] > 0.5)),
            "distance": lambda X: 2 * np.abs(X[:, 0] - X[:, 1]) + X[:, 2],
        },
        (30, 40, 50, 70, 100, 120, 200, 300, 500, 600),
        (3, 4, 5, 6, 8, 10, 15, 20),
        _MODELS,
    ),
}

HELD_OUT = {
    "one": Family(
        5,
        {
            "gentle slope": lambda x: 5 - 0.5 * x,
            "double well": lambda x: 30 * (x - 0.2) ** 2 * (x - 0.85) ** 2,
            "saturation": lambda x: x / (0.15 + x),
            "arch": lambda x: np.sqrt(1.01 - (2 * x - 1) ** 2),
            "two peaks": lambda x: (
                np.exp(-90 * (x - 0.25) ** 2) + 0.6 * np.exp(-40 * (x - 0.75) ** 2)
            ),
            "growing wave": lambda x: x * np.sin(14 * x),
            "beat": lambda x: np.cos(7 * x) + 0.5 * np.cos(19 * x),
            "plateau": lambda x: 1.0 * (np.abs(x - 0.55) < 0.22),
            "zigzag": lambda x: np.abs((3 * x) % 2 - 1),
            "ramp": lambda x: np.clip(4 * x - 1.5, 0, 1),
            "broken line": lambda x: 2 * x - 1.0 * (x > 0.65),
        },
        (19, 28, 45, 75, 130, 250, 550),
        (1,),
        [*_MODELS, _unseen_model],
    ),
    "several": Family(
        6,
        {
            "harmonic plane": lambda X: X @ (3 / np.arange(1, X.shape[1] + 1)),
            "contrast": lambda X: 2 * (X[:, 1] - X[:, -1]),
            "saddle": lambda X: 6 * ((X[:, 0] - 0.5) ** 2 - (X[:, 1] - 0.4) ** 2),
            "soft threshold": lambda X: np.tanh(4 * (X[:, 0] - X[:, 1] + 0.5 * X[:, -1] - 0.2)),
            "egg box": lambda X: np.sin(5 * X[:, 0]) * np.cos(4 * X[:, 1]),
            "cone": lambda X: 3 * np.linalg.norm(X[:, :3] - 0.45, axis=1),
            "power law": lambda X: 3 * X[:, 0] ** 0.5 * X[:, 1] ** 1.5 + X[:, -1],
            "switch": lambda X: np.where(X[:, 0] > 0.45, 2 * X[:, 1], 1 - 2 * X[:, -1]),
            "disc": lambda X: 1.0 * (((X[:, :2] - 0.5) ** 2).sum(axis=1) < 0.13),
            "chain": lambda X: 4 * ((X[:, 1:] - 0.3) * (X[:, :-1] - 0.6)).sum(axis=1),
            "sum of steps": lambda X: (X[:, :3] > 0.6).sum(axis=1) * 1.0,
        },
        (35, 65, 110, 180, 320, 550),
        (2, 3, 4, 7, 9, 16),
        [*_MODELS, _unseen_model],
    ),
}

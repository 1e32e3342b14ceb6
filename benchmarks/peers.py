"""Each job beside its peers, through the public API, with the answers checked."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from mlxtend.evaluate import bias_variance_decomp
from numpy.polynomial import Legendre
from sklearn import linear_model, model_selection
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeRegressor

import lecture_utils as lu
from benchmarks.leaps import time_leaps
from benchmarks.timing import against, best_time, duration, header, row
from lecture_utils.data.checks import Floats

DEGREES = range(1, 16)
SHAPES = [(100, 15), (100_000, 50)]
MSE = {"scoring": "neg_mean_squared_error"}


@dataclass(frozen=True)
class Race:
    """Our time and a peer's for one job, and our answer beside an independent one."""

    job: str
    peer: str
    target: float
    ours: float
    theirs: float
    answer: Floats
    expected: Floats


def wave(n: int, seed: int = 0) -> tuple[Floats, Floats]:
    return lu.Problem(lambda x: np.sin(6 * x), 0.3, n=n, design="random").sample(seed)


def table(n: int, p: int) -> tuple[Floats, Floats]:
    """Correlated columns, of which a third matter."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, p)) + 0.5 * rng.normal(size=(n, 1))
    return X, X[:, : p // 3] @ rng.normal(size=p // 3) + 2 * rng.normal(size=n)


def polynomial(degree: int = 1) -> Any:
    powers = PolynomialFeatures(degree, include_bias=False)
    return make_pipeline(StandardScaler(), powers, linear_model.LinearRegression())


def shuffled(count: int) -> Any:
    return model_selection.KFold(count, shuffle=True, random_state=0)


def refit_error(x: Floats, y: Floats, degree: int, train: Any, held: Any) -> float:
    return float(np.mean((Legendre.fit(x[train], y[train], degree)(x[held]) - y[held]) ** 2))


def bootstrap() -> Iterator[Race]:
    job = "`decompose_data`, degrees 1–15, 200 sets, n = 100"
    (x, y), (x_test, y_test) = wave(100), wave(100, seed=1)
    samples = np.random.default_rng(0).integers(100, size=(200, 100))

    def variances(predict: Callable[[Any, int], Any]) -> Floats:
        fits = np.array([[predict(rows, degree) for degree in DEGREES] for rows in samples])
        return fits.var(axis=0).mean(axis=1)

    ours, result = best_time(
        lambda: lu.decompose_data(
            lu.LeastSquares(), x, y, x_test, y_test, param="degree", values=DEGREES
        )
    )
    check = result.variance, variances(lambda rows, d: Legendre.fit(x[rows], y[rows], d)(x_test))
    data = x[:, None], y, x_test[:, None], y_test
    theirs, _ = best_time(
        lambda: [bias_variance_decomp(polynomial(d), *data, loss="mse") for d in DEGREES]
    )
    yield Race(job, "mlxtend", 300, ours, theirs, *check)
    theirs, _ = best_time(
        lambda: variances(lambda rows, d: np.polyval(np.polyfit(x[rows], y[rows], d), x_test))
    )
    yield Race(job, "`np.polyfit` loop", 10, ours, theirs, *check)


def degrees(n: int) -> Iterator[Race]:
    x, y = wave(n)
    ours, curve = best_time(
        lambda: lu.validation_curve(lu.LeastSquares(), x, y, param="degree", values=DEGREES, cv=10)
    )
    sweep = {"param_name": "polynomialfeatures__degree", "param_range": DEGREES, **MSE}
    theirs, _ = best_time(
        lambda: model_selection.validation_curve(
            polynomial(), x[:, None], y, cv=shuffled(10), **sweep
        )
    )
    expected = [[refit_error(x, y, d, *split) for split in shuffled(10).split(x)] for d in DEGREES]
    job = f"`validation_curve`, 15 degrees, 10 folds, n = {n:,}"
    yield Race(job, "scikit-learn", 100, ours, theirs, curve.validation_folds, np.array(expected))


def sizes(n: int) -> Iterator[Race]:
    (x, y), counts = wave(n), np.linspace(0.2 * n, 0.8 * n, 20, dtype=int)
    ours, curve = best_time(lambda: lu.learning_curve(lu.LeastSquares(8), x, y, sizes=counts))
    theirs, _ = best_time(
        lambda: model_selection.learning_curve(
            polynomial(8), x[:, None], y, train_sizes=counts, cv=shuffled(5), shuffle=True, **MSE
        )
    )
    rng = np.random.default_rng(0)
    splits = [(rng.permutation(train), held) for train, held in shuffled(5).split(x)]
    expected = [[refit_error(x, y, 8, rows[:m], held) for rows, held in splits] for m in counts]
    job = f"`learning_curve`, degree 8, 20 sizes, 5 folds, n = {n:,}"
    yield Race(job, "scikit-learn", 60, ours, theirs, curve.validation_folds, np.array(expected))


def ridge(n: int, p: int, target: float) -> Iterator[Race]:
    (X, y), lams, model = table(n, p), np.logspace(-3, 4, 100), lu.Ridge(standardize=False)
    ours, curve = best_time(
        lambda: lu.validation_curve(model, X, y, param="lam", values=lams, cv="loo"), budget=2
    )
    theirs, _ = best_time(lambda: linear_model.RidgeCV(lams).fit(X, y))
    expected = linear_model.RidgeCV(lams, store_cv_results=True).fit(X, y).cv_results_.mean(axis=0)
    job = f"ridge leave-one-out, 100 λ, {n:,} × {p}"
    yield Race(job, "`RidgeCV`", target, ours, theirs, curve.validation_error, expected)


def lasso(n: int, p: int, target: float) -> Iterator[Race]:
    X, y = table(n, p)
    lams = np.abs(StandardScaler().fit_transform(X).T @ y).max() * np.logspace(0, -3, 100)
    ours, curve = best_time(
        lambda: lu.validation_curve(lu.Lasso(), X, y, param="lam", values=lams, cv=10)
    )
    peers = {
        "`LassoCV`": linear_model.LassoCV(alphas=lams / n, cv=shuffled(10)),
        "`LassoLarsCV`": linear_model.LassoLarsCV(cv=shuffled(10)),
    }
    times = {name: best_time(lambda m=peer: m.fit(X, y))[0] for name, peer in peers.items()}  # type: ignore[misc]
    # Both peers hold λ/n fixed across folds and do not rescale inside them, so refit to check.
    expected = [
        model_selection.cross_val_score(
            make_pipeline(StandardScaler(), linear_model.Lasso(lam / (0.9 * n), tol=1e-12)),
            X,
            y,
            cv=shuffled(10),
            **MSE,
        )
        for lam in lams[::33]
    ]
    faster = min(times, key=times.__getitem__)
    check = curve.validation_folds[::33], -np.array(expected)
    yield Race(f"lasso, 10 folds, 100 λ, {n:,} × {p}", faster, target, ours, times[faster], *check)


def subsets() -> Iterator[Race]:
    job, (X, y) = "best subset, every k, 300 × 35", table(300, 35)
    ours, path = best_time(lambda: lu.coefficient_path(lu.BestSubset(), X, y))
    if (leaps := time_leaps(X, y)) is None:
        row(job, "R with `leaps` is absent", duration(ours), "", "", "", "")
    else:
        yield Race(job, "R's `leaps`", 2, ours, leaps[0], path.rss, leaps[1])


def other_regressor(model: Any, param: str, n: int) -> Iterator[Race]:
    (X, y), values, name = table(n, 5), [1, 2, 4, 8, 16], type(model).__name__
    ours, curve = best_time(lambda: lu.validation_curve(model, X, y, param=param, values=values), 3)
    sweep = {"param_name": param, "param_range": values, "cv": shuffled(5), **MSE}
    theirs, scores = best_time(lambda: model_selection.validation_curve(model, X, y, **sweep), 3)
    job = f"`validation_curve` of `{name}`, n = {n:,}"
    yield Race(job, "scikit-learn", 1, ours, theirs, curve.validation_folds, -scores[1])

    counts = np.linspace(0.2 * n, 0.8 * n, 4, dtype=int)
    ours, curve = best_time(lambda: lu.learning_curve(model, X, y, sizes=counts), 3)
    rng = np.random.default_rng(0)
    splits = [(rng.permutation(train), held) for train, held in shuffled(5).split(X)]
    theirs, scores = best_time(
        lambda: model_selection.learning_curve(model, X, y, train_sizes=counts, cv=splits, **MSE), 3
    )
    job = f"`learning_curve` of `{name}`, n = {n:,}"
    yield Race(job, "scikit-learn", 1, ours, theirs, curve.validation_folds, -scores[2])


def races() -> Iterator[Race]:
    yield from bootstrap()
    for job in (degrees, sizes):
        for n, _ in SHAPES:
            yield from job(n)
    for penalised, targets in ((ridge, (8, 15)), (lasso, (2, 8))):
        for (n, p), target in zip(SHAPES, targets, strict=True):
            yield from penalised(n, p, target)
    yield from subsets()
    yield from other_regressor(KNeighborsRegressor(), "n_neighbors", 100)
    yield from other_regressor(DecisionTreeRegressor(random_state=0), "max_depth", 10_000)


def main() -> None:
    header("job", "peer", "ours", "peer's", "speed-up", "target", "our error")
    with warnings.catch_warnings(action="ignore"):  # the peers' complaints about conditioning
        for race in races():
            error = np.abs(race.answer / race.expected - 1).max()
            times = duration(race.ours), duration(race.theirs)
            speed = against(race.theirs / race.ours, race.target)
            row(race.job, race.peer, *times, *speed, f"{error:.0e}")
            if not error < 1e-6:
                raise SystemExit(f"Wrong answer: {race.job}")

"""Every public function on a small input, a large one, and ten times as many rows again."""

import contextlib
import io
import tempfile
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import lecture_utils as lu
from benchmarks.timing import best_time, duration, header, row
from lecture_utils.data.checks import Floats

ROWS = (100, 10_000, 100_000)
WIDE_ROWS = (5, 30, 300)
LAMS: dict[str, Any] = {"param": "lam", "values": np.logspace(-2, 3, 30)}
DEGREES: dict[str, Any] = {"param": "degree", "values": range(1, 13)}

Job = Callable[[Floats, Floats], Any]


def skewed(n: int, p: int) -> tuple[Floats, Floats]:
    rng = np.random.default_rng(1)
    X = rng.lognormal(size=(n, p))
    return X, np.log(X[:, :3]).sum(axis=1) + rng.normal(size=n)


def world(X: Floats, design: Any) -> lu.Problem:
    return lu.Problem(np.log1p, 1, (0, 3), n=len(X), design=design)


def fit_and_predict(model: Any) -> Job:
    return lambda X, y: model.fit(X, y).predict(X)


ONE_COLUMN: dict[str, Job] = {
    "`LeastSquares(12)` fit and predict": fit_and_predict(lu.LeastSquares(12)),
    "`Lasso(degree=12)` fit and predict": fit_and_predict(lu.Lasso(degree=12)),
    "`decompose`, 12 degrees, fixed design": lambda X, y: lu.decompose(
        lu.LeastSquares(), world(X, X), **DEGREES
    ),
    "`decompose`, 12 degrees, random design": lambda X, y: lu.decompose(
        lu.LeastSquares(), world(X, "random"), **DEGREES
    ),
    "`decompose_exact`, 30 λ": lambda X, y: lu.decompose_exact(
        lu.Ridge(degree=12), world(X, X), **LAMS
    ),
    "`refits`": lambda X, y: lu.refits(lu.Ridge(degree=12), world(X, X)),
    "`validation_curve`, 12 degrees": partial(lu.validation_curve, lu.LeastSquares(), **DEGREES),
    "the same, leave-one-out": partial(lu.validation_curve, lu.LeastSquares(), cv="loo", **DEGREES),
    "`diagnose`": partial(lu.diagnose, lu.LeastSquares(3)),
    "`mse`": lambda X, y: lu.mse(y, X),
    "`norm`, p = 3": lambda X, y: lu.norm(y, 3),
}
ANY_WIDTH: dict[str, Job] = {
    "`Ridge` fit and predict": fit_and_predict(lu.Ridge()),
    "`BestSubset(2)` fit and predict": fit_and_predict(lu.BestSubset(2)),
    "`coefficient_path`, lasso": partial(lu.coefficient_path, lu.Lasso()),
    "`validation_curve`, ridge, 30 λ": partial(lu.validation_curve, lu.Ridge(), **LAMS),
    "`learning_curve`, ridge": partial(lu.learning_curve, lu.Ridge()),
    "`gradient_descent`": lu.gradient_descent,
    "`split`": lu.split,
}
EIGHT_COLUMNS: dict[str, Job] = {
    **ANY_WIDTH,
    "`validation_curve`, lasso, degree 2": partial(lu.validation_curve, lu.Lasso(degree=2), **LAMS),
    "`validation_curve`, ridge, leave-one-out": partial(
        lu.validation_curve, lu.Ridge(), cv="loo", **LAMS
    ),
    "`decompose_data`, ridge": lambda X, y: lu.decompose_data(lu.Ridge(), X, y, X, y),
    "`diagnose`": partial(lu.diagnose, lu.Ridge()),
}


def peak_memory(call: Callable[[], Any]) -> int:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def report(name: str, calls: list[Callable[[], Any]]) -> None:
    with contextlib.redirect_stdout(io.StringIO()):
        times = [best_time(call, budget=0.2)[0] for call in calls]
        memory = [peak_memory(call) for call in calls[1:]]
    growth = f"{times[2] / times[1]:.1f}×", f"{memory[1] / memory[0]:.1f}×"
    row(name, *map(duration, times), f"{memory[1] / 1e6:,.0f} MB", *growth)


def section(title: str, jobs: dict[str, Job], rows: tuple[int, ...], columns: int) -> None:
    header(title, *(f"{n:,} rows" for n in rows), "peak memory", "time growth", "memory growth")
    for name, job in jobs.items():
        report(name, [partial(job, *skewed(n, columns)) for n in rows])


def main() -> None:
    section("one skewed column", ONE_COLUMN, ROWS, 1)
    section("8 skewed columns", EIGHT_COLUMNS, ROWS, 8)
    tables = [pd.DataFrame(skewed(n, 8)[0], columns=list("abcdefgh")) for n in ROWS]
    report("`prepare`", [partial(lu.prepare, table, "a") for table in tables])
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{n}.csv") for n in ROWS]
        for table, path in zip(tables, paths, strict=True):
            table.to_csv(path, index=False)
        report("`read_table`", [partial(lu.read_table, path) for path in paths])
    section("500 skewed columns", ANY_WIDTH, WIDE_ROWS, 500)

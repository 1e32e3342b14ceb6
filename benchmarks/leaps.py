"""Time R's leaps::regsubsets, the usual exact best-subset search."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from lecture_utils.data.checks import Floats

_NO_LEAPS = 3
_SCRIPT = f"""
if (!requireNamespace("leaps", quietly = TRUE)) quit(status = {_NO_LEAPS})
table <- as.matrix(read.table(commandArgs(trailingOnly = TRUE)[1]))
y <- table[, 1]
X <- table[, -1, drop = FALSE]
seconds <- system.time(
    fit <- leaps::regsubsets(X, y, nvmax = ncol(X), method = "exhaustive", really.big = TRUE)
)
cat(sprintf("%.17g", c(seconds[["user.self"]] + seconds[["sys.self"]], fit$ress)))
"""


def time_leaps(X: Floats, y: Floats) -> tuple[float, Floats] | None:
    """Processor seconds inside R, and the smallest RSS for k = 0 … p, with an intercept.

    None if Rscript is not on PATH or lacks the leaps package.
    """
    rscript = shutil.which("Rscript")
    if rscript is None:
        return None
    with tempfile.TemporaryDirectory() as folder:
        script, table = Path(folder, "search.R"), Path(folder, "table.txt")
        script.write_text(_SCRIPT)
        np.savetxt(table, np.column_stack([y, X]))
        run = subprocess.run([rscript, script, table], stdout=subprocess.PIPE, text=True)
    if run.returncode == _NO_LEAPS:
        return None
    run.check_returncode()
    seconds, *rss = map(float, run.stdout.split())
    return seconds, np.array(rss)

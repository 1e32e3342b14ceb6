"""Name a row as its owner would find it: by its number in the file, where that is known."""

from bisect import bisect
from typing import Any

import numpy as np
import pandas as pd

# pandas carries `attrs` through selections and copies it each time, so the value is a short text.
_FILE_ROWS = "file rows"


def renumber(table: pd.DataFrame) -> pd.DataFrame:
    """From a table indexed by its rows in the file, one indexed from 0 that remembers them."""
    labels = np.arange(len(table))
    offsets = table.index.to_numpy() - labels
    starts = np.flatnonzero(np.diff(offsets, prepend=0))
    table = table.set_axis(pd.Index(labels))
    table.attrs[_FILE_ROWS] = " ".join(f"{start}+{offsets[start]}" for start in starts)
    return table


def name_row(values: Any, position: int) -> str:
    """Such as "row 12 of the file", or else by position from 0, with a label that differs."""
    if not hasattr(values, "iloc"):
        return f"row {position}"
    index, known = values.index, values.attrs.get(_FILE_ROWS)
    label = index[[position]].tolist()[0]
    # A RangeIndex is the work of reset_index, after which the labels no longer name the rows.
    if known and index.dtype.kind == "i" and not isinstance(index, pd.RangeIndex):
        runs = [tuple(map(int, run.split("+"))) for run in known.split()]
        return f"row {label + runs[bisect(runs, (label, np.inf)) - 1][1]} of the file"
    return f"row {position}" + (f" (index {label!r})" if label != position else "")

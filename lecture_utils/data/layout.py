"""Where the table lies among titles, comments, footnotes and totals. Rows count from 1."""

import re
from collections import Counter
from collections.abc import Iterable
from statistics import median_low
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from lecture_utils.data.cells import MISSING, is_number

Head: TypeAlias = dict[int, list[str]]  # the first rows that are not empty, by row number

_HEAD_CELLS = 5_000
_HEAD_ROWS = 20
_STARTS_WITH_NUMBER = re.compile(r"[-+−(.,$€£¥ ]*\d")  # dates and "12 kg" are values too
_NOTE = re.compile(r"^\*|: |：")  # as in "Source: NOAA"
_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|summe|gesamt|mean|average|合计|总计|小计|平均值?)[:：]?", re.I
)


def is_comment(cells: list[str]) -> bool:
    """Whether a row starts with #."""
    return cells[0].startswith("#") and cells[0] not in MISSING


def read_head(rows: Iterable[Iterable[Any]], skip: set[int]) -> Head:
    """Enough of the first rows, as text, to show the file's layout."""
    head: Head = {}
    n_cells = n_rows = 0
    for number, row in enumerate(rows, 1):
        cells = [str(cell).strip() for cell in row]
        if any(cells) and number not in skip:
            head[number] = cells
            if not is_comment(cells):
                n_cells, n_rows = n_cells + len(cells), n_rows + 1
        if n_cells > _HEAD_CELLS and n_rows > _HEAD_ROWS:
            break
    return head


def find_header(head: Head, header: bool | None) -> tuple[list[str], int]:
    """The column names (none if `header` is False) and the number of the first data row."""
    if not head:
        raise ValueError("The file or sheet is empty. Save the table again.")
    start = _find_start(head, header)
    if header is not None and not header:
        return [], start
    if start == max(head):
        raise ValueError(f"There is no data below row {start} ({preview(head[start])}).")
    return head[start], min(number for number in head if number > start)


def name_columns(body: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """Name the columns; one without a name is dropped if empty and numbered otherwise."""
    names = [" ".join(name.split()) for name in names] + [""] * (body.shape[1] - len(names))
    kept = [i for i, used in enumerate(body.notna().any()) if used or names[i]]
    names = [names[i] or f"column_{place}" for place, i in enumerate(kept, 1)]
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise ValueError(f"{count} columns are named {name!r}. Give each its own name in the file.")
    return body.iloc[:, kept].set_axis(names, axis=1)


def drop_notes(body: pd.DataFrame) -> pd.DataFrame:
    """Drop empty rows, and rows of one cell that are a # comment or a footnote."""
    filled = body.notna().to_numpy()
    counts = filled.sum(axis=1)
    keep = counts > 0
    if (counts > 1).any():
        last = np.flatnonzero(counts > 1)[-1]
        for row in np.flatnonzero(counts == 1):
            column = filled[row].argmax()
            cell = body.iat[row, column]
            if isinstance(cell, str) and not is_number(cell):
                set_apart = not keep[row - 1] or is_number(body.iat[last, column])
                footnote = row > last and (set_apart or _NOTE.search(cell))
                keep[row] = not (footnote or cell.startswith("# "))
    if not keep.any():
        raise ValueError("Every value in the table is missing. Save the table again.")
    return body if keep.all() else body[keep]


def check_no_totals(table: pd.DataFrame) -> None:
    """Refuse a last row that sums up the others, since it would be fitted as an example."""
    last = table.iloc[-1]
    labelled = any(
        isinstance(cell, str) and _SUMMARY.fullmatch(cell) and (table[name] == cell).sum() == 1
        for name, cell in last.items()
    )
    numbers = table.select_dtypes("number").loc[:, last.notna()]
    # In a handful of numbers, or among zeros, the last can be the sum by chance.
    adds_up = (
        len(numbers) > 3
        and numbers.size > 10
        and np.allclose(numbers.iloc[:-1].sum(), numbers.iloc[-1], rtol=1e-9, atol=0)
        and ((numbers != 0).sum() > 2).any()
    )
    if labelled or adds_up:
        raise ValueError(
            f"Row {last.name} ({preview(list(map(str, last.fillna(''))))}) looks like a summary "
            f"of the rows above it. Leave it out with skip=[{last.name}]."
        )


def _find_start(head: Head, header: bool | None) -> int:
    filled = {number: sum(map(bool, cells)) for number, cells in head.items()}
    plain = [number for number in head if not is_comment(head[number])] or list(head)
    body = plain[len(plain) // 2 :]
    width = median_low(filled[number] for number in body)
    wide = [
        number
        for number, cells in head.items()
        if 2 * filled[number] >= width and (width == 1 or any(cells[1:]))
    ]
    first = min(set(wide) & set(plain))
    numeric = _numeric_columns([head[number] for number in body])
    if header is not None or not numeric or len(head) == 1:
        return first

    # Names are words where the rows below have numbers, and come before the first full data row.
    candidates = []
    for number in wide:
        if not all(kinds := _kinds(head[number], numeric).values()):
            candidates.append(number)
        elif kinds and number in plain and filled[number] >= width:
            break
    candidates = [number for number in candidates if number in plain] or candidates[-1:]
    if not candidates:
        raise ValueError(
            f"Row {first} ({preview(head[first])}) holds numbers where column names should be. "
            "Pass header=False if it is data, header=True if these are the names, "
            "or sep=';' if the file is a single column with decimal commas."
        )
    # A title has fewer words than the names, or an empty row below it.
    start = max(
        candidates, key=lambda n: (sum(not is_number(c) for c in head[n] if c), n + 1 in head)
    )
    for number in plain:
        kinds = _kinds(head[number], numeric).values()
        heads_a_block = number in wide and (number - 1 not in head or head[number] == head[start])
        if number > start and kinds and not any(kinds) and (number in candidates or heads_a_block):
            raise ValueError(
                f"Both row {start} ({preview(head[start])}) and row {number} "
                f"({preview(head[number])}) look like column names. "
                f"Leave out the other one with skip=[{start}] or skip=[{number}]."
            )
    return start


def _numeric_columns(rows: list[list[str]]) -> set[int]:
    votes: Counter[int] = Counter()
    for cells in rows:
        for column, numeric in _kinds(cells, set(range(len(cells)))).items():
            votes[column] += 1 if numeric else -1
    return {column for column, vote in votes.items() if vote > 0}


def _kinds(cells: list[str], columns: set[int]) -> dict[int, bool]:
    """For each of `columns` that has a value in this row, whether the value is numeric."""
    return {
        column: bool(_STARTS_WITH_NUMBER.match(cell))
        for column, cell in enumerate(cells)
        if column in columns and cell not in MISSING
    }


def preview(cells: list[str]) -> str:
    """The start of a row, for a message."""
    return " | ".join(cells[:4])[:60] + (" …" if len(cells) > 4 else "")

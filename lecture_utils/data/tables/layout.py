"""Where the table lies among titles, comments, footnotes and totals. Rows count from 1."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import median_low
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from lecture_utils.data.checks import Rows
from lecture_utils.data.tables.cells import MISSING, is_number

Head: TypeAlias = dict[int, list[str]]  # the first rows that are not empty, by row number

MAX_BYTES = 200_000_000

_HEAD_CELLS = 5_000
_HEAD_ROWS = 20
_STARTS_WITH_NUMBER = re.compile(r"[-+−(.,$€£¥ ]*\d")  # dates and "12 kg" are values too
_NOTE = re.compile(r"^\*|:( |$)|：")  # as in "Source: NOAA"
_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|summe|gesamt|mean|average|合计|总计|小计|平均值?)[:：]?", re.I
)


def check_size(size: int, what: str) -> None:
    """Refuse a file that would take too long to read."""
    if size > MAX_BYTES:
        raise ValueError(
            f"{what} takes {size / 1e6:,.0f} MB, and the limit is {MAX_BYTES / 1e6:,.0f} MB. "
            "Save fewer rows or columns as CSV."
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


def drop_notes(body: pd.DataFrame, names: Sequence[str] = ()) -> pd.DataFrame:
    """Drop empty rows, # comments, repeats of the names, and notes below the table."""
    filled = body.notna().to_numpy()
    counts = filled.sum(axis=1)
    keep = counts > 0
    if any(names):
        at = next(place for place, name in enumerate(names) if name)
        for row in np.flatnonzero(body.iloc[:, at].isin([names[at]])):
            keep[row] = list(map(str, body.iloc[row].dropna())) != [name for name in names if name]
    if (counts > 1).any():
        for row in np.flatnonzero(counts == 1):
            keep[row] &= not str(body.iat[row, filled[row].argmax()]).startswith("# ")
        keep[_notes_below(body, np.flatnonzero(keep), filled.any(axis=0).sum())] = False
    if not keep.any():
        raise ValueError("Every value in the table is missing. Save the table again.")
    return body if keep.all() else body[keep]


def _notes_below(body: pd.DataFrame, rows: Rows, width: int) -> list[int]:
    """The last of these rows that are remarks: they hold no value, and show some other sign."""

    def text(some: Rows) -> list[list[str]]:
        return [
            ["" if pd.isna(c) else str(c) for c in cells]
            for cells in body.iloc[some].to_numpy(object)
        ]

    notes, kinds = [], None
    blocks = np.cumsum(np.diff(rows, prepend=0) > 1)  # empty rows set one block apart from the next
    for at in range(len(rows) - 1, 0, -1):
        (cells,) = text(rows[[at]])
        words = [cell for cell in cells if cell]
        is_short, has_marker = len(words) < width, bool(_NOTE.search(words[0]))
        if not (is_short or has_marker):
            break
        kinds = kinds or _column_kinds(text(rows[: min(len(rows) // 2 + 1, _HEAD_ROWS)]))
        values = _are_values(cells, kinds).values()
        apart = 2 * (blocks == blocks[at]).sum() < len(rows) and (kinds or len(words) == 1)
        is_remark = not any(values) and (values or (is_short and (apart or has_marker)))
        if not (is_remark or (is_short and words[0].endswith((":", "：")))):  # "Updated: | 2024"
            break
        notes.append(rows[at])
    return notes


def check_no_totals(table: pd.DataFrame) -> None:
    """Refuse a last row that sums up the others, since it would be fitted as an example."""
    last = table.iloc[-1]
    labelled = any(
        isinstance(cell, str) and _SUMMARY.fullmatch(cell) and (table[name] == cell).sum() == 1
        for name, cell in last.items()
    )
    numbers = table.select_dtypes("number", exclude="timedelta").loc[:, last.notna()]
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
    body = plain[len(plain) // 2 :][-40:]
    width = median_low(filled[number] for number in body)
    wide = [
        number
        for number, cells in head.items()
        if 2 * filled[number] >= width and (width == 1 or any(cells[1:]))
    ]
    first = min(set(wide) & set(plain))
    numeric = _column_kinds([head[number] for number in body])
    if header is not None or not numeric or len(head) == 1:
        return first

    # Names are words where the rows below have numbers, and come before the first full data row.
    candidates = []
    for number in wide:
        if not all(kinds := _are_values(head[number], numeric).values()):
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
        kinds = _are_values(head[number], numeric).values()
        heads_a_block = number in wide and number - 1 not in head and number + 1 in head
        if (
            number > start
            and head[number] != head[start]
            and kinds
            and not any(kinds)
            and (number in candidates or heads_a_block)
        ):
            raise ValueError(
                f"Both row {start} ({preview(head[start])}) and row {number} "
                f"({preview(head[number])}) look like column names. "
                f"Leave out the other one with skip=[{start}] or skip=[{number}]."
            )
    return start


def _kind(cell: str) -> int:
    """2 for a number, 1 for a date or the like, and 0 for a word."""
    return 2 if is_number(cell) else bool(_STARTS_WITH_NUMBER.match(cell))


def _column_kinds(rows: list[list[str]]) -> dict[int, int]:
    """The usual kind of each column that is not words."""
    kinds = defaultdict[int, list[int]](list)
    for cells in rows:
        for column, cell in enumerate(cells):
            kinds[column] += [_kind(cell)] * (cell not in MISSING)
    return {column: kind for column in kinds if (kind := median_low(kinds[column] or [0]))}


def _are_values(cells: list[str], kinds: dict[int, int]) -> dict[int, bool]:
    """For each of those columns that this row fills, whether the cell is like the column's."""
    filled = [column for column in kinds if column < len(cells) and cells[column] not in MISSING]
    return {column: _kind(cells[column]) >= kinds[column] for column in filled}


def preview(cells: list[str]) -> str:
    """The start of a row, for a message."""
    return " | ".join(cells[:4])[:60] + (" …" if len(cells) > 4 else "")

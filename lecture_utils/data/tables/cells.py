"""Cells as people type them: missing values, decimal commas and thousands separators."""

import re
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
import pandas as pd

# "None" and "-" are absent on purpose: they can be a category, or mean zero.
MISSING = {"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>"}
MISSING |= {"#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?"}

YEAR_MONTH = re.compile(r"(19|20)\d\d\.(0?[1-9]|1[0-2])")

_SPACES = " \u00a0\u202f'’"  # these only ever separate thousands


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{thousands}{_SPACES}]\d{{3}})+"
    return re.compile(rf"[-+−]?(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?")


_NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_TO_PYTHON = {
    ".": str.maketrans("−", "-", "," + _SPACES),
    ",": str.maketrans("−,", "-.", "." + _SPACES),
}


def is_number(cell: Any) -> bool:
    """Whether the cell reads as a number with either decimal mark."""
    return bool(_NUMBER["."].fullmatch(text := str(cell)) or _NUMBER[","].fullmatch(text))


def decimal_mark(cells: Iterable[Any]) -> str | None:
    """The mark that most text cells prove: 1,5 and 1,234.5 prove one, 12 and 1,234 do not."""
    votes = sum(
        bool(_NUMBER["."].fullmatch(cell)) - bool(_NUMBER[","].fullmatch(cell))
        for cell in cells
        if isinstance(cell, str)
    )
    return None if votes == 0 else "." if votes > 0 else ","


def is_year_and_month(cells: Any) -> bool:
    """Whether the cells are like 2021.9 and 2021.10, which as numbers would lose their order."""
    all_match = all(YEAR_MONTH.fullmatch(str(cell)) for cell in cells)
    return all_match and any(isinstance(cell, str) and len(cell) == 7 for cell in cells)


def tidy(column: pd.Series, missing: Collection[str] = ()) -> pd.Series:
    """The column without spaces around its text, and with NaN for every missing value."""
    codes, distinct = pd.factorize(column)
    cells = [cell.strip() if isinstance(cell, str) else cell for cell in distinct.tolist()]
    cells = [np.nan if cell in MISSING or cell in missing else cell for cell in cells]
    values = np.array([*cells, np.nan], dtype=object)[codes]  # a gap has the code -1
    tidied = pd.Series(values, index=column.index, name=column.name).infer_objects()
    tidied.attrs = column.attrs
    return tidied


def to_numbers(column: pd.Series, decimal: str | None) -> pd.Series:
    """A tidy column as numbers if every cell is one, else unchanged."""
    filled = column.dropna()
    if not all(map(is_number, filled)):
        return column
    numbers = {}
    for cell in filled.unique():
        if not isinstance(cell, str):
            numbers[cell] = cell
        elif not _NUMBER[decimal or "."].fullmatch(cell):
            return column
        elif decimal is None and re.search("[.,]", cell) and _NUMBER[","].fullmatch(cell):
            raise ValueError(
                f"Column {column.name!r} has {cell!r} in row {(filled == cell).idxmax()}, and "
                "nothing shows whether that mark separates decimals or thousands. "
                "Give read_table the decimal mark: decimal='.' or decimal=','."
            )
        else:
            plain = cell.translate(_TO_PYTHON[decimal or "."])
            numbers[cell] = int(plain) if re.fullmatch(r"[-+]?\d{1,18}", plain) else float(plain)
    return pd.to_numeric(column.map(numbers))

"""What one column of a table is: numbers, dates, categories or an identifier."""

import re
from itertools import product

import numpy as np
import pandas as pd

from lecture_utils.data.cells import decimal_mark, is_number, tidy, to_numbers

MAX_CATEGORIES = 100

_ID_NAME = re.compile(r"(?i:^id[ _.-]|(^|[ _.-])id$)|[a-z]I[dD]$|[^\x00-\x7f](ID|id)$|编号$|学号$")
_COUNTER_NAME = re.compile(
    r"unnamed: \d+|index|idx|row|rownames|(?-i:[Nn]o\.?|NO\.)|nr\.?|#|序号", re.I
)
_STEP_NAME = re.compile(
    r"^[xt]$|(?i:(?<![a-z])(time|hour|day|week|month|year|age|dose)s?(?![a-z]))|[年月周天]|时间"
)
_WITH_UNIT = re.compile(r"([$€£¥￥]?) ?([-+−]?[\d.,]*\d) ?([^\d+]*(?:(?<=m)[23])?)")
_DATE = re.compile(
    r"\d{4}[-/年]\d\d?月?"
    r"|(\d{1,4}|[A-Za-z]{3})[-/.年 ](\d\d?|[A-Za-z]{3}),?[-/.月 ]\d{1,4}日?([ T].*)?"
)
_DATE_ORDERS = ["%d-%m-%Y", "%m-%d-%Y", "%d-%b-%Y", "%b-%d-%Y"]
_DATE_ORDERS += ["%d-%m-%y", "%m-%d-%y", "%y-%m-%d", "%d-%b-%y"]
_TIMES = ["", "-%H:%M", "-%H:%M:%S", "-%I:%M-%p", "-%I:%M:%S-%p"]


def interpret(column: pd.Series) -> tuple[pd.Series, str | None]:
    """The column as floats or as a categorical, and the unit if it was converted to numbers."""
    unit = None
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column, None
    if column.isna().all():
        return pd.Series(np.nan, column.index, name=column.name), None
    if isinstance(column.dtype, pd.PeriodDtype):
        column = column.dt.to_timestamp()
    if column.dtype.kind == "O":
        column = tidy(column)
    if column.dtype.kind == "O":
        column, unit = _from_text(column.dropna().astype(str).reindex(column.index))
    if column.dtype.kind == "M":
        column, unit = column - column.min(), f"days since {column.min():%Y-%m-%d}"
    if column.dtype.kind == "m":
        column, unit = column / pd.Timedelta(days=1), unit or "days"
    return column.astype("category" if column.dtype.kind == "O" else float), unit


def has_id_name(column: pd.Series) -> bool:
    """Whether the column is named like id, user_id or PassengerId, and holds no fractions."""
    named = _ID_NAME.search(column.name) is not None
    return named and (column.dtype.kind != "f" or bool((column.dropna() % 1 == 0).all()))


def is_row_number(column: pd.Series) -> bool:
    """Whether a numeric column only counts the rows. A year or a day 1, 2, 3 is a feature."""
    values = column.to_numpy()
    if _COUNTER_NAME.fullmatch(column.name):  # it may have been sorted, filtered or copied
        return bool((column.dropna() % 1 == 0).all()) and column.nunique() > len(column) / 2
    counts = values[0] in (0, 1) and bool((np.diff(values) == 1).all())
    return counts and len(values) > 3 and not _STEP_NAME.search(column.name)


def is_identifier(column: pd.Series) -> bool:
    """Whether a categorical column names its rows more than it groups them."""
    levels, rows = column.nunique(), column.count()
    return levels == rows or levels > max(10, rows / 2)


def _from_text(column: pd.Series) -> tuple[pd.Series, str | None]:
    counts = column.value_counts(sort=False)
    cells = counts.index
    if (dated := np.array([bool(_DATE.fullmatch(cell)) for cell in cells])).mean() > 0.5:
        _refuse_strays(column, cells[~dated], "dates")
        return _to_dates(column, cells), None

    unit = None
    matches = [match for cell in cells if (match := _WITH_UNIT.fullmatch(cell))]
    units = {match[1] + match[3] for match in matches} - {""}
    if len(units) == 1 and sum(bool(match[1] or match[3]) for match in matches) > len(cells) / 2:
        unit = units.pop()
        # A bare number may be in another unit (950k, 1,200,000), or use another decimal mark.
        _refuse_strays(
            column, [m[0] for m in matches if not m[1] + m[3] and m[2] != "0"], f"numbers in {unit}"
        )
        column = column.map({cell: cell for cell in cells} | {m[0]: m[2] for m in matches})
        counts = column.value_counts(sort=False)
        cells = counts.index

    numeric = np.array([is_number(cell) for cell in cells])
    if max(numeric.mean(), counts[numeric].sum() / counts.sum()) <= 0.5:
        return column, None
    _refuse_strays(column, cells[~numeric], "numbers")
    # Dollars, pounds and yuan are written with a decimal point, as are Python's bare numbers.
    pointed = unit in list("$£¥￥") if unit else not any("," in cell for cell in cells)
    mark = decimal_mark(cells) or ("." if pointed else None)
    if mark is None and (unclear := [cell for cell in cells if re.search("[.,]", cell)]):
        raise ValueError(
            f"Column {column.name!r} has {unclear[0]!r}, and nothing shows whether that mark "
            "separates decimals or thousands. Write the column as plain numbers."
        )
    _refuse_strays(column, [c for c in cells if decimal_mark([c]) not in (None, mark)], "numbers")
    return to_numbers(column, mark), unit


def _to_dates(column: pd.Series, cells: pd.Index) -> pd.Series:
    if re.match(r"\d{4}", cells[0]):
        plain = cells.str.replace(r"^(\d+)\D(\d+)\D(\d+)日?", r"\1-\2-\3", regex=True)
        plain, formats = plain.str.replace("[年/]", "-", regex=True).str.rstrip("月"), ["ISO8601"]
    else:
        plain = cells.str.replace(r"[-/., ]+", "-", regex=True)
        formats = [order + time for order, time in product(_DATE_ORDERS, _TIMES)]
    sample = plain[:: len(plain) // 20 + 1]
    readings = [
        pd.to_datetime(plain, format=form, errors="coerce", utc=True)
        for form in formats
        if form == formats[0]
        or pd.to_datetime(sample, format=form, errors="coerce", utc=True).notna().any()
    ]
    best = max(readings, key=lambda dates: dates.notna().sum())
    _refuse_strays(column, cells[best.isna()], "dates")
    name = repr(column.name)
    if any(dates.notna().all() and not dates.equals(best) for dates in readings):
        raise ValueError(
            f"Column {name} has dates such as {cells[0]!r}, where the day, the month or the year "
            f"could come first. Say which: table[{name}] = pd.to_datetime(table[{name}], "
            "dayfirst=True), or dayfirst=False, or yearfirst=True."
        )
    if best.max().year - best.min().year > 50 and not re.search(r"\d{4}", cells[0]):
        raise ValueError(
            f"Column {name} has dates such as {cells[0]!r}, whose century is unclear. "
            "Save them with four-digit years."
        )
    return column.map(pd.Series(best, index=cells))


def _refuse_strays(column: pd.Series, strays: pd.Index | list[str], kind: str) -> None:
    if len(strays):
        found, name = column[column.isin(strays)], repr(column.name)
        raise ValueError(
            f"Column {name} holds {kind}, but row {found.index[0]} (counting from 0, below the "
            f"names) has {found.iloc[0]!r}. Cells that do not fit: {len(found):,}. Correct them or "
            f"leave them blank. If these are categories: table[{name}] = "
            f"table[{name}].astype('category')."
        )

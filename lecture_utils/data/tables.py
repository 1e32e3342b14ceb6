"""Read a CSV, TSV or xlsx file as people really save it."""

import io
import re
from collections.abc import Collection
from itertools import chain
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import pandas as pd
from charset_normalizer import from_bytes

from lecture_utils.data.cells import decimal_mark, tidy, to_numbers
from lecture_utils.data.checks import check_integer, check_option
from lecture_utils.data.delimited import read_delimited
from lecture_utils.data.layout import (
    check_no_totals,
    drop_notes,
    find_header,
    name_columns,
    read_head,
)

MAX_BYTES = 200_000_000
MAX_SHEET_CELLS = 50_000_000

_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]  # what Excel writes; GB18030 includes GBK


def read_table(
    path: str | Path,
    *,
    sheet: str | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    skip: Collection[int] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV or xlsx file of up to 200 MB into a DataFrame.

    The path is usually enough. Where a file is ambiguous, the error names the option to pass:

    - sheet: the name of the xlsx sheet.
    - sep: the character between the cells of a text file.
    - decimal: the decimal mark, "." or ",". The other one then separates thousands.
    - encoding: that of a text file, such as "gbk" or "cp1252".
    - header: whether the table's first row holds column names.
    - skip: rows to leave out, counted from 1 as in a spreadsheet.
    """
    if decimal is not None:
        check_option(decimal, "decimal", (".", ","))
    if header is not None:
        check_option(header, "header", (True, False))
    if sep is not None and not re.fullmatch(r"[\t -~]", str(sep)):
        raise ValueError(f"sep is {sep!r}. Use one character, such as ';', or ' ' for spaces.")
    if not isinstance(skip, Collection):
        raise ValueError(f"skip is {skip!r}. Use a list of row numbers, such as [1, 2].")
    skip = {check_integer(row, "A row in skip", 1) for row in skip}
    path = Path(path).expanduser()
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path.absolute()}. Check the path.")
    _check_size(path.stat().st_size, path.name)

    content = path.read_bytes()
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(f"{path.name} is an old .xls file or has a password. Save it as .xlsx.")
    if content.startswith(b"PK\x03\x04"):
        names, body = _read_sheet(content, path.name, sheet, header, skip)
    else:
        names, body, decimal = read_delimited(
            _decode(content, encoding), sep, decimal, header, skip
        )
    return _finish(names, body, decimal)


def _check_size(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"{what} takes {size / 1e6:,.0f} MB, and the limit is {MAX_BYTES / 1e6:,.0f} MB. "
            "Save fewer rows or columns as CSV."
        )


def _decode(content: bytes, encoding: str | None) -> str:
    if encoding is not None:
        try:
            return content.decode(encoding).removeprefix("\ufeff")
        except (LookupError, UnicodeError) as error:
            raise ValueError(f"encoding={encoding!r} does not fit the file: {error}.") from None
    # Scoring by language is off: English names in the rows would outvote a few Chinese ones.
    readings = from_bytes(
        content,
        cp_isolation=_ENCODINGS,
        threshold=10,  # a table of symbols and digits is no less likely than prose
        preemptive_behaviour=False,
        language_threshold=2,
    )
    # Bytes are hardly ever valid UTF-8 by chance, so that reading outranks the scores.
    best = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if best is None or "\0" in str(best):
        raise ValueError(
            "The file is not xlsx, nor text in an encoding that Excel writes. "
            "Save it as CSV UTF-8, or name its encoding, such as encoding='utf-16-le'."
        )
    text = str(best).removeprefix("\ufeff")
    # The two bytes of a Western "°C" or "öl" are also one rare Chinese character.
    if best.encoding == "gb18030" and not re.search(r"[^\0-\x7f]{2}", text):
        pair = re.search(rb"[\xa1-\xfe](?<![\x80-\xff].)[A-Za-z]", content)
        if pair:
            raise ValueError(
                f"The file has either {pair[0].decode('cp1252')!r} or "
                f"{pair[0].decode('gb18030')!r}, depending on its encoding. "
                "Pass encoding='cp1252' for the first or encoding='gbk' for the second."
            )
    return text


def _read_sheet(
    content: bytes, name: str, sheet: str | None, header: bool | None, skip: set[int]
) -> tuple[list[str], pd.DataFrame]:
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            _check_size(sum(part.file_size for part in archive.infolist()), f"Unpacked, {name}")
        book = pd.ExcelFile(io.BytesIO(content), engine="openpyxl")
    except (BadZipFile, KeyError, OSError):
        raise ValueError(f"{name} is damaged or is not xlsx. Save it as .xlsx or CSV.") from None
    with book:
        sheets = {page.title: page for page in book.book.worksheets}
        if sheet is None:
            used = [
                title
                for title, page in sheets.items()
                if page.sheet_state == "visible"
                and any(cell is not None for cell in chain.from_iterable(page.values))
            ]
            if len(used) > 1:
                raise ValueError(f"{name} has the sheets {used}. Name one with sheet=.")
            sheet = (used or list(sheets))[0]
        check_option(sheet, "sheet", sheets)
        if (sheets[sheet].max_row or 0) * (sheets[sheet].max_column or 0) > MAX_SHEET_CELLS:
            raise ValueError(
                f"Sheet {sheet!r} spans over {MAX_SHEET_CELLS:,} cells. Copy the table out."
            )
        grid = pd.read_excel(book, sheet, header=None, dtype=object, na_filter=False)
    grid.index += 1
    names, first_row = find_header(read_head(grid.to_numpy(), skip), header)
    return names, grid.loc[first_row:].drop(index=list(skip), errors="ignore")


def _finish(names: list[str], body: pd.DataFrame, decimal: str | None) -> pd.DataFrame:
    """Turn the cells below the header, indexed by their row in the file, into the table."""
    body = body.copy()  # joins the columns into blocks, which a wide table needs for speed
    for column in body.select_dtypes(exclude=["number", "bool"]):
        body[column] = tidy(body[column])
    table = name_columns(drop_notes(body), names)
    text = table.select_dtypes(exclude=["number", "bool", "datetime", "timedelta"])
    decimal = decimal or decimal_mark(chain.from_iterable(text[name].unique() for name in text))
    for name in text:
        table[name] = to_numbers(text[name].infer_objects(), decimal)
    check_no_totals(table)
    # Whether 12 arrives as a float depends on the format and on the gaps in dropped rows.
    floats = table.select_dtypes("float")
    whole = ((floats == floats.round()) & (floats.abs() < 2**53)).all()
    table = table.astype(dict.fromkeys(floats.columns[whole], "int64"))
    return table.reset_index(drop=True)

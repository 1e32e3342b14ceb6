"""Parse CSV and TSV text with pandas, once the separator and the header are known."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat
from statistics import median_high

import pandas as pd

from lecture_utils.data.tables.cells import MISSING, YEAR_MONTH, decimal_mark, is_number
from lecture_utils.data.tables.layout import Head, find_header, is_comment, preview, read_head

_SEPARATORS = ";\t,|"  # the first wins a tie: commas are the likeliest to stand inside a value


def read_delimited(
    text: str, sep: str | None, decimal: str | None, header: bool | None, skip: set[int]
) -> tuple[list[str], pd.DataFrame, str | None]:
    """The column names, the rows below them by their number, and the decimal mark if known."""
    if sep == " ":
        text = text.replace("\t", " ")
    lines = text.encode().splitlines(keepends=True)  # as bytes, only \r and \n end a line
    if declared := re.match(r'"?sep=(.)', text):
        sep, skip = sep or declared[1], skip | {1}
    if sep is None:
        sep = max(_SEPARATORS, key=lambda sep: _fit(lines, sep, skip))
        _check_not_spaced(head := read_head(_rows(lines, sep), skip), sep)
    else:
        head = read_head(_rows(lines, sep), skip)
    names, first_row = find_header(head, header)
    sample = [head[row] for row in head if row >= first_row and not is_comment(head[row])]
    decimal = decimal or decimal_mark(chain(*sample[:50]))
    months = [i for i, cell in enumerate(head[first_row]) if YEAR_MONTH.fullmatch(cell)]

    remaining = iter(lines)
    for _ in islice(_rows(remaining, sep), first_row - 1):
        pass
    lines = list(remaining)
    content = b"".join(lines)
    # R leaves its column of row names out of the header. A decimal comma also adds one cell.
    is_longer = {len(cells) for cells in sample} == {len(names) + 1} and any(
        row[-1] for row in sample
    )
    if names and is_longer and (sep != "," or content.startswith(b'"')):
        names = ["", *names]
    width = len(names or head[first_row])
    # pandas pads a short row without a word, so count the cells first.
    regular = set(map(bytes.count, lines, repeat(ord(sep)))) == {width - 1}
    if not regular or sep == " " or b'"' in content:
        rows = enumerate(_rows(lines, sep), first_row)
        width, notes = _check_widths(rows, names or head[first_row], skip)
        skip = skip | notes
    try:
        body = pd.read_csv(
            io.BytesIO(content),
            sep=sep,
            # An unknown mark matches nothing, so 1.234 stays text until every cell has been seen.
            decimal=decimal or ("." if sep == "," else "\x01"),
            names=range(width),
            dtype=dict.fromkeys(months, str) or None,
            na_values=list(MISSING),
            keep_default_na=False,
            skipinitialspace=True,
            skip_blank_lines=False,
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        cause = re.sub(r"(?<=row )\d+", lambda row: str(int(row[0]) + first_row), str(error))
        raise ValueError(f'A quotation mark (") seems not to be closed: {cause}') from None
    body.index += first_row
    return names, body.drop(index=list(skip), errors="ignore"), decimal


def _rows(lines: Iterable[bytes], sep: str) -> Iterator[list[str]]:
    try:
        yield from csv.reader(map(bytes.decode, lines), delimiter=sep, skipinitialspace=True)
    except csv.Error as error:
        raise ValueError(f'A quotation mark (") seems not to be closed: {error}.') from None


def _fit(lines: list[bytes], sep: str, skip: set[int]) -> tuple[int, int]:
    """How well sep splits the first rows: the numbers that it frees, then the rows that agree."""
    if sep.encode() not in b"".join(lines[:1000]):
        return 0, 0
    head = read_head(_rows(lines[:1000], sep), skip)
    rows = [cells for cells in head.values() if not is_comment(cells)][:200]
    widths = [len(cells) for cells in rows] or [0]
    width = median_high(widths[len(widths) // 2 :])
    if width < 2 and widths[0] in widths[1:]:  # a table with many short rows is still a table
        width = widths[0]
    if width < 2:
        return 0, 0
    return sum(map(is_number, chain(*rows[-20:]))), widths.count(width)


def _check_not_spaced(head: Head, sep: str) -> None:
    last = head[max(head)] if head else []
    if not last or "\n" in last[0] or (len(last) > 1 and sep != "\t"):
        return
    # "1 200" is one number, unless the header has as many words.
    words, heading = last[0].split(), head[min(head)][0].split()
    is_one = is_number(last[0]) and (len(words) != len(heading) or len(last) > 1)
    if not is_one and sum(map(is_number, words)) > (
        1 if len(last) == 1 else max(1, len(words) - 1)
    ):
        raise ValueError(
            f"The row {last[0][:60]!r} seems to have only spaces between cells. "
            f"Pass sep=' ', or sep={sep!r} if that is one cell."
        )


def _check_widths(
    rows: Iterable[tuple[int, list[str]]], first: list[str], skip: set[int]
) -> tuple[int, set[int]]:
    """Refuse a row with too few or too many cells; return the greatest width and the notes."""
    needed = max(place for place, cell in enumerate(first, 1) if cell)
    widest, last_full, misfits = len(first), 0, {}
    for number, cells in rows:
        widest = max(widest, len(cells))
        if number in skip or not any(map(str.strip, cells)):
            continue
        if len(cells) >= needed and not any(map(str.strip, cells[len(first) :])):
            last_full = number
        else:
            misfits[number] = cells
    for number, cells in misfits.items():
        is_label = cells[0].rstrip().endswith((":", "："))
        footnote = number > last_full and (is_label or not any(is_number(c.strip()) for c in cells))
        if not footnote and not is_comment(cells):
            raise ValueError(
                f"Row {number} ({preview(cells)}) does not have {needed} cells like the others. "
                "Correct it (a value with the separator in it needs quotes), "
                f"leave it out with skip=[{number}], or name the right separator with sep= "
                "(sep=';' for a single column with decimal commas)."
            )
    return widest, set(misfits)

"""Read one sheet of an xlsx file."""

import io
from itertools import chain
from typing import Any
from zipfile import BadZipFile, ZipFile

import pandas as pd

from lecture_utils.data.checks import check_option
from lecture_utils.data.tables.cells import tidy
from lecture_utils.data.tables.layout import check_size, drop_notes, find_header, read_head

MAX_SHEET_CELLS = 50_000_000


def read_sheet(
    content: bytes, name: str, sheet: str | None, header: bool | None, skip: set[int]
) -> tuple[list[str], pd.DataFrame]:
    """The column names, and the rows below them by their number."""
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            check_size(sum(part.file_size for part in archive.infolist()), f"Unpacked, {name}")
            has_merges = any(b"mergeCell" in archive.read(part) for part in archive.infolist())
        # openpyxl's faster, read-only mode does not see merged cells.
        options = {"read_only": not has_merges}
        book = pd.ExcelFile(io.BytesIO(content), engine="openpyxl", engine_kwargs=options)
    except (BadZipFile, KeyError, OSError):
        raise ValueError(f"{name} is damaged or is not xlsx. Save it as .xlsx or CSV.") from None
    with book:
        page = _choose_page(book, name, sheet)
        merges = [merge.bounds for merge in page.merged_cells.ranges] if has_merges else []
        grid = pd.read_excel(book, page.title, header=None, dtype=object, na_filter=False)
    grid.index += 1
    # A title or a note is merged across the columns, and must not be taken for a full row.
    _fill(grid, [merge for merge in merges if merge[0] == merge[2]])
    names, first_row = find_header(read_head(grid.to_numpy(), skip), header)
    body = grid.loc[first_row:].drop(index=list(skip), errors="ignore")
    if across := [merge for merge in merges if merge[0] < merge[2]]:
        body = drop_notes(body.apply(tidy)).astype(object)
        _fill(body, across)
    return names, body


def _choose_page(book: pd.ExcelFile, name: str, sheet: str | None) -> Any:
    pages = {page.title: page for page in book.book.worksheets}
    if sheet is None:
        used = [
            title
            for title, page in pages.items()
            if page.sheet_state == "visible"
            and any(cell is not None for cell in chain.from_iterable(page.values))
        ]
        if len(used) > 1:
            raise ValueError(f"{name} has the sheets {used}. Name one with sheet=.")
        sheet = (used or list(pages))[0]
    check_option(sheet, "sheet", pages)
    if (pages[sheet].max_row or 0) * (pages[sheet].max_column or 0) > MAX_SHEET_CELLS:
        raise ValueError(
            f"Sheet {sheet!r} spans over {MAX_SHEET_CELLS:,} cells. Copy the table out."
        )
    return pages[sheet]


def _fill(grid: pd.DataFrame, merges: list[tuple[int, int, int, int]]) -> None:
    """Give every cell of a merged range the value of its first."""
    cells = grid.to_numpy(copy=True)
    for left, top, right, bottom in merges:
        if top in grid.index and left <= grid.shape[1]:
            first, end = grid.index.searchsorted([top, bottom + 1])
            cells[first:end, left - 1 : right] = cells[first, left - 1]
    grid[:] = cells

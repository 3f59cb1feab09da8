"""Importing .xlsx, .xls and .ods workbooks. Each sheet is read as a CSV file would be."""

import re
import zipfile
from contextlib import suppress
from io import BytesIO

from python_calamine import CalamineError, CalamineWorkbook

from solo_gm.tables.importers.delimited import read_rows
from solo_gm.tables.importers.drafts import FoundTables, UnreadableTable, check_limit, json_text
from solo_gm.tables.importers.grids import MAX_CELLS

MAX_UNPACKED = 200_000_000  # bytes

_ABOUT_THE_BOOK = re.compile(r"(?i)read ?me|about|instructions|credits|licen[cs]e")


def read(data: bytes, name: str) -> FoundTables:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(BytesIO(data)) as archive:
        unpacked = sum(each.file_size for each in archive.infolist())
        check_limit(unpacked, MAX_UNPACKED, "bytes once unpacked")
    found = FoundTables()
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        for title in book.sheet_names:
            if book.sheet_names[1:] and _ABOUT_THE_BOOK.fullmatch(title):
                found.problem(title, "left out this sheet. If it holds tables, rename it.")
                continue
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
            check_limit(sheet.height * sheet.width, MAX_CELLS, "cells in one sheet")
            first = sheet.start[0] + 1 if sheet.start else 1
            cells = ([json_text(each) or str(each) for each in row] for row in sheet.to_python())
            several = len(book.sheet_names) > 1
            _add_sheet(list(enumerate(cells, first)), title if several else name, several, found)
    except CalamineError as error:
        fix = 'Take off any password, or save the sheet as "CSV UTF-8".'
        raise UnreadableTable(f"it cannot be opened as a workbook ({error}). {fix}") from None
    return found


def _add_sheet(
    rows: list[tuple[int, list[str]]], title: str, several: bool, found: FoundTables
) -> None:
    own = FoundTables()
    drafts = read_rows(rows, title, True, own)
    sheet = f"{title}, " if several else ""
    if not drafts and any(cell for _, cells in rows for cell in cells):
        found.problem(title, "left out this sheet: it holds no table.")
    for draft in drafts:
        draft.parent, draft.place = title, sheet + draft.place
        for each in draft.entries:
            each.place = sheet + each.place
        found.add(draft)
    found.problems += [(sheet + place, what) for place, what in own.problems]
    found.notes += [(sheet + place, what) for place, what in own.notes]

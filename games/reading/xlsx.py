"""Excel workbooks."""

import datetime
import io
import re
import warnings
import zipfile
from contextlib import ExitStack, closing, suppress
from itertools import islice
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from ..limits import MAX_COLUMNS
from .grid import LAST_ROW, MERGED, Grid, date_cell, error_cell, number_text, sheet_grid, unsaved_formula


def read_xlsx(data: bytes, archive: zipfile.ZipFile, source: str) -> list[Grid]:
    """openpyxl gives values or formulas, and it takes both to tell an unsaved value from an empty cell."""
    # Programs that write formulas without working them out save a 0, and ask for a recalculation.
    book = next(name for name in archive.namelist() if name.endswith("workbook.xml"))
    stale = bool(re.search(rb'fullCalcOnLoad="(1|true)"', archive.read(book)))
    with warnings.catch_warnings(), ExitStack() as books:
        warnings.simplefilter("ignore")  # of styles and extensions, which we do not read
        values, formulas = books.enter_context(closing(_open(data, values=True))), None
        grids = []
        for sheet in values.worksheets:
            grid = sheet_grid(source, sheet.title, hidden=sheet.sheet_state != "visible")
            xml = archive.read(sheet._worksheet_path)
            if has_formulas := re.search(rb"[<:]f[ >/]", xml):
                formulas = formulas or books.enter_context(closing(_open(data, values=False)))
            _read_rows(grid, sheet, formulas[sheet.title] if formulas and has_formulas else None, stale)
            _mark_merged_and_hidden(grid, xml)
            grids.append(grid)
        return grids


def _open(data: bytes, values: bool) -> Any:
    return load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)


def _read_rows(grid: Grid, sheet: Any, formula_sheet: Any, stale: bool) -> None:
    for each in filter(None, (sheet, formula_sheet)):
        each.reset_dimensions()  # the size that a sheet states is often wrong
    formula_rows = formula_sheet.iter_rows() if formula_sheet else None
    for number, cells in enumerate(islice(sheet.iter_rows(), LAST_ROW), 1):
        formulas = next(formula_rows) if formula_rows else ()
        if not cells:
            continue
        texts = ["" if cell.value is None else _text(cell) for cell in cells]
        for column, written in enumerate(formulas):
            if written.data_type == "f" and _is_unsaved(cells[column], stale):
                texts[column] = unsaved_formula(written.value if isinstance(written.value, str) else "=")
        grid.add(number, texts, struck=_is_struck(cells))
        if grid.too_large:
            break


def _is_struck(cells: Any) -> bool:
    first = next((cell for cell in cells if cell.value is not None), None)
    with suppress(IndexError):  # some programs save no fonts
        return bool(first and first.font.strike)
    return False


def _is_unsaved(cell: Any, stale: bool) -> bool:
    """A formula whose saved value is empty text has the type 'str'."""
    return bool(cell.data_type != "str" if cell.value is None else stale and cell.value == 0)


def _text(cell: Any) -> str:
    value = cell.value
    if cell.data_type == "e":
        return error_cell(str(value))
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return date_cell(str(value))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        zeros = re.fullmatch("0+", cell.number_format or "")  # shows 101 as 0101
        return number_text(value).zfill(len(zeros[0]) if zeros else 0)
    return str(value)


def _mark_merged_and_hidden(grid: Grid, xml: bytes) -> None:
    """openpyxl shows these only when it loads a whole sheet, which has no bound on memory."""
    lines = {line.number: line for line in grid.lines}
    for tag in re.findall(rb'[<:]row [^<>]*\bhidden="(?:1|true)"[^<>]*', xml):
        if (number := re.search(rb'\br="(\d+)"', tag)) and int(number[1]) in lines:
            lines[int(number[1])].hidden = True
    for cells in set(re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', xml)):
        left, top, right, bottom = (bound or 1 for bound in range_boundaries(cells.decode()))
        width = min(right, MAX_COLUMNS)
        for line in filter(None, map(lines.get, range(top, min(bottom, max(lines, default=0)) + 1))):
            line.cells += [""] * (width - len(line.cells))
            for column in range(left if line.number == top else left - 1, width):
                line.cells[column] = MERGED

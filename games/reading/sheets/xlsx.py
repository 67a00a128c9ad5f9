"""Excel workbooks."""

import datetime
import io
import posixpath
import re
import warnings
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any
from xml.etree.ElementTree import fromstring

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from ...limits import MAX_COLUMNS
from ..sheet import LAST_ROW, MERGED, Sheet, date_cell, error_cell, named_sheet, number_text, unsaved_formula

# Excel's "Strict Open XML" is the same format under other namespaces, which openpyxl does not know.
_STRICT = {
    b"purl.oclc.org/ooxml/spreadsheetml/main": b"schemas.openxmlformats.org/spreadsheetml/2006/main",
    b"purl.oclc.org/ooxml/officeDocument/rel": b"schemas.openxmlformats.org/officeDocument/2006/rel",
}
# This matches the lists of fills, borders and named styles in styles.xml.
_LOOKS = re.compile(rb"(?s)<((?:\w+:)?(?:fills|borders|dxfs|cellStyles))\b(?:[^<>]*/>|.*?(?:</\1>|\Z))")


def read_xlsx(parts: Mapping[str, bytes], book: str, source: str) -> list[Sheet]:
    """Return the sheets of a workbook.

    openpyxl gives either values or formulas, and it takes both to tell an unsaved value from an empty cell.
    So a workbook that has formulas is opened twice.

    Args:
        parts: The contents of the archive, by name.
        book: The name of the part that lists the sheets.
        source: The file as messages name it.
    """
    # Programs that write formulas without working them out save a 0, and ask for a recalculation.
    stale = bool(re.search(rb'fullCalcOnLoad="(1|true)"', parts[book]))
    data = _for_openpyxl(parts)
    sheet_parts = _sheet_parts(parts, book)

    @cache
    def opened(values: bool) -> Any:
        return load_workbook(data, read_only=True, data_only=values, keep_links=False)

    sheets = []
    with warnings.catch_warnings(action="ignore"):  # They are of styles and extensions, which we do not read.
        for worksheet in opened(values=True).worksheets:
            xml = parts[sheet_parts[worksheet.title]]
            has_formulas = re.search(rb"[<:]f[ >/]", xml)
            formula_sheet = opened(values=False)[worksheet.title] if has_formulas else None
            sheet = named_sheet(source, _unescaped(worksheet.title), worksheet.sheet_state != "visible")
            _read_rows(sheet, worksheet, formula_sheet, stale)
            _mark_hidden_rows(sheet, xml)
            _mark_merged_cells(sheet, xml)
            sheets.append(sheet)
    return sheets


def _for_openpyxl(parts: Mapping[str, bytes]) -> io.BytesIO:
    """Return the workbook as an archive that openpyxl can read.

    It has the usual namespaces, and no fills or borders, of which openpyxl refuses many that Excel takes.
    """
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, xml in parts.items():
            for strict, usual in _STRICT.items():
                xml = xml.replace(strict, usual)
            if name.endswith("/sharedStrings.xml"):  # There openpyxl would undo this one escape too early.
                xml = xml.replace(b"_x005F_", b"_x005f_")
            archive.writestr(name, _LOOKS.sub(b"", xml) if name.endswith("/styles.xml") else xml)
    return data


def _sheet_parts(parts: Mapping[str, bytes], book: str) -> dict[str, str]:
    """Return the name of the part that holds each sheet, by the sheet's title."""
    folder, name = posixpath.split(book)
    links = {
        relation.get("Id"): relation.attrib["Target"]
        for relation in fromstring(parts[f"{folder}/_rels/{name}.rels"])
    }
    return {
        worksheet.attrib["name"]: posixpath.normpath(posixpath.join(folder, links[link])).lstrip("/")
        for worksheet in fromstring(parts[book]).iterfind("{*}sheets/{*}sheet")
        for key, link in worksheet.items()
        if key.endswith("}id") and link in links
    }


def _unescaped(text: str) -> str:
    """Return a text without XLSX's escapes, such as _x000D_, each of which is one UTF-16 unit."""
    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _read_rows(sheet: Sheet, worksheet: Any, formula_sheet: Any, stale: bool) -> None:
    """Add a worksheet's rows to `sheet`.

    `formula_sheet` is the same with formulas in place of values, or None if it has none. With `stale`, a
    formula's saved 0 is not to be trusted.
    """
    for version in filter(None, (worksheet, formula_sheet)):
        version.reset_dimensions()  # The size that a sheet states is often wrong.
    formula_rows = formula_sheet.iter_rows() if formula_sheet else None
    for number, cells in enumerate(islice(worksheet.iter_rows(), LAST_ROW), 1):
        formulas = next(formula_rows) if formula_rows else ()
        if not cells:
            continue
        texts = ["" if cell.value is None else _text(cell) for cell in cells]
        for column, written in enumerate(formulas):
            if written.data_type == "f" and _is_unsaved(cells[column], stale):
                texts[column] = unsaved_formula(written.value if isinstance(written.value, str) else "=")
        sheet.add(number, texts, struck=_is_struck(cells))
        if sheet.too_large:
            break


def _is_struck(cells: Any) -> bool:
    """Return whether a row's first filled cell is crossed out."""
    first = next((cell for cell in cells if cell.value is not None), None)
    with suppress(IndexError):  # Some programs save no fonts.
        return bool(first and first.font.strike)
    return False


def _is_unsaved(cell: Any, stale: bool) -> bool:
    """Return whether a formula's cell has no value to trust."""
    if cell.value is None:
        return bool(cell.data_type != "str")  # A saved value of empty text has that type.
    return bool(stale and cell.value == 0)


def _text(cell: Any) -> str:
    """Return a cell's value as text, or a `BadCell` if it is an error or a date."""
    value = cell.value
    if cell.data_type == "e":
        return error_cell(str(value))
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return date_cell(str(value))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        zeros = re.fullmatch("0+", cell.number_format or "")  # Such a format shows 101 as 0101.
        return number_text(value).zfill(len(zeros[0]) if zeros else 0)
    return _unescaped(str(value))


def _mark_hidden_rows(sheet: Sheet, xml: bytes) -> None:
    """Mark the rows that the sheet's XML hides.

    openpyxl shows these, and merged cells, only when it loads a whole sheet, which has no bound on memory.
    """
    rows = {row.number: row for row in sheet.rows}
    for tag in re.findall(rb'[<:]row [^<>]*\bhidden="(?:1|true)"[^<>]*', xml):
        if (number := re.search(rb'\br="(\d+)"', tag)) and int(number[1]) in rows:
            rows[int(number[1])].hidden = True


def _mark_merged_cells(sheet: Sheet, xml: bytes) -> None:
    """Put MERGED in every cell of a merged range but its first, which holds the value."""
    rows = {row.number: row for row in sheet.rows}
    last_row = max(rows, default=0)
    for cells in set(re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', xml)):
        # These count from 1, and a row's cells from 0, so `left` is the index of the range's second column.
        left, top, right, bottom = (bound or 1 for bound in range_boundaries(cells.decode()))
        width = min(right, MAX_COLUMNS)
        for number in range(top, min(bottom, last_row) + 1):
            if row := rows.get(number):
                row.cells += [""] * (width - len(row.cells))
                for column in range(left if number == top else left - 1, width):
                    row.cells[column] = MERGED

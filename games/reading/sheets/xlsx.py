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

_STRICT = {  # Excel's "Strict Open XML" is the same under other namespaces, which openpyxl does not know
    b"purl.oclc.org/ooxml/spreadsheetml/main": b"schemas.openxmlformats.org/spreadsheetml/2006/main",
    b"purl.oclc.org/ooxml/officeDocument/rel": b"schemas.openxmlformats.org/officeDocument/2006/rel",
}
_LOOKS = re.compile(rb"(?s)<((?:\w+:)?(?:fills|borders|dxfs|cellStyles))\b(?:[^<>]*/>|.*?(?:</\1>|\Z))")


def read_xlsx(parts: Mapping[str, bytes], book: str, source: str) -> list[Sheet]:
    """openpyxl gives values or formulas, and it takes both to tell an unsaved value from an empty cell."""
    # Programs that write formulas without working them out save a 0, and ask for a recalculation.
    stale = bool(re.search(rb'fullCalcOnLoad="(1|true)"', parts[book]))
    data, sheet_parts, sheets = _for_openpyxl(parts), _sheet_parts(parts, book), []
    with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which we do not read
        opened = cache(lambda values: load_workbook(data, read_only=True, data_only=values, keep_links=False))
        for worksheet in opened(True).worksheets:
            title, xml = worksheet.title, parts[sheet_parts[worksheet.title]]
            sheets.append(sheet := named_sheet(source, _unescaped(title), worksheet.sheet_state != "visible"))
            _read_rows(sheet, worksheet, re.search(rb"[<:]f[ >/]", xml) and opened(False)[title], stale)
            _mark_merged_and_hidden(sheet, xml)
    return sheets


def _for_openpyxl(parts: Mapping[str, bytes]) -> io.BytesIO:
    """The workbook without its fills and borders, of which openpyxl refuses many that Excel takes."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, xml in parts.items():
            for strict, usual in _STRICT.items():
                xml = xml.replace(strict, usual)
            if name.endswith("/sharedStrings.xml"):  # where openpyxl would undo this one escape, out of turn
                xml = xml.replace(b"_x005F_", b"_x005f_")
            archive.writestr(name, _LOOKS.sub(b"", xml) if name.endswith("/styles.xml") else xml)
    return data


def _sheet_parts(parts: Mapping[str, bytes], book: str) -> dict[str, str]:
    """The part that holds each sheet, by the sheet's title."""
    folder, name = posixpath.split(book)
    links = {rel.get("Id"): rel.attrib["Target"] for rel in fromstring(parts[f"{folder}/_rels/{name}.rels"])}
    return {
        worksheet.attrib["name"]: posixpath.normpath(posixpath.join(folder, links[link])).lstrip("/")
        for worksheet in fromstring(parts[book]).iterfind("{*}sheets/{*}sheet")
        for key, link in worksheet.items()
        if key.endswith("}id") and link in links
    }


def _unescaped(text: str) -> str:
    """XLSX writes a carriage return, or any other UTF-16 unit, as _x000D_."""
    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _read_rows(sheet: Sheet, worksheet: Any, formula_sheet: Any, stale: bool) -> None:
    for each in filter(None, (worksheet, formula_sheet)):
        each.reset_dimensions()  # the size that a sheet states is often wrong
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
    return _unescaped(str(value))


def _mark_merged_and_hidden(sheet: Sheet, xml: bytes) -> None:
    """openpyxl shows these only when it loads a whole sheet, which has no bound on memory."""
    rows = {row.number: row for row in sheet.rows}
    for tag in re.findall(rb'[<:]row [^<>]*\bhidden="(?:1|true)"[^<>]*', xml):
        if (number := re.search(rb'\br="(\d+)"', tag)) and int(number[1]) in rows:
            rows[int(number[1])].hidden = True
    for cells in set(re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', xml)):
        left, top, right, bottom = (bound or 1 for bound in range_boundaries(cells.decode()))
        width = min(right, MAX_COLUMNS)
        for row in filter(None, map(rows.get, range(top, min(bottom, max(rows, default=0)) + 1))):
            row.cells += [""] * (width - len(row.cells))
            for column in range(left if row.number == top else left - 1, width):
                row.cells[column] = MERGED

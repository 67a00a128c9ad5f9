"""OpenDocument spreadsheets. The libraries for them lose error cells or expand repeats without bound."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from ...errors import InputError
from ...limits import MAX_COLUMNS
from ..sheet import MERGED, Sheet, date_cell, error_cell, named_sheet, number_text, unsaved_formula

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


def read_ods(content: bytes, source: str) -> list[Sheet]:
    if b"<!DOCTYPE" in content:  # no spreadsheet writes one, and its entities can expand without bound
        raise ValueError("a document type")
    document = fromstring(content)
    spreadsheet = document.find(f"{_OFFICE}body/{_OFFICE}spreadsheet")
    if spreadsheet is None:
        raise InputError(f"{source} is a document, not a spreadsheet. Save the list as ODS, XLSX or CSV.")
    hidden_styles = _styles(document, f"{_TABLE}display", "false")
    struck_styles = _styles(document, f"{_STYLE}text-line-through-style", "solid")
    sheets = []
    for table in spreadsheet.findall(f"{_TABLE}table"):
        hidden = table.get(f"{_TABLE}style-name", "") in hidden_styles
        sheets.append(sheet := named_sheet(source, table.get(f"{_TABLE}name", ""), hidden))
        _read_rows(sheet, table, struck_styles)
    return sheets


def _styles(document: Element, attribute: str, value: str) -> set[str]:
    """The names of the styles that give `attribute` this value."""
    styles = document.iter(f"{_STYLE}style")
    return {one.get(f"{_STYLE}name", "") for one in styles if any(p.get(attribute) == value for p in one)}


def _read_rows(sheet: Sheet, table: Element, struck_styles: set[str]) -> None:
    first = 1
    for element in table.iter(f"{_TABLE}table-row"):
        cells, repeats = _cells(element), _repeats(element, "rows")
        hidden = element.get(f"{_TABLE}visibility", "visible") != "visible"
        struck = (
            next((cell.get(f"{_TABLE}style-name") for cell in element if len(cell)), None) in struck_styles
        )
        for number in range(first, first + repeats) if cells else ():
            sheet.add(number, cells, hidden, struck)
            if sheet.too_large:
                return
        first += repeats


def _cells(element: Element) -> list[str]:
    """The row's cells, or none if all are empty. Past the column limit, only a first filled one is kept."""
    cells: list[str] = []
    for cell in element:
        text = MERGED if cell.tag == f"{_TABLE}covered-table-cell" else _text(cell)
        room = MAX_COLUMNS - len(cells)
        cells += [text] * min(_repeats(cell, "columns"), room + bool(text))
    while cells and not cells[-1] and cells[-1] is not MERGED:
        cells.pop()
    return cells if any(cell.strip() for cell in cells) else []


def _repeats(element: Element, what: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{what}-repeated", 1)), 1)


def _text(cell: Element) -> str:
    paragraphs = cell.findall(f"{_TEXT}p")  # not those of a comment, which lie deeper
    shown = "\n".join("".join(_words(paragraph)) for paragraph in paragraphs)
    kind, formula = cell.get(f"{_OFFICE}value-type"), cell.get(f"{_TABLE}formula")
    if cell.get(f"{_CALC}value-type") == "error" or (formula and shown.startswith(("#", "Err:"))):
        return error_cell(shown)
    if kind in ("date", "time"):
        return date_cell(shown or kind)
    if kind == "boolean":
        return "TRUE" if cell.get(f"{_OFFICE}boolean-value") == "true" else "FALSE"
    if (value := cell.get(f"{_OFFICE}value")) and kind != "string":
        number = number_text(float(value))
        return shown if shown.lstrip("0") == number else number  # a format may show 101 as 0101
    saved = cell.get(f"{_OFFICE}string-value")
    if formula and not paragraphs and saved is None:
        return unsaved_formula(formula.removeprefix("of:"))
    return saved or shown


def _words(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
            yield " "
        yield from _words(child)
        yield child.tail or ""

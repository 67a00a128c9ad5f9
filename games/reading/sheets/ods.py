"""OpenDocument spreadsheets. The libraries for them lose error cells or expand repeats without bound."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from ...errors import InputError
from ...limits import MAX_COLUMNS
from ..sheet import MERGED, Sheet, date_cell, error_cell, named_sheet, number_text, unsaved_formula

# ElementTree puts a tag's namespace in braces before it.
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


def read_ods(content: bytes, source: str) -> list[Sheet]:
    """Return the sheets in a workbook's content.xml. `source` is the file as messages name it."""
    if b"<!DOCTYPE" in content:  # No spreadsheet writes one, and its entities can expand without bound.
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
        sheet = named_sheet(source, table.get(f"{_TABLE}name", ""), hidden)
        _read_rows(sheet, table, struck_styles)
        sheets.append(sheet)
    return sheets


def _styles(document: Element, attribute: str, value: str) -> set[str]:
    """Return the names of the styles that give `attribute` this value."""
    styles = document.iter(f"{_STYLE}style")
    return {
        style.get(f"{_STYLE}name", "")
        for style in styles
        if any(properties.get(attribute) == value for properties in style)
    }


def _read_rows(sheet: Sheet, table: Element, struck_styles: set[str]) -> None:
    """Add the table's rows to `sheet`. One element may stand for many rows that are the same."""
    next_number = 1
    for element in table.iter(f"{_TABLE}table-row"):
        numbers = range(next_number, next_number + _repeats(element, "rows"))
        next_number = numbers.stop
        cells = _cells(element)
        if not cells:
            continue
        hidden = element.get(f"{_TABLE}visibility", "visible") != "visible"
        # A cell with any content has child elements.
        first_style = next((cell.get(f"{_TABLE}style-name") for cell in element if len(cell)), None)
        for number in numbers:
            sheet.add(number, cells, hidden, struck=first_style in struck_styles)
            if sheet.too_large:
                return


def _cells(element: Element) -> list[str]:
    """Return a row's cells, or none if all are empty.

    Past the limit on columns, only the first filled cell is kept, which is enough for the row to be refused.
    """
    cells: list[str] = []
    for cell in element:
        text = MERGED if cell.tag == f"{_TABLE}covered-table-cell" else _text(cell)
        room = MAX_COLUMNS - len(cells)
        if text:  # A filled cell may go one past the limit.
            room += 1
        cells += [text] * min(_repeats(cell, "columns"), room)
    while cells and not cells[-1] and cells[-1] is not MERGED:
        cells.pop()
    return cells if any(cell.strip() for cell in cells) else []


def _repeats(element: Element, what: str) -> int:
    """Return how many "rows" or "columns" an element stands for."""
    return max(int(element.get(f"{_TABLE}number-{what}-repeated", 1)), 1)


def _text(cell: Element) -> str:
    """Return a cell's value as text, or a `BadCell` if it has none to trust."""
    paragraphs = cell.findall(f"{_TEXT}p")  # Those of a comment lie deeper, and are left out.
    shown = "\n".join("".join(_words(paragraph)) for paragraph in paragraphs)
    value_type = cell.get(f"{_OFFICE}value-type")
    formula = cell.get(f"{_TABLE}formula")
    if cell.get(f"{_CALC}value-type") == "error" or (formula and shown.startswith(("#", "Err:"))):
        return error_cell(shown)
    if value_type in ("date", "time"):
        return date_cell(shown or value_type)
    if value_type == "boolean":
        return "TRUE" if cell.get(f"{_OFFICE}boolean-value") == "true" else "FALSE"
    if (value := cell.get(f"{_OFFICE}value")) and value_type != "string":
        number = number_text(float(value))
        return shown if shown.lstrip("0") == number else number  # A format may show 101 as 0101.
    saved = cell.get(f"{_OFFICE}string-value")
    if formula and not paragraphs and saved is None:
        return unsaved_formula(formula.removeprefix("of:"))
    return saved or shown


def _words(element: Element) -> Iterator[str]:
    """Yield the pieces of text in an element, with a space for each gap, tab or line break."""
    yield element.text or ""
    for child in element:
        if child.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
            yield " "
        yield from _words(child)
        yield child.tail or ""

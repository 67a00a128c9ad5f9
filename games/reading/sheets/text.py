"""CSV, TSV and TXT files."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from ...errors import InputError, Notice
from ...limits import MAX_ROWS, MAX_TEXT_BYTES
from ...tiles.shapes import SQUARE
from ..questions import ask_setting
from ..sheet import LAST_ROW, Sheet, SheetRow, error_cell, tidy, unsaved_formula
from .encodings import UNICODE, guess_encoding, guess_warning, likely_encodings
from .quotes import has_other_quotes, with_double_quotes

SPACES = "  "  # As a separator, this stands for any run of spaces and tabs.
SEPARATORS = (",", ";", "\t")

# The separator is judged by this many lines, and this much of each, so that a large file takes no longer.
_SAMPLE_LINES = 200
_SAMPLE_LETTERS = 500
# These patterns match the beginnings of texts in other formats.
_NOT_TABLES = {"JSON": r'\s*(\{\s*"|\[\s*(\{|\[\s*["\d[]|"))', "XML or HTML": r"\s*<[?!\w](?s:.*)>\s*\Z"}
HOW_TO_LIST = "Write a row for each tile under the header name,count,north,east,south,west"


def read_text(data: bytes, source: str, encoding: str) -> tuple[str, str, list[Notice]]:
    """Return a table's text, its encoding, and a warning if that is a guess at a code page.

    An empty `encoding` is guessed. Raise InputError, naming `source`, for what is not a table of text.
    """
    if len(data) > MAX_TEXT_BYTES:
        limit = f"{MAX_TEXT_BYTES // 2**20} MB of text"
        raise InputError(f"{source} is past the limit of {limit}. Keep only the deck list.")
    used = encoding or guess_encoding(data, likely_encodings())
    try:
        text = data.decode(used)
    except UnicodeError as error:
        row = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        problem = f"{source}, row {row}: this is not text in {used}. Save the deck list as CSV UTF-8 or XLSX"
        raise ask_setting(f"{problem}, unless it is text in another encoding.", "encoding") from None
    text = re.sub(r"\r*\n|\r", "\n", text)
    text = text.removeprefix("\ufeff").removesuffix("\x1a")  # a byte-order mark, and DOS's end of file
    if "\0" in text:
        raise InputError(f"{source} is not text or a workbook. Save the deck list as CSV, XLSX or ODS.")
    for form, beginning in _NOT_TABLES.items():
        if re.match(beginning, text):
            raise InputError(f"{source} is {form}, which is not read. {HOW_TO_LIST}, and save that as CSV.")
    if text.count("\n") > LAST_ROW + 1:
        raise InputError(f"{source} is past the limit of {MAX_ROWS:,} rows. Keep only the deck list.")
    if encoding or used in UNICODE:
        return text, used, []
    if text.isascii():  # Then every code page gives the same.
        return text, "ascii", []
    return text, used, [guess_warning(text, source, used)]


def first_rows(text: str) -> str:
    """Return enough of a text's first lines to tell its separator by, without comments."""
    lines = islice(re.finditer(r"(?m)^(?!# |//).+", text), _SAMPLE_LINES)
    return "\n".join(line[0][:_SAMPLE_LETTERS] for line in lines)


def rough_rows(sample: str, separator: str) -> list[SheetRow]:
    """Return the rows much as `split_text` would, with no checks."""
    text = with_double_quotes(_squeezed(sample, separator), separator[0])
    records = enumerate(_reader(io.StringIO(text), separator[0]), 1)
    return [SheetRow(number, list(map(tidy, cells))) for number, cells in records if any(map(tidy, cells))]


def _squeezed(text: str, separator: str) -> str:
    """Return the text with one space between its cells, if runs of spaces are its separator."""
    return re.sub(r"(?m)^ | $", "", re.sub(r"[ \t]+", " ", text)) if separator == SPACES else text


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    """Return the csv module's reader, which passes over spaces after a separator."""
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=strict)


def split_text(text: str, source: str, separator: str) -> Sheet:
    """Return the sheet of a text whose cells are parted by `separator`. Messages call it `source`."""
    sheet = Sheet(source)
    text = _squeezed(text, separator)
    sheet.has_other_quotes = has_other_quotes(first_rows(text), separator[0])
    if sheet.has_other_quotes:
        text = with_double_quotes(text, separator[0])
    for number, cells in enumerate(_records(text, source, separator[0]), 1):
        if any(cells):
            sheet.add(number, map(_cell, cells))
        if sheet.too_large:
            break
    if separator in SEPARATORS:
        _note_rows_in_quotes(sheet, separator)
    return sheet


def _note_rows_in_quotes(sheet: Sheet, separator: str) -> None:
    """Warn where two stray quotes, such as inch marks, make one cell of all the rows between them.

    The sign is a line within a cell that has as many separators as a whole row.
    """
    for row in sheet.rows:
        lines_in_cells = (line for cell in row.cells if "\n" in cell for line in cell.split("\n"))
        separators_in_a_row = max(len(row.cells), SQUARE.sides) - 1
        if any(line.count(separator) >= separators_in_a_row for line in lines_in_cells):
            text = 'a quote (") opens here and closes on a later line, so several rows are read as one cell.'
            sheet.note("tile-left-out", f"{text} If they are tiles, remove the quotes.", f"row {row.number}")


def _records(text: str, source: str, separator: str) -> Iterator[list[str]]:
    """Yield each row's cells, and raise InputError for a quote that is never closed.

    Only a row that spans lines is read strictly, since elsewhere a stray quote can swallow no other row.
    """
    lines: list[str] = []  # These are the lines of the row that is being read.

    def remembered() -> Iterator[str]:
        for line in io.StringIO(text):
            lines.append(line)
            yield line

    number = 1
    try:
        for cells in _reader(remembered(), separator):
            if any("\n" in cell for cell in cells):
                # A strict reader refuses spaces after a closing quote, which are harmless.
                tight = lines if separator == " " else [re.sub(r'" +', '"', line) for line in lines]
                next(_reader(tight, separator, strict=True))
            yield cells
            lines.clear()
            number += 1
    except (csv.Error, ValueError):
        problem = 'a cell here is far too long, or opens a quote (") that is not closed'
        raise InputError(f"{source}, row {number}: {problem}. Shorten it, or close the quote.") from None


def _cell(cell: str) -> str:
    """Return what a text file's cell means, where it is a spreadsheet's formula or error."""
    text = cell.strip()
    if not text.startswith(("#", "=")):
        return cell
    if re.fullmatch("#{3,}", text):  # A number that is too wide for its column is shown so.
        return error_cell(text)
    if kept_as_text := re.fullmatch(r'="([^"]*)"', text):  # Exports keep the zeros of 0101 so.
        return kept_as_text[1]
    return unsaved_formula(text) if re.fullmatch(r"=[\w(].*", text) and text.isprintable() else cell

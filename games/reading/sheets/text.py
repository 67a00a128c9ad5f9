"""CSV, TSV and TXT files, and the encoding of any text file."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from ...errors import InputError, Notice
from ...limits import MAX_ROWS, MAX_TEXT_BYTES
from ...shapes import SQUARE
from ..options import PLACEHOLDER, how_to_set
from ..questions import ask_setting
from .sheet import LAST_ROW, Sheet, SheetRow, error_cell, tidy, unsaved_formula

SPACES = "  "  # as a separator: any run of spaces and tabs
SEPARATORS = (",", ";", "\t")
_SAMPLE_LINES, _SAMPLE_LETTERS = 200, 500
_NOT_TABLES = {"JSON": r'\s*(\{\s*"|\[\s*(\{|\[\s*["\d[]|"))', "XML or HTML": r"\s*<[?!\w](?s:.*)>\s*\Z"}
HOW_TO_LIST = "Write a row for each tile under the header name,count,north,east,south,west"
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What spreadsheet programs save as plain CSV, by the language of the computer.
CODE_PAGES = (*(f"cp{page}" for page in (*range(1250, 1258), 874, 932, 949)), "gb18030", "big5", "mac-roman")


def read_text(data: bytes, source: str, encoding: str) -> tuple[str, str, list[Notice]]:
    """The text of a table and its encoding, with a warning if that is a guess at a code page."""
    if len(data) > MAX_TEXT_BYTES:
        limit = f"{MAX_TEXT_BYTES // 2**20} MB of text"
        raise InputError(f"{source} is past the limit of {limit}. Keep only the deck list.")
    used = encoding or guess_encoding(data, UNICODE + CODE_PAGES)
    try:
        text = re.sub(r"\r*\n|\r", "\n", data.decode(used)).removeprefix("\ufeff").removesuffix("\x1a")
    except UnicodeError as error:
        row = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        problem = f"{source}, row {row}: this is not text in {used}. Save the deck list as CSV UTF-8 or XLSX"
        raise ask_setting(f"{problem}, unless it is text in another encoding.", "encoding") from None
    if "\0" in text:
        raise InputError(f"{source} is not text or a workbook. Save the deck list as CSV, XLSX or ODS.")
    for form, beginning in _NOT_TABLES.items():
        if re.match(beginning, text):
            raise InputError(f"{source} is {form}, which is not read. {HOW_TO_LIST}, and save that as CSV.")
    if text.count("\n") > LAST_ROW + 1:
        raise InputError(f"{source} is past the limit of {MAX_ROWS:,} rows. Keep only the deck list.")
    if encoding or used in UNICODE:
        return text, used, []
    example = re.search(r"\w{0,12}[^\x00-\xa0]\w{0,12}", text)
    shown = f", which gives words such as '{example[0]}'" if example else ""
    mend = f"Save it as CSV UTF-8, or name its encoding, in this form: {how_to_set('encoding', PLACEHOLDER)}."
    guess = Notice("assumed-encoding", f"{source} is not UTF-8, and was read as {used}{shown}. {mend}")
    return text, used, [guess]


def first_rows(text: str) -> str:
    """Enough to tell the separator by, without comments."""
    lines = islice(re.finditer(r"(?m)^(?!# |//).+", text), _SAMPLE_LINES)
    return "\n".join(line[0][:_SAMPLE_LETTERS] for line in lines)


def find_separator(sample: str) -> str:
    """The library's choice, or a comma. It is not shown those within a cell: `x;road, road, _, _`."""
    from clevercsv import Error, Sniffer

    with suppress(Error):
        dialect = Sniffer().sniff(
            sample.replace(", ", " ") if re.search(r";\S|\t", sample) else sample, SEPARATORS
        )
        return (dialect and dialect.delimiter) or ","
    return ","


def rough_rows(sample: str, separator: str) -> list[SheetRow]:
    """As `split_text` would give them, with no checks."""
    records = enumerate(_reader(io.StringIO(_squeezed(sample, separator)), separator[0]), 1)
    return [SheetRow(number, list(map(tidy, cells))) for number, cells in records if any(map(tidy, cells))]


def _squeezed(text: str, separator: str) -> str:
    return re.sub(r"(?m)^ | $", "", re.sub(r"[ \t]+", " ", text)) if separator == SPACES else text


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=strict)


def split_text(text: str, source: str, separator: str) -> Sheet:
    sheet = Sheet(source)
    for number, cells in enumerate(_records(_squeezed(text, separator), source, separator[0]), 1):
        if any(cells):
            sheet.add(number, map(_cell, cells))
        if sheet.too_large:
            break
    if separator in SEPARATORS:
        _note_rows_in_quotes(sheet, separator)
    return sheet


def uneven_row(rows: Sequence[SheetRow]) -> int:
    """The first row whose width is not that of the first wide row, or 0. Comments do not count."""
    rows = [row for row in rows if not row[0].startswith(("# ", "//"))]
    widest = max((len(row.cells) for row in rows), default=0)
    wide = next((index for index, row in enumerate(rows) if len(row.cells) >= min(SQUARE.sides, widest)), 0)
    return next((row.number for row in rows[wide:] if len(row.cells) != len(rows[wide].cells)), 0)


def _note_rows_in_quotes(sheet: Sheet, separator: str) -> None:
    """Two stray quotes, such as inch marks, make one cell of all the rows between them."""
    for row in sheet.rows:
        inner = (text for cell in row.cells if "\n" in cell for text in cell.split("\n"))
        if any(text.count(separator) >= max(len(row.cells), SQUARE.sides) - 1 for text in inner):
            text = 'a quote (") opens here and closes on a later line, so several rows are read as one cell.'
            sheet.note("tile-left-out", f"{text} If they are tiles, remove the quotes.", f"row {row.number}")


def _records(text: str, source: str, separator: str) -> Iterator[list[str]]:
    lines: list[str] = []  # of the record being read

    def remembered() -> Iterator[str]:
        for line in io.StringIO(text):
            lines.append(line)
            yield line

    number = 1
    try:
        for cells in _reader(remembered(), separator):
            if any("\n" in cell for cell in cells):  # a stray quote would swallow rows
                tight = lines if separator == " " else [re.sub(r'" +', '"', line) for line in lines]
                next(_reader(tight, separator, strict=True))
            yield cells
            lines.clear()
            number += 1
    except (csv.Error, ValueError):
        problem = 'a cell here is far too long, or opens a quote (") that is not closed'
        raise InputError(f"{source}, row {number}: {problem}. Shorten it, or close the quote.") from None


def _cell(cell: str) -> str:
    text = cell.strip()
    if not text.startswith(("#", "=")):
        return cell
    if re.fullmatch("#{3,}", text):  # how a number too wide for its column is shown
        return error_cell(text)
    if kept_as_text := re.fullmatch(r'="([^"]*)"', text):  # how exports keep the zeros of 0101
        return kept_as_text[1]
    return unsaved_formula(text) if re.fullmatch(r"=[\w(].*", text) and text.isprintable() else cell


def guess_encoding(data: bytes, among: Sequence[str]) -> str:
    """UTF-8 where the library names none, as for a list that begins BMBM and so looks like a picture."""
    from chardet import detect

    found = detect(
        data, max_bytes=len(data) + 1, include_encodings=among, no_match_encoding="utf-8", compat_names=False
    )
    return found["encoding"] or "utf-8"

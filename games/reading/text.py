"""CSV, TSV and TXT files."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from ..errors import InputError, Notice
from ..limits import MAX_ROWS, MAX_TEXT_BYTES
from ..square import SIDES
from .decoding import CODE_PAGES, UNICODE, guess_encoding
from .grid import LAST_ROW, Grid, error_cell, unsaved_formula
from .options import PLACEHOLDER, how_to_set
from .questions import ask_setting

SPACES = "  "  # as a separator: any run of spaces and tabs
SEPARATORS = (",", ";", "\t")
_SAMPLE_LINES, _SAMPLE_LETTERS = 200, 500
_NOT_TABLES = {"JSON": r'\s*(\{\s*"|\[\s*(\{|\[\s*["\d[]|"))', "XML or HTML": r"\s*<[?!\w](?s:.*)(</|/>)"}
HOW_TO_LIST = "Write a row for each tile under the header name,count,north,east,south,west"


def read_text(data: bytes, source: str, encoding: str) -> tuple[str, list[Notice]]:
    """The text of a table, with a warning if its code page is a guess."""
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
        return text, []
    example = re.search(r"\w{0,12}[^\x00-\xa0]\w{0,12}", text)
    shown = f", which gives words such as '{example[0]}'" if example else ""
    mend = f"Save it as CSV UTF-8, or name its encoding, in this form: {how_to_set('encoding', PLACEHOLDER)}."
    return text, [Notice("assumed-encoding", f"{source} is not UTF-8, and was read as {used}{shown}. {mend}")]


def find_separator(text: str, is_header: Callable[[list[str]], bool]) -> str:
    """The library's choice for the first rows, or a comma where it has none.

    A mark may also stand within a cell: `river|road`, `N:road E:_` or `x;road, road, _, _`. So the library is
    not shown such labels and commas, and is offered only the marks between known headings, if there are any.
    """
    from clevercsv import Error, Sniffer

    lines = islice(re.finditer(r"(?m)^(?!# |//).+", text), _SAMPLE_LINES)
    rows = [re.sub(r"(?<= \w):|\b: ", " ", line[0][:_SAMPLE_LETTERS]) for line in lines]
    rows = [row.replace(", ", " ") if re.search(r";\S|\t", row) else row for row in rows]
    marks = [mark for mark in (*SEPARATORS, "|", ":") if sum(mark in row for row in rows) > 1]
    marks = [mark for mark in marks if any(is_header(next(csv.reader([r], delimiter=mark))) for r in rows)]
    with suppress(Error):
        dialect = Sniffer().sniff("\n".join(rows), marks or SEPARATORS)
        return (dialect and dialect.delimiter) or ","
    return ","


def split_text(text: str, source: str, separator: str) -> Grid:
    grid = Grid(source, separator=separator)
    if separator == SPACES:
        text = re.sub(r"(?m)^ | $", "", re.sub(r"[ \t]+", " ", text))
    for number, cells in enumerate(_records(text, source, separator[0]), 1):
        if any(cells):
            grid.add(number, map(_cell, cells))
        if grid.too_large:
            break
    if separator in SEPARATORS:
        grid.notices += _rows_in_quotes(grid, separator)
    return grid


def uneven_row(grid: Grid) -> int:
    """The first row whose width is not that of the first wide row, or 0. Comments do not count."""
    lines = [line for line in grid.lines if not line[0].startswith(("# ", "//"))]
    widest = max((len(line.cells) for line in lines), default=0)
    wide = next((index for index, line in enumerate(lines) if len(line.cells) >= min(SIDES, widest)), 0)
    return next((line.number for line in lines[wide:] if len(line.cells) != len(lines[wide].cells)), 0)


def _rows_in_quotes(grid: Grid, separator: str) -> Iterator[Notice]:
    """Two stray quotes, such as inch marks, make one cell of all the rows between them."""
    for line in grid.lines:
        inner = (text for cell in line.cells if "\n" in cell for text in cell.split("\n"))
        if any(text.count(separator) >= max(len(line.cells), SIDES) - 1 for text in inner):
            yield Notice(
                "tile-left-out",
                f'{grid.source}, row {line.number}: a quote (") opens here and closes on a later line, so '
                "what look like rows of tiles are read as one cell. If they are tiles, remove the quotes.",
            )


def _records(text: str, source: str, separator: str) -> Iterator[list[str]]:
    lines: list[str] = []  # of the record being read

    def reader(given: Iterable[str], strict: bool) -> Iterator[list[str]]:
        return csv.reader(given, delimiter=separator, skipinitialspace=separator != " ", strict=strict)

    def remembered() -> Iterator[str]:
        for line in io.StringIO(text):
            lines.append(line)
            yield line

    number = 1
    try:
        for cells in reader(remembered(), strict=False):
            if any("\n" in cell for cell in cells):  # a stray quote would swallow rows
                tight = lines if separator == " " else [re.sub(r'" +', '"', line) for line in lines]
                next(reader(tight, strict=True))
            yield cells
            lines.clear()
            number += 1
    except (csv.Error, ValueError):
        raise InputError(
            f'{source}, row {number}: a cell here is far too long, or opens a quote (") that is not closed. '
            "Shorten it, or close the quote."
        ) from None


def _cell(cell: str) -> str:
    text = cell.strip()
    if not text.startswith(("#", "=")):
        return cell
    if re.fullmatch("#{3,}", text):  # how a number too wide for its column is shown
        return error_cell(text)
    if kept_as_text := re.fullmatch(r'="([^"]*)"', text):  # how exports keep the zeros of 0101
        return kept_as_text[1]
    return unsaved_formula(text) if re.fullmatch(r"=[\w(].*", text) and text.isprintable() else cell

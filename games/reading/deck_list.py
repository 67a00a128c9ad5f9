"""A deck list's file, down to its entries."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mode

from ..edges import kind_name
from ..errors import InputError, Notice, did_you_mean, listed, quoted
from ..files import read_bytes
from ..formulas import Number
from ..square import SIDE_NAMES, SIDES
from .body import Body
from .decoding import CODE_PAGES, UNICODE, guess_encoding
from .entries import Entry
from .grid import Grid, Line
from .headed import layout_under
from .header_row import HEADER_WITHIN, find_header, find_partial_header, headers_named, known_headings
from .headerless import header_over_numbered, layout_without_header, unknown_header
from .layout import Layout, column_named
from .options import Reading, passed_over
from .packed import is_packed
from .questions import ask_setting
from .text import HOW_TO_LIST, SPACES, find_separator, read_text, split_text, uneven_row
from .workbooks import is_workbook, read_workbook


@dataclass(frozen=True)
class DeckList:
    entries: list[Entry]
    columns: dict[str, str]  # our name for a column: the designer's
    notices: list[Notice]


def read_list(path: Path, source: str, reading: Reading, parameters: Mapping[str, Number]) -> DeckList:
    if ".toml." in path.name.lower() and path.suffix.lower() == ".txt":  # as Notepad saves it
        raise InputError(f"{source} seems to be a game file. Rename it to end in .toml, without .txt.")
    grid = _grid(read_bytes(path, source), source, reading)
    grid.check_size()
    if not grid.lines:
        raise InputError(f"{grid.source} is empty. {HOW_TO_LIST}.")
    try:
        layout = _layout(grid, reading, parameters)
    except InputError as error:  # a wrong guess at the encoding may be the cause
        guesses = (notice.text for notice in grid.notices if notice.code == "assumed-encoding")
        error.args = (" ".join((str(error), *guesses)),)
        raise
    if "only" in reading.optional and not _has_column(layout, reading.only.partition("=")[0].strip()):
        outcome = "it has no such column, so all rows are read"
        grid.notices.append(passed_over(source, reading, "only", outcome))
        reading = replace(reading, only="")
    body = Body(layout, reading, parameters)
    if not body.entries:
        raise InputError(f"{grid.source} has no rows of tiles. Add a row for each design under the header.")
    columns = {name: layout.label(at) for name, at in sorted(layout.columns.items(), key=lambda c: c[1])}
    if "count" not in columns:
        mend = " If it has one, head it count." * ("count" not in reading.columns)
        text = f"{grid.source} has no count column, so each row is one tile.{mend}"
        grid.notices.append(Notice("no-count-column", text, warning=False))
    return DeckList(body.entries, columns, grid.notices)


def _grid(data: bytes, source: str, reading: Reading) -> Grid:
    if is_workbook(data, source):
        return _choose_sheet(read_workbook(data, source), source, reading)
    if reading.sheet and "sheet" not in reading.optional:
        raise InputError(f"{source} is a text file, with no sheet {quoted(reading.sheet)}. Leave sheet out.")
    stale = "encoding" in reading.optional and guess_encoding(data, UNICODE + CODE_PAGES) in UNICODE
    text, notices = read_text(data, source, "" if stale else reading.encoding)
    if declared := re.match(r'\s*"?sep=(\\t|.)"?[,;\t ]*\n', text, re.IGNORECASE):
        separator, text = declared[1].replace("\\t", "\t"), text[declared.end() :]
    else:
        separator = find_separator(text, lambda cells: _is_header(cells, reading))
    grid = split_text(text, source, separator)
    grid = grid if declared else _resplit(text, grid, reading) or grid
    if grid.separator in (SPACES, " ", "|", ":") and (row := uneven_row(grid)):
        name = "spaces" if grid.separator.isspace() else f"'{grid.separator}'"
        raise InputError(
            f"{source}, row {row}: the cells are separated by {name}, and this row has another number "
            "of them than the rows above, so it is not clear which is which. Separate them by commas or tabs."
        )
    grid.notices += notices
    return grid


def _is_header(cells: list[str], reading: Reading) -> bool:
    return _headings([Line(1, list(map(str.strip, cells)))], reading) > 1


def _headings(lines: list[Line], reading: Reading) -> int:
    """How many of the cells in the header we know; 0 if there is none."""
    return known_headings(_header(lines, reading) or Line(0, []), reading)


def _header(lines: list[Line], reading: Reading) -> Line | None:
    return find_header(lines, reading) or find_header(lines, Reading())


def _resplit(text: str, grid: Grid, reading: Reading) -> Grid | None:
    """A list with no separator is one column of packed sides, unless its words must be columns."""
    if _headings(grid.lines, reading) > 1:
        return None
    for spaces in (SPACES, " "):  # two single spaces stand round an empty cell
        with suppress(InputError):
            words = split_text(text, grid.source, spaces)
            header = _headings(words.lines, reading) > 1 and _header(words.lines, reading)
            if header and len(header.cells) == _usual_width(words) and not uneven_row(words):
                return words
    whole = [Line(1, [row]) for row in text.split("\n", HEADER_WITHIN)[:HEADER_WITHIN] if "," in row]
    if not _headings(grid.lines, reading) and _headings(whole, reading):  # Sides: top, bottom, left, right
        return split_text(text, grid.source, "\t")
    if _usual_width(grid) > 1 or _headings(grid.lines, reading):
        return None
    words = split_text(text, grid.source, SPACES)
    columns = [[line[column] for line in words.lines] for column in range(_usual_width(words))]
    numbered = any(given.isdecimal() and given not in ("0", "1") for given in reading.columns.values())
    coded = any(is_packed(cells) and "".join(cells).isupper() for cells in columns)  # 4 CRFR
    return words if numbered or coded or len(columns) > SIDES or _headings(words.lines, reading) > 1 else None


def _usual_width(grid: Grid) -> int:
    widths = [len(line.cells) for line in grid.lines if len(line.cells) > 1]
    return mode(widths) if widths and 2 * len(widths) >= len(grid.lines) else 1


def _has_column(layout: Layout, name: str) -> bool:
    with suppress(InputError):
        return column_named(layout, name) >= 0
    return False


def _choose_sheet(sheets: list[Grid], source: str, reading: Reading) -> Grid:
    names = [sheet.sheet for sheet in sheets]
    if reading.sheet:
        for keys in (map(kind_name, names), map(str, range(1, len(names) + 1))):
            if chosen := dict(zip(keys, sheets, strict=True)).get(kind_name(reading.sheet)):
                return chosen
        if "sheet" not in reading.optional:
            hint = did_you_mean(reading.sheet, names) or f" Its sheets are {listed(map(quoted, names), 12)}."
            raise InputError(f"{source} has no sheet {quoted(reading.sheet)}.{hint}")
        chosen = _choose_sheet(sheets, source, replace(reading, sheet=""))
        outcome = f"{quoted(chosen.sheet)} is read instead"
        chosen.notices.append(passed_over(source, reading, "sheet", outcome))
        return chosen
    filled = [sheet for sheet in sheets if sheet.lines or sheet.too_large]
    filled = [sheet for sheet in filled if not sheet.hidden] or filled
    if len(filled) <= 1:
        return filled[0] if filled else Grid(source)
    decks = [sheet for sheet in filled if _headings(sheet.lines, reading)]
    decks = decks or [sheet for sheet in filled if find_partial_header(sheet.lines, reading)] or filled
    if len(decks) > 1:
        names = [sheet.sheet for sheet in decks]
        problem = f"{source}: the sheets {listed(map(quoted, names), 12)} could each be the deck list."
        raise ask_setting(problem, "sheet", names)
    others = listed(quoted(sheet.sheet) for sheet in sheets if sheet is not decks[0])
    text = f"{source}: only {quoted(decks[0].sheet)} looks like a deck list, so it is read and not {others}."
    decks[0].notices.append(Notice("assumed-sheet", text, warning=False))
    return decks[0]


def _layout(grid: Grid, reading: Reading, parameters: Mapping[str, Number]) -> Layout:
    header, own = find_header(grid.lines, reading), find_header(grid.lines, Reading())
    by_number = {name for name, given in reading.columns.items() if given.isdecimal() and given.strip("0")}
    if "columns" in reading.optional and own and (by_number or not header):  # written for another list
        grid.notices.append(passed_over(grid.source, reading, "columns", "its own headers are used"))
        return _layout(grid, Reading(), parameters)
    if ("edges" in by_number or by_number.issuperset(SIDE_NAMES)) and not headers_named(reading):
        header = header_over_numbered(grid, reading, own)
    else:
        header = header or own or find_partial_header(grid.lines, reading) or unknown_header(grid, reading)
    if header:
        return layout_under(header, grid, reading, parameters)
    return layout_without_header(grid, reading)

"""A deck list's file, down to its entries."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ..edges import kind_name
from ..errors import InputError, Notice, did_you_mean, listed, quoted
from ..files.access import read_bytes
from ..formulas import Number
from .body import Body
from .entries import Entry
from .grid import Grid
from .headed import layout_under
from .header_row import find_header, find_partial_header, known_headings
from .headerless import layout_without_header
from .layout import Layout, column_named
from .options import Reading, how_to_set, passed_over
from .text import read_text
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
        raise InputError(f"{grid.source} is empty. A deck list begins: name,count,north,east,south,west")
    try:
        layout = _layout(grid, reading, parameters)
    except InputError as error:  # a wrong guess at the encoding may be the cause
        guesses = (notice.text for notice in grid.notices if notice.code == "assumed-encoding")
        raise InputError(" ".join((str(error), *guesses))) from None
    if "only" in reading.optional and not _has_column(layout, reading.only.partition("=")[0].strip()):
        layout.notices.append(
            passed_over(source, reading, "only", "it has no such column, so all rows are read")
        )
        reading = replace(reading, only="")
    body = Body(layout, reading, parameters)
    if not body.entries:
        raise InputError(f"{grid.source} has no rows of tiles. Add a row for each design under the header.")
    columns = {
        name: layout.label(column) for name, column in sorted(layout.columns.items(), key=lambda c: c[1])
    }
    notices = [*grid.notices, *layout.notices, *body.notices]
    if "count" not in columns:
        text = f"{grid.source} has no count column, so each row is one tile."
        text += " If it has one, give --columns count=HEADER." * ("count" not in reading.columns)
        notices.append(Notice("no-count-column", text, warning=False))
    return DeckList(body.entries, columns, notices)


def _grid(data: bytes, source: str, reading: Reading) -> Grid:
    if is_workbook(data, source):
        return _choose_sheet(read_workbook(data, source), source, reading)
    if reading.sheet and "sheet" not in reading.optional:
        raise InputError(f"{source} is a text file, with no sheet {quoted(reading.sheet)}. Leave sheet out.")
    encoding = "" if "encoding" in reading.optional and _is_utf8(data) else reading.encoding
    return read_text(data, source, encoding, lambda grid: _headings(grid, reading))


def _is_utf8(data: bytes) -> bool:
    return data.decode("utf-8", "replace").encode() == data


def _headings(grid: Grid, reading: Reading) -> int:
    """How many of the cells in the grid's header we know; 0 if it has none."""
    header = find_header(grid, reading) or find_header(grid, Reading())
    return known_headings(header, reading) if header else 0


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
        chosen.notices.append(
            passed_over(source, reading, "sheet", f"{quoted(chosen.sheet)} is read instead")
        )
        return chosen
    filled = [sheet for sheet in sheets if sheet.lines or sheet.too_large]
    filled = [sheet for sheet in filled if not sheet.hidden] or filled
    if len(filled) <= 1:
        return filled[0] if filled else Grid(source)
    decks = [sheet for sheet in filled if _headings(sheet, reading)]
    decks = (
        decks or [sheet for sheet in filled if sheet.lines and find_partial_header(sheet, reading)] or filled
    )
    if len(decks) > 1:
        raise InputError(
            f"{source}: the sheets {listed((quoted(sheet.sheet) for sheet in decks), 12)} could each be the "
            f"deck list. Say which: {how_to_set('sheet', decks[0].sheet)}."
        )
    others = listed(quoted(sheet.sheet) for sheet in sheets if sheet is not decks[0])
    text = f"{source}: only {quoted(decks[0].sheet)} looks like a deck list, so it is read and not {others}."
    decks[0].notices.append(Notice("assumed-sheet", text, warning=False))
    return decks[0]


def _layout(grid: Grid, reading: Reading, parameters: Mapping[str, Number]) -> Layout:
    header = find_header(grid, reading)
    if "columns" in reading.optional:  # written for another list: used if all its headers are here
        by_number = any(column.isdecimal() for column in reading.columns.values())
        if find_header(grid, Reading()) and (by_number or not header):
            grid.notices.append(passed_over(grid.source, reading, "columns", "its own headers are used"))
            return _layout(grid, Reading(), parameters)
    header = header or find_header(grid, Reading()) or find_partial_header(grid, reading)
    if header:
        return layout_under(header, grid, reading, parameters)
    return layout_without_header(grid, reading, parameters)

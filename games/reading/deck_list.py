"""A deck list's file, down to its raw rows: the choices that need both a sheet and its header.

`reading` holds the designer's answers on how to read the list. Those in `reading.optional` were written for
another list, and are passed over where they do not fit. A *part* is what a column holds, by our name for it,
such as count or north.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError, Notice, did_you_mean, listed, quoted
from ..formulas.parser import formula_name
from ..tiles.edges import kind_name
from ..tiles.shapes import SHAPES
from .access import read_bytes
from .columns.first_row import header_over_numbered, unknown_header
from .columns.headed import find_headed_columns
from .columns.header_row import (
    find_any_header,
    find_header,
    find_partial_header,
    headers_named,
    is_column_number,
    with_upper_headings,
)
from .columns.headerless import find_headerless_columns
from .columns.layout import ListLayout
from .columns.moved import check_numbered_columns
from .columns.ports import heads_ends_of_paths, ports_refusal
from .hints import Hints
from .options import ReadingOptions, passed_over
from .questions import ask_setting
from .rows.raw_rows import RawRow, extra_columns, raw_rows_of
from .rows.tile_rows import find_tile_rows
from .separators import ALSO_IN_CELLS, find_separator, uneven_row
from .sheet import Sheet, SheetRow
from .sheets.encodings import CODE_PAGES, UNICODE, guess_encoding
from .sheets.text import HOW_TO_LIST, first_rows, read_text, split_text
from .sheets.workbooks import is_workbook, read_workbook

_DECLARED_SEPARATOR = re.compile(r'\s*"?sep=(\\t|.)"?[,;\t ]*\n', re.IGNORECASE)  # Excel's first line
_MOST_SHEETS_LISTED = 12


@dataclass(frozen=True)
class DeckList:
    """A deck list whose rows of tiles have been found, and whose cells are not yet understood.

    Attributes:
        raw_rows: The rows that are tiles.
        columns: The label of each column that we read, by our name for it.
        own_columns: The label of each of the designer's own columns, by the name that a formula gives it.
        notices: What reading assumed or found odd.
        layout: Where the sheet has each row and column. It is None for a game with no list.
    """

    raw_rows: list[RawRow]
    columns: dict[str, str]
    own_columns: dict[str, str]
    notices: list[Notice]
    layout: ListLayout | None = None


def read_list(path: Path, source: str, reading: ReadingOptions, hints: Hints) -> DeckList:
    """Read the deck list at `path`, or raise an InputError, which may be a `ReadingQuestion`.

    Args:
        path: A workbook or a text file.
        source: The file as messages name it.
        reading: The designer's answers on how to read it.
        hints: What the game's rules tell of the list.
    """
    if ".toml." in path.name.lower() and path.suffix.lower() == ".txt":  # as Notepad saves it
        raise InputError(f"{source} seems to be a game file. Rename it to end in .toml, without .txt.")
    sheet = read_sheet(read_bytes(path, source), source, reading)
    if sheet.too_large or not sheet.rows:
        raise InputError(sheet.too_large or f"{sheet.source} is empty. {HOW_TO_LIST}.")
    try:
        layout = _layout(sheet, reading, hints)
    except InputError as error:  # A wrong guess at the encoding may be the cause.
        guesses = (notice.text for notice in sheet.notices if notice.code == "assumed-encoding")
        error.args = (" ".join((str(error), *guesses)),)
        raise
    raw_rows = raw_rows_of(layout, find_tile_rows(layout, reading))
    if not raw_rows:
        raise InputError(f"{sheet.source} has no rows of tiles. Add a row for each design under the header.")
    from_left = sorted(layout.columns, key=layout.columns.__getitem__)
    columns = {name: layout.label(layout.columns[name]) for name in from_left}
    if "count" not in columns:
        text = f"{sheet.source} has no count column, so each row is one tile."
        if "count" not in reading.columns:
            text += " If it has one, head it count."
        sheet.notices.append(Notice("no-count-column", text, warning=False))
    own_columns: dict[str, str] = {}
    for heading, column in extra_columns(layout, layout.body).items():
        own_columns.setdefault(formula_name(heading), layout.label(column))
    return DeckList(raw_rows, columns, own_columns, sheet.notices, layout)


def read_sheet(data: bytes, source: str, reading: ReadingOptions) -> Sheet:
    """Return the rows of text in a file's `data`. Of a workbook, they are those of the deck list's sheet."""
    if is_workbook(data, source):
        return _choose_sheet(read_workbook(data, source), source, reading)
    if reading.sheet and "sheet" not in reading.optional:
        raise InputError(f"{source} is a text file, with no sheet {quoted(reading.sheet)}. Leave sheet out.")
    encoding = reading.encoding
    if "encoding" in reading.optional and guess_encoding(data, UNICODE + CODE_PAGES) in UNICODE:
        encoding = ""  # It was given for another list, and this one needs none.
    text, encoding, notices = read_text(data, source, encoding)
    if declared := _DECLARED_SEPARATOR.match(text):
        separator = declared[1].replace("\\t", "\t")
        text = text[declared.end() :]
    else:
        separator = find_separator(first_rows(text), reading)
    sheet = split_text(text, source, separator)
    if separator in ALSO_IN_CELLS and (number := uneven_row(sheet.rows)):
        name = "spaces" if separator.isspace() else f"'{separator}'"
        raise InputError(
            f"{source}, row {number}: the cells are separated by {name}, and this row has another number "
            "of them than the rows above, so it is not clear which is which. Separate them by commas or tabs."
        )
    sheet.notices += notices
    sheet.separator = separator
    sheet.encoding = encoding
    sheet.lines_above = 1 if declared else 0
    return sheet


def _choose_sheet(sheets: list[Sheet], source: str, reading: ReadingOptions) -> Sheet:
    """Return the sheet that `reading` gives by name or number, or else the one that is like a deck list."""
    if not reading.sheet:
        return _likeliest_sheet(sheets, source, reading)
    by_number = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    by_name = {kind_name(sheet.name): sheet for sheet in sheets}
    if chosen := (by_number | by_name).get(kind_name(reading.sheet)):
        return chosen
    if "sheet" not in reading.optional:
        names = [sheet.name for sheet in sheets]
        hint = did_you_mean(reading.sheet, names)
        hint = hint or f" Its sheets are {listed(map(quoted, names), _MOST_SHEETS_LISTED)}."
        raise InputError(f"{source} has no sheet {quoted(reading.sheet)}.{hint}")
    chosen = _likeliest_sheet(sheets, source, reading)
    chosen.notices.append(passed_over(source, reading, "sheet", f"{quoted(chosen.name)} is read instead"))
    return chosen


def _likeliest_sheet(sheets: list[Sheet], source: str, reading: ReadingOptions) -> Sheet:
    """Return the sheet with the plainest header, or ask if there are several. Hidden ones come last."""
    filled = [sheet for sheet in sheets if sheet.rows or sheet.too_large]
    filled = [sheet for sheet in filled if not sheet.hidden] or filled
    if len(filled) <= 1:
        return filled[0] if filled else Sheet(source)
    decks = (
        [sheet for sheet in filled if find_any_header(sheet.rows, reading, vague=False)]
        or [sheet for sheet in filled if find_any_header(sheet.rows, reading)]
        or [sheet for sheet in filled if find_partial_header(sheet.rows, reading)]
        or filled
    )
    if len(decks) > 1:
        names = [sheet.name for sheet in decks]
        choices = listed(map(quoted, names), _MOST_SHEETS_LISTED)
        raise ask_setting(f"{source}: the sheets {choices} could each be the deck list.", "sheet", names)
    chosen = decks[0]
    others = listed(quoted(sheet.name) for sheet in sheets if sheet is not chosen)
    text = f"{source}: only {quoted(chosen.name)} looks like a deck list, so it is read and not {others}."
    chosen.notices.append(Notice("assumed-sheet", text, warning=False))
    return chosen


def _layout(sheet: Sheet, reading: ReadingOptions, hints: Hints) -> ListLayout:
    """Return the sheet's header and the part of each column, or raise a question."""
    if "columns" in reading.optional and _are_for_another_list(sheet, reading):
        sheet.notices.append(passed_over(sheet.source, reading, "columns", "its own headers are used"))
        reading = ReadingOptions()
    layout = ListLayout(sheet, choose_header(sheet, reading, hints), reading, hints)
    if not reading.columns and _takes_paths_for_header(layout):
        raise ports_refusal(sheet.source)
    check_numbered_columns(layout)
    if layout.header:
        find_headed_columns(layout, layout.header)
    else:
        find_headerless_columns(layout)
    return layout


def _takes_paths_for_header(layout: ListLayout) -> bool:
    """Return whether the header is really a tile, whose paths end at N, S, E and W under From and To."""
    header = layout.header
    if not header:
        return False
    above = (row for row in layout.sheet.rows if row.number < header.number)
    return any(len(row.filled) >= len(header.filled) and heads_ends_of_paths(row) for row in above)


def _are_for_another_list(sheet: Sheet, reading: ReadingOptions) -> bool:
    """Return whether the list has a header that we know, while `columns` gives numbers or other headers."""
    if not find_header(sheet.rows, ReadingOptions()):
        return False
    return any(map(is_column_number, reading.columns.values())) or not find_header(sheet.rows, reading)


def choose_header(sheet: Sheet, reading: ReadingOptions, hints: Hints) -> SheetRow | None:
    """Return the sheet's header, if it has one, with any headings that stand in the row above it.

    Where `columns` gives all the sides by number, the list may have any header or none, so the cells must
    tell. Otherwise the surest sign wins: the headers that `columns` names, known words for all the sides,
    some known words, and last a first row that only looks like a header.
    """
    known = find_header(sheet.rows, ReadingOptions())
    by_number = {name for name, given in reading.columns.items() if is_column_number(given)}
    ways_to_give_sides = (["edges"], *(shape.columns for shape in SHAPES.values()))
    if any(map(by_number.issuperset, ways_to_give_sides)) and not headers_named(reading):
        header = header_over_numbered(sheet, reading, hints, known)
    else:
        header = find_header(sheet.rows, reading) or known or find_partial_header(sheet.rows, reading)
        header = header or unknown_header(sheet, reading, hints)
    return header and with_upper_headings(header, sheet)

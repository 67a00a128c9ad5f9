"""Settings as they are stored: a column goes by its header, so that the designer may insert or move some."""

from dataclasses import replace

from ..errors import InputError
from ..tiles.symbols import OwnColumns
from .columns.first_row import looks_like_header
from .columns.header_row import is_column_number
from .columns.layout import ListLayout, table_rows
from .columns.moved import find_slip
from .deck_list import choose_header, read_sheet
from .hints import Hints
from .options import ReadingOptions


def with_headers_for_numbers(reading: ReadingOptions, data: bytes, source: str) -> ReadingOptions:
    """Return settings that read this list as `reading` does, with headers in place of columns' numbers.

    A column that has no header keeps its number. The list may still have other questions to be answered.
    """
    try:
        layout = _named_columns(reading, data, source)
        if not _has_sure_header(layout) or find_slip(layout):  # Headers would hide that columns have moved.
            return reading
        columns = {name: _by_header(layout, given) for name, given in reading.columns.items()}
        only_column, equals, wanted = reading.only.partition("=")
        only = _by_header(layout, only_column.strip()) + equals + wanted
        stored = replace(reading, columns=columns, only=only)
        return stored if _named_columns(stored, data, source).reads_as(layout) else reading
    except InputError:  # Loading the list will report this error.
        return reading


def _named_columns(reading: ReadingOptions, data: bytes, source: str) -> ListLayout:
    """Return the list's layout with its header, and with only those columns that `reading` names."""
    # The rules are not known here, so every name in `columns` is let pass as a symbol's.
    hints = Hints(own=OwnColumns(symbols=frozenset(reading.columns)))
    sheet = read_sheet(data, source, reading)
    if not sheet.rows:
        raise InputError(f"{source} is empty.")
    return ListLayout(sheet, choose_header(sheet, reading, hints), reading, hints)


def _has_sure_header(layout: ListLayout) -> bool:
    """Return whether the list has a header that is surely not a tile.

    Storing the words of a doubtful one would end the warning about it, though the designer has confirmed
    nothing.
    """
    is_doubted = any(notice.code == "assumed-header" and notice.warning for notice in layout.sheet.notices)
    return bool(layout.header) and (not is_doubted or looks_like_header(table_rows(layout.sheet)))


def _by_header(layout: ListLayout, given: str) -> str:
    """Return the header of the column that a setting gives by number. Anything else stays as it is."""
    return layout.handle(layout.column_named(given)) if is_column_number(given) else given

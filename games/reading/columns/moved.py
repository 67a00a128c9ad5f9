"""Signs that a column was inserted or deleted after the `columns` setting gave the others' numbers.

A number then points at the wrong column, and the right one lies beside it, unused.

`columns` is the setting in which the designer says which column holds each *part* of a tile, such as its
count or its north side. An *edge* is what a side shows, such as road. The designer's *own* columns are the
further ones that the rules read, such as symbols.
"""

from typing import NamedTuple

from ...formulas.parser import formula_name
from ...tiles.edges import kind_name
from ..header_words import COLUMN_WORDS, header_word
from ..sheet import SheetRow
from .header_row import is_column_number, is_known
from .layout import ListLayout, table_rows

_OTHER_PARTS = {word for words in COLUMN_WORDS.values() for word in words}


class Slip(NamedTuple):
    """A numbered column does not fit its part, and a neighbour does.

    Attributes:
        problem: What is wrong with both columns, in words.
        names: The entries of `columns` that are in doubt.
        is_sure: Whether both the headings and the cells show it, so that the list cannot be meant so.
    """

    problem: str
    names: list[str]
    is_sure: bool = False


def check_numbered_columns(layout: ListLayout) -> None:
    """Ask for the columns again if they have surely moved, and warn if they seem to have."""
    slip = find_slip(layout)
    if not slip:
        return
    problem = f"{slip.problem} Columns seem to have moved since their numbers were given."
    if slip.is_sure:
        raise layout.question(problem, slip.names)
    mend = "give each column's header in place of its number"
    if not layout.header:
        mend = f"add a header, and {mend}"
    layout.sheet.note("columns-moved", f"{problem} Whether or not they have, {mend} in columns.")


def find_slip(layout: ListLayout) -> Slip | None:
    """Return the first sign that the numbers in `columns` are out of date, if there is one."""
    numbered = [name for name, given in layout.reading.columns.items() if is_column_number(given)]
    if not numbered:
        return None
    top = layout.header.number if layout.header else 0
    tiles = [row for row in table_rows(layout.sheet) if row.number > top]
    sides = [name for name in numbered if name in layout.shape.columns]
    slips = [_slipped_sides(layout, tiles, sides)] if sides else []
    slips += [_slipped_column(layout, tiles, name) for name in numbered if name not in (*sides, "name")]
    return next(filter(None, slips), None)


def _slipped_sides(layout: ListLayout, tiles: list[SheetRow], sides: list[str]) -> Slip | None:
    """Return a slip if a numbered side is unlike the others, while a column just outside them has edges."""
    columns = layout.side_columns

    def edges_among(column: int) -> float:
        """Return the share of a column's filled cells that some other side has too."""
        edges = {kind_name(row[side]) for row in tiles for side in columns if side != column}
        words = [kind_name(row[column]) for row in tiles if row[column]]
        return sum(word in edges for word in words) / max(len(words), 1)

    odd = next((name for name in sides if not edges_among(layout.columns[name])), None)
    # An inserted column pushes the last side one place to the right, and a deleted one pulls the first left.
    outside = [column for column in (max(columns) + 1, min(columns) - 1) if column >= 0]
    displaced = next((column for column in outside if edges_among(column) > 0.5), None)
    if odd is None or displaced is None or displaced in layout.own.values():
        return None
    if _heads_a_side(layout.heading(layout.columns[odd])):  # The header bears the number out.
        return None
    return Slip(
        f"column {layout.label(layout.columns[odd])} is read as {odd}, but shares no edge with the other "
        f"sides, while column {layout.label(displaced)} does, and is no side.",
        sides,
        is_sure=_heads_a_side(layout.heading(displaced)),
    )


def _heads_a_side(heading: str) -> bool:
    """Return whether this is a known heading of a side, and not of another part of a tile."""
    return is_known(heading) and header_word(heading) not in _OTHER_PARTS


def _slipped_column(layout: ListLayout, tiles: list[SheetRow], name: str) -> Slip | None:
    """Return a slip if the unused column after a numbered one fits its part better."""
    column = (layout.columns | layout.own).get(name)
    if column is None or column + 1 not in layout.free_columns(tiles):
        return None

    def is_headed_for_part(place: int) -> bool:
        heading = layout.heading(place)
        return formula_name(heading) == name or layout.word_over(place) in COLUMN_WORDS.get(name, ())

    if is_headed_for_part(column):
        return None
    given = f"column {layout.label(column)} is read as {name}"
    if not any(row[column] for row in tiles):
        problem = f"{given}, but is empty, while column {layout.label(column + 1)} is filled, and unused."
        return Slip(problem, [name], is_sure=is_headed_for_part(column + 1))
    if is_headed_for_part(column + 1):
        return Slip(f"{given}, while column {layout.label(column + 1)} is headed so, and unused.", [name])
    return None

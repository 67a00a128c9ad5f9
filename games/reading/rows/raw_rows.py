"""Rows whose cells are named but not yet understood, as a sheet gives them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from ...errors import InputError, at
from ...formulas.parser import formula_name
from ...limits import MAX_CELL_LETTERS
from ...tiles.shapes import HEX, SQUARE, Shape, shape_with
from ..cells import without_apostrophe
from ..columns.layout import ListLayout
from ..columns.packed_sides import split_sides, unpack
from ..header_words import own_heading
from ..options import COLUMNS
from ..sheet import MERGED, BadCell, SheetRow, column_letter


@dataclass(frozen=True)
class RawRow:
    """The text of one row of tiles.

    Attributes:
        source: The file, as messages name it.
        place: The row, as messages name it: "row 7".
        cells: The text in each column, by our name for it. Each side has its own.
        labels: Each of those columns, as messages name it: "column C ('Up')".
        extra: The heading and the text of each of the designer's own columns.
    """

    source: str
    place: str
    cells: Mapping[str, str]
    labels: Mapping[str, str] = field(default_factory=dict)
    extra: tuple[tuple[str, str], ...] = ()

    @property
    def shape(self) -> Shape:
        """Return the shape whose sides the row has."""
        return shape_with(self.cells) or SQUARE

    def where(self, *columns: str) -> str:
        """Return the row's place for a message, with these of its columns."""
        return ", ".join((self.source, self.place, *(self.labels.get(column, column) for column in columns)))


def raw_rows_of(layout: ListLayout, tiles: list[SheetRow]) -> list[RawRow]:
    """Return these rows of the sheet with their cells named. Raise InputError if a cell in use is bad."""
    shape = layout.shape
    source = layout.sheet.source
    own_columns = extra_columns(layout, tiles)
    labels = {name: f"column {layout.label(column)}" for name, column in layout.columns.items()}
    if "edges" in labels:
        labels |= dict.fromkeys(shape.columns, labels["edges"])
    read_by_rules = [column for name, column in layout.own.items() if layout.hints.own.has(name)]
    spelt_out = _edges_spelt_out(layout, tiles)
    _refuse_doubtful_east(layout, tiles, read_by_rules)
    raw_rows = []
    for row in tiles:
        for name, column in layout.columns.items():
            check_cell(layout, row, column, is_name=name == "name")
        for column in read_by_rules:
            check_cell(layout, row, column)
        cells = {name: without_apostrophe(str(row[column])) for name, column in layout.columns.items()}
        if "edges" in cells:
            with at(f"{source}, row {row.number}, {labels['edges']}"):
                cells |= unpack(cells.pop("edges"), shape, layout.order, spelt_out)
        own_cells = {heading: without_apostrophe(str(row[column])) for heading, column in own_columns.items()}
        raw_rows.append(RawRow(source, f"row {row.number}", cells, labels, tuple(own_cells.items())))
    return raw_rows


def _edges_spelt_out(layout: ListLayout, tiles: list[SheetRow]) -> set[str]:
    """Return the edges in those cells of packed sides that are longer than a letter for each side.

    `unpack` needs them to tell the single word `road` from the four sides r, o, a and d.
    """
    cells = (layout.cell(row, "edges") for row in tiles)
    long_cells = [cell.lower() for cell in cells if len(cell) > len(layout.shape.columns)]
    return {side for cell in long_cells for side in split_sides(cell, layout.shape)}


def extra_columns(layout: ListLayout, tiles: list[SheetRow]) -> dict[str, int]:
    """Return the designer's own columns, by headings that all differ.

    One that was given a name goes by that. One whose heading is empty or in use gains its letter.
    """
    extra = {}
    for name, column in layout.own.items():
        heading = own_heading(without_apostrophe(layout.heading(column)))
        extra[heading if formula_name(heading) == formula_name(name) else name] = column
    named = set(map(formula_name, (*layout.own, *layout.reading.columns))).difference(COLUMNS)
    for column in layout.free_columns(filter(None, (*tiles, layout.header))):
        heading = without_apostrophe(layout.heading(column))
        needs_letter = not heading or heading in extra or formula_name(heading) in named
        extra[f"{heading or 'column'} {column_letter(column)}" if needs_letter else heading] = column
    return dict(sorted(extra.items(), key=lambda item: item[1]))


def _refuse_doubtful_east(layout: ListLayout, tiles: list[SheetRow], symbols: list[int]) -> None:
    """Raise InputError if an E in a hexagon's strands or symbols may mean the column that is headed east.

    In those cells the sides are always A to F. Only E could pass for a compass point, and only if no cell has
    another of those letters. `symbols` are the own columns that the rules read.
    """
    if layout.shape != HEX or "side2" not in layout.columns:
        return
    if layout.word_over(layout.columns["side2"]) not in ("e", "east"):
        return
    columns = [*symbols, *([layout.columns["strands"]] if "strands" in layout.columns else [])]
    # Each cell is cut down to its sides' letters, without lanes' numbers and marks such as :knot.
    cells = {
        (row.number, column): re.sub(r":\s*\w+|[\W\d]", "", row[column].upper())
        for row in tiles
        for column in columns
    }
    places = {place: letters for place, letters in cells.items() if re.fullmatch("[A-F]+", letters)}
    if set("".join(places.values())) == {"E"}:
        number, column = min(places)
        raise InputError(
            f"{layout.sheet.source}, row {number}, column {layout.label(column)}: E could mean east, which "
            "is side B, or side E, which is west. Head the sides A to F, and use those letters here."
        )


def check_cell(layout: ListLayout, row: SheetRow, column: int, is_name: bool = False) -> None:
    """Raise InputError if the row's cell in this column has no value to trust, or is too long.

    With `is_name` it may be merged or, in a text file, begin like a formula, since a name changes no figure.
    """
    cell = row[column]
    problem = ""
    harmless = is_name and (cell is MERGED or (cell[:1] == "=" and not layout.sheet.name))
    if isinstance(cell, BadCell) and not harmless:
        problem = cell.problem
    elif len(cell) > MAX_CELL_LETTERS and column != layout.columns.get("tags"):
        problem = f"the cell is past the limit of {MAX_CELL_LETTERS} letters. Shorten it."
    if problem:
        raise InputError(f"{layout.sheet.source}, row {row.number}, column {layout.label(column)}: {problem}")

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
from ..header_words import header_word, own_heading
from ..options import COLUMNS
from ..sheet import MERGED, BadCell, SheetRow, column_letter


@dataclass(frozen=True)
class RawRow:
    source: str
    place: str  # "row 7"
    cells: Mapping[str, str]  # by our names for the columns; the sides are always apart
    labels: Mapping[str, str] = field(default_factory=dict)  # for messages: "column C ('Up')"
    extra: tuple[tuple[str, str], ...] = ()

    @property
    def shape(self) -> Shape:
        return shape_with(self.cells) or SQUARE

    def where(self, *columns: str) -> str:
        return ", ".join((self.source, self.place, *(self.labels.get(column, column) for column in columns)))


def raw_rows_of(layout: ListLayout, tiles: list[SheetRow]) -> list[RawRow]:
    shape, extra = layout.shape, extra_columns(layout, tiles)
    labels = {name: f"column {layout.label(column)}" for name, column in layout.columns.items()}
    labels |= dict.fromkeys(shape.columns, labels["edges"]) if "edges" in labels else {}
    counted = [column for name, column in layout.own.items() if layout.hints.own.has(name)]
    packed = [cell.lower() for row in tiles if len(cell := layout.cell(row, "edges")) > len(shape.columns)]
    spelt_out = {side for cell in packed for side in split_sides(cell, shape)}
    _refuse_doubtful_east(layout, tiles, counted)
    raw_rows = []
    for row in tiles:
        for name, column in (*layout.columns.items(), *(("", column) for column in counted)):
            check_cell(layout, row, column, is_name=name == "name")
        cells = {name: without_apostrophe(str(row[column])) for name, column in layout.columns.items()}
        if "edges" in cells:
            with at(f"{layout.sheet.source}, row {row.number}, {labels['edges']}"):
                cells |= unpack(cells.pop("edges"), shape, layout.order, spelt_out)
        own = tuple((heading, without_apostrophe(str(row[column]))) for heading, column in extra.items())
        raw_rows.append(RawRow(layout.sheet.source, f"row {row.number}", cells, labels, own))
    return raw_rows


def extra_columns(layout: ListLayout, tiles: list[SheetRow]) -> dict[str, int]:
    """The designer's own columns, by headings that all differ. One that was given a name goes by that."""
    extra = {}
    for name, column in layout.own.items():
        heading = own_heading(without_apostrophe(layout.heading(column)))
        extra[heading if formula_name(heading) == formula_name(name) else name] = column
    named = set(map(formula_name, (*layout.own, *layout.reading.columns))).difference(COLUMNS)
    for column in layout.free_columns(filter(None, (*tiles, layout.header))):
        heading = without_apostrophe(layout.heading(column))
        taken = not heading or heading in extra or formula_name(heading) in named
        extra[f"{heading or 'column'} {column_letter(column)}" if taken else heading] = column
    return dict(sorted(extra.items(), key=lambda item: item[1]))


def _refuse_doubtful_east(layout: ListLayout, tiles: list[SheetRow], symbols: list[int]) -> None:
    """Hexagons' sides are A to F in a cell, whatever heads their columns. Only E could pass for a compass
    point, and only if no cell has another of those letters."""
    if layout.shape != HEX or "side2" not in layout.columns:
        return
    if header_word(layout.heading(layout.columns["side2"])) not in ("e", "east"):
        return
    columns = [*symbols, *([layout.columns["strands"]] if "strands" in layout.columns else [])]
    cells = {(row.number, c): re.sub(r":\s*\w+|[\W\d]", "", row[c].upper()) for row in tiles for c in columns}
    places = {place: letters for place, letters in cells.items() if re.fullmatch("[A-F]+", letters)}
    if set("".join(places.values())) == {"E"}:
        number, column = min(places)
        raise InputError(
            f"{layout.sheet.source}, row {number}, column {layout.label(column)}: E could mean east, which "
            "is side B, or side E, which is west. Head the sides A to F, and use those letters here."
        )


def check_cell(layout: ListLayout, row: SheetRow, column: int, is_name: bool = False) -> None:
    cell, problem = row[column], ""
    harmless = is_name and (cell is MERGED or (cell[:1] == "=" and not layout.sheet.name))
    if isinstance(cell, BadCell) and not harmless:
        problem = cell.problem
    elif len(cell) > MAX_CELL_LETTERS and column != layout.columns.get("tags"):
        problem = f"the cell is past the limit of {MAX_CELL_LETTERS} letters. Shorten it."
    if problem:
        raise InputError(f"{layout.sheet.source}, row {row.number}, column {layout.label(column)}: {problem}")

"""A row of a deck list with its cells named but not yet understood. Generated rows take this form too."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..errors import InputError, at
from ..limits import MAX_CELL_LETTERS
from ..square import SIDE_NAMES
from .cells import without_apostrophe
from .grid import MERGED, Fault, Line, column_letter
from .layout import Layout
from .packed import sides_spelt_out, unpack


@dataclass(frozen=True)
class Entry:
    source: str
    place: str  # "row 7"
    cells: Mapping[str, str]  # by our names for the columns; the sides are always apart
    labels: Mapping[str, str] = field(default_factory=dict)  # for messages: "column C ('Up')"
    extra: tuple[tuple[str, str], ...] = ()

    def where(self, *columns: str) -> str:
        return ", ".join((self.source, self.place, *(self.labels.get(column, column) for column in columns)))


def entries_of(layout: Layout, tiles: list[Line]) -> list[Entry]:
    labels = {name: f"column {layout.label(column)}" for name, column in layout.columns.items()}
    labels |= dict.fromkeys(SIDE_NAMES, labels["edges"]) if "edges" in labels else {}
    extra = extra_columns(layout, tiles)
    spelt_out = sides_spelt_out(layout.cell(line, "edges") for line in tiles)
    entries = []
    for line in tiles:
        for name, column in layout.columns.items():
            check_cell(layout, line, column, is_name=name == "name")
        cells = {name: without_apostrophe(str(line[column])) for name, column in layout.columns.items()}
        if "edges" in cells:
            with at(f"{layout.grid.source}, row {line.number}, {labels['edges']}"):
                cells |= unpack(cells.pop("edges"), layout.order, spelt_out)
        own = tuple((heading, without_apostrophe(str(line[column]))) for column, heading in extra.items())
        entries.append(Entry(layout.grid.source, f"row {line.number}", cells, labels, own))
    return entries


def extra_columns(layout: Layout, tiles: list[Line]) -> dict[int, str]:
    filled = {column for line in (*tiles, *filter(None, [layout.header])) for column in line.filled}
    extra: dict[int, str] = {}
    for column in sorted(filled - set(layout.columns.values())):
        heading = without_apostrophe(layout.heading(column))
        taken = not heading or heading in extra.values()
        extra[column] = f"{heading or 'column'} {column_letter(column)}" if taken else heading
    return extra


def check_cell(layout: Layout, line: Line, column: int, is_name: bool = False) -> None:
    cell, problem = line[column], ""
    harmless = is_name and (cell is MERGED or (cell[:1] == "=" and not layout.grid.sheet))
    if isinstance(cell, Fault) and not harmless:
        problem = cell.problem
    elif len(cell) > MAX_CELL_LETTERS and column != layout.columns.get("tags"):
        problem = f"the cell is past the limit of {MAX_CELL_LETTERS} letters. Shorten it."
    if problem:
        raise InputError(f"{layout.grid.source}, row {line.number}, column {layout.label(column)}: {problem}")

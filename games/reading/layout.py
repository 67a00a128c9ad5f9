"""Which column of a grid holds what."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..edges import kind_name
from ..errors import InputError, did_you_mean, listed, quoted
from ..square import SIDE_NAMES
from .cells import is_comment, is_total
from .grid import Grid, Line, column_letter
from .header_row import NO_COLUMN
from .options import PLACEHOLDER, Reading, how_to_name
from .questions import ask_columns
from .side_order import CLOCKWISE, Order

LANES_IN_ONE_CELL = "If they are lanes, write each side in one cell, like river|road."
SIDES_FORM = how_to_name(dict.fromkeys(SIDE_NAMES, PLACEHOLDER))
OTHER_ANSWERS = "Add name=? and count=? if the list has them. For all sides in one column, give edges=?."


@dataclass
class Layout:
    grid: Grid
    header: Line | None
    columns: dict[str, int] = field(default_factory=dict)  # our name for a column: its place, from 0
    order: Order = CLOCKWISE  # of the sides in a cell that holds all four

    @property
    def body(self) -> list[Line]:
        return [line for line in self.grid.lines if not self.header or line.number > self.header.number]

    @property
    def side_columns(self) -> list[int]:
        return [self.columns[name] for name in (*SIDE_NAMES, "edges") if name in self.columns]

    @property
    def order_in_words(self) -> str:
        return listed(SIDE_NAMES[side] for side in self.order)

    def cell(self, line: Line, name: str) -> str:
        """The line's cell in the column that we call `name`; empty if there is no such column."""
        return line[self.columns[name]] if name in self.columns else ""

    def tile_cells(self, column: int) -> list[str]:
        """The column's filled cells, in the rows that have an edge or, until the sides are known, in all."""
        sides = self.side_columns or [column]
        return [line[column] for line in self.body if line[column] and any(line[side] for side in sides)]

    def heading(self, column: int) -> str:
        return " ".join(self.header[column].split()) if self.header else ""

    def label(self, column: int) -> str:
        """A column as messages name it: C ('north')."""
        heading = self.heading(column)
        return column_letter(column) + (f" ({quoted(heading)})" if heading else "")

    def labels(self, columns: Sequence[int]) -> str:
        return listed(map(self.label, columns))

    def handle(self, column: int) -> str:
        """A column as the `columns` setting names it."""
        heading = self.heading(column)
        once = self.header and [kind_name(cell) for cell in self.header.cells].count(kind_name(heading)) == 1
        return heading if once and heading.replace(" ", "").isalpha() else str(column + 1)

    def refusal(self, problem: str) -> InputError:
        row = f", row {self.header.number}" if self.header else ""
        return InputError(f"{self.grid.source}{row}: {problem}")

    def question(self, problem: str, asked: Sequence[str], more: str = "") -> InputError:
        top = (self.header or table_rows(self.grid)[0]).number
        return ask_columns(str(self.refusal(problem)), self.grid, top, asked, more)

    def count_question(self, doubt: str) -> InputError:
        return self.question(f"{doubt}.", ["count"], "If each row is one tile, give count=none instead.")


def table_rows(grid: Grid) -> list[Line]:
    """The rows that show the table's shape: not comments, titles or totals."""
    lines = [line for line in grid.lines if not (is_comment(line) or is_total(line[line.filled[0]]))]
    wide = [line for line in lines if len(line.filled) > 1]
    return (wide if 2 * len(wide) >= len(lines) else lines) or grid.lines


def given_columns(layout: Layout, reading: Reading) -> dict[str, int]:
    columns: dict[str, int] = {}
    for name, given in reading.columns.items():
        if given.lower() not in NO_COLUMN:
            column = column_named(layout, given)
            for other in columns:
                if columns[other] == column and "name" not in (name, other):
                    label = layout.label(column)
                    raise layout.refusal(f"columns gives {label} to both {other} and {name}. Change one.")
            columns[name] = column
    if "edges" in columns and columns.keys() & SIDE_NAMES:
        raise layout.refusal("columns names both edges and single sides. Keep one or the other.")
    return columns


def column_named(layout: Layout, given: str) -> int:
    """The column with this header, or with this number from 1."""
    width = max(len(line.cells) for line in layout.grid.lines)
    if given.isdecimal() and len(given) < 9:
        if not 1 <= int(given) <= width:
            raise layout.refusal(f"there is no column {given}. Give a number from 1 to {width}.")
        return int(given) - 1
    headings = [layout.heading(column) for column in range(width)]
    found = [column for column, heading in enumerate(headings) if kind_name(heading) == kind_name(given)]
    if len(found) > 1:
        numbers = " or ".join(str(column + 1) for column in found)
        raise layout.refusal(f"several columns are headed {quoted(given)}. Give its number: {numbers}.")
    if not found:
        known = [heading for heading in headings if heading]
        others = f" The headers are {listed(map(quoted, known), 12)}." if known else " Give its number."
        raise layout.refusal(f"no column is headed {quoted(given)}.{did_you_mean(given, known) or others}")
    return found[0]

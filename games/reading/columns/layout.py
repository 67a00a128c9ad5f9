"""Which row of a sheet is its header, and which column holds what."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from ...errors import InputError, did_you_mean, listed, quoted
from ...formulas.parser import formula_name
from ...tiles.edges import kind_name
from ...tiles.shapes import DOMINO, HEX, SQUARE, Shape, shape_with
from ..cells import could_be_count, is_comment
from ..header_words import (
    header_word,
)
from ..hints import Hints
from ..options import COLUMNS, EDGE_COLUMNS, PLACEHOLDER, ReadingOptions
from ..questions import BY_HEADER, ask_columns
from ..sheet import Sheet, SheetRow, column_letter
from ..total_words import is_total, is_total_line
from .header_row import NO_COLUMN, numbered_headings
from .packed_sides import Order, is_packed, packed_shape
from .ports import heads_ends_of_paths, may_pair_ports, ports_refusal

IF_HEXAGONS = 'To read six sides as they stand, give --set shape=hex (in a game file, shape = "hex").'
LANES_IN_ONE_CELL = "If they are lanes, write each side in one cell, like river|road."
OTHER_ANSWERS = (
    "Add name=? and count=? if the list has them. For all sides in one column, give edges=?. Hexagons have "
    "side1 to side6, squares north, east, south and west, and dominoes half1 and half2."
)


@dataclass
class ListLayout:
    sheet: Sheet
    header: SheetRow | None
    reading: ReadingOptions
    hints: Hints
    columns: dict[str, int] = field(default_factory=dict)  # our name for a column: its place, from 0
    own: dict[str, int] = field(default_factory=dict)  # likewise those of the designer's that are no counts
    shape: Shape = SQUARE
    order: Order = ()  # of the sides in a cell that holds them all, if it is not clockwise

    def __post_init__(self) -> None:
        for name, given in self.reading.columns.items():
            self.hints.check_name(name, f"{self.sheet.source}: columns: a deck list has no column")
            if given.lower() not in NO_COLUMN:
                (self.columns if name in COLUMNS else self.own)[name] = self.column_named(given)
        for one, other in combinations(self.columns, 2):
            if self.columns[one] == self.columns[other] and "name" not in (one, other):
                label = self.label(self.columns[one])
                raise self.refusal(f"columns gives column {label} to both {one} and {other}. Change one.")
        self.shape = shape_with(self.columns) or self.hints.shape or SQUARE
        sides = [name for name in self.columns if name in EDGE_COLUMNS]
        if sides and "edges" in self.columns:
            raise self.refusal("columns names both edges and single sides. Keep one or the other.")
        if other := next((name for name in sides if name not in self.shape.columns), ""):
            raise self.refusal(f"columns names {other} and a side of {self.shape.plural}. Keep one shape.")
        if "edges" in self.columns:
            self.pack(self.columns["edges"])

    @property
    def shapes(self) -> list[Shape]:
        """Those that a column of packed sides may have, the likeliest first."""
        return list(dict.fromkeys((self.hints.shape or SQUARE, SQUARE, HEX)))

    def pack(self, column: int) -> None:
        """Take this column for all sides."""
        self.columns["edges"] = column
        self.shape = packed_shape(self.tile_cells(column), self.shapes)

    def packed_columns(self, columns: Sequence[int], rows: Sequence[SheetRow]) -> list[int]:
        """Those that plainly hold all sides, of the likeliest shape that any does."""
        found = ([c for c in columns if is_packed([row[c] for row in rows], shape)] for shape in self.shapes)
        return next(filter(None, found), [])

    @property
    def taken(self) -> set[int]:
        return {*self.columns.values(), *self.own.values()}

    @property
    def unused(self) -> dict[int, str]:
        """The columns that have no part yet, each with the word that heads it."""
        free = sorted(set(range(self.sheet.width)) - self.taken)
        return {column: header_word(self.heading(column)) for column in free}

    @property
    def unused_headings(self) -> dict[int, str]:
        return {column: self.heading(column) for column in self.unused}

    @property
    def body(self) -> list[SheetRow]:
        return [row for row in self.sheet.rows if not self.header or row.number > self.header.number]

    @property
    def side_columns(self) -> list[int]:
        return [self.columns[name] for name in (*self.shape.columns, "edges") if name in self.columns]

    @property
    def order_in_words(self) -> str:
        return listed([self.shape.columns[side] for side in self.order] or self.shape.columns)

    def cell(self, row: SheetRow, name: str) -> str:
        """The row's cell in the column that we call `name`; empty if there is no such column."""
        return row[self.columns[name]] if name in self.columns else ""

    def tile_cells(self, column: int) -> list[str]:
        """The column's filled cells, in the rows that have an edge or, until the sides are known, in all."""
        sides = self.side_columns or [column]
        return [row[column] for row in self.body if row[column] and any(row[side] for side in sides)]

    def free_columns(self, rows: Iterable[SheetRow]) -> list[int]:
        """The columns that have no part yet, and that these rows fill."""
        return sorted({column for row in rows for column in row.filled} - self.taken)

    def heading(self, column: int) -> str:
        return " ".join(self.header[column].split()) if self.header else ""

    def label(self, column: int) -> str:
        """A column as messages name it: C ('north')."""
        heading = self.heading(column)
        return column_letter(column) + (f" ({quoted(heading)})" if heading else "")

    def labels(self, columns: Sequence[int]) -> str:
        return listed(map(self.label, columns))

    def handle(self, column: int) -> str:
        """Return what a setting should call a column: its header if that can be given, else its number."""
        heading = self.heading(column)
        if not self.header or heading.isdecimal() or heading.lower() in (*NO_COLUMN, PLACEHOLDER):
            return str(column + 1)
        if "=" in heading:  # the command line could not tell it from the next setting
            return str(column + 1)
        return numbered_headings(self.header).get(column, heading)

    def column_named(self, given: str) -> int:
        """Return the column with this header, or with this number from 1."""
        if given.isdecimal() and len(given) < 9:
            if not 1 <= int(given) <= self.sheet.width:
                raise self.refusal(f"there is no column {given}. Give a number from 1 to {self.sheet.width}.")
            return int(given) - 1
        headings = {column: text for column in range(self.sheet.width) if (text := self.heading(column))}
        numbered = numbered_headings(self.header) if self.header else {}
        for names in (headings, numbered):
            columns = [column for column, text in names.items() if kind_name(text) == kind_name(given)]
            if len(columns) > 1:
                choices = listed((quoted(self.handle(column)) for column in columns), last="or")
                raise self.refusal(f"several columns are headed {quoted(given)}. Say which: {choices}.")
            if columns:
                return columns[0]
        known = headings.values()
        others = f" The headers are {listed(map(quoted, known), 12)}." if known else " Give its number."
        raise self.refusal(f"no column is headed {quoted(given)}.{did_you_mean(given, known) or others}")

    def reads_as(self, other: "ListLayout") -> bool:
        """Return whether both have the same rows and header, and give each column the same part."""
        same_table = self.sheet.rows == other.sheet.rows and self.header == other.header
        return same_table and self.columns == other.columns and self.own == other.own

    def refusal(self, problem: str) -> InputError:
        place = f", row {self.header.number}" if self.header else ""
        return InputError(f"{self.sheet.source}{place}: {problem}")

    def question(self, problem: str, asked: Sequence[str], more: str = "") -> InputError:
        top = (self.header or table_rows(self.sheet)[0]).number
        if self.header:
            more = f"{more.strip()} {BY_HEADER}".lstrip()
        question = ask_columns(str(self.refusal(problem)), self.sheet, top, asked, more)
        question.own_columns = tuple(self._own_columns_to_ask_for())
        return question

    @property
    def shape_to_ask_for(self) -> Shape:
        """Return the shape whose sides a question asks for. Lacking any sign, it is the game's usual one."""
        known_columns = self.columns if self.header else self.reading.columns  # else they are a trial
        has_side = any(name in known_columns for name in (*EDGE_COLUMNS, "edges"))
        if has_side or self.shape != SQUARE or self.hints.shape:
            return self.shape
        return self.hints.usual_shape or SQUARE

    def sides_question(self, problem: str, sides: Sequence[str], more: str = "") -> InputError:
        """Return the question of which columns are these sides, and which the rules' symbols and rank.

        If the list has paths in place of sides, no answer would do, so it is refused.
        """
        if not self.reading.columns and self.may_list_paths:
            return ports_refusal(self.sheet.source)
        return self.question(problem, [*sides, *self._own_columns_to_ask_for()], more)

    @property
    def heads_paths(self) -> bool:
        """Return whether the header, known or not, is of the two ends of paths."""
        return heads_ends_of_paths(self.header or table_rows(self.sheet)[0])

    @property
    def may_list_paths(self) -> bool:
        """Return whether the header or the rows look like the ends of paths."""
        return self.heads_paths or may_pair_ports(table_rows(self.sheet))

    def _own_columns_to_ask_for(self) -> list[str]:
        """Return the columns that the rules read, and that neither a header nor a setting has named."""
        halves = ("1", "2") if self.shape_to_ask_for == DOMINO else ("",)
        symbols = [name + half for name in sorted(self.hints.own.symbols - set(COLUMNS)) for half in halves]
        wanted = dict.fromkeys([*symbols, "rank"] if self.hints.own.rank else symbols)
        headings = self.header.cells if self.header else []
        named = set(map(formula_name, (*self.own, *self.reading.columns, *headings)))
        return [name for name in wanted if name not in named]

    def count_question(self, doubt: str) -> InputError:
        return self.question(f"{doubt}.", ["count"], "If each row is one tile, give count=none instead.")


def table_rows(sheet: Sheet) -> list[SheetRow]:
    """Return the rows that show the table's shape, which comments, titles and totals do not."""
    rows = [row for row in sheet.rows if not is_comment(row)]
    rows = [row for row in rows if not (is_total(row[row.filled[0]]) or is_total_line(row))]
    wide = [row for row in rows if len(row.filled) > 1]
    if 2 * len(wide) >= len(rows):
        return wide or sheet.rows
    # In a list of one column, any wider row or lone number at the end is a figure.
    while len(rows) > 2 and _is_figure(rows[-1]) and not _is_figure(rows[0]):
        rows.pop()
    return rows


def _is_figure(row: SheetRow) -> bool:
    """Return whether a row is a number such as "72 tiles", perhaps after a label."""
    return len(row.filled) <= 2 and could_be_count(row[row.filled[-1]])

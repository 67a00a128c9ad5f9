"""Which column of a sheet holds what, and the questions that are asked where that is not plain.

A *part* is what a column holds, by our name for it, such as count or north. The part *edges* is a column with
all the sides *packed* in each cell, as in CRFR. `reading` has the designer's answers, and `hints` what the
rules tell of the list. Questions and refusals are returned, for the caller to raise.

A *question* is an InputError that asks the designer for some columns, and a *refusal* one that only says what
is wrong. *Paths* run across a tile between numbered points on its rim, and a list that gives tiles by those
numbers is refused (`ports.py`).
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from ...errors import InputError, did_you_mean, listed, quoted
from ...formulas.parser import formula_name
from ...formulas.words import YIELDING_WORDS
from ...tiles.edges import kind_name
from ...tiles.shapes import DOMINO, HEX, SQUARE, Shape, shape_with
from ..cells import could_be_count, is_comment
from ..header_words import header_word
from ..hints import Hints
from ..options import COLUMNS, EDGE_COLUMNS, PLACEHOLDER, ReadingOptions
from ..questions import BY_HEADER, ask_columns
from ..sheet import Sheet, SheetRow, column_letter
from ..total_words import is_total, is_total_line
from .header_row import NO_COLUMN, numbered_headings
from .packed_sides import is_packed, packed_shape
from .ports import heads_ends_of_paths, may_pair_ports, ports_refusal
from .side_order import Order

IF_HEXAGONS = 'To read six sides as they stand, give --set shape=hex (in a game file, shape = "hex").'
LANES_IN_ONE_CELL = "If they are lanes, write each side in one cell, like river|road."
OTHER_ANSWERS = (
    "Add name=? and count=? if the list has them. For all sides in one column, give edges=?. Hexagons have "
    "side1 to side6, squares north, east, south and west, and dominoes half1 and half2."
)
_MOST_DIGITS = 8  # A longer number is no column's, though it may be a heading.
_MOST_HEADINGS_LISTED = 12


@dataclass
class ListLayout:
    """A deck list's sheet, and the part that each column has. Columns are numbered from 0.

    It starts with the columns that `reading` names. `headed` or `headerless` then fills in the rest.

    Attributes:
        columns: The column of each part of a tile, by our name for the part, such as count or north.
        own: The designer's own columns that have been given a name, such as site or crowns1.
        order: The side that each part of a cell is, where one cell holds them all. Empty means clockwise.
    """

    sheet: Sheet
    header: SheetRow | None
    reading: ReadingOptions
    hints: Hints
    columns: dict[str, int] = field(default_factory=dict)
    own: dict[str, int] = field(default_factory=dict)
    shape: Shape = SQUARE
    order: Order = ()

    def __post_init__(self) -> None:
        """Take the columns that `reading` names, and raise InputError if they do not go together."""
        for name, given in self.reading.columns.items():
            self.hints.check_name(name, f"{self.sheet.source}: columns: a deck list has no column")
            if given.lower() not in NO_COLUMN:
                places = self.columns if name in COLUMNS else self.own
                places[name] = self.column_named(given)
        # Only the name may share a column, as when tiles are called by their packed sides.
        for name, other in combinations(self.columns, 2):
            if self.columns[name] == self.columns[other] and "name" not in (name, other):
                label = self.label(self.columns[name])
                raise self.refusal(f"columns gives column {label} to both {name} and {other}. Change one.")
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
        """Return the shapes that a column of packed sides may have, with the likeliest first."""
        return list(dict.fromkeys((self.hints.shape or SQUARE, SQUARE, HEX)))

    def pack(self, column: int) -> None:
        """Take this column for all sides."""
        self.columns["edges"] = column
        self.shape = packed_shape(self.tile_cells(column), self.shapes)

    def packed_columns(self, columns: Sequence[int], rows: Sequence[SheetRow]) -> list[int]:
        """Return the columns that plainly hold all sides in these rows, for the likeliest shape with any."""
        for shape in self.shapes:
            if packed := [column for column in columns if is_packed([row[column] for row in rows], shape)]:
                return packed
        return []

    def take(self, name: str, candidates: list[int]) -> None:
        """Give the part `name` to the column that `choose` picks. With no candidates, nothing changes."""
        if candidates:
            self.columns[name] = self.choose(name, candidates)

    def choose(self, name: str, candidates: list[int]) -> int:
        """Return the first candidate for the part `name`. Ask which it is unless all have the same cells."""
        contents = {tuple(row[column] for row in self.body) for column in candidates}
        if len(contents) > 1:
            raise self.question(f"columns {self.labels(candidates)} could each be {name}. Which is?", [name])
        return candidates[0]

    @property
    def taken(self) -> set[int]:
        """Return the columns that have a part."""
        return {*self.columns.values(), *self.own.values()}

    @property
    def unused(self) -> dict[int, str]:
        """Return the columns that have no part yet, from left to right, each with the word that heads it."""
        free = sorted(set(range(self.sheet.width)) - self.taken)
        return {column: self.word_over(column) for column in free}

    def unused_under(self, words: Collection[str]) -> list[int]:
        """Return the unused columns that one of these words heads."""
        return [column for column, word in self.unused.items() if word in words]

    @property
    def unused_or_name(self) -> list[int]:
        """Return the unused columns and the name's, which alone may have a second part."""
        names = [self.columns["name"]] if "name" in self.columns else []
        return [*self.unused, *names]

    @property
    def unused_headings(self) -> dict[int, str]:
        """Return the heading of each unused column, as the designer wrote it."""
        return {column: self.heading(column) for column in self.unused}

    @property
    def body(self) -> list[SheetRow]:
        """Return the rows below the header, or all rows if there is none."""
        return [row for row in self.sheet.rows if not self.header or row.number > self.header.number]

    @property
    def side_columns(self) -> list[int]:
        """Return the columns of sides that are known so far, clockwise, or the one that holds them all."""
        return [self.columns[name] for name in (*self.shape.columns, "edges") if name in self.columns]

    @property
    def has_all_sides(self) -> bool:
        """Return whether every side has a column."""
        return "edges" in self.columns or self.columns.keys() >= set(self.shape.columns)

    @property
    def order_in_words(self) -> str:
        """Return the order of the sides in a cell that holds them all, for a message."""
        return listed([self.shape.columns[side] for side in self.order] or self.shape.columns)

    def cell(self, row: SheetRow, name: str) -> str:
        """Return the row's cell in the column that we call `name`, or an empty text if there is none."""
        return row[self.columns[name]] if name in self.columns else ""

    def tile_cells(self, column: int) -> list[str]:
        """Return the column's filled cells in rows that have an edge, or in all until sides are known."""
        sides = self.side_columns or [column]
        return [row[column] for row in self.body if row[column] and any(row[side] for side in sides)]

    def free_columns(self, rows: Iterable[SheetRow]) -> list[int]:
        """Return the columns that have no part yet, and that these rows fill."""
        return sorted({column for row in rows for column in row.filled} - self.taken)

    def heading(self, column: int) -> str:
        """Return a column's heading on one line, or an empty text if the list has no header."""
        return " ".join(self.header[column].split()) if self.header else ""

    def word_over(self, column: int) -> str:
        """Return a column's heading in the one spelling that `header_word` gives it."""
        return header_word(self.heading(column))

    def label(self, column: int) -> str:
        """Return a column as messages name it: C ('north')."""
        heading = self.heading(column)
        return column_letter(column) + (f" ({quoted(heading)})" if heading else "")

    def labels(self, columns: Sequence[int]) -> str:
        """Return several columns as messages name them."""
        return listed(map(self.label, columns))

    def handle(self, column: int) -> str:
        """Return what a setting should call a column: its header if that can be given, else its number."""
        heading = self.heading(column)
        if not self.header or heading.isdecimal() or heading.lower() in (*NO_COLUMN, PLACEHOLDER):
            return str(column + 1)
        if "=" in heading:  # The command line could not tell it from the next setting.
            return str(column + 1)
        return numbered_headings(self.header).get(column, heading)

    def column_named(self, given: str) -> int:
        """Return the column with this header, or with this number from 1."""
        if given.isdecimal() and len(given) <= _MOST_DIGITS:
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
        others = " Give its number."
        if known:
            others = f" The headers are {listed(map(quoted, known), _MOST_HEADINGS_LISTED)}."
        raise self.refusal(f"no column is headed {quoted(given)}.{did_you_mean(given, known) or others}")

    def reads_as(self, other: "ListLayout") -> bool:
        """Return whether both have the same rows and header, and give each column the same part."""
        same_table = self.sheet.rows == other.sheet.rows and self.header == other.header
        return same_table and self.columns == other.columns and self.own == other.own

    def refusal(self, problem: str) -> InputError:
        """Return an error that names the file and the header's row before `problem`."""
        place = f", row {self.header.number}" if self.header else ""
        return InputError(f"{self.sheet.source}{place}: {problem}")

    def question(self, problem: str, asked: Sequence[str], more: str = "") -> InputError:
        """Return the question of which columns have the `asked` parts. `more` ends its message."""
        top = (self.header or table_rows(self.sheet)[0]).number
        if self.header:
            more = f"{more.strip()} {BY_HEADER}".lstrip()
        question = ask_columns(str(self.refusal(problem)), self.sheet, top, asked, more)
        question.own_columns = tuple(self._own_columns_to_ask_for())
        return question

    @property
    def shape_to_ask_for(self) -> Shape:
        """Return the shape whose sides a question asks for. Lacking any sign, it is the game's usual one."""
        # With no header, any columns that the designer did not give are only a guess that has failed.
        known_columns = self.columns if self.header else self.reading.columns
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
        """Return whether the header or the rows look like the ends of paths.

        Some designers list a tile as pairs of numbered ports, which is not read. See `ports`.
        """
        return self.heads_paths or may_pair_ports(table_rows(self.sheet))

    def _own_columns_to_ask_for(self) -> list[str]:
        """Return the columns that the rules read, and that neither a header nor a setting has named."""
        halves = ("1", "2") if self.shape_to_ask_for == DOMINO else ("",)
        # A name such as x needs no column, since without one it is a word of formulas.
        names = sorted(self.hints.own.symbols - set(COLUMNS) - YIELDING_WORDS)
        symbols = [name + half for name in names for half in halves]
        wanted = dict.fromkeys([*symbols, "rank"] if self.hints.own.rank else symbols)
        headings = self.header.cells if self.header else []
        named = set(map(formula_name, (*self.own, *self.reading.columns, *headings)))
        return [name for name in wanted if name not in named]

    def count_question(self, doubt: str) -> InputError:
        """Return the question of which column is the count. `doubt` says why it is asked."""
        return self.question(f"{doubt}.", ["count"], "If each row is one tile, give count=none instead.")


def table_rows(sheet: Sheet) -> list[SheetRow]:
    """Return the rows that show the table's shape, which comments, titles and totals do not.

    If at least half the rows have several cells, those with one are titles. The result is never empty.
    """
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

"""Lists with no header, which are read only where the meaning is plain or `columns` gives it.

A *part* is what a column holds, by our name for it, such as count or north. A *free* column has cells but no
part yet. `columns` is the setting in which the designer gives some columns by number.

The part *edges* is one column with all of a tile's sides *packed* in each cell, as in CRFR. A *kind* is what
a side shows, such as road, and a side of several *lanes* is written like river|road. `layout.hints` is what
the game's rules tell of the list. A *question* is an InputError that asks the designer for some columns.
"""

from ...errors import InputError, listed
from ...tiles.edges import kind_name
from ...tiles.shapes import HEX, SQUARE
from ..cells import could_be_count
from ..questions import columns_form
from ..sheet import SheetRow
from .layout import IF_HEXAGONS, OTHER_ANSWERS, ListLayout, table_rows
from .numbering import is_unbroken_run
from .packed_sides import share_kinds

MOST_COLUMNS = 2 + HEX.sides  # The widest plain form has a name, a count and six sides.
_NOT_PLAIN = "it is not plain which column is which"


def find_headerless_columns(layout: ListLayout) -> None:
    """Give each column of a list with no header its part, with a warning, or raise a question."""
    rows = table_rows(layout.sheet)
    if layout.has_all_sides:
        if "count" not in layout.reading.columns and (numbers := columns_of_numbers(layout, rows)):
            raise layout.count_question(f"column {layout.label(numbers[0])} holds counts or other numbers")
        return
    _PlainForm(layout, rows).fill_in()
    # In a game of dominoes with symbols, two halves and their two symbols would pass for a square's sides.
    if layout.shape != layout.shape_to_ask_for and layout.hints.own.symbols:
        raise unclear_columns(layout, _NOT_PLAIN)
    _note_guess(layout)


def columns_of_numbers(layout: ListLayout, rows: list[SheetRow]) -> list[int]:
    """Return the free columns in which every filled cell of these rows could be a count."""
    return [column for column in layout.free_columns(rows) if all(map(could_be_count, _words(rows, column)))]


def unclear_columns(layout: ListLayout, cause: str, more: str = "") -> InputError:
    """Return the question of which column is which. `cause` says why it is asked, and `more` ends it.

    It asks for the one column of packed sides (edges) if `layout` has found such a column, and otherwise for
    a column for each side.
    """
    sides = layout.shape_to_ask_for.columns
    problem = f"no row is a header with {listed(sides)}, and {cause}. Add one, or say which is which."
    asked = ["edges"] if "edges" in layout.columns else sides
    return layout.sides_question(problem, asked, f"{OTHER_ANSWERS} {more}")


class _PlainForm:
    """This fits a list to the plain form: sides in a run or in one column, and perhaps a name and a count.

    The free columns are sorted into those of numbers and those of words. Each part takes its column from
    one of the two, and any column that is left over makes the list unclear.
    """

    def __init__(self, layout: ListLayout, rows: list[SheetRow]) -> None:
        self._layout = layout
        self._rows = rows
        self._width = max(len(row.cells) for row in rows)
        self._free = layout.free_columns(rows)
        self._of_numbers: list[int] = []
        self._of_words: list[int] = []

    def fill_in(self) -> None:
        """Give the layout its shape and its columns, from left to right, or raise a question."""
        layout = self._layout
        if len(self._free) > MOST_COLUMNS:
            raise unclear_columns(layout, _NOT_PLAIN)
        # With too few columns for a side each, one column may hold them all.
        if len(self._free) < SQUARE.sides:
            packed = layout.packed_columns(self._free, self._rows)
            if len(packed) == 1:
                layout.pack(packed[0])
        self._of_numbers = columns_of_numbers(layout, self._rows)
        self._of_words = [column for column in self._free if column not in {*self._of_numbers, *layout.taken}]
        self._find_shape()
        self._find_name()
        if not self._of_words and "edges" not in layout.columns:  # The kinds are digits.
            self._of_words = self._of_numbers
            self._of_numbers = []
        self._find_count()
        if "edges" not in layout.columns:
            layout.columns |= zip(layout.shape.columns, self._run_of_sides(), strict=False)
        self._check_all_is_plain()
        layout.columns = dict(sorted(layout.columns.items(), key=lambda item: item[1]))

    @property
    def _sides(self) -> int:
        """Return how many columns the sides take when each has its own."""
        return len(self._layout.shape.columns)

    def _find_shape(self) -> None:
        """Take six columns of edges for a hexagon's, unless the shape is known."""
        layout = self._layout
        edges = [column for column in self._of_words if not self._holds_names(column)]
        if len(edges) == HEX.sides and not layout.hints.shape and not layout.side_columns:
            layout.shape = HEX
            if not share_kinds(_words(self._rows, column) for column in edges):
                raise unclear_columns(layout, "its six columns of words may not all be sides", IF_HEXAGONS)

    def _find_name(self) -> None:
        """Take the only column that is like names, or the first if the sides leave just that one over.

        A list that is only as wide as the sides has no names. One with just enough filled columns may have
        names and a blank side, but a single row cannot show that.
        """
        could_all_be_sides = len(self._free) == self._sides
        if "name" in self._layout.reading.columns or (could_all_be_sides and self._width <= self._sides):
            return
        fewest_rows = 2 if could_all_be_sides and not self._of_numbers else 1
        names = [column for column in self._of_words if self._holds_names(column, fewest_rows)]
        is_first_spare = len(self._of_words) == self._sides + 1 and self._of_words[0] in names
        if len(names) == 1 or is_first_spare:
            self._layout.columns["name"] = names[0]
            self._of_words.remove(names[0])

    def _find_count(self) -> None:
        """Take the only column of numbers. A list with counts likely has names, in its first words."""
        layout = self._layout
        if len(self._of_numbers) != 1 or "count" in layout.reading.columns:
            return
        column = self._of_numbers.pop()
        if is_unbroken_run(_words(self._rows, column)):
            raise unclear_columns(layout, f"column {layout.label(column)} may count the tiles or number them")
        layout.columns["count"] = column
        has_name = "name" in layout.columns or "name" in layout.reading.columns
        if not has_name and self._of_words and self._holds_names(self._of_words[0], fewest_rows=2):
            layout.columns["name"] = self._of_words.pop(0)

    def _run_of_sides(self) -> range:
        """Return the run of columns that takes in all words that are left, or none if that is not plain.

        Blank sides may leave several such runs. The first is plain if no empty column comes before it.
        """
        taken = self._layout.taken
        runs = [range(first, first + self._sides) for first in range(self._width - self._sides + 1)]
        fitting = [run for run in runs if set(self._of_words) <= set(run) and taken.isdisjoint(run)]
        if self._of_words and fitting and (len(fitting) == 1 or fitting[0].start <= len(taken)):
            return fitting[0]
        return range(0)

    def _check_all_is_plain(self) -> None:
        """Raise a question if a column is left over, sides are missing, or the first side is like names."""
        layout = self._layout
        side_columns = layout.side_columns
        # A square's sides that `columns` leaves out are blank, but four of a hexagon's may mean a square.
        fewest = 1 if layout.shape == SQUARE or "edges" in layout.columns else self._sides
        if self._of_numbers or len(side_columns) < fewest or set(self._of_words) - set(side_columns):
            could_be_hexagons = len(self._of_words) == HEX.sides and layout.shape == SQUARE
            raise unclear_columns(layout, _NOT_PLAIN, IF_HEXAGONS if could_be_hexagons else "")
        if len(self._free) == self._sides and self._holds_names(side_columns[0], fewest_rows=3):
            raise unclear_columns(layout, f"column {layout.label(side_columns[0])} may hold names or edges")

    def _holds_names(self, column: int, fewest_rows: int = 1) -> bool:
        """Return whether every row has a word in the column, and most are there once and nowhere else.

        In a list of fewer than `fewest_rows` rows it is False, since edges could be so by chance. Callers ask
        for more rows where the column is likelier to be a side.
        """
        words = _words(self._rows, column)
        elsewhere = {word for other in self._free if other != column for word in _words(self._rows, other)}
        only_here = set(words) - elsewhere
        has_lanes = any("|" in word for word in only_here)
        is_full = len(words) == len(self._rows) >= fewest_rows
        return is_full and 2 * len(only_here) > len(words) and not has_lanes


def _note_guess(layout: ListLayout) -> None:
    """Warn that the columns were guessed, and say how each is read."""
    read_as = listed(f"{layout.label(column)} as {name}" for name, column in layout.columns.items())
    mend = f"Add a header, or give the columns' numbers, in this form: {columns_form(layout.columns)}."
    if "edges" in layout.columns:
        read_as += f", with the sides in the order {layout.order_in_words}"
        if layout.shape == SQUARE:
            mend += " For another order, head them Edges (NSWE) or the like."
    elif layout.shape == SQUARE and _has_room_for_hexagons(layout):
        mend += f" {IF_HEXAGONS}"
    layout.sheet.note("assumed-columns", f"there is no header, so we read column {read_as}. {mend}")


def _has_room_for_hexagons(layout: ListLayout) -> bool:
    """Return whether two empty columns follow a square's sides, as a hexagon's blank sides would."""
    end_of_six = layout.side_columns[0] + HEX.sides
    # Nothing is taken at or after the two columns that would be the fifth and sixth sides.
    return max(layout.taken) + 2 < end_of_six <= layout.sheet.width


def _words(rows: list[SheetRow], column: int) -> list[str]:
    """Return the column's filled cells in these rows, spelt as kinds are."""
    return [kind_name(row[column]) for row in rows if row[column]]

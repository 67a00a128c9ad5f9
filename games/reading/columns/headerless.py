"""Lists with no header that we know: read only where the meaning is plain, or `columns` gives it."""

import re
from collections import Counter
from itertools import takewhile

from ...errors import InputError, listed
from ...tiles.edges import kind_name
from ...tiles.shapes import HEX, SQUARE
from ..cells import could_be_count, is_numbering
from ..hints import Hints
from ..options import ReadingOptions
from ..questions import BY_HEADER, columns_form
from ..sheet import Sheet, SheetRow
from .header_row import heads_sides, is_known, known_words
from .layout import IF_HEXAGONS, OTHER_ANSWERS, ListLayout, table_rows
from .packed_sides import is_packed, share_kinds, split_sides
from .ports import pairs_eight_ports, ports_refusal

MOST_COLUMNS = 8  # a name, a count and six sides


def unknown_header(sheet: Sheet, reading: ReadingOptions, hints: Hints) -> SheetRow | None:
    """The first row, if it is a header in unknown words and there is something to read it by."""
    rows = table_rows(sheet)
    if not reading.columns and pairs_eight_ports(rows):
        raise ports_refusal(sheet.source)
    if not looks_like_header(rows):
        return None
    if not reading.columns and not known_words(rows[0].cells):
        cause = f"row {rows[0].number} seems to be a header, in unknown words"
        raise _unclear(ListLayout(sheet, None, reading, hints), cause, BY_HEADER)
    sheet.note("assumed-header", f"row {rows[0].number} is read as the header.", warning=False)
    return rows[0]


def header_over_numbered(
    sheet: Sheet, reading: ReadingOptions, hints: Hints, known: SheetRow | None
) -> SheetRow | None:
    """The header, if any, where `columns` numbers the sides. A tile is told by edges that others have too."""
    layout = ListLayout(sheet, None, reading, hints)
    sides = layout.shape.columns
    layout.columns, layout.own = (
        {name: c for name, c in layout.columns.items() if name in (*sides, "edges")},
        {},
    )
    edges = {row.number: _edges(layout, row) for row in sheet.rows}
    rows = [row for row in table_rows(sheet) if edges[row.number]]
    copies = Counter(edges.values())
    designs = {tuple(row[c] for c in layout.side_columns): edges[row.number] for row in sheet.rows}
    tiles_with = Counter(kind for tile in designs.values() for kind in frozenset().union(*tile))
    numbers = _count_columns(rows[1:][-3:], layout)

    def likeness(row: SheetRow) -> float:
        """The share of its edges that other tiles have; all, if it has a number where tiles do."""
        met = [any(tiles_with[kind] > 1 for kind in edge) for edge in edges[row.number]]
        return any(could_be_count(row[column]) for column in numbers) or sum(met) / max(len(met), 1)

    if known and (heads_sides(known) or is_known(layout.cell(known, "edges"))):
        worded = known_words(cell for cell in known.cells if tiles_with[kind_name(cell)] < 2)
        if likeness(known) < (1 if known in rows[:1] else 0.75) or worded:
            return known
    unlike = list(takewhile(lambda row: likeness(row) <= 0.5, rows[:-1]))  # titles, a header or odd tiles
    if top := max(unlike, key=lambda row: len(row.filled), default=None):
        tile = edges[top.number]
        alone = not likeness(top) and copies[tile] == 1
        heads = len(tile) != len(sides) if "edges" in layout.columns else alone and known_words(top.cells) > 1
        sure = heads or any(top[column] for column in numbers)
        if sure or (alone and (len(set(tile)) == len(sides) or len(top.cells) <= max(layout.side_columns))):
            mend = " If it is a tile, put a header row above it." * (not sure)
            sheet.note("assumed-header", f"row {top.number} is read as the header.{mend}", warning=not sure)
            return top
    if known in rows[:1] or (unlike and rows[0].cells != rows[1].cells):
        mend = "If it is a header, delete it. If not, a header row above it ends this warning."
        sheet.note("assumed-header", f"row {rows[0].number} is read as a tile. {mend}")
    return None


def _edges(layout: ListLayout, row: SheetRow) -> tuple[frozenset[str], ...]:
    """The words in each of a row's filled sides, without marks such as the + and - of a head and a tail."""
    sides = [row[column] for column in layout.side_columns if row[column]]
    cell = layout.cell(row, "edges")
    is_word = cell.isalpha() and len(cell) > len(layout.shape.columns) and not cell.isupper()
    if cell and not is_word:
        sides = split_sides(cell, layout.shape)
    return tuple(frozenset(re.findall(r"[^\W_]+", kind_name(side)) or [side]) for side in sides)


def find_headerless_columns(layout: ListLayout) -> None:
    rows = table_rows(layout.sheet)
    if "edges" in layout.columns or layout.columns.keys() >= set(layout.shape.columns):
        if "count" not in layout.reading.columns and (counts := _count_columns(rows, layout)):
            raise layout.count_question(f"column {layout.label(counts[0])} holds counts or other numbers")
        return
    _find_columns(layout, rows)
    if layout.shape != layout.shape_to_ask_for and layout.hints.own.symbols:  # its symbols passed for sides
        raise _unclear(layout, "it is not plain which column is which")
    read_as = listed(f"{layout.label(column)} as {name}" for name, column in layout.columns.items())
    mend = f"Add a header, or give the columns' numbers, in this form: {columns_form(layout.columns)}."
    if "edges" in layout.columns:
        read_as += f", with the sides in the order {layout.order_in_words}"
        mend += " For another order, head them Edges (NSWE) or the like." * (layout.shape == SQUARE)
    elif (
        layout.shape == SQUARE
        and layout.sheet.width >= layout.side_columns[0] + HEX.sides > max(layout.taken) + 2
    ):
        mend += f" {IF_HEXAGONS}"
    layout.sheet.note("assumed-columns", f"there is no header, so we read column {read_as}. {mend}")


def _words(rows: list[SheetRow], column: int) -> list[str]:
    return [kind_name(row[column]) for row in rows if row[column]]


def looks_like_header(rows: list[SheetRow]) -> bool:
    """Return whether the first row is of different words, none of which comes again."""
    first = [kind_name(cell) for cell in rows[0].cells if cell]
    if len(rows) < 2 or len(set(first)) < len(first) or any(map(could_be_count, first)):
        return False
    if len(first) == 1:
        return not is_packed([row[rows[0].filled[0]] for row in rows])
    if any(is_packed([row[column] for row in rows]) for column in rows[0].filled[:MOST_COLUMNS]):
        return False
    return set(first).isdisjoint(kind_name(cell) for row in rows[1:] for cell in row.cells)


def _count_columns(rows: list[SheetRow], layout: ListLayout) -> list[int]:
    return [c for c in layout.free_columns(rows) if all(map(could_be_count, _words(rows, c)))]


def _find_columns(layout: ListLayout, rows: list[SheetRow]) -> None:
    """The plain forms: all sides in a run or packed in one column, and perhaps a name and a count."""
    columns, reading = layout.columns, layout.reading
    free = layout.free_columns(rows)
    if len(free) > MOST_COLUMNS:
        raise _unclear(layout, "it is not plain which column is which")
    if len(free) < SQUARE.sides and len(packed := layout.packed_columns(free, rows)) == 1:
        layout.pack(packed[0])
    numbers = _count_columns(rows, layout)
    rest = [column for column in free if column not in (*numbers, *columns.values())]
    edges = [column for column in rest if not _holds_names(rows, column, free)]
    if len(edges) == HEX.sides and not layout.hints.shape and not layout.side_columns:
        layout.shape = HEX
        if not share_kinds(_words(rows, column) for column in edges):
            raise _unclear(layout, "its six columns of words may not all be sides", IF_HEXAGONS)
    sides, width = len(layout.shape.columns), max(len(row.cells) for row in rows)
    if "name" not in reading.columns and (len(free) != sides or width > sides):
        least = 1 if numbers or len(free) != sides else 2
        names = [column for column in rest if _holds_names(rows, column, free, least)]
        if len(names) == 1 or (names and len(rest) == sides + 1 and names[0] == rest[0]):
            columns["name"] = rest.pop(rest.index(names[0]))
    if not rest and "edges" not in columns:  # the kinds are digits
        rest, numbers = numbers, []
    if len(numbers) == 1 and "count" not in reading.columns:
        if is_numbering(_words(rows, numbers[0])):
            raise _unclear(layout, f"column {layout.label(numbers[0])} may count the tiles or number them")
        columns["count"] = numbers.pop()
        unnamed = "name" not in {*columns, *reading.columns}
        if unnamed and rest and _holds_names(rows, rest[0], free, least=2):
            columns["name"] = rest.pop(0)
    if "edges" not in columns:
        columns |= zip(layout.shape.columns, _run_of(sides, rest, layout.taken, width), strict=False)
    # Sides of a square that `columns` leaves out are blank, but four of a hexagon's may be meant as a square.
    least = 1 if layout.shape == SQUARE or "edges" in columns else sides
    if numbers or len(layout.side_columns) < least or set(rest) - set(layout.side_columns):
        six = IF_HEXAGONS * (len(rest) == HEX.sides and layout.shape == SQUARE)
        raise _unclear(layout, "it is not plain which column is which", six)
    if len(free) == sides and _holds_names(rows, layout.side_columns[0], free, least=3):
        raise _unclear(layout, f"column {layout.label(layout.side_columns[0])} may hold names or edges")
    layout.columns = dict(sorted(columns.items(), key=lambda item: item[1]))


def _run_of(sides: int, filled: list[int], taken: set[int], width: int) -> range:
    """So many columns side by side that take in all of `filled`, if there is just one way to choose them."""
    runs = [range(first, first + sides) for first in range(width - sides + 1)]
    runs = [run for run in runs if filled and set(filled) <= set(run) and taken.isdisjoint(run)]
    return runs[0] if len(runs) == 1 or (runs and runs[0][0] <= len(taken)) else range(0)


def _holds_names(rows: list[SheetRow], column: int, columns: list[int], least: int = 1) -> bool:
    """Every row has a word there, they mostly differ, and they are mostly not kinds."""
    words = _words(rows, column)
    elsewhere = {word for other in columns if other != column for word in _words(rows, other)}
    own = set(words) - elsewhere
    return len(words) == len(rows) >= least and 2 * len(own) > len(words) and "|" not in "".join(own)


def _unclear(layout: ListLayout, cause: str, more: str = "") -> InputError:
    """Return the question of which column is which, for a list with no header that we know."""
    sides = layout.shape_to_ask_for.columns
    problem = f"no row is a header with {listed(sides)}, and {cause}. Add one, or say which is which."
    asked = ["edges"] if "edges" in layout.columns else sides
    return layout.sides_question(problem, asked, f"{OTHER_ANSWERS} {more}")

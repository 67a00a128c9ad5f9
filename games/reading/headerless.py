"""Lists with no header that we know: read only where the meaning is plain, or `columns` gives it."""

import re
from collections import Counter
from itertools import takewhile

from ..edges import kind_name
from ..errors import InputError, listed
from ..square import SIDE_NAMES, SIDES
from .cells import could_be_count, is_numbering
from .grid import Grid, Line
from .header_row import heads_sides, is_known, known_words
from .layout import OTHER_ANSWERS, Layout, given_columns, table_rows
from .options import PLACEHOLDER, Reading, how_to_name
from .packed import SQUARES_ONLY, is_packed, split_sides

MOST_COLUMNS = 8  # a name, a count and six sides, which are refused by name


def unknown_header(grid: Grid, reading: Reading) -> Line | None:
    """The first row, if it is a header in unknown words and there is something to read it by."""
    lines = table_rows(grid)
    if 2 * sum(map(_pairs_ports, lines)) > len(lines) and not reading.columns:
        raise InputError(
            f"{grid.source} lists pairs of ports, a form that is not read. Under the header "
            f"{','.join(SIDE_NAMES)}, write each side's edge: path|path is a side with two ports."
        )
    if not _looks_like_header(lines):
        return None
    if not reading.columns and not known_words(lines[0].cells):
        raise _unclear(Layout(grid, None), f"row {lines[0].number} seems to be a header, in unknown words")
    grid.note("assumed-header", f"row {lines[0].number} is read as the header.", warning=False)
    return lines[0]


def _pairs_ports(line: Line) -> bool:
    """Whether a row has each of eight ports once, as (0,5),(1,4),(2,7),(3,6) does."""
    text = " ".join(line.cells)
    digits = "" if "|" in text else re.sub(r"\D", "", text[:200])
    return any("".join(sorted(digits[at : at + 8])) in ("01234567", "12345678") for at in range(len(digits)))


def header_over_numbered(grid: Grid, reading: Reading, known: Line | None) -> Line | None:
    """The header, if any, where `columns` numbers the sides. A tile is told by edges that others have too."""
    layout = Layout(grid, None)
    layout.columns = {n: c for n, c in given_columns(layout, reading).items() if n in (*SIDE_NAMES, "edges")}
    edges = {line.number: _edges(layout, line) for line in grid.lines}
    lines = [line for line in table_rows(grid) if edges[line.number]]
    copies = Counter(edges.values())
    designs = {tuple(line[c] for c in layout.side_columns): edges[line.number] for line in grid.lines}
    tiles_with = Counter(kind for tile in designs.values() for kind in frozenset().union(*tile))
    numbers = _count_columns(lines[1:][-3:], layout)

    def likeness(line: Line) -> float:
        """The share of its edges that other tiles have; all, if it has a number where tiles do."""
        met = [any(tiles_with[kind] > 1 for kind in edge) for edge in edges[line.number]]
        return any(could_be_count(line[column]) for column in numbers) or sum(met) / max(len(met), 1)

    if known and (heads_sides(known) or is_known(layout.cell(known, "edges"))):
        worded = known_words(cell for cell in known.cells if tiles_with[kind_name(cell)] < 2)
        if likeness(known) < (1 if known in lines[:1] else 0.75) or worded:
            return known
    unlike = list(takewhile(lambda line: likeness(line) <= 0.5, lines[:-1]))  # titles, a header or odd tiles
    if top := max(unlike, key=lambda line: len(line.filled), default=None):
        tile = edges[top.number]
        alone = not likeness(top) and copies[tile] == 1
        heads = len(tile) != SIDES if "edges" in layout.columns else alone and known_words(top.cells) > 1
        sure = heads or any(top[column] for column in numbers)
        if sure or (alone and (len(set(tile)) == SIDES or len(top.cells) <= max(layout.side_columns))):
            mend = " If it is a tile, put a header row above it." * (not sure)
            grid.note("assumed-header", f"row {top.number} is read as the header.{mend}", warning=not sure)
            return top
    if known in lines[:1] or (unlike and lines[0].cells != lines[1].cells):
        mend = "If it is a header, delete it. If not, a header row above it ends this warning."
        grid.note("assumed-header", f"row {lines[0].number} is read as a tile. {mend}")
    return None


def _edges(layout: Layout, line: Line) -> tuple[frozenset[str], ...]:
    """The words in each of a row's filled sides, without marks such as the + and - of a head and a tail."""
    sides = [line[column] for column in layout.side_columns if line[column]]
    cell = layout.cell(line, "edges")
    if cell and not (cell.isalpha() and len(cell) > SIDES and not cell.isupper()):  # a long word is no code
        sides = split_sides(cell)
    return tuple(frozenset(re.findall(r"[^\W_]+", kind_name(side)) or [side]) for side in sides)


def layout_without_header(grid: Grid, reading: Reading) -> Layout:
    lines, layout = table_rows(grid), Layout(grid, None)
    layout.columns = given_columns(layout, reading)
    if "edges" in layout.columns or layout.columns.keys() >= set(SIDE_NAMES):
        if "count" not in reading.columns and (counts := _count_columns(lines, layout)):
            raise layout.count_question(f"column {layout.label(counts[0])} holds counts or other numbers")
        return layout
    _find_columns(layout, lines, reading)
    read_as = listed(f"{layout.label(column)} as {name}" for name, column in layout.columns.items())
    form = how_to_name(dict.fromkeys(layout.columns, PLACEHOLDER))
    mend = f"Add a header, or give the columns' numbers, in this form: {form}."
    if "edges" in layout.columns:
        read_as += f", with the sides in the order {layout.order_in_words}"
        mend += " A header such as Edges (NSWE) gives another order."
    grid.note("assumed-columns", f"there is no header, so we read column {read_as}. {mend}")
    return layout


def _words(lines: list[Line], column: int) -> list[str]:
    return [kind_name(line[column]) for line in lines if line[column]]


def _looks_like_header(lines: list[Line]) -> bool:
    """A first row of different words, none of which comes again."""
    first = [kind_name(cell) for cell in lines[0].cells if cell]
    if len(lines) < 2 or len(set(first)) < len(first) or any(map(could_be_count, first)):
        return False
    if len(first) == 1:
        return not is_packed([line[lines[0].filled[0]] for line in lines])
    if any(is_packed([line[column] for line in lines]) for column in lines[0].filled[:MOST_COLUMNS]):
        return False
    return set(first).isdisjoint(kind_name(cell) for line in lines[1:] for cell in line.cells)


def _count_columns(lines: list[Line], layout: Layout) -> list[int]:
    filled = sorted({column for line in lines for column in line.filled} - set(layout.columns.values()))
    return [column for column in filled if all(map(could_be_count, _words(lines, column)))]


def _find_columns(layout: Layout, lines: list[Line], reading: Reading) -> None:
    """The plain shapes: four sides in a run or packed in one column, and perhaps a name and a count."""
    columns = layout.columns
    free = sorted({column for line in lines for column in line.filled} - set(columns.values()))
    if len(free) > MOST_COLUMNS:
        raise _unclear(layout, "it is not plain which column is which")
    packed = [column for column in free if is_packed([line[column] for line in lines])]
    if len(packed) == 1 and len(free) < SIDES:
        columns["edges"] = packed[0]
    numbers = _count_columns(lines, layout)
    rest = [column for column in free if column not in (*numbers, *columns.values())]
    width = max(len(line.cells) for line in lines)
    if "name" not in reading.columns and (len(free) != SIDES or width > SIDES):
        least = 1 if numbers or len(free) != SIDES else 2
        names = [column for column in rest if _holds_names(lines, column, free, least)]
        if len(names) == 1 or (names and len(rest) == SIDES + 1 and names[0] == rest[0]):
            columns["name"] = rest.pop(rest.index(names[0]))
    if not rest and "edges" not in columns:  # the kinds are digits
        rest, numbers = numbers, []
    if len(numbers) == 1 and "count" not in reading.columns:
        if is_numbering(_words(lines, numbers[0])):
            raise _unclear(layout, f"column {layout.label(numbers[0])} may count the tiles or number them")
        columns["count"] = numbers.pop()
        unnamed = "name" not in {*columns, *reading.columns}
        if unnamed and rest and _holds_names(lines, rest[0], free, least=2):
            columns["name"] = rest.pop(0)
    if len(rest) == 6 and not numbers and not any(_holds_names(lines, column, free) for column in rest):
        raise _unclear(layout, f"it has six columns of edges. {SQUARES_ONLY[:-1]}")
    if "edges" not in columns:
        columns |= _four_sides(rest, columns, width)
    if numbers or not layout.side_columns or set(rest) - set(layout.side_columns):
        raise _unclear(layout, "it is not plain which column is which")
    if len(free) == SIDES and _holds_names(lines, layout.side_columns[0], free, least=3):
        raise _unclear(layout, f"column {layout.label(layout.side_columns[0])} may hold names or edges")
    layout.columns = dict(sorted(columns.items(), key=lambda item: item[1]))


def _four_sides(filled: list[int], taken: dict[str, int], width: int) -> dict[str, int]:
    """Four columns side by side that take in all of `filled`, if there is just one way to choose them."""
    last = max(filled, default=0)
    runs = [range(first, first + SIDES) for first in range(width - SIDES + 1)]
    runs = [run for run in runs if set(filled) <= set(run) and set(run).isdisjoint(taken.values())]
    if not filled or not runs or (len(runs) > 1 and last - filled[0] < SIDES - 1 and runs[0][0] > len(taken)):
        return {}
    return dict(zip(SIDE_NAMES, runs[0], strict=True))


def _holds_names(lines: list[Line], column: int, columns: list[int], least: int = 1) -> bool:
    """Every row has a word there, they mostly differ, and they are mostly not kinds."""
    words = _words(lines, column)
    elsewhere = {word for other in columns if other != column for word in _words(lines, other)}
    own = set(words) - elsewhere
    return len(words) == len(lines) >= least and 2 * len(own) > len(words) and "|" not in "".join(own)


def _unclear(layout: Layout, cause: str) -> InputError:
    problem = f"no row is a header with {listed(SIDE_NAMES)}, and {cause}. Add one, or say which is which."
    return layout.question(problem, SIDE_NAMES, OTHER_ANSWERS)

"""Lists with no header that we know: read only where the meaning is plain, or `columns` gives it."""

from collections.abc import Mapping

from ..edges import kind_name
from ..errors import InputError, Notice, listed
from ..formulas import Number
from ..square import SIDE_NAMES, SIDES
from .cells import could_be_count, is_comment, is_numbering, is_total
from .grid import Grid, Line
from .headed import layout_under
from .layout import Layout, given_columns
from .options import Reading, how_to_name
from .packed import SQUARES_ONLY, is_packed

MOST_COLUMNS = 8  # a name, a count and six sides, which are refused by name


def layout_without_header(grid: Grid, reading: Reading, parameters: Mapping[str, Number]) -> Layout:
    lines = _table(grid)
    if _looks_like_header(lines):
        layout = layout_under(lines[0], grid, reading, parameters) if reading.columns else None
        if layout is None:
            raise _unclear(grid, lines[1:], f"row {lines[0].number} seems to be a header, in unknown words")
        text = f"{grid.source}: row {lines[0].number} is read as the header."
        layout.notices.append(Notice("assumed-header", text, warning=False))
        return layout
    layout = Layout(grid, None)
    layout.columns = given_columns(layout, reading)
    if "edges" in layout.columns or layout.columns.keys() >= set(SIDE_NAMES):
        if "count" not in reading.columns and (counts := _count_columns(lines, layout)):
            raise _unclear(
                grid, lines, f"column {layout.label(counts[0])} may hold counts (if not: count=none)"
            )
        return layout
    _find_columns(layout, lines, reading)
    read_as = listed(f"{layout.label(column)} as {name}" for name, column in layout.columns.items())
    setting = how_to_name({name: str(column + 1) for name, column in layout.columns.items()})
    text = f"{grid.source} has no header, so we read column {read_as}. Add a header, or give {setting}."
    layout.notices.append(Notice("assumed-columns", text))
    return layout


def _table(grid: Grid) -> list[Line]:
    """The rows that show the table's shape: not comments, titles or totals."""
    lines = [line for line in grid.lines if not (is_comment(line) or is_total(line[line.filled[0]]))]
    wide = [line for line in lines if len(line.filled) > 1]
    return (wide if 2 * len(wide) >= len(lines) else lines) or grid.lines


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
    grid, columns = layout.grid, layout.columns
    free = sorted({column for line in lines for column in line.filled} - set(columns.values()))
    if len(free) > MOST_COLUMNS:
        raise _unclear(grid, lines, "it is not plain which column is which")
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
            raise _unclear(
                grid, lines, f"column {layout.label(numbers[0])} may count the tiles or number them"
            )
        columns["count"] = numbers.pop()
        if (
            "name" not in {*columns, *reading.columns}
            and rest
            and _holds_names(lines, rest[0], free, least=2)
        ):
            columns["name"] = rest.pop(0)
    if len(rest) == 6 and not numbers and not any(_holds_names(lines, column, free) for column in rest):
        raise _unclear(grid, lines, f"it has six columns of edges. {SQUARES_ONLY[:-1]}")
    if "edges" not in columns:
        columns |= _four_sides(rest, columns, width)
    if numbers or not layout.side_columns or set(rest) - set(layout.side_columns):
        raise _unclear(grid, lines, "it is not plain which column is which")
    if len(free) == SIDES and any(
        _holds_names(lines, column, free, least=3) for column in layout.side_columns[:1]
    ):
        raise _unclear(grid, lines, f"column {layout.label(layout.side_columns[0])} may hold names or edges")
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


def _unclear(grid: Grid, lines: list[Line], cause: str) -> InputError:
    width = max(SIDES, *(len(line.cells) for line in lines))
    names = ("name", "count", *SIDE_NAMES)[-width:]
    example = how_to_name({name: str(number) for number, name in enumerate(names, 1)})
    return InputError(
        f"{grid.source}: no row is a header with north, east, south and west, and {cause}. "
        "Add a header row such as name,count,north,east,south,west, "
        f"or give each column's number, in this form: {example}."
    )

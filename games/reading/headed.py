"""Lists with a header: the columns that its words point to."""

from collections.abc import Mapping, Sequence
from itertools import count, takewhile

from ..errors import at, listed
from ..formulas import Number
from ..square import SIDE_NAMES, SIDES
from . import headers
from .count_column import check_count_for_numbering, find_unnamed_count, likely_counts
from .grid import MERGED, Grid, Line
from .header_row import heads_sides, with_upper_headings
from .headers import COLUMN_WORDS, header_word
from .layout import LANES_IN_ONE_CELL, OTHER_ANSWERS, SIDES_FORM, Layout, given_columns
from .options import Reading, how_to_name
from .packed import SQUARES_ONLY, is_packed, kinds_in
from .side_order import CLOCKWISE, heads_by_order, order_under


def layout_under(header: Line, grid: Grid, reading: Reading, parameters: Mapping[str, Number]) -> Layout:
    layout = Layout(grid, with_upper_headings(header, grid))
    layout.columns = given_columns(layout, reading)
    words = {
        column: header_word(layout.heading(column))
        for column in range(max(len(line.cells) for line in grid.lines))
        if column not in layout.columns.values()
    }
    if not layout.side_columns:
        _refuse_six_sides(layout, words)
    if not layout.side_columns and not heads_sides(header):
        _find_column(layout, "edges", COLUMN_WORDS["edges"], words)
    if "edges" not in layout.columns:
        _find_sides(layout, words)
    if "count" not in reading.columns:
        _take_column(layout, "count", likely_counts(layout, _unused(layout, words), parameters))
    for name in sorted(COLUMN_WORDS, key=lambda name: name == "name"):  # the name takes what is left
        if name not in (*reading.columns, "edges", "count"):
            _find_column(layout, name, COLUMN_WORDS[name], _unused(layout, words))
    if "edges" in layout.columns:
        _find_order(layout)
    elif not layout.side_columns:
        _find_packed_sides(layout, _unused(layout, words))
    missing = [side for side in SIDE_NAMES if side not in layout.columns]
    if missing and "edges" not in layout.columns:
        problem = f"there is no column for the {listed(missing)} side. Head one so, or say which it is."
        raise layout.question(problem, missing, OTHER_ANSWERS * (len(missing) == SIDES))
    _refuse_merged_sides(layout, header, reading)
    if "count" in layout.columns and "count" not in reading.columns:
        check_count_for_numbering(layout)
    elif "count" not in reading.columns:
        find_unnamed_count(layout, _unused(layout, words))
    if "name" not in {*layout.columns, *reading.columns} and _unused(layout, words).get(0) == "":
        layout.columns["name"] = 0  # row headings, under an empty corner
    return layout


def _unused(layout: Layout, words: dict[int, str]) -> dict[int, str]:
    return {column: word for column, word in words.items() if column not in layout.columns.values()}


def _refuse_six_sides(layout: Layout, words: dict[int, str]) -> None:
    corners = [column for column, word in words.items() if word in headers.CORNERS]
    beyond = [column for column, word in words.items() if word in headers.SIXTH_SIDES]
    if len(corners) == SIDES and layout.header and heads_sides(layout.header):
        text = f"columns {layout.labels(corners)} are left out: tiles match by sides, not corners."
        layout.grid.note("corners-left-out", text)
    elif len(corners) > 1 or beyond:
        problem = f"{SQUARES_ONLY} See columns {layout.labels(corners + beyond)}."
        raise layout.question(f"{problem} If they are square, which are their sides?", SIDE_NAMES)


def _find_sides(layout: Layout, words: dict[int, str]) -> None:
    wanted = [side for side, name in enumerate(SIDE_NAMES) if name not in layout.columns]
    whole = [sides for sides in headers.SIDE_SETS if all(sides[side] in words.values() for side in wanted)]
    whole = [sides for sides in whole if sides != headers.PORTUGUESE_INITIALS] or whole  # L may be a level
    for side in wanted:
        known = [sides[side] for sides in whole or headers.MIXABLE_SIDES]
        _find_column(layout, SIDE_NAMES[side], known, _unused(layout, words))
    if wanted and whole and whole[0] in headers.NUMBERED_SIDES:
        text = f"columns {layout.labels(layout.side_columns)} are read as {listed(SIDE_NAMES)}."
        mend = f"If they do not go clockwise, give their numbers, in this form: {SIDES_FORM}."
        layout.grid.note("assumed-columns", f"{text} {mend}", warning=False)


def _find_column(layout: Layout, name: str, known: Sequence[str], words: dict[int, str]) -> None:
    found = [
        column
        for column, word in words.items()
        if word in known or (name == "edges" and heads_by_order(layout.heading(column)))
    ]
    if name == "name":
        found = [c for c in found if words[c] not in headers.VAGUE_NAMES or _all_differ(layout, c)]
        found = sorted(found, key=lambda column: known.index(words[column]))[:1]
    _take_column(layout, name, found)


def _take_column(layout: Layout, name: str, found: list[int]) -> None:
    if len({tuple(line[column] for line in layout.body) for column in found}) > 1:
        raise layout.question(f"columns {layout.labels(found)} could each be {name}. Which is?", [name])
    if found:
        layout.columns[name] = found[0]


def _all_differ(layout: Layout, column: int) -> bool:
    """Whether no word in the column stands beside two different tiles."""
    lines = [line for line in layout.body if line[column]]
    tiles = {(line[column], *(line[side].lower() for side in layout.side_columns)) for line in lines}
    return len(tiles) == len({line[column] for line in lines})


def _find_packed_sides(layout: Layout, words: dict[int, str]) -> None:
    """With no header for any side, one column whose cells all look like CRFR must be the sides."""
    columns = [*words, *([layout.columns["name"]] if "name" in layout.columns else [])]
    lines = [line for line in layout.body if len(line.filled) > 1] or layout.body
    found = [column for column in columns if is_packed([line[column] for line in lines])]
    if len(found) == 1:
        layout.columns["edges"] = found[0]
        _find_order(layout)
        text = f"column {layout.label(found[0])} is read as the four sides: {layout.order_in_words}."
        confirm = how_to_name({"edges": layout.handle(found[0])})
        layout.grid.note("assumed-columns", f"{text} If that is right, {confirm} ends this warning.")


def _find_order(layout: Layout) -> None:
    column = layout.columns["edges"]
    place = f"column {layout.label(column)}"
    with at(f"{layout.grid.source}, {place}"):
        layout.order = order_under(layout.heading(column), kinds_in(layout.tile_cells(column)))
    if layout.order != CLOCKWISE:
        text = f"by its header, each cell is read as {layout.order_in_words}."
        mend = "If they go clockwise from north, head the column just Edges."
        layout.grid.note("side-order", f"{text} {mend}", place, warning=False)


def _refuse_merged_sides(layout: Layout, header: Line, reading: Reading) -> None:
    """Under a header that spans several filled columns lie lanes, of which we would read only the first."""
    above = [line for line in layout.grid.lines if line.number < header.number]
    for side in SIDE_NAMES:
        if side in layout.columns and side not in reading.columns:
            beside = takewhile(lambda column: header[column] is MERGED, count(layout.columns[side] + 1))
            # A column with a heading higher up is merged downwards, not with the side.
            lanes = takewhile(lambda column: not any(line[column] for line in above), beside)
            if any(map(layout.tile_cells, lanes)):
                raise layout.refusal(
                    f"the header of column {layout.label(layout.columns[side])} is merged over several "
                    f"columns. {LANES_IN_ONE_CELL} If not, unmerge it and give each its own header."
                )

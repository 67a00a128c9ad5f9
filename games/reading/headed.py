"""Lists with a header: the columns that its words point to."""

from collections.abc import Mapping, Sequence
from itertools import count, takewhile

from ..errors import Notice, at, listed
from ..formulas import Number
from ..square import SIDE_NAMES, SIDES
from .count_column import check_count_for_numbering, find_unnamed_count, likely_counts
from .grid import MERGED, Grid, Line
from .header_row import heads_sides, with_upper_headings
from .headers import (
    COLUMN_WORDS,
    CORNERS,
    MIXABLE_SIDES,
    NUMBERED_SIDES,
    PORTUGUESE_INITIALS,
    SIDE_SETS,
    SIXTH_SIDES,
    VAGUE_NAMES,
    header_word,
)
from .layout import LANES_IN_ONE_CELL, Layout, given_columns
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
    _check_sides(layout)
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
    corners = [column for column, word in words.items() if word in CORNERS]
    beyond = [column for column, word in words.items() if word in SIXTH_SIDES]
    if len(corners) == SIDES and layout.header and heads_sides(layout.header):
        text = (
            f"columns {listed(map(layout.label, corners))} are left out: tiles match by sides, not corners."
        )
        layout.notices.append(Notice("corners-left-out", f"{layout.grid.source}: {text}"))
    elif len(corners) > 1 or beyond:
        raise layout.refusal(
            f"{SQUARES_ONLY} See columns {listed(map(layout.label, corners + beyond))}. "
            f"If they are square, name their four sides, in this form: {how_to_name(_example_sides(layout))}."
        )


def _find_sides(layout: Layout, words: dict[int, str]) -> None:
    wanted = [side for side, name in enumerate(SIDE_NAMES) if name not in layout.columns]
    whole = [sides for sides in SIDE_SETS if all(sides[side] in words.values() for side in wanted)]
    whole = [sides for sides in whole if sides != PORTUGUESE_INITIALS] or whole  # L may be a length or level
    for side in wanted:
        known = [sides[side] for sides in whole or MIXABLE_SIDES]
        _find_column(layout, SIDE_NAMES[side], known, _unused(layout, words))
    if wanted and whole and whole[0] in NUMBERED_SIDES:
        text = (
            f"columns {listed(map(layout.label, layout.side_columns))} are read as north, east, south and "
            f"west. If they do not go clockwise, say so: {how_to_name(_example_sides(layout))}."
        )
        layout.notices.append(Notice("assumed-columns", f"{layout.grid.source}: {text}", warning=False))


def _find_column(layout: Layout, name: str, known: Sequence[str], words: dict[int, str]) -> None:
    found = [column for column, word in words.items() if word in known]
    if name == "edges":
        found += [
            column for column in words if heads_by_order(layout.heading(column)) and column not in found
        ]
    if name == "name":
        found = [
            column for column in found if words[column] not in VAGUE_NAMES or _all_differ(layout, column)
        ]
        found = sorted(found, key=lambda column: known.index(words[column]))[:1]
    _take_column(layout, name, found)


def _take_column(layout: Layout, name: str, found: list[int]) -> None:
    if len({tuple(line[column] for line in layout.body) for column in found}) > 1:
        raise layout.refusal(
            f"columns {listed(map(layout.label, found))} could each be {name}. "
            f"Say which: {how_to_name({name: layout.handle(found[0])})}."
        )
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
        order = listed(SIDE_NAMES[side] for side in layout.order)
        text = (
            f"column {layout.label(found[0])} is read as the four sides: {order}. "
            f"To confirm it, give {how_to_name({'edges': layout.handle(found[0])})}."
        )
        layout.notices.append(Notice("assumed-columns", f"{layout.grid.source}: {text}"))


def _find_order(layout: Layout) -> None:
    column = layout.columns["edges"]
    place = f"{layout.grid.source}, column {layout.label(column)}"
    with at(place):
        layout.order = order_under(layout.heading(column), kinds_in(layout.tile_cells(column)))
    if layout.order != CLOCKWISE:
        text = (
            f"by its header, each cell is read as {listed(SIDE_NAMES[side] for side in layout.order)}. "
            "If they go clockwise from north, head the column just Edges."
        )
        layout.notices.append(Notice("side-order", f"{place}: {text}", warning=False))


def _check_sides(layout: Layout) -> None:
    missing = [side for side in SIDE_NAMES if side not in layout.columns]
    if missing and "edges" not in layout.columns:
        example = {side: handle for side, handle in _example_sides(layout).items() if side in missing}
        guess = " That only guesses which header is which side, so check each." * (len(missing) > 1)
        packed = " For one column that holds all four sides, give edges= instead." * (len(missing) == SIDES)
        raise layout.refusal(
            f"there is no column for the {listed(missing)} side. Head one with each side's name, "
            f"or say which it is, like this: {how_to_name(example)}.{guess}{packed}"
        )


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


def _example_sides(layout: Layout) -> dict[str, str]:
    """A `columns` setting to adapt: the sides that are known, and unused columns for the others."""
    filled = layout.header.filled if layout.header else []
    others = {word for name in ("name", "count", "start", "points", "tags") for word in COLUMN_WORDS[name]}
    spare = (
        layout.handle(column)
        for column in filled
        if column not in layout.columns.values() and header_word(layout.heading(column)) not in others
    )
    return {
        side: layout.handle(layout.columns[side]) if side in layout.columns else next(spare, "HEADER")
        for side in SIDE_NAMES
    }

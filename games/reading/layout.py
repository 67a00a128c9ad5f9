"""Which column of a grid holds what."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..edges import kind_name
from ..errors import InputError, Notice, did_you_mean, listed, quoted
from ..square import SIDE_NAMES, SIDES
from .cells import could_be_count, is_numbering, is_whole_number, mostly_runs_on
from .grid import Grid, Line, column_letter
from .header_row import NO_COLUMN, heads_sides, with_upper_headings
from .headers import (
    COLUMN_WORDS,
    CORNERS,
    MIXABLE_SIDES,
    NOT_A_COUNT,
    NUMBER_WORDS,
    NUMBERED_SIDES,
    SIDE_SETS,
    SIXTH_SIDES,
    VAGUE_NAMES,
    header_word,
    packed_order,
)
from .options import Reading, how_to_name
from .packed import SQUARES_ONLY, is_packed


@dataclass
class Layout:
    grid: Grid
    header: Line | None
    columns: dict[str, int] = field(default_factory=dict)  # our name for a column: its place, from 0
    notices: list[Notice] = field(default_factory=list)

    @property
    def body(self) -> list[Line]:
        return [line for line in self.grid.lines if not self.header or line.number > self.header.number]

    @property
    def side_columns(self) -> list[int]:
        return [self.columns[name] for name in (*SIDE_NAMES, "edges") if name in self.columns]

    def cell(self, line: Line, name: str) -> str:
        """The line's cell in the column that we call `name`; empty if there is no such column."""
        return line[self.columns[name]] if name in self.columns else ""

    def heading(self, column: int) -> str:
        return " ".join(self.header[column].split()) if self.header else ""

    def label(self, column: int) -> str:
        """A column as messages name it: C ('north')."""
        heading = self.heading(column)
        return column_letter(column) + (f" ({quoted(heading)})" if heading else "")

    def handle(self, column: int) -> str:
        """A column as the `columns` setting names it."""
        heading = self.heading(column)
        once = self.header and [kind_name(cell) for cell in self.header.cells].count(kind_name(heading)) == 1
        return heading if once and heading.replace(" ", "").isalpha() else str(column + 1)

    def refusal(self, problem: str) -> InputError:
        row = f", row {self.header.number}" if self.header else ""
        return InputError(f"{self.grid.source}{row}: {problem}")


def layout_under(header: Line, grid: Grid, reading: Reading) -> Layout:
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
    for name in sorted(COLUMN_WORDS, key=lambda name: name == "name"):  # the name takes what is left
        if name not in (*reading.columns, "edges"):
            _find_column(layout, name, COLUMN_WORDS[name], _unused(layout, words))
    if not layout.side_columns:
        _find_packed_sides(layout, _unused(layout, words))
    _check_sides(layout)
    if "count" not in {*layout.columns, *reading.columns}:
        _find_unnamed_count(layout, _unused(layout, words))
    if "name" not in {*layout.columns, *reading.columns} and _unused(layout, words).get(0) == "":
        layout.columns["name"] = 0  # row headings, under an empty corner
    return layout


def given_columns(layout: Layout, reading: Reading) -> dict[str, int]:
    columns: dict[str, int] = {}
    for name, given in reading.columns.items():
        if given.lower() not in NO_COLUMN:
            column = column_named(layout, given)
            if same := [
                other for other in columns if columns[other] == column and "name" not in (name, other)
            ]:
                raise layout.refusal(
                    f"columns gives column {layout.label(column)} to both {same[0]} and {name}. Change one."
                )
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
        raise layout.refusal(
            f"several columns are headed {quoted(given)}. Name one by its number: {numbers}."
        )
    if not found:
        known = [heading for heading in headings if heading]
        others = (
            f" The headers are {listed(map(quoted, known), 12)}." if known else " Give its number, from 1."
        )
        raise layout.refusal(f"no column is headed {quoted(given)}.{did_you_mean(given, known) or others}")
    return found[0]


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
            f"If they are square, name their four sides: {how_to_name(_example_sides(layout))}."
        )


def _find_sides(layout: Layout, words: dict[int, str]) -> None:
    wanted = [side for side, name in enumerate(SIDE_NAMES) if name not in layout.columns]
    whole = [sides for sides in SIDE_SETS if all(sides[side] in words.values() for side in wanted)]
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
        found += [column for column in words if packed_order(layout.heading(column)) and column not in found]
    if name == "name":
        found = [
            column for column in found if words[column] not in VAGUE_NAMES or _all_differ(layout, column)
        ]
        found = sorted(found, key=lambda column: known.index(words[column]))[:1]
    if name == "count":  # 'Tiles' heads names as often as counts
        found = [
            column for column in found if words[column] not in VAGUE_NAMES or _has_numbers(layout, column)
        ]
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


def _has_numbers(layout: Layout, column: int) -> bool:
    return any(is_whole_number(line[column]) for line in layout.body)


def _find_packed_sides(layout: Layout, words: dict[int, str]) -> None:
    """With no header for any side, one column whose cells all look like CRFR must be the sides."""
    columns = [*words, *([layout.columns["name"]] if "name" in layout.columns else [])]
    lines = [line for line in layout.body if len(line.filled) > 1] or layout.body
    found = [column for column in columns if is_packed([line[column] for line in lines])]
    if len(found) == 1:
        layout.columns["edges"] = found[0]
        text = (
            f"column {layout.label(found[0])} is read as the four sides, clockwise from north. "
            f"To confirm it, give {how_to_name({'edges': layout.handle(found[0])})}."
        )
        layout.notices.append(Notice("assumed-columns", f"{layout.grid.source}: {text}"))


def _check_sides(layout: Layout) -> None:
    missing = [side for side in SIDE_NAMES if side not in layout.columns]
    if missing and "edges" not in layout.columns:
        example = {side: handle for side, handle in _example_sides(layout).items() if side in missing}
        packed = " For one column that holds all four sides, give edges= instead." * (len(missing) == SIDES)
        raise layout.refusal(
            f"there is no column for the {listed(missing)} side. Head one with each side's name, "
            f"or say which it is, like this: {how_to_name(example)}.{packed}"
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


def _find_unnamed_count(layout: Layout, words: dict[int, str]) -> None:
    """With no header for a count, each row is one tile, unless a column of numbers may be the count."""
    lines = [line for line in layout.body if any(line[column] for column in layout.side_columns)]
    for column, word in words.items():
        cells = [line[column] for line in lines if line[column]]
        numbers = [cell for cell in cells if could_be_count(cell)]
        if word in NOT_A_COUNT or 2 * len(numbers) <= len(cells) or is_numbering(numbers):
            continue
        if word in NUMBER_WORDS and len(set(numbers)) < len(numbers) and not mostly_runs_on(numbers):
            layout.columns["count"] = column
            text = f"{layout.grid.source}: column {layout.label(column)} is read as the counts."
            layout.notices.append(Notice("assumed-columns", text, warning=False))
            return
        raise layout.refusal(
            f"no column is headed count, and column {layout.label(column)} holds numbers. If they are "
            f"counts, give {how_to_name({'count': layout.handle(column)})}. If each row is one tile, "
            "give count=none in the same way."
        )

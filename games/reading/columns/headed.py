"""Lists with a header: the columns that its words point to, and counts as opposed to tiles' numbers."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count, takewhile

from ...errors import InputError, at, listed
from ...formulas import Number
from ...shapes import DOMINO, HEX, SQUARE
from ..cells import could_be_count, is_numbering, read_count, read_number, steps
from ..options import how_to_name
from ..questions import columns_form
from ..sheets.sheet import MERGED, BadCell, SheetRow
from .header_words import (
    COLUMN_WORDS,
    CORNERS,
    FRENCH_WEST,
    MIXABLE_SIDES,
    NAMES_OR_COUNTS,
    NOT_A_COUNT,
    NOTES_OR_COUNTS,
    NUMBER_WORDS,
    NUMBERED_SIDES,
    PORTUGUESE_INITIALS,
    SIDE_SETS,
    SIXTH_SIDES,
    SPANISH_WEST,
    VAGUE_COUNTS,
    VAGUE_NAMES,
    has_unit,
    header_word,
)
from .layout import LANES_IN_ONE_CELL, OTHER_ANSWERS, Layout, heads_sides
from .packed_sides import CLOCKWISE, SQUARES_ONLY, heads_by_order, is_packed, kinds_in, order_under

_LONG_RUN = 8  # counts seldom rise by one for so many rows, and fewer single tiles hardly make a deck


def find_headed_columns(layout: Layout, header: SheetRow) -> None:
    given = layout.reading.columns
    for shape in (HEX, DOMINO):
        if not layout.side_columns and set(layout.unused.values()).issuperset(shape.columns):
            layout.shape = shape
            for name in shape.columns:
                _find_column(layout, name, [name])
    if not layout.side_columns:
        _refuse_six_sides(layout, header)
    if not layout.side_columns and not heads_sides(header):
        _find_column(layout, "edges", COLUMN_WORDS["edges"])
    if "edges" not in layout.columns and layout.shape == SQUARE:
        _find_sides(layout)
    if "count" not in given:
        _take_column(layout, "count", likely_counts(layout))
    for name in sorted(COLUMN_WORDS, key=lambda name: name == "name"):  # the name takes what is left
        if name not in (*given, "edges", "count"):
            _find_column(layout, name, COLUMN_WORDS[name])
    if "edges" in layout.columns:
        _find_order(layout)
    elif not layout.side_columns:
        _find_packed_sides(layout)
    missing = [side for side in layout.shape.columns if side not in layout.columns]
    if missing and "edges" not in layout.columns:
        problem = f"there is no column for the {listed(missing)} side. Head one so, or say which it is."
        raise layout.question(problem, missing, OTHER_ANSWERS * (len(missing) == SQUARE.sides))
    _refuse_merged_sides(layout, header)
    if "count" not in given:
        (check_count_for_numbering if "count" in layout.columns else find_unnamed_count)(layout)
    if "name" not in {*layout.columns, *given} and layout.unused.get(0) == "":
        layout.columns["name"] = 0  # row headings, under an empty corner


def _refuse_six_sides(layout: Layout, header: SheetRow) -> None:
    corners = [column for column, word in layout.unused.items() if word in CORNERS]
    beyond = [column for column, word in layout.unused.items() if word in SIXTH_SIDES]
    if len(corners) == SQUARE.sides and heads_sides(header):
        text = f"columns {layout.labels(corners)} are left out: tiles match by sides, not corners."
        layout.sheet.note("corners-left-out", text)
    elif len(corners) > 1 or beyond:
        problem = f"{SQUARES_ONLY} See columns {layout.labels(corners + beyond)}."
        raise layout.question(f"{problem} If they are square, which are their sides?", SQUARE.side_names)


def _find_sides(layout: Layout) -> None:
    words = layout.unused.values()
    wanted = [side for side, name in enumerate(SQUARE.side_names) if name not in layout.columns]
    whole = [sides for sides in SIDE_SETS if all(sides[side] in words for side in wanted)]
    whole = [sides for sides in whole if sides != PORTUGUESE_INITIALS] or whole  # L may be a level
    for side in wanted:
        _find_column(layout, SQUARE.side_names[side], [sides[side] for sides in whole or MIXABLE_SIDES])
    if wanted and whole and whole[0] in NUMBERED_SIDES:
        text = f"columns {layout.labels(layout.side_columns)} are read as {listed(SQUARE.side_names)}."
        form = columns_form(SQUARE.side_names)
        mend = f"If they do not go clockwise, give their numbers, in this form: {form}."
        layout.sheet.note("assumed-columns", f"{text} {mend}", warning=False)


def _find_column(layout: Layout, name: str, known: Sequence[str]) -> None:
    words = layout.unused
    found = [c for c in words if words[c] in known or (name == "edges" and heads_by_order(layout.heading(c)))]
    if name == "name":
        found = [c for c in found if words[c] not in VAGUE_NAMES or _all_differ(layout, c)]
        found = sorted(found, key=lambda column: known.index(words[column]))[:1]
    _take_column(layout, name, found)


def _take_column(layout: Layout, name: str, found: list[int]) -> None:
    if len({tuple(row[column] for row in layout.body) for column in found}) > 1:
        raise layout.question(f"columns {layout.labels(found)} could each be {name}. Which is?", [name])
    if found:
        layout.columns[name] = found[0]


def _all_differ(layout: Layout, column: int) -> bool:
    """Whether no word in the column stands beside two different tiles."""
    rows = [row for row in layout.body if row[column]]
    tiles = {(row[column], *(row[side].lower() for side in layout.side_columns)) for row in rows}
    return len(tiles) == len({row[column] for row in rows})


def _find_packed_sides(layout: Layout) -> None:
    """With no header for any side, one column whose cells all look like CRFR must be the sides."""
    columns = [*layout.unused, *([layout.columns["name"]] if "name" in layout.columns else [])]
    rows = [row for row in layout.body if len(row.filled) > 1] or layout.body
    found = [column for column in columns if is_packed([row[column] for row in rows])]
    if len(found) == 1:
        layout.columns["edges"] = found[0]
        _find_order(layout)
        text = f"column {layout.label(found[0])} is read as the four sides: {layout.order_in_words}."
        confirm = how_to_name({"edges": str(found[0] + 1)})
        layout.sheet.note("assumed-columns", f"{text} If that is right, {confirm} ends this warning.")


def _find_order(layout: Layout) -> None:
    column = layout.columns["edges"]
    place = f"column {layout.label(column)}"
    with at(f"{layout.sheet.source}, {place}"):
        layout.order = order_under(layout.heading(column), kinds_in(layout.tile_cells(column)))
    if layout.order != CLOCKWISE:
        text = f"by its header, each cell is read as {layout.order_in_words}."
        mend = "If they go clockwise from north, head the column just Edges."
        layout.sheet.note("side-order", f"{text} {mend}", place, warning=False)


def _refuse_merged_sides(layout: Layout, header: SheetRow) -> None:
    """Under a header that spans several filled columns lie lanes, of which we would read only the first."""
    above = [row for row in layout.sheet.rows if row.number < header.number]
    for side in SQUARE.side_names:
        if side in layout.columns and side not in layout.reading.columns:
            beside = takewhile(lambda column: header[column] is MERGED, count(layout.columns[side] + 1))
            # A column with a heading higher up is merged downwards, not with the side.
            lanes = takewhile(lambda column: not any(row[column] for row in above), beside)
            if any(map(layout.tile_cells, lanes)):
                label, mend = layout.label(layout.columns[side]), "If not, unmerge it and head each column."
                problem = f"the header of column {label} is merged over several columns."
                raise layout.refusal(f"{problem} {LANES_IN_ONE_CELL} {mend}")


def likely_counts(layout: Layout) -> list[int]:
    """The unused columns that may hold the counts, plain headers first. Several need a question."""
    words, plain, vague, wordy = layout.unused, [], [], []
    for column, word in words.items():
        if word not in COLUMN_WORDS["count"] or has_unit(layout.heading(column)):
            continue
        if word == "nombre" and _west(layout) in SPANISH_WEST:
            continue
        cells = layout.tile_cells(column)
        counts = sum(_is_meant_as_count(cell, layout.parameters) for cell in cells)
        if word in VAGUE_COUNTS:
            vague += [column] * (2 * counts > len(cells))
        elif counts:
            plain.append(column)
        elif word not in NOTES_OR_COUNTS:
            wordy.append(column)
    if plain:
        vague = [column for column in vague if words[column] not in NAMES_OR_COUNTS]
    found = (plain or wordy) + vague  # 'two' under Qty is refused later, by its place
    return [c for c in found if c not in vague or not _is_plain_numbering(layout.tile_cells(c))] or found


def _is_meant_as_count(cell: str, parameters: Mapping[str, Number]) -> bool:
    """A number, a formula or a spreadsheet's error, but not a tile's number such as 2-1."""
    if could_be_count(cell) or isinstance(cell, BadCell):
        return True
    with suppress(InputError):
        read_count(cell, parameters)
        return not re.fullmatch(r"\d+[-/]\d+", cell)
    return False


def _west(layout: Layout) -> str:
    """The west side's header, which tells the language of a list."""
    return header_word(layout.heading(layout.columns["west"])) if "west" in layout.columns else ""


def check_count_for_numbering(layout: Layout) -> None:
    """Warns of counts that run on as tile numbers do, and asks where a vague header leaves it open."""
    column = layout.columns["count"]
    word, numbers = header_word(layout.heading(column)), _numbers(layout, column)
    # Could the column be what the tiles are called? In French, nombre cannot.
    names = "name" not in layout.columns and not (word == "nombre" and _west(layout) in FRENCH_WEST)
    vague = word in VAGUE_COUNTS
    if _is_long_run(numbers) or (vague and names and _is_plain_numbering(numbers)):
        as_counts, as_numbers = (how_to_name({"count": given}) for given in (str(column + 1), "none"))
        reading = f"it is read as counts. To confirm that, give {as_counts}; if not, {as_numbers}"
        if vague:
            layout.columns.setdefault("name", layout.columns.pop("count"))
            reading = f"each row is read as one tile. To confirm that, give {as_numbers}; if not, {as_counts}"
        text = f"column {layout.label(column)} goes up by one, as if it numbered the tiles, and {reading}."
        layout.sheet.note("count-or-number", text)
    elif vague:
        like_names = names and (word == "nombre" or len(set(numbers)) == len(numbers) > 1)
        rises = len(numbers) >= 3 and all(step > 0 for step in steps(numbers[:_LONG_RUN]))
        if like_names or word == "plattchen" or rises:
            raise layout.count_question(f"column {layout.label(column)} holds counts or tile numbers")


def find_unnamed_count(layout: Layout) -> None:
    """With no header for a count, each row is one tile, unless a column of numbers may be the count."""
    for column, word in layout.unused.items():
        numbers = [] if word in NOT_A_COUNT or has_unit(layout.heading(column)) else _numbers(layout, column)
        grams = word == "weight" and len(set(numbers)) == 1  # weights that differ may be copies
        if not numbers or grams or _is_plain_numbering(numbers):
            continue
        label = layout.label(column)
        runs_on = 2 * steps(numbers).count(1) > len(numbers) - 1  # as tiles' numbers do, set by set
        if word in NUMBER_WORDS and len(set(numbers)) < len(numbers) and not runs_on:
            layout.columns["count"] = column
            layout.sheet.note("assumed-columns", f"column {label} is read as the counts.", warning=False)
            return
        raise layout.count_question(f"no column is headed count, and column {label} holds numbers")


def _numbers(layout: Layout, column: int) -> list[str]:
    """The column's cells that could be counts, if most could."""
    cells = layout.tile_cells(column)
    numbers = [cell for cell in cells if could_be_count(cell)]
    return numbers if 2 * len(numbers) > len(cells) else []


def _is_plain_numbering(cells: list[str]) -> bool:
    """As `is_numbering`, but not a few counts that happen to be 2, 3, 4 and 5."""
    return _is_long_run(cells) or (is_numbering(cells) and not 1 < (read_number(cells[0]) or 0) < 100)


def _is_long_run(cells: list[str]) -> bool:
    """Whether many numbers go up by one, with at most one break in ten."""
    return len(cells) >= _LONG_RUN and 10 * sum(step != 1 for step in steps(cells)) <= len(cells)

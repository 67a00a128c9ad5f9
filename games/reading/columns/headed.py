"""Lists with a header: the shape and the columns that its words point to."""

from collections.abc import Sequence
from itertools import count, takewhile

from ...errors import InputError, at, listed
from ...formulas.parser import formula_name
from ...tiles.shapes import DOMINO, HEX, SQUARE, Shape
from ..header_words import (
    COLUMN_WORDS,
    CORNERS,
    HEX_COMPASS,
    HEX_LETTERS,
    HEX_NUMBERED,
    MIXABLE_SIDES,
    MORE_SIDES,
    NUMBERED_SIDES,
    PORTUGUESE_INITIALS,
    SETS_OF,
    VAGUE_NAMES,
    header_word,
    own_heading,
)
from ..options import COLUMNS, how_to_name
from ..questions import columns_form
from ..sheet import MERGED, SheetRow
from .counts import check_count_for_numbering, find_unnamed_count, likely_counts
from .halves import half_columns, paired
from .header_row import heads_sides, heads_square
from .layout import IF_HEXAGONS, LANES_IN_ONE_CELL, OTHER_ANSWERS, ListLayout
from .packed_sides import ALL_SIDES, are_sides, heads_by_order, order_under, share_kinds


def find_headed_columns(layout: ListLayout, header: SheetRow) -> None:
    given = layout.reading.columns
    if not layout.side_columns and not heads_sides(header):
        _find_column(layout, "edges", COLUMN_WORDS["edges"])
    if not layout.side_columns:
        layout.shape = _shape_headed(layout)
    if "edges" not in layout.columns:
        (_find_halves if layout.shape == DOMINO else _find_sides)(layout)
    _find_own_columns(layout)
    if "count" not in given:
        _take_column(layout, "count", likely_counts(layout))
    for name in sorted(COLUMN_WORDS, key=lambda name: name == "name"):  # the name takes what is left
        if name not in (*given, "edges", "count"):
            _find_column(layout, name, COLUMN_WORDS[name])
    if not layout.side_columns:
        _find_packed_sides(layout)
    elif "edges" in layout.columns:
        _find_order(layout, layout.columns["edges"])
    if not layout.side_columns:
        _find_six_left(layout)
    if "edges" not in layout.columns and not layout.columns.keys() >= set(layout.shape.columns):
        raise _missing_sides_question(layout)
    _refuse_merged_sides(layout, header)
    if "count" not in given:
        (check_count_for_numbering if "count" in layout.columns else find_unnamed_count)(layout)
    if "name" not in {*layout.columns, *given} and layout.unused.get(0) == "":
        layout.columns["name"] = 0  # row headings, under an empty corner


def _missing_sides_question(layout: ListLayout) -> InputError:
    shape = layout.shape_to_ask_for
    missing = [side for side in shape.columns if side not in layout.columns]
    sides = f"the {listed(missing)} side" if shape == SQUARE else listed(missing)
    problem = f"there is no column for {sides}. Head one so, or say which it is."
    if layout.side_columns:
        return layout.question(problem, missing)
    return layout.sides_question(problem, missing, OTHER_ANSWERS)


def _shape_headed(layout: ListLayout) -> Shape:
    """Asks where the header has more sides than a square, and they are not plainly a hexagon's."""
    words, hinted = layout.unused, layout.hints.shape
    six = next((sides for sides in SETS_OF[HEX] if set(sides) <= set(words.values())), [])
    corners = [column for column in words if words[column] in CORNERS]
    more = [column for column in words if words[column] in MORE_SIDES]
    is_square = heads_square(set(words.values()) - set(six if six in HEX_NUMBERED else ()))
    headed = {SQUARE: is_square, HEX: six, DOMINO: half_columns(layout.unused_headings)}
    if hinted and headed[hinted]:
        shape = hinted
    elif is_square and (len(corners) == SQUARE.sides or (len(corners) < 2 and not more)):
        shape = SQUARE
    elif six and not is_square and _are_all_sides(layout, six):
        shape = HEX
    elif hinted and not six:
        shape = DOMINO if headed[DOMINO] else hinted
    elif six or more or len(corners) > 1:
        columns = [column for column in words if words[column] in six or column in (*corners, *more)]
        raise _six_sides_question(layout, columns, IF_HEXAGONS * bool(six))
    else:
        shape = DOMINO if headed[DOMINO] else SQUARE
    if shape == SQUARE and len(corners) == SQUARE.sides:
        text = f"columns {layout.labels(corners)} are left out: tiles match by sides, not corners."
        layout.sheet.note("corners-left-out", text)
    return shape


def _six_sides_question(layout: ListLayout, columns: list[int], more: str) -> InputError:
    problem = f"columns {layout.labels(columns)} may be among the six sides of hexagons. Which are they?"
    otherwise = f"If the tiles are square, give {listed(SQUARE.columns)} instead."
    return layout.question(problem, HEX.columns, f"{otherwise} {more}")


def _are_all_sides(layout: ListLayout, six: list[str]) -> bool:
    """Whether there is no seventh, and bare letters do not stand over a name or a count."""
    words = layout.unused
    if six != HEX_LETTERS:
        return not set(MORE_SIDES).difference(six).intersection(words.values())
    columns = (layout.tile_cells(column) for column in words if words[column] in six)
    return "g" not in words.values() and share_kinds(columns)


def _find_sides(layout: ListLayout) -> None:
    shape, words = layout.shape, layout.unused.values()
    wanted = [side for side, name in enumerate(shape.columns) if name not in layout.columns]
    whole = [sides for sides in SETS_OF[shape] if all(sides[side] in words for side in wanted)]
    whole = [sides for sides in whole if sides != PORTUGUESE_INITIALS] or whole  # L may be a level
    known = whole or (MIXABLE_SIDES if shape == SQUARE else [list(shape.columns)])
    for side in wanted:
        _find_column(layout, shape.columns[side], [sides[side] for sides in known])
    if wanted and whole and whole[0] in (*NUMBERED_SIDES, *HEX_COMPASS, HEX_NUMBERED[1]):
        _note_columns(layout, "If they do not go clockwise")


def _find_halves(layout: ListLayout) -> None:
    halves = [] if layout.side_columns else half_columns(layout.unused_headings)
    for name, column in zip(DOMINO.columns, halves, strict=False):
        layout.columns[name] = column
    if halves and header_word(layout.heading(halves[0])) != DOMINO.columns[0]:
        _note_columns(layout, "If other columns hold the kinds of a domino's halves")
    for name in DOMINO.columns:
        if name not in layout.columns:
            _find_column(layout, name, [name])


def _note_columns(layout: ListLayout, doubt: str, warning: bool = False) -> None:
    shape = layout.shape
    text = f"columns {layout.labels(layout.side_columns)} are read as {listed(shape.columns)}"
    letters = f", which strands and symbols call {listed(shape.letters)}" * (shape == HEX)
    mend = f"{doubt}, give their headers, in this form: {columns_form(shape.columns)}."
    layout.sheet.note("assumed-columns", f"{text}{letters}. {mend}", warning=warning)


def _find_own_columns(layout: ListLayout) -> None:
    """Those that the rules name, and any pair for a domino's halves, are the designer's, whatever else
    their headers could mean."""
    named = set(map(formula_name, layout.reading.columns))
    pairs = paired(layout.unused_headings) if layout.shape == DOMINO else {}
    halves = {c: f"{stem}{half}" for stem in pairs if stem for half, c in enumerate(pairs[stem], 1)}
    found: dict[str, list[int]] = {}
    for column in range(layout.sheet.width):
        heading = layout.heading(column)
        name = formula_name(halves.get(column) or own_heading(heading))
        is_ours = name in COLUMNS and own_heading(heading) == heading
        if (column in halves or layout.hints.own.has(name)) and name not in named and not is_ours:
            found.setdefault(name, []).append(column)
    for name, columns in found.items():
        _take_column(layout, name, columns, layout.own)
        if header_word(layout.heading(columns[0])) in COLUMN_WORDS["points"] and "points" not in named:
            text = f"column {layout.label(columns[0])} is a symbol, since a goal names it."
            as_points = how_to_name({"points": layout.handle(columns[0])})
            mend = f"For laying a tile to earn it too, give {as_points}."
            layout.sheet.note("assumed-columns", f"{text} {mend}", warning=False)


def _find_column(layout: ListLayout, name: str, known: Sequence[str]) -> None:
    words = layout.unused
    found = [c for c in words if words[c] in known or (name == "edges" and heads_by_order(layout.heading(c)))]
    if name == "name":
        found = [c for c in found if words[c] not in VAGUE_NAMES or _all_differ(layout, c)]
        found = sorted(found, key=lambda column: known.index(words[column]))[:1]
    _take_column(layout, name, found)


def _take_column(layout: ListLayout, name: str, found: list[int], into: dict[str, int] | None = None) -> None:
    if len({tuple(row[column] for row in layout.body) for column in found}) > 1:
        raise layout.question(f"columns {layout.labels(found)} could each be {name}. Which is?", [name])
    if found:
        (layout.columns if into is None else into)[name] = found[0]


def _all_differ(layout: ListLayout, column: int) -> bool:
    """Whether no word in the column stands beside two different tiles."""
    rows = [row for row in layout.body if row[column]]
    tiles = {(row[column], *(row[side].lower() for side in layout.side_columns)) for row in rows}
    return len(tiles) == len({row[column] for row in rows})


def _find_packed_sides(layout: ListLayout) -> None:
    """With no header for any side, one column whose cells all look like CRFR must be the sides."""
    columns = [*layout.unused, *([layout.columns["name"]] if "name" in layout.columns else [])]
    rows = [row for row in layout.body if len(row.filled) > 1] or layout.body
    found = layout.packed_columns(columns, rows)
    if len(found) == 1:
        _find_order(layout, found[0])
        sides = f"the {ALL_SIDES[layout.shape]}: {layout.order_in_words}"
        text = f"column {layout.label(found[0])} is read as {sides}."
        confirm = how_to_name({"edges": layout.handle(found[0])})
        layout.sheet.note("assumed-columns", f"{text} If that is right, {confirm} ends this warning.")


def _find_six_left(layout: ListLayout) -> None:
    """Six like columns under unknown headers are asked about as a hexagon's, unless `shape` says so."""
    left = layout.free_columns(layout.body)
    if len(left) != HEX.sides or layout.hints.shape not in (None, HEX) or layout.heads_paths:
        return
    if layout.hints.shape:
        layout.columns |= zip(HEX.columns, left, strict=True)
        _note_columns(layout, "If they do not go clockwise", warning=True)
    elif share_kinds(map(layout.tile_cells, left)) and not layout.may_list_paths:
        raise _six_sides_question(layout, left, IF_HEXAGONS)


def _find_order(layout: ListLayout, column: int) -> None:
    layout.pack(column)
    place = f"column {layout.label(column)}"
    is_settled = layout.hints.shape or "edges" in layout.reading.columns
    if layout.shape == HEX and not is_settled and not are_sides(layout.tile_cells(column), HEX):
        problem = f"the cells in {place} have six parts, which may not all be sides. Which column has those?"
        raise layout.question(problem, ["edges"], IF_HEXAGONS)
    with at(f"{layout.sheet.source}, {place}"):
        layout.order = order_under(layout.heading(column), layout.tile_cells(column), layout.shape)
    if list(layout.order) != sorted(layout.order):
        text = f"by its header, each cell is read as {layout.order_in_words}."
        mend = f"If they go clockwise from {layout.shape.columns[0]}, head the column just Edges."
        layout.sheet.note("side-order", f"{text} {mend}", place, warning=False)


def _refuse_merged_sides(layout: ListLayout, header: SheetRow) -> None:
    """Under a header that spans several filled columns lie lanes, of which we would read only the first."""
    above = [row for row in layout.sheet.rows if row.number < header.number]
    for side in layout.shape.columns:
        if side in layout.columns and side not in layout.reading.columns:
            beside = takewhile(lambda column: header[column] is MERGED, count(layout.columns[side] + 1))
            # A column with a heading higher up is merged downwards, not with the side.
            lanes = takewhile(lambda column: not any(row[column] for row in above), beside)
            if any(map(layout.tile_cells, lanes)):
                label, mend = layout.label(layout.columns[side]), "If not, unmerge it and head each column."
                problem = f"the header of column {label} is merged over several columns."
                raise layout.refusal(f"{problem} {LANES_IN_ONE_CELL} {mend}")

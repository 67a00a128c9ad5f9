"""Lists with a header: the shape of their tiles, and the columns that hold the sides.

Each side has a column of its own, or else one column, which we call edges, has them all *packed* in a cell,
as in CRFR. `layout.hints.shape` is the shape that the rules state, if they do. The sets of headings are in
`header_words`.

A *part* is what a column holds, such as count or north. A *kind* is what a side shows, such as road, and a
side of several *lanes* is written like river|road.
"""

from itertools import count, takewhile

from ...errors import InputError, at, listed
from ...tiles.shapes import DOMINO, HEX, SQUARE, Shape
from ..header_words import (
    CORNERS,
    HEX_COMPASS,
    HEX_FROM_ZERO,
    HEX_LETTERS,
    HEX_NUMBERED,
    LAST_RESORT_SIDES,
    MIXABLE_SIDES,
    MORE_SIDES,
    NUMBERED_SIDES,
    SETS_OF,
    SEVENTH_LETTER,
)
from ..options import how_to_name
from ..questions import columns_form
from ..sheet import MERGED, SheetRow
from .halves import half_columns
from .header_row import heads_all_sides, heads_sides, heads_square
from .layout import IF_HEXAGONS, LANES_IN_ONE_CELL, OTHER_ANSWERS, ListLayout
from .packed_sides import ALL_SIDES, are_sides, kinds_in, share_kinds
from .side_order import stated_order

# Under these headings, a note says which column is read as which side.
_SIDES_TO_NOTE = (*NUMBERED_SIDES, *HEX_COMPASS, HEX_FROM_ZERO)
_IF_NOT_CLOCKWISE = "If they do not go clockwise"


def find_headed_sides(layout: ListLayout, header: SheetRow) -> None:
    """Set the layout's shape, and take those columns that `header` calls sides."""
    if not layout.side_columns and not heads_sides(header):
        headings = layout.unused_headings
        layout.take("edges", [column for column in headings if heads_all_sides(headings[column])])
    if not layout.side_columns:
        layout.shape = _shape_headed(layout)
    if "edges" in layout.columns:
        return
    if layout.shape == DOMINO:
        _find_halves(layout)
    else:
        _find_single_sides(layout)


def settle_sides(layout: ListLayout, header: SheetRow) -> None:
    """Finish the sides once the other parts have their columns, or raise a question.

    If no heading named a side, the cells of the columns that are left must show them.
    """
    if not layout.side_columns:
        _find_packed_sides(layout)
    elif "edges" in layout.columns:
        _take_packed_sides(layout, layout.columns["edges"])
    if not layout.side_columns:
        _find_six_left(layout)
    if not layout.has_all_sides:
        raise _missing_sides_question(layout)
    _refuse_merged_sides(layout, header)


def _shape_headed(layout: ListLayout) -> Shape:
    """Return the shape that the headings show, or raise a question.

    The rules' shape wins if the headings allow it. A square may have all four corners too, or one stray
    corner. Any other sign of more than four sides must be plainly a hexagon's six, or the designer is asked.
    """
    words = set(layout.unused.values())
    hinted = layout.hints.shape
    six_sides = next((sides for sides in SETS_OF[HEX] if words.issuperset(sides)), [])
    corners = layout.unused_under(CORNERS)
    has_all_corners = len(corners) == SQUARE.sides
    has_extra_sides = len(corners) > 1 or not words.isdisjoint(MORE_SIDES)
    # The first four of a hexagon's numbered sides are no square.
    is_square = heads_square(words - set(six_sides) if six_sides in HEX_NUMBERED else words)
    is_domino = bool(half_columns(layout.unused_headings))
    is_headed = {SQUARE: is_square, HEX: bool(six_sides), DOMINO: is_domino}

    if hinted and is_headed[hinted]:
        shape = hinted
    elif is_square and (has_all_corners or not has_extra_sides):
        shape = SQUARE
    elif six_sides and not is_square and _are_all_sides(layout, six_sides):
        shape = HEX
    elif six_sides or (has_extra_sides and not hinted):
        columns = layout.unused_under([*six_sides, *CORNERS, *MORE_SIDES])
        raise _six_sides_question(layout, columns, IF_HEXAGONS if six_sides else "")
    elif is_domino:
        shape = DOMINO
    else:
        shape = hinted or SQUARE

    if shape == SQUARE and has_all_corners:
        text = f"columns {layout.labels(corners)} are left out: tiles match by sides, not corners."
        layout.sheet.note("corners-left-out", text)
    return shape


def _are_all_sides(layout: ListLayout, six_sides: list[str]) -> bool:
    """Return whether these six headings have no seventh, and bare letters stand over edges alone."""
    if six_sides != HEX_LETTERS:
        return not layout.unused_under(set(MORE_SIDES) - set(six_sides))
    if layout.unused_under([SEVENTH_LETTER]):
        return False
    return share_kinds(map(layout.tile_cells, layout.unused_under(six_sides)))


def _find_single_sides(layout: ListLayout) -> None:
    """Take a column for each side that has none yet.

    Whole sets of headings are used if there are any, since a letter such as O means different sides in
    different sets. Otherwise a square's English words may be mixed.
    """
    shape = layout.shape
    words = layout.unused.values()
    wanted = [side for side, name in enumerate(shape.columns) if name not in layout.columns]
    whole_sets = [sides for sides in SETS_OF[shape] if all(sides[side] in words for side in wanted)]
    whole_sets = [sides for sides in whole_sets if sides not in LAST_RESORT_SIDES] or whole_sets
    known_sets = whole_sets or (MIXABLE_SIDES if shape == SQUARE else [list(shape.columns)])
    for side in wanted:
        layout.take(shape.columns[side], layout.unused_under([sides[side] for sides in known_sets]))
    if wanted and whole_sets and whole_sets[0] in _SIDES_TO_NOTE:
        _note_sides(layout, _IF_NOT_CLOCKWISE)


def _find_halves(layout: ListLayout) -> None:
    """Take a column for each half of a domino that has none yet."""
    if not layout.side_columns and (halves := half_columns(layout.unused_headings)):
        layout.columns |= zip(DOMINO.columns, halves, strict=True)
        if layout.word_over(halves[0]) != DOMINO.columns[0]:
            _note_sides(layout, "If other columns hold the kinds of a domino's halves")
    for name in DOMINO.columns:
        if name not in layout.columns:
            layout.take(name, layout.unused_under([name]))


def _find_packed_sides(layout: ListLayout) -> None:
    """Take a column for all the sides, with a warning, if it alone has cells like CRFR."""
    rows = [row for row in layout.body if len(row.filled) > 1] or layout.body  # Titles are left out.
    packed = layout.packed_columns(layout.unused_or_name, rows)
    if len(packed) != 1:
        return
    column = packed[0]
    _take_packed_sides(layout, column)
    text = f"column {layout.label(column)} is read as the {ALL_SIDES[layout.shape]}: {layout.order_in_words}."
    confirm = how_to_name({"edges": layout.handle(column)})
    layout.sheet.note("assumed-columns", f"{text} If that is right, {confirm} ends this warning.")


def _take_packed_sides(layout: ListLayout, column: int) -> None:
    """Take this column for all the sides, in the order that its heading states."""
    layout.pack(column)
    place = f"column {layout.label(column)}"
    is_settled = layout.hints.shape or "edges" in layout.reading.columns
    if layout.shape == HEX and not is_settled and not are_sides(layout.tile_cells(column), HEX):
        problem = f"the cells in {place} have six parts, which may not all be sides. Which column has those?"
        raise layout.question(problem, ["edges"], IF_HEXAGONS)
    kinds = kinds_in(layout.tile_cells(column), layout.shape)
    with at(f"{layout.sheet.source}, {place}"):
        layout.order = stated_order(layout.heading(column), kinds, layout.shape)
    if list(layout.order) != sorted(layout.order):
        text = f"by its header, each cell is read as {layout.order_in_words}."
        mend = f"If they go clockwise from {layout.shape.columns[0]}, head the column just Edges."
        layout.sheet.note("side-order", f"{text} {mend}", place, warning=False)


def _find_six_left(layout: ListLayout) -> None:
    """Ask whether six like columns under unknown headings are a hexagon's. With shape = hex, they are.

    Six columns may instead be the numbered ends of three *paths* across a tile (`ports.py`). That form is not
    read. Such columns are left alone here, and `_missing_sides_question` then refuses the list.

    Headings such as From and To (`heads_paths`) show paths whatever the shape. Rows that have each number
    once (counted by `may_list_paths`) could also be hexagons with six numbered kinds, so they count as paths
    only where the rules do not state the shape.
    """
    columns = layout.free_columns(layout.body)
    if len(columns) != HEX.sides or layout.hints.shape not in (None, HEX) or layout.heads_paths:
        return
    if layout.hints.shape:
        layout.columns |= zip(HEX.columns, columns, strict=True)
        _note_sides(layout, _IF_NOT_CLOCKWISE, warning=True)
    elif share_kinds(map(layout.tile_cells, columns)) and not layout.may_list_paths:
        raise _six_sides_question(layout, columns, IF_HEXAGONS)


def _refuse_merged_sides(layout: ListLayout, header: SheetRow) -> None:
    """Raise InputError if a side's heading spans columns of lanes, of which we would read only the first."""
    above = [row for row in layout.sheet.rows if row.number < header.number]

    def is_under_same_heading(column: int) -> bool:
        # A column with a heading higher up is merged downwards, and not with the side.
        return header[column] is MERGED and not any(row[column] for row in above)

    for side in layout.shape.columns:
        if side not in layout.columns or side in layout.reading.columns:
            continue
        first = layout.columns[side]
        lanes = takewhile(is_under_same_heading, count(first + 1))
        if any(map(layout.tile_cells, lanes)):
            problem = f"the header of column {layout.label(first)} is merged over several columns."
            raise layout.refusal(f"{problem} {LANES_IN_ONE_CELL} If not, unmerge it and head each column.")


def _note_sides(layout: ListLayout, doubt: str, warning: bool = False) -> None:
    """Say which column is read as which side. `doubt` begins the sentence on how to change that."""
    shape = layout.shape
    text = f"columns {layout.labels(layout.side_columns)} are read as {listed(shape.columns)}"
    if shape == HEX:
        text += f", which strands and symbols call {listed(shape.letters)}"
    mend = f"{doubt}, give their headers, in this form: {columns_form(shape.columns)}."
    layout.sheet.note("assumed-columns", f"{text}. {mend}", warning=warning)


def _missing_sides_question(layout: ListLayout) -> InputError:
    """Return the question of which columns are the sides that no heading names."""
    shape = layout.shape_to_ask_for
    missing = [side for side in shape.columns if side not in layout.columns]
    sides = f"the {listed(missing)} side" if shape == SQUARE else listed(missing)
    problem = f"there is no column for {sides}. Head one so, or say which it is."
    if layout.side_columns:
        return layout.question(problem, missing)
    return layout.sides_question(problem, missing, OTHER_ANSWERS)


def _six_sides_question(layout: ListLayout, columns: list[int], more: str) -> InputError:
    """Return the question of which of these columns are a hexagon's sides. `more` ends its message."""
    problem = f"columns {layout.labels(columns)} may be among the six sides of hexagons. Which are they?"
    otherwise = f"If the tiles are square, give {listed(SQUARE.columns)} instead."
    return layout.question(problem, HEX.columns, f"{otherwise} {more}")

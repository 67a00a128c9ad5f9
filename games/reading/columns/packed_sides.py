"""All sides in one cell, such as `CRFR` or `city road _ road`.

An *edge* is what one side shows, and is made of *kinds*, such as road. A bar parts the *lanes* of one side,
as in river|road. An `Order` has the side that each part of a cell is, with sides numbered clockwise from 0.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from ...errors import InputError, quoted
from ...tiles.shapes import DOMINO, HEX, SQUARE, Shape
from ..header_words import header_word
from ..majority import mostly
from .side_order import SIDE_OF_WORD, Order, sides_named

ALL_SIDES = {SQUARE: "four sides", HEX: "six sides", DOMINO: "two halves"}
_EXAMPLES = {SQUARE: "CRFR", HEX: "RRBYYB", DOMINO: "WF"}
_PLAIN_SEPARATORS = (r"\s*[,;/]\s*", r"\s+")
_DOUBTFUL_SEPARATORS = (r"\s*-\s*", r"\|")  # A dash may also be a blank side, and a bar may part lanes.


def split_sides(cell: str, shape: Shape) -> list[str]:
    """Return the parts of a cell that holds all sides. Those of `CRFR` are its letters.

    The ways of splitting are tried from the surest, and the first that gives a part for each side wins. If
    none does, the result has another length, for the caller to refuse.
    """
    sides = len(shape.columns)
    text = re.sub(r"\s*([|+])\s*", r"\1", cell)
    if in_brackets := re.fullmatch(r"[(\[](.*,.*)[)\]]", text):  # This is a list, as a script prints it.
        text = re.sub("['\"]", "", in_brackets[1]).strip()
    plain = [re.split(separator, text) for separator in _PLAIN_SEPARATORS]
    letters = [] if re.search(r"[\s,;/|+]", text) else [list(text)]
    doubtful = [re.split(separator, text) for separator in _DOUBTFUL_SEPARATORS]
    for parts in (*plain, *letters, *doubtful):
        if len(parts) == sides:
            return parts
    return next((parts for parts in (*plain, *doubtful) if len(parts) > 1), list(text))


def packed_shape(cells: Sequence[str], shapes: Sequence[Shape]) -> Shape:
    """Return the first of the shapes that fit the most cells."""

    def cells_that_fit(shape: Shape) -> int:
        return sum(len(split_sides(cell, shape)) == len(shape.columns) for cell in cells)

    return max(shapes, key=cells_that_fit)


def is_packed(cells: Sequence[str], *shapes: Shape) -> bool:
    """Return whether a column plainly holds all sides of one of `shapes`, or else of squares or hexagons."""
    filled = [cell for cell in cells if cell]
    return bool(filled) and any(_is_packed_as(filled, shape) for shape in shapes or (SQUARE, HEX))


def _is_packed_as(cells: Sequence[str], shape: Shape) -> bool:
    """Return whether cells are this shape's sides: in capitals such as CRFR, or a few words many times.

    Edges recur, unlike the letters or words of names. So capitals must repeat at least once, and be more than
    a number. Any other parts must be used twice each on average.
    """
    tiles = [split_sides(cell, shape) for cell in cells]
    if any(len(sides) != len(shape.columns) for sides in tiles):
        return False
    # Names and codes such as TILE01 often have six letters, so other shapes take more proof than squares.
    if shape != SQUARE and (all(map(could_be_a_word, cells)) or not are_sides(cells, shape)):
        return False
    edges = [edge for sides in tiles for edge in sides]
    different = len(set(edges))
    are_capitals = all(len(edge) == 1 and not edge.islower() for edge in edges)
    is_code = are_capitals and not "".join(edges).isdigit() and different < len(edges)
    return is_code or 2 * different <= len(edges)


def are_sides(cells: Iterable[str], shape: Shape) -> bool:
    """Return whether the parts of these cells are alike, as those of 'bend 4 road road _ _' are not."""
    tiles = [split_sides(cell, shape) for cell in cells]
    whole_tiles = [sides for sides in tiles if len(sides) == len(shape.columns)]
    return share_kinds(zip(*whole_tiles, strict=True))


def share_kinds(columns: Iterable[Sequence[str]]) -> bool:
    """Return whether at least half of each column's words are in another column too, as tiles' sides are."""
    words_by_column = [re.findall(r"[^\s|+]+", " ".join(cells).lower()) for cells in columns]
    columns_with = Counter(word for words in words_by_column for word in set(words))
    for words in words_by_column:
        is_telling = len(words) > 2 or all(map(str.isdecimal, words))  # One or two words show nothing.
        if is_telling and mostly(columns_with[word] == 1 for word in words):
            return False
    return True


def kinds_in(cells: Iterable[str], shape: Shape) -> set[str]:
    """Return the kinds in cells that hold all sides, in small letters, without labels such as `N:`."""
    sides = (side for cell in set(cells) for side in split_sides(cell.lower(), shape))
    edges = (re.split("[:=]", side)[-1] for side in sides)
    return {kind for edge in edges for kind in re.findall(r"[^\W_]+", edge)}


def unpack(cell: str, shape: Shape, order: Order = (), spelt_out: set[str] | None = None) -> dict[str, str]:
    """Return the edges in a cell that holds all sides, by the shape's columns, or raise InputError.

    Args:
        cell: The text. If it is empty, all sides are blank.
        shape: The shape of the tile.
        order: The order that the column's header states. Labels in the cell override it.
        spelt_out: The edges that the column's other cells write apart. Among those, a short word such as
            `road` is one edge, and not a letter for each side.
    """
    size = len(shape.columns)
    sides = split_sides(cell, shape) if cell else [""] * size
    if spelt_out and len(cell) == size and cell[1:].islower() and not spelt_out.issuperset(cell.lower()):
        sides = [cell]
    if len(sides) != size:
        mend = f"Write {size} letters such as {_EXAMPLES[shape]}, or {size} words, with _ for a blank side."
        if cell.isdecimal() and len(cell) < size:
            mend = "A spreadsheet drops a number's leading zeros: format the column as text."
        raise InputError(f"{quoted(cell)} is not {ALL_SIDES[shape]}. {mend}")
    if labelled := _labelled(sides):
        order, sides = labelled
    return {shape.columns[side]: edge for side, edge in zip(order or range(size), sides, strict=True)}


def _labelled(sides: Sequence[str]) -> tuple[Order, list[str]] | None:
    """Return the order and the edges of `N:road E:road S:_ W:_` or `top=road ...`, if sides have labels."""
    matches = (re.fullmatch(r"(?P<label>[^:=]+)(?P<sign>[:=])(?P<edge>.*)", side) for side in sides)
    parts = [match for match in matches if match]
    labels = [header_word(part["label"]) for part in parts]
    if len(parts) == len(sides) and (order := sides_named(labels)):
        return order, [part["edge"].strip() for part in parts]
    if any(part["sign"] == "=" and label in SIDE_OF_WORD for part, label in zip(parts, labels, strict=True)):
        mend = "Write it like N=road E=road S=_ W=_."
        raise InputError(f"{quoted(' '.join(sides))} does not label each side once. {mend}")
    return None


def could_be_a_word(cell: str) -> bool:
    """Return whether a cell could be one word, as `road` and `meadow` could, and CRFR and rrbyyb not.

    A word is in small letters after its first, and has at least four different ones.
    """
    has_a_letter_a_side = len(cell) in (SQUARE.sides, HEX.sides) and cell.isalpha()
    return has_a_letter_a_side and cell[1:].islower() and len(set(cell.lower())) >= SQUARE.sides

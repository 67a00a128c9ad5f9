"""This reads the sizes of tiles and paper, and finds where tiles lie on a sheet, all in millimetres."""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

from ...games.errors import InputError, listed, quoted
from ...games.tiles.shapes import DOMINO, HEX, Shape

INCH = 25.4
DEFAULT_TILE = "45mm"
DEFAULT_PAPER = "a4"


class PrintSize(NamedTuple):
    """A size is that of a rectangle, in millimetres."""

    width: float
    height: float

    @property
    def is_oblong(self) -> bool:
        """Tell whether it is not a square."""
        return not math.isclose(*self)

    def __str__(self) -> str:
        """Return it as "45 mm" or "63 × 88 mm"."""
        lengths = self if self.is_oblong else [self.width]
        return " × ".join(f"{round(length, 1):g}" for length in lengths) + " mm"


PAPERS = {"a4": PrintSize(210, 297), "letter": PrintSize(8.5 * INCH, 11 * INCH)}

_UNITS = {"mm": 1, "cm": 10, "in": INCH, "inch": INCH, "inches": INCH, '"': INCH}
# A length has two groups: its number and its unit. The digits are limited, so that no number overflows.
_LENGTH = rf"(\d{{0,6}}[.,]?\d{{1,6}}) *({'|'.join(_UNITS)})"
_SMALLEST = 10  # that can be cut out with scissors
_MARGIN = 8  # printers leave up to 6 mm bare
_FOOTER = 8  # for the ruler
_ROUNDING = 1e-6  # far more than floating point loses, and far less than a printer shows
_GAP = PrintSize(2, 3)  # between columns and between rows; a tile's name stands in the gap under it


def parse_tile(text: str, shape: Shape) -> PrintSize:
    """Read `45mm`, `2in` or `63x88mm` as one cell: a square, a domino's half, or a hexagon between sides."""
    where = f"--tile {quoted(text)}"
    # The width is optional, and so is its unit, which is then that of the height.
    match = re.fullmatch(rf"(?:{_LENGTH}? *[x×*] *)?{_LENGTH}", text.strip().lower())
    if not match:
        raise InputError(f"{where}: give a size with its unit, such as 45mm, 2in or 63x88mm.")
    first, first_unit, second, unit = match.groups()
    size = PrintSize(_millimetres(first or second, first_unit or unit), _millimetres(second, unit))
    if min(size) < _SMALLEST:
        raise InputError(f"{where}: that is too small to cut out. Give at least {_SMALLEST}mm.")
    if shape == DOMINO and math.isclose(max(size), 2 * min(size)):  # the whole domino's size was given
        return PrintSize(min(size), min(size))
    if size.is_oblong and shape in (HEX, DOMINO):
        length = "from a side to the opposite one" if shape == HEX else "the side of one half"
        raise InputError(
            f"{where}: stretched {shape.plural} would not fit together. Give one length, {length}: 45mm."
        )
    return size


def _millimetres(length: str, unit: str) -> float:
    """Return a written length, which may have a decimal comma, in millimetres."""
    return float(length.replace(",", ".")) * _UNITS[unit]


def parse_paper(text: str) -> PrintSize:
    """Return the size of the paper that --paper names."""
    if (name := text.strip().lower()) not in PAPERS:
        raise InputError(f"--paper {quoted(text)}: give {listed(PAPERS, last='or')}.")
    return PAPERS[name]


def tile_box(cell: PrintSize, shape: Shape) -> PrintSize:
    """Return the rectangle round a whole tile. A hexagon has a side on top, so its corners make it wider."""
    return PrintSize(cell.width * (2 / math.sqrt(3) if shape == HEX else shape.cells), cell.height)


@dataclass(frozen=True)
class SheetGrid:
    """Tiles lie apart in rows and columns, so that each straight cut runs across the whole sheet."""

    paper: PrintSize
    box: PrintSize
    lefts: list[float]  # of each column, from the paper's left edge
    tops: list[float]  # of each row, from the paper's top edge

    @classmethod
    def of(cls, paper: PrintSize, box: PrintSize) -> "SheetGrid":
        """Return the grid with the most tiles of the size `box`. Raise InputError if not even one fits."""
        room = room_on(paper)
        column_step = box.width + _GAP.width
        row_step = box.height + _GAP.height
        columns = how_many_fit(room.width, box.width, column_step)
        rows = how_many_fit(room.height, box.height, row_step)
        if min(columns, rows) < 1:
            raise InputError(
                f"--tile: a tile of {box} does not fit on the paper, which has room for {room}. "
                "Give a smaller size."
            )
        # The grid is centred, but at most a second margin from the top.
        left = (paper.width - columns * column_step + _GAP.width) / 2
        top = _MARGIN + min((room.height + _GAP.height - rows * row_step) / 2, _MARGIN)
        lefts = [left + column * column_step for column in range(columns)]
        tops = [top + row * row_step for row in range(rows)]
        return cls(paper, box, lefts, tops)


def room_on(paper: PrintSize) -> PrintSize:
    """Return the part of a sheet that tiles may take up. It leaves a gap under them, for their names."""
    return PrintSize(paper.width - 2 * _MARGIN, paper.height - 2 * _MARGIN - _FOOTER - _GAP.height)


def how_many_fit(room: float, length: float, step: float) -> int:
    """Return how many lengths fit in the room, a `step` apart. Rounding must not lose an exact fit."""
    return int((room - length + _ROUNDING) // step) + 1

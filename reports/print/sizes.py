"""The sizes of tiles and paper, and where tiles lie on a sheet. Lengths are in millimetres."""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

from ...games.errors import InputError, listed, quoted
from ...games.tiles.shapes import DOMINO, HEX, Shape

INCH = 25.4
DEFAULT_TILE, DEFAULT_PAPER = "45mm", "a4"


class Size(NamedTuple):
    width: float
    height: float

    @property
    def is_oblong(self) -> bool:
        return not math.isclose(*self)

    def __str__(self) -> str:
        return " × ".join(f"{round(length, 1):g}" for length in self[: 1 + self.is_oblong]) + " mm"


PAPERS = {"a4": Size(210, 297), "letter": Size(8.5 * INCH, 11 * INCH)}

_UNITS = {"mm": 1, "cm": 10, "in": INCH, "inch": INCH, "inches": INCH, '"': INCH}
_LENGTH = rf"(\d{{0,6}}[.,]?\d{{1,6}}) *({'|'.join(_UNITS)})"
_SMALLEST = 10
_MARGIN, _FOOTER = 8, 8  # printers leave up to 6 mm bare; the footer has the ruler
_GAP = Size(2, 3)  # between tiles; a name stands under each


def parse_tile(text: str, shape: Shape) -> Size:
    """One cell, from `45mm`, `2in` or `63x88mm`: a square, a domino's half, or a hexagon between sides."""
    where = f"--tile {quoted(text)}"
    found = re.fullmatch(rf"(?:{_LENGTH}? *[x×*] *)?{_LENGTH}", text.strip().lower())
    if not found:
        raise InputError(f"{where}: give a size with its unit, such as 45mm, 2in or 63x88mm.")
    first, first_unit, second, unit = found.groups()
    lengths = (first or second, first_unit or unit), (second, unit)
    size = Size(*(float(length.replace(",", ".")) * _UNITS[unit] for length, unit in lengths))
    if min(size) < _SMALLEST:
        raise InputError(f"{where}: that is too small to cut out. Give at least {_SMALLEST}mm.")
    if shape == DOMINO and math.isclose(max(size), 2 * min(size)):
        return Size(min(size), min(size))
    if size.is_oblong and shape in (HEX, DOMINO):
        length = "from a side to the opposite one" if shape == HEX else "the side of one half"
        raise InputError(
            f"{where}: stretched {shape.plural} would not fit together. Give one length, {length}: 45mm."
        )
    return size


def parse_paper(text: str) -> Size:
    if (name := text.strip().lower()) not in PAPERS:
        raise InputError(f"--paper {quoted(text)}: give {listed(PAPERS, last='or')}.")
    return PAPERS[name]


def tile_box(cell: Size, shape: Shape) -> Size:
    """The rectangle round a whole tile. A hexagon has a side on top."""
    return Size(cell.width * (2 / math.sqrt(3) if shape == HEX else shape.cells), cell.height)


@dataclass(frozen=True)
class SheetGrid:
    """Tiles lie apart in rows and columns, so that each straight cut runs across the whole sheet."""

    paper: Size
    box: Size
    lefts: list[float]  # of each column
    tops: list[float]

    @classmethod
    def of(cls, paper: Size, box: Size) -> "SheetGrid":
        """Raises InputError if not even one tile fits."""
        room = Size(paper.width - 2 * _MARGIN, paper.height - 2 * _MARGIN - _FOOTER - _GAP.height)
        across, down = (length + gap for length, gap in zip(box, _GAP, strict=True))
        columns, rows = (int((own - length + 1e-6) // step) + 1
                         for own, length, step in zip(room, box, (across, down), strict=True))  # fmt: skip
        if min(columns, rows) < 1:
            raise InputError(
                f"--tile: a tile of {box} does not fit on the paper, which has room for {room}. "
                "Give a smaller size."
            )
        left = (paper.width - columns * across + _GAP.width) / 2
        top = _MARGIN + min((room.height + _GAP.height - rows * down) / 2, _MARGIN)
        lefts, tops = [left + n * across for n in range(columns)], [top + n * down for n in range(rows)]
        return cls(paper, box, lefts, tops)

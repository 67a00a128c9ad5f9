"""The shapes of tiles, and the grids that they lie on.

Sides are numbered from 0, clockwise from the top. On the table, x grows east and y grows south.
"""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import TypeAlias

Cell: TypeAlias = tuple[int, int]  # The x and y of a place on the table, or of a step between two places.


@dataclass(frozen=True)
class Shape:
    """A shape of tile. Its sides are those of one cell of the table, so a domino has a square's.

    Attributes:
        name: The value of the rule `shape`. Shapes are compared by this alone.
        plural: What messages call several such tiles.
        side_names: What messages call each side.
        columns: The columns of a deck list that hold the edges.
        letters: The letter for each side in a strands cell.
        steps: The step to the cell beyond each side.
        corners: The steps to the cells that touch a tile only at a corner.
        rotation_rules: The values that the rule `rotations` may take, with the default first.
        cells: The most cells that one tile covers.
        skew: How far down a step in x also goes when it is drawn, in cells. Each column of hexagons lies half
            a cell lower than the last.
    """

    name: str
    plural: str = field(compare=False)
    side_names: tuple[str, ...] = field(compare=False)
    columns: tuple[str, ...] = field(compare=False)
    letters: str = field(compare=False)
    steps: tuple[Cell, ...] = field(compare=False)
    corners: tuple[Cell, ...] = field(compare=False)
    rotation_rules: tuple[int, ...] = field(compare=False)
    cells: int = field(default=1, compare=False)
    skew: float = field(default=0, compare=False)

    @property
    def sides(self) -> int:
        """Return how many sides a cell has."""
        return len(self.steps)

    def turned(self, side: int, rotation: int) -> int:
        """Return where `side` points once the tile is turned clockwise by `rotation` sides."""
        return (side + rotation) % self.sides

    def opposite(self, side: int) -> int:
        """Return the side across from `side`, which is the side of a neighbour that touches it."""
        return self.turned(side, self.sides // 2)

    def rotations(self, allowed: int) -> range:
        """Return the rotations, in sides, that a tile may have when it may lie `allowed` ways round."""
        return range(0, self.sides, self.sides // allowed)


_COMPASS = ("north", "east", "south", "west")
_NUMBERED = tuple(f"side{number}" for number in range(1, 7))

SQUARE = Shape(
    name="square",
    plural="squares",
    side_names=_COMPASS,
    columns=_COMPASS,
    letters="NESW",
    steps=((0, -1), (1, 0), (0, 1), (-1, 0)),
    corners=((1, -1), (1, 1), (-1, 1), (-1, -1)),
    rotation_rules=(4, 2, 1),
)
# Hexagons have a flat top, and lie in axial coordinates.
HEX = Shape(
    name="hex",
    plural="hexagons",
    side_names=_NUMBERED,
    columns=_NUMBERED,
    letters="ABCDEF",
    steps=((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)),
    corners=(),
    rotation_rules=(6, 3, 2, 1),
    skew=0.5,
)
DOMINO = replace(
    SQUARE, name="domino", plural="dominoes", columns=("half1", "half2"), rotation_rules=(4,), cells=2
)
SHAPES = {shape.name: shape for shape in (SQUARE, HEX, DOMINO)}


def shape_with(columns: Container[str]) -> Shape | None:
    """Return the first shape that has one of its columns of edges among `columns`, or None."""
    for shape in SHAPES.values():
        if any(name in columns for name in shape.columns):
            return shape
    return None


def cells_within(radius: int) -> int:
    """Return how many cells a hexagonal table of this radius has: the centred hexagonal number."""
    return 3 * radius * (radius + 1) + 1


def span(length: int) -> range:
    """Return the coordinates along a table that is `length` cells long.

    The opening tile is at 0, which is the middle or, for an even length, just east or south of it.
    """
    return range(-(length // 2), length - length // 2)

"""The shapes of tiles. Sides are numbered clockwise from the top; x grows east and y south."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import TypeAlias

Cell: TypeAlias = tuple[int, int]


@dataclass(frozen=True)
class Shape:
    """The sides are those of one cell, so a domino's are a square's."""

    name: str
    plural: str = field(compare=False)
    side_names: tuple[str, ...] = field(compare=False)
    columns: tuple[str, ...] = field(compare=False)  # of a deck list, that hold the edges
    letters: str = field(compare=False)  # for each side, as a strands cell names it
    steps: tuple[Cell, ...] = field(compare=False)  # to the cell beyond each side
    corners: tuple[Cell, ...] = field(compare=False)  # to the cells that touch it only at a corner
    rotation_rules: tuple[int, ...] = field(compare=False)  # the values of `rotations`, the default first
    cells: int = field(default=1, compare=False)  # that a tile may cover
    skew: float = field(default=0, compare=False)  # how far down, in cells, a step in x also goes

    @property
    def sides(self) -> int:
        return len(self.steps)

    def turned(self, side: int, rotation: int) -> int:
        """Where `side` points after turning clockwise by `rotation` sides."""
        return (side + rotation) % self.sides

    def opposite(self, side: int) -> int:
        return self.turned(side, self.sides // 2)

    def rotations(self, allowed: int) -> range:
        """Those that the `rotations` rule allows."""
        return range(0, self.sides, self.sides // allowed)


_COMPASS = ("north", "east", "south", "west")
_NUMBERED = tuple(f"side{number}" for number in range(1, 7))

SQUARE = Shape(
    "square",
    "squares",
    _COMPASS,
    _COMPASS,
    "NESW",
    steps=((0, -1), (1, 0), (0, 1), (-1, 0)),
    corners=((1, -1), (1, 1), (-1, 1), (-1, -1)),
    rotation_rules=(4, 2, 1),
)
HEX = Shape(
    "hex",
    "hexagons",
    _NUMBERED,
    _NUMBERED,
    "ABCDEF",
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
    """The shape that has any of these columns of edges."""
    return next((shape for shape in SHAPES.values() if any(name in columns for name in shape.columns)), None)


def span(length: int) -> range:
    """The coordinates along one side of a bounded table, with the opening tile at 0."""
    return range(-(length // 2), length - length // 2)

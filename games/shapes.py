"""The shapes of tiles. Sides are numbered clockwise from the top; x grows east and y south."""

from dataclasses import dataclass
from typing import TypeAlias

Cell: TypeAlias = tuple[int, int]


@dataclass(frozen=True)
class Shape:
    name: str
    side_names: tuple[str, ...]
    letters: str  # for each side, as a strands cell names it
    steps: tuple[Cell, ...]  # to the cell beyond each side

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


SQUARE = Shape("square", ("north", "east", "south", "west"), "NESW", ((0, -1), (1, 0), (0, 1), (-1, 0)))
SHAPES = {shape.name: shape for shape in (SQUARE,)}


def span(length: int) -> range:
    """The coordinates along one side of a bounded table, with the opening tile at 0."""
    return range(-(length // 2), length - length // 2)

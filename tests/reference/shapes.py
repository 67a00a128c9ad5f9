"""The grids on which tiles lie. Sides are numbered clockwise from the top, so a turn clockwise adds 1."""

from typing import NamedTuple

ORIGIN = (0, 0)


class Grid(NamedTuple):
    """How the cells of one shape of tile lie beside each other."""

    columns: tuple  # of a deck list, one for each side
    letters: str  # that name the sides in `strands`
    steps: tuple  # to the cell beyond each side
    corners: tuple  # steps to the cells that touch only at a corner

    @property
    def sides(self):
        """Return the numbers of the sides."""
        return range(len(self.steps))

    def opposite(self, side):
        """Return the side of the next tile that touches this side."""
        return (side + len(self.steps) // 2) % len(self.steps)

    def beside(self, cell, side):
        """Return the cell beyond this side."""
        return shifted(cell, self.steps[side])

    def around(self, cell):
        """Return the cells that touch this one, at a side or a corner."""
        return [shifted(cell, step) for step in self.steps + self.corners]


def shifted(cell, step):
    """Return the cell that is this (x, y) step away."""
    return cell[0] + step[0], cell[1] + step[1]


SQUARE = Grid(
    columns=("north", "east", "south", "west"),
    letters="NESW",
    steps=((0, -1), (1, 0), (0, 1), (-1, 0)),
    corners=((1, -1), (1, 1), (-1, 1), (-1, -1)),
)
HEX = Grid(
    columns=("side1", "side2", "side3", "side4", "side5", "side6"),
    letters="ABCDEF",
    steps=((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)),
    corners=(),
)
GRIDS = {"square": SQUARE, "hex": HEX, "domino": SQUARE}
NORTH, EAST, SOUTH, WEST = SQUARE.sides


def rectangle(text):
    """Return the width and height of a `table` or `frame` such as "5x4"."""
    return [int(length) for length in text.split("x")]


def is_on(table, cell):
    """Return whether the cell is within the rim, for a value of the rule `table`."""
    if table == "unbounded":
        return True
    if table.startswith("hex"):
        x, y = cell
        ring = max(abs(x), abs(y), abs(x + y))  # the distance from the origin, in axial coordinates
        return ring <= int(table.removeprefix("hex"))
    # An even length has its extra cell to the west or north of the origin.
    return all(
        -(length // 2) <= at <= length - length // 2 - 1
        for at, length in zip(cell, rectangle(table), strict=True)
    )


def cells_of(bound):
    """Return how many cells a bounded `table` or a `frame` has."""
    if bound.startswith("hex"):
        rings = int(bound.removeprefix("hex"))
        return 1 + sum(6 * ring for ring in range(1, rings + 1))
    width, height = rectangle(bound)
    return width * height

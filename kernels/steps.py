"""The steps from a cell of the grid to those near it. This is plain Python, for packing and compiling.

A cell is an index into a grid that is stored row by row, so the step (x, y) is the number `x + y * stride`.
"""

from ..games.tiles.shapes import Shape

# How many cells there are within one step of a domino, and within two, besides its own first cell.
BESIDE_DOMINO = 7
NEAR_DOMINO = 17


def _steps_from_flat_domino(offset: tuple[int, int]) -> int:
    """Return how many steps from side to side lead to a cell from a domino on (0, 0) and (1, 0)."""
    x, y = offset
    return max(-x, x - 1, 0) + abs(y)


def _near_flat_domino() -> list[tuple[int, int]]:
    """Return the cells within two steps of a domino on (0, 0) and (1, 0), with the nearest first.

    (0, 0) itself is left out, but (1, 0) is not: it may be empty, since a single square uses this list too.
    """
    cells = [(x, y) for x in range(-2, 4) for y in range(-2, 3)]
    return sorted(cells, key=_steps_from_flat_domino)[1 : 1 + NEAR_DOMINO]


def step_tables(shape: Shape, stride: int) -> dict[str, list[int]]:
    """Return the steps in a grid whose rows have `stride` cells, by their fields of `PackedGame`.

    `steps` leads to the cell on each side and then to those two steps away, and `around` to those that touch
    a side or a corner. `near_domino` leads from a domino's first cell; an upright one's steps are a flat
    one's with x and y swapped.
    """
    near = [x + y * stride for x, y in shape.steps]
    # Each cell two steps away is reached just once: by a side, and then by the same side or the next one.
    far = [near[side] + near[shape.turned(side, turn)] for side in range(shape.sides) for turn in (0, 1)]
    flat = [x + y * stride for x, y in _near_flat_domino()]
    upright = [y + x * stride for x, y in _near_flat_domino()]
    corners = [x + y * stride for x, y in shape.corners]
    return {"steps": near + far, "around": near + corners, "near_domino": flat + upright}

"""The steps from a cell of the grid to those near it. This is plain Python, for packing and compiling."""

from ...games.tiles.shapes import Shape

# How many cells there are within one step of a domino, and within two, besides its own first cell.
BESIDE_DOMINO = 7
NEAR_DOMINO = 17


def _steps_from_flat_domino(offset: tuple[int, int]) -> int:
    """Return how far a cell is from a domino that lies on (0, 0) and (1, 0)."""
    x, y = offset
    return max(-x, x - 1, 0) + abs(y)


def _near_flat_domino() -> list[tuple[int, int]]:
    """Return the cells within two steps of such a domino, but for its first. The nearest come first."""
    cells = [(x, y) for x in range(-2, 4) for y in range(-2, 3)]
    return sorted(cells, key=_steps_from_flat_domino)[1 : 1 + NEAR_DOMINO]


def step_tables(shape: Shape, stride: int) -> dict[str, list[int]]:
    """Return the steps in a grid whose rows have `stride` cells, by their fields of `PackedGame`."""
    near = [x + y * stride for x, y in shape.steps]
    # Two steps away is straight on from a side, or on from there to the right.
    far = [near[side] + near[shape.turned(side, turn)] for side in range(shape.sides) for turn in (0, 1)]
    flat = [x + y * stride for x, y in _near_flat_domino()]
    upright = [y + x * stride for x, y in _near_flat_domino()]
    corners = [x + y * stride for x, y in shape.corners]
    return {"steps": near + far, "around": near + corners, "near_domino": flat + upright}

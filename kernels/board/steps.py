"""The steps from a cell of the grid to those near it. This is plain Python, for packing and compiling."""

from ...games.tiles.shapes import Shape

BESIDE_DOMINO, NEAR_DOMINO = 7, 17  # cells within one step and two, but for its first

_FROM_FLAT_DOMINO = {(x, y): max(-x, x - 1, 0) + abs(y) for x in range(-2, 4) for y in range(-2, 3)}
_NEAR_FLAT_DOMINO = sorted(_FROM_FLAT_DOMINO, key=_FROM_FLAT_DOMINO.__getitem__)[1 : 1 + NEAR_DOMINO]


def step_tables(shape: Shape, stride: int) -> dict[str, list[int]]:
    """By their fields of `Game`."""
    near = [x + y * stride for x, y in shape.steps]
    far = [near[side] + near[shape.turned(side, turn)] for side in range(shape.sides) for turn in (0, 1)]
    flat = [x + y * stride for x, y in _NEAR_FLAT_DOMINO]
    upright = [y + x * stride for x, y in _NEAR_FLAT_DOMINO]
    corners = [x + y * stride for x, y in shape.corners]
    return {"steps": near + far, "around": near + corners, "near_domino": flat + upright}

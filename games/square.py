"""The geometry of a square tile. Sides are numbered clockwise from north; x grows east and y south."""

SIDE_NAMES = ("north", "east", "south", "west")
SIDE_LETTERS = "NESW"
SIDES = len(SIDE_NAMES)
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def opposite(side: int) -> int:
    return side ^ 2


def turned(side: int, rotation: int) -> int:
    """Where `side` points after `rotation` quarter turns clockwise."""
    return (side + rotation) & 3


def allowed_rotations(rotations: int) -> range:
    """The quarter turns that the `rotations` rule (4, 2 or 1) allows."""
    return range(0, SIDES, SIDES // rotations)


def span(length: int) -> range:
    """The coordinates along one side of a bounded table, with the opening tile at 0."""
    return range(-(length // 2), length - length // 2)

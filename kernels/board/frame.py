"""The frame: a table's tiles must stay within some rectangle of its size.

With a frame, the stride is a power of two and twice what a row needs. So the step from one cell to another
has a bit of `game.frame_guard` set just if it goes at all west or north.
"""

from ..native.compiling import inlined
from ..records import Game, Table


@inlined
def in_frame(game: Game, table: Table, cell: int) -> bool:
    """Always true without a frame."""
    return (cell - table.first_in_frame | table.last_in_frame - cell) & game.frame_guard == 0


@inlined
def _corners(game: Game, one: int, other: int) -> tuple[int, int]:
    """The first and the last cell of the rectangle between two."""
    x, y = game.stride - 1, -game.stride
    return min(one & x, other & x) | min(one & y, other & y), max(one & x, other & x) | max(
        one & y, other & y
    )


@inlined
def narrow_frame(game: Game, table: Table, cell: int) -> bool:
    """Leave room only where a tile could share the frame with this cell. Returns whether any was lost."""
    first = _corners(game, table.first_in_frame, cell - game.frame_span)[1]
    last = _corners(game, table.last_in_frame, cell + game.frame_span)[0]
    is_narrower = last - first < table.last_in_frame - table.first_in_frame
    table.first_in_frame, table.last_in_frame = first, last
    return is_narrower

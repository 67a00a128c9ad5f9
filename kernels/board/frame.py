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
def sides_in_frame(game: Game, table: Table, cell: int) -> int:
    """The sides of a square in the frame beyond which there is more of it, a bit for each."""
    behind, ahead, x = cell - table.first_in_frame, table.last_in_frame - cell, game.frame_columns
    return (
        (behind >= game.stride) | (ahead & x != 0) << 1 | (ahead >= game.stride) << 2 | (behind & x != 0) << 3
    )


@inlined
def narrow_frame(game: Game, table: Table, first: int, last: int) -> bool:
    """Leave room only for tiles that could share the frame with these cells. Returns whether any was lost."""
    x, y, room = game.frame_columns, -game.stride, table.last_in_frame - table.first_in_frame
    old, new = table.first_in_frame, last - game.frame_span
    table.first_in_frame = max(old & x, new & x) | max(old & y, new & y)
    old, new = table.last_in_frame, first + game.frame_span
    table.last_in_frame = min(old & x, new & x) | min(old & y, new & y)
    return table.last_in_frame - table.first_in_frame < room

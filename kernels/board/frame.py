"""The frame: a table's tiles must stay within some rectangle of its size.

With a frame, the stride is a power of two and twice what a row needs. So a cell's low bits are its x and its
high bits its y. And the step from one cell to another has a bit of `game.frame_guard` set just if it goes at
all west, which borrows from the spare half of the row, or north, which makes it negative.
"""

from ..native.compiling import inlined
from ..records import PackedGame, Table


@inlined
def in_frame(game: PackedGame, table: Table, cell: int) -> bool:
    """Return whether the frame leaves room for a tile on a cell. It is always so without a frame."""
    from_first = cell - table.first_in_frame
    to_last = table.last_in_frame - cell
    return (from_first | to_last) & game.frame_guard == 0


@inlined
def sides_in_frame(game: PackedGame, table: Table, cell: int) -> int:
    """Return the set of a square's sides beyond which the frame has more room. The square must be in it."""
    from_first = cell - table.first_in_frame
    to_last = table.last_in_frame - cell
    north = from_first >= game.stride
    east = to_last & game.frame_columns != 0
    south = to_last >= game.stride
    west = from_first & game.frame_columns != 0
    return north | east << 1 | south << 2 | west << 3


@inlined
def narrow_frame(game: PackedGame, table: Table, first: int, last: int) -> bool:
    """Leave room only for tiles that could share the frame with a new one, and return whether any was lost.

    `first` and `last` are the new tile's north-west and south-east cells.
    """
    x = game.frame_columns  # the masks of a cell's two parts
    y = -game.stride
    old_first = table.first_in_frame
    old_last = table.last_in_frame
    earliest = last - game.frame_span
    latest = first + game.frame_span
    table.first_in_frame = max(old_first & x, earliest & x) | max(old_first & y, earliest & y)
    table.last_in_frame = min(old_last & x, latest & x) | min(old_last & y, latest & y)
    return table.last_in_frame - table.first_in_frame < old_last - old_first

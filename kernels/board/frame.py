"""The frame: a table's tiles must stay within some rectangle of its size.

The cells that could still share such a rectangle with all the tiles make a larger one, whose north-west and
south-east corners are `table.first_in_frame` and `table.last_in_frame`.

A cell is `x + y * stride`. With a frame, the stride is a power of two and at least twice what a row needs, so
a cell's low bits are its x and its high bits its y. Subtract one cell from another. If the step goes west at
all, it borrows, which sets the top bit of x; if it goes north, it is negative. `game.frame_guard` has those
two bits, so one AND tests both. It is 0 without a frame.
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
    """Return the set of a square's sides beyond which the frame has more room. The square must be in it.

    A side has room unless the cell is in that side's outermost row or column. Without a frame the corners are
    those of the whole grid, and `game.frame_columns` is all ones, so every side has room.
    """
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

    `first` and `last` are the new tile's north-west and south-east cells, and `game.frame_span` is the step
    between those corners of a frame. The new room is the overlap of the old with all the frames that hold
    this tile. Corners only move inwards, so room was lost if the step between them has shrunk.
    """
    x_mask = game.frame_columns
    y_mask = -game.stride  # all the higher bits, since the stride is a power of two
    old_first = table.first_in_frame
    old_last = table.last_in_frame
    earliest = last - game.frame_span
    latest = first + game.frame_span
    first_x = max(old_first & x_mask, earliest & x_mask)
    first_y = max(old_first & y_mask, earliest & y_mask)
    table.first_in_frame = first_x | first_y
    last_x = min(old_last & x_mask, latest & x_mask)
    last_y = min(old_last & y_mask, latest & y_mask)
    table.last_in_frame = last_x | last_y
    return table.last_in_frame - table.first_in_frame < old_last - old_first

"""The frame: a table's tiles must stay within some rectangle of its size."""

from ..native.compiling import inlined
from ..records import Game, Table


@inlined
def in_frame(game: Game, table: Table, cell: int) -> bool:
    """Always true without a frame."""
    x, y = cell & (1 << game.row_bits) - 1, cell >> game.row_bits
    return (table.west <= x) & (x <= table.east) & (table.north <= y) & (y <= table.south)


@inlined
def narrow_frame(game: Game, table: Table, cell: int) -> bool:
    """Leave room only where a tile could share the frame with this cell. Returns whether any was lost."""
    x, y = cell & (1 << game.row_bits) - 1, cell >> game.row_bits
    room = table.east - table.west + table.south - table.north
    table.west, table.east = (
        max(table.west, x - game.frame_width + 1),
        min(table.east, x + game.frame_width - 1),
    )
    table.north = max(table.north, y - game.frame_height + 1)
    table.south = min(table.south, y + game.frame_height - 1)
    return table.east - table.west + table.south - table.north < room

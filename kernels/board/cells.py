"""Cells, faces and moves as bits, and the rim. `layout` draws the words."""

from ...games import square
from ...games.square import SIDES
from ..native.bits import select
from ..native.compiling import helper, inlined, rare
from ..native.loops import upto
from ..records import MOVE_BITS, Game, State

SHOWN = 0xFFFF_FFFF
SLOT = 0xFFFF << 32
ENDS = 0xFEFE_FEFE  # the bits that no NOTHING or BLANK has
RIM = -(1 << 63) | SHOWN

opposite = inlined(square.opposite)


@inlined
def edge_on(face: int, side: int) -> int:
    """One edge of a tile's face, or the edge that an empty cell is shown on that side."""
    return face >> 8 * side & 0xFF


@inlined
def is_taken(word: int) -> bool:
    return word < 0


@inlined
def is_open(word: int) -> bool:
    """Whether the cell is empty and an open end faces it."""
    return word & (-(1 << 63) | ENDS) > 0


@inlined
def slot_of(word: int) -> int:
    """-1 unless the cell is open."""
    return (word >> 32 & 0xFFFF) - 1


@inlined
def tile_of(word: int) -> int:
    """-1 unless a tile lies on the cell."""
    return (word >> 48 & 0x7FFF) - 1


@inlined
def beside(game: Game, state: State, cell: int, side: int) -> int:
    """The word of the next cell on that side."""
    return state.grid[cell + game.steps[side]]


@inlined
def make_move(slot: int, design: int, rotation: int) -> int:
    return slot << MOVE_BITS | design << 2 | rotation


@inlined
def move_slot(move: int) -> int:
    return move >> MOVE_BITS


@inlined
def move_orientation(move: int) -> int:
    return move & (1 << MOVE_BITS) - 1


@inlined
def design_of(orientation: int) -> int:
    return orientation >> 2


@inlined
def _bare(game: Game, cell: int) -> int:
    """A cell's word on an empty, bounded table."""
    row = cell // game.stride
    column = cell - row * game.stride
    if not (game.first_row <= row <= game.last_row and game.first_column <= column <= game.last_column):
        return RIM
    north, east = row == game.first_row, column == game.last_column
    south, west = row == game.last_row, column == game.first_column
    return game.rim_edge * (north | east << 8 | south << 16 | west << 24)


@rare
def _draw_rim(game: Game, state: State) -> None:
    """Write the cells on either side of the rim."""
    for step in upto(2):
        for column in upto(game.stride):
            for row in (game.first_row - step, game.last_row + step):
                state.grid[row * game.stride + column] = _bare(game, row * game.stride + column)
        for row in upto(game.last_row + 2):
            for column in (game.first_column - step, game.last_column + step):
                state.grid[row * game.stride + column] = _bare(game, row * game.stride + column)


@inlined
def _take_up(game: Game, state: State, cell: int) -> None:
    """Lift a tile off a bounded table, leaving the edges that the rim shows."""
    bare = 0
    for side in range(SIDES):
        word = beside(game, state, cell, side)
        bare |= select(word == RIM, game.rim_edge << 8 * side, 0)
        unshown = word & ~(SLOT | 0xFF << 8 * opposite(side))
        state.grid[cell + game.steps[side]] = select(is_taken(word), word, unshown)
    state.grid[cell] = bare


@helper
def clear_table(game: Game, state: State) -> None:
    """Take up the last game's tiles, touching no other part of the grid."""
    if game.bounded:
        if not state.tiles:
            _draw_rim(game, state)
        for tile in upto(state.tiles):
            _take_up(game, state, state.tile_cell[tile])
    else:
        for tile in upto(state.tiles):
            cell = state.tile_cell[tile]
            state.grid[cell] = 0
            for side in range(SIDES):
                state.grid[cell + game.steps[side]] = 0
    state.tiles = 0
    state.open_count = 0

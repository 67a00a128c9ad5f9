"""Laying a tile, and keeping the open cells and their legal orientations up to date."""

from ...games.square import SIDES
from ..native.bits import select
from ..native.compiling import inlined
from ..native.loops import bits, each
from ..records import EVERY_END, NEARBY, OFF, Game, State
from ..scoring import score_tile
from .cells import RIM, SHOWN, SLOT, edge_on, is_open, opposite, slot_of
from .legality import find_legal, find_playable, keep_last_end_open


@inlined
def close_slot(game: Game, state: State, slot: int) -> int:
    """Take a cell off the list of open ones, to lay a tile on it, and return it. The last takes its slot."""
    cell, last = state.open_cell[slot], state.open_count - 1
    moved = state.open_cell[last]
    state.open_count = last
    state.open_cell[slot] = moved
    state.open_kinds[slot] = state.open_kinds[last]
    state.grid[moved] = state.grid[moved] & SHOWN | slot + 1 << 32
    for block in each(game.blocks):
        state.legal[block, slot] = state.legal[block, last]
    return cell


@inlined
def _refresh(game: Game, state: State, cell: int) -> None:
    """Find what is legal on a cell that an open end faces, and give it a slot unless it has one."""
    word = state.grid[cell]
    is_new = word & SLOT == 0
    slot = select(is_new, state.open_count, slot_of(word))
    find_legal(game, state, cell, slot)
    state.open_count += is_new
    state.open_cell[slot] = cell
    state.grid[cell] = word | slot + 1 << 32


@inlined
def _show_edges(game: Game, state: State, cell: int, face: int) -> int:
    """Show a new tile's edges to its neighbours. Returns those that are open, a bit for each side."""
    open_sides = 0
    for side in range(SIDES):
        word = state.grid[cell + game.steps[side]] | edge_on(face, side) << 8 * opposite(side)
        state.grid[cell + game.steps[side]] = word
        open_sides |= is_open(word) << side
    return open_sides


@inlined
def _open_second_neighbours(game: Game, state: State, cell: int) -> int:
    """The open cells two steps away, a bit for each of `game.steps`. Most often there are none."""
    together = found = 0
    for step in range(SIDES, NEARBY):
        together |= state.grid[cell + game.steps[step]]
    if together & SLOT:
        for step in range(SIDES, NEARBY):
            found |= (state.grid[cell + game.steps[step]] & SLOT != 0) << step
    return found


@inlined
def lay_tile(game: Game, state: State, cell: int, orientation: int) -> None:
    """Put a tile on a cell that is empty and not listed as open, and score it for the seat to move."""
    shown = state.grid[cell]
    state.tile_cell[state.tiles] = cell
    state.tile_orientation[state.tiles] = orientation
    state.tile_seat[state.tiles] = state.seat
    state.tiles += 1
    state.grid[cell] = RIM | state.tiles << 48
    changed = open_sides = _show_edges(game, state, cell, game.faces[orientation])
    if game.keep_open == EVERY_END and state.open_count:  # a move there looks at this tile's neighbours
        changed |= _open_second_neighbours(game, state, cell)
    for step in bits(changed):
        _refresh(game, state, cell + game.steps[step])
    if game.keep_open != OFF and state.open_count == 1:
        keep_last_end_open(game, state)
    find_playable(game, state)
    score_tile(game, state, shown, open_sides)

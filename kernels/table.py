"""Laying a tile, and keeping the open cells and their legal orientations up to date."""

from ..games.square import SIDES, turned
from .grid import RIM, SHOWN, edge_on, opposite, slot_of
from .layout import BLANK, EVERY_END, OFF, Game, State
from .legality import find_legal, find_playable, keep_last_end_open
from .native.bits import select
from .native.compiling import inlined
from .native.loops import upto

_turned = inlined(turned)


@inlined
def close_slot(game: Game, state: State, slot: int) -> int:
    """Take a cell off the list of open ones, to lay a tile on it, and return it. The last takes its slot."""
    cell, last = state.open_cell[slot], state.open_count - 1
    moved = state.open_cell[last]
    state.open_count = last
    state.open_cell[slot] = moved
    state.open_kinds[slot] = state.open_kinds[last]
    state.grid[moved] = state.grid[moved] & SHOWN | slot + 1 << 32
    for block in upto(game.blocks):
        state.legal[block, slot] = state.legal[block, last]
    return cell


@inlined
def _note_change(state: State, changes: int, word: int) -> int:
    """Add a cell to `state.changed` if it is open, without a branch. Returns the new length of that list."""
    state.changed[changes] = slot_of(word)
    return changes + (slot_of(word) >= 0)


@inlined
def _show_edges(game: Game, state: State, cell: int, face: int) -> int:
    """Show a new tile's edges to its neighbours, and open those that its ends face."""
    changes = 0
    for side in range(SIDES):
        neighbour, edge = cell + game.steps[side], edge_on(face, side)
        word = state.grid[neighbour] | edge << 8 * opposite(side)
        opens = (edge != BLANK) & (word >> 32 == 0)
        state.open_cell[state.open_count] = neighbour
        state.open_count += opens
        word |= select(opens, state.open_count << 32, 0)
        state.grid[neighbour] = word
        changes = _note_change(state, changes, word)
    return changes


@inlined
def _note_second_neighbours(game: Game, state: State, cell: int, changes: int) -> int:
    """Under every-end, a tile also changes what may be laid two steps away."""
    for side in range(SIDES):
        neighbour = cell + game.steps[side]
        changes = _note_change(state, changes, state.grid[neighbour + game.steps[side]])
        changes = _note_change(state, changes, state.grid[neighbour + game.steps[_turned(side, 1)]])
    return changes


@inlined
def lay_tile(game: Game, state: State, cell: int, orientation: int) -> None:
    """Put a tile on a cell that is empty and not listed as open."""
    state.tile_cell[state.tiles] = cell
    state.tile_orientation[state.tiles] = orientation
    state.tile_seat[state.tiles] = state.seat
    state.tiles += 1
    state.grid[cell] = RIM | state.tiles << 48
    changes = _show_edges(game, state, cell, game.faces[orientation])
    if game.keep_open == EVERY_END:
        changes = _note_second_neighbours(game, state, cell, changes)
    for change in upto(changes):
        find_legal(game, state, state.changed[change])
    if game.keep_open != OFF and state.open_count == 1:
        keep_last_end_open(game, state)
    find_playable(game, state)

"""Laying a tile, and keeping the open cells and their legal orientations up to date."""

from ..constants import NETWORKS, SIDES
from ..native.bits import select
from ..native.compiling import helper, inlined
from ..native.loops import bits, each
from ..records import EVERY_END, OFF, Game, Table
from .cells import RIM, SHOWN, edge_on, has_slot, index_of, is_open, opposite, with_index
from .legality import find_legal, find_playable, keep_last_end_open
from .networks import connect_tile

_NEARBY = 3 * SIDES  # cells within two steps


@inlined
def close_slot(game: Game, table: Table, slot: int) -> int:
    """Take a cell off the list of open ones, to lay a tile on it, and return it. The last takes its slot."""
    cell, last = table.open_cell[slot], table.open_count - 1
    moved = table.open_cell[last]
    table.open_count = last
    table.open_cell[slot] = moved
    table.open_kinds[slot] = table.open_kinds[last]
    table.grid[moved] = with_index(table.grid[moved] & SHOWN, slot)
    for block in each(game.blocks):
        table.legal[block, slot] = table.legal[block, last]
    return cell


@inlined
def _refresh(game: Game, table: Table, cell: int) -> None:
    """Find what is legal on a cell that an open end faces, and give it a slot unless it has one."""
    word = table.grid[cell]
    is_new = not has_slot(word)
    slot = select(is_new, table.open_count, index_of(word))
    find_legal(game, table, cell, slot)
    table.open_count += is_new
    table.open_cell[slot] = cell
    table.grid[cell] = with_index(word, slot)


@inlined
def _show_edges(game: Game, table: Table, cell: int, face: int) -> int:
    """Show a new tile's edges to its neighbours. Returns those that are open, a bit for each side."""
    open_sides = 0
    for side in range(SIDES):
        word = table.grid[cell + game.steps[side]] | edge_on(face, side) << 8 * opposite(side)
        table.grid[cell + game.steps[side]] = word
        open_sides |= is_open(word) << side
    return open_sides


@inlined
def _open_second_neighbours(game: Game, table: Table, cell: int) -> int:
    """The open cells two steps away, a bit for each of `game.steps`."""
    found = 0
    for step in range(SIDES, _NEARBY):
        found |= has_slot(table.grid[cell + game.steps[step]]) << step
    return found


@inlined
def lay_tile(game: Game, table: Table, cell: int, orientation: int, seat: int) -> None:
    """Put a tile on a cell that is empty and not listed as open."""
    shown, tile = table.grid[cell], table.tiles
    table.tile_cell[tile] = cell
    table.tile_orientation[tile] = orientation
    table.tile_seat[tile] = seat
    table.tiles = tile + 1
    table.grid[cell] = with_index(RIM, tile)
    changed = open_sides = _show_edges(game, table, cell, game.faces[orientation])
    if game.keep_open == EVERY_END and table.open_count:  # a move there looks at this tile's neighbours
        changed |= _open_second_neighbours(game, table, cell)
    for step in bits(changed):
        _refresh(game, table, cell + game.steps[step])
    if game.keep_open != OFF and table.open_count == 1:
        keep_last_end_open(game, table)
    find_playable(game, table)
    if NETWORKS and game.scored_kinds:
        connect_tile(game, table, shown, open_sides)


@helper
def place_tile(game: Game, table: Table, cell: int, orientation: int) -> None:
    """Lay a tile outside a turn, on any empty cell."""
    if has_slot(table.grid[cell]):
        close_slot(game, table, index_of(table.grid[cell]))
    lay_tile(game, table, cell, orientation, 0)

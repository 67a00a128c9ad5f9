"""Clearing a table for the next game, and copying one. Both touch only the cells that are in use.

An empty cell's word holds the edges that its neighbours *show* it, a byte for each side, and its slot if it
is listed as open (`codes` draws it). So the cells in use are those of the tiles and those beside them.
"""

from ..constants import EXTRAS, SIDES
from ..native.bits import select
from ..native.compiling import helper, inlined
from ..native.loops import upto
from ..native.record_types import copy_fields
from ..records import PackedGame, Table
from .cells import RIM, SHOWN, beside, is_taken, shown_across


@inlined
def _lift_within_rim(game: PackedGame, table: Table, cell: int) -> None:
    """Lift a tile off a bounded table, leaving the rim and the edges that it shows.

    It is right only if every tile is going, since it also wipes the slots of the empty neighbours, and the
    edges that other tiles show this cell. Taken neighbours are left alone: they are the rim, or will be
    lifted in their turn.
    """
    shown_by_rim = 0
    for side in range(SIDES):
        word = beside(game, table, cell, side)
        shown_by_rim |= select(word == RIM, game.rim_edge << 8 * side, 0)
        without_our_edge = word & SHOWN & ~shown_across(0xFF, side)
        table.grid[cell + game.steps[side]] = select(is_taken(word), word, without_our_edge)
    table.grid[cell] = shown_by_rim


@inlined
def _lift(game: PackedGame, table: Table, cell: int) -> None:
    """Lift a tile off a table with no rim. Its neighbours are wiped whole, since every tile is going."""
    table.grid[cell] = 0
    for side in range(SIDES):
        table.grid[cell + game.steps[side]] = 0


@inlined
def _clear_contents(table: Table) -> None:
    """Put all that goals count in networks back to zero, which new strands rely on."""
    for strand in range(table.goal_strands):
        table.has_contents[strand] = False
        table.is_site[strand] = False
        table.is_broken[strand] = False
        table.followers[strand] = 0
    for index in range(table.symbol_counts):
        table.symbols[index] = 0
    for index in range(table.built_counts):
        table.built[index] = 0
    table.goal_strands = 0
    table.symbol_counts = 0
    table.built_counts = 0


@helper
def clear_table(game: PackedGame, table: Table) -> None:
    """Take up all of a table's tiles.

    The lists of tiles, slots and strands are only cut to length 0, since laying a tile writes its entries
    afresh.
    """
    if game.bounded:
        for tile in upto(table.tiles):
            _lift_within_rim(game, table, table.tile_cell[tile])
    else:
        for tile in upto(table.tiles):
            _lift(game, table, table.tile_cell[tile])
    table.tiles = 0
    table.open_count = 0
    table.strands = 0
    for kind in upto(game.kind_count):
        table.longest[kind] = 0
    if EXTRAS:
        _clear_contents(table)
        table.first_in_frame = 0  # until a tile is laid, a frame leaves room on the whole grid
        table.last_in_frame = game.cells - 1


@inlined
def _copy_cell_and_neighbours(game: PackedGame, table: Table, copy: Table, cell: int) -> None:
    """Copy the words that laying a tile on this cell changes."""
    copy.grid[cell] = table.grid[cell]
    for side in range(SIDES):
        copy.grid[cell + game.steps[side]] = beside(game, table, cell, side)


@helper
def copy_table(game: PackedGame, table: Table, copy: Table, has_grown: bool) -> None:
    """Make `copy` the same as `table`.

    `has_grown` promises that `copy` is `table` with more tiles laid on it, so that only those need taking up.
    `copy_fields` copies all but the grid, and of each list only the part in use.
    """
    if has_grown:
        if EXTRAS:  # the later tiles' strands are past the part that is copied, and must be left at zero
            _clear_contents(copy)
        for later in upto(copy.tiles - table.tiles):
            _copy_cell_and_neighbours(game, table, copy, copy.tile_cell[table.tiles + later])
    else:
        clear_table(game, copy)
        for tile in upto(table.tiles):
            _copy_cell_and_neighbours(game, table, copy, table.tile_cell[tile])
    for slot in upto(table.open_count):  # any open cell may have another slot in `copy`, or none
        copy.grid[table.open_cell[slot]] = table.grid[table.open_cell[slot]]
    copy_fields(table, copy)

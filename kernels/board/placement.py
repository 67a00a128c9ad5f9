"""Laying a tile, and keeping the open cells and their legal orientations up to date.

An empty cell is *open* when an edge that is not blank faces it. Each open cell within any frame has a *slot*,
which is its place in the table's lists. Its word in the grid holds that slot, and the edges that it is
*shown* (`codes` draws it). A *step* is an index into `game.steps`, which leads to the cell on each side and
then to those two steps away.
"""

from ..codes import EVERY_END, NOBODY, OFF, SECOND_HALF
from ..constants import DOMINOES, FRAMES, NETWORKS, SIDES, each_block
from ..native.bits import select
from ..native.compiling import helper, inlined
from ..native.loops import bits, each, upto
from ..records import PackedGame, Table
from ..steps import BESIDE_DOMINO, NEAR_DOMINO
from .cells import (
    SHOWN,
    edge_on,
    has_slot,
    is_open,
    other_cell,
    other_half,
    shown_across,
    slot_of,
    with_slot,
    with_tile,
)
from .fitting import keep_dominoes_in_frame
from .frame import in_frame, narrow_frame
from .legality import find_legal, find_playable, keep_last_end_open
from .networks import connect_tile

_NEARBY = 3 * SIDES  # the cells within two steps: SIDES at one step, and twice as many at two


@inlined
def close_slot(game: PackedGame, table: Table, slot: int) -> int:
    """Take the open cell of a slot off the list, and return that cell. The last one takes its slot.

    The cell's own word still says that it is listed, so the caller must lay a tile on it or clear that.
    """
    cell = table.open_cell[slot]
    last = table.open_count - 1
    moved = table.open_cell[last]
    table.open_count = last
    table.open_cell[slot] = moved
    if NETWORKS:
        table.open_kinds[slot] = table.open_kinds[last]
    table.grid[moved] = with_slot(table.grid[moved], slot)
    for block in each_block(game.blocks):
        table.legal[block, slot] = table.legal[block, last]
    return cell


@inlined
def _close_cell(game: PackedGame, table: Table, cell: int) -> None:
    """Take a cell off the list of open ones, if it is on that."""
    if has_slot(table.grid[cell]):
        close_slot(game, table, slot_of(table.grid[cell]))


@inlined
def _refresh(game: PackedGame, table: Table, cell: int) -> None:
    """Find what is legal on a cell that an open end faces, and give it a slot unless it has one.

    A cell outside the frame gets none, and never will, since the frame only narrows.
    """
    if FRAMES and not in_frame(game, table, cell):
        return
    word = table.grid[cell]
    is_new = not has_slot(word)
    slot = select(is_new, table.open_count, slot_of(word))
    find_legal(game, table, cell, slot)
    table.open_count += is_new
    table.open_cell[slot] = cell
    table.grid[cell] = with_slot(word, slot)


@inlined
def _show_edges(game: PackedGame, table: Table, cell: int, face: int) -> int:
    """Show a new tile's edges to its neighbours, and return the set of its sides that face open cells.

    A taken neighbour's word has all ones for its edges, so the OR leaves it as it is.
    """
    open_sides = 0
    for side in range(SIDES):
        word = table.grid[cell + game.steps[side]] | shown_across(edge_on(face, side), side)
        table.grid[cell + game.steps[side]] = word
        open_sides |= is_open(word) << side
    return open_sides


@inlined
def _open_second_neighbours(game: PackedGame, table: Table, cell: int) -> int:
    """Return the set of the steps of `game.steps` that lead to open cells two steps away."""
    words = 0
    for step in range(SIDES, _NEARBY):
        words |= table.grid[cell + game.steps[step]]
    if not has_slot(words):  # one quick test for all of them
        return 0
    steps = 0
    for step in range(SIDES, _NEARBY):
        steps |= has_slot(table.grid[cell + game.steps[step]]) << step
    return steps


@inlined
def _put(game: PackedGame, table: Table, cell: int, orientation: int, seat: int) -> int:
    """Fill one cell for a seat, and return the set of its sides that face open cells.

    It joins the tile to its networks, but leaves the slots and what is legal to the caller.
    """
    shown = table.grid[cell]
    tile = table.tiles
    table.tile_cell[tile] = cell
    table.tile_orientation[tile] = orientation
    table.tile_seat[tile] = seat
    table.tiles = tile + 1
    table.grid[cell] = with_tile(tile)
    open_sides = _show_edges(game, table, cell, game.faces[orientation])
    if NETWORKS and game.scored_kinds:
        connect_tile(game, table, shown, open_sides)
    return open_sides


@inlined
def _close_beyond_frame(game: PackedGame, table: Table) -> None:
    """Take off the list the open cells for which the frame has no more room.

    It goes from the last slot to the first, since closing one moves the last into its place.
    """
    slot = table.open_count
    while slot:
        slot -= 1
        if not in_frame(game, table, table.open_cell[slot]):
            table.grid[close_slot(game, table, slot)] &= SHOWN  # it keeps its edges, and loses its slot
        elif DOMINOES:  # the cell is in the frame, but a domino's other half may no longer be
            keep_dominoes_in_frame(game, table, slot)


@inlined
def _put_square_or_hexagon(game: PackedGame, table: Table, cell: int, orientation: int, seat: int) -> None:
    """Lay a tile of one cell, and work out again what is legal on the open cells that it affects."""
    stale_steps = _put(game, table, cell, orientation, seat)
    # Under this rule a move must leave its neighbours fillable. A cell two steps away shares a neighbour with
    # the new tile, so what is legal there may have changed too.
    if game.keep_open == EVERY_END and table.open_count:
        stale_steps |= _open_second_neighbours(game, table, cell)
    if FRAMES and game.frame_guard and narrow_frame(game, table, cell, cell):
        _close_beyond_frame(game, table)
    for step in bits(stale_steps):
        _refresh(game, table, cell + game.steps[step])
    if game.keep_open != OFF and table.open_count == 1:
        keep_last_end_open(game, table)


@inlined
def _put_domino(game: PackedGame, table: Table, cell: int, orientation: int, seat: int) -> None:
    """Lay both halves of a domino, and work out again what is legal on the open cells within two steps.

    A domino on a cell two steps away may have its other half beside the new one.
    """
    first = cell  # the north or west one of its cells
    last = cell
    halves = 2 if other_half(game, orientation) else 1
    for half in each(halves):  # a loop, so that `_put` is compiled in only once
        if half:
            cell = other_cell(game, cell, orientation)
            orientation ^= SECOND_HALF
            _close_cell(game, table, cell)
            first = min(first, cell)
            last = max(last, cell)
        _put(game, table, cell, orientation, seat)
    if game.frame_guard and narrow_frame(game, table, first, last):
        _close_beyond_frame(game, table)

    # `near_domino` has a flat domino's steps and then an upright one's, each with the adjacent cells first.
    # Only those can have become open. The others need refreshing only if they are listed already.
    is_upright = orientation & 1  # the odd rotations
    first_step = NEAR_DOMINO * is_upright
    stale_steps = 0
    for step in range(NEAR_DOMINO):
        word = table.grid[first + game.near_domino[first_step + step]]
        is_stale = is_open(word) if step < BESIDE_DOMINO else has_slot(word)
        stale_steps |= is_stale << step
    for step in bits(stale_steps):
        _refresh(game, table, first + game.near_domino[first_step + step])


@inlined
def lay_tile(game: PackedGame, table: Table, cell: int, orientation: int, seat: int) -> None:
    """Lay a seat's tile on an empty cell, which must have been taken off the list of open cells."""
    if NETWORKS:
        table.newest = table.tiles
        table.stopped_count = 0
    if DOMINOES:
        _put_domino(game, table, cell, orientation, seat)
    else:
        _put_square_or_hexagon(game, table, cell, orientation, seat)
    find_playable(game, table)


@helper
def place_tile(game: PackedGame, table: Table, cell: int, orientation: int) -> None:
    """Lay a tile that belongs to no seat, such as an opening tile, on any empty cell, fit or not."""
    _close_cell(game, table, cell)
    lay_tile(game, table, cell, orientation, NOBODY)


@helper
def place_printed(game: PackedGame, table: Table) -> None:
    """Lay a board's printed tiles.

    While they go down, a cell may for a time be the only open one, and `keep_open` then narrows what is legal
    there. So under that rule every cell is worked out again at the end.
    """
    for tile in upto(game.printed):
        place_tile(game, table, game.printed_cell[tile], game.printed_orientation[tile])
    if game.keep_open != OFF:
        for slot in upto(table.open_count):
            find_legal(game, table, table.open_cell[slot], slot)
        if table.open_count == 1:
            keep_last_end_open(game, table)
        find_playable(game, table)

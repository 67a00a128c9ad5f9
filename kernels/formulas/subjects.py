"""Putting a subject in focus, for `running.work_out`.

A *subject* is the set of tiles that a formula is about. To put one *in focus* is to list its tiles at the
foot of the workspace's stack, for sums and for the words of one tile, and to measure it into `state.values`.
"""

from ..constants import DOMINOES
from ..native.compiling import helper, inlined
from ..native.loops import upto
from ..records import PackedGame, State, Table
from .measures import measure_network, measure_nothing, measure_tile
from .terms import fresh_stamp, push, push_once


@inlined
def focus_on_nothing(game: PackedGame, state: State) -> None:
    """Put an empty subject in focus, for `add_to_focus` to add to."""
    state.workspace.end[0] = 0
    measure_nothing(game, state)


@inlined
def add_to_focus(game: PackedGame, state: State, table: Table, tile: int) -> None:
    """Add a tile, or one half of a domino, to the subject in focus."""
    push(state.workspace, tile)
    measure_tile(game, state, table.tile_orientation[tile])


@helper
def focus_on_tiles_of(game: PackedGame, state: State, table: Table, seat: int, first: int) -> None:
    """Put in focus the tiles that a seat has laid from tile number `first` on.

    From `table.newest` that is the tile just laid. Of a domino, the north or west half is listed first.
    """
    workspace = state.workspace
    focus_on_nothing(game, state)
    for index in upto(table.tiles - first):
        if table.tile_seat[first + index] == seat:
            add_to_focus(game, state, table, first + index)
    if DOMINOES and workspace.end[0] == 2:
        earlier = workspace.stack[0]
        later = workspace.stack[1]
        if table.tile_cell[later] < table.tile_cell[earlier]:
            workspace.stack[0] = later
            workspace.stack[1] = earlier


@helper
def focus_on_network(game: PackedGame, state: State, table: Table, network: int) -> None:
    """Put a network in focus, but for what it borders, which `measure_borders` adds for each goal.

    Its strands are a ring, and several may lie on one tile. A site is one strand, on the tile it stands on.
    """
    workspace = state.workspace
    measure_network(game, state, table, network)
    workspace.end[0] = 0
    stamp = fresh_stamp(workspace)
    strand = network
    while True:
        push_once(workspace, table.strand_tile[strand], stamp)
        strand = table.next_strand[strand]
        if strand == network:
            return

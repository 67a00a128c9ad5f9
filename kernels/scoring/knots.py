"""The score and the aim of `knots-tied`.

It is a game for one player, on one table. A *strand* is a network's piece on one tile, and may be marked as
ending in a knot or as loose. `game.tile_points` has what each design's marks are worth.
"""

from ..board.cells import design_of, kinds_left_open, table_of
from ..board.networks import opening_strands
from ..codes import KNOTS_TIED, LOOSE_POINTS
from ..native.compiling import helper, inlined
from ..native.loops import each, upto
from ..records import PackedGame, State, Table


@inlined
def knots_term(game: PackedGame, state: State) -> int:
    """Return the points for knots and loose ends, less one for each tile in the pile; 0 in other games.

    Each kind on an open end costs as much as a loose end. The tiles in hand are left to `count_scores`.
    """
    if game.scoring != KNOTS_TIED:
        return 0
    table = table_of(state, 0)
    points = -state.pile_size
    for tile in each(table.tiles):
        points += game.tile_points[design_of(table.tile_orientation[tile])]
    return points + LOOSE_POINTS * kinds_left_open(game, table)


@inlined
def _has_knot_on(game: PackedGame, table: Table, tile: int, network: int) -> bool:
    """Return whether a tile has a knot on a network."""
    orientation = table.tile_orientation[tile]
    knotted = False
    for index in upto(game.strand_count[orientation]):
        if game.strand_is_knot[index, orientation]:
            knotted |= table.network[table.tile_strand[tile] + index] == network
    return knotted


@helper
def aim_met(game: PackedGame, state: State) -> bool:
    """Return whether some one later tile has a knot on every network of the opening tile.

    The opening tile's strands are the table's first, so `knotted` is both a count of them and the next to
    test.
    """
    if game.scoring != KNOTS_TIED:
        return False
    table = table_of(state, 0)
    strands = opening_strands(game, table)
    for later in upto(table.tiles - 1):
        knotted = 0
        while knotted < strands and _has_knot_on(game, table, 1 + later, table.network[knotted]):
            knotted += 1
        if knotted == strands:
            return True
    return False

"""The score and the aim of `knots-tied`."""

from ..board.cells import design_of, kinds_left_open, table_of
from ..board.networks import opening_strands
from ..codes import KNOTS_TIED, LOOSE_POINTS
from ..native.compiling import helper, inlined
from ..native.loops import each, upto
from ..records import Game, State, Table


@inlined
def knots_term(game: Game, state: State) -> int:
    if game.scoring != KNOTS_TIED:
        return 0
    table, points = table_of(state, 0), -state.pile_size
    for tile in each(table.tiles):
        points += game.tile_points[design_of(table.tile_orientation[tile])]
    return points + LOOSE_POINTS * kinds_left_open(game, table)


@inlined
def _knots_network(game: Game, table: Table, tile: int, network: int) -> bool:
    orientation, knotted = table.tile_orientation[tile], False
    for index in upto(game.strand_count[orientation]):
        if game.strand_is_knot[index, orientation]:
            knotted |= table.network[table.tile_strand[tile] + index] == network
    return knotted


@helper
def aim_met(game: Game, state: State) -> bool:
    """Whether some one other tile has a knot on every network of the opening tile."""
    table = table_of(state, 0)
    strands = opening_strands(game, table)
    for tile in upto(table.tiles - 1 if game.scoring == KNOTS_TIED else 0):
        strand = 0
        while strand < strands and _knots_network(game, table, tile + 1, table.network[strand]):
            strand += 1
        if strand == strands:
            return True
    return False

"""What a move is worth under `knots-tied`."""

from ...board.cells import beside, block_of, design_of, edge_on, opposite, spread, tile_of
from ...board.legality import fitting
from ...board.networks import opening_strands, strand_at
from ...codes import LOOSE_POINTS
from ...constants import SIDES, each_block
from ...native.bits import popcount, union
from ...native.compiling import helper, inlined
from ...native.loops import bits, upto
from ...records import Game, Table
from .outlook import POINT

AIM_ALIVE = 3 * POINT  # an opening network that can still be knotted
_AIM = 40 * POINT
_AIM_NEARER = 6 * POINT  # two opening networks' ends meeting where the aim's tile would fit


@helper
def _opening_networks_at(game: Game, table: Table, cell: int) -> int:
    """The opening tile's strands (the first 64) whose networks have an end against a cell, a bit for each."""
    found = 0
    for side in upto(SIDES):
        for end in upto(game.end_count[edge_on(table.grid[cell], side)]):
            met = strand_at(game, table, tile_of(beside(game, table, cell, side)), opposite(side), end)
            for strand in upto(min(opening_strands(game, table), 64)):
                found |= (table.network[met] == table.network[strand]) << strand
    return found


@helper
def _aim_worth(game: Game, table: Table, cell: int, orientation: int, empty: int) -> int:
    """Reward knotting all the opening networks at once, and leading them to where that could be done."""
    here, design = _opening_networks_at(game, table, cell), design_of(orientation)
    if game.finishers[block_of(design)] >> (design & 63) & 1:
        return _AIM if popcount(here) == opening_strands(game, table) else -POINT
    worth = 0
    for side in bits(empty if here else 0):
        edge, onward = edge_on(game.faces[orientation], side), cell + game.steps[side]
        if game.kinds[edge] and table.grid[onward]:
            shown, fits = table.grid[onward] | edge << 8 * opposite(side), spread(0)
            for block in each_block(game.blocks):
                fits |= fitting(game, block, shown) & spread(game.finishers[block])
            if union(fits):
                worth += _AIM_NEARER * popcount(_opening_networks_at(game, table, onward) & ~here)
    return worth


@inlined
def _loose_ends_worth(game: Game, table: Table, cell: int, orientation: int, empty: int) -> int:
    more = 0
    for side in range(SIDES):
        more += popcount(game.kinds[edge_on(game.faces[orientation], side)]) * (empty >> side & 1)
        more -= popcount(game.kinds[edge_on(table.grid[cell], side)])
    return POINT * LOOSE_POINTS * more


@inlined
def knots_worth(game: Game, table: Table, cell: int, orientation: int, empty: int) -> int:
    return _loose_ends_worth(game, table, cell, orientation, empty) + _aim_worth(
        game, table, cell, orientation, empty
    )

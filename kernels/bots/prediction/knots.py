"""What a move is worth under `knots-tied`, whose aim is one tile that knots every opening network."""

from ...board.cells import block_of, design_bit, design_of, edge_on, shown_across, spread
from ...board.fitting import fitting
from ...board.networks import network_facing, opening_strands
from ...codes import LOOSE_POINTS
from ...constants import SIDES, each_block
from ...native.bits import WORD_BITS, bit_of, popcount, union
from ...native.compiling import helper, inlined
from ...native.loops import bits, upto
from ...records import PackedGame, Table
from .outlook import POINT

AIM_ALIVE = 3 * POINT  # an opening network that can still be knotted
_AIM = 40 * POINT  # more than any other move is worth
_AIM_NEARER = 6 * POINT  # two opening networks' ends meeting where the aim's tile would fit
_FINISHER_WASTED = -POINT  # a tile that could meet the aim, laid where it does not


@helper
def _opening_networks_at(game: PackedGame, table: Table, cell: int) -> int:
    """Return the set of the opening tile's strands whose networks have an end against an empty cell."""
    strands = 0
    for side in upto(SIDES):
        for end in upto(game.end_count[edge_on(table.grid[cell], side)]):
            network = network_facing(game, table, cell, side, end)
            for strand in upto(min(opening_strands(game, table), WORD_BITS)):
                strands |= (table.network[strand] == network) << strand
    return strands


@inlined
def _fits_a_finisher(game: PackedGame, shown: int) -> bool:
    """Return whether a design that could meet the aim fits on a cell that is shown these edges."""
    fits = spread(0)
    for block in each_block(game.blocks):
        fits |= fitting(game, block, shown) & spread(game.finishers[block])
    return union(fits) != 0


@helper
def _aim_worth(game: PackedGame, table: Table, cell: int, orientation: int, empty_sides: int) -> int:
    """Return the worth of knotting all the opening networks, or of leading them to where that fits."""
    met_here = _opening_networks_at(game, table, cell)
    design = design_of(orientation)
    if game.finishers[block_of(design)] & design_bit(design):
        return _AIM if popcount(met_here) == opening_strands(game, table) else _FINISHER_WASTED
    if not met_here:
        return 0
    worth = 0
    for side in bits(empty_sides):
        edge = edge_on(game.faces[orientation], side)
        onward = cell + game.steps[side]
        leads_to_other_edges = game.kinds[edge] != 0 and table.grid[onward] != 0
        if leads_to_other_edges and _fits_a_finisher(game, table.grid[onward] | shown_across(edge, side)):
            worth += _AIM_NEARER * popcount(_opening_networks_at(game, table, onward) & ~met_here)
    return worth


@inlined
def _loose_ends_worth(game: PackedGame, table: Table, cell: int, orientation: int, empty_sides: int) -> int:
    """Return the points for the open ends that a tile would make, less those for the ones that it covers."""
    more_ends = 0
    for side in range(SIDES):
        more_ends += popcount(game.kinds[edge_on(game.faces[orientation], side)]) * bit_of(empty_sides, side)
        more_ends -= popcount(game.kinds[edge_on(table.grid[cell], side)])
    return POINT * LOOSE_POINTS * more_ends


@inlined
def knots_worth(game: PackedGame, table: Table, cell: int, orientation: int, empty_sides: int) -> int:
    """Return the worth of a tile on a cell, which has this set of sides towards empty cells."""
    worth = _loose_ends_worth(game, table, cell, orientation, empty_sides)
    return worth + _aim_worth(game, table, cell, orientation, empty_sides)

"""What a move is worth under `knots-tied`, whose aim is one tile that knots every opening network.

An *opening network* is one that lies on the opening tile. A *finisher* is a design with a knot for every kind
on that tile, so that it could meet the aim. Worths have POINT to a point. A cell's word in `table.grid` holds
the edges that its neighbours *show* it.
"""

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

AIM_ALIVE = 3 * POINT  # the worth of an opening network that can still be knotted
_AIM = 40 * POINT  # of meeting the aim: more than any other move is worth
# Of leading one opening network to a cell that another faces, if a finisher fits there.
_AIM_NEARER = 6 * POINT
_FINISHER_WASTED = -POINT  # of laying a finisher where it does not meet the aim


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
    """Return whether some finisher fits on a cell that is shown these edges."""
    fits = spread(0)
    for block in each_block(game.blocks):
        fits |= fitting(game, block, shown) & spread(game.finishers[block])
    return union(fits) != 0


@helper
def _aim_worth(game: PackedGame, table: Table, cell: int, orientation: int, empty_sides: int) -> int:
    """Return what a tile on a cell does for the aim. `empty_sides` are those that face empty cells.

    A finisher meets the aim if every opening network faces the cell. Any other tile helps if it leads an
    opening network on to a cell that other opening networks face, and where a finisher would then fit.
    """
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
    """Return the points for the open ends that a tile would make, less those for the ones that it covers.

    LOOSE_POINTS is negative, and is scored for each kind on each open end.
    """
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

"""Which orientations match the edges round a cell, for squares, hexagons and dominoes.

An empty cell's word holds the edges that it is *shown*, one for each side. A set of orientations is a
`WordVector` for one *block* of 64 designs: it has a *lane* for each rotation, with a bit for each design. A
domino has eight lanes: four with its first (north or west) half on the cell, and four with its second.
`game.fits[block, edge, side]` is the set that may lie with that side against that edge.
"""

from ..codes import SECOND_HALF
from ..constants import DOMINOES, EXTRAS, SIDES, each_block
from ..native.bits import WordVector, select, union
from ..native.compiling import inlined
from ..records import PackedGame, Table
from ..records.sizes import NO_SLOT
from .cells import beside, edge_on, has_slot, in_lanes, is_taken, is_taken_or_open, opposite, slot_of, spread
from .frame import sides_in_frame

_NORTH, _EAST, _SOUTH, _WEST = range(4)

# A domino's lanes whose first half is on the cell: it lies flat in rotations 0 and 2, and upright in 1 and 3.
_FLAT = 0b0101
_UPRIGHT = 0b1010


@inlined
def _passing(game: PackedGame, block: int, shown: int) -> WordVector:
    """Return the orientations that are in `game.fits` for every edge that a cell is shown."""
    passing = spread(-1)  # every orientation
    for side in range(SIDES):
        passing &= game.fits[block, edge_on(shown, side), side]
    return passing


@inlined
def fitting(game: PackedGame, block: int, shown: int) -> WordVector:
    """Return a block's orientations that match the edges shown to a cell: all, or one, as `must_match` asks.

    To match at least one edge is not to fail them all. So under `must_match = one`, `game.fits` holds the
    orientations that fail, and the XOR with `game.inverse`, which then has every orientation, takes the
    complement. Otherwise `game.inverse` is empty, and changes nothing.
    """
    passing = _passing(game, block, shown)
    return passing ^ game.inverse[block] if EXTRAS else passing


@inlined
def _lanes_towards(side: int) -> int:
    """Return the set of the lanes in which a domino's other half lies on this side."""
    lanes = _FLAT if side % 2 else _UPRIGHT  # east and west are the odd sides
    is_first_half = _EAST <= side <= _SOUTH  # the half on this cell is then the west or north one
    return lanes if is_first_half else lanes << SECOND_HALF


@inlined
def fitting_dominoes(game: PackedGame, table: Table, block: int, cell: int) -> WordVector:
    """Return a block's dominoes that fit with either half on this cell, and its single squares that fit.

    Both halves must pass, the other half's cell must be empty and in the frame, and `game.inverse` works as
    in `fitting`. A domino that covers two open cells is a move only of the north or west one, so that it is
    listed once. That is why an open cell to the north or west bars a side, as a taken one does.
    """
    other_half_passing = game.singles[block]  # a single square has no other half to fail
    barred_sides = 0
    for side in range(SIDES):
        word = beside(game, table, cell, side)
        passing = in_lanes(_lanes_towards(side))
        for their_side in range(SIDES):
            if their_side != opposite(side):  # where the two halves meet
                passing &= game.other_half_fits[block, edge_on(word, their_side)]
        other_half_passing |= passing
        is_barred = is_taken(word) if _EAST <= side <= _SOUTH else is_taken_or_open(word)
        barred_sides |= is_barred << side
    # `lying_across` has the dominoes whose other half is on one of a set of sides, and all single squares.
    with_room = game.lying_across[block, sides_in_frame(game, table, cell) & ~barred_sides]
    both_passing = _passing(game, block, table.grid[cell]) & other_half_passing
    return (both_passing ^ game.inverse[block]) & with_room


@inlined
def keep_dominoes_in_frame(game: PackedGame, table: Table, slot: int) -> None:
    """Strike from an open cell's legal moves the dominoes whose other half the frame no longer allows."""
    sides = sides_in_frame(game, table, table.open_cell[slot])
    for block in each_block(game.blocks):
        table.legal[block, slot] &= game.lying_across[block, sides]


@inlined
def _dominoes_reaching_over(game: PackedGame, table: Table, block: int, cell: int, side: int) -> WordVector:
    """Return the dominoes that are moves of the next cell on a side, and that would cover this cell too.

    If that cell is not listed as open, it reads NO_SLOT, where nothing is legal.
    """
    word = beside(game, table, cell, side)
    slot = select(has_slot(word) & (not is_taken(word)), slot_of(word), NO_SLOT)
    return table.legal[block, slot] & in_lanes(_lanes_towards(opposite(side)))


@inlined
def designs_covering(game: PackedGame, table: Table, block: int, slot: int) -> int:
    """Return the set of a block's designs that have a legal move which fills an open cell.

    A domino that also covers an open cell to the north or west is listed only there, so those two are looked
    at too.
    """
    legal = table.legal[block, slot]
    if DOMINOES:
        legal |= _dominoes_reaching_over(game, table, block, table.open_cell[slot], _NORTH)
        legal |= _dominoes_reaching_over(game, table, block, table.open_cell[slot], _WEST)
    return union(legal)

"""What a move is worth to a seat's score, now and by what it leaves to grow. It changes nothing.

Worths have POINT to a point. `encounter` lists the networks that a move *meets*, each at a *place*, and
`fuse` finds the ones that it would join into one. `lengths` weighs those by their size, and `networks` by the
goals.
"""

from ...board.cells import design_of, move_orientation, move_slot
from ...codes import KNOTS_TIED
from ...constants import DOMINOES, EXTRAS
from ...native.bits import bit_of, first_bits, highest_bit
from ...native.compiling import helper, inlined
from ...native.loops import bits, upto
from ...records import PackedGame, State, Table
from ...scoring.points import contacts
from .encounter import approach, encounter, fuse, strands_of
from .knots import knots_worth
from .lengths import joined_worth, unjoined_worth
from .networks import gain_joined, gain_of_sites, gain_of_tile, gain_unjoined, weigh_met
from .outlook import POINT

_SNUG = POINT // 5  # for each side that touches: within a frame, gaps waste room


@inlined
def _cut_off_worth(game: PackedGame, state: State, table: Table, seat: int, place: int) -> int:
    """Return the worth of meeting a network and not joining it, which match lists and loose kinds allow."""
    network = state.forecast.met_network[place]
    ends = state.forecast.met_ends[place]
    worth = unjoined_worth(game, state.forecast, table, network, ends) if game.weighs_lengths else 0
    # Losing an end matters to a goal only if the goal waits for closing, or if it was the last end.
    if EXTRAS and game.goals and (bit_of(game.kinds_awaited, table.kind[network]) or not ends):
        worth += gain_unjoined(game, state, table, seat, network, 0, ends)
    return worth


@inlined
def _networks_worth(
    game: PackedGame, state: State, table: Table, seat: int, cell: int, orientation: int
) -> int:
    """Return the worth of all that a tile does to networks, with the best use of a follower."""
    forecast = state.forecast
    joined, shared = encounter(game, forecast, orientation)
    strands_left = strands_of(game, orientation)
    worth = 0
    best_claim = 0
    while strands_left:
        strand = highest_bit(strands_left)
        fused = fuse(game, forecast, strand, orientation, strands_left ^ (1 << strand), shared)
        its_strands, _, _ = fused
        strands_left ^= its_strands
        if not EXTRAS or game.weighs_lengths:  # an engine without goals scores networks by length alone
            worth += joined_worth(game, forecast, table, orientation, strand, fused)
        if EXTRAS and game.goals:
            gain, claim_worth = gain_joined(game, state, table, seat, cell, orientation, strand, fused)
            worth += gain
            best_claim = max(best_claim, claim_worth)
    for place in bits(first_bits(forecast.met) & ~joined):
        worth += _cut_off_worth(game, state, table, seat, place)
    return worth + best_claim


@inlined
def _cell_worth(game: PackedGame, state: State, table: Table, seat: int, cell: int, orientation: int) -> int:
    """Return the worth of filling a cell, whichever tile is used. Only a domino's orientation matters.

    It also lists and weighs the networks that face the cell, so call it before `_tile_worth`.
    """
    approach(game, state.forecast, table, cell, orientation)
    if not EXTRAS:
        return 0
    if game.goals:
        weigh_met(game, state, table, seat)
    worth = _SNUG * state.forecast.sides_touching if game.frame_guard else 0
    if game.has_sites:
        worth += gain_of_sites(game, state, table, seat, cell)
    return worth


@inlined
def _tile_worth(game: PackedGame, state: State, table: Table, seat: int, cell: int, orientation: int) -> int:
    """Return the worth of filling a cell with this very orientation, beyond `_cell_worth`."""
    worth = POINT * game.tile_points[design_of(orientation)]
    matches = 0
    if game.counts_contacts:
        match_points, _, matches = contacts(game, table, cell, orientation)
        worth += POINT * match_points
    if EXTRAS and game.tile_goals & game.earning:
        worth += gain_of_tile(game, state, orientation, state.forecast.sides_touching, matches)
    if game.scoring == KNOTS_TIED:
        worth += knots_worth(game, table, cell, orientation, state.forecast.empty_sides[0])
    if game.scored_kinds:
        worth += _networks_worth(game, state, table, seat, cell, orientation)
    return worth


@helper
def weigh_moves(game: PackedGame, state: State, table: Table, seat: int, moves: int) -> None:
    """Set `mind.listed_worth` for a seat's first `moves` of `mind.listed`, where each cell's are together.

    What depends only on the cell is worked out once for each, except for dominoes, whose second cell varies.
    In a game with goals, call `begin_weighing` for the seat first.
    """
    mind = state.mind
    cell = -1
    cell_worth = 0
    for index in upto(moves):
        slot = move_slot(mind.listed[index])
        orientation = move_orientation(mind.listed[index])
        if DOMINOES or table.open_cell[slot] != cell:
            cell = table.open_cell[slot]
            cell_worth = _cell_worth(game, state, table, seat, cell, orientation)
        mind.listed_worth[index] = cell_worth + _tile_worth(game, state, table, seat, cell, orientation)

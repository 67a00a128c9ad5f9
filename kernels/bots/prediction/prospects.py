"""What a move is worth to the mover's score, now and by what it leaves to grow. It changes nothing."""

from ...board.cells import design_of, move_orientation, move_slot
from ...codes import KNOTS_TIED
from ...constants import DOMINOES, EXTRAS
from ...native.bits import highest_bit
from ...native.compiling import helper, inlined
from ...native.loops import bits, upto
from ...records import Game, State, Table
from ...scoring.points import contacts
from .encounter import approach, encounter, fuse, strands_of
from .knots import knots_worth
from .lengths import joined_worth, unjoined_worth
from .networks import gain_joined, gain_of_sites, gain_of_tile, gain_unjoined, weigh_met
from .outlook import POINT

_SNUG = POINT // 5  # for each side that touches: within a frame, gaps waste room


@inlined
def _cut_off_worth(game: Game, state: State, table: Table, seat: int, place: int) -> int:
    """Of a network that a move meets and does not join, as match lists and loose kinds allow."""
    network, ends = state.met_network[place], state.met_ends[place]
    worth = unjoined_worth(game, state, table, network, ends) if game.weighs_lengths else 0
    if EXTRAS and game.goals and (game.kinds_awaited >> table.kind[network] & 1 or not ends):
        worth += gain_unjoined(game, state, table, seat, network, 0, ends)
    return worth


@inlined
def _networks_worth(game: Game, state: State, table: Table, seat: int, cell: int, orientation: int) -> int:
    (joined, shared), strands = encounter(game, state, orientation), strands_of(game, orientation)
    worth = best_claim = 0
    while strands:
        strand = highest_bit(strands)
        network = fuse(game, state, strand, orientation, strands ^ 1 << strand, shared)
        strands ^= network[0]
        if not EXTRAS or game.weighs_lengths:
            worth += joined_worth(game, state, table, orientation, strand, network)
        if EXTRAS and game.goals:
            gain, claim = gain_joined(game, state, table, seat, cell, orientation, strand, network)
            worth, best_claim = worth + gain, max(best_claim, claim)
    for place in bits((1 << state.met) - 1 & ~joined):
        worth += _cut_off_worth(game, state, table, seat, place)
    return worth + best_claim


@inlined
def _cell_worth(game: Game, state: State, table: Table, seat: int, cell: int, orientation: int) -> int:
    """Of filling it with anything. It readies `_tile_worth`."""
    approach(game, state, table, cell, orientation)
    if not EXTRAS:
        return 0
    if game.goals:
        weigh_met(game, state, table, seat)
    worth = _SNUG * state.sides_touching * (game.frame_guard != 0)
    return worth + gain_of_sites(game, state, table, seat, cell) if game.has_sites else worth


@inlined
def _tile_worth(game: Game, state: State, table: Table, seat: int, cell: int, orientation: int) -> int:
    worth, matches = POINT * game.tile_points[design_of(orientation)], 0
    if game.counts_contacts:
        match_points, _, matches = contacts(game, table, cell, orientation)
        worth += POINT * match_points
    if EXTRAS and game.tile_goals & game.earning:
        worth += gain_of_tile(game, state, orientation, state.sides_touching, matches)
    if game.scoring == KNOTS_TIED:
        worth += knots_worth(game, table, cell, orientation, state.empty_sides[0])
    if game.scored_kinds:
        worth += _networks_worth(game, state, table, seat, cell, orientation)
    return worth


@helper
def weigh_moves(game: Game, state: State, table: Table, seat: int, moves: int) -> None:
    """Set `state.listed_worth` for so many of `state.listed`, in which each cell's moves are together."""
    cell, cell_worth = -1, 0
    for index in upto(moves):
        slot, orientation = move_slot(state.listed[index]), move_orientation(state.listed[index])
        if DOMINOES or table.open_cell[slot] != cell:
            cell = table.open_cell[slot]
            cell_worth = _cell_worth(game, state, table, seat, cell, orientation)
        state.listed_worth[index] = cell_worth + _tile_worth(game, state, table, seat, cell, orientation)

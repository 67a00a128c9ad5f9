"""What a move is worth to the mover's score, now and by what it leaves to grow. It changes nothing."""

from ..board.cells import design_of, move_orientation, move_slot
from ..board.networks import opening_strands
from ..codes import FROM_START, KNOTS_TIED, LONGEST_ROPE, PIECE, POINTS, WHOLE_COLOUR
from ..constants import DOMINOES, EXTRAS
from ..native.bits import highest_bit, popcount, select
from ..native.compiling import helper, inlined
from ..native.loops import bits, upto
from ..records import Game, State, Table
from ..scoring.points import contacts
from .encounter import approach, encounter, fuse, source_of, strands_of
from .knots import AIM_ALIVE, knots_worth
from .networks import gain_joined, gain_of_sites, gain_of_tile, gain_unjoined, worth_now
from .outlook import POINT

_GROWTH = 4  # one part of room to grow, for each tile still in the pile
_SNUG = POINT // 5  # for each side that touches: within a frame, gaps waste room
_HORIZON = 40  # tiles, beyond which a larger pile makes no difference


@inlined
def colours_are_public(game: Game, state: State) -> bool:
    return game.open_colours != 0 or (game.scoring == LONGEST_ROPE and state.last_turns > 0)


@inlined
def weigh_colours(game: Game, state: State) -> None:
    """Set `state.stake`: what a point for each colour is worth to the mover."""
    is_public, rivals = colours_are_public(game, state), game.players - 1
    unknown = 0 if is_public or not rivals else -POINT // (game.colours - 1)
    for colour in upto(game.colours):
        state.stake[colour] = unknown
    for seat in upto(game.players if is_public and rivals else 0):
        state.stake[state.colour[seat]] = -POINT // rivals
    state.stake[state.colour[state.seat]] = POINT


@inlined
def _is_opening(game: Game, table: Table, network: int) -> bool:
    found = False
    for strand in upto(opening_strands(game, table)):
        found |= table.network[strand] == network
    return found


@inlined
def _room(ends: int) -> int:
    """A rope's first open end is worth three parts of its room to grow, and its second two."""
    return 3 * (ends > 0) + 2 * (ends > 1)


@inlined
def _rope_gain(
    game: Game, state: State, table: Table, kind: int, network: int, length: int, ends: int
) -> int:
    """In 1/POINT of a tile: how much longer the rope gets, and how much more it can still grow."""
    old_length, old_ends = (table.length[network], table.open_ends[network]) if network >= 0 else (0, 0)
    growth = _GROWTH * min(state.pile_size + game.players * (state.last_turns == 0), _HORIZON)
    room = growth * (_room(ends) - _room(old_ends))
    if game.rope == WHOLE_COLOUR:
        return POINT + room
    gain = POINT * (length - old_length) + room
    behind = table.longest[kind] - old_length if game.rope == PIECE else 0
    if behind:  # not the colour's longest piece: it counts for less, until it overtakes
        return max(gain // (2 * behind + 2), POINT * (length - table.longest[kind]))
    return gain


@inlined
def _change_worth(
    game: Game, state: State, table: Table, kind: int, network: int, opening: bool, length: int, ends: int
) -> int:
    """The worth of `network` (-1 for a new one) coming to have this length and these open ends."""
    if game.scoring == POINTS:  # a network left one end short is a gift to whoever moves next
        nearly = select(game.players > 1 and not game.own_tables, -POINT // 6, POINT // 6)
        return game.close_points[kind] * length * select(ends == 0, POINT, nearly * (ends == 1))
    if game.scoring == KNOTS_TIED:
        return -AIM_ALIVE * (opening & (ends == 0))
    if game.rope == FROM_START and not opening:
        return 0
    return _rope_gain(game, state, table, kind, network, length, ends) * state.stake[kind] // POINT


@inlined
def _strand_worth(
    game: Game, state: State, table: Table, orientation: int, strand: int, network: tuple[int, int, int]
) -> int:
    """Of a network as `fuse` gives it, goals aside."""
    (fused, places, ends), (index, half) = network, source_of(strand, orientation)
    length, main, opening = popcount(fused) if DOMINOES else 1, -1, False
    for place in bits(places):
        part = state.met_network[place]
        length, ends = length + table.length[part], ends + state.met_ends[place]
        main = part if main < 0 or table.length[part] > table.length[main] else main
        if game.rope == FROM_START or game.scoring == KNOTS_TIED:
            opening |= _is_opening(game, table, part)
    if not game.strand_sides[index, half]:  # a site
        return 0
    return _change_worth(game, state, table, game.strand_kind[index, half], main, opening, length, ends)


@inlined
def _cut_off_worth(game: Game, state: State, table: Table, seat: int, place: int) -> int:
    """Of a network that a move meets and does not join, as match lists and loose kinds allow."""
    network, ends, worth = state.met_network[place], state.met_ends[place], 0
    if game.weighs_lengths:
        opening, length = _is_opening(game, table, network), table.length[network]
        worth = _change_worth(game, state, table, table.kind[network], network, opening, length, ends)
    if EXTRAS and game.goals and game.kinds_awaited >> table.kind[network] & 1 | (ends == 0):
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
            worth += _strand_worth(game, state, table, orientation, strand, network)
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
    for place in upto(state.met if game.goals else 0):
        worth_now(game, state, table, seat, state.met_network[place])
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

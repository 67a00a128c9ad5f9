"""What a move is worth to the mover's score, now and by what it leaves to grow. It changes nothing."""

from typing import TypeAlias

from ..board.cells import design_of, move_orientation, move_slot
from ..board.networks import opening_strands
from ..codes import FROM_START, KNOTS_TIED, LONGEST_ROPE, PIECE, POINTS, WHOLE_COLOUR
from ..constants import DOMINOES, EXTRAS
from ..native.bits import divide, highest_bit, popcount, select
from ..native.compiling import helper, inlined
from ..native.loops import bits, upto
from ..records import Game, State, Table
from ..scoring.points import contacts
from .encounter import approach, encounter, fuse, or_nothing, source_of, strands_of
from .knots import AIM_ALIVE, knots_worth
from .networks import gain_joined, gain_of_sites, gain_of_tile, gain_unjoined, weigh_met
from .outlook import POINT

Size: TypeAlias = tuple[int, int]  # a network's length and open ends

_GROWTH = 4  # one part of room to grow, for each tile still in the pile
_SNUG = POINT // 5  # for each side that touches: within a frame, gaps waste room
_HORIZON = 40  # tiles, beyond which a larger pile makes no difference


@inlined
def colours_are_public(game: Game, state: State) -> bool:
    return game.open_colours != 0 or (game.scoring == LONGEST_ROPE and state.last_turns > 0)


@inlined
def weigh_colours(game: Game, state: State) -> None:
    """Set `state.stake`: what a point for each colour is worth to the mover, and `growth`."""
    is_public, rivals = colours_are_public(game, state), game.players - 1
    unknown = 0 if is_public or not rivals else -POINT // (game.colours - 1)
    for colour in upto(game.colours):
        state.stake[colour] = unknown
    for seat in upto(game.players if is_public and rivals else 0):
        state.stake[state.colour[seat]] = -POINT // rivals
    state.stake[state.colour[state.seat]] = POINT
    state.growth = _GROWTH * min(state.pile_size + game.players * (state.last_turns == 0), _HORIZON)


@inlined
def _is_opening(game: Game, table: Table, network: int) -> bool:
    """Whether it lies on the opening tile, where that matters."""
    found = False
    for strand in upto(opening_strands(game, table) if game.weighs_opening else 0):
        found |= table.network[strand] == network
    return found


@inlined
def _room(ends: int) -> int:
    """A rope's first open end is worth three parts of its room to grow, and its second two."""
    return min(3 * ends, 5)


@inlined
def _rope_gain(game: Game, state: State, table: Table, kind: int, old: Size, new: Size) -> int:
    """In 1/POINT of a tile: how much longer the rope gets, and how much more it can still grow."""
    room = state.growth * (_room(new[1]) - _room(old[1]))
    if game.rope == WHOLE_COLOUR:
        return POINT + room
    gain, longest = POINT * (new[0] - old[0]) + room, table.longest[kind]
    if game.rope != PIECE:
        return gain
    # A piece that is not its colour's longest counts for less, until it overtakes.
    behind = max(gain * divide(POINT, 2 * (longest - old[0]) + 2)[0] // POINT, POINT * (new[0] - longest))
    return select(old[0] == longest, gain, behind)


@inlined
def _change_worth(
    game: Game, state: State, table: Table, kind: int, opening: bool, old: Size, new: Size
) -> int:
    """The worth of a network's change. A new one had no tiles and no ends."""
    length, ends = new
    if game.scoring == POINTS:  # a network left one end short is a gift to whoever moves next
        nearly = select(game.players > 1 and not game.own_tables, -POINT // 6, POINT // 6)
        return game.close_points[kind] * length * select(ends == 0, POINT, nearly * (ends == 1))
    if game.scoring == KNOTS_TIED:
        return -AIM_ALIVE * (opening & (ends == 0))
    if game.rope == FROM_START and not opening:
        return 0
    return _rope_gain(game, state, table, kind, old, new) * state.stake[kind] // POINT


@inlined
def _strand_worth(
    game: Game, state: State, table: Table, orientation: int, strand: int, network: tuple[int, int, int]
) -> int:
    """Of a network as `fuse` gives it, goals aside. It is taken for a change to its longest part."""
    (fused, places, ends), (index, half) = network, source_of(strand, orientation)
    length, old_length, old_ends, opening = popcount(fused) if DOMINOES else 1, 0, 0, False
    for place in bits(or_nothing(places)):
        length, ends = length + state.met_length[place], ends + state.met_ends[place]
        old_ends = select(state.met_length[place] > old_length, state.met_open_ends[place], old_ends)
        old_length = max(old_length, state.met_length[place])
    for place in bits(places * game.weighs_opening):
        opening |= _is_opening(game, table, state.met_network[place])
    if EXTRAS and not game.strand_sides[index, half]:  # a site
        return 0
    kind = game.strand_kind[index, half]
    return _change_worth(game, state, table, kind, opening, (old_length, old_ends), (length, ends))


@inlined
def _cut_off_worth(game: Game, state: State, table: Table, seat: int, place: int) -> int:
    """Of a network that a move meets and does not join, as match lists and loose kinds allow."""
    network, ends, worth = state.met_network[place], state.met_ends[place], 0
    if game.weighs_lengths:
        old, new = (table.length[network], table.open_ends[network]), (table.length[network], ends)
        worth = _change_worth(
            game, state, table, table.kind[network], _is_opening(game, table, network), old, new
        )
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

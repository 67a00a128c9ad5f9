"""What the lengths of networks are worth to the mover: under ropes, `close_points` and `knots-tied`."""

from typing import TypeAlias

from ...board.networks import is_on_opening_tile
from ...codes import FROM_START, KNOTS_TIED, PIECE, POINTS, WHOLE_COLOUR
from ...constants import DOMINOES, EXTRAS
from ...native.bits import divide, popcount, select
from ...native.compiling import inlined
from ...native.loops import bits, upto
from ...records import Game, State, Table
from ..unseen import colours_are_public
from .encounter import Fused, or_nothing, source_of
from .knots import AIM_ALIVE
from .outlook import POINT

Size: TypeAlias = tuple[int, int]  # a network's length and open ends

_GROWTH = 4  # one part of room to grow, for each tile still in the pile
_HORIZON = 40  # tiles, beyond which a larger pile makes no difference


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
    """Return whether a network lies on the opening tile, where that matters."""
    return game.weighs_opening != 0 and is_on_opening_tile(game, table, network)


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
def joined_worth(
    game: Game, state: State, table: Table, orientation: int, strand: int, network: Fused
) -> int:
    """Of the network that a strand would be in. It is taken for a change to its longest part."""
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
def unjoined_worth(game: Game, state: State, table: Table, network: int, ends: int) -> int:
    """Of a network's being left with these open ends."""
    length, opening = table.length[network], _is_opening(game, table, network)
    old, new = (length, table.open_ends[network]), (length, ends)
    return _change_worth(game, state, table, table.kind[network], opening, old, new)

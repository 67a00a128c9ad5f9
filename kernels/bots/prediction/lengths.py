"""What the lengths of networks are worth to the mover: under ropes, `close_points` and `knots-tied`."""

from typing import TypeAlias

from ...board.networks import is_on_opening_tile
from ...codes import FROM_START, KNOTS_TIED, PIECE, POINTS, WHOLE_COLOUR
from ...constants import DOMINOES, EXTRAS
from ...native.bits import divide, popcount, select
from ...native.compiling import inlined
from ...native.loops import bits, each, upto
from ...records import Forecast, PackedGame, State, Table
from ..unseen import colours_are_public
from .encounter import Fused, as_packed, or_nothing
from .knots import AIM_ALIVE
from .outlook import POINT

Measures: TypeAlias = tuple[int, int]  # a network's length and open ends

_GROWTH = 4  # the worth of one part of room to grow, for each tile still in the pile
_HORIZON = 40  # tiles, beyond which a larger pile makes no difference
_FIRST_END_ROOM = 3  # the parts of a rope's room to grow that its first open end gives
_FULL_ROOM = 5  # and its first two; more ends add nothing
_NEARLY_CLOSED_PART = 6  # a network with one end left counts for such a part of its points


@inlined
def weigh_colours(game: PackedGame, state: State) -> None:
    """Set `forecast.stake`, the worth to the mover of a point for each colour, and `forecast.growth`.

    A secret colour is as likely to be any rival's as any other.
    """
    forecast = state.forecast
    rivals = game.players - 1
    is_public = colours_are_public(game, state)
    for colour in upto(game.colours):
        forecast.stake[colour] = 0 if is_public or not rivals else -POINT // (game.colours - 1)
    if is_public and rivals:
        for seat in each(game.players):
            forecast.stake[state.colour[seat]] = -POINT // rivals
    forecast.stake[state.colour[state.seat]] = POINT
    tiles_to_come = state.pile_size if state.final_round_turns else state.pile_size + game.players
    forecast.growth = _GROWTH * min(tiles_to_come, _HORIZON)


@inlined
def _room(ends: int) -> int:
    """Return the parts of room to grow that a rope with so many open ends has."""
    return min(_FIRST_END_ROOM * ends, _FULL_ROOM)


@inlined
def _rope_gain(
    game: PackedGame, forecast: Forecast, table: Table, kind: int, old: Measures, new: Measures
) -> int:
    """Return how much longer a colour's rope gets, and how much more it can grow, in parts of POINT."""
    old_length, old_ends = old
    new_length, new_ends = new
    more_room = forecast.growth * (_room(new_ends) - _room(old_ends))
    if game.rope == WHOLE_COLOUR:
        return POINT + more_room
    gain = POINT * (new_length - old_length) + more_room
    if game.rope != PIECE:
        return gain
    # A piece that is not its colour's longest counts for less the further behind it is, until it overtakes.
    longest = table.longest[kind]
    share = divide(POINT, 2 * (longest - old_length + 1))[0]
    gain_from_behind = max(gain * share // POINT, POINT * (new_length - longest))
    return select(old_length == longest, gain, gain_from_behind)


@inlined
def _change_worth(
    game: PackedGame,
    forecast: Forecast,
    table: Table,
    kind: int,
    is_opening: bool,
    old: Measures,
    new: Measures,
) -> int:
    """Return the worth of a network's change. `is_opening` says that it lies on the opening tile."""
    length, ends = new
    if game.scoring == POINTS:  # a network left one end short is a gift to whoever moves next
        rival_moves_next = game.players > 1 and not game.own_tables
        if_nearly_closed = select(
            rival_moves_next, -POINT // _NEARLY_CLOSED_PART, POINT // _NEARLY_CLOSED_PART
        )
        share = select(ends == 0, POINT, select(ends == 1, if_nearly_closed, 0))
        return game.close_points[kind] * length * share
    if game.scoring == KNOTS_TIED:
        return select(is_opening & (ends == 0), -AIM_ALIVE, 0)
    if game.rope == FROM_START and not is_opening:
        return 0
    return _rope_gain(game, forecast, table, kind, old, new) * forecast.stake[kind] // POINT


@inlined
def joined_worth(
    game: PackedGame, forecast: Forecast, table: Table, orientation: int, strand: int, network: Fused
) -> int:
    """Return the worth of the network that a strand would be in, taken as a change to its longest part."""
    strands, places, ends = network
    index, half = as_packed(strand, orientation)
    if EXTRAS and not game.strand_sides[index, half]:  # it is a site
        return 0
    length = popcount(strands) if DOMINOES else 1
    old_length = 0
    old_ends = 0
    for place in bits(or_nothing(places)):
        length += forecast.met_length[place]
        ends += forecast.met_ends[place]
        old_ends = select(forecast.met_length[place] > old_length, forecast.met_open_ends[place], old_ends)
        old_length = max(old_length, forecast.met_length[place])
    is_opening = False
    if game.weighs_opening:
        for place in bits(places):
            is_opening |= is_on_opening_tile(game, table, forecast.met_network[place])
    kind = game.strand_kind[index, half]
    return _change_worth(game, forecast, table, kind, is_opening, (old_length, old_ends), (length, ends))


@inlined
def unjoined_worth(game: PackedGame, forecast: Forecast, table: Table, network: int, ends: int) -> int:
    """Return the worth of a network's being left with so many open ends, and no longer."""
    is_opening = game.weighs_opening != 0 and is_on_opening_tile(game, table, network)
    old = table.length[network], table.open_ends[network]
    new = table.length[network], ends
    return _change_worth(game, forecast, table, table.kind[network], is_opening, old, new)

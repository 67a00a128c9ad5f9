"""What the lengths of networks are worth to the mover: under ropes, `close_points` and `knots-tied`.

Worths have POINT to a point. A rope is a network whose kind is a colour, and the mover's *stake* in a colour
is what a point for it is worth to them. A rope's *room* is a score for how freely it can still grow, from its
open ends. A *place* is an index into the list of the networks that a move meets; see `encounter`.
"""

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

_GROWTH = 4  # the worth of one unit of room, for each tile still to come
_HORIZON = 40  # tiles, beyond which a larger pile makes no difference
_FIRST_END_ROOM = 3  # the room of a rope with one open end
_FULL_ROOM = 5  # and of one with two; more ends add nothing
_NEARLY_CLOSED_PART = 6  # a network with one end left counts for its closing points over this


@inlined
def weigh_colours(game: PackedGame, state: State) -> None:
    """Set `forecast.stake` for each colour, and `forecast.growth`: the worth of a unit of room.

    The rivals have a stake of -POINT between them. While colours are secret, each of the others is as likely
    to be a rival's, so all share it equally.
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
    # Until the last round begins, each player has a tile to lay in it too.
    tiles_to_come = state.pile_size if state.final_round_turns else state.pile_size + game.players
    forecast.growth = _GROWTH * min(tiles_to_come, _HORIZON)


@inlined
def _room(ends: int) -> int:
    """Return the room of a rope with this many open ends."""
    return min(_FIRST_END_ROOM * ends, _FULL_ROOM)


@inlined
def _rope_gain(
    game: PackedGame, forecast: Forecast, table: Table, kind: int, old: Measures, new: Measures
) -> int:
    """Return how much longer a colour's rope gets, and how much more it can grow, in parts of POINT.

    `old` and `new` measure one network of that colour, before and after the move. The rule `rope` says what
    counts: every tile of the colour, the piece from the opening tile, or the longest PIECE.
    """
    old_length, old_ends = old
    new_length, new_ends = new
    more_room = forecast.growth * (_room(new_ends) - _room(old_ends))
    if game.rope == WHOLE_COLOUR:  # a network that grows gains its colour one tile, whatever that joins
        return select(new_length > old_length, POINT, 0) + more_room
    gain = POINT * (new_length - old_length) + more_room
    if game.rope != PIECE:
        return gain
    # A piece that is not its colour's longest counts for less the further behind it is, until it overtakes.
    longest = table.longest[kind]
    share = divide(POINT, 2 * (longest - old_length + 1))[0]  # a quarter if 1 behind, a sixth if 2, and so on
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
    """Return the worth of a network's change from `old` to `new`, under the game's scoring.

    `is_opening` says that the network lies on the opening tile.
    """
    length, ends = new
    if game.scoring == POINTS:  # a network left one end short is a gift to whoever moves next
        rival_moves_next = game.players > 1 and not game.own_tables
        if_nearly_closed = select(
            rival_moves_next, -POINT // _NEARLY_CLOSED_PART, POINT // _NEARLY_CLOSED_PART
        )
        share = select(ends == 0, POINT, select(ends == 1, if_nearly_closed, 0))
        return game.close_points[kind] * length * share
    if game.scoring == KNOTS_TIED:  # an opening network that is closed can no longer meet the aim
        return select(is_opening & (ends == 0), -AIM_ALIVE, 0)
    if game.rope == FROM_START and not is_opening:
        return 0
    return _rope_gain(game, forecast, table, kind, old, new) * forecast.stake[kind] // POINT


@inlined
def joined_worth(
    game: PackedGame, forecast: Forecast, table: Table, orientation: int, strand: int, network: Fused
) -> int:
    """Return the worth of the network that a strand would be in, taken as a change to its longest part.

    `network` is what `fuse` returned for the strand. Its parts are the networks that the move would join up.
    """
    strands, places, ends = network
    index, half = as_packed(strand, orientation)
    # A strand on no side is a site, which is left to the goals.
    if EXTRAS and not game.strand_sides[index, half]:
        return 0
    length = popcount(strands) if DOMINOES else 1  # the new tile; each half of a domino counts as one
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
    """Return the worth of meeting a network without joining it, which leaves it with `ends` open ends."""
    is_opening = game.weighs_opening != 0 and is_on_opening_tile(game, table, network)
    old = table.length[network], table.open_ends[network]
    new = table.length[network], ends
    return _change_worth(game, forecast, table, table.kind[network], is_opening, old, new)

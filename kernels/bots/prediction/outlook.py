"""What `greedy` expects of the rest of the game, with the tiles that are left.

Worths are in parts of POINT, and chances in parts of SURE. Formulas read a network's *measures* from
`state.values`, and a *digest* is a hash of measures; see `payoffs`. A *weighing* is one look at the table for
one seat, and `forecast.weighing` is its number. The *earning* goals are those that are no tie-break.
"""

from ...board.borders import count_beside
from ...codes import BESIDE, BESIDE_CLOSED, SURE, SURE_BITS, TILES, TO_FOLLOWERS
from ...formulas.measures import evaluate, measure_nothing
from ...native.bits import popcount, select
from ...native.compiling import inlined
from ...native.loops import bits
from ...records import Forecast, PackedGame, State, Table
from ...records.sizes import BORDER_ENTRIES, MOST_ENDS_AWAITED

POINT = 128  # the worth of one point, so that whole numbers can stand for fractions of one
KIND_BITS = 6  # enough for any kind's number, in a key

_TURNS_A_FOLLOWER = 6  # with this many turns left for each follower in hand, one costs a typical payment
_MOST_PAYMENTS = 2  # the most typical payments that a follower may cost, however scarce they are
_USUAL_TILES = 3  # in the network that makes a typical payment
_USUAL_ENDS = 2  # the open ends that a bordered network is taken to have, if it is not closed
_NETWORK_BITS = 20  # enough for any network's name, in a key
_KIND_SPREAD = 37  # odd, and not small, so that one network's kinds do not take its neighbours' entries


@inlined
def _typical_pay(game: PackedGame, state: State) -> int:
    """Return what the goals for followers pay on average for a small network with one of each neighbour.

    It is in parts of POINT, and at least 1, since 0 in `forecast.typical_pay` means not yet known.
    """
    goals = game.goals_to[TO_FOLLOWERS] & game.earning
    measure_nothing(game, state)
    state.values[TILES] = _USUAL_TILES
    total = 0
    for goal in bits(goals):
        for kind in bits(game.goal_borders[goal]):
            state.values[BESIDE + kind] = 1
            state.values[BESIDE_CLOSED + kind] = 1
        total += max(evaluate(game, state, goal), 0)
    return max(POINT * total // max(popcount(goals), 1), 1)


@inlined
def look_ahead(game: PackedGame, state: State, seat: int) -> None:
    """Note how many more tiles a seat will lay after this one, and what using a follower now costs it.

    The cost is what the follower might have earned later. So it rises with the turns that are left for each
    follower in hand, and is 0 on the last turn.
    """
    forecast = state.forecast
    turns = (game.to_play - state.laid - state.discards - 1) // game.players
    if game.rounds:
        later_rounds = game.rounds - 1 - (state.turns - 1) // game.players
        turns = min(turns, game.tiles_per_turn * later_rounds)
    forecast.turns_left = max(turns, 0)
    forecast.will_grow = game.own_tables != 0 and turns > 1  # on a shared table, rivals may get there first
    if game.followers:
        if not forecast.typical_pay:
            forecast.typical_pay = _typical_pay(game, state)
        turns_covered = _TURNS_A_FOLLOWER * max(state.followers_left[seat], 1)
        turns_to_cover = min(forecast.turns_left, _MOST_PAYMENTS * turns_covered)
        forecast.follower_cost = forecast.typical_pay * turns_to_cover // turns_covered


@inlined
def closing_chance(game: PackedGame, forecast: Forecast, kind: int, ends: int) -> int:
    """Return the chance that a network with `ends` open ends is closed by the end. With none it is SURE."""
    return game.closing_chances[forecast.turns_left, kind, min(ends, MOST_ENDS_AWAITED)]


@inlined
def borders_of(
    game: PackedGame, forecast: Forecast, table: Table, network: int, kind: int
) -> tuple[int, int]:
    """Return how many networks of a kind this one borders, and how many of those are closed.

    Counting is slow, so the results are kept in a direct-mapped cache. Its keys include the weighing's
    number, so an entry lasts for one weighing.
    """
    entry = (network + _KIND_SPREAD * kind) & (BORDER_ENTRIES - 1)
    key = (forecast.weighing << KIND_BITS | kind) << _NETWORK_BITS | network
    if forecast.border_keys[entry] != key:
        networks, closed = count_beside(game, table, network, kind)
        forecast.border_keys[entry] = key
        forecast.border_counts[entry, 0] = networks
        forecast.border_counts[entry, 1] = closed
    return forecast.border_counts[entry, 0], forecast.border_counts[entry, 1]


@inlined
def expect_borders(game: PackedGame, state: State, kind: int, networks: int, closed: int) -> int:
    """Set the measures of the bordered networks of a kind, and return the digest of those two measures.

    There are `networks` of them, of which `closed` are closed. The open ones that are likely to close before
    the game ends are measured as closed too.
    """
    chance = closing_chance(game, state.forecast, kind, _USUAL_ENDS)
    closed += ((networks - closed) * chance + SURE // 2) >> SURE_BITS  # rounded to the nearest
    state.values[BESIDE + kind] = networks
    state.values[BESIDE_CLOSED + kind] = closed
    return networks * game.digest_weights[BESIDE + kind] + closed * game.digest_weights[BESIDE_CLOSED + kind]


@inlined
def goals_at_stake(game: PackedGame, kind: int, followers: int, may_claim: bool) -> int:
    """Return the set of the goals that could pay for a network with these followers, or with a new one.

    `followers` is 0 if it has none, and `may_claim` says that the seat could put one on it.
    """
    goals = game.goals_of[kind] & game.earning
    return select((followers != 0) | may_claim, goals, goals & ~game.goals_to[TO_FOLLOWERS])

"""What `greedy` expects the game's own goals to pay for a network.

The same few networks come up again and again, so their payoffs are kept in a transposition table. A network's
*digest* is the sum of its measures, each times a random weight. The digests of networks that join add up, and
so a would-be network is measured, and its formulas run, only when its key is new.
"""

from ...codes import AT_END, GOALS, STAKES, SURE, SURE_BITS, TILES, TIMES_TO_PAY, TO_FOLLOWERS, WHEN_CLOSED
from ...native.bits import bit_of, divide, popcount, select, top_bits
from ...native.compiling import inlined, rare
from ...native.loops import bits, upto
from ...records import Forecast, PackedGame, State
from ...records.sizes import PAYOFF_BITS
from ...scoring.followers import followers_of, holders
from ...scoring.formulas import evaluate
from .outlook import KIND_BITS, POINT, closing_chance

# An entry has its key and two sums: what the network is worth to the seat, and what it pays whoever has the
# most followers on it. Each is a part that is sure, and a part that is multiplied by the chance of closing.
_KEY, _WORTH, _WORTH_IF_CLOSED, _HELD, _HELD_IF_CLOSED = range(_ENTRY_WORDS := 5)

_GIFT = -POINT // 4  # for each point that the next player might take by closing a network's last end
_ENDS_BITS = 24  # enough for any network's open ends, in a key


@inlined
def _stake_in(game: PackedGame, seat: int, seats: int) -> int:
    """Return what a point for each of a set of seats is worth to one seat."""
    rivals_paid = popcount(seats & ~(1 << seat))
    lost = divide(POINT * rivals_paid, max(game.players - 1, 1))[0]
    return POINT * bit_of(seats, seat) - lost


@inlined
def _movers_stake(game: PackedGame, goal: int, ends: int) -> int:
    """Return what a point is worth to the mover, from a goal that pays the player for a network."""
    is_for_anyone = ends != 0 and game.players > 1 and not game.own_tables
    if is_for_anyone and bit_of(game.goals_when[WHEN_CLOSED], goal):
        return _GIFT if ends == 1 else 0
    return POINT


@inlined
def _frees_followers(game: PackedGame, goals: int) -> bool:
    """Return whether closing a network sends its followers home, under a set of goals."""
    return goals & game.goals_when[WHEN_CLOSED] & game.goals_to[TO_FOLLOWERS] != 0


@inlined
def key_kinds(game: PackedGame, forecast: Forecast) -> None:
    """Set `forecast.kind_key`: for each kind, the digest of all that `learn_payoffs` reads of a weighing."""
    for kind in bits(game.scored_kinds):
        forecast.kind_key[kind] = (forecast.will_grow << KIND_BITS | kind) * game.digest_weights[STAKES]


@inlined
def payoff_key(game: PackedGame, forecast: Forecast, goals: int, kind: int, ends: int, digest: int) -> int:
    """Return the key of a network under a set of goals. `digest` has all its measures but its open ends.

    Unless some goal waits for its kind to close, all that matters of those is whether there are any.
    """
    ends = select(bit_of(game.kinds_awaited, kind) != 0, ends, min(ends, 1))
    return digest + forecast.kind_key[kind] + (goals << _ENDS_BITS | ends) * game.digest_weights[GOALS]


@inlined
def is_known(forecast: Forecast, key: int) -> bool:
    """Return whether the table has the entry of this key."""
    return forecast.payoffs[top_bits(key, PAYOFF_BITS), _KEY] == key


@inlined
def _add_payment(
    game: PackedGame, state: State, entry: int, goals: int, goal: int, when: int, ends: int
) -> None:
    """Add to an entry what one of its set of goals pays for the network that is measured."""
    payoffs = state.forecast.payoffs
    points = evaluate(game, state, goal)
    if game.goal_to[goal] != TO_FOLLOWERS:
        worth = points * _movers_stake(game, goal, ends)
        if when == WHEN_CLOSED:
            payoffs[entry, _WORTH_IF_CLOSED] += worth
        else:
            payoffs[entry, _WORTH] += SURE * worth
    elif when == WHEN_CLOSED:
        payoffs[entry, _HELD_IF_CLOSED] += points
    else:
        payoffs[entry, _HELD] += SURE * points
        if when == AT_END and _frees_followers(game, goals):  # followers who have gone home get none of it
            payoffs[entry, _HELD_IF_CLOSED] -= points


@rare
def learn_payoffs(game: PackedGame, state: State, goals: int, ends: int, key: int) -> None:
    """Fill the entry of the network that is measured, by running the formulas of a set of goals.

    It is taken to close with a tile for each open end. Otherwise it grows by one tile, if its owner can.
    """
    entry = top_bits(key, PAYOFF_BITS)
    for word in range(_ENTRY_WORDS):
        state.forecast.payoffs[entry, word] = 0
    state.forecast.payoffs[entry, _KEY] = key
    tiles = state.values[TILES]
    for when in upto(TIMES_TO_PAY):
        grows = when == AT_END and ends != 0 and state.forecast.will_grow != 0
        state.values[TILES] = tiles + select(when == WHEN_CLOSED, ends, grows)
        for goal in bits(goals & game.goals_when[when]):
            _add_payment(game, state, entry, goals, goal, when, ends)


@inlined
def network_worth(
    game: PackedGame,
    forecast: Forecast,
    seat: int,
    goals: int,
    kind: int,
    ends: int,
    followers: int,
    key: int,
) -> tuple[int, int]:
    """Return what a network of a known key is worth to a seat, and what a first follower on it would add."""
    entry = top_bits(key, PAYOFF_BITS)
    chance = closing_chance(game, forecast, kind, ends)
    worth = forecast.payoffs[entry, _WORTH] + chance * forecast.payoffs[entry, _WORTH_IF_CLOSED]
    if not game.followers:
        return worth >> SURE_BITS, 0
    holders_pay = forecast.payoffs[entry, _HELD] + chance * forecast.payoffs[entry, _HELD_IF_CLOSED]
    homecoming = select(_frees_followers(game, goals), forecast.follower_cost * chance, 0)
    if followers:
        worth += holders_pay * _stake_in(game, seat, holders(game, followers))
        worth += homecoming * followers_of(followers, seat)
    claim_worth = (POINT * holders_pay + homecoming) >> SURE_BITS
    return worth >> SURE_BITS, claim_worth - forecast.follower_cost

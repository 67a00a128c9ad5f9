"""What `greedy` expects the game's own goals to pay for a network.

The same few networks come up again and again, so their payoffs are kept in a transposition table. A network's
*digest* is the sum of its measures, each times a random weight. The digests of networks that join add up, and
so a would-be network is measured, and its formulas run, only when its key is new.

The *measures* are what formulas read, in `state.values`. A worth has POINT to a point, and a chance has SURE
to a certainty. A *stake* is the worth to a seat of one point that somebody is paid.
"""

from ...codes import AT_END, GOALS, STAKES, SURE, SURE_BITS, TILES, TIMES_TO_PAY, TO_FOLLOWERS, WHEN_CLOSED
from ...formulas.measures import evaluate
from ...native.bits import bit_of, divide, popcount, select, top_bits
from ...native.compiling import inlined, rare
from ...native.loops import bits, upto
from ...records import Forecast, PackedGame, State
from ...records.sizes import PAYOFF_BITS
from ...scoring.followers import followers_of, holders
from .outlook import KIND_BITS, POINT, closing_chance

# The words of an entry. _WORTH is from the goals that pay the player, in parts of POINT. _HELD is the pay
# of whoever has the most followers, in whole points. Both are stored times SURE. Each has a partner for what
# closing adds, which comes to the same scale once it is multiplied by the chance of closing.
_KEY, _WORTH, _WORTH_IF_CLOSED, _HELD, _HELD_IF_CLOSED = range(_ENTRY_WORDS := 5)

_GIFT = -POINT // 4  # for each point that the next player might take by closing a network's last end
_ENDS_BITS = 24  # enough for any network's open ends, in a key


@inlined
def _stake_in(game: PackedGame, seat: int, seats: int) -> int:
    """Return what a point for each of a set of seats is worth to `seat`. Its rivals count by their mean."""
    rivals_paid = popcount(seats & ~(1 << seat))
    lost = divide(POINT * rivals_paid, max(game.players - 1, 1))[0]
    return POINT * bit_of(seats, seat) - lost


@inlined
def _movers_stake(game: PackedGame, goal: int, ends: int) -> int:
    """Return what a point is worth to the mover, from a goal that pays the player for a network.

    On a shared table, the points for closing go to whoever closes it. So an open network is worth nothing to
    the mover, and one that the next player could close with one tile is a loss.
    """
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
    """Set `forecast.kind_key`: for each kind, the part of a key that holds until the next `look_ahead`.

    That is the kind and `forecast.will_grow`, which is all that `learn_payoffs` reads of the outlook.
    """
    for kind in bits(game.scored_kinds):
        forecast.kind_key[kind] = (forecast.will_grow << KIND_BITS | kind) * game.digest_weights[STAKES]


@inlined
def payoff_key(game: PackedGame, forecast: Forecast, goals: int, kind: int, ends: int, digest: int) -> int:
    """Return the key of a network under a set of goals. `digest` has all its measures but its open ends.

    The number of `ends` matters only to a kind that some goal pays for on closing. For any other, the key has
    just whether there are any, so that more networks share an entry.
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
    """Add to an entry what `goal`, which pays at the time `when`, gives for the network that is measured.

    `goals` is the entry's whole set of goals, and `ends` the network's open ends.
    """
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
    """Fill the entry of `key`, by running the formulas of a set of goals on the network that is measured.

    For the goals that pay on closing, it is taken to close with a tile for each of its `ends`. For those that
    pay at the end, an open one is taken to gain one tile if `forecast.will_grow`. It overwrites any other
    entry in the same place, and leaves the measure of tiles changed.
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
    """Return what a network is worth to a seat, and what a first follower on it would add to that.

    Both are in parts of POINT, and the second is net of the cost of using up a follower. The entry of `key`
    must be known, and `goals`, `kind` and `ends` be those that made the key. `followers` is the word that
    packs each seat's number of followers on the network.
    """
    entry = top_bits(key, PAYOFF_BITS)
    chance = closing_chance(game, forecast, kind, ends)
    # Until the shifts by SURE_BITS, each sum is SURE times too large.
    worth = forecast.payoffs[entry, _WORTH] + chance * forecast.payoffs[entry, _WORTH_IF_CLOSED]
    if not game.followers:
        return worth >> SURE_BITS, 0
    holders_points = forecast.payoffs[entry, _HELD] + chance * forecast.payoffs[entry, _HELD_IF_CLOSED]
    # A follower that comes back when the network closes can be used again, which repays its cost.
    return_worth = select(_frees_followers(game, goals), forecast.follower_cost * chance, 0)
    if followers:
        worth += holders_points * _stake_in(game, seat, holders(game, followers))
        worth += return_worth * followers_of(followers, seat)
    claim_worth = (POINT * holders_points + return_worth) >> SURE_BITS
    return worth >> SURE_BITS, claim_worth - forecast.follower_cost

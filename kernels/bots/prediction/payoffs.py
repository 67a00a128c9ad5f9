"""What a bot expects the game's own goals to pay for a network.

The same few networks come up again and again, so their payoffs are kept in a transposition table. A network's
*digest* is the sum of its measures, each times a random weight. The digests of networks that join add up, and
so a bot measures a would-be network, and works out formulas, only when its key is new.
"""

from ...codes import AT_END, GOALS, STAKES, SURE, TILES, TO_FOLLOWERS, WHEN_CLOSED
from ...native.bits import divide, popcount, select
from ...native.compiling import inlined, rare
from ...native.loops import bits, upto
from ...records import Game, State
from ...records.sizes import PAYOFF_BITS
from ...scoring.followers import followers_of, holders
from ...scoring.formulas import evaluate
from .outlook import POINT, closing_chance

# An entry has its key and two sums, each as a part that is sure and one that grows with the chance of
# closing:
# what the network is worth to the seat, and what it pays whoever has the most followers on it.
_KEY, _WORTH, _WORTH_IF_CLOSED, _HELD, _HELD_IF_CLOSED = range(5)


@inlined
def _stake_in(game: Game, seat: int, seats: int) -> int:
    """What a point for each of these seats is worth to one seat."""
    lost = divide(POINT * popcount(seats & ~(1 << seat)), max(game.players - 1, 1))[0]
    return POINT * (seats >> seat & 1) - lost


@inlined
def _stake(game: Game, goal: int, ends: int) -> int:
    """Return what a point is worth to the mover, from a goal that pays the player and not followers."""
    is_for_anyone = ends != 0 and game.players > 1 and not game.own_tables
    if is_for_anyone and game.goals_when[WHEN_CLOSED] >> goal & 1:  # a gift to whoever moves next
        return -POINT // 4 * (ends == 1)
    return POINT


@inlined
def _frees_followers(game: Game, goals: int) -> bool:
    return goals & game.goals_when[WHEN_CLOSED] & game.goals_to[TO_FOLLOWERS] != 0


@inlined
def _entry(key: int) -> int:
    return key >> 64 - PAYOFF_BITS & (1 << PAYOFF_BITS) - 1


@inlined
def key_kinds(game: Game, state: State) -> None:
    """Set `state.kind_key`: all that `learn_payoffs` reads of a weighing, for each kind."""
    for kind in bits(game.scored_kinds):
        state.kind_key[kind] = (state.will_grow << 6 | kind) * game.digest_weights[STAKES]


@inlined
def payoff_key(game: Game, state: State, goals: int, kind: int, ends: int, digest: int) -> int:
    """The digest has all of a network's measures but its open ends."""
    ends = select(game.kinds_awaited >> kind & 1 != 0, ends, min(ends, 1))
    return digest + state.kind_key[kind] + (goals << 24 | ends) * game.digest_weights[GOALS]


@inlined
def is_known(state: State, key: int) -> bool:
    return state.payoffs[_entry(key), _KEY] == key


@rare
def learn_payoffs(game: Game, state: State, goals: int, ends: int, key: int) -> None:
    """Fill the entry of the network that is measured, by running the formulas of these goals."""
    entry = _entry(key)
    tiles = state.values[TILES]
    for part in range(5):
        state.payoffs[entry, part] = key * (part == _KEY)
    for when in upto(3):
        growth = when == AT_END and ends != 0 and state.will_grow != 0
        state.values[TILES] = tiles + select(when == WHEN_CLOSED, ends, growth)
        for goal in bits(goals & game.goals_when[when]):
            sure, if_closed = (0, 1) if when == WHEN_CLOSED else (SURE, 0)
            points = evaluate(game, state, goal)
            if game.goal_to[goal] == TO_FOLLOWERS:
                is_forfeit = when == AT_END and _frees_followers(game, goals)
                state.payoffs[entry, _HELD] += sure * points
                state.payoffs[entry, _HELD_IF_CLOSED] += if_closed * points - (
                    is_forfeit * sure * points >> 8
                )
            else:
                points *= _stake(game, goal, ends)
                state.payoffs[entry, _WORTH] += sure * points
                state.payoffs[entry, _WORTH_IF_CLOSED] += if_closed * points


@inlined
def network_worth(
    game: Game, state: State, seat: int, goals: int, kind: int, ends: int, followers: int, key: int
) -> tuple[int, int]:
    """What a known network is worth to the seat, and what putting a first follower on it would add."""
    entry, closes = _entry(key), closing_chance(game, state, kind, ends)
    worth = state.payoffs[entry, _WORTH] + closes * state.payoffs[entry, _WORTH_IF_CLOSED]
    if not game.followers:
        return worth >> 8, 0
    held = state.payoffs[entry, _HELD] + closes * state.payoffs[entry, _HELD_IF_CLOSED]
    returning = state.follower_cost * closes * _frees_followers(game, goals)
    if followers:
        worth += held * _stake_in(game, seat, holders(game, followers))
        worth += returning * followers_of(followers, seat)
    return worth >> 8, (POINT * held + returning >> 8) - state.follower_cost

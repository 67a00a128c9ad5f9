"""What a bot expects the game's own goals to pay for a network, with the tiles that are left.

Worths are in parts of POINT, and chances in parts of SURE.
"""

from ..board.borders import count_beside
from ..codes import (
    AT_END,
    BESIDE,
    BESIDE_CLOSED,
    EACH,
    IS_CLOSED,
    IS_LOOP,
    OPEN_ENDS,
    TILES,
    TO_BUILDERS,
    TO_COLOUR,
    TO_FOLLOWERS,
    WHEN_CLOSED,
)
from ..native.bits import lowest_bit, popcount, select
from ..native.compiling import helper, inlined
from ..native.loops import bits, upto
from ..records import Game, State, Table
from ..scoring.followers import followers_of, holders
from ..scoring.formulas import evaluate, measure_nothing
from ..scoring.standings import highest

POINT = 120
SURE = 256

_DOUBT = 1400  # of SURE: so many tiles that could close an end, still to come, make that an even chance
_TURNS_A_FOLLOWER = 6  # with as many turns left for each follower in hand, one costs a typical payment
_USUAL_TILES = 3  # in the network that makes a typical payment


@inlined
def _typical_pay(game: Game, state: State) -> int:
    goals, total = game.goals_to[TO_FOLLOWERS] & game.earning, 0
    measure_nothing(game, state)
    state.values[TILES], state.values[IS_CLOSED] = _USUAL_TILES, 1
    state.values[OPEN_ENDS] = state.values[IS_LOOP] = 0
    for goal in bits(goals):
        for kind in bits(game.goal_borders[goal]):
            state.values[BESIDE + kind] = state.values[BESIDE_CLOSED + kind] = 1
        total += max(evaluate(game, state, goal), 0)
    return max(POINT * total // max(popcount(goals), 1), 1)


@helper
def look_ahead(game: Game, state: State, seat: int) -> None:
    """Begin to weigh a table for a seat."""
    state.weighing += 1
    state.turns_left = (game.to_play - state.laid - state.discards - 1) // game.players
    if game.rounds:
        state.turns_left = min(
            state.turns_left, game.tiles_per_turn * (game.rounds - 1 - (state.turns - 1) // game.players)
        )
    for kind in bits(game.scored_kinds):
        caps = max(state.turns_left, 0) * game.caps[kind]
        state.end_closes[kind] = SURE * caps // (caps + _DOUBT)
    if game.followers:
        state.typical_pay = state.typical_pay or _typical_pay(game, state)
        spare = _TURNS_A_FOLLOWER * max(state.followers_left[seat], 1)
        state.follower_cost = state.typical_pay * min(max(state.turns_left, 0), 2 * spare) // spare


@inlined
def _closing_chance(state: State, kind: int, ends: int) -> int:
    chance = SURE
    for _ in upto(min(ends, 12)):
        chance = chance * state.end_closes[kind] >> 8
    return chance


@inlined
def borders_of(game: Game, state: State, table: Table, network: int, kind: int) -> tuple[int, int]:
    """As `count_beside`, remembered during one weighing."""
    entry, key = network + 37 * kind & 255, (state.weighing << 6 | kind) << 20 | network
    if state.border_keys[entry] != key:
        state.border_keys[entry] = key
        state.border_counts[entry, 0], state.border_counts[entry, 1] = count_beside(
            game, table, network, kind
        )
    return state.border_counts[entry, 0], state.border_counts[entry, 1]


@inlined
def expect_borders(state: State, kind: int, networks: int, closed: int) -> None:
    """Measure them as they are likely to be in the end."""
    state.values[BESIDE + kind] = networks
    state.values[BESIDE_CLOSED + kind] = closed + (
        (networks - closed) * _closing_chance(state, kind, 2) + SURE // 2 >> 8
    )


@inlined
def stake_in(game: Game, seat: int, seats: int) -> int:
    """What a point for each of these seats is worth to one seat."""
    return POINT * (seats >> seat & 1) - POINT * popcount(seats & ~(1 << seat)) // max(game.players - 1, 1)


@inlined
def _stake(game: Game, state: State, seat: int, goal: int, kind: int, ends: int) -> int:
    """In a goal that does not pay followers. `state.standing` has the network's builders."""
    if game.goal_to[goal] == TO_COLOUR:
        return state.stake[kind] * select(seat == state.seat, 1, -1) if kind < game.colours else 0
    if game.goal_to[goal] == TO_BUILDERS:
        builders = highest(state, (1 << game.players) - 1)
        return stake_in(game, seat, builders) * (state.standing[lowest_bit(builders)] > 0)
    is_for_anyone = ends != 0 and game.players > 1 and not game.own_tables
    if is_for_anyone and game.goals_when[WHEN_CLOSED] >> goal & 1:  # a gift to whoever moves next
        return -POINT // 4 * (ends == 1)
    return POINT


@inlined
def goals_at_stake(game: Game, kind: int, followers: int, may_claim: bool) -> int:
    goals = game.goals_of[kind] & game.earning
    return goals if followers or may_claim else goals & ~game.goals_to[TO_FOLLOWERS]


@helper
def network_worth(
    game: Game, state: State, table: Table, seat: int, goals: int, kind: int, ends: int, followers: int
) -> tuple[int, int]:
    """Of a network as measured, with `state.values[IS_LOOP]` 1 if it could yet be one: what it is worth to
    the seat, and what more it would be with the seat's follower on it, if it has none.
    """
    closes = _closing_chance(state, kind, ends) if goals & game.goals_when[WHEN_CLOSED] else 0
    frees_followers = (goals & game.goals_when[WHEN_CLOSED] & game.goals_to[TO_FOLLOWERS]) != 0
    tiles, could_loop = state.values[TILES], state.values[IS_LOOP]
    worth = held = whens = 0
    for when in range(3):  # the closed goals come last, since they measure it as closed
        whens |= (goals & game.goals_when[when] != 0) << when
    for when in bits(whens):
        is_closed = ends == 0 or when == WHEN_CLOSED
        growth = (
            when == AT_END and ends != 0 and game.own_tables != 0 and state.turns_left > 1
        )  # by its owner
        state.values[TILES] = tiles + select(when == WHEN_CLOSED, ends, growth)
        state.values[IS_CLOSED], state.values[IS_LOOP] = is_closed, could_loop * is_closed
        state.values[OPEN_ENDS] *= not is_closed
        for goal in bits(goals & game.goals_when[when]):
            chance = select(when == WHEN_CLOSED, closes, SURE)
            if game.goal_take[goal] != EACH:  # the nearer to the longest of its kind, the likelier the best
                chance = SURE * tiles * tiles // max(tiles * tiles, table.longest[kind] * table.longest[kind])
            if game.goal_to[goal] == TO_FOLLOWERS:
                chance -= closes * (when == AT_END and frees_followers) * chance >> 8
                held += chance * evaluate(game, state, goal)
            else:
                worth += chance * evaluate(game, state, goal) * _stake(game, state, seat, goal, kind, ends)
    returning = state.follower_cost * closes * frees_followers
    if followers:
        worth += held * stake_in(game, seat, holders(game, followers)) + returning * followers_of(
            followers, seat
        )
    return worth >> 8, (POINT * held + returning >> 8) - state.follower_cost

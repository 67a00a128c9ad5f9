"""What a bot expects of the rest of the game, with the tiles that are left.

Worths are in parts of POINT, and chances in parts of SURE.
"""

from ...board.borders import count_beside
from ...codes import BESIDE, BESIDE_CLOSED, SURE, TILES, TO_FOLLOWERS
from ...native.bits import popcount, select
from ...native.compiling import inlined
from ...native.loops import bits
from ...records import Game, State, Table
from ...records.sizes import MOST_ENDS_AWAITED
from ...scoring.formulas import evaluate, measure_nothing

POINT = 128

_TURNS_A_FOLLOWER = 6  # with as many turns left for each follower in hand, one costs a typical payment
_USUAL_TILES = 3  # in the network that makes a typical payment


@inlined
def _typical_pay(game: Game, state: State) -> int:
    goals, total = game.goals_to[TO_FOLLOWERS] & game.earning, 0
    measure_nothing(game, state)
    state.values[TILES] = _USUAL_TILES
    for goal in bits(goals):
        for kind in bits(game.goal_borders[goal]):
            state.values[BESIDE + kind] = state.values[BESIDE_CLOSED + kind] = 1
        total += max(evaluate(game, state, goal), 0)
    return max(POINT * total // max(popcount(goals), 1), 1)


@inlined
def look_ahead(game: Game, state: State, seat: int) -> None:
    turns = (game.to_play - state.laid - state.discards - 1) // game.players
    if game.rounds:
        turns = min(turns, game.tiles_per_turn * (game.rounds - 1 - (state.turns - 1) // game.players))
    state.turns_left = max(turns, 0)
    state.will_grow = game.own_tables != 0 and turns > 1
    if game.followers:
        state.typical_pay = state.typical_pay or _typical_pay(game, state)
        spare = _TURNS_A_FOLLOWER * max(state.followers_left[seat], 1)
        state.follower_cost = state.typical_pay * min(state.turns_left, 2 * spare) // spare


@inlined
def closing_chance(game: Game, state: State, kind: int, ends: int) -> int:
    return game.closing_chances[state.turns_left, kind, min(ends, MOST_ENDS_AWAITED)]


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
def expect_borders(game: Game, state: State, kind: int, networks: int, closed: int) -> int:
    """Measure them as they are likely to be in the end. Returns their digest."""
    closed += (networks - closed) * closing_chance(game, state, kind, 2) + SURE // 2 >> 8
    state.values[BESIDE + kind], state.values[BESIDE_CLOSED + kind] = networks, closed
    return networks * game.digest_weights[BESIDE + kind] + closed * game.digest_weights[BESIDE_CLOSED + kind]


@inlined
def goals_at_stake(game: Game, kind: int, followers: int, may_claim: bool) -> int:
    goals = game.goals_of[kind] & game.earning
    return select((followers != 0) | may_claim, goals, goals & ~game.goals_to[TO_FOLLOWERS])

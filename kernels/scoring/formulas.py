"""Measuring what a goal is about into `state.values`, and working out its formula from them."""

from ...games.limits import MAX_POINTS
from ..board.borders import count_beside
from ..codes import (
    ADD,
    AT_MOST,
    BESIDE,
    BESIDE_CLOSED,
    DIVIDE,
    EQUAL,
    IS_CLOSED,
    IS_LOOP,
    LEAST,
    LESS,
    MOST,
    MULTIPLY,
    OPEN_ENDS,
    REMAINDER,
    SUBTRACT,
    SYMBOLS,
    TILES,
    UNEQUAL,
)
from ..native.bits import select
from ..native.compiling import inlined
from ..native.loops import bits, upto
from ..records import Game, State, Table


@inlined
def _held(value: int) -> int:
    return max(-MAX_POINTS, min(value, MAX_POINTS))


@inlined
def _operate(operation: int, one: int, other: int, condition: int) -> int:
    if operation == ADD:
        return one + other
    if operation == MULTIPLY:
        return one * other
    if operation == SUBTRACT:
        return one - other
    if operation == DIVIDE:
        return one // other if other else 0
    if operation == REMAINDER:
        return one % other if other else 0
    if operation == LESS:
        return select(one < other, 1, 0)
    if operation == AT_MOST:
        return select(one <= other, 1, 0)
    if operation == EQUAL:
        return select(one == other, 1, 0)
    if operation == UNEQUAL:
        return select(one != other, 1, 0)
    if operation == LEAST:
        return min(one, other)
    if operation == MOST:
        return max(one, other)
    return one if condition else other


@inlined
def evaluate(game: Game, state: State, goal: int) -> int:
    for index in upto(game.first_step[goal + 1] - game.first_step[goal]):
        step = game.first_step[goal] + index
        one, other = state.values[game.formula_steps[step, 1]], state.values[game.formula_steps[step, 2]]
        condition = state.values[game.formula_steps[step, 3]]
        outcome = _operate(game.formula_steps[step, 0], _held(one), _held(other), condition)
        state.values[game.formula_steps[step, 4]] = outcome
    return _held(state.values[game.goal_result[goal]])


@inlined
def measure_network(game: Game, state: State, table: Table, network: int) -> None:
    """All but what it borders."""
    is_closed = table.open_ends[network] == 0
    state.values[TILES] = table.length[network]
    state.values[IS_CLOSED] = is_closed
    state.values[OPEN_ENDS] = 0 if table.is_site[network] else table.open_ends[network]
    state.values[IS_LOOP] = is_closed & (not table.is_broken[network])
    for symbol in upto(game.symbols):
        state.values[SYMBOLS + symbol] = table.symbols[game.symbols * network + symbol]


@inlined
def measure_borders(game: Game, state: State, table: Table, network: int, goal: int) -> None:
    for kind in bits(game.goal_borders[goal]):
        state.values[BESIDE + kind], state.values[BESIDE_CLOSED + kind] = count_beside(
            game, table, network, kind
        )


@inlined
def measure_nothing(game: Game, state: State) -> None:
    state.values[TILES] = 0
    for symbol in upto(game.symbols):
        state.values[SYMBOLS + symbol] = 0


@inlined
def measure_tile(game: Game, state: State, orientation: int) -> None:
    """Add one tile, or one half of a domino, to what is measured."""
    state.values[TILES] += 1
    for mark in upto(game.marks[orientation]):
        state.values[SYMBOLS + game.mark_symbol[mark, orientation]] += game.mark_copies[mark, orientation]


@inlined
def measure_tiles_of(game: Game, state: State, table: Table, seat: int, first: int) -> None:
    """Measure the tiles that a seat has laid on a table, from this one on."""
    measure_nothing(game, state)
    for index in upto(table.tiles - first):
        if table.tile_seat[first + index] == seat:
            measure_tile(game, state, table.tile_orientation[first + index])

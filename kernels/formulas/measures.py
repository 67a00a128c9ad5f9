"""Measuring what a goal is about into `state.values`, and working out its formula from them.

A formula is a list of *steps*. Each reads its operands from places in `state.values`, and writes its outcome
to a place of its own there. The first places hold the measures of the *subject*: the network or the tiles
that are being scored. So measure a subject, and then `evaluate`. `packing/formulas.py` writes the steps.
"""

from ...games.limits import MAX_POINTS
from ..board.borders import count_beside
from ..codes import (
    ADD,
    AT_MOST,
    BESIDE,
    BESIDE_CLOSED,
    CONDITION,
    DIVIDE,
    EQUAL,
    IS_CLOSED,
    IS_LOOP,
    LEAST,
    LEFT,
    LESS,
    MOST,
    MULTIPLY,
    OPEN_ENDS,
    OPERATION,
    OUTCOME,
    REMAINDER,
    RIGHT,
    SUBTRACT,
    SYMBOLS,
    TILES,
    UNEQUAL,
)
from ..native.bits import select
from ..native.compiling import inlined
from ..native.loops import bits, upto
from ..records import PackedGame, State, Table


@inlined
def clamped(value: int) -> int:
    """Return a value held within ±MAX_POINTS, as the rules hold every step's. So no product overflows."""
    return max(-MAX_POINTS, min(value, MAX_POINTS))


@inlined
def _operate(operation: int, left: int, right: int, condition: int) -> int:
    """Return the outcome of one step of a formula. Dividing by 0 gives 0, and only IF reads `condition`."""
    if operation == ADD:
        return left + right
    if operation == MULTIPLY:
        return left * right
    if operation == SUBTRACT:
        return left - right
    if operation == DIVIDE:
        return left // right if right else 0
    if operation == REMAINDER:
        return left % right if right else 0
    if operation == LESS:
        return select(left < right, 1, 0)
    if operation == AT_MOST:
        return select(left <= right, 1, 0)
    if operation == EQUAL:
        return select(left == right, 1, 0)
    if operation == UNEQUAL:
        return select(left != right, 1, 0)
    if operation == LEAST:
        return min(left, right)
    if operation == MOST:
        return max(left, right)
    return left if condition else right  # IF


@inlined
def calculate(game: PackedGame, state: State, step: int) -> None:
    """Run one step of arithmetic.

    Outcomes are clamped where they are read, and not where they are written. A condition needs no clamp,
    since that never makes a value 0.
    """
    left = clamped(state.values[game.formula_steps[step, LEFT]])
    right = clamped(state.values[game.formula_steps[step, RIGHT]])
    condition = state.values[game.formula_steps[step, CONDITION]]
    outcome = _operate(game.formula_steps[step, OPERATION], left, right, condition)
    state.values[game.formula_steps[step, OUTCOME]] = outcome


@inlined
def evaluate(game: PackedGame, state: State, goal: int) -> int:
    """Return the value of a goal's formula for the subject that is measured in `state.values`.

    The formula must be arithmetic alone. One of `game.seeing_goals` needs `formulas.running.work_out`.
    """
    for index in upto(game.first_step[goal + 1] - game.first_step[goal]):
        calculate(game, state, game.first_step[goal] + index)
    return clamped(state.values[game.formula_result[goal]])


@inlined
def measure_network(game: PackedGame, state: State, table: Table, network: int) -> None:
    """Measure all of a network but what it borders, which is slow and seldom asked."""
    is_closed = table.open_ends[network] == 0
    state.values[TILES] = table.length[network]
    state.values[IS_CLOSED] = is_closed
    # A site has no ends: its `open_ends` are the empty cells round it.
    state.values[OPEN_ENDS] = 0 if table.is_site[network] else table.open_ends[network]
    state.values[IS_LOOP] = is_closed & (not table.is_broken[network])  # no fork, and no dead end
    for symbol in upto(game.symbols):
        state.values[SYMBOLS + symbol] = table.symbols[game.symbols * network + symbol]


@inlined
def measure_borders(game: PackedGame, state: State, table: Table, network: int, goal: int) -> None:
    """Measure what a network borders, of the kinds that one goal asks about."""
    for kind in bits(game.goal_borders[goal]):
        networks, closed = count_beside(game, table, network, kind)
        state.values[BESIDE + kind] = networks
        state.values[BESIDE_CLOSED + kind] = closed


@inlined
def measure_nothing(game: PackedGame, state: State) -> None:
    """Begin to measure some tiles: so far there are none, and no symbols."""
    state.values[TILES] = 0
    for symbol in upto(game.symbols):
        state.values[SYMBOLS + symbol] = 0


@inlined
def measure_tile(game: PackedGame, state: State, orientation: int) -> None:
    """Add one tile, or one half of a domino, to what is measured.

    A *mark* is one symbol's copies at one place of the tile.
    """
    state.values[TILES] += 1
    for mark in upto(game.marks[orientation]):
        state.values[SYMBOLS + game.mark_symbol[mark, orientation]] += game.mark_copies[mark, orientation]


@inlined
def measure_tiles_of(game: PackedGame, state: State, table: Table, seat: int, first: int) -> None:
    """Measure the tiles that a seat has laid on a table, from tile number `first` on."""
    measure_nothing(game, state)
    for index in upto(table.tiles - first):
        if table.tile_seat[first + index] == seat:
            measure_tile(game, state, table.tile_orientation[first + index])

"""Running a formula's steps, among which a sum is a loop.

Each step writes its outcome to a place of its own in `state.values`. A word's step has its argument at the
place LEFT. A sum is the steps of its formula F between two of its own:

    opening step    the sum's operation; LEFT is the number of its NEXT_TERM step
    steps of F      run once for each *term*, which is a tile that the sum goes over
    NEXT_TERM       LEFT is the place of F's value, and RIGHT the number of the opening step

Both have the sum as their outcome. It is clamped only where it is read, and so once, when it is complete.
"""

from ...games.limits import MAX_POINTS
from ..codes import (
    FIRST_SUM,
    FIRST_WORD,
    HIGHEST_TERM,
    LEFT,
    LOWEST_TERM,
    NEXT_TERM,
    OPERATION,
    OUTCOME,
    RIGHT,
)
from ..native.compiling import helper, inlined
from ..records import PackedGame, State, Table
from .measures import calculate, clamped
from .terms import open_sum
from .words import read_word


@inlined
def _begin_sum(game: PackedGame, state: State, table: Table, step: int, player: int) -> int:
    """Run a sum's opening step, and return the next step: past the sum, if it has no terms and so is 0."""
    workspace = state.workspace
    operation = game.formula_steps[step, OPERATION]
    outcome = game.formula_steps[step, OUTCOME]
    open_sum(game, state, table, operation, player)
    state.values[outcome] = 0
    if workspace.cursor[workspace.depth] == workspace.end[workspace.depth]:
        workspace.depth -= 1
        return game.formula_steps[step, LEFT] + 1
    if operation == HIGHEST_TERM:
        state.values[outcome] = -MAX_POINTS  # no term is lower
    if operation == LOWEST_TERM:
        state.values[outcome] = MAX_POINTS
    return step + 1


@inlined
def _add_term(game: PackedGame, state: State, step: int) -> int:
    """Run a NEXT_TERM step, and return the next step: the first of F again, if any term is left."""
    workspace = state.workspace
    opening = game.formula_steps[step, RIGHT]
    operation = game.formula_steps[opening, OPERATION]
    outcome = game.formula_steps[step, OUTCOME]
    term = clamped(state.values[game.formula_steps[step, LEFT]])
    if operation == HIGHEST_TERM:
        state.values[outcome] = max(state.values[outcome], term)
    elif operation == LOWEST_TERM:
        state.values[outcome] = min(state.values[outcome], term)
    else:
        state.values[outcome] += term
    workspace.cursor[workspace.depth] += 1
    if workspace.cursor[workspace.depth] < workspace.end[workspace.depth]:
        return opening + 1
    workspace.depth -= 1
    return step + 1


@helper
def work_out(game: PackedGame, state: State, table: Table, formula: int, player: int) -> int:
    """Return a formula's value for the subject in focus, which is on `table`, and for a player.

    `formula` is its number, as `codes` gives it; that of a goal's points is the goal's own. The subject stays
    in focus. `tiles` and symbols outside any sum are read from `state.values`, so a caller may alter them
    first, to ask what a larger subject would give.
    """
    step = game.first_step[formula]
    while step < game.first_step[formula + 1]:
        operation = game.formula_steps[step, OPERATION]
        if operation < FIRST_WORD:
            calculate(game, state, step)
            step += 1
        elif operation < FIRST_SUM:
            argument = state.values[game.formula_steps[step, LEFT]]
            value = read_word(game, state, table, operation, argument, player)
            state.values[game.formula_steps[step, OUTCOME]] = value
            step += 1
        elif operation == NEXT_TERM:
            step = _add_term(game, state, step)
        else:
            step = _begin_sum(game, state, table, step, player)
    return clamped(state.values[game.formula_result[formula]])

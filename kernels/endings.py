"""Whether a game is finished or stalled, and why."""

from .board.cells import block_of, kinds_left_open, table_count, table_of
from .codes import ALL_LAID, CLOSED, DISCARD, FINISHED, OUT, REDRAW, REFILL, STARVED, SWAP, TRAPPED
from .constants import EXTRAS, each_block
from .hands import can_lay
from .native.compiling import inlined, rare
from .native.loops import each, upto
from .records import Game, State


@inlined
def _some_design_playable(game: Game, state: State) -> bool:
    playable = 0
    for owner in each(table_count(game)):
        for block in each_block(game.blocks):
            playable |= table_of(state, owner).playable[block]
    return playable != 0


@inlined
def some_hand_can_lay(game: Game, state: State) -> bool:
    found = False
    for seat in each(game.players):
        found |= can_lay(game, state, seat)
    return found


@rare
def _nobody_can_lay(game: Game, state: State) -> bool:
    if some_hand_can_lay(game, state):
        return False
    for owner in upto(table_count(game) if game.stuck == SWAP else 0):
        table = table_of(state, owner)
        for index in upto(state.pile_size if state.hand_size[owner] or not game.own_tables else 0):
            if table.playable[block_of(state.pile[index])] >> (state.pile[index] & 63) & 1:
                return False
    return True


@inlined
def is_stalled(game: Game, state: State) -> bool:
    if game.stuck == DISCARD or (EXTRAS and game.stuck == REDRAW):
        return not _some_design_playable(game, state)
    if state.pile_size and game.draw != REFILL:
        return False
    return not can_lay(game, state, state.seat) and _nobody_can_lay(game, state)


@inlined
def _has_points_to_win(game: Game, state: State) -> bool:
    is_over = False
    for seat in upto(game.players if game.points_to_win and (not game.equal_turns or state.seat == 0) else 0):
        is_over |= game.bonuses[seat] + state.earned[seat] >= game.points_to_win
    return is_over


@inlined
def is_finished(game: Game, state: State) -> bool:
    if state.turns == state.last_turn or (EXTRAS and _has_points_to_win(game, state)):
        return True
    if game.ending == OUT:
        return state.someone_out != 0 and (not game.equal_turns or state.seat == 0)
    if game.ending == ALL_LAID:
        return state.laid + state.discards == game.to_play
    return state.last_turns == game.players


@inlined
def cause_of_stall(game: Game, state: State) -> int:
    if game.ending == OUT and state.someone_out:
        return FINISHED
    open_ends = 0
    for owner in each(table_count(game)):
        open_ends += kinds_left_open(game, table_of(state, owner))
    if not open_ends:
        return CLOSED
    return STARVED if _some_design_playable(game, state) else TRAPPED

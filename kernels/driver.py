"""The loop that asks each seat's bot and plays its answer."""

from importlib import import_module

from .board.cells import table_of
from .board.legality import count_moves
from .events import OFFERED
from .journal import note
from .native.compiling import by_number, helper, rare
from .native.loops import each, upto
from .records import BOTS, DEALING, OVER, UNDECIDED, Game, State
from .turns import advance, apply, chooser, is_laying, may_decline

# The last bot plays its rollouts in this loop, which therefore cannot call it.
ask_quick_bot = by_number([import_module(f".bots.{name}", __package__).choose for name in BOTS[:-1]])


@rare
def _note_offer(game: Game, state: State) -> None:
    table, moves = table_of(state, state.seat), 0
    for block in each(game.blocks):
        for slot in upto(table.open_count if state.holds[block, state.seat] else 0):
            moves += count_moves(state, table, block, slot)
    note(state, OFFERED, state.seat, moves, may_decline(state))


@helper
def play_on(game: Game, state: State) -> None:
    """Play until the game is over, a bot with a budget must choose, or Python must read the journal."""
    decision, state.decision = state.decision, UNDECIDED
    while True:
        if state.choice != DEALING:
            if decision == UNDECIDED:
                decision = ask_quick_bot(state.bots[chooser(state)], game, state)
            apply(game, state, decision)
            decision = UNDECIDED
        advance(game, state)
        if state.choice == OVER:
            return
        if state.watched:
            if is_laying(state):
                _note_offer(game, state)
            if state.events >= state.pause_at:
                return
        if state.budgets[chooser(state)]:
            return

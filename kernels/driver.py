"""The loop that asks each seat's bot and plays its answer."""

from importlib import import_module

from .codes import BOTS, DEALING, OVER, UNDECIDED
from .constants import EXTRAS
from .decisions import apply, chooser, is_laying, is_taking
from .native.compiling import by_number, helper
from .records import Game, State
from .turns import advance
from .watching import note_moves, note_tiles_on_offer

# The last bot plays its rollouts in this loop, which therefore cannot call it.
ask_quick_bot = by_number([import_module(f".bots.{name}", __package__).choose for name in BOTS[:-1]])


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
                note_moves(game, state)
            if EXTRAS and is_taking(state):
                note_tiles_on_offer(game, state)
            if state.events >= state.pause_at:
                return
        if state.budgets[chooser(state)]:
            return

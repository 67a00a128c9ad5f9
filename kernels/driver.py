"""The loop that asks each seat's bot and plays its answer.

A *watched* game writes its events in a journal, which Python must empty from time to time (`events.py`).
"""

from importlib import import_module

from .codes import BOTS, DEALING, OVER, UNDECIDED
from .constants import EXTRAS
from .decisions import apply, chooser, is_laying, is_taking
from .native.compiling import by_number, helper, inlined
from .records import PackedGame, State
from .turns import advance
from .watching import note_moves, note_tiles_on_offer

# The last bot, `lookahead`, plays games out in this very loop. Kernel code cannot recurse, so the loop
# returns when that bot must choose, and `entries.play` asks it.
SLOW_BOT = len(BOTS) - 1
ask_quick_bot = by_number([import_module(f".bots.{name}", __package__).choose for name in BOTS[:SLOW_BOT]])


@inlined
def _play_on(game: PackedGame, state: State, is_watched: bool) -> None:
    """Do as `play_on` says. `is_watched` is a constant at each call, so its tests cost nothing."""
    decision = state.decision
    state.decision = UNDECIDED
    has_decision = state.choice != DEALING  # a game that has just been dealt has asked nothing yet
    while True:
        if has_decision:
            apply(game, state, decision)
        advance(game, state)
        if state.choice == OVER:
            return
        if is_watched:
            if is_laying(state):
                note_moves(game, state)
            if EXTRAS and is_taking(state):
                note_tiles_on_offer(game, state)
            if state.events >= state.pause_at:
                return
        bot = state.bots[chooser(state)]
        if bot == SLOW_BOT:
            return
        decision = ask_quick_bot(bot, game, state)
        has_decision = True


@helper
def play_on(game: PackedGame, state: State) -> None:
    """Play on from a deal, or from `state.decision`.

    It returns when the game is over, when the slow bot must choose, or when the journal must be read. In the
    last two cases, set `state.decision` to the answer to `state.choice` before calling it again.
    """
    if state.watched:  # so the loop is compiled twice, once with no trace of the journal
        _play_on(game, state, True)
    else:
        _play_on(game, state, False)

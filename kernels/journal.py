"""Writing down the events of a watched game."""

from .events import ENDED, LEADERS, LEFT_IN_HAND
from .native.compiling import inlined, rare
from .native.loops import bits, each
from .records import Game, State
from .scoring.ranking import count_scores, find_leaders


@rare
def _write(state: State, event: int, seat: int, what: int, detail: int) -> None:
    state.journal[state.events, 0] = event
    state.journal[state.events, 1] = seat
    state.journal[state.events, 2] = what
    state.journal[state.events, 3] = detail
    state.events += 1


@inlined
def note(state: State, event: int, seat: int, what: int, detail: int) -> None:
    if state.watched:
        _write(state, event, seat, what, detail)


@rare
def note_leaders(game: Game, state: State) -> None:
    count_scores(game, state)
    note(state, LEADERS, 0, find_leaders(game, state, 1), 0)


@rare
def note_ending(game: Game, state: State) -> None:
    note_leaders(game, state)
    for seat in each(game.players):
        for block in each(game.blocks):
            for bit in bits(state.holds[block, seat]):
                design = 64 * block + bit
                note(state, LEFT_IN_HAND, seat, design, state.copies[seat, design])
    note(state, ENDED, 0, state.cause, 0)

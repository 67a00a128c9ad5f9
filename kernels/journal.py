"""The events of a watched game, from which replays and the figures on how it feels are made."""

from ..games.square import SIDES
from .board.cells import SHOWN, beside
from .native.compiling import inlined, rare
from .native.loops import bits, each, upto
from .records import FINISHED, JOURNAL, Game, State
from .scoring import count_scores, find_leaders

# Each event has a seat and two numbers, `what` and `detail`:
(
    OPENED,  # orientation, cell; a game's first event
    DEALT,  # design
    SET_ASIDE,  # design
    TURN,  # the seat's turn begins
    LEADERS,  # before each round and at the end: the seats in the lead, a bit for each
    DREW,  # design
    OFFERED,  # the number of legal moves, 1 if the player may decline
    LAID,  # orientation, cell
    STUCK,
    SWAPPED,  # the design given up, the design drawn
    DISCARDED,  # design
    GUESSED,  # the seat guessed at, colour
    LEFT_IN_HAND,  # design, copies
    LEFT_OPEN,  # after a deadlock: the edges shown to an open cell, the cell
    BEYOND,  # four follow each LEFT_OPEN: the side, the edges shown to the cell there (all ones if taken)
    ENDED,  # cause, tiles laid; a game's last event
) = range(16)

# The driver hands the journal to Python at this length. The rest is room for all that can happen between
# two choices: a deal, a draw and a pass for every tile, and an ending.
NEARLY_FULL = JOURNAL - 49_152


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
    for slot in upto(state.open_count if state.cause != FINISHED else 0):
        cell = state.open_cell[slot]
        note(state, LEFT_OPEN, 0, state.grid[cell] & SHOWN, cell)
        for side in upto(SIDES):
            note(state, BEYOND, 0, side, beside(game, state, cell, side) & SHOWN)
    note(state, ENDED, 0, state.cause, state.tiles - 1)

"""The order of play, as a state machine: `advance` runs to the next choice, and `decisions.apply` makes it.

The engine never calls a bot, so runs, replays and rollouts all go through these two steps. A step of a turn
returns the choice that it must wait for, or _NO_CHOICE.
"""

from .board.cells import table_of
from .board.legality import has_move
from .codes import (
    BEFORE,
    CLAIM,
    DISCARD,
    DRAFT,
    FINISHED,
    GUESS,
    LAST_ROUND,
    MAY_LAY,
    MAY_SWAP,
    MUST_DISCARD,
    MUST_LAY,
    MUST_SWAP,
    OVER,
    PICK,
    REDRAW,
    REFILL,
    SWAP,
    TAKE,
    UNTIL_PLAYABLE,
)
from .constants import EXTRAS, NETWORKS
from .endings import cause_of_stall, is_finished, is_stalled, some_hand_can_lay
from .events import DREW, STUCK
from .hands import add_to_hand, can_lay, take_from_pile
from .journal import note
from .market import first_picker, owes_pick, turn_up_line
from .native.bits import select
from .native.compiling import inlined, rare
from .records import Game, State
from .watching import note_turn

_NO_CHOICE = -1


@inlined
def next_seat(game: Game, seat: int) -> int:
    return select(seat + 1 == game.players, 0, seat + 1)


@inlined
def draws_on(game: Game, state: State) -> bool:
    """Whether the mover, having drawn before laying, must draw again."""
    return game.draw == UNTIL_PLAYABLE and not can_lay(game, state, state.seat)


@inlined
def _draw(state: State) -> None:
    design = take_from_pile(state)
    add_to_hand(state, state.seat, design)
    note(state, DREW, state.seat, design, 0)


@rare
def _ask_for_guess(game: Game, state: State) -> int:
    """Seats guess in order, each at all the others in order."""
    state.guesser = state.guesses_made // (game.players - 1)
    other = state.guesses_made - state.guesser * (game.players - 1)
    state.suspect = other + (other >= state.guesser)
    return GUESS


@rare
def _end_game(game: Game, state: State, stalled: bool) -> int:
    state.cause = cause_of_stall(game, state) if stalled else FINISHED
    return _ask_for_guess(game, state) if state.guesses_made < game.guesses else OVER


@inlined
def _count_turn(game: Game, state: State, begins_round: bool) -> None:
    if state.watched:
        note_turn(game, state, begins_round)
    state.turns += 1
    state.in_turn = True
    state.turn_kinds = -1


@inlined
def _when_stuck(game: Game, state: State) -> int:
    if not state.hand_size[state.seat]:
        return _NO_CHOICE
    if EXTRAS and game.stuck == REDRAW and state.pile_size:
        state.is_yet_to_lay = state.owes_draw = True
        return MUST_DISCARD
    state.stuck_turns += 1
    note(state, STUCK, state.seat, 0, 0)
    if game.stuck == DISCARD or game.stuck == REDRAW:
        return MUST_DISCARD
    if game.stuck == SWAP and state.pile_size:
        return select(some_hand_can_lay(game, state), MAY_SWAP, MUST_SWAP)
    return _NO_CHOICE


@inlined
def _draw_and_lay(game: Game, state: State, owes_draw: bool) -> int:
    while owes_draw and state.pile_size:
        if EXTRAS and game.market:
            state.is_yet_to_lay = True
            return TAKE
        _draw(state)
        owes_draw = draws_on(game, state)
    state.lays_left = game.tiles_per_turn
    return MUST_LAY if can_lay(game, state, state.seat) else _when_stuck(game, state)


@inlined
def _begin_last_turn(game: Game, state: State) -> int:
    if state.guesses_made < game.guesses:
        return _ask_for_guess(game, state)
    _count_turn(game, state, state.seat == 0)
    state.last_turns += 1
    state.lays_left = 1
    return MAY_LAY if can_lay(game, state, state.seat) else _NO_CHOICE


@inlined
def _begin_draft_turn(game: Game, state: State) -> int:
    if owes_pick(game, state):
        state.seat = first_picker(game, state)
        return PICK
    begins_round, design = state.turns == state.shown - game.line, state.drafted[state.turns]
    state.seat = state.drafter[state.turns]
    _count_turn(game, state, begins_round)
    if begins_round:
        turn_up_line(game, state)
    add_to_hand(state, state.seat, design)
    return _draw_and_lay(game, state, False)


@inlined
def _begin_turn(game: Game, state: State) -> int:
    if is_finished(game, state):
        return _end_game(game, state, False)
    if EXTRAS and game.draw == DRAFT:
        return _begin_draft_turn(game, state)
    if game.ending == LAST_ROUND and not state.pile_size:
        return _begin_last_turn(game, state)
    if is_stalled(game, state):
        return _end_game(game, state, True)
    _count_turn(game, state, state.seat == 0)
    owes_draw = game.draw == BEFORE or (game.draw != REFILL and not can_lay(game, state, state.seat))
    return _draw_and_lay(game, state, owes_draw)


@inlined
def _end_turn(game: Game, state: State) -> int:
    while game.draw == REFILL and state.pile_size and state.hand_size[state.seat] < game.hand:
        if EXTRAS and game.market:
            return TAKE
        _draw(state)
    if EXTRAS and owes_pick(game, state):
        return PICK
    state.someone_out |= state.hand_size[state.seat] == 0
    state.seat = next_seat(game, state.seat)
    state.in_turn = False
    state.lays_left = 0
    return _NO_CHOICE


@inlined
def _go_on(game: Game, state: State) -> int:
    """With what the last decision left of the laying in its turn."""
    if EXTRAS and state.claims:
        return CLAIM
    if EXTRAS and state.is_yet_to_lay:
        state.is_yet_to_lay = False
        return _draw_and_lay(game, state, state.owes_draw != 0)
    if NETWORKS and state.lays_left and has_move(game, state, table_of(state, state.seat)):
        return MAY_LAY
    return _NO_CHOICE


@inlined
def advance(game: Game, state: State) -> None:
    """After a deal or a decision, play on until there is a choice to make, and set `state.choice`."""
    choice = _go_on(game, state)
    while choice == _NO_CHOICE:
        choice = _end_turn(game, state) if state.in_turn else _NO_CHOICE
        if choice == _NO_CHOICE:
            choice = _begin_turn(game, state)
    state.choice = choice

"""The order of play, as a state machine: `advance` runs to the next choice, and `decisions.apply` makes it.

The engine never calls a bot, so runs, replays and rollouts all go through these two steps. A step of a turn
returns the choice that it must wait for, or _NO_CHOICE.

The *mover* is `state.seat`. A turn goes: draw, lay or be stuck, claim with a follower, lay again, and refill
the hand or pick from a draft's line. It can stop for a choice at any of those, and `_resume_turn` finds its
place again. NETWORKS, EXTRAS and FORMULAS are false in engines compiled without those families of rules.
"""

from .board.cells import table_of
from .board.moves import has_move
from .codes import (
    ANY_KINDS,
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
from .conditions import WHOLE_HAND, may_lay_from_hand, sift_moves
from .constants import EXTRAS, FORMULAS, NETWORKS
from .endings import cause_of_stall, is_finished, is_stalled, some_hand_can_lay
from .events import DREW, STUCK
from .hands import add_to_hand, can_lay, take_from_pile
from .journal import note
from .market import first_picker, owes_pick, turn_up_line
from .native.bits import select
from .native.compiling import inlined, rare
from .records import PackedGame, State
from .rounds import is_extra_turn_next, is_round_next
from .watching import note_turn

_NO_CHOICE = -1


@inlined
def next_seat(game: PackedGame, seat: int) -> int:
    """Return the seat that follows this one, round the table."""
    return select(seat + 1 == game.players, 0, seat + 1)


@inlined
def must_draw_again(game: PackedGame, state: State) -> bool:
    """Return whether the mover, having drawn before laying, must draw again."""
    return game.draw == UNTIL_PLAYABLE and not can_lay(game, state, state.seat)


@inlined
def _draw(state: State) -> None:
    """Move a random tile from the pile to the mover's hand."""
    design = take_from_pile(state)
    add_to_hand(state, state.seat, design)
    note(state, DREW, state.seat, design, 0)


@rare
def _ask_for_guess(game: PackedGame, state: State) -> int:
    """Ask for the next guess at a colour. Seats guess in order, each at all the others in order."""
    state.guesser = state.guesses_made // (game.players - 1)
    rival = state.guesses_made % (game.players - 1)
    state.suspect = rival + 1 if rival >= state.guesser else rival  # skipping the guesser's own seat
    return GUESS


@rare
def _end_game(game: PackedGame, state: State, stalled: bool) -> int:
    """Note why the game ends, and ask for any guesses that are still to be made before it is over.

    Guesses change nothing that ends a game, so after each one `_begin_turn` comes here again.
    """
    state.cause = cause_of_stall(game, state) if stalled else FINISHED
    return _ask_for_guess(game, state) if state.guesses_made < game.guesses else OVER


@inlined
def _count_turn(game: PackedGame, state: State, begins_round: bool) -> None:
    """Mark the start of the mover's turn."""
    if state.watched:
        note_turn(game, state, begins_round)
    state.turns += 1
    if FORMULAS:
        state.extra_turns += state.has_earned_turn
        state.has_earned_turn = False
    state.in_turn = True
    state.turn_kinds = ANY_KINDS


@inlined
def _when_stuck(game: PackedGame, state: State) -> int:
    """Apply the rule `stuck` to a mover who cannot lay.

    A player with no tiles is not stuck. Nor does a redraw count as a stuck turn, since the turn goes back to
    drawing and laying after the discard. Once the pile is empty, a redraw is a plain discard.
    """
    if not state.hand_size[state.seat]:
        return _NO_CHOICE
    if EXTRAS and game.stuck == REDRAW and state.pile_size:
        state.is_yet_to_lay = True
        state.owes_draw = True
        return MUST_DISCARD
    state.stuck_turns += 1
    note(state, STUCK, state.seat, 0, 0)
    if game.stuck == DISCARD or game.stuck == REDRAW:
        return MUST_DISCARD
    if game.stuck == SWAP and state.pile_size:
        # If everybody is stuck and could pass, the game might never end.
        return select(some_hand_can_lay(game, state), MAY_SWAP, MUST_SWAP)
    return _NO_CHOICE


@inlined
def _draw_and_lay(game: PackedGame, state: State, owes_draw: bool) -> int:
    """Draw as long as the mover owes it, and then ask for a move, or treat the mover as stuck."""
    while owes_draw and state.pile_size:
        if EXTRAS and game.market:  # to draw is to choose, and `_resume_turn` comes back here afterwards
            state.is_yet_to_lay = True
            return TAKE
        _draw(state)
        owes_draw = must_draw_again(game, state)
    state.lays_left = game.tiles_per_turn
    return MUST_LAY if can_lay(game, state, state.seat) else _when_stuck(game, state)


@inlined
def _begin_final_turn(game: PackedGame, state: State) -> int:
    """Begin a turn of the final round, in which one tile may be laid. Any guesses come before that round."""
    if state.guesses_made < game.guesses:
        return _ask_for_guess(game, state)
    _count_turn(game, state, is_round_next(state))
    state.final_round_turns += 1
    state.lays_left = 1
    return MAY_LAY if can_lay(game, state, state.seat) else _NO_CHOICE


@inlined
def _begin_draft_turn(game: PackedGame, state: State) -> int:
    """Begin the turn of whoever picked the draft's next tile. The first line is picked before any turn."""
    if owes_pick(game, state):
        state.seat = first_picker(game, state)
        return PICK
    # Turn N lays tile N of the draft, so a round begins when the turns reach the newest line's first tile.
    begins_round = state.turns == state.shown - game.line
    design = state.drafted[state.turns]
    state.seat = state.drafter[state.turns]
    _count_turn(game, state, begins_round)
    if begins_round:
        turn_up_line(game, state)
    add_to_hand(state, state.seat, design)
    return _draw_and_lay(game, state, False)  # the picked tile takes the place of a draw


@inlined
def _begin_turn(game: PackedGame, state: State) -> int:
    """End the game if it is finished or stalled, and otherwise begin the next turn.

    A draft and a final round always come to their end, so neither is tested for a stall.
    """
    if is_finished(game, state):
        return _end_game(game, state, False)
    if EXTRAS and game.draw == DRAFT:
        return _begin_draft_turn(game, state)
    if game.ending == LAST_ROUND and not state.pile_size:
        return _begin_final_turn(game, state)
    if is_stalled(game, state):
        return _end_game(game, state, True)
    _count_turn(game, state, is_round_next(state))
    # REFILL draws at the end of a turn. WHEN_STUCK and UNTIL_PLAYABLE draw now, if the mover cannot lay.
    owes_draw = game.draw == BEFORE or (game.draw != REFILL and not can_lay(game, state, state.seat))
    return _draw_and_lay(game, state, owes_draw)


@inlined
def _end_turn(game: PackedGame, state: State) -> int:
    """Refill the mover's hand or ask for their pick, as the rules say, and then pass the turn on.

    After a TAKE or a PICK it is called again, and goes on with whatever is still due.
    """
    while game.draw == REFILL and state.pile_size and state.hand_size[state.seat] < game.hand:
        if EXTRAS and game.market:
            return TAKE
        _draw(state)
    if EXTRAS and owes_pick(game, state):
        return PICK
    is_out = state.hand_size[state.seat] == 0
    if FORMULAS:  # a player who is out may draw again in an extra turn, so each seat has a bit of its own
        state.someone_out = state.someone_out & ~(1 << state.seat) | is_out << state.seat
    else:
        state.someone_out |= is_out
    if not is_extra_turn_next(state):
        state.seat = next_seat(game, state.seat)
    state.in_turn = False
    state.lays_left = 0
    return _NO_CHOICE


@inlined
def _resume_turn(game: PackedGame, state: State) -> int:
    """Resume the turn after a decision: offer a claim, go back to drawing, or offer another tile.

    It returns _NO_CHOICE if only the end of the turn is left, or if no turn is under way.
    """
    if EXTRAS and state.claims:
        return CLAIM
    if EXTRAS and state.is_yet_to_lay:
        state.is_yet_to_lay = False
        return _draw_and_lay(game, state, state.owes_draw != 0)
    if NETWORKS and state.lays_left and has_move(game, state, table_of(state, state.seat)):
        if FORMULAS and game.has_may_lay and not may_lay_from_hand(game, state, state.seat, state.turn_kinds):
            return _NO_CHOICE
        return MAY_LAY
    return _NO_CHOICE


@inlined
def advance(game: PackedGame, state: State) -> None:
    """Play on from a deal or a decision until there is a choice to make, and set `state.choice`."""
    choice = _resume_turn(game, state)
    while choice == _NO_CHOICE:
        if state.in_turn:
            choice = _end_turn(game, state)
        if choice == _NO_CHOICE:
            choice = _begin_turn(game, state)
    state.choice = choice
    if FORMULAS and game.sifts_moves and (choice == MUST_LAY or choice == MAY_LAY):
        sift_moves(game, state, WHOLE_HAND)

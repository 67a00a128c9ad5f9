"""What an answer to the game's choice does.

`state.choice` is what the game waits for, and a *decision* is the answer: `codes` lists what that is for each
choice. The *mover* is `state.seat`. After `apply`, `turns.advance` finds the next choice.
"""

from .board.cells import design_of, move_orientation, move_slot, table_of
from .board.moves import kinds_continued
from .board.placement import close_slot, lay_tile
from .codes import CLAIM, DECLINE, GUESS, MAY_LAY, MAY_SWAP, MUST_DISCARD, MUST_LAY, PICK, POINTS, TAKE
from .conditions import earns_extra_turn
from .constants import EXTRAS, FORMULAS, NETWORKS
from .events import DISCARDED, GUESSED, LAID, SWAPPED
from .hands import add_to_hand, return_to_pile, take_from_hand, take_from_pile
from .journal import note
from .market import pick, take_from_market
from .native.compiling import inlined, rare
from .records import PackedGame, State
from .scoring.followers import claim, free_strands
from .scoring.points import contacts, pay_for_move
from .turns import must_draw_again


@inlined
def is_laying(state: State) -> bool:
    """Return whether the game waits for a tile to be laid."""
    return state.choice == MUST_LAY or state.choice == MAY_LAY


@inlined
def is_taking(state: State) -> bool:
    """Return whether the game waits for a face-up tile to be taken, from a market or a line."""
    return state.choice == TAKE or state.choice == PICK


@inlined
def may_decline(state: State) -> bool:
    """Return whether the mover may lay nothing, or swap nothing."""
    return state.choice == MAY_LAY or state.choice == MAY_SWAP


@inlined
def chooser(state: State) -> int:
    """Return the seat that the game waits for.

    That is the mover, except that players guess at colours outside their turns.
    """
    return state.guesser if NETWORKS and state.choice == GUESS else state.seat


@inlined
def _lay(game: PackedGame, state: State, move: int) -> None:
    """Move a tile from the mover's hand to the table, and note where a follower may go.

    Nothing is paid yet, since a follower may go on first and share in the payment.
    """
    table = table_of(state, state.seat)
    slot = move_slot(move)
    orientation = move_orientation(move)
    # Under `one_kind_per_turn`, some one kind must be continued by every tile of the turn.
    state.turn_kinds &= kinds_continued(game, table, slot, orientation)
    state.lays_left -= 1
    state.laid += 1
    take_from_hand(state, state.seat, design_of(orientation))
    cell = close_slot(game, table, slot)
    if NETWORKS and game.counts_contacts:  # now, while the cell's word still has the edges that face it
        state.match_points, state.touching, state.matches = contacts(game, table, cell, orientation)
    lay_tile(game, table, cell, orientation, state.seat)
    note(state, LAID, state.seat, orientation, cell)
    if EXTRAS and game.followers:
        state.claims = free_strands(game, state, table)


@inlined
def _claim(state: State, decision: int) -> None:
    """Put a follower on the new tile's strand number `decision`, unless that is DECLINE."""
    state.claims = 0
    if decision != DECLINE:
        claim(state, table_of(state, state.seat), decision)


@rare
def _give_up(game: PackedGame, state: State, design: int) -> None:
    """Discard a tile from the mover's hand, or swap it.

    In a swap the new tile is drawn before the old one goes back, so that the same copy cannot be drawn again.
    """
    take_from_hand(state, state.seat, design)
    if state.choice == MUST_DISCARD:
        state.discarded[state.discards] = design
        state.discards += 1
        note(state, DISCARDED, state.seat, design, 0)
    else:
        drawn = take_from_pile(state)
        add_to_hand(state, state.seat, drawn)
        return_to_pile(state, design)
        note(state, SWAPPED, state.seat, design, drawn)


@inlined
def _lay_nothing(game: PackedGame, state: State, decision: int) -> None:
    """Carry out any decision but a move or a claim. It ends the mover's laying."""
    state.lays_left = 0
    if EXTRAS and state.choice == PICK:
        pick(game, state, decision)
    elif EXTRAS and state.choice == TAKE:
        take_from_market(game, state, decision)
        state.owes_draw = must_draw_again(game, state)  # read only if this draw came before laying
    elif state.choice == GUESS:
        state.right_guesses[state.guesser] += decision == state.colour[state.suspect]
        state.guesses_made += 1
        note(state, GUESSED, state.guesser, state.suspect, decision)
    elif decision != DECLINE:  # a design to discard or swap
        _give_up(game, state, decision)


@inlined
def apply(game: PackedGame, state: State, decision: int) -> None:
    """Answer `state.choice`, and pay for any move that is then complete. The decision must be a legal one."""
    if is_laying(state) and decision != DECLINE:
        _lay(game, state, decision)
    elif EXTRAS and state.choice == CLAIM:
        _claim(state, decision)
    else:
        _lay_nothing(game, state, decision)
        return
    if NETWORKS and game.scoring == POINTS and not state.claims:  # or else after the choice of a claim
        pay_for_move(game, state, table_of(state, state.seat))
    if FORMULAS and game.has_again and not state.claims and earns_extra_turn(game, state):
        state.has_earned_turn = True

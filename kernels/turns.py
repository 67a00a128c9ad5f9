"""The order of play, as a state machine: `advance` runs to the next choice and `apply` makes it.

The engine never calls a bot, so runs, replays and playouts all go through these two steps.
"""

from .board.cells import design_of, move_orientation, move_slot, spread, table_of
from .board.legality import moves_at
from .board.placement import close_slot, lay_tile
from .constants import NETWORKS
from .events import DISCARDED, DREW, GUESSED, LAID, STUCK, SWAPPED, TURN
from .hands import add_to_hand, can_lay, return_to_pile, take_from_hand, take_from_pile
from .journal import note, note_leaders
from .native.bits import select, union
from .native.compiling import inlined, rare
from .native.loops import each, upto
from .records import (
    ALL_LAID,
    BEFORE,
    CLOSED,
    DECLINE,
    DISCARD,
    FINISHED,
    GUESS,
    LAST_ROUND,
    MAY_LAY,
    MAY_SWAP,
    MUST_DISCARD,
    MUST_LAY,
    MUST_SWAP,
    OUT,
    OVER,
    POINTS,
    REFILL,
    STARVED,
    SWAP,
    TRAPPED,
    UNTIL_PLAYABLE,
    Game,
    State,
)
from .scoring.points import pay_for_move

_NO_CHOICE = -1


@inlined
def next_seat(game: Game, seat: int) -> int:
    return select(seat + 1 == game.players, 0, seat + 1)


@inlined
def _draw(game: Game, state: State) -> None:
    design = take_from_pile(state)
    add_to_hand(state, state.seat, design)
    note(state, DREW, state.seat, design, 0)


@inlined
def _some_design_playable(game: Game, state: State) -> bool:
    playable = 0
    for block in each(game.blocks):
        playable |= table_of(state, 0).playable[block]
    return playable != 0


@inlined
def _some_hand_can_lay(game: Game, state: State) -> bool:
    found = False
    for seat in each(game.players):
        found |= can_lay(game, state, seat)
    return found


@rare
def _nobody_can_lay(game: Game, state: State) -> bool:
    if _some_hand_can_lay(game, state):
        return False
    for index in upto(state.pile_size if game.stuck == SWAP else 0):
        if table_of(state, 0).playable[state.pile[index] >> 6] >> (state.pile[index] & 63) & 1:
            return False
    return True


@inlined
def _is_stalled(game: Game, state: State) -> bool:
    if game.stuck == DISCARD:
        return not _some_design_playable(game, state)
    if state.pile_size and game.draw != REFILL:
        return False
    return not can_lay(game, state, state.seat) and _nobody_can_lay(game, state)


@inlined
def _is_finished(game: Game, state: State) -> bool:
    if game.ending == OUT:
        return state.someone_out != 0 and (not game.equal_turns or state.seat == 0)
    if game.ending == ALL_LAID:
        return table_of(state, 0).tiles + state.discards + game.set_aside == game.pile_size + (
            game.start >= 0
        )
    return state.last_turns == game.players


@rare
def _ask_for_guess(game: Game, state: State) -> int:
    """Seats guess in order, each at all the others in order."""
    state.guesser = state.guesses_made // (game.players - 1)
    other = state.guesses_made - state.guesser * (game.players - 1)
    state.suspect = other + (other >= state.guesser)
    return GUESS


@rare
def _end_game(game: Game, state: State, stalled: bool) -> int:
    if not stalled or (game.ending == OUT and state.someone_out):
        state.cause = FINISHED
    elif table_of(state, 0).open_count == 0:
        state.cause = CLOSED
    else:
        state.cause = STARVED if _some_design_playable(game, state) else TRAPPED
    return _ask_for_guess(game, state) if state.guesses_made < game.guesses else OVER


@inlined
def _count_turn(game: Game, state: State) -> None:
    if state.watched and state.seat == 0:
        note_leaders(game, state)
    note(state, TURN, state.seat, 0, 0)
    state.turns += 1
    state.in_turn = True
    state.turn_kinds = -1


@inlined
def _when_stuck(game: Game, state: State) -> int:
    if not state.hand_size[state.seat]:
        return _NO_CHOICE
    state.stuck_turns += 1
    note(state, STUCK, state.seat, 0, 0)
    if game.stuck == DISCARD:
        return MUST_DISCARD
    if game.stuck == SWAP and state.pile_size:
        return select(_some_hand_can_lay(game, state), MAY_SWAP, MUST_SWAP)
    return _NO_CHOICE


@inlined
def _begin_last_turn(game: Game, state: State) -> int:
    if state.guesses_made < game.guesses:
        return _ask_for_guess(game, state)
    _count_turn(game, state)
    state.last_turns += 1
    state.lays_left = 1
    return MAY_LAY if can_lay(game, state, state.seat) else _NO_CHOICE


@inlined
def _begin_turn(game: Game, state: State) -> int:
    if _is_finished(game, state):
        return _end_game(game, state, False)
    if game.ending == LAST_ROUND and not state.pile_size:
        return _begin_last_turn(game, state)
    if _is_stalled(game, state):
        return _end_game(game, state, True)
    _count_turn(game, state)
    state.lays_left = game.tiles_per_turn
    while game.draw != REFILL and state.pile_size:
        if game.draw != BEFORE and can_lay(game, state, state.seat):
            break
        _draw(game, state)
        if game.draw != UNTIL_PLAYABLE:
            break
    return MUST_LAY if can_lay(game, state, state.seat) else _when_stuck(game, state)


@inlined
def _end_turn(game: Game, state: State) -> None:
    while game.draw == REFILL and state.pile_size and state.hand_size[state.seat] < game.hand:
        _draw(game, state)
    state.someone_out |= state.hand_size[state.seat] == 0
    state.seat = next_seat(game, state.seat)
    state.in_turn = False
    state.lays_left = 0


@inlined
def _can_go_on(game: Game, state: State) -> bool:
    table, moves = table_of(state, state.seat), spread(0)
    for block in each(game.blocks):
        for slot in upto(table.open_count):
            moves |= moves_at(state, table, block, slot)
    return union(moves) != 0


@inlined
def advance(game: Game, state: State) -> None:
    """After a deal or a decision, play on until there is a choice to make, and set `state.choice`."""
    choice = MAY_LAY if state.lays_left and _can_go_on(game, state) else _NO_CHOICE
    while choice == _NO_CHOICE:
        if state.in_turn:
            _end_turn(game, state)
        choice = _begin_turn(game, state)
    state.choice = choice


@inlined
def _lay(game: Game, state: State, move: int) -> None:
    table, slot, orientation = table_of(state, state.seat), move_slot(move), move_orientation(move)
    state.turn_kinds &= table.open_kinds[slot]
    state.lays_left -= 1
    cell = close_slot(game, table, slot)
    lay_tile(game, table, cell, orientation, state.seat)
    take_from_hand(state, state.seat, design_of(orientation))
    note(state, LAID, state.seat, orientation, cell)
    if NETWORKS and game.scoring == POINTS:
        pay_for_move(game, state, table)


@rare
def _give_up(game: Game, state: State, design: int) -> None:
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
def is_laying(state: State) -> bool:
    return state.choice == MUST_LAY or state.choice == MAY_LAY


@inlined
def may_decline(state: State) -> bool:
    return state.choice == MAY_LAY or state.choice == MAY_SWAP


@inlined
def chooser(state: State) -> int:
    """The seat that the game waits for."""
    return state.guesser if state.choice == GUESS else state.seat


@inlined
def apply(game: Game, state: State, decision: int) -> None:
    """Answer `state.choice`. The decision must be a legal one."""
    if is_laying(state) and decision != DECLINE:
        _lay(game, state, decision)
        return
    state.lays_left = 0
    if state.choice == GUESS:
        state.right_guesses[state.guesser] += decision == state.colour[state.suspect]
        state.guesses_made += 1
        note(state, GUESSED, state.guesser, state.suspect, decision)
    elif decision != DECLINE:
        _give_up(game, state, decision)

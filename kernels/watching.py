"""The events that take working out, and so are noted only in a watched game.

A *watched* game keeps a journal, whose events `events.py` describes. The *mover* is `state.seat`.
"""

from .board.cells import design_at, table_of
from .board.moves import count_moves
from .codes import MAY_LAY
from .constants import each_block
from .events import ENDED, LEADERS, LEFT_IN_HAND, OFFERED, ON_OFFER, TURN
from .journal import note
from .market import offered_design, places_on_offer
from .native.bits import popcount
from .native.compiling import rare
from .native.loops import bits, each, upto
from .records import PackedGame, State
from .scoring.ranking import count_scores, find_leaders


@rare
def _note_leaders(game: PackedGame, state: State) -> None:
    """Note who would win if the game ended now.

    Scoring the game early does no harm, since `count_scores` works out afresh all that it writes.
    """
    itemised = state.itemised
    state.itemised = False  # this count is only a preview, so the journal must not list its payments
    count_scores(game, state)
    state.itemised = itemised
    note(state, LEADERS, 0, find_leaders(game, state, True), 0)


@rare
def note_turn(game: PackedGame, state: State, begins_round: bool) -> None:
    """Note that the mover's turn begins, and before a round's first turn who is in the lead."""
    if begins_round:
        _note_leaders(game, state)
    note(state, TURN, state.seat, state.has_earned_turn, 0)


@rare
def note_moves(game: PackedGame, state: State) -> None:
    """Note how many legal moves the mover has, and whether they may decline."""
    table = table_of(state, state.seat)
    moves = 0
    for block in each_block(game.blocks):
        if state.holds[block, state.seat]:
            for slot in upto(table.open_count):
                moves += count_moves(game, state, table, block, slot)
    note(state, OFFERED, state.seat, moves, state.choice == MAY_LAY)


@rare
def note_tiles_on_offer(game: PackedGame, state: State) -> None:
    """Note each face-up tile that the mover may take."""
    places = places_on_offer(state)
    for place in bits(places):
        note(state, ON_OFFER, state.seat, offered_design(game, state, place), popcount(places))


@rare
def note_ending(game: PackedGame, state: State) -> None:
    """Note who leads at the end, what is left in each hand, and why the game ended."""
    _note_leaders(game, state)
    for seat in each(game.players):
        for block in each_block(game.blocks):
            for bit in bits(state.holds[block, seat]):
                design = design_at(block, bit)
                note(state, LEFT_IN_HAND, seat, design, state.copies[seat, design])
    note(state, ENDED, 0, state.cause, 0)

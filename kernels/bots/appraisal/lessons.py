"""Writing down all the features of a position, for training to learn from.

A *lesson* is the game's number, the seat, the phase, and then the amount of each feature. While
`mind.is_recording` is set, `outlook.weigh` adds every amount that it is given to the lesson. So the functions
here call the code that values a position for that effect alone, and drop the worths that it returns.
"""

from ...board.cells import design_at, table_count, table_of
from ...constants import EXTRAS, FORMULAS, NETWORKS, each_block
from ...features import BLOCK, CONSTANT, GENERAL, LESSON_HEADING, ONE
from ...native.bits import divide
from ...native.compiling import helper, inlined
from ...native.loops import bits, each, upto
from ...native.trail import undo_to, undoable
from ...records import Mind, PackedGame, State
from ..unseen import hide_hands_and_cards
from .contests import open_contests
from .outlook import take_stock, weigh
from .position import (
    weigh_cells,
    weigh_hands,
    weigh_place,
    weigh_players,
    weigh_ropes_and_knots,
    weigh_tile_in_hand,
)
from .prospects import describe_network, describe_tiles
from .subjects import EVERY_SOURCE, weigh_rows
from .trial import try_decision
from .whole_goals import weigh_whole_goals


@inlined
def _weigh_all_subjects(game: PackedGame, state: State, mind: Mind) -> None:
    """Pass the prospects of every network and of every player's tiles through `weigh`, and the contests."""
    mind.rows = 0
    for owner in each(table_count(game)):
        table = table_of(state, owner)
        for network in upto(table.strands):
            if table.network[network] == network:  # each network once, by the strand that names it
                describe_network(game, state, mind, owner, network, EVERY_SOURCE, False)
                weigh_rows(game, state, mind, 0)
                mind.rows = 0  # they are recorded, so their room can be used again
    if EXTRAS and game.tile_sources:
        for owner in each(game.players):
            describe_tiles(game, state, mind, owner, EVERY_SOURCE)
        weigh_rows(game, state, mind, 0)
    open_contests(game, state, mind)


@inlined
def _weigh_everything(game: PackedGame, state: State, mind: Mind) -> None:
    """Pass every feature of the position through `weigh`."""
    weigh(mind, CONSTANT, ONE)
    weigh_players(game, state, mind)
    weigh_cells(game, state, mind, table_of(state, mind.seat))
    weigh_hands(game, state, mind, table_of(state, mind.seat))
    for block in each_block(game.blocks):
        for bit in bits(state.holds[block, mind.seat]):
            design = design_at(block, bit)
            weigh_tile_in_hand(game, state, mind, design, state.copies[mind.seat, design])
    if EXTRAS and state.free_places:
        # In a draft, the place that the tile just laid had in its line is the mover's place in the picking.
        _, place = divide(state.turns - 1, game.line)
        weigh_place(mind, place)
    if NETWORKS:
        weigh_ropes_and_knots(game, state, mind)
        _weigh_all_subjects(game, state, mind)
    if FORMULAS:
        weigh_whole_goals(game, state, mind)


@helper
def note_lesson(game: PackedGame, state: State, decision: int) -> None:
    """Add the position that a move or a claim would leave to `mind.lessons`, and leave the game as it was.

    If a follower may yet be placed, nothing is added: the lesson comes with that decision. `mind.lessons`
    must have the room, and be all zeros past `mind.lessons_end`.
    """
    mind = state.mind
    before = state.trail.length
    if FORMULAS:
        hide_hands_and_cards(game, undoable(state))
    take_stock(game, state, mind, state.seat)
    try_decision(game, state, state.choice, decision)
    if not state.claims:
        mind.lessons[mind.lessons_end] = state.number
        mind.lessons[mind.lessons_end + 1] = state.seat
        mind.lessons[mind.lessons_end + 2] = mind.phase
        mind.lesson_at = mind.lessons_end + LESSON_HEADING
        mind.lessons_end = mind.lesson_at + GENERAL + game.sources * BLOCK
        mind.is_recording = True
        _weigh_everything(game, state, mind)
        mind.is_recording = False
    undo_to(state.trail, before)

"""Writing down all the features of a position, for training to learn from."""

from ...board.cells import design_at, table_count, table_of
from ...constants import EXTRAS, NETWORKS, each_block
from ...features import BLOCK, CONSTANT, GENERAL, LESSON_HEADING, ONE, UNIT
from ...native.bits import divide
from ...native.compiling import helper, inlined
from ...native.loops import bits, each, upto
from ...native.trail import undo_to
from ...records import Mind, PackedGame, State
from .contests import open_contests
from .outlook import seat_stake, take_stock, weigh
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


@inlined
def _weigh_all_subjects(game: PackedGame, state: State, mind: Mind) -> None:
    """Pass the prospects of every network and of every player's tiles through `weigh`, and the contests."""
    mind.rows = 0
    for owner in each(table_count(game)):
        table = table_of(state, owner)
        for network in upto(table.strands):
            if table.network[network] == network:
                describe_network(game, state, mind, owner, network, EVERY_SOURCE, False)
                weigh_rows(game, state, mind, 0)
                mind.rows = 0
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
    for owner in each(table_count(game)):
        if game.own_tables and owner != mind.seat:
            weigh_cells(game, state, mind, table_of(state, owner), seat_stake(mind, owner))
    weigh_cells(game, state, mind, table_of(state, mind.seat), UNIT)
    weigh_hands(game, state, mind, table_of(state, mind.seat))
    for block in each_block(game.blocks):
        for bit in bits(state.holds[block, mind.seat]):
            design = design_at(block, bit)
            weigh_tile_in_hand(game, state, mind, design, state.copies[mind.seat, design])
    if EXTRAS and state.free_places:  # the mover picks next, from the place of the tile just laid
        weigh_place(mind, divide(state.turns - 1, game.line)[1])
    if NETWORKS:
        weigh_ropes_and_knots(game, state, mind)
        _weigh_all_subjects(game, state, mind)


@helper
def note_lesson(game: PackedGame, state: State, decision: int) -> None:
    """Add the position that a move or a claim leaves to `mind.lessons`, unless a claim is still to come."""
    mind = state.mind
    before = state.trail.length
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

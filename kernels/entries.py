"""The kernel functions that Python calls.

`machine.Machine` calls them. Each takes only ints and records, so lists pass through `state.mind.listed`,
which is scratch space that a bot's next choice overwrites.
"""

from .board.cells import bit_in_block, block_of, make_move, table_of
from .board.clearing import clear_table
from .board.moves import allowed
from .board.placement import place_printed, place_tile
from .bots import lookahead
from .codes import DEALING, OVER, UNDECIDED
from .conditions import holds_for
from .constants import FORMULAS, ROTATIONS
from .dealing import copy_state, deal
from .decisions import chooser
from .driver import SLOW_BOT, ask_quick_bot, play_on
from .native.bits import bit_of
from .native.compiling import helper
from .native.loops import upto
from .records import PackedGame, Rows, State, Table
from .results import write_row
from .watching import note_ending


@helper
def ask(game: PackedGame, state: State, rollout: State) -> int:
    """Return the answer of the bot whose seat the game waits for.

    `rollout` is a second state, in which `lookahead` plays games out. No other bot touches it.
    """
    bot = state.bots[chooser(state)]
    if bot == SLOW_BOT:
        return lookahead.choose(game, state, rollout)
    return ask_quick_bot(bot, game, state)


@helper
def play(game: PackedGame, state: State, rollout: State, rows: Rows) -> None:
    """Play the games that `rows` asks for.

    It returns sooner if the state is halted, or for a watched game's journal to be read; call it again then.
    A paused game goes on with `state.decision`, if Python has set one, and otherwise with its bot's answer.
    `rollout` is as for `ask`.
    """
    while rows.played < rows.wanted and not state.halted:
        if state.choice == DEALING:
            deal(game, state, rows.seed, rows.first + rows.played)
        elif state.decision == UNDECIDED:
            state.decision = ask(game, state, rollout)
        play_on(game, state)
        if state.choice == OVER:
            write_row(game, state, rows)
            rows.played += 1
            state.choice = DEALING
            if state.watched:
                note_ending(game, state)
        if state.watched and state.events >= state.pause_at:
            return


@helper
def list_moves(game: PackedGame, state: State, design: int) -> int:
    """Put the mover's legal moves with one design in `mind.listed`, and return how many there are."""
    table = table_of(state, state.seat)
    count = 0
    for slot in upto(table.open_count):
        for rotation in range(ROTATIONS):
            designs = allowed(game, table, block_of(design), slot, rotation, state.turn_kinds)
            if bit_of(designs, bit_in_block(design)):
                state.mind.listed[count] = make_move(slot, design, rotation)
                count += 1
    return count


@helper
def try_condition(
    game: PackedGame, state: State, formula: int, seat: int, cell: int, orientation: int
) -> int:
    """Return 1 if a condition on moves would hold for a seat's tile on an empty cell, and otherwise 0."""
    if FORMULAS and holds_for(game, state, formula, seat, cell, orientation):
        return 1
    return 0


@helper
def lay_out(game: PackedGame, table: Table, state: State, tiles: int) -> None:
    """Clear a table, and lay `tiles` tiles on it without testing that they fit, and then any printed ones.

    `state.mind.listed` holds an orientation and then a cell for each, in the order of laying.
    """
    clear_table(game, table)
    for tile in upto(tiles):
        orientation = state.mind.listed[2 * tile]
        cell = state.mind.listed[2 * tile + 1]
        place_tile(game, table, cell, orientation)
    if FORMULAS and game.printed:
        place_printed(game, table)


ENTRIES = (play, ask, list_moves, try_condition, lay_out, copy_state)

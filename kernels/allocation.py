"""Making the records of a game in progress, each with as much room as its deck can use."""

import numpy as np

from .codes import NUMBERS, UNDECIDED
from .native.records import Trail
from .records import Forecast, Mind, PackedGame, State, Table

# How many of a learning bot's answers are random, so that it sees what its weights keep it from.
_EXPLORING_PERCENT = 5

# The room on a trail, in words that are changed.
_SPARE_ENTRIES = 1 << 15  # for the new tile's own strands, and for payments
_SPARE_CELLS = 8  # for those that a move opens
_WORDS_BESIDE_LEGAL = 8  # that opening or closing a slot changes
_RENAMINGS = 4  # how often every strand of the table could be renamed; the shorter of two networks always is
_MOST_STRAND_WORDS = 1 << 19  # so that the largest decks reserve some tens of megabytes


def most_strands(game: PackedGame) -> int:
    """Return a number of strands that no table of this game can exceed."""
    return game.most_tiles * int(game.strand_count.max())


def new_state(game: PackedGame, lesson_words: int = 0) -> tuple[State, list[Table]]:
    """Return a new state and its tables. The state only points to them, so the caller must keep them.

    With `lesson_words`, its `trained` bots are learning, and have that much room to write their lessons in.
    """
    state = State(game.sizes)
    trail = _new_trail(game)
    tables = [_new_table(game, trail) for _ in range(game.players if game.own_tables else 1)]
    state.tables[:] = np.resize([table.address for table in tables], len(state.tables))
    state.trail = trail
    state.mind = Mind(game.sizes, subjects=game.tiles_subject + 1, lessons=lesson_words)
    state.forecast = Forecast(game.sizes, networks=max(most_strands(game), 1))
    state.mind.exploring_percent = _EXPLORING_PERCENT if lesson_words else 0
    state.decision = UNDECIDED
    if game.goals:
        numbers = np.trim_zeros(game.numbers, "b")
        state.values[NUMBERS : NUMBERS + len(numbers)] = numbers
    return state, tables


def _new_table(game: PackedGame, trail: Trail) -> Table:
    """Return an empty table with its rim."""
    strands = most_strands(game)
    table = Table(game.sizes, cells=game.cells, symbols=strands * game.symbols, built=strands * game.builders)
    table.trail = trail
    cells, words = game.rim_words[: game.rim_cells].T
    table.grid[cells] = words
    table.spare_keys[0] = -1  # the only unused entry in which the key 0 would be sought
    return table


def _new_trail(game: PackedGame) -> Trail:
    """Return a trail with ample room for one move, with its follower and its payments.

    At most a move changes what is legal on every open cell of a frame, and renames most of the table's
    strands.
    """
    open_cells = 4 * game.most_tiles if game.frame_guard else len(game.steps)
    for_cells = (open_cells + _SPARE_CELLS) * (game.blocks * game.sizes.lanes + _WORDS_BESIDE_LEGAL)
    words_for_strand = int(game.marks.max()) + 2  # its symbols, its builder and its network's name
    for_strands = min(most_strands(game) * words_for_strand, _MOST_STRAND_WORDS)
    entries = _SPARE_ENTRIES + for_cells + _RENAMINGS * for_strands
    trail = Trail(entries=entries)
    trail.last_entry = entries - 1
    return trail

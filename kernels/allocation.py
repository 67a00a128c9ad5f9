"""Making the records of a game in progress, each with as much room as its deck can use.

A *trail* is an undo log: while a bot tries a move, it gets the old value of each word of memory that changes
(`native/trail.py`). A *strand* is a connected piece of one kind on one tile, and a *slot* a place in a
table's list of open cells.
"""

import numpy as np

from .codes import NUMBERS, UNDECIDED
from .native.records import Trail
from .records import Forecast, Mind, PackedGame, State, Table, Workspace

# The share of a learning bot's answers that are random, so that it also meets positions that it would avoid.
_EXPLORING_PERCENT = 5

# The terms of a trail's size. Each store of a word takes one entry.
_SPARE_ENTRIES = 1 << 15  # for the new tile's own strands, and for payments
_SPARE_CELLS = 8  # for the cells that a move opens
_WORDS_BESIDE_LEGAL = 8  # what opening or closing a slot changes, besides its legal orientations
_WORDS_BESIDE_SYMBOLS = 2  # what renaming a strand changes: its network's name, and its builder's count
_RENAMINGS = 4  # of every strand of the table; ample, since a join renames only the shorter network
_OPEN_CELLS_PER_TILE = 4  # frames are only for squares and dominoes, whose cells have four neighbours
_MOST_STRAND_WORDS = 1 << 19  # so that the largest decks reserve some tens of megabytes


def most_strands(game: PackedGame) -> int:
    """Return a number of strands that no table of this game can exceed."""
    return game.most_tiles * int(game.strand_count.max())


def new_state(game: PackedGame, lesson_words: int = 0) -> tuple[State, list[Table]]:
    """Return a new state and its tables. The state only points to them, so the caller must keep them.

    With `lesson_words`, its `trained` bots are learning, and have that many words in which to record the
    positions that they learn from.
    """
    state = State(game.sizes)
    trail = _new_trail(game)
    tables = [_new_table(game, trail) for _ in range(game.players if game.own_tables else 1)]
    # `resize` repeats the addresses, so that a shared table is every seat's.
    state.tables[:] = np.resize([table.address for table in tables], len(state.tables))
    state.trail = trail
    state.workspace = Workspace(game.sizes)
    state.records = game.record_goals.bit_count()
    # A subject is what a bot values: any network, or a player's tiles, which have the highest number.
    state.mind = Mind(game.sizes, subjects=game.tiles_subject + 1, lessons=lesson_words)
    state.forecast = Forecast(game.sizes, networks=max(most_strands(game), 1))
    state.mind.exploring_percent = _EXPLORING_PERCENT if lesson_words else 0
    state.decision = UNDECIDED
    # Formulas read their constants from `values`.
    state.values[NUMBERS : NUMBERS + game.number_count] = game.numbers[: game.number_count]
    return state, tables


def _new_table(game: PackedGame, trail: Trail) -> Table:
    """Return an empty table with its rim."""
    strands = most_strands(game)
    table = Table(game.sizes, cells=game.cells, symbols=strands * game.symbols, built=strands * game.builders)
    table.trail = trail
    cells, words = game.rim_words[: game.rim_cells].T
    table.grid[cells] = words
    # Unused entries of this cache hold the key 0. That key hashes to entry 0, which must not seem to have it.
    table.spare_keys[0] = -1
    return table


def _new_trail(game: PackedGame) -> Trail:
    """Return a trail with ample room for one move, with its follower and its payments.

    A move changes what is legal on the open cells within two steps, which `game.steps` lists, or on every
    open cell if it narrows a frame. It also renames the strands of the networks that it joins. The size is a
    generous estimate and no proof: should a move pass it, `undo_to` raises MemoryError.
    """
    open_cells = _OPEN_CELLS_PER_TILE * game.most_tiles if game.frame_guard else len(game.steps)
    legal_words = game.blocks * game.sizes.lanes  # the set of the orientations that are legal on one cell
    for_cells = (open_cells + _SPARE_CELLS) * (legal_words + _WORDS_BESIDE_LEGAL)
    words_for_strand = int(game.marks.max()) + _WORDS_BESIDE_SYMBOLS  # a mark is one symbol on a tile
    for_strands = min(most_strands(game) * words_for_strand, _MOST_STRAND_WORDS)
    entries = _SPARE_ENTRIES + for_cells + _RENAMINGS * for_strands
    trail = Trail(entries=entries)
    trail.last_entry = entries - 1
    return trail

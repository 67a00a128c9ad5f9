"""The conditions on moves: `may_lay`, `must_lay` and `again`. Only an engine with FORMULAS has them.

`table.legal` has the placements that *fit*, by all the other rules. A condition cannot be worked out ahead
like that, since it may look at the whole table and at the player. So each placement that fits is tried in
turn, and `sift_moves` leaves the mover's own in `table.permitted`. Both arrays are by *block* of 64 designs,
by *slot*, which is an open cell's place in the table's list, and by rotation, and hold a bit for each design.
"""

from .board.cells import block_of, design_at, design_bit, other_cell, other_half, table_of, with_tile
from .board.moves import continuing
from .board.networks import find_closed
from .codes import AGAIN_FORMULA, MAY_LAY_FORMULA, MUST_LAY_FORMULA, POINTS, SECOND_HALF
from .constants import DOMINOES, LANES, ROTATIONS, each_block
from .formulas.running import work_out
from .formulas.subjects import focus_on_tiles_of
from .formulas.words import freeze_scores
from .native.compiling import helper, inlined
from .native.loops import bits, each, upto
from .records import PackedGame, State, Table

WHOLE_HAND = -1  # in place of a design


@inlined
def _sketch(table: Table, cell: int, orientation: int, seat: int) -> int:
    """Put a tile on a cell as far as formulas can tell, and return the word that the cell had.

    It joins no network and opens no cell, so restoring that word and `table.tiles` takes it back.
    """
    word = table.grid[cell]
    table.tile_cell[table.tiles] = cell
    table.tile_orientation[table.tiles] = orientation
    table.tile_seat[table.tiles] = seat
    table.grid[cell] = with_tile(table.tiles)
    table.tiles += 1
    return word


@helper
def holds_for(game: PackedGame, state: State, formula: int, seat: int, cell: int, orientation: int) -> bool:
    """Return whether a condition would hold if a seat laid a tile on an empty cell, and lay none."""
    table = table_of(state, seat)
    tiles = table.tiles
    word = _sketch(table, cell, orientation, seat)
    second_cell = cell  # a tile of one cell then has its word restored twice, which does no harm
    second_word = word
    if DOMINOES and other_half(game, orientation):
        second_cell = other_cell(game, cell, orientation)
        second_word = _sketch(table, second_cell, orientation ^ SECOND_HALF, seat)
    focus_on_tiles_of(game, state, table, seat, tiles)
    value = work_out(game, state, table, formula, seat)
    table.grid[cell] = word
    table.grid[second_cell] = second_word
    table.tiles = tiles
    return value != 0


@helper
def may_lay_any(game: PackedGame, state: State, seat: int, block: int, designs: int, kinds: int) -> bool:
    """Return whether `may_lay` lets a seat lay any of a set of a block's designs, where it fits.

    The move must continue one of `kinds`, which is ANY_KINDS unless `one_kind_per_turn` narrows it.
    """
    table = table_of(state, seat)
    if not designs & table.playable[block]:
        return False
    for slot in upto(table.open_count):
        for rotation in each(ROTATIONS):
            for bit in bits(designs & continuing(game, table, block, slot, rotation, kinds)):
                orientation = LANES * design_at(block, bit) + rotation
                if holds_for(game, state, MAY_LAY_FORMULA, seat, table.open_cell[slot], orientation):
                    return True
    return False


@helper
def may_lay_from_hand(game: PackedGame, state: State, seat: int, kinds: int) -> bool:
    """Return `may_lay_any` for the tiles in a seat's hand."""
    for block in each_block(game.blocks):
        if may_lay_any(game, state, seat, block, state.holds[block, seat], kinds):
            return True
    return False


@inlined
def _permit_all(game: PackedGame, state: State, table: Table, design: int) -> None:
    """Set `table.permitted` to the moves that fit, of a design or of the mover's WHOLE_HAND."""
    for block in each_block(game.blocks):
        designs = state.holds[block, state.seat]
        if design != WHOLE_HAND:
            designs = design_bit(design) if block == block_of(design) else 0
        for slot in upto(table.open_count):
            for rotation in each(ROTATIONS):
                fitting = continuing(game, table, block, slot, rotation, state.turn_kinds)
                table.permitted[block, slot, rotation] = designs & fitting


@helper
def _test_permitted(game: PackedGame, state: State, formula: int, strikes_failures: bool) -> bool:
    """Return whether a condition holds for any move of `table.permitted`.

    With `strikes_failures` it tries them all, and takes out those for which it does not hold.
    """
    table = table_of(state, state.seat)
    holds_for_some = False
    for block in each_block(game.blocks):
        for slot in upto(table.open_count):
            for rotation in each(ROTATIONS):
                for bit in bits(table.permitted[block, slot, rotation]):
                    orientation = LANES * design_at(block, bit) + rotation
                    holds = holds_for(game, state, formula, state.seat, table.open_cell[slot], orientation)
                    holds_for_some |= holds
                    if holds and not strikes_failures:
                        return True
                    if strikes_failures and not holds:
                        table.permitted[block, slot, rotation] ^= 1 << bit
    return holds_for_some


@helper
def sift_moves(game: PackedGame, state: State, design: int) -> None:
    """Set `table.permitted` to the mover's legal moves under `may_lay` and `must_lay`, until the next tile.

    `design` is WHOLE_HAND, or the only design that the mover is taken to hold.
    """
    _permit_all(game, state, table_of(state, state.seat), design)
    if game.has_may_lay:
        _test_permitted(game, state, MAY_LAY_FORMULA, True)
    if game.has_must_lay and _test_permitted(game, state, MUST_LAY_FORMULA, False):
        _test_permitted(game, state, MUST_LAY_FORMULA, True)


@helper
def earns_extra_turn(game: PackedGame, state: State) -> bool:
    """Return whether `again` holds for the tile just laid and paid for. A last round earns no turn."""
    if state.final_round_turns:
        return False
    table = table_of(state, state.seat)
    if game.counts_closes and game.scored_kinds and game.scoring != POINTS:  # or else paying has done it
        find_closed(table)
    freeze_scores(game, state)
    focus_on_tiles_of(game, state, table, state.seat, table.newest)
    return work_out(game, state, table, AGAIN_FORMULA, state.seat) != 0

"""Which orientations may be laid on each open cell: those that fit, and that `keep_open` allows.

An open cell has a *slot* in the table's lists, and its word holds the edges that it is *shown*. A set of
orientations is a `WordVector` for one *block* of 64 designs: `spread(-1)` has them all, and `union` gives a
set's designs. Under `keep_open = every-end`, a move must *spare* each neighbouring cell: leave it with no
open end, or such that some design of the deck, a *filler*, would fit there.
"""

from ..codes import ANY_KINDS, EVERY_END
from ..constants import DOMINOES, NETWORKS, SIDES, each_block
from ..native.bits import WordVector, fibonacci_hash, select, union
from ..native.compiling import inlined, rare
from ..native.loops import each, upto
from ..records import PackedGame, Table
from ..records.sizes import SPARE_BITS
from .cells import ENDS, SHOWN, beside, edge_on, is_taken, opposite, spread
from .fitting import fitting, fitting_dominoes

_BATCH = 16  # how many open cells are looked at in one unrolled step


@inlined
def kinds_shown(game: PackedGame, shown: int) -> int:
    """Return the set of the kinds on the edges of a face, or on those that a cell is shown."""
    kinds = 0
    for side in range(SIDES):
        kinds |= game.kinds[edge_on(shown, side)]
    return kinds


@rare
def _learn_spares(game: PackedGame, table: Table, side: int, shown: int, entry: int) -> None:
    """Fill an entry of the cache with the orientations that spare a neighbour which is shown these edges.

    The neighbour is on the new tile's `side`, and `shown` is what its other neighbours show it. For each edge
    that some filler could turn towards the new tile, every orientation that fits that edge spares it.
    """
    table.spare_keys[entry, side] = shown
    if shown == SHOWN:  # the neighbour is a tile or the rim, and needs no filling
        for block in each_block(game.blocks):
            table.spares[block, side, entry] = spread(-1)
        return
    # A neighbour that no open end faces needs no filling either, if the new tile shows it a blank edge.
    for block in each_block(game.blocks):
        table.spares[block, side, entry] = spread(0) if shown & ENDS else game.blank_on[block, side]
    for filler_block in upto(game.blocks):
        fillers = spread(-1)
        for their_side in each(SIDES):
            fillers &= game.filler_fits[filler_block, edge_on(shown, their_side), their_side]
        if not union(fillers):
            continue
        for edge in upto(game.edge_codes):
            if union(fillers & game.filler_bears[filler_block, edge, opposite(side)]):
                for block in each_block(game.blocks):
                    table.spares[block, side, entry] |= game.fits[block, edge, side]


@inlined
def _sparing(game: PackedGame, table: Table, block: int, cell: int, side: int) -> WordVector:
    """Return the orientations at `cell` that leave its neighbour on `side` fillable.

    They depend only on the edges shown to that neighbour, which are the cache's key.
    """
    shown = beside(game, table, cell, side) & SHOWN
    entry = fibonacci_hash(shown, SPARE_BITS)
    if table.spare_keys[entry, side] != shown:
        _learn_spares(game, table, side, shown, entry)
    return table.spares[block, side, entry]


@inlined
def find_legal(game: PackedGame, table: Table, cell: int, slot: int) -> None:
    """Set `table.legal` and `table.open_kinds` at `slot`, for the open cell `cell`.

    This leaves out the demand of `keep_open` that some end stays open, which `keep_last_end_open` adds.
    `open_kinds` is the set of kinds that a tile there would continue, or all kinds if no rule asks.
    """
    shown = table.grid[cell]
    for block in each_block(game.blocks):
        legal = fitting_dominoes(game, table, block, cell) if DOMINOES else fitting(game, block, shown)
        if game.keep_open == EVERY_END:
            for side in range(SIDES):
                legal &= _sparing(game, table, block, cell, side)
        table.legal[block, slot] = legal
    if NETWORKS:
        table.open_kinds[slot] = kinds_shown(game, shown) if game.one_kind_per_turn else ANY_KINDS


@inlined
def keep_last_end_open(game: PackedGame, table: Table) -> None:
    """Allow on a table's only open cell just the orientations that make a new open end.

    Such an orientation has an edge that is not blank towards an empty cell. With two or more open cells no
    test is needed, since a move leaves the others open. The only cell is in slot 0, and the next move fills
    it, so this never needs undoing.
    """
    for block in each_block(game.blocks):
        leading_on = spread(0)
        for side in range(SIDES):
            is_empty = not is_taken(beside(game, table, table.open_cell[0], side))
            leading_on |= ~game.blank_on[block, side] & spread(select(is_empty, -1, 0))
        table.legal[block, 0] &= leading_on


@inlined
def _playable_on_wide_table(game: PackedGame, table: Table, block: int) -> int:
    """Return a block's designs that fit on some open cell. There must be at least _BATCH open cells.

    It begins with the newest cells, and stops once it has found all of `game.may_fit`, the designs that could
    fit anywhere. The last batch may overlap the one before, which does a union no harm.
    """
    anywhere = spread(0)
    first_seen = table.open_count
    while first_seen:
        first_seen = max(first_seen - _BATCH, 0)
        for offset in range(_BATCH):
            anywhere |= table.legal[block, first_seen + offset]
        # With at most one batch to go, stopping would save too little to be worth the test.
        if first_seen > _BATCH and union(anywhere) == game.may_fit[block]:
            break
    return union(anywhere)


@inlined
def find_playable(game: PackedGame, table: Table) -> None:
    """Set `table.playable` to the designs that are legal on some open cell."""
    for block in each_block(game.blocks):
        if table.open_count >= _BATCH:
            table.playable[block] = _playable_on_wide_table(game, table, block)
        else:
            anywhere = spread(0)
            for slot in upto(table.open_count):
                anywhere |= table.legal[block, slot]
            table.playable[block] = union(anywhere)

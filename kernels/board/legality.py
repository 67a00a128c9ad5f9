"""Which orientations may be laid on each open cell: those that fit, and that `keep_open` allows."""

from ..codes import ANY_KINDS, EVERY_END
from ..constants import DOMINOES, NETWORKS, SIDES, each_block
from ..native.bits import WordVector, fibonacci_hash, select, union
from ..native.compiling import inlined, rare
from ..native.loops import each, upto
from ..records import PackedGame, Table
from ..records.sizes import SPARE_BITS
from .cells import ENDS, SHOWN, beside, edge_on, is_taken, opposite, spread
from .fitting import fitting, fitting_dominoes

_GLANCE = 16  # open cells that are looked at in one unrolled step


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

    They spare it if some design could still be laid there, against both those edges and their own.
    """
    table.spare_keys[entry, side] = shown
    if shown == SHOWN:  # the neighbour is a tile or the rim, and needs no filling
        for block in each_block(game.blocks):
            table.spares[block, side, entry] = spread(-1)
        return
    for block in each_block(game.blocks):  # nor does one that no open end faces, if a blank edge keeps it so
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
    """Work out `legal` and `open_kinds` for an open cell, all but the need for a last open end."""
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
    """Allow on a table's only open cell just the orientations that make a new open end."""
    for block in each_block(game.blocks):
        leading_on = spread(0)
        for side in range(SIDES):
            is_empty = not is_taken(beside(game, table, table.open_cell[0], side))
            leading_on |= ~game.blank_on[block, side] & spread(select(is_empty, -1, 0))
        table.legal[block, 0] &= leading_on


@inlined
def _playable_on_wide_table(game: PackedGame, table: Table, block: int) -> int:
    """Return a block's designs that fit on some open cell, of which there are at least a glance's worth.

    The newest cells most often show that everything has a place, so it begins there and may stop early.
    """
    anywhere = spread(0)
    first_seen = table.open_count
    while first_seen:
        first_seen = max(first_seen - _GLANCE, 0)
        for offset in range(_GLANCE):
            anywhere |= table.legal[block, first_seen + offset]
        if first_seen > _GLANCE and union(anywhere) == game.may_fit[block]:
            break
    return union(anywhere)


@inlined
def find_playable(game: PackedGame, table: Table) -> None:
    """Set `table.playable` to the designs that are legal on some open cell."""
    for block in each_block(game.blocks):
        if table.open_count >= _GLANCE:
            table.playable[block] = _playable_on_wide_table(game, table, block)
        else:
            anywhere = spread(0)
            for slot in upto(table.open_count):
                anywhere |= table.legal[block, slot]
            table.playable[block] = union(anywhere)

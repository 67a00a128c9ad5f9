"""Which orientations may be laid on a cell."""

from ..constants import LANES, SIDES
from ..native.bits import Vector, popcount, select, union
from ..native.compiling import inlined, rare
from ..native.loops import each, upto
from ..records import EVERY_END, SPARE_BITS, Game, State, Table
from .cells import ENDS, SHOWN, beside, edge_on, is_taken, make_move, opposite, spread

_GLANCE = 16  # open cells
_GOLDEN = 0x9E37_79B9_7F4A_7C15 - (1 << 64)


@inlined
def fitting(game: Game, block: int, shown: int) -> Vector:
    """The orientations that match all the edges shown to a cell."""
    fits = spread(-1)
    for side in range(SIDES):
        fits &= game.fits[block, edge_on(shown, side), side]
    return fits


@inlined
def kinds_shown(game: Game, shown: int) -> int:
    kinds = 0
    for side in range(SIDES):
        kinds |= game.kinds[edge_on(shown, side)]
    return kinds


@rare
def _learn_spares(game: Game, table: Table, side: int, key: int, entry: int) -> None:
    facing = opposite(side)
    shown = key & ~(0xFF << 8 * facing)
    table.spare_keys[entry, side] = key
    for block in each(game.blocks):  # a blank edge spares a cell that no open end faces
        spares = spread(0) if shown & ENDS else game.blank_on[block, side]
        table.spares[block, side, entry] = spread(-1) if key == SHOWN else spares
    for filler_block in upto(0 if key == SHOWN else game.blocks):  # unless it is a tile or the rim
        fillers = spread(-1)
        for other in each(SIDES):
            fillers &= game.filler_fits[filler_block, edge_on(shown, other), other]
        for edge in upto(game.edge_codes if union(fillers) else 0):
            if union(fillers & game.filler_bears[filler_block, edge, facing]):
                for block in each(game.blocks):
                    table.spares[block, side, entry] |= game.fits[block, edge, side]


@inlined
def _sparing(game: Game, table: Table, block: int, cell: int, side: int) -> Vector:
    """The orientations at `cell` that leave its neighbour on `side` fillable.

    They depend only on the edges shown to that neighbour, which are the cache's key. The side that faces
    `cell` is filled with ones, so that no key is the 0 of an unused entry.
    """
    key = (beside(game, table, cell, side) | 0xFF << 8 * opposite(side)) & SHOWN
    entry = key * _GOLDEN >> 64 - SPARE_BITS & (1 << SPARE_BITS) - 1
    if table.spare_keys[entry, side] != key:
        _learn_spares(game, table, side, key, entry)
    return table.spares[block, side, entry]


@inlined
def find_legal(game: Game, table: Table, cell: int, slot: int) -> None:
    """Work out `legal` and `open_kinds` for an open cell, all but the need for a last open end."""
    shown = table.grid[cell]
    for block in each(game.blocks):
        legal = fitting(game, block, shown)
        if game.keep_open == EVERY_END:
            for side in range(SIDES):
                legal &= _sparing(game, table, block, cell, side)
        table.legal[block, slot] = legal
    table.open_kinds[slot] = kinds_shown(game, shown) if game.one_kind_per_turn else -1


@inlined
def keep_last_end_open(game: Game, table: Table) -> None:
    """On the only open cell, allow just the orientations that make a new open end."""
    for block in each(game.blocks):
        leads_on = spread(0)
        for side in range(SIDES):
            is_empty = not is_taken(beside(game, table, table.open_cell[0], side))
            leads_on |= ~game.blank_on[block, side] & spread(select(is_empty, -1, 0))
        table.legal[block, 0] &= leads_on


@inlined
def find_playable(game: Game, table: Table) -> None:
    """On a wide table, the newest few open cells most often show that everything has a place."""
    for block in each(game.blocks):
        anywhere, slots = spread(0), table.open_count
        while slots > 2 * _GLANCE:
            for _ in range(_GLANCE):
                slots -= 1
                anywhere |= table.legal[block, slots]
            slots = select(union(anywhere) == game.may_fit[block], 0, slots)
        for slot in upto(slots):
            anywhere |= table.legal[block, slot]
        table.playable[block] = union(anywhere)


@inlined
def designs_for(state: State, table: Table, block: int, slot: int) -> int:
    """The mover's designs, or none if a tile on this cell would not continue the turn's kind."""
    return state.holds[block, state.seat] & select(table.open_kinds[slot] & state.turn_kinds != 0, -1, 0)


@inlined
def moves_at(state: State, table: Table, block: int, slot: int) -> Vector:
    """The orientations that the mover may lay on an open cell now."""
    return table.legal[block, slot] & spread(designs_for(state, table, block, slot))


@inlined
def count_moves(state: State, table: Table, block: int, slot: int) -> int:
    designs, count = designs_for(state, table, block, slot), 0
    for rotation in range(LANES):
        count += popcount(table.legal[block, slot, rotation] & designs)
    return count


@inlined
def list_moves_of(state: State, table: Table, design: int) -> int:
    """Put the mover's moves with one design in `state.listed`, without a branch, and return how many."""
    block, bit, count = design >> 6, design & 63, 0
    for slot in upto(table.open_count):
        held = designs_for(state, table, block, slot) >> bit & 1
        for rotation in range(LANES):
            state.listed[count] = make_move(slot, design, rotation)
            count += table.legal[block, slot, rotation] >> bit & held
    return count

"""Which orientations may be laid on a cell."""

from ...games.square import SIDES
from ..native.bits import Quad, popcount, select, spread, union
from ..native.compiling import inlined, rare
from ..native.loops import each, upto
from ..records import BLANK, EVERY_END, SPARE_BITS, Game, State
from .cells import ENDS, SHOWN, beside, edge_on, is_taken, make_move, opposite

_GLANCE = 16  # open cells


@inlined
def fitting(game: Game, block: int, shown: int) -> Quad:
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
def _learn_spares(game: Game, state: State, side: int, key: int, entry: int) -> None:
    facing = opposite(side)
    shown = key & ~(0xFF << 8 * facing)
    state.spare_keys[entry, side] = key
    if key == SHOWN:  # a tile or the rim
        for block in each(game.blocks):
            state.spares[block, side, entry] = spread(-1)
        return
    for block in each(game.blocks):  # a blank edge spares a cell that no open end faces
        state.spares[block, side, entry] = spread(0) if shown & ENDS else game.bears[block, BLANK, side]
    for filler_block in each(game.blocks):
        fillers = fitting(game, filler_block, shown)
        for edge in upto(game.edge_codes if union(fillers) else 0):
            if union(fillers & game.bears[filler_block, edge, facing]):
                for block in each(game.blocks):
                    state.spares[block, side, entry] |= game.fits[block, edge, side]


@inlined
def _spares_entry(game: Game, state: State, cell: int, side: int) -> int:
    """Where `state.spares` has the orientations at `cell` that leave its neighbour on `side` fillable.

    They depend only on the edges shown to that neighbour, which are the key. The side that faces `cell`
    is filled with ones, so that no key is the 0 of an unused entry.
    """
    key = (beside(game, state, cell, side) | 0xFF << 8 * opposite(side)) & SHOWN
    entry = (key * 0x9E37_79B1 & SHOWN) >> 32 - SPARE_BITS
    if state.spare_keys[entry, side] != key:
        _learn_spares(game, state, side, key, entry)
    return entry


@inlined
def find_legal(game: Game, state: State, cell: int, slot: int) -> None:
    """Work out `legal` and `open_kinds` for an open cell, all but the need for a last open end."""
    shown = state.grid[cell]
    kinds = kinds_shown(game, shown) if game.one_kind_per_turn else -1
    if game.keep_open == EVERY_END:
        north, east = _spares_entry(game, state, cell, 0), _spares_entry(game, state, cell, 1)
        south, west = _spares_entry(game, state, cell, 2), _spares_entry(game, state, cell, 3)
        for block in each(game.blocks):
            spares = state.spares[block, 0, north] & state.spares[block, 1, east]
            spares &= state.spares[block, 2, south] & state.spares[block, 3, west]
            state.legal[block, slot] = fitting(game, block, shown) & spares
    else:
        for block in each(game.blocks):
            state.legal[block, slot] = fitting(game, block, shown)
    state.open_kinds[slot] = kinds


@inlined
def keep_last_end_open(game: Game, state: State) -> None:
    """On the only open cell, allow just the orientations that make a new open end."""
    for block in each(game.blocks):
        leads_on = spread(0)
        for side in range(SIDES):
            is_empty = not is_taken(beside(game, state, state.open_cell[0], side))
            leads_on |= ~game.bears[block, BLANK, side] & spread(select(is_empty, -1, 0))
        state.legal[block, 0] &= leads_on


@inlined
def find_playable(game: Game, state: State) -> None:
    """On a wide table, the newest few open cells most often show that everything has a place."""
    for block in each(game.blocks):
        anywhere, slots = spread(0), state.open_count
        while slots > 2 * _GLANCE:
            for _ in range(_GLANCE):
                slots -= 1
                anywhere |= state.legal[block, slots]
            slots = select(union(anywhere) == game.may_fit[block], 0, slots)
        for slot in upto(slots):
            anywhere |= state.legal[block, slot]
        state.playable[block] = union(anywhere)


@inlined
def designs_for(state: State, block: int, slot: int) -> int:
    """The mover's designs, or none if a tile on this cell would not continue the turn's kind."""
    return state.holds[block, state.seat] & -int(state.open_kinds[slot] & state.turn_kinds != 0)


@inlined
def moves_at(state: State, block: int, slot: int) -> Quad:
    """The orientations that the mover may lay on an open cell now."""
    return state.legal[block, slot] & spread(designs_for(state, block, slot))


@inlined
def count_moves(state: State, block: int, slot: int) -> int:
    designs, count = designs_for(state, block, slot), 0
    for rotation in range(4):
        count += popcount(state.legal[block, slot, rotation] & designs)
    return count


@inlined
def list_moves_of(state: State, design: int) -> int:
    """Put the mover's moves with one design in `state.listed`, without a branch, and return how many."""
    block, bit, count = design >> 6, design & 63, 0
    for slot in upto(state.open_count):
        held = designs_for(state, block, slot) >> bit & 1
        for rotation in range(4):
            state.listed[count] = make_move(slot, design, rotation)
            count += state.legal[block, slot, rotation] >> bit & held
    return count

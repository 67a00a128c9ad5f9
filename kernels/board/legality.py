"""Which orientations may be laid on a cell."""

from ..codes import EVERY_END, SECOND_HALF
from ..constants import DOMINOES, EXTRAS, LANES, NETWORKS, ROTATIONS, SIDES, each_block
from ..native.bits import Vector, fibonacci_hash, popcount, select, union
from ..native.compiling import inlined, rare
from ..native.loops import bits, each, upto
from ..records import Game, State, Table
from ..records.sizes import NO_SLOT, SPARE_BITS
from .cells import (
    ENDS,
    SHOWN,
    beside,
    block_of,
    edge_on,
    has_slot,
    in_lanes,
    is_taken,
    is_taken_or_open,
    make_move,
    opposite,
    other_cell,
    other_half,
    slot_of,
    spread,
)
from .frame import sides_in_frame

_NORTH, _EAST, _SOUTH, _WEST = range(4)
_GLANCE = 16  # open cells


@inlined
def _passing(game: Game, block: int, shown: int) -> Vector:
    fits = spread(-1)
    for side in range(SIDES):
        fits &= game.fits[block, edge_on(shown, side), side]
    return fits


@inlined
def fitting(game: Game, block: int, shown: int) -> Vector:
    """The orientations that match the edges shown to a cell: all of them, or one, as `must_match` asks."""
    fits = _passing(game, block, shown)
    return fits ^ game.inverse[block] if EXTRAS else fits


@inlined
def _lanes_towards(side: int) -> int:
    """Those of the dominoes whose other half lies on this side, a bit for each."""
    return 0b0101 << (side % 2 == 0) << SECOND_HALF * (side != _EAST and side != _SOUTH)


@inlined
def _fitting_dominoes(game: Game, table: Table, block: int, cell: int) -> Vector:
    """Those with either half on this cell. One that covers two open cells is a move only of the first."""
    there, barred = game.singles[block], 0
    for side in range(SIDES):
        word, passing = beside(game, table, cell, side), in_lanes(_lanes_towards(side))
        for edge in range(SIDES):
            passing &= (
                spread(-1) if edge == opposite(side) else game.other_half_fits[block, edge_on(word, edge)]
            )
        there |= passing
        barred |= (is_taken(word) if _EAST <= side <= _SOUTH else is_taken_or_open(word)) << side
    room = game.lying_across[block, sides_in_frame(game, table, cell) & ~barred]
    return (_passing(game, block, table.grid[cell]) & there ^ game.inverse[block]) & room


@inlined
def _dominoes_reaching_over(game: Game, table: Table, block: int, cell: int, side: int) -> Vector:
    """Return the dominoes that are moves of the next cell on a side, and that would cover this cell too."""
    word = beside(game, table, cell, side)
    slot = select(has_slot(word) & (not is_taken(word)), slot_of(word), NO_SLOT)
    return table.legal[block, slot] & in_lanes(_lanes_towards(opposite(side)))


@inlined
def designs_covering(game: Game, table: Table, block: int, slot: int) -> int:
    """Return the set of a block's designs that have a legal move which fills an open cell."""
    legal = table.legal[block, slot]
    if DOMINOES:
        legal |= _dominoes_reaching_over(game, table, block, table.open_cell[slot], _NORTH)
        legal |= _dominoes_reaching_over(game, table, block, table.open_cell[slot], _WEST)
    return union(legal)


@inlined
def keep_dominoes_in_frame(game: Game, table: Table, slot: int) -> None:
    for block in each_block(game.blocks):
        table.legal[block, slot] &= game.lying_across[
            block, sides_in_frame(game, table, table.open_cell[slot])
        ]


@inlined
def kinds_shown(game: Game, shown: int) -> int:
    kinds = 0
    for side in range(SIDES):
        kinds |= game.kinds[edge_on(shown, side)]
    return kinds


@rare
def _learn_spares(game: Game, table: Table, side: int, key: int, entry: int) -> None:
    facing = opposite(side)
    table.spare_keys[entry, side] = key
    for block in each_block(game.blocks):  # a blank edge spares a cell that no open end faces
        spares = spread(0) if key & ENDS else game.blank_on[block, side]
        table.spares[block, side, entry] = spread(-1) if key == SHOWN else spares
    for filler_block in upto(0 if key == SHOWN else game.blocks):  # unless it is a tile or the rim
        fillers = spread(-1)
        for other in each(SIDES):
            fillers &= game.filler_fits[filler_block, edge_on(key, other), other]
        for edge in upto(game.edge_codes if union(fillers) else 0):
            if union(fillers & game.filler_bears[filler_block, edge, facing]):
                for block in each_block(game.blocks):
                    table.spares[block, side, entry] |= game.fits[block, edge, side]


@inlined
def _sparing(game: Game, table: Table, block: int, cell: int, side: int) -> Vector:
    """The orientations at `cell` that leave its neighbour on `side` fillable.

    They depend only on the edges shown to that neighbour, which are the cache's key.
    """
    key = beside(game, table, cell, side) & SHOWN
    entry = fibonacci_hash(key, SPARE_BITS)
    if table.spare_keys[entry, side] != key:
        _learn_spares(game, table, side, key, entry)
    return table.spares[block, side, entry]


@inlined
def find_legal(game: Game, table: Table, cell: int, slot: int) -> None:
    """Work out `legal` and `open_kinds` for an open cell, all but the need for a last open end."""
    shown = table.grid[cell]
    for block in each_block(game.blocks):
        legal = _fitting_dominoes(game, table, block, cell) if DOMINOES else fitting(game, block, shown)
        if game.keep_open == EVERY_END:
            for side in range(SIDES):
                legal &= _sparing(game, table, block, cell, side)
        table.legal[block, slot] = legal
    if NETWORKS:
        table.open_kinds[slot] = kinds_shown(game, shown) if game.one_kind_per_turn else -1


@inlined
def keep_last_end_open(game: Game, table: Table) -> None:
    """On the only open cell, allow just the orientations that make a new open end."""
    for block in each_block(game.blocks):
        leads_on = spread(0)
        for side in range(SIDES):
            is_empty = not is_taken(beside(game, table, table.open_cell[0], side))
            leads_on |= ~game.blank_on[block, side] & spread(select(is_empty, -1, 0))
        table.legal[block, 0] &= leads_on


@inlined
def find_playable(game: Game, table: Table) -> None:
    """On a wide table, the newest few open cells most often show that everything has a place."""
    for block in each_block(game.blocks):
        anywhere, slots = spread(0), table.open_count
        for slot in upto(slots if slots < _GLANCE else 0):
            anywhere |= table.legal[block, slot]
        while slots and table.open_count >= _GLANCE:
            slots = max(slots - _GLANCE, 0)
            for offset in range(_GLANCE):
                anywhere |= table.legal[block, slots + offset]
            if slots > _GLANCE and union(anywhere) == game.may_fit[block]:
                break
        table.playable[block] = union(anywhere)


@inlined
def kinds_continued(game: Game, table: Table, slot: int, orientation: int) -> int:
    """By a tile on an open cell; all ones unless `one_kind_per_turn` asks."""
    kinds = table.open_kinds[slot] if NETWORKS else -1
    if DOMINOES and game.one_kind_per_turn and other_half(game, orientation):
        kinds |= kinds_shown(game, table.grid[other_cell(game, table.open_cell[slot], orientation)])
    return kinds


@inlined
def _continues(table: Table, slot: int, kinds: int) -> bool:
    """Whether a square or a hexagon on this cell would continue one of `kinds`."""
    return not NETWORKS or table.open_kinds[slot] & kinds != 0


@inlined
def allowed(game: Game, table: Table, block: int, slot: int, rotation: int, kinds: int) -> int:
    """The designs that may lie so on an open cell, in a turn whose tiles must continue one of `kinds`."""
    if kinds == -1:
        return table.legal[block, slot, rotation]
    if DOMINOES:
        return _continuing(game, table, block, slot, rotation, kinds)
    return select(_continues(table, slot, kinds), table.legal[block, slot, rotation], 0)


@rare
def _continuing(game: Game, table: Table, block: int, slot: int, rotation: int, kinds: int) -> int:
    designs = 0
    for bit in bits(table.legal[block, slot, rotation]):
        orientation = LANES * (64 * block + bit) + rotation
        designs |= (kinds_continued(game, table, slot, orientation) & kinds != 0) << bit
    return designs


@inlined
def moves_at(game: Game, state: State, table: Table, block: int, slot: int, rotation: int) -> int:
    """The designs that the mover may now lay so on an open cell."""
    return allowed(game, table, block, slot, rotation, state.turn_kinds) & state.holds[block, state.seat]


@inlined
def count_moves(game: Game, state: State, table: Table, block: int, slot: int) -> int:
    count = 0
    if DOMINOES and state.turn_kinds != -1:
        for rotation in each(ROTATIONS):
            count += popcount(moves_at(game, state, table, block, slot, rotation))
        return count
    for rotation in range(ROTATIONS):
        count += popcount(table.legal[block, slot, rotation] & state.holds[block, state.seat])
    return select(_continues(table, slot, state.turn_kinds), count, 0)


@inlined
def has_move(game: Game, state: State, table: Table) -> bool:
    """Whether the mover could lay another tile in this turn."""
    found = 0
    for block in each_block(game.blocks):
        anywhere = spread(0)
        for slot in upto(table.open_count):
            if DOMINOES:
                found += count_moves(game, state, table, block, slot)
            else:
                anywhere |= table.legal[
                    block, select(_continues(table, slot, state.turn_kinds), slot, NO_SLOT)
                ]
        found |= union(anywhere) & state.holds[block, state.seat]
    return found != 0


@inlined
def list_moves_of(game: Game, state: State, table: Table, design: int, kinds: int) -> int:
    """Put a design's `allowed` moves in `state.listed`, without a branch, and return how many."""
    block, bit, count = block_of(design), design & 63, 0
    for slot in upto(table.open_count):
        for rotation in range(ROTATIONS):
            state.listed[count] = make_move(slot, design, rotation)
            count += allowed(game, table, block, slot, rotation, kinds) >> bit & 1
    return count

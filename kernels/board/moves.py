"""The mover's moves: the legal ones of the tiles in hand that `one_kind_per_turn` still allows.

`table.legal[block, slot, rotation]` is the set of a *block* of 64 designs that fit in that rotation on the
open cell of that *slot*. A tile *continues* the kinds on the open ends that it is laid against.
`state.turn_kinds` is the set that every tile of the turn has continued, or ANY_KINDS before the first and
without that rule. Where a game has conditions on moves, `table.permitted` has those that they leave, but only
while the game waits for one: see `conditions`.
"""

from ..codes import ANY_KINDS
from ..constants import DOMINOES, FORMULAS, LANES, NETWORKS, ROTATIONS, each_block
from ..native.bits import popcount, select, union
from ..native.compiling import inlined, rare
from ..native.loops import bits, each, upto
from ..records import PackedGame, State, Table
from ..records.sizes import NO_SLOT
from .cells import design_at, other_cell, other_half, spread
from .legality import kinds_shown


@inlined
def kinds_continued(game: PackedGame, table: Table, slot: int, orientation: int) -> int:
    """Return the set of kinds that a tile on an open cell would continue, or ANY_KINDS if no rule asks.

    A domino also continues the kinds that face its other half's cell.
    """
    kinds = table.open_kinds[slot] if NETWORKS else ANY_KINDS
    if DOMINOES and game.one_kind_per_turn and other_half(game, orientation):
        kinds |= kinds_shown(game, table.grid[other_cell(game, table.open_cell[slot], orientation)])
    return kinds


@inlined
def _continues(table: Table, slot: int, kinds: int) -> bool:
    """Return whether a square or a hexagon on this open cell would continue one of `kinds`."""
    return not NETWORKS or table.open_kinds[slot] & kinds != 0


@rare
def _dominoes_continuing(
    game: PackedGame, table: Table, block: int, slot: int, rotation: int, kinds: int
) -> int:
    """Return `continuing` for dominoes, each of which has its own second cell to look at."""
    designs = 0
    for bit in bits(table.legal[block, slot, rotation]):
        orientation = LANES * design_at(block, bit) + rotation
        designs |= (kinds_continued(game, table, slot, orientation) & kinds != 0) << bit
    return designs


@inlined
def continuing(game: PackedGame, table: Table, block: int, slot: int, rotation: int, kinds: int) -> int:
    """Return a block's designs that fit on an open cell in a rotation, and continue one of `kinds`."""
    if kinds == ANY_KINDS:
        return table.legal[block, slot, rotation]
    if DOMINOES:
        return _dominoes_continuing(game, table, block, slot, rotation, kinds)
    return select(_continues(table, slot, kinds), table.legal[block, slot, rotation], 0)


@inlined
def allowed(game: PackedGame, table: Table, block: int, slot: int, rotation: int, kinds: int) -> int:
    """Return `continuing` or, under conditions on moves, those of the mover's designs that they permit."""
    if FORMULAS and game.sifts_moves:
        return table.permitted[block, slot, rotation]
    return continuing(game, table, block, slot, rotation, kinds)


@inlined
def moves_at(game: PackedGame, state: State, table: Table, block: int, slot: int, rotation: int) -> int:
    """Return a block's designs that the mover holds, and may now lay on an open cell in a rotation."""
    return allowed(game, table, block, slot, rotation, state.turn_kinds) & state.holds[block, state.seat]


@inlined
def _count_continuing(game: PackedGame, state: State, table: Table, block: int, slot: int) -> int:
    """Return `count_moves` as it would be without any conditions on moves."""
    count = 0
    if DOMINOES and state.turn_kinds != ANY_KINDS:  # what a domino continues depends on its rotation too
        for rotation in each(ROTATIONS):
            designs = continuing(game, table, block, slot, rotation, state.turn_kinds)
            count += popcount(designs & state.holds[block, state.seat])
        return count
    for rotation in range(ROTATIONS):
        count += popcount(table.legal[block, slot, rotation] & state.holds[block, state.seat])
    return select(_continues(table, slot, state.turn_kinds), count, 0)


@inlined
def count_moves(game: PackedGame, state: State, table: Table, block: int, slot: int) -> int:
    """Return how many moves the mover has on an open cell with a block's designs."""
    if FORMULAS and game.sifts_moves:
        count = 0
        for rotation in each(ROTATIONS):
            count += popcount(table.permitted[block, slot, rotation])
        return count
    return _count_continuing(game, state, table, block, slot)


@inlined
def has_move(game: PackedGame, state: State, table: Table) -> bool:
    """Return whether the mover could lay another tile in this turn, were it not for `may_lay`."""
    has_any = False
    for block in each_block(game.blocks):
        anywhere = spread(0)
        for slot in upto(table.open_count):
            if DOMINOES:
                has_any |= _count_continuing(game, state, table, block, slot) != 0
            else:  # nothing is legal at NO_SLOT, which spares a branch
                slot_or_none = select(_continues(table, slot, state.turn_kinds), slot, NO_SLOT)
                anywhere |= table.legal[block, slot_or_none]
        has_any |= union(anywhere) & state.holds[block, state.seat] != 0
    return has_any

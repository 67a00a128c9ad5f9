"""The moves that a bot weighs.

Where there are many, it looks only at the cells that matter most, as people do.
"""

from ....games.limits import MAX_DESIGNS
from ...board.cells import edge_on, make_move, sides_around, spread, tile_of
from ...board.contents import is_near_site, look_around, site_on
from ...board.legality import allowed
from ...board.networks import network_facing
from ...codes import LONGEST_ROPE, TO_FOLLOWERS
from ...constants import DOMINOES, EXTRAS, LANES, MANY_ENDS, NETWORKS, ROTATIONS, SIDES, each_block, each_end
from ...native.bits import divide, popcount, select, union
from ...native.compiling import helper, inlined
from ...native.loops import bits, each, upto
from ...records import Game, State, Table
from ...records.sizes import LISTED
from ...rng import roll_below
from .networks import worth_now
from .outlook import POINT

EVERY_MOVE = 1 << 30
_SLOT_BITS = 13


@inlined
def _interest(game: Game, state: State, table: Table, seat: int, network: int) -> int:
    """Roughly how much may be gained at each of a network's open ends."""
    kind, length = table.kind[network], table.length[network]
    if game.scoring == LONGEST_ROPE:
        return divide(abs(state.stake[kind]) * length, table.longest[kind])[0]
    worth = POINT * length * abs(game.close_points[kind])
    if EXTRAS and game.goals:
        may_claim = table.followers[network] == 0 and state.followers_left[seat] != 0
        pays_anyway = game.goals_of[kind] & ~game.goals_to[TO_FOLLOWERS] != 0
        now = worth_now(game, state, table, seat, network)
        worth += max(now, -now // 4) + POINT * length * (may_claim | pays_anyway)
    return divide(worth, max(table.open_ends[network], 1))[0]


@inlined
def _promise(game: Game, state: State, table: Table, seat: int, cell: int, kinds: int) -> int:
    """Of a cell, for tiles that carry these kinds."""
    shown, promise = table.grid[cell], 0
    sides = 0
    for side in range(SIDES):
        sides |= (game.kinds[edge_on(shown, side)] & kinds != 0) << side
    for side in bits(sides):
        theirs = edge_on(shown, side)
        for end in each_end(game.end_count[theirs]):
            if not MANY_ENDS or kinds >> game.end_kind[end, theirs] & 1:
                network = network_facing(game, table, cell, side, end)
                promise += _interest(game, state, table, seat, network)
    if game.counts_contacts:
        promise += 2 * POINT * popcount(sides_around(game, table, cell)[1])
    if EXTRAS and game.has_sites and is_near_site(game, table, cell):
        for step in bits(look_around(game, table, cell)[2]):
            site = site_on(game, table, tile_of(table.grid[cell + game.around[step]]))
            promise += POINT * (worth_now(game, state, table, seat, site) > 0)
    return promise


@inlined
def _rate_cells(game: Game, state: State, table: Table, seat: int, cells: int) -> None:
    kinds, dice = 0, roll_below(state, 1 << 62)
    for block in each_block(game.blocks):
        for bit in bits(state.wanted[block]):
            kinds |= game.design_kinds[64 * block + bit] & game.lively_kinds
    for place in each(cells):
        promise = _promise(game, state, table, seat, table.open_cell[state.slots[place]], kinds)
        promise += dice * (place + 1) >> 57 & 31  # which tells equal cells apart
        state.promise[place] = min(promise, 1 << 40) << _SLOT_BITS | state.slots[place]


@inlined
def _next_best(state: State, cells: int, last: int) -> int:
    """The highest of `state.promise` that is below the last."""
    best = 0
    for place in range(cells):
        best = max(best, select(state.promise[place] < last, state.promise[place], 0))
    return best


@helper
def list_candidates(
    game: Game, state: State, table: Table, seat: int, kinds: int, cells_enough: int, moves_enough: int
) -> int:
    """Put `allowed` moves of the designs in `state.wanted` in `state.listed`, and return how many.

    It stops at the first cell by which it has enough of both.
    """
    cells, count, best = 0, 0, 1 << 62
    for slot in upto(table.open_count):
        fits = 0
        for block in each_block(game.blocks):
            fits |= union(table.legal[block, slot] & spread(state.wanted[block]))
        state.slots[cells] = slot
        cells += (fits != 0) & (kinds == -1 or DOMINOES or table.open_kinds[slot] & kinds != 0)
    is_choosy = NETWORKS and cells > cells_enough
    if is_choosy:
        _rate_cells(game, state, table, seat, cells)
    for place in upto(cells):
        best = _next_best(state, cells, best) if is_choosy else state.slots[place]
        slot = best & (1 << _SLOT_BITS) - 1
        for block in each_block(game.blocks):
            for bit in bits(union(table.legal[block, slot]) & state.wanted[block]):
                for rotation in range(ROTATIONS):
                    state.listed[count] = make_move(slot, 64 * block + bit, rotation)
                    count += allowed(game, table, block, slot, rotation, kinds) >> bit & 1
        if (count >= moves_enough and place + 1 >= cells_enough) or count > LISTED - MAX_DESIGNS * LANES:
            break
    return count

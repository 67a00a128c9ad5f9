"""The moves that a bot tries. Where there are many, it tries only those that promise most, as people do.

It first picks cells, by how much is at stake in the networks that they face. It then picks among the moves on
those cells, by which of those networks each would continue.
"""

from ....games.limits import MAX_DESIGNS
from ...board.cells import (
    edge_on,
    make_move,
    move_orientation,
    move_slot,
    other_cell,
    other_half,
    sides_around,
    spread,
    table_of,
    tile_of,
)
from ...board.contents import is_near_site, look_around, site_on
from ...board.legality import allowed
from ...board.networks import network_facing, scored_sides
from ...codes import SECOND_HALF
from ...constants import DOMINOES, EXTRAS, LANES, NETWORKS, ROTATIONS, SIDES, each_block, each_end
from ...features import ONE
from ...native.bits import popcount, select, union
from ...native.compiling import helper, inlined
from ...native.loops import bits, each, upto
from ...records import Game, Mind, State, Table
from ...records.sizes import LISTED, SLOTS
from ...rng import roll_below
from .subjects import weigh_as_it_stands

_PLACE_BITS = 13  # the low bits of a word of `State.promise`, which say whose promise it is
_MOST_PROMISE = 1 << 48  # so that the word does not overflow
_NOISE = ONE // 2  # at most so much is added to a promise by chance, which tells like ones apart
_CONTACT = 2 * ONE  # the promise of each side that touches or matches, where that may be paid for
_FEWEST_CELLS = 3
_MOVES_LISTED = 3  # for each that is tried, where the moves on one cell differ in what they continue
_ANY_TILE = -1  # as an orientation


@inlined
def _sites_promise(game: Game, state: State, mind: Mind, table: Table, cell: int) -> int:
    """Return how much is at stake in the sites round a cell."""
    promise = 0
    for step in bits(look_around(game, table, cell)[2] if is_near_site(game, table, cell) else 0):
        site = site_on(game, table, tile_of(table.grid[cell + game.around[step]]))
        weigh_as_it_stands(game, state, mind, site)
        promise += mind.interest[site]
    return promise


@helper
def _promise(game: Game, state: State, mind: Mind, cell: int, orientation: int, kinds: int) -> int:
    """Return roughly what may be gained on a cell: by one orientation, or by any tile with these kinds."""
    table = table_of(state, mind.seat)
    shown = table.grid[cell]
    promise = symbols = 0
    for mark in upto(game.marks[orientation] if EXTRAS and orientation != _ANY_TILE else 0):
        symbols += game.mark_copies[mark, orientation]
    for side in bits(scored_sides(game, shown)):
        theirs = edge_on(shown, side)
        if orientation != _ANY_TILE:
            kinds = game.kinds[edge_on(game.faces[orientation], side)]
        for end in each_end(game.end_count[theirs]):
            if (kinds & game.lively_kinds) >> game.end_kind[end, theirs] & 1:
                network = network_facing(game, table, cell, side, end)
                weigh_as_it_stands(game, state, mind, network)
                promise += mind.interest[network] + symbols * mind.symbol_interest[network]
    if game.counts_contacts:
        promise += _CONTACT * popcount(sides_around(game, table, cell)[1])
        for side in upto(SIDES if orientation != _ANY_TILE else 0):
            promise += _CONTACT * game.agrees[edge_on(game.faces[orientation], side), edge_on(shown, side)]
    if EXTRAS and game.has_sites:
        promise += _sites_promise(game, state, mind, table, cell)
    return promise


@inlined
def _keep_promise(state: State, place: int, promise: int, whose: int) -> None:
    promise = min(promise + roll_below(state, _NOISE), _MOST_PROMISE)
    state.promise[place] = max(promise, 0) << _PLACE_BITS | whose


@inlined
def _next_best(state: State, count: int, last: int) -> int:
    """Return the highest of the first words of `state.promise` that is below the last."""
    best = 0
    for place in range(count):
        best = max(best, select(state.promise[place] < last, state.promise[place], 0))
    return best


@inlined
def _rate_cells(game: Game, state: State, mind: Mind, table: Table, cells: int) -> None:
    """Set `state.promise` for each of `state.slots`."""
    kinds = 0
    for block in each_block(game.blocks):
        for bit in bits(state.wanted[block]):
            kinds |= game.design_kinds[64 * block + bit]
    for place in each(cells):
        slot = state.slots[place]
        promise = _promise(game, state, mind, table.open_cell[slot], _ANY_TILE, kinds) if NETWORKS else 0
        _keep_promise(state, place, promise, slot)


@inlined
def _list_cells(game: Game, state: State, table: Table) -> tuple[int, int]:
    """Put the slots on which a wanted design fits in `state.slots`.

    Returns how many, and about how many moves.
    """
    cells = moves = 0
    for slot in upto(table.open_count):
        fits = 0
        for block in each_block(game.blocks):
            for rotation in range(ROTATIONS):
                fits += popcount(table.legal[block, slot, rotation] & state.wanted[block])
        continues = state.turn_kinds == -1 or DOMINOES or table.open_kinds[slot] & state.turn_kinds != 0
        state.slots[cells] = slot
        cells += (fits != 0) & continues
        moves += fits * continues
    return cells, moves


@inlined
def _list_moves(game: Game, state: State, mind: Mind, table: Table, enough: int) -> int:
    """Put the moves on the most promising cells in `state.listed`, until there are enough.

    Returns how many.
    """
    cells, moves = _list_cells(game, state, table)
    is_choosy = cells > _FEWEST_CELLS and moves > enough
    if is_choosy:
        _rate_cells(game, state, mind, table, cells)
    count = 0
    best = 1 << 62
    for place in upto(cells):
        best = _next_best(state, cells, best) if is_choosy else state.slots[place]
        slot = best & (1 << _PLACE_BITS) - 1
        for block in each_block(game.blocks):
            for bit in bits(union(table.legal[block, slot] & spread(state.wanted[block]))):
                for rotation in range(ROTATIONS):  # each is written, and only a legal one is kept
                    state.listed[count] = make_move(slot, 64 * block + bit, rotation)
                    count += allowed(game, table, block, slot, rotation, state.turn_kinds) >> bit & 1
        if (count >= enough and place + 1 >= _FEWEST_CELLS) or count > LISTED - MAX_DESIGNS * LANES:
            break
    return min(count, SLOTS)


@inlined
def _move_promise(game: Game, state: State, mind: Mind, table: Table, move: int) -> int:
    cell = table.open_cell[move_slot(move)]
    orientation = move_orientation(move)
    promise = _promise(game, state, mind, cell, orientation, 0)
    if DOMINOES and other_half(game, orientation):
        promise += _promise(
            game, state, mind, other_cell(game, cell, orientation), orientation ^ SECOND_HALF, 0
        )
    return promise


@inlined
def _keep_best_moves(game: Game, state: State, mind: Mind, table: Table, count: int, most: int) -> None:
    """Move the `most` of the listed moves that promise most to the head of the list, in their order."""
    for index in upto(count):
        promise = _move_promise(game, state, mind, table, state.listed[index]) if NETWORKS else 0
        _keep_promise(state, index, promise, index)
    least = 1 << 62
    for _ in upto(most):
        least = _next_best(state, count, least)
    kept = 0
    for index in upto(count):
        state.listed[kept] = state.listed[index]
        kept += state.promise[index] >= least


@helper
def list_candidates(game: Game, state: State, mind: Mind, most: int) -> int:
    """Put at most so many legal moves of the designs in `state.wanted` in `state.listed`, and return how
    many.

    The moves on one cell are together.
    """
    table = table_of(state, mind.seat)
    count = _list_moves(game, state, mind, table, most * _MOVES_LISTED if game.edges_may_differ else most)
    if count > most:
        _keep_best_moves(game, state, mind, table, count, most)
    return min(count, most)

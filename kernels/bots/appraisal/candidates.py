"""The moves that a bot tries. Where there are many, it tries only those that promise most, as people do.

It first picks cells, by how much is at stake in the networks that they face. It then picks among the moves on
those cells, by which of those networks each would continue.

A *promise* is a rough guess at what may be gained, in which ONE is a point. It only picks the moves to try,
and adds nothing to their worth. A network's *interest* is what a tile laid against it may gain or lose; see
`subjects`. A *slot* is an open cell's index, and `move_lists` says how a promise shares a word with one.
"""

from ...board.cells import (
    edge_on,
    move_orientation,
    move_slot,
    other_cell,
    other_half,
    sides_around,
    table_of,
)
from ...board.moves import allowed
from ...board.networks import network_facing, scored_sides
from ...board.sites import site_around, steps_to_sites
from ...codes import ANY_KINDS, SECOND_HALF
from ...constants import DOMINOES, EXTRAS, FORMULAS, NETWORKS, ROTATIONS, SIDES, each_block, each_end
from ...features import ONE
from ...native.bits import bit_of, popcount
from ...native.compiling import helper, inlined
from ...native.loops import bits, each, upto
from ...records import Mind, PackedGame, State, Table
from ...records.sizes import SLOTS
from ...rng import roll_below
from ..move_lists import (
    ABOVE_ANY_PROMISE,
    is_list_full,
    kinds_wanted,
    list_moves_on,
    next_best,
    promise_number,
    promise_word,
)
from .subjects import weigh_as_it_stands

_MOST_PROMISE = 1 << 48  # so that its word does not overflow
_NOISE = ONE // 2  # the most that is added to a promise at random, so that near ties are broken by chance
_BLIND_NOISE = 16 * ONE  # the same where goals see the table, since no promise takes those into account
_CONTACT = 2 * ONE  # the promise of each side that touches or matches, where that may be paid for
_FEWEST_CELLS = 3  # so that one cell with many moves does not crowd out all others
_MOVES_LISTED = 3  # for each move to be tried, where the moves on one cell differ in what they continue
_MOVES_SAMPLED = 10  # for each move to be tried, where promises say little
_ANY_TILE = -1  # as an orientation


@inlined
def _sites_promise(game: PackedGame, state: State, mind: Mind, table: Table, cell: int) -> int:
    """Return the interest of the sites round a cell, such as abbeys, which any tile there adds to."""
    promise = 0
    for step in bits(steps_to_sites(game, table, cell)):
        site = site_around(game, table, cell, step)
        weigh_as_it_stands(game, state, mind, site)
        promise += mind.interest[site]
    return promise


@inlined
def _contacts_promise(game: PackedGame, table: Table, cell: int, orientation: int) -> int:
    """Return the promise of a cell's sides that touch a tile, and of those that an orientation matches."""
    _, touching = sides_around(game, table, cell)
    contacts = popcount(touching)
    if orientation != _ANY_TILE:
        for side in upto(SIDES):
            contacts += game.agrees[edge_on(game.faces[orientation], side), edge_on(table.grid[cell], side)]
    return _CONTACT * contacts


@helper
def _promise(game: PackedGame, state: State, mind: Mind, cell: int, orientation: int, kinds: int) -> int:
    """Return roughly what may be gained on a cell, from the networks that a tile there would continue.

    For a real `orientation`, its own edges and symbols count, and `kinds` is ignored. For _ANY_TILE, the tile
    is taken to continue every network whose kind is in the set `kinds`.
    """
    table = table_of(state, mind.seat)
    shown = table.grid[cell]
    symbols = 0
    if EXTRAS and orientation != _ANY_TILE:
        for mark in upto(game.marks[orientation]):
            symbols += game.mark_copies[mark, orientation]
    promise = 0
    for side in bits(scored_sides(game, shown)):
        their_edge = edge_on(shown, side)
        if orientation != _ANY_TILE:
            kinds = game.kinds[edge_on(game.faces[orientation], side)]
        for end in each_end(game.end_count[their_edge]):
            # Only lively kinds pay for growing.
            if bit_of(kinds & game.lively_kinds, game.end_kind[end, their_edge]):
                network = network_facing(game, table, cell, side, end)
                weigh_as_it_stands(game, state, mind, network)
                promise += mind.interest[network] + symbols * mind.symbol_interest[network]
    if game.counts_contacts:
        promise += _contacts_promise(game, table, cell, orientation)
    if EXTRAS and game.has_sites:
        promise += _sites_promise(game, state, mind, table, cell)
    return promise


@inlined
def _keep_promise(game: PackedGame, state: State, place: int, promise: int, number: int) -> None:
    """Write a promise, with some noise, at a place of `mind.promise`.

    `number` is the slot of the cell, or the index of the move, that it belongs to.
    """
    noise = _BLIND_NOISE if FORMULAS and game.is_hard_to_guess else _NOISE
    promise = min(promise + roll_below(state, noise), _MOST_PROMISE)
    state.mind.promise[place] = promise_word(max(promise, 0), number)


@inlined
def _rate_cells(game: PackedGame, state: State, mind: Mind, table: Table, cells: int) -> None:
    """Set `mind.promise` for the first `cells` of `mind.slots`."""
    kinds = kinds_wanted(game, mind)
    for place in each(cells):
        slot = mind.slots[place]
        promise = _promise(game, state, mind, table.open_cell[slot], _ANY_TILE, kinds) if NETWORKS else 0
        _keep_promise(game, state, place, promise, slot)


@inlined
def _list_cells(game: PackedGame, state: State, mind: Mind, table: Table) -> tuple[int, int]:
    """Put the slots on which a wanted design fits in `mind.slots`, and count them and their moves.

    `state.turn_kinds` is the set of kinds of which a move must continue one, under `one_kind_per_turn`. A
    domino may do so with its other half, so no cell is ruled out for dominoes, and their counts may be too
    high. `list_moves_on` makes the exact test.
    """
    cells = 0
    moves = 0
    for slot in upto(table.open_count):
        fits = 0
        for block in each_block(game.blocks):
            for rotation in range(ROTATIONS):
                fits += popcount(allowed(game, table, block, slot, rotation, ANY_KINDS) & mind.wanted[block])
        kinds = state.turn_kinds
        may_continue = kinds == ANY_KINDS or DOMINOES or table.open_kinds[slot] & kinds != 0
        mind.slots[cells] = slot  # the next slot overwrites it unless it is counted, which spares a branch
        cells += (fits != 0) & may_continue
        moves += fits if may_continue else 0
    return cells, moves


@inlined
def _list_moves(game: PackedGame, state: State, mind: Mind, table: Table, enough: int) -> int:
    """Put the moves on the most promising cells in `mind.listed` until there are `enough`; count them."""
    cells, moves = _list_cells(game, state, mind, table)
    is_choosy = cells > _FEWEST_CELLS and moves > enough  # otherwise all will be listed anyway
    if is_choosy:
        _rate_cells(game, state, mind, table, cells)
    count = 0
    word = ABOVE_ANY_PROMISE
    for place in upto(cells):
        word = next_best(mind, cells, word) if is_choosy else mind.slots[place]
        count = list_moves_on(game, mind, table, promise_number(word), state.turn_kinds, count)
        if (count >= enough and place + 1 >= _FEWEST_CELLS) or is_list_full(count):
            break
    return min(count, SLOTS)  # which is all that `mind.promise` has room for


@inlined
def _move_promise(game: PackedGame, state: State, mind: Mind, table: Table, move: int) -> int:
    """Return roughly what a move may gain, on both its cells if it lays a domino."""
    cell = table.open_cell[move_slot(move)]
    orientation = move_orientation(move)
    promise = _promise(game, state, mind, cell, orientation, 0)
    if DOMINOES and other_half(game, orientation):
        second_cell = other_cell(game, cell, orientation)
        promise += _promise(game, state, mind, second_cell, orientation ^ SECOND_HALF, 0)
    return promise


@inlined
def _keep_best_moves(game: PackedGame, state: State, mind: Mind, table: Table, count: int, most: int) -> None:
    """Move the `most` best of the `count` listed moves, by promise, to the head of the list, in their order.

    Each word of `mind.promise` includes its move's index, so none tie, and exactly `most` are kept.
    """
    for index in upto(count):
        promise = _move_promise(game, state, mind, table, mind.listed[index]) if NETWORKS else 0
        _keep_promise(game, state, index, promise, index)
    least_kept = ABOVE_ANY_PROMISE
    for _ in upto(most):
        least_kept = next_best(mind, count, least_kept)
    kept = 0
    for index in upto(count):
        mind.listed[kept] = mind.listed[index]  # the next move overwrites it unless it is counted
        kept += mind.promise[index] >= least_kept


@helper
def list_candidates(game: PackedGame, state: State, mind: Mind, most: int) -> int:
    """Put up to `most` legal moves of the designs of `mind.wanted` in `mind.listed`, and count them.

    The moves on one cell are together. Call `take_stock` first.
    """
    table = table_of(state, mind.seat)
    # Where a tile may touch a network without continuing it, a good cell has poor moves too. So more are
    # listed.
    enough = most * _MOVES_LISTED if game.edges_may_differ else most
    if FORMULAS and game.is_hard_to_guess:  # any cell may be the best, so the moves are sampled from many
        enough = most * _MOVES_SAMPLED
    count = _list_moves(game, state, mind, table, enough)
    if count > most:
        _keep_best_moves(game, state, mind, table, count, most)
    return min(count, most)

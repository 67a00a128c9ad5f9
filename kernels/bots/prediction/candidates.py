"""The moves that `greedy` weighs. Where there are many, it looks only at the cells that matter most.

A cell's *promise* is a rough guess at what may be gained there, with POINT to a point. It only picks the
cells, and adds nothing to a move's worth. A *slot* is an open cell's index, and `move_lists` says how a
promise shares a word with one.
"""

from ...board.cells import edge_on, sides_around, spread
from ...board.networks import network_facing
from ...board.sites import site_around, steps_to_sites
from ...codes import ANY_KINDS, LONGEST_ROPE, TO_FOLLOWERS
from ...constants import DOMINOES, EXTRAS, MANY_ENDS, NETWORKS, SIDES, each_block, each_end
from ...native.bits import bit_of, divide, popcount, top_bits, union
from ...native.compiling import helper, inlined
from ...native.loops import bits, each, upto
from ...records import Mind, PackedGame, State, Table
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
from .networks import worth_now
from .outlook import POINT

EVERY_CELL = 1 << 30  # as `cells_enough`: more than any table has
_CONTACT = 2 * POINT  # the promise of each side that touches a tile, where that may be paid for
_RIVALS_PART = 4  # the interest of a rival's network is its worth over this
_MOST_PROMISE = 1 << 40  # so that its word does not overflow
_NOISE_BITS = 5  # of the random number that is added to a promise, up to a quarter of a point


@inlined
def _interest(game: PackedGame, state: State, table: Table, seat: int, network: int) -> int:
    """Return roughly how much a seat may gain at each of a network's open ends. It is never negative.

    A rope matters by its length against its colour's longest, whether it is the seat's to extend or a rival's
    to tie off. Any other network matters by its points, which are shared among its ends.
    """
    kind = table.kind[network]
    length = table.length[network]
    if game.scoring == LONGEST_ROPE:
        return divide(abs(state.forecast.stake[kind]) * length, table.longest[kind])[0]
    worth = POINT * length * abs(game.close_points[kind])
    if EXTRAS and game.goals:
        worth_to_seat = worth_now(game, state, table, seat, network)
        worth += max(worth_to_seat, -worth_to_seat // _RIVALS_PART)
        may_claim = table.followers[network] == 0 and state.followers_left[seat] != 0
        pays_anyway = game.goals_of[kind] & ~game.goals_to[TO_FOLLOWERS] != 0
        # A network that may yet pay the seat is guessed to be worth a point for each tile.
        worth += POINT * length * (may_claim | pays_anyway)
    return divide(worth, max(table.open_ends[network], 1))[0]


@inlined
def _promise(game: PackedGame, state: State, table: Table, seat: int, cell: int, kinds: int) -> int:
    """Return roughly how much a seat may gain on a cell, with tiles that carry a set of kinds."""
    shown = table.grid[cell]
    sides_with_kinds = 0
    for side in range(SIDES):
        sides_with_kinds |= (game.kinds[edge_on(shown, side)] & kinds != 0) << side
    promise = 0
    for side in bits(sides_with_kinds):
        their_edge = edge_on(shown, side)
        for end in each_end(game.end_count[their_edge]):
            # A lone end passed the test above.
            if not MANY_ENDS or bit_of(kinds, game.end_kind[end, their_edge]):
                promise += _interest(game, state, table, seat, network_facing(game, table, cell, side, end))
    if game.counts_contacts:
        _, touching = sides_around(game, table, cell)
        promise += _CONTACT * popcount(touching)
    if EXTRAS and game.has_sites:
        for step in bits(steps_to_sites(game, table, cell)):
            # Any tile here adds to the site, which is worth doing if the site is the seat's.
            if worth_now(game, state, table, seat, site_around(game, table, cell, step)) > 0:
                promise += POINT
    return promise


@inlined
def _rate_cells(game: PackedGame, state: State, table: Table, seat: int, cells: int) -> None:
    """Set `mind.promise` for the first `cells` of `mind.slots`. One roll gives each its own noise."""
    mind = state.mind
    kinds = kinds_wanted(game, mind) & game.lively_kinds  # only lively kinds pay for growing
    dice = roll_below(state, 1 << 62) << 2  # so that its top bits are random too
    for place in each(cells):
        slot = mind.slots[place]
        promise = _promise(game, state, table, seat, table.open_cell[slot], kinds)
        promise += top_bits(dice * (place + 1), _NOISE_BITS)
        mind.promise[place] = promise_word(min(promise, _MOST_PROMISE), slot)


@inlined
def _list_cells(game: PackedGame, mind: Mind, table: Table, kinds: int) -> int:
    """Put the slots on which a wanted design may continue one of `kinds` in `mind.slots`, and count them.

    A domino may continue a kind with its other half, so `kinds` rules out no cell for dominoes.
    `list_moves_on` makes the exact test.
    """
    cells = 0
    for slot in upto(table.open_count):
        fits = 0
        for block in each_block(game.blocks):
            fits |= union(table.legal[block, slot] & spread(mind.wanted[block]))
        may_continue = kinds == ANY_KINDS or DOMINOES or table.open_kinds[slot] & kinds != 0
        mind.slots[cells] = slot  # the next slot overwrites it unless it is counted, which spares a branch
        cells += (fits != 0) & may_continue
    return cells


@helper
def list_candidates(
    game: PackedGame, state: State, table: Table, seat: int, kinds: int, cells_enough: int, moves_enough: int
) -> int:
    """Put a seat's moves with the designs of `mind.wanted` in `mind.listed`, and return how many.

    They must continue one of the set `kinds`, which is ANY_KINDS unless `one_kind_per_turn` narrows it. Cells
    are taken in order of promise until there are both `cells_enough` and `moves_enough`, and each cell's
    moves are together. In a game with goals, call `begin_weighing` for the seat first.
    """
    mind = state.mind
    cells = _list_cells(game, mind, table, kinds)
    is_choosy = NETWORKS and cells > cells_enough
    if is_choosy:
        _rate_cells(game, state, table, seat, cells)
    count = 0
    word = ABOVE_ANY_PROMISE
    for place in upto(cells):
        word = next_best(mind, cells, word) if is_choosy else mind.slots[place]
        count = list_moves_on(game, mind, table, promise_number(word), kinds, count)
        if (count >= moves_enough and place + 1 >= cells_enough) or is_list_full(count):
            break
    return count

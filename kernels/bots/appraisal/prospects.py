"""Describing a subject: a row of prospects for each source that may pay for it.

A *subject* is a network or all of one player's tiles, and a *source* is a goal or another way to score. A
*prospect* is a number such as what the subject pays now, or what closing it would gain times the chance of
that. `features` lists them. Prospects and chances are in parts of UNIT. Rows are added to `mind` at
`mind.rows`, and `owner` is always the seat whose table or tiles they are about.
"""

from ...board.cells import beside, has_slot, is_taken, slot_of, table_of
from ...board.frame import in_frame
from ...board.networks import is_on_opening_tile
from ...codes import AT_END, IS_CLOSED, IS_LOOP, OPEN_ENDS, TILES, TO_FOLLOWERS
from ...constants import AROUND, EXTRAS, FORMULAS, SIDES
from ...features import (
    BORDERS_CLOSING,
    CHANCE,
    CLOSING,
    CLOSING_AT_ONE,
    CLOSING_BY_CELL,
    CLOSING_BY_CHANCE,
    GROWTH,
    GROWTH_BY_ROOM,
    GROWTH_BY_SUPPLY,
    IS_OPEN,
    ONE_SYMBOL,
    ONE_SYMBOL_BY_SUPPLY,
    PAY,
    PAY_BY_CHANCE,
    PER_CELL,
    THREE_SYMBOLS,
    UNIT,
)
from ...formulas.measures import measure_borders, measure_network, measure_tiles_of
from ...formulas.subjects import focus_on_network, focus_on_tiles_of
from ...native.bits import bit_of, divide, select
from ...native.compiling import helper, inlined
from ...native.loops import bits, upto
from ...records import Mind, PackedGame, State, Table
from ...records.sizes import MOST_PROSPECTS
from .outlook import chance_of_drawing, chance_of_filling, new_stamp
from .payoffs import (
    IF_BORDERS_CLOSED,
    IF_CLOSED,
    IF_GROWN,
    NOW,
    WITH_ONE_SYMBOL,
    WITH_THREE_SYMBOLS,
    find_payoffs,
)

_MOST_ROOM = 4  # cells; a network that faces more grows no faster
_LONGEST_WALK = 40  # tiles; a longer network is judged by its open ends alone, so that its cost has a limit


@inlined
def _survey_site(game: PackedGame, state: State, mind: Mind, table: Table, site: int) -> tuple[int, int]:
    """Return how many cells round a site, such as an abbey, are empty, and the chance of filling them all."""
    centre = table.tile_cell[table.strand_tile[site]]
    chance = UNIT * UNIT  # finer than the result, so that rounding does not build up
    for step in upto(AROUND):
        cell = centre + game.around[step]
        word = table.grid[cell]
        if has_slot(word) and not is_taken(word):
            chance = chance * chance_of_filling(game, state, mind, table, slot_of(word)) // UNIT
        elif not is_taken(word):  # no edge faces it yet, so any tile may come to fit
            chance = chance * chance_of_drawing(mind, mind.unseen_tiles, False) // UNIT
            if not in_frame(game, table, cell):
                chance = 0
    return table.open_ends[site], chance // UNIT


@inlined
def _survey_ends(game: PackedGame, state: State, mind: Mind, table: Table, network: int) -> tuple[int, int]:
    """Return how many fillable cells a network faces, and the chance of filling all that it faces.

    It walks the ring of the network's strands. A cell that several ends face is stamped, so it counts once.
    """
    walk = new_stamp(mind)
    cells = 0
    chance = UNIT * UNIT  # finer than the result, so that rounding does not build up
    strand = network
    while True:
        tile = table.strand_tile[strand]
        for side in bits(game.strand_sides[strand - table.tile_strand[tile], table.tile_orientation[tile]]):
            word = beside(game, table, table.tile_cell[tile], side)
            if is_taken(word):
                continue
            if not has_slot(word):  # the cell lies beyond the frame, so this end can never be closed
                chance = 0
            elif mind.slot_stamp[slot_of(word)] != walk:
                mind.slot_stamp[slot_of(word)] = walk
                filling = chance_of_filling(game, state, mind, table, slot_of(word))
                cells += filling != 0
                chance = chance * filling // UNIT
        strand = table.next_strand[strand]
        if strand == network:
            return cells, chance // UNIT


@inlined
def _survey(game: PackedGame, state: State, mind: Mind, table: Table, network: int) -> tuple[int, int]:
    """Return how many more tiles would close a network, and the chance of that in parts of UNIT.

    The walk is slow. So a very long network, or one whose kind pays no more for another tile and so is not
    *lively*, gets a rough count and no chance.
    """
    open_ends = table.open_ends[network]
    is_lively = bit_of(game.lively_kinds, table.kind[network])
    if not open_ends or not is_lively or table.length[network] > _LONGEST_WALK:
        return min(open_ends, _MOST_ROOM), 0
    if EXTRAS and table.is_site[network]:
        return _survey_site(game, state, mind, table, network)
    return _survey_ends(game, state, mind, table, network)


@inlined
def _add_row(
    game: PackedGame,
    mind: Mind,
    source: int,
    owner: int,
    subject: int,
    kind: int,
    entry: int,
    cells: int,
    chance: int,
) -> None:
    """Add a subject's row under a source, from the `entry` that `find_payoffs` has just returned.

    `cells` and `chance` are as `_survey` returns them. A subject that faces no cell cannot grow or close, so
    it has only its pay and what its borders may add.
    """
    row = min(mind.rows, MOST_PROSPECTS - 1)  # past the limit, a bot overlooks some subjects
    mind.rows = row + 1
    mind.row_source[row] = source
    mind.row_owner[row] = owner
    mind.row_subject[row] = subject
    mind.row_followers[row] = -1  # no real value, so that `weigh_rows` will weigh the row

    is_open = select(cells != 0, UNIT, 0)  # a factor of 1 or 0, in parts of UNIT
    per_cell = divide(is_open, max(cells, 1))[0]
    pay = mind.known_payoffs[entry, NOW]
    closing = mind.known_payoffs[entry, IF_CLOSED]
    growth = mind.known_payoffs[entry, IF_GROWN]
    symbol = mind.known_payoffs[entry, WITH_ONE_SYMBOL]
    mind.row_prospects[row, PAY] = pay * UNIT
    mind.row_prospects[row, PAY_BY_CHANCE] = pay * chance
    mind.row_prospects[row, CLOSING_BY_CHANCE] = closing * chance
    mind.row_prospects[row, CLOSING_BY_CELL] = closing * per_cell
    mind.row_prospects[row, CLOSING_AT_ONE] = closing * select(cells == 1, UNIT, 0)
    mind.row_prospects[row, CLOSING] = closing * is_open
    mind.row_prospects[row, GROWTH] = growth * is_open
    mind.row_prospects[row, GROWTH_BY_ROOM] = growth * UNIT * min(cells, _MOST_ROOM)
    mind.row_prospects[row, GROWTH_BY_SUPPLY] = growth * select(cells != 0, game.kind_supply[kind], 0)
    mind.row_prospects[row, ONE_SYMBOL] = symbol * is_open
    mind.row_prospects[row, ONE_SYMBOL_BY_SUPPLY] = symbol * select(cells != 0, game.symbol_supply[kind], 0)
    mind.row_prospects[row, THREE_SYMBOLS] = mind.known_payoffs[entry, WITH_THREE_SYMBOLS] * is_open
    mind.row_prospects[row, BORDERS_CLOSING] = mind.known_payoffs[entry, IF_BORDERS_CLOSED] * UNIT
    mind.row_prospects[row, IS_OPEN] = is_open
    mind.row_prospects[row, PER_CELL] = per_cell
    mind.row_prospects[row, CHANCE] = chance


@inlined
def _sources_for(game: PackedGame, table: Table, network: int, may_be_claimed: bool) -> int:
    """Return the set of sources under which a network has prospects.

    `may_be_claimed` says that the mover may be about to put a follower on it.
    """
    sources = game.sources_of[table.kind[network]]
    is_closed = table.open_ends[network] == 0
    if is_closed:  # what it earned on closing has been paid
        sources &= game.sources_when[AT_END]
    if sources & game.opening_sources and not is_on_opening_tile(game, table, network):
        sources &= ~game.opening_sources
    if EXTRAS and not may_be_claimed and not table.followers[network]:
        # It is nobody's. If it is closed it will stay so, and every source for followers is dropped: -1 is
        # the set of all. If it is open, only those that count borders are dropped, since that is slow.
        unheeded = -1 if is_closed else game.border_sources
        sources &= ~(game.sources_to[TO_FOLLOWERS] & unheeded)
    return sources


@helper
def describe_network(
    game: PackedGame, state: State, mind: Mind, owner: int, network: int, wanted: int, may_be_claimed: bool
) -> None:
    """Add the rows of a network on `owner`'s table, under those of its sources in the set `wanted`.

    `may_be_claimed` says that the mover may be about to put a follower on it.
    """
    table = table_of(state, owner)
    sources = _sources_for(game, table, network, may_be_claimed) & wanted
    if FORMULAS:
        sources &= mind.sources_in_play
    if not sources:
        return
    cells, chance = _survey(game, state, mind, table, network)
    could_loop = 0
    if EXTRAS:
        if FORMULAS and sources & game.seeing_goals:
            focus_on_network(game, state, table, network)
            mind.focus_seat = owner if game.own_tables else mind.seat
        else:
            measure_network(game, state, table, network)
        # Ends that face different cells would each be capped. Only those that face one cell can be joined.
        could_loop = game.asks_loop & ~table.is_broken[network] & (cells <= 1)
    else:  # an engine without goals pays by length alone
        state.values[TILES] = table.length[network]
    for source in bits(sources):
        if EXTRAS and game.source_borders[source]:
            measure_borders(game, state, table, network, source)
        entry = find_payoffs(game, state, mind, source, table.kind[network], cells, could_loop)
        _add_row(game, mind, source, owner, network, table.kind[network], entry, cells, chance)


@inlined
def _describe_set_of_tiles(
    game: PackedGame, state: State, mind: Mind, source: int, owner: int, cells: int, chance: int
) -> None:
    """Add a row for the tiles that are measured, as for a network of kind 0 that never closes."""
    state.values[IS_CLOSED] = 0
    state.values[OPEN_ENDS] = 0
    state.values[IS_LOOP] = 0
    kind = 0
    could_loop = 0
    entry = find_payoffs(game, state, mind, source, kind, cells, could_loop)
    _add_row(game, mind, source, owner, game.tiles_subject, kind, entry, cells, chance)


@helper
def describe_tiles(game: PackedGame, state: State, mind: Mind, owner: int, wanted: int) -> None:
    """Add the rows of all the tiles that `owner` has laid, under those sources in the set `wanted`.

    They count as facing one cell, so that they can always grow.
    """
    sources = game.tile_sources & wanted
    if FORMULAS:
        sources &= mind.sources_in_play
        focus_on_tiles_of(game, state, table_of(state, owner), owner, 0)
        mind.focus_seat = owner
    else:
        measure_tiles_of(game, state, table_of(state, owner), owner, 0)
    cells = 1
    chance = 0
    for source in bits(sources):
        _describe_set_of_tiles(game, state, mind, source, owner, cells, chance)


@inlined
def describe_pattern(
    game: PackedGame, state: State, mind: Mind, goal: int, payee: int, open_sides: int
) -> int:
    """Add a row for the pattern of tiles that is in focus, and return the row's number.

    A pattern has no ends to close. So its chance is that of a later tile's changing it, which is taken to
    grow with its `open_sides`.
    """
    mind.focus_seat = payee
    chance = UNIT * min(open_sides, SIDES) // SIDES
    _describe_set_of_tiles(game, state, mind, goal, payee, min(open_sides, _MOST_ROOM), chance)
    return mind.rows - 1

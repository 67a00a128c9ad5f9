"""Which subjects a move may change. Only those are described again, so a trial is quick on any table.

A *subject* is a network or all of one player's tiles. To *reach* a network is to list it in `mind.reached`
before the move is tried, and to add its present worth to `mind.reached_worth`, which `trial` then subtracts.
A *source* is a goal or another way to score, and a *contest* is one that must be weighed whole.
"""

from ...board.cells import edge_on, has_slot, is_taken, other_cell, other_half, table_of
from ...board.networks import network_facing, scored_sides
from ...board.sites import site_around, steps_to_sites
from ...codes import TO_FOLLOWERS, TO_PLAYER
from ...constants import DOMINOES, EXTRAS, SIDES, each_end
from ...native.bits import bit_of
from ...native.compiling import helper, inlined
from ...native.loops import bits, upto
from ...records import Mind, PackedGame, State, Table
from ...records.sizes import MOST_REACHED
from .outlook import new_stamp
from .subjects import weigh_as_it_stands


@inlined
def reach_nothing(game: PackedGame, mind: Mind) -> None:
    """Empty the list of networks that are reached.

    Every move changes the mover's own tiles, so that subject is always marked as reached, though not listed.
    """
    mind.reach_stamp = new_stamp(mind)
    mind.reached_at[game.tiles_subject] = mind.reach_stamp
    mind.reached_count = 0
    mind.reached_worth = 0
    mind.reached_contests = game.tile_sources & game.contests


@helper
def reach(game: PackedGame, state: State, mind: Mind, network: int) -> None:
    """List a network on the seat's table as reached, unless it is listed, and add up what it is worth now.

    Past MOST_REACHED networks it does nothing, and the bot overlooks the rest.
    """
    if mind.reached_at[network] != mind.reach_stamp and mind.reached_count < MOST_REACHED:
        weigh_as_it_stands(game, state, mind, network)
        mind.reached_at[network] = mind.reach_stamp
        mind.reached[mind.reached_count] = network
        mind.reached_count += 1
        mind.reached_worth += mind.worth[network]
        mind.reached_contests |= game.sources_of[table_of(state, mind.seat).kind[network]] & game.contests


@inlined
def _is_at_stake(game: PackedGame, table: Table, network: int) -> bool:
    """Return whether some particular player stands to gain if a network grows.

    It must have followers, or a source that pays somebody without them. Its kind must be *lively*, which
    means that it may pay more for another tile.
    """
    kind = table.kind[network]
    ownerless_sources = game.sources_to[TO_FOLLOWERS]
    if game.players > 1 and not game.own_tables:  # a network that pays whoever moves is nobody's
        ownerless_sources |= game.sources_to[TO_PLAYER]
    is_held = game.sources_of[kind] & ~ownerless_sources != 0 or (EXTRAS and table.followers[network] != 0)
    return is_held and bit_of(game.lively_kinds, kind) != 0


@helper
def _reach_facing(game: PackedGame, state: State, mind: Mind, cell: int, only_at_stake: bool) -> None:
    """Reach the networks that have an end against an empty cell: all, or only those that are at stake."""
    table = table_of(state, mind.seat)
    shown = table.grid[cell]
    for side in bits(scored_sides(game, shown)):
        for end in each_end(game.end_count[edge_on(shown, side)]):
            network = network_facing(game, table, cell, side, end)
            if not only_at_stake or _is_at_stake(game, table, network):
                reach(game, state, mind, network)


@inlined
def _reach_from_cell(game: PackedGame, state: State, mind: Mind, table: Table, cell: int) -> None:
    """Reach the networks that a tile on this cell would touch, the sites round it, and what it may block."""
    _reach_facing(game, state, mind, cell, False)
    if EXTRAS and game.has_sites:
        for step in bits(steps_to_sites(game, table, cell)):
            reach(game, state, mind, site_around(game, table, cell, step))
    if not mind.seat_weights[state.seat].heeds_blocking:
        return
    for side in upto(SIDES):  # the new tile's edges make these cells harder to fill
        word = table.grid[cell + game.steps[side]]
        if has_slot(word) and not is_taken(word):
            _reach_facing(game, state, mind, cell + game.steps[side], True)


@inlined
def _may_close_a_border(game: PackedGame, mind: Mind, table: Table) -> bool:
    """Return whether a reached network has one end left, and is of a kind whose borders are counted.

    This is a quick guess: it misses a tile that closes several ends of one network at once.
    """
    may_close = False
    for index in upto(mind.reached_count):
        network = mind.reached[index]
        may_close |= (bit_of(game.bordered_kinds, table.kind[network]) != 0) & (table.open_ends[network] == 1)
    return may_close


@inlined
def _reach_border_counters(game: PackedGame, state: State, mind: Mind, table: Table) -> None:
    """Reach every network that somebody is paid for by what it borders.

    Closing one network changes the pay of all that border it, however far they lie from the new tile.
    """
    for network in upto(table.strands):
        sources = game.sources_of[table.kind[network]] & game.border_sources
        is_held = (table.followers[network] != 0) | (sources & ~game.sources_to[TO_FOLLOWERS] != 0)
        if (sources != 0) & is_held & (table.network[network] == network):
            reach(game, state, mind, network)


@helper
def reach_from(game: PackedGame, state: State, mind: Mind, cell: int, orientation: int) -> None:
    """List the networks that a tile on this cell may change. The orientation matters only to a domino."""
    table = table_of(state, mind.seat)
    reach_nothing(game, mind)
    _reach_from_cell(game, state, mind, table, cell)
    if DOMINOES and other_half(game, orientation):
        _reach_from_cell(game, state, mind, table, other_cell(game, cell, orientation))
    if EXTRAS and game.border_sources and _may_close_a_border(game, mind, table):
        _reach_border_counters(game, state, mind, table)

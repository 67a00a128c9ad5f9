"""What goals make networks worth to a seat: as they stand, and as a move would leave them."""

from ..board.cells import other_half, table_of, tile_of
from ..board.contents import is_near_site, is_pair, look_around, site_on
from ..codes import (
    BUILT,
    FUSED,
    IS_LOOP,
    IS_SITE,
    MATCHES,
    OPEN_ENDS,
    SECOND_HALF,
    SYMBOLS,
    TILES,
    TOUCHING,
    WHEN_LAID,
)
from ..constants import DOMINOES
from ..native.bits import popcount
from ..native.compiling import helper, inlined, rare
from ..native.loops import bits, upto
from ..records import Game, State, Table
from ..rng import scramble
from ..scoring.formulas import evaluate, measure_nothing, measure_tile
from .encounter import Fused, or_nothing, source_of
from .outlook import POINT, borders_of, expect_borders, goals_at_stake, look_ahead
from .payoffs import is_known, key_kinds, learn_payoffs, network_worth, payoff_key


@helper
def begin_weighing(game: Game, state: State, seat: int) -> None:
    """Begin to weigh a seat's table. What is remembered of the last weighing no longer holds."""
    state.weighing += 1
    look_ahead(game, state, seat)
    key_kinds(game, state, table_of(state, seat), seat)


@inlined
def _digest(game: Game, table: Table, network: int) -> int:
    """Of the measures that add up when networks join."""
    digest = table.length[network] * game.weights[TILES]
    for symbol in upto(game.symbols):
        digest += table.symbols[game.symbols * network + symbol] * game.weights[SYMBOLS + symbol]
    for builder in upto(game.builders):
        digest += table.built[game.builders * network + builder] * game.weights[BUILT + builder]
    return digest


@inlined
def _measure_more(game: Game, state: State, table: Table, network: int) -> None:
    """Add those same measures to what is measured."""
    state.values[TILES] += table.length[network]
    for symbol in upto(game.symbols):
        state.values[SYMBOLS + symbol] += table.symbols[game.symbols * network + symbol]
    for builder in upto(game.builders):
        state.standing[builder] += table.built[game.builders * network + builder]


@inlined
def _begin_measuring(game: Game, state: State, tiles: int, ends: int, is_site: int, could_loop: int) -> None:
    measure_nothing(game, state)
    for builder in upto(game.builders):
        state.standing[builder] = 0
    state.values[TILES], state.values[IS_LOOP] = tiles, could_loop
    state.values[OPEN_ENDS] = ends * (not is_site)


@inlined
def _digest_of_rest(game: Game, tiles: int, is_site: int, could_loop: int) -> int:
    """Of what `_begin_measuring` is given."""
    return tiles * game.weights[TILES] + is_site * game.weights[IS_SITE] + could_loop * game.weights[IS_LOOP]


@inlined
def worth_as_is(
    game: Game, state: State, table: Table, seat: int, network: int, goals: int, tiles: int, ends: int
) -> tuple[int, int]:
    """As `network_worth`, for one of the table's, were it to have so many more tiles and these open ends."""
    kind, is_site = table.kind[network], table.is_site[network]
    could_loop = game.asks_loop & ~table.is_broken[network]
    table.digest[network] = _digest(game, table, network)
    digest = table.digest[network] + _digest_of_rest(game, tiles, is_site, could_loop)
    for bordered in bits(game.borders_asked[kind]):
        networks, closed = borders_of(game, state, table, network, bordered)
        digest += expect_borders(game, state, bordered, networks, closed)
    key = payoff_key(game, state, goals, kind, ends, digest)
    if not is_known(state, key):
        _begin_measuring(game, state, tiles, ends, is_site, could_loop)
        _measure_more(game, state, table, network)
        learn_payoffs(game, state, table, seat, goals, kind, ends, key)
    return network_worth(game, state, seat, goals, kind, ends, table.followers[network], key)


@helper
def _lasting_worth(
    game: Game, state: State, table: Table, seat: int, network: int, tiles: int, ends: int
) -> int:
    """From the goals that do not pay for laying."""
    goals = goals_at_stake(game, table.kind[network], table.followers[network], False)
    goals &= ~game.goals_when[WHEN_LAID]
    if not goals:
        table.digest[network] = _digest(game, table, network)
        return 0
    return worth_as_is(game, state, table, seat, network, goals, tiles, ends)[0]


@inlined
def worth_now(game: Game, state: State, table: Table, seat: int, network: int) -> int:
    """Remembered during one weighing, as is the network's digest."""
    if table.weighed[network] != state.weighing:
        table.weighed[network] = state.weighing
        table.worth[network] = _lasting_worth(game, state, table, seat, network, 0, table.open_ends[network])
    return table.worth[network]


@inlined
def weigh_met(game: Game, state: State, table: Table, seat: int) -> None:
    """Ready `gain_joined` for the cell that was last approached."""
    for place in upto(state.met):
        network = state.met_network[place]
        state.met_worth[place] = worth_now(game, state, table, seat, network)
        state.met_digest[place], state.met_followers[place] = table.digest[network], table.followers[network]
        state.met_is_broken[place] = table.is_broken[network]


@inlined
def gain_unjoined(
    game: Game, state: State, table: Table, seat: int, network: int, tiles: int, ends: int
) -> int:
    """For a network that a move changes and does not join."""
    after = _lasting_worth(game, state, table, seat, network, tiles, ends)
    return after - worth_now(game, state, table, seat, network)


@rare
def _measure_joined(
    game: Game, state: State, table: Table, seat: int, orientation: int, fused: int, places: int
) -> None:
    """Add the symbols and builder of a new tile's strands, and the networks that those join."""
    for own in bits(fused if DOMINOES else 1):
        half = source_of(own, orientation)[1]
        for mark in upto(game.marks[half]):
            counts = game.mark_strands[mark, half] & (1 if DOMINOES else fused) != 0
            state.values[SYMBOLS + game.mark_symbol[mark, half]] += counts * game.mark_copies[mark, half]
        state.standing[seat] += game.builders != 0
    for place in bits(places):
        _measure_more(game, state, table, state.met_network[place])


@inlined
def _digest_of_own(game: Game, seat: int, strand: int, orientation: int, fused: int) -> int:
    """Fused strands may share a symbol, so those stand for themselves."""
    index, half = source_of(strand, orientation)
    digest = game.strand_digest[index, half] + game.weights[BUILT + seat]
    return digest if fused == 1 << strand else digest + scramble(fused + orientation * game.weights[FUSED])


@inlined
def _expect_new_borders(
    game: Game, state: State, table: Table, strand: int, orientation: int, places: int, kind: int
) -> int:
    """A strand that leads on from a network most often borders what that did, so those count once."""
    networks = closed = 0
    for place in bits(places):
        theirs = borders_of(game, state, table, state.met_network[place], kind)
        networks, closed = max(networks, theirs[0]), max(closed, theirs[1])
    for other in bits(0 if DOMINOES else game.strand_borders[strand, orientation]):
        is_new = (state.joins[other] == 0) | (places == 0)
        networks += is_new & (game.strand_kind[other, orientation] == kind)
    return expect_borders(game, state, kind, networks, closed)


@inlined
def gain_joined(
    game: Game, state: State, table: Table, seat: int, cell: int, orientation: int, strand: int, joint: Fused
) -> tuple[int, int]:
    """As `network_worth`, for the network that a strand would be in, less its parts' worth."""
    (fused, places, ends), (index, half) = joint, source_of(strand, orientation)
    kind, followers, before, is_broken = game.strand_kind[index, half], 0, 0, 0
    digest = _digest_of_own(game, seat, strand, orientation, fused)
    for place in bits(or_nothing(places)):
        followers, ends = followers + state.met_followers[place], ends + state.met_ends[place]
        before, digest = before + state.met_worth[place], digest + state.met_digest[place]
        is_broken |= state.met_is_broken[place]
    may_claim = (game.followers != 0) & (followers == 0) & (state.followers_left[seat] != 0)
    goals = goals_at_stake(game, kind, followers, may_claim)
    if not goals:
        return 0, 0
    sides, tiles, could_loop = game.strand_sides[index, half], popcount(fused) if DOMINOES else 1, 0
    if game.asks_loop:
        could_loop = is_pair(game, index, half) & (sides & ~state.live_sides | is_broken == 0)
    is_site = game.has_sites != 0 and not sides
    if is_site:
        around, ends, _ = look_around(game, table, cell)
        tiles += around
    digest += _digest_of_rest(game, tiles, is_site, could_loop)
    for bordered in bits(game.borders_asked[kind]):
        digest += _expect_new_borders(game, state, table, strand, orientation, places, bordered)
    key = payoff_key(game, state, goals, kind, ends, digest)
    if not is_known(state, key):
        _begin_measuring(game, state, tiles, ends, is_site, could_loop)
        _measure_joined(game, state, table, seat, orientation, fused, places)
        learn_payoffs(game, state, table, seat, goals, kind, ends, key)
    after, claimed = network_worth(game, state, seat, goals, kind, ends, followers, key)
    return after - before, claimed * may_claim


@inlined
def gain_of_sites(game: Game, state: State, table: Table, seat: int, cell: int) -> int:
    """For those round a cell, once it is filled."""
    gain = 0
    for step in bits(look_around(game, table, cell)[2] if is_near_site(game, table, cell) else 0):
        site = site_on(game, table, tile_of(table.grid[cell + game.around[step]]))
        gain += gain_unjoined(game, state, table, seat, site, 1, table.open_ends[site] - 1)
    return gain


@helper
def gain_of_tile(game: Game, state: State, orientation: int, touching: int, matches: int) -> int:
    """From the goals that have no `of`. One that pays at the end is taken to pay for each tile alike."""
    measure_nothing(game, state)
    gain = 0
    for goal in bits(game.tile_goals & game.earning & ~game.goals_when[WHEN_LAID]):
        gain -= evaluate(game, state, goal)
    state.values[TOUCHING], state.values[MATCHES] = touching, matches
    measure_tile(game, state, orientation)
    if other_half(game, orientation):
        measure_tile(game, state, orientation ^ SECOND_HALF)
    for goal in bits(game.tile_goals & game.earning):
        gain += evaluate(game, state, goal)
    return POINT * gain

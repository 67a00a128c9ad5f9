"""What goals make networks worth to a seat: as they stand, and as a move would leave them."""

from ...board.cells import other_half, tile_of
from ...board.contents import is_near_site, look_around, site_on
from ...codes import (
    FUSED,
    MATCHES,
    SECOND_HALF,
    SYMBOLS,
    TILES,
    TOUCHING,
    WHEN_LAID,
)
from ...constants import DOMINOES
from ...native.bits import popcount
from ...native.compiling import helper, inlined, rare
from ...native.loops import bits, upto
from ...records import Game, State, Table
from ...rng import scramble
from ...scoring.formulas import evaluate, measure_nothing, measure_tile
from .encounter import Fused, or_nothing, source_of
from .outlook import POINT, borders_of, expect_borders, goals_at_stake, look_ahead
from .payoffs import is_known, key_kinds, learn_payoffs, network_worth, payoff_key


@helper
def begin_weighing(game: Game, state: State, seat: int) -> None:
    """Begin to weigh a seat's table. What is remembered of the last weighing no longer holds."""
    state.weighing += 1
    look_ahead(game, state, seat)
    key_kinds(game, state)


@inlined
def _digest(game: Game, table: Table, network: int) -> int:
    """Of the measures that add up when networks join."""
    digest = table.length[network] * game.digest_weights[TILES]
    for symbol in upto(game.symbols):
        digest += table.symbols[game.symbols * network + symbol] * game.digest_weights[SYMBOLS + symbol]
    return digest


@inlined
def _measure_more(game: Game, state: State, table: Table, network: int) -> None:
    """Add those same measures to what is measured."""
    state.values[TILES] += table.length[network]
    for symbol in upto(game.symbols):
        state.values[SYMBOLS + symbol] += table.symbols[game.symbols * network + symbol]


@inlined
def _begin_measuring(game: Game, state: State, tiles: int) -> None:
    measure_nothing(game, state)
    state.values[TILES] = tiles


@inlined
def worth_as_is(
    game: Game, state: State, table: Table, seat: int, network: int, goals: int, tiles: int, ends: int
) -> tuple[int, int]:
    """As `network_worth`, for one of the table's, were it to have so many more tiles and these open ends."""
    kind = table.kind[network]
    table.digest[network] = _digest(game, table, network)
    digest = table.digest[network] + tiles * game.digest_weights[TILES]
    for bordered in bits(game.borders_asked[kind]):
        networks, closed = borders_of(game, state, table, network, bordered)
        digest += expect_borders(game, state, bordered, networks, closed)
    key = payoff_key(game, state, goals, kind, ends, digest)
    if not is_known(state, key):
        _begin_measuring(game, state, tiles)
        _measure_more(game, state, table, network)
        learn_payoffs(game, state, goals, ends, key)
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


@inlined
def gain_unjoined(
    game: Game, state: State, table: Table, seat: int, network: int, tiles: int, ends: int
) -> int:
    """For a network that a move changes and does not join."""
    after = _lasting_worth(game, state, table, seat, network, tiles, ends)
    return after - worth_now(game, state, table, seat, network)


@rare
def _measure_joined(
    game: Game, state: State, table: Table, orientation: int, fused: int, places: int
) -> None:
    """Add the symbols of a new tile's strands, and the networks that those join."""
    for own in bits(fused if DOMINOES else 1):
        half = source_of(own, orientation)[1]
        for mark in upto(game.marks[half]):
            counts = game.mark_strands[mark, half] & (1 if DOMINOES else fused) != 0
            state.values[SYMBOLS + game.mark_symbol[mark, half]] += counts * game.mark_copies[mark, half]
    for place in bits(places):
        _measure_more(game, state, table, state.met_network[place])


@inlined
def _digest_of_own(game: Game, strand: int, orientation: int, fused: int) -> int:
    """Fused strands may share a symbol, so those stand for themselves."""
    index, half = source_of(strand, orientation)
    digest = game.strand_digest[index, half]
    return (
        digest
        if fused == 1 << strand
        else digest + scramble(fused + orientation * game.digest_weights[FUSED])
    )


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
    kind = game.strand_kind[index, half]
    followers = before = 0
    digest = _digest_of_own(game, strand, orientation, fused)
    for place in bits(or_nothing(places)):
        followers, ends = followers + state.met_followers[place], ends + state.met_ends[place]
        before, digest = before + state.met_worth[place], digest + state.met_digest[place]
    may_claim = (game.followers != 0) & (followers == 0) & (state.followers_left[seat] != 0)
    goals = goals_at_stake(game, kind, followers, may_claim)
    if not goals:
        return 0, 0
    tiles = popcount(fused) if DOMINOES else 1
    if game.has_sites and not game.strand_sides[index, half]:  # it is a site
        around, ends, _ = look_around(game, table, cell)
        tiles += around
    digest += tiles * game.digest_weights[TILES]
    for bordered in bits(game.borders_asked[kind]):
        digest += _expect_new_borders(game, state, table, strand, orientation, places, bordered)
    key = payoff_key(game, state, goals, kind, ends, digest)
    if not is_known(state, key):
        _begin_measuring(game, state, tiles)
        _measure_joined(game, state, table, orientation, fused, places)
        learn_payoffs(game, state, goals, ends, key)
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
    """Return what the goals that are about the tile just laid would pay."""
    measure_nothing(game, state)
    gain = 0
    state.values[TOUCHING], state.values[MATCHES] = touching, matches
    measure_tile(game, state, orientation)
    if other_half(game, orientation):
        measure_tile(game, state, orientation ^ SECOND_HALF)
    for goal in bits(game.tile_goals & game.earning):
        gain += evaluate(game, state, goal)
    return POINT * gain

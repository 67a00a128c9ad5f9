"""What goals make networks worth to a seat: as they stand, and as a move would leave them.

Worths have POINT to a point. To *measure* a network is to put its tiles, symbols and borders in
`state.values`, where formulas read them. That is slow, so payoffs are remembered under a key made from a
*digest*: a hash of the measures, which adds up when networks join; see `payoffs`. A *place* is an index into
the list of the networks that a move meets; see `encounter`. A *weighing* is one look at the table for one
seat.
"""

from ...board.cells import other_half
from ...board.sites import look_around, site_around, steps_to_sites
from ...codes import FUSED, MATCHES, SECOND_HALF, SYMBOLS, TILES, TOUCHING, WHEN_LAID
from ...constants import DOMINOES
from ...formulas.measures import evaluate, measure_nothing, measure_tile
from ...native.bits import popcount, select
from ...native.compiling import helper, inlined, rare
from ...native.loops import bits, upto
from ...records import PackedGame, State, Table
from ...rng import scramble
from .encounter import Fused, as_packed, or_nothing
from .outlook import POINT, borders_of, expect_borders, goals_at_stake, look_ahead
from .payoffs import is_known, key_kinds, learn_payoffs, network_worth, payoff_key


@helper
def begin_weighing(game: PackedGame, state: State, seat: int) -> None:
    """Begin to weigh a seat's table. What is remembered of the last weighing no longer holds."""
    state.forecast.weighing += 1
    look_ahead(game, state, seat)
    key_kinds(game, state.forecast)


@inlined
def _digest(game: PackedGame, table: Table, network: int) -> int:
    """Return the digest of those of a network's measures that add up when networks join."""
    digest = table.length[network] * game.digest_weights[TILES]
    for symbol in upto(game.symbols):
        digest += table.symbols[game.symbols * network + symbol] * game.digest_weights[SYMBOLS + symbol]
    return digest


@inlined
def _measure_more(game: PackedGame, state: State, table: Table, network: int) -> None:
    """Add a network's tiles and symbols to what is measured."""
    state.values[TILES] += table.length[network]
    for symbol in upto(game.symbols):
        state.values[SYMBOLS + symbol] += table.symbols[game.symbols * network + symbol]


@inlined
def _begin_measuring(game: PackedGame, state: State, tiles: int) -> None:
    """Start the measures afresh, at this many tiles and no symbols. The borders are left as they are."""
    measure_nothing(game, state)
    state.values[TILES] = tiles


@inlined
def worth_as_is(
    game: PackedGame,
    state: State,
    table: Table,
    seat: int,
    network: int,
    goals: int,
    more_tiles: int,
    ends: int,
) -> tuple[int, int]:
    """Return what a network is worth to a seat under a set of goals, and what a first follower would add.

    The network is taken to have `more_tiles` than it has, and `ends` open ends. It also sets
    `forecast.digest` for the network as it really is.
    """
    forecast = state.forecast
    kind = table.kind[network]
    forecast.digest[network] = _digest(game, table, network)
    digest = forecast.digest[network] + more_tiles * game.digest_weights[TILES]
    for bordered in bits(game.borders_asked[kind]):
        networks, closed = borders_of(game, forecast, table, network, bordered)
        digest += expect_borders(game, state, bordered, networks, closed)  # which measures them too
    key = payoff_key(game, forecast, goals, kind, ends, digest)
    if not is_known(forecast, key):
        _begin_measuring(game, state, more_tiles)
        _measure_more(game, state, table, network)
        learn_payoffs(game, state, goals, ends, key)
    return network_worth(game, forecast, seat, goals, kind, ends, table.followers[network], key)


@helper
def _lasting_worth(
    game: PackedGame, state: State, table: Table, seat: int, network: int, more_tiles: int, ends: int
) -> int:
    """Return a network's worth as `worth_as_is` does, under the goals that do not pay for laying.

    Those that do pay once for each move, so they are no part of what a network is worth between moves.
    """
    goals = goals_at_stake(game, table.kind[network], table.followers[network], False)
    goals &= ~game.goals_when[WHEN_LAID]
    if not goals:
        state.forecast.digest[network] = _digest(game, table, network)  # `weigh_met` needs it all the same
        return 0
    worth, _ = worth_as_is(game, state, table, seat, network, goals, more_tiles, ends)
    return worth


@inlined
def worth_now(game: PackedGame, state: State, table: Table, seat: int, network: int) -> int:
    """Return what a network is worth to a seat as it stands.

    That and its digest are kept for one weighing.
    """
    forecast = state.forecast
    if forecast.weighed[network] != forecast.weighing:
        forecast.weighed[network] = forecast.weighing
        ends = table.open_ends[network]
        forecast.worth[network] = _lasting_worth(game, state, table, seat, network, 0, ends)
    return forecast.worth[network]


@inlined
def weigh_met(game: PackedGame, state: State, table: Table, seat: int) -> None:
    """Weigh the networks that face the cell last approached. Call it before `gain_joined`."""
    forecast = state.forecast
    for place in upto(forecast.met):
        network = forecast.met_network[place]
        forecast.met_worth[place] = worth_now(game, state, table, seat, network)
        forecast.met_digest[place] = forecast.digest[network]
        forecast.met_followers[place] = table.followers[network]


@inlined
def gain_unjoined(
    game: PackedGame, state: State, table: Table, seat: int, network: int, more_tiles: int, ends: int
) -> int:
    """Return a seat's gain from a network that a move does not join, but leaves with these tiles and ends."""
    worth_after = _lasting_worth(game, state, table, seat, network, more_tiles, ends)
    return worth_after - worth_now(game, state, table, seat, network)


@inlined
def _measure_symbols(game: PackedGame, state: State, orientation: int, strands: int) -> None:
    """Add to what is measured the symbols of a tile that count for any of a set of its strands."""
    for mark in upto(game.marks[orientation]):
        if game.mark_strands[mark, orientation] & strands:
            state.values[SYMBOLS + game.mark_symbol[mark, orientation]] += game.mark_copies[mark, orientation]


@rare
def _measure_joined(
    game: PackedGame, state: State, table: Table, orientation: int, strands: int, places: int
) -> None:
    """Add to the measures the symbols on a set of a new tile's strands, and the networks at `places`."""
    if DOMINOES:
        for strand in bits(strands):
            index, half = as_packed(strand, orientation)
            _measure_symbols(game, state, half, 1 << index)
    else:
        _measure_symbols(game, state, orientation, strands)
    for place in bits(places):
        _measure_more(game, state, table, state.forecast.met_network[place])


@inlined
def _digest_of_own(game: PackedGame, strand: int, orientation: int, strands: int) -> int:
    """Return the digest of the symbols on a set of a new tile's strands, of which `strand` is one.

    Several strands may share a symbol, so their digests do not add up. A hash of the set stands for them.
    """
    index, half = as_packed(strand, orientation)
    digest = game.strand_digest[index, half]
    if strands == 1 << strand:
        return digest
    return digest + scramble(strands + orientation * game.digest_weights[FUSED])


@inlined
def _expect_new_borders(
    game: PackedGame, state: State, table: Table, strand: int, orientation: int, places: int, kind: int
) -> int:
    """Do as `expect_borders` does, for the network that a strand would make with those at `places`.

    This is an estimate of the networks of `kind` that it would border. Networks that join mostly border the
    same ones, so it takes the largest count among them. A bordering strand on the new tile adds one, unless
    both it and this strand continue older networks, which most likely bordered each other already.
    """
    forecast = state.forecast
    networks = 0
    closed = 0
    for place in bits(places):
        their_networks, their_closed = borders_of(game, forecast, table, forecast.met_network[place], kind)
        networks = max(networks, their_networks)
        closed = max(closed, their_closed)
    if not DOMINOES:
        for bordering in bits(game.strand_borders[strand, orientation]):
            is_new = (forecast.joins[bordering] == 0) | (places == 0)
            networks += is_new & (game.strand_kind[bordering, orientation] == kind)
    return expect_borders(game, state, kind, networks, closed)


@inlined
def gain_joined(
    game: PackedGame,
    state: State,
    table: Table,
    seat: int,
    cell: int,
    orientation: int,
    strand: int,
    fused: Fused,
) -> tuple[int, int]:
    """Return a seat's gain from the network that a strand would be in, and what claiming that would add.

    `fused` is what `fuse` returned for the strand. The gain is the worth of the whole, less that of the
    networks that it joins. Call `weigh_met` first.
    """
    forecast = state.forecast
    strands, places, ends = fused
    index, half = as_packed(strand, orientation)
    kind = game.strand_kind[index, half]
    followers = 0
    worth_before = 0
    digest = _digest_of_own(game, strand, orientation, strands)
    for place in bits(or_nothing(places)):
        followers += forecast.met_followers[place]  # each seat has its own bits, so the counts add up
        ends += forecast.met_ends[place]
        worth_before += forecast.met_worth[place]
        digest += forecast.met_digest[place]
    may_claim = (game.followers != 0) & (followers == 0) & (state.followers_left[seat] != 0)
    goals = goals_at_stake(game, kind, followers, may_claim)
    if not goals:
        return 0, 0

    new_tiles = popcount(strands) if DOMINOES else 1
    # A site: the cells round it are its tiles and ends.
    if game.has_sites and not game.strand_sides[index, half]:
        tiles_around, ends, _ = look_around(game, table, cell)
        new_tiles += tiles_around
    digest += new_tiles * game.digest_weights[TILES]
    for bordered in bits(game.borders_asked[kind]):
        digest += _expect_new_borders(game, state, table, strand, orientation, places, bordered)
    key = payoff_key(game, forecast, goals, kind, ends, digest)
    if not is_known(forecast, key):
        _begin_measuring(game, state, new_tiles)
        _measure_joined(game, state, table, orientation, strands, places)
        learn_payoffs(game, state, goals, ends, key)
    worth_after, claim_worth = network_worth(game, forecast, seat, goals, kind, ends, followers, key)
    return worth_after - worth_before, select(may_claim, claim_worth, 0)


@inlined
def gain_of_sites(game: PackedGame, state: State, table: Table, seat: int, cell: int) -> int:
    """Return a seat's gain from the sites round a cell, to each of which a tile there adds one tile."""
    gain = 0
    for step in bits(steps_to_sites(game, table, cell)):
        site = site_around(game, table, cell, step)
        gain += gain_unjoined(game, state, table, seat, site, 1, table.open_ends[site] - 1)
    return gain


@helper
def gain_of_tile(game: PackedGame, state: State, orientation: int, touching: int, matches: int) -> int:
    """Return what the goals about the tile just laid would pay for an orientation.

    `touching` is how many of its sides touch a tile, and `matches` how many of those agree. In a game that
    the predictions cover, every earning goal about tiles is such a goal.
    """
    measure_nothing(game, state)
    state.values[TOUCHING] = touching
    state.values[MATCHES] = matches
    measure_tile(game, state, orientation)
    if other_half(game, orientation):
        measure_tile(game, state, orientation ^ SECOND_HALF)
    gain = 0
    for goal in bits(game.tile_goals & game.earning):
        gain += evaluate(game, state, goal)
    return POINT * gain

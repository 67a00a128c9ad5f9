"""What goals make networks worth to a seat: as they stand, and as a move would leave them."""

from ..board.cells import index_of, other_half
from ..board.contents import dead_sides, is_near_site, is_pair, look_around, site_on
from ..codes import IS_LOOP, MATCHES, OPEN_ENDS, SECOND_HALF, SYMBOLS, TILES, TOUCHING, WHEN_LAID
from ..constants import DOMINOES
from ..native.bits import popcount, select
from ..native.compiling import helper, inlined
from ..native.loops import bits, upto
from ..records import Game, State, Table
from ..scoring.formulas import evaluate, measure_network, measure_nothing, measure_tile
from .encounter import networks_joined, source_of
from .outlook import POINT, borders_of, expect_borders, goals_at_stake, network_worth


@inlined
def _kinds_bordered(game: Game, goals: int) -> int:
    kinds = 0
    for goal in bits(goals):
        kinds |= game.goal_borders[goal]
    return kinds


@helper
def worth_as_is(
    game: Game, state: State, table: Table, seat: int, network: int, goals: int, tiles: int, ends: int
) -> tuple[int, int]:
    """As `network_worth`, for one of the table's, were it to have so many more tiles and these open ends."""
    measure_network(game, state, table, network)
    state.values[TILES] += tiles
    state.values[OPEN_ENDS] = ends * (not table.is_site[network])
    state.values[IS_LOOP] = not table.is_broken[network]
    for builder in upto(game.builders):
        state.standing[builder] = table.built[game.builders * network + builder]
    for kind in bits(_kinds_bordered(game, goals)):
        networks, closed = borders_of(game, state, table, network, kind)
        expect_borders(state, kind, networks, closed)
    return network_worth(game, state, table, seat, goals, table.kind[network], ends, table.followers[network])


@inlined
def _lasting_goals(game: Game, table: Table, network: int) -> int:
    return (
        goals_at_stake(game, table.kind[network], table.followers[network], False)
        & ~game.goals_when[WHEN_LAID]
    )


@inlined
def worth_now(game: Game, state: State, table: Table, seat: int, network: int) -> int:
    """Remembered during one weighing."""
    goals = _lasting_goals(game, table, network)
    if goals and table.weighed[network] != state.weighing:
        table.weighed[network] = state.weighing
        table.worth[network] = worth_as_is(
            game, state, table, seat, network, goals, 0, table.open_ends[network]
        )[0]
    return select(goals != 0, table.worth[network], 0)


@inlined
def gain_unjoined(
    game: Game, state: State, table: Table, seat: int, network: int, tiles: int, ends: int
) -> int:
    """For a network that a move changes and does not join."""
    goals = _lasting_goals(game, table, network)
    if not goals:
        return 0
    after = worth_as_is(game, state, table, seat, network, goals, tiles, ends)[0]
    return after - worth_now(game, state, table, seat, network)


@inlined
def _measure_own(game: Game, state: State, strand: int, orientation: int) -> None:
    """The part of a would-be network that is on the new tile."""
    measure_nothing(game, state)
    for own in bits(state.fused[strand] if DOMINOES else 1):
        half = source_of(own, orientation)[1]
        state.values[TILES] += 1
        for mark in upto(game.marks[half]):
            counts = game.mark_strands[mark, half] & (1 if DOMINOES else state.fused[strand]) != 0
            state.values[SYMBOLS + game.mark_symbol[mark, half]] += counts * game.mark_copies[mark, half]


@inlined
def _expect_new_borders(
    game: Game, state: State, table: Table, strand: int, orientation: int, kind: int
) -> None:
    """A strand that leads on from a network most often borders what that did, so those count once."""
    networks = closed = 0
    for place in bits(networks_joined(state, strand)):
        theirs = borders_of(game, state, table, state.met_network[place], kind)
        networks, closed = max(networks, theirs[0]), max(closed, theirs[1])
    for other in bits(0 if DOMINOES else game.strand_borders[strand, orientation]):
        is_new = not (state.joins[other] and state.joins[strand])
        networks += is_new and game.strand_kind[other, orientation] == kind
    expect_borders(state, kind, networks, closed)


@inlined
def gain_joined(
    game: Game, state: State, table: Table, seat: int, strand: int, cell: int, orientation: int, empty: int
) -> tuple[int, int]:
    """As `network_worth`, for the network of one of an `encounter`'s strands, less its parts' worth."""
    index, half = source_of(strand, orientation)
    kind, followers, ends, before = game.strand_kind[index, half], 0, state.fused_ends[strand], 0
    for place in bits(networks_joined(state, strand)):
        followers += table.followers[state.met_network[place]]
        ends += state.met_ends[place]
    may_claim = not followers and state.followers_left[seat] != 0
    goals = goals_at_stake(game, kind, followers, may_claim)
    if not goals:
        return 0, 0
    for place in bits(networks_joined(state, strand)):
        before += worth_now(game, state, table, seat, state.met_network[place])
    _measure_own(game, state, strand, orientation)
    sides = game.strand_sides[index, half]
    could_loop = (
        game.asks_loop != 0
        and is_pair(game, index, half)
        and not sides & dead_sides(game, table.grid[cell], empty, kind)
    )
    for builder in upto(game.builders):
        state.standing[builder] = popcount(state.fused[strand] if DOMINOES else 1) * (builder == seat)
    for place in bits(networks_joined(state, strand)):
        network = state.met_network[place]
        state.values[TILES] += table.length[network]
        could_loop &= not table.is_broken[network]
        for symbol in upto(game.symbols):
            state.values[SYMBOLS + symbol] += table.symbols[game.symbols * network + symbol]
        for builder in upto(game.builders):
            state.standing[builder] += table.built[game.builders * network + builder]
    state.values[OPEN_ENDS], state.values[IS_LOOP] = ends, could_loop
    if not sides:
        around, ends, _ = look_around(game, table, cell)
        state.values[TILES] += around
    for bordered in bits(_kinds_bordered(game, goals)):
        _expect_new_borders(game, state, table, strand, orientation, bordered)
    after, claimed = network_worth(game, state, table, seat, goals, kind, ends, followers)
    return after - before, claimed * may_claim


@inlined
def gain_of_sites(game: Game, state: State, table: Table, seat: int, cell: int) -> int:
    """For those round a cell, once it is filled."""
    gain = 0
    for step in bits(look_around(game, table, cell)[2] if is_near_site(game, table, cell) else 0):
        site = site_on(game, table, index_of(table.grid[cell + game.around[step]]))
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

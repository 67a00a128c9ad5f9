"""Finding what goals pay for: after a move, and on the whole table at the end.

A goal pays its formula's value for each network of some kinds; for each *pattern*, if it has `each`, `groups`
or `lines`; or, if it is a *tile goal*, for the tile just laid or for all of a player's tiles. `payments`
makes each payment, and `settling` adds up those of the end. Sets of goals have a bit for each. docs/rules.md
has the full account.
"""

from ..board.cells import table_count, table_of
from ..codes import MATCHES, TO_FOLLOWERS, TOUCHING, WHEN_CLOSED, WHEN_LAID
from ..constants import FORMULAS
from ..formulas.measures import measure_borders, measure_network, measure_tiles_of
from ..formulas.patterns import focus_on_pattern, list_patterns
from ..formulas.subjects import focus_on_network, focus_on_tiles_of
from ..journal import NO_NETWORK
from ..native.bits import bit_of, select
from ..native.compiling import helper, inlined
from ..native.loops import bits, each, upto
from ..records import PackedGame, State, Table
from .cards import in_play
from .followers import return_followers
from .payments import pattern_payees, pay_seats, payees


@helper
def _pay_for_network(
    game: PackedGame, state: State, table: Table, goals: int, network: int, player: int
) -> None:
    """Pay for one network under a set of goals. `player` is the mover, or at the end the table's owner."""
    if FORMULAS and goals & game.seeing_goals:  # only those need its tiles listed
        focus_on_network(game, state, table, network)
    else:
        measure_network(game, state, table, network)
    for goal in bits(goals):
        seats = payees(game, state, table, goal, network, player)
        if seats:
            measure_borders(game, state, table, network, goal)
            pay_seats(game, state, table, goal, network, seats)


@inlined
def _goals_for(game: PackedGame, table: Table, network: int, goals: int) -> int:
    """Return those of a set of goals that may pay somebody for a network.

    Those that pay followers are left out if it has none, which spares measuring it.
    """
    goals &= game.goals_of[table.kind[network]]
    return select(table.followers[network] != 0, goals, goals & ~game.goals_to[TO_FOLLOWERS])


@helper
def _pay_for_tiles(game: PackedGame, state: State, table: Table, goals: int, first: int, seat: int) -> None:
    """Pay a seat for the tiles that it laid from number `first` on, under a set of tile goals.

    `state.touching` and `state.matches` are those of the last move. A formula reads them only when it is
    about the tile just laid.
    """
    if FORMULAS:
        focus_on_tiles_of(game, state, table, seat, first)
    else:
        measure_tiles_of(game, state, table, seat, first)
    state.values[TOUCHING] = state.touching
    state.values[MATCHES] = state.matches
    for goal in bits(goals):
        pay_seats(game, state, table, goal, NO_NETWORK, 1 << seat)


@helper
def _pay_for_patterns(
    game: PackedGame, state: State, table: Table, goals: int, first: int, player: int
) -> None:
    """Pay for the patterns that have a tile from number `first` on, under a set of goals that have patterns.

    `player` is the mover, or at the end the table's owner.
    """
    for goal in bits(goals):
        for pattern in upto(list_patterns(game, state, table, goal, first, table.tiles - first)):
            focus_on_pattern(game, state, table, pattern)
            pay_seats(game, state, table, goal, NO_NETWORK, pattern_payees(game, state, table, goal, player))


@helper
def _pay_for_laying(game: PackedGame, state: State, table: Table) -> None:
    """Pay the goals of `when = laid`: for the new tile, and once for each pattern or network it is in."""
    laid_goals = in_play(game, state, game.goals_when[WHEN_LAID])
    if laid_goals & game.tile_goals:
        _pay_for_tiles(game, state, table, laid_goals & game.tile_goals, table.newest, state.seat)
    if FORMULAS:
        _pay_for_patterns(game, state, table, laid_goals & game.pattern_goals, table.newest, state.seat)
    if not game.scored_kinds:  # then the table keeps no strands
        return
    first_strand = table.tile_strand[table.newest]
    for index in upto(table.strands - first_strand):
        network = table.network[first_strand + index]
        is_paid = False  # for an earlier strand of the same tile
        for earlier in upto(index):
            is_paid |= table.network[first_strand + earlier] == network
        goals = _goals_for(game, table, network, laid_goals)
        if goals and not is_paid:
            _pay_for_network(game, state, table, goals, network, state.seat)


@inlined
def pay_move_goals(game: PackedGame, state: State, table: Table) -> None:
    """Pay the goals for the last move, whose closed networks must be listed in `table.closed`.

    A closed network's followers go back to their owners once a goal has paid them.
    """
    if game.goals_when[WHEN_LAID]:
        _pay_for_laying(game, state, table)
    for index in upto(table.closed_count):
        network = table.closed[index]
        goals = _goals_for(game, table, network, in_play(game, state, game.goals_when[WHEN_CLOSED]))
        if goals:
            _pay_for_network(game, state, table, goals, network, state.seat)
        if goals & game.goals_to[TO_FOLLOWERS]:
            return_followers(game, state, table, network)


@inlined
def _list_due(game: PackedGame, table: Table, goals: int) -> int:
    """Put the networks that a set of goals may pay for in `table.due`, without a branch; return how many."""
    count = 0
    for strand in upto(table.strands):
        table.due[count] = strand  # it stays only if the count goes up
        names_network = table.network[strand] == strand  # so for just one strand of each network
        count += names_network & (_goals_for(game, table, strand, goals) != 0)
    return count


@inlined
def _is_skipped(state: State, owner: int) -> bool:
    """Return whether a bot's preview has no need of what a seat's own table pays."""
    return FORMULAS and bit_of(state.workspace.skipped_tables, owner) != 0


@inlined
def pay_end_goals(game: PackedGame, state: State, goals: int) -> None:
    """Pay for all the subjects on every table, under a set of goals of `when = end`."""
    if goals & game.tile_goals:
        for seat in each(game.players):
            if not _is_skipped(state, seat):
                _pay_for_tiles(game, state, table_of(state, seat), goals & game.tile_goals, 0, seat)
    for owner in each(table_count(game)):
        if _is_skipped(state, owner):
            continue
        table = table_of(state, owner)
        if FORMULAS:
            _pay_for_patterns(game, state, table, goals & game.pattern_goals, 0, owner)
        if goals & ~game.tile_goals & ~game.pattern_goals:
            for index in upto(_list_due(game, table, goals)):
                network = table.due[index]
                _pay_for_network(game, state, table, _goals_for(game, table, network, goals), network, owner)

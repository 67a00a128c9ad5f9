"""What goals pay: after a move, and at the end of the game."""

from ..board.cells import table_count, table_of
from ..codes import (
    AT_END,
    BEST_OF_KIND,
    EACH,
    MATCHES,
    TO_BUILDERS,
    TO_FOLLOWERS,
    TO_PLAYER,
    TOUCHING,
    WHEN_CLOSED,
    WHEN_LAID,
)
from ..events import PAID
from ..journal import NO_NETWORK, itemise
from ..native.bits import popcount, select
from ..native.compiling import helper, inlined
from ..native.loops import bits, each, upto
from ..records import Game, State, Table
from .followers import holders, return_followers
from .formulas import evaluate, measure_borders, measure_network, measure_tiles_of
from .standings import highest


@inlined
def payees(game: Game, state: State, table: Table, goal: int, network: int, player: int) -> int:
    """The seats that a goal pays for a network, a bit for each."""
    to, seats = game.goal_to[goal], 0
    if to == TO_FOLLOWERS:
        return holders(game, table.followers[network])
    if to == TO_PLAYER:
        return 1 << player
    for seat in each(game.players):
        if to == TO_BUILDERS:
            state.standing[seat] = table.built[game.builders * network + seat]
            seats |= (state.standing[seat] > 0) << seat
        else:
            seats |= (state.colour[seat] == table.kind[network]) << seat
    return highest(state, seats)


@inlined
def _credit(game: Game, state: State, table: Table, goal: int, network: int, seat: int, points: int) -> None:
    if game.goal_take[goal] != EACH and network != NO_NETWORK:
        _keep_best(game, state, table, goal, network, seat, points)
        return
    state.goal_points[goal, seat] += points
    state.earned[seat] += points * ((game.earning & ~game.goals_when[AT_END]) >> goal & 1)
    if not game.prize_count[goal]:
        itemise(state, table, network, PAID, seat, goal, points)


@inlined
def _keep_best(
    game: Game, state: State, table: Table, goal: int, network: int, seat: int, points: int
) -> None:
    kind = table.kind[network] if game.goal_take[goal] == BEST_OF_KIND else 0
    if not state.has_best[goal, seat] >> kind & 1 or points > state.best[goal, seat, kind]:
        state.best[goal, seat, kind], state.best_network[goal, seat, kind] = points, network
        state.has_best[goal, seat] |= 1 << kind


@helper
def _pay_for_network(game: Game, state: State, table: Table, goals: int, network: int, player: int) -> None:
    measure_network(game, state, table, network)
    for goal in bits(goals):
        seats = payees(game, state, table, goal, network, player)
        if seats:
            measure_borders(game, state, table, network, goal)
            points = evaluate(game, state, goal)
            for seat in bits(seats):
                _credit(game, state, table, goal, network, seat, points)


@inlined
def _goals_for(game: Game, table: Table, network: int, when: int) -> int:
    """Those that may pay somebody for it."""
    goals = game.goals_of[table.kind[network]] & game.goals_when[when]
    return select(table.followers[network] != 0, goals, goals & ~game.goals_to[TO_FOLLOWERS])


@helper
def _pay_for_tiles(game: Game, state: State, table: Table, when: int, first: int, seat: int) -> None:
    """For those that the seat laid, from this one on."""
    measure_tiles_of(game, state, table, seat, first)
    state.values[TOUCHING] = state.touching
    state.values[MATCHES] = state.matches
    for goal in bits(game.tile_goals & game.goals_when[when]):
        _credit(game, state, table, goal, NO_NETWORK, seat, evaluate(game, state, goal))


@helper
def _pay_for_laying(game: Game, state: State, table: Table) -> None:
    if game.tile_goals & game.goals_when[WHEN_LAID]:
        _pay_for_tiles(game, state, table, WHEN_LAID, table.newest, state.seat)
    first = table.tile_strand[table.newest]
    for index in upto(table.strands - first if game.scored_kinds else 0):
        network = table.network[first + index]
        goals = _goals_for(game, table, network, WHEN_LAID)
        for earlier in upto(index):
            goals *= table.network[first + earlier] != network
        if goals:
            _pay_for_network(game, state, table, goals, network, state.seat)


@inlined
def pay_move_goals(game: Game, state: State, table: Table) -> None:
    if game.goals_when[WHEN_LAID]:
        _pay_for_laying(game, state, table)
    for index in upto(table.closed_count):
        network = table.closed[index]
        goals = _goals_for(game, table, network, WHEN_CLOSED)
        if goals:
            _pay_for_network(game, state, table, goals, network, state.seat)
        if goals & game.goals_to[TO_FOLLOWERS]:
            return_followers(game, state, table, network)


@inlined
def _add_up_best(game: Game, state: State, goal: int) -> None:
    for seat in each(game.players):
        for kind in bits(state.has_best[goal, seat]):
            points, network = state.best[goal, seat, kind], state.best_network[goal, seat, kind]
            state.goal_points[goal, seat] += points
            if not game.prize_count[goal]:
                itemise(state, table_of(state, seat), network, PAID, seat, goal, points)


@inlined
def shared_prize(game: Game, goal: int, ahead: int, level: int) -> int:
    """Return the prize of each of some players who are level, with so many others ahead of them."""
    prizes = 0
    for place in upto(min(level, game.prize_count[goal] - ahead)):
        prizes += game.prizes[goal, ahead + place]
    return prizes // level


@inlined
def _award_prizes(game: Game, state: State, goal: int) -> None:
    """Replace what each seat has scored for a goal by its prize. A seat that has scored nothing gets none."""
    rivals = ahead = 0
    for seat in each(game.players):
        state.standing[seat] = state.goal_points[goal, seat]
        state.goal_points[goal, seat] = 0
        rivals |= (state.standing[seat] > 0) << seat
    while rivals:
        level = highest(state, rivals)
        prize = shared_prize(game, goal, ahead, popcount(level))
        for seat in bits(level):
            state.goal_points[goal, seat] = prize
            itemise(state, table_of(state, seat), NO_NETWORK, PAID, seat, goal, prize)
        ahead += popcount(level)
        rivals ^= level


@inlined
def _list_due(game: Game, table: Table) -> int:
    """Put the networks that may pay at the end in `table.due`, without a branch, and return how many."""
    count = 0
    for strand in upto(table.strands):
        table.due[count] = strand
        count += _goals_for(game, table, strand, AT_END) * (table.network[strand] == strand) != 0
    return count


@helper
def count_end_goals(game: Game, state: State) -> None:
    """Set their `state.goal_points` as if the game ended now."""
    goals = game.goals_when[AT_END]
    for goal in bits(goals):
        for seat in each(game.players):
            state.goal_points[goal, seat] = state.has_best[goal, seat] = 0
    for seat in upto(game.players if goals & game.tile_goals else 0):
        _pay_for_tiles(game, state, table_of(state, seat), AT_END, 0, seat)
    for owner in upto(table_count(game) if goals & ~game.tile_goals else 0):
        table = table_of(state, owner)
        for index in upto(_list_due(game, table)):
            network = table.due[index]
            _pay_for_network(game, state, table, _goals_for(game, table, network, AT_END), network, owner)
    for goal in bits(goals):
        _add_up_best(game, state, goal)
        if game.prize_count[goal]:
            _award_prizes(game, state, goal)


@inlined
def end_goals_term(game: Game, state: State, seat: int) -> int:
    """After `count_end_goals`."""
    points = 0
    for goal in bits(game.goals_when[AT_END] & game.earning):
        points += state.goal_points[goal, seat]
    return points

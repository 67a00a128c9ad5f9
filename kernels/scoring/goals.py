"""What goals pay: after a move, and at the end of the game.

A goal pays its formula's value for each network of some kinds or, if it is a *tile goal*, for tiles. It says
when it pays, to whom, and whether a player takes each payment or only the best. *Prizes* turn its totals into
a ranking, and a *tie-break* is a goal that is counted but earns nothing. Only goals of the game's end can
have prizes or take the best. Sets of goals and of seats have a bit for each. docs/rules.md has the full
account.
"""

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
from ..native.bits import bit_of, popcount, select
from ..native.compiling import helper, inlined
from ..native.loops import bits, each, upto
from ..records import PackedGame, State, Table
from .followers import holders, return_followers
from .formulas import evaluate, measure_borders, measure_network, measure_tiles_of
from .standings import highest


@inlined
def payees(game: PackedGame, state: State, table: Table, goal: int, network: int, player: int) -> int:
    """Return the set of the seats that a goal pays for a network.

    `player` is the seat that TO_PLAYER means: the mover, or at the end the table's owner. Followers and
    builders are paid only if nobody has more of the network's followers or tiles. This overwrites
    `state.standing`.
    """
    to = game.goal_to[goal]
    if to == TO_FOLLOWERS:
        return holders(game, table.followers[network])
    if to == TO_PLAYER:
        return 1 << player
    seats = 0
    if to == TO_BUILDERS:
        for seat in each(game.players):
            state.standing[seat] = table.built[game.builders * network + seat]
            seats |= (state.standing[seat] > 0) << seat
        return highest(state, seats)
    for seat in each(game.players):  # TO_COLOUR
        seats |= (state.colour[seat] == table.kind[network]) << seat
    return seats


@inlined
def _credit(
    game: PackedGame, state: State, table: Table, goal: int, network: int, seat: int, points: int
) -> None:
    """Give a seat a goal's points for a network, or for tiles if that is NO_NETWORK.

    `state.earned` has only what is paid during play, so a tie-break's points and those of the game's end stay
    out of it. A goal that takes the best only remembers the network for now. Tiles have just one payment,
    which is their best.
    """
    if game.goal_take[goal] != EACH and network != NO_NETWORK:
        _keep_best(game, state, table, goal, network, seat, points)
        return
    state.goal_points[goal, seat] += points
    paid_at_once = game.earning & ~game.goals_when[AT_END]
    state.earned[seat] += points * bit_of(paid_at_once, goal)
    if not game.prize_count[goal]:  # or else the journal gets the prize, in place of these points
        itemise(state, table, network, PAID, seat, goal, points)


@inlined
def _keep_best(
    game: PackedGame, state: State, table: Table, goal: int, network: int, seat: int, points: int
) -> None:
    """Remember a network as a seat's best under a goal, or its best of that kind, if none has paid more."""
    kind = table.kind[network] if game.goal_take[goal] == BEST_OF_KIND else 0  # or all share entry 0
    if not bit_of(state.has_best[goal, seat], kind) or points > state.best[goal, seat, kind]:
        state.best[goal, seat, kind] = points
        state.best_network[goal, seat, kind] = network
        state.has_best[goal, seat] |= 1 << kind


@helper
def _pay_for_network(
    game: PackedGame, state: State, table: Table, goals: int, network: int, player: int
) -> None:
    """Pay for one network under a set of goals. `player` is as for `payees`."""
    measure_network(game, state, table, network)
    for goal in bits(goals):
        seats = payees(game, state, table, goal, network, player)
        if seats:
            measure_borders(game, state, table, network, goal)
            points = evaluate(game, state, goal)
            for seat in bits(seats):
                _credit(game, state, table, goal, network, seat, points)


@inlined
def _goals_for(game: PackedGame, table: Table, network: int, when: int) -> int:
    """Return the set of the goals that may pay somebody for a network at one of the times to pay.

    Those that pay followers are left out if it has none, which spares measuring it.
    """
    goals = game.goals_of[table.kind[network]] & game.goals_when[when]
    return select(table.followers[network] != 0, goals, goals & ~game.goals_to[TO_FOLLOWERS])


@helper
def _pay_for_tiles(game: PackedGame, state: State, table: Table, when: int, first: int, seat: int) -> None:
    """Pay a seat for the tiles that it laid from number `first` on, under the tile goals of that time.

    `state.touching` and `state.matches` are those of the last move. A formula may name them only when it is
    about the tile just laid.
    """
    measure_tiles_of(game, state, table, seat, first)
    state.values[TOUCHING] = state.touching
    state.values[MATCHES] = state.matches
    for goal in bits(game.tile_goals & game.goals_when[when]):
        _credit(game, state, table, goal, NO_NETWORK, seat, evaluate(game, state, goal))


@helper
def _pay_for_laying(game: PackedGame, state: State, table: Table) -> None:
    """Pay the goals of `when = laid`: for the new tile, and once for each network that it is part of."""
    if game.tile_goals & game.goals_when[WHEN_LAID]:
        _pay_for_tiles(game, state, table, WHEN_LAID, table.newest, state.seat)
    if not game.scored_kinds:  # then the table keeps no strands
        return
    first_strand = table.tile_strand[table.newest]
    for index in upto(table.strands - first_strand):
        network = table.network[first_strand + index]
        is_paid = False  # for an earlier strand of the same tile
        for earlier in upto(index):
            is_paid |= table.network[first_strand + earlier] == network
        goals = _goals_for(game, table, network, WHEN_LAID)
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
        goals = _goals_for(game, table, network, WHEN_CLOSED)
        if goals:
            _pay_for_network(game, state, table, goals, network, state.seat)
        if goals & game.goals_to[TO_FOLLOWERS]:
            return_followers(game, state, table, network)


@inlined
def _add_up_best(game: PackedGame, state: State, goal: int) -> None:
    """Add each seat's best networks under a goal to its points.

    A goal that takes each payment has remembered none, and gains nothing here.
    """
    for seat in each(game.players):
        for kind in bits(state.has_best[goal, seat]):
            points = state.best[goal, seat, kind]
            network = state.best_network[goal, seat, kind]
            state.goal_points[goal, seat] += points
            if not game.prize_count[goal]:
                itemise(state, table_of(state, seat), network, PAID, seat, goal, points)


@inlined
def shared_prize(game: PackedGame, goal: int, ahead: int, level: int) -> int:
    """Return the prize of each of `level` tied players, who have `ahead` others ahead of them.

    They share the prizes of the places that they fill, rounded down. Places past the last prize add nothing.
    """
    prizes = 0
    for place in upto(min(level, game.prize_count[goal] - ahead)):
        prizes += game.prizes[goal, ahead + place]
    return prizes // level


@inlined
def _award_prizes(game: PackedGame, state: State, goal: int) -> None:
    """Replace each seat's total for a goal by its prize. A seat whose total is not above 0 gets none."""
    contenders = 0
    for seat in each(game.players):
        state.standing[seat] = state.goal_points[goal, seat]
        state.goal_points[goal, seat] = 0
        contenders |= (state.standing[seat] > 0) << seat
    ahead = 0
    while contenders:
        level = highest(state, contenders)
        prize = shared_prize(game, goal, ahead, popcount(level))
        for seat in bits(level):
            state.goal_points[goal, seat] = prize
            itemise(state, table_of(state, seat), NO_NETWORK, PAID, seat, goal, prize)
        ahead += popcount(level)
        contenders ^= level


@inlined
def _list_due(game: PackedGame, table: Table) -> int:
    """Put the networks that may pay at the end in `table.due`, without a branch, and return how many."""
    count = 0
    for strand in upto(table.strands):
        table.due[count] = strand  # it stays only if the count goes up
        names_network = table.network[strand] == strand  # so for just one strand of each network
        count += names_network & (_goals_for(game, table, strand, AT_END) != 0)
    return count


@inlined
def _pay_for_all_networks(game: PackedGame, state: State, owner: int) -> None:
    """Pay what the end of the game pays for the networks on a seat's table."""
    table = table_of(state, owner)
    for index in upto(_list_due(game, table)):
        network = table.due[index]
        _pay_for_network(game, state, table, _goals_for(game, table, network, AT_END), network, owner)


@helper
def count_end_goals(game: PackedGame, state: State) -> None:
    """Set `state.goal_points` of the goals that pay at the end, as if the game ended now.

    It begins from zero, so it may be called at any point of a game, and any number of times.
    """
    goals = game.goals_when[AT_END]
    for goal in bits(goals):
        for seat in each(game.players):
            state.goal_points[goal, seat] = 0
            state.has_best[goal, seat] = 0
    if goals & game.tile_goals:
        for seat in each(game.players):
            _pay_for_tiles(game, state, table_of(state, seat), AT_END, 0, seat)
    if goals & ~game.tile_goals:
        for owner in each(table_count(game)):
            _pay_for_all_networks(game, state, owner)
    for goal in bits(goals):
        _add_up_best(game, state, goal)
        if game.prize_count[goal]:
            _award_prizes(game, state, goal)


@inlined
def end_goals_term(game: PackedGame, state: State, seat: int) -> int:
    """Return a seat's points from the goals that pay at the end. Call it after `count_end_goals`."""
    points = 0
    for goal in bits(game.goals_when[AT_END] & game.earning):
        points += state.goal_points[goal, seat]
    return points

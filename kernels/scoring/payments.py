"""One goal's payment for one subject: who gets it, and whether it is made now or kept for the end.

A *subject* is what a goal pays for: a network, a pattern of tiles, the tile just laid, or a player's tiles.
`network` is NO_NETWORK for all but the first. A goal may pay only for a player's best subject. *Prizes* turn
its totals into a ranking, and a *tie-break* is counted but earns nothing. A *record* is a goal of `laid` or
`closed` that has prizes or takes the best, and so is settled at the end. Sets of goals, of seats and of kinds
have a bit for each.
"""

from ..codes import AT_END, BEST_OF_KIND, EACH, NOBODY, TO_BUILDERS, TO_FOLLOWERS, TO_PLAYER
from ..constants import FORMULAS
from ..events import COUNTED, PAID
from ..formulas.measures import evaluate
from ..formulas.running import work_out
from ..journal import itemise_goal
from ..native.bits import bit_of
from ..native.compiling import helper, inlined
from ..native.loops import bits, each, upto
from ..records import PackedGame, State, Table
from .cards import seats_it_may_pay
from .followers import holders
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


@helper
def pattern_payees(game: PackedGame, state: State, table: Table, goal: int, player: int) -> int:
    """Return `payees` for the pattern that is in focus.

    At the end a shared table has no owner. A goal that then pays the player is about single tiles, and pays
    whoever laid each, who is that tile's only builder.
    """
    has_player = game.own_tables or not bit_of(game.goals_when[AT_END], goal)
    if game.goal_to[goal] == TO_PLAYER and has_player:
        return 1 << player
    for seat in each(game.players):
        state.standing[seat] = 0
    builders = 0
    for index in upto(state.workspace.end[0]):
        builder = table.tile_seat[state.workspace.stack[index]]
        if builder != NOBODY:
            state.standing[builder] += 1
            builders |= 1 << builder
    return highest(state, builders)


@inlined
def _kind_kept(game: PackedGame, table: Table, goal: int, network: int) -> int:
    """Return the entry under which a payment is kept: its kind if each kind has its own best, or else 0."""
    return table.kind[network] if game.goal_take[goal] == BEST_OF_KIND else 0


@inlined
def _keep_best(
    game: PackedGame, state: State, table: Table, goal: int, network: int, seat: int, points: int
) -> None:
    """Keep a payment of the game's end as a seat's best, or its best of that kind, if none has paid more."""
    kind = _kind_kept(game, table, goal, network)
    if not bit_of(state.has_best[goal, seat], kind) or points > state.best[goal, seat, kind]:
        state.best[goal, seat, kind] = points
        state.has_best[goal, seat] |= 1 << kind
        itemise_goal(game, state, table, network, COUNTED, seat, goal, points)


@inlined
def _keep_record(
    game: PackedGame, state: State, table: Table, goal: int, network: int, seat: int, points: int
) -> None:
    """Keep a record's payment for the end: added to the seat's others, or in their place if it is best."""
    record = game.record_number[goal]
    kind = _kind_kept(game, table, goal, network)
    has_earlier = bit_of(state.has_record[record, seat], kind)
    earlier = state.record[record, seat, kind] if has_earlier else 0
    if game.goal_take[goal] == EACH:
        state.record[record, seat, kind] = earlier + points
    elif points > earlier or not has_earlier:
        state.record[record, seat, kind] = points
    else:
        return
    state.has_record[record, seat] |= 1 << kind
    itemise_goal(game, state, table, network, COUNTED, seat, goal, points)


@inlined
def _credit(
    game: PackedGame, state: State, table: Table, goal: int, network: int, seat: int, points: int
) -> None:
    """Give a seat a goal's points for a subject, or keep them for the end.

    `state.earned` has only what is paid during play, so a tie-break's points and those of the game's end stay
    out of it. At the end a player's tiles have just one payment, which is their best.
    """
    if FORMULAS and bit_of(game.record_goals, goal):
        _keep_record(game, state, table, goal, network, seat, points)
    elif game.goal_take[goal] != EACH and not bit_of(game.tile_goals, goal):
        _keep_best(game, state, table, goal, network, seat, points)
    else:
        state.goal_points[goal, seat] += points
        state.earned[seat] += points * bit_of(game.earning & ~game.end_goals, goal)
        event = COUNTED if game.prize_count[goal] else PAID  # a prize will take the place of these points
        itemise_goal(game, state, table, network, event, seat, goal, points)


@inlined
def pay_seats(game: PackedGame, state: State, table: Table, goal: int, network: int, seats: int) -> None:
    """Pay a set of seats under a goal, for the subject that is measured and, with FORMULAS, in focus.

    Only with FORMULAS can the amount depend on the seat. A secret card with prizes ranks every seat, so its
    other payees are left out only when the prizes are given.
    """
    if FORMULAS:
        if not game.prize_count[goal]:
            seats &= seats_it_may_pay(game, state, goal)
        for seat in bits(seats):
            _credit(game, state, table, goal, network, seat, work_out(game, state, table, goal, seat))
    else:
        points = evaluate(game, state, goal)
        for seat in bits(seats):
            _credit(game, state, table, goal, network, seat, points)

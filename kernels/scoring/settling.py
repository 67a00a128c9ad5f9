"""What goals come to at the end of the game: each player's best, the records and the prizes.

The *end goals* are those of `when = end`, and the *records*, whose payments were kept during play. A goal may
pay only a player's best payment, or their best of each kind. *Prizes* turn its totals into a ranking. Sets of
goals, of seats and of kinds have a bit for each.
"""

from ..board.cells import table_of
from ..codes import AT_END
from ..constants import FORMULAS
from ..events import SETTLED
from ..formulas.words import freeze_scores
from ..journal import NO_NETWORK, itemise
from ..native.bits import bit_of, popcount
from ..native.compiling import helper, inlined
from ..native.loops import bits, each, upto
from ..records import PackedGame, State
from .cards import in_play, seats_it_may_pay
from .goals import pay_end_goals
from .standings import highest


@inlined
def _recall_record(game: PackedGame, state: State, goal: int) -> None:
    """Take what a record has kept as the best payments of its goal."""
    record = game.record_number[goal]
    for seat in each(game.players):
        state.has_best[goal, seat] = state.has_record[record, seat]
        for kind in bits(state.has_record[record, seat]):
            state.best[goal, seat, kind] = state.record[record, seat, kind]


@inlined
def _add_up_best(game: PackedGame, state: State, goal: int) -> None:
    """Add each seat's best payments under a goal to its points. A goal that has kept none gains nothing."""
    for seat in each(game.players):
        for kind in bits(state.has_best[goal, seat]):
            points = state.best[goal, seat, kind]
            state.goal_points[goal, seat] += points
            if not game.prize_count[goal]:
                itemise(state, table_of(state, seat), NO_NETWORK, SETTLED, seat, goal, points)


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
    """Replace each seat's total for a goal by its prize.

    A seat whose total is not above 0 gets none. Under a secret card all are ranked, and only its holder paid.
    """
    contenders = 0
    for seat in each(game.players):
        state.standing[seat] = state.goal_points[goal, seat]
        state.goal_points[goal, seat] = 0
        contenders |= (state.standing[seat] > 0) << seat
    ahead = 0
    while contenders:
        level = highest(state, contenders)
        prize = shared_prize(game, goal, ahead, popcount(level))
        for seat in bits(level & seats_it_may_pay(game, state, goal)):
            state.goal_points[goal, seat] = prize
            itemise(state, table_of(state, seat), NO_NETWORK, SETTLED, seat, goal, prize)
        ahead += popcount(level)
        contenders ^= level


@helper
def settle_goals(game: PackedGame, state: State, goals: int) -> None:
    """Set `state.goal_points` of a set of end goals, as if the game ended now.

    It begins from zero, so it may be called at any point of a game, and any number of times.
    """
    if FORMULAS:
        freeze_scores(game, state)
    for goal in bits(goals):
        for seat in each(game.players):
            state.goal_points[goal, seat] = 0
            state.has_best[goal, seat] = 0
    pay_end_goals(game, state, in_play(game, state, goals & game.goals_when[AT_END]))
    for goal in bits(goals):
        if FORMULAS and bit_of(game.record_goals, goal):
            _recall_record(game, state, goal)
        _add_up_best(game, state, goal)
        if game.prize_count[goal]:
            _award_prizes(game, state, goal)


@helper
def preview_goal(game: PackedGame, state: State, goal: int, viewer: int) -> None:
    """Set `workspace.would_pay` to what one goal would have paid each seat if the game ended now.

    A card counts as turned up, so the result gives away nothing of who holds it. The game and the journal are
    left as they were, but whatever was measured, in focus or listed is lost. Where each has their own table
    and no prize compares them, only the `viewer`'s is scored.
    """
    would_pay = state.workspace.would_pay
    itemised = state.itemised
    cards_up = state.cards_up
    for seat in each(game.players):
        would_pay[seat] = state.goal_points[goal, seat]
    state.itemised = False
    state.cards_up |= game.cards & 1 << goal
    if game.own_tables and not game.prize_count[goal]:
        state.workspace.skipped_tables = ~(1 << viewer)
    settle_goals(game, state, game.end_goals & 1 << goal)
    state.workspace.skipped_tables = 0
    state.itemised = itemised
    state.cards_up = cards_up
    for seat in each(game.players):  # the swap also puts the game's own points back
        would_pay[seat], state.goal_points[goal, seat] = state.goal_points[goal, seat], would_pay[seat]


@inlined
def end_goals_term(game: PackedGame, state: State, seat: int) -> int:
    """Return a seat's points from the end goals. Call it after `settle_goals`."""
    points = 0
    for goal in bits(game.end_goals & game.earning):
        points += state.goal_points[goal, seat]
    return points

"""The sum of a score's terms, and who wins."""

from ..codes import EARLIER_SEAT, LATER_SEAT
from ..constants import EXTRAS, NETWORKS
from ..native.bits import lowest_bit, select
from ..native.compiling import helper, inlined
from ..native.loops import bits, each, upto
from ..records import Game, State
from .goals import count_end_goals, end_goals_term
from .knots import knots_term
from .ropes import rope_length, rope_term
from .standings import highest


@helper
def count_scores(game: Game, state: State) -> None:
    """Set `state.score` as if the game ended now."""
    if EXTRAS and game.goals:
        count_end_goals(game, state)
    for seat in each(game.players):
        score = game.bonuses[seat] + state.earned[seat] - game.hand_penalty * state.hand_size[seat]
        if NETWORKS:
            score += rope_term(game, state, seat) + knots_term(game, state)
        if EXTRAS:
            score += end_goals_term(game, state, seat)
        state.score[seat] = score


@helper
def find_leaders(game: Game, state: State, guess_worth: int) -> int:
    """The seats that are level at the top, a bit for each, with a right guess worth 1 or 0."""
    for seat in each(game.players):
        state.standing[seat] = state.score[seat] - (1 - guess_worth) * state.right_guesses[seat]
    leaders = highest(state, (1 << game.players) - 1)
    if NETWORKS and game.rope_breaks_ties:
        for seat in bits(leaders):
            state.standing[seat] = rope_length(game, state, seat)
        leaders = highest(state, leaders)
    for place in upto(game.tie_breaks if EXTRAS else 0):
        for seat in bits(leaders):
            state.standing[seat] = state.goal_points[game.tie_break[place], seat]
        leaders = highest(state, leaders)
    return leaders


@inlined
def settle_tie(game: Game, leaders: int) -> int:
    if game.ties == EARLIER_SEAT:
        return leaders & -leaders
    while game.ties == LATER_SEAT and leaders & leaders - 1:
        leaders &= leaders - 1
    return leaders


@inlined
def winning_margin(game: Game, state: State, winners: int) -> int:
    """0 for one player."""
    winner, margin = lowest_bit(winners), 1 << 62
    for seat in each(game.players):
        margin = min(margin, select(seat == winner, margin, state.score[winner] - state.score[seat]))
    return margin if game.players > 1 else 0

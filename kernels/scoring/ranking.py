"""The sum of a score's terms, and who wins.

A set of seats is a word with a bit for each. `highest` narrows such a set to those with the most in
`state.standing`, which is scratch space.
"""

from ..codes import EARLIER_SEAT, LATER_SEAT
from ..constants import EXTRAS, NETWORKS
from ..native.bits import LEAST_WORD, first_bits, highest_bit, lowest_bit, select
from ..native.compiling import helper, inlined
from ..native.loops import bits, each, upto
from ..records import PackedGame, State
from .knots import knots_term
from .ropes import rope_length, rope_term
from .settling import end_goals_term, settle_goals
from .standings import highest


@helper
def count_scores(game: PackedGame, state: State) -> None:
    """Set `state.score` as if the game ended now.

    `state.earned` is what moves have paid. Each other term is 0 under a scoring that lacks it, so one sum
    serves all.
    """
    if EXTRAS and game.goals:
        settle_goals(game, state, game.end_goals)
    for seat in each(game.players):
        score = game.bonuses[seat] + state.earned[seat] - game.hand_penalty * state.hand_size[seat]
        if NETWORKS:
            score += rope_term(game, state, seat) + knots_term(game, state)
        if EXTRAS:
            score += end_goals_term(game, state, seat)
        state.score[seat] = score


@helper
def find_leaders(game: PackedGame, state: State, guesses_count: bool) -> int:
    """Return the set of the seats that are level at the top after any tie-breaks.

    Call it after `count_scores`. Unless `guesses_count`, the points for right guesses are left out.
    """
    for seat in each(game.players):
        uncounted = 0 if guesses_count else state.right_guesses[seat]
        state.standing[seat] = state.score[seat] - uncounted
    leaders = highest(state, first_bits(game.players))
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
def settle_tie(game: PackedGame, leaders: int) -> int:
    """Return the set of winners: the earliest of a set of leaders, the latest, or all, as `ties` says."""
    if game.ties == EARLIER_SEAT:
        return 1 << lowest_bit(leaders)
    if game.ties == LATER_SEAT:
        return 1 << highest_bit(leaders)
    return leaders


@inlined
def winning_margin(game: PackedGame, state: State, winners: int) -> int:
    """Return a winner's score less the best of the others', or 0 for a lone player.

    Winners have equal scores, so any one of them will do, and a shared win has a margin of 0.
    """
    if game.players == 1:
        return 0
    return lead_of(game, state, lowest_bit(winners))


@inlined
def lead_of(game: PackedGame, state: State, seat: int) -> int:
    """Return a seat's score less that of its best rival. There must be one."""
    best_rival = LEAST_WORD
    for rival in each(game.players):
        best_rival = max(best_rival, select(rival == seat, LEAST_WORD, state.score[rival]))
    return state.score[seat] - best_rival

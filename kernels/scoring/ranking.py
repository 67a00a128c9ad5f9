"""The sum of a score's terms, and who wins."""

from ...games.limits import MAX_TILES
from ..constants import NETWORKS
from ..native.bits import lowest_bit, select
from ..native.compiling import helper, inlined
from ..native.loops import each
from ..records import EARLIER_SEAT, LATER_SEAT, Game, State
from .knots import knots_term
from .ropes import rope_length, rope_term


@helper
def count_scores(game: Game, state: State) -> None:
    """Set `state.score` as if the game ended now."""
    for seat in each(game.players):
        score = game.bonuses[seat] + state.earned[seat] - game.hand_penalty * state.hand_size[seat]
        if NETWORKS:
            score += rope_term(game, state, seat) + knots_term(game, state)
        state.score[seat] = score


@helper
def find_leaders(game: Game, state: State, guess_worth: int) -> int:
    """The seats that are level at the top, a bit for each, with a right guess worth 1 or 0."""
    leaders = best = 0
    for seat in each(game.players):
        rank = (state.score[seat] - (1 - guess_worth) * state.right_guesses[seat]) * (MAX_TILES + 1)
        if NETWORKS and game.rope_breaks_ties:
            rank += rope_length(game, state, seat)
        ahead = (seat == 0) | (rank > best)
        leaders = select(ahead, 1 << seat, leaders | (rank == best) << seat)
        best = select(ahead, rank, best)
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

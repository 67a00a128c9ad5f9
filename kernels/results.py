"""Writing a finished game's row.

`records/rows.py` says what each column holds. Sets, such as that of the winners, have a bit for each seat.
"""

from .codes import LONGEST_ROPE, WHOLE_WIN
from .constants import EXTRAS, FORMULAS, NETWORKS
from .native.bits import bit_of, popcount
from .native.compiling import helper
from .native.loops import each, upto
from .records import PackedGame, Rows, State
from .scoring.knots import aim_met
from .scoring.ranking import count_scores, find_leaders, settle_tie, winning_margin
from .scoring.ropes import rope_length


@helper
def write_row(game: PackedGame, state: State, rows: Rows) -> None:
    """Score a game that is over, and write it as the next of the rows."""
    row = rows.played
    count_scores(game, state)
    rows.turns[row] = state.turns
    rows.tiles_laid[row] = state.laid
    rows.stuck_turns[row] = state.stuck_turns
    rows.cause[row] = state.cause
    rows.winners[row] = settle_tie(game, find_leaders(game, state, True))  # with the points for guesses
    rows.margin[row] = winning_margin(game, state, rows.winners[row])
    for seat in each(game.players):
        rows.scores[seat, row] = state.score[seat]
    # A game counts once for a design, however many copies it discards. `last_discarded` is 1 + the last row
    # that counted, and so passes `row` only once this game has.
    for discard in upto(state.discards):
        design = state.discarded[discard]
        is_first_in_game = rows.last_discarded[design] <= row
        rows.discarded_in[design] += is_first_in_game
        rows.last_discarded[design] = row + 1
    if NETWORKS:
        _write_terms(game, state, rows, row)
    if EXTRAS:
        _write_extras(game, state, rows, row)
    if FORMULAS:
        rows.extra_turns[row] = state.extra_turns
        rows.cards_up[row] = state.cards_up
        for seat in each(game.players):
            rows.cards_held[seat, row] = state.cards_held[seat]


@helper
def _write_terms(game: PackedGame, state: State, rows: Rows, row: int) -> None:
    """Write the parts of the score that come from colours, knots and points."""
    tiles_held = 0
    right_guesses = 0
    for seat in each(game.players):
        tiles_held += state.hand_size[seat]
        right_guesses += state.right_guesses[seat]
        if game.colours:
            rows.colours[seat, row] = state.colour[seat]
        if game.scoring == LONGEST_ROPE:
            rows.ropes[seat, row] = rope_length(game, state, seat)
    if game.guesses:
        rows.right_guesses[row] = right_guesses
        # Who would have won without the points for guesses.
        rows.winners_unguessed[row] = settle_tie(game, find_leaders(game, state, False))
    rows.aim[row] = aim_met(game, state)
    rows.tile_points[row] = state.earned_by_tiles
    rows.match_points[row] = state.earned_by_matches
    rows.close_points[row] = state.earned_by_closes
    rows.penalty_points[row] = -game.hand_penalty * tiles_held


@helper
def _write_extras(game: PackedGame, state: State, rows: Rows, row: int) -> None:
    """Write what the goals paid, how followers were used, and how each place of a draft ended."""
    for goal in upto(game.goals):
        for seat in each(game.players):
            rows.goal_points[goal, seat, row] = state.goal_points[goal, seat]
    rows.discards[row] = state.discards
    rows.followers_placed[row] = state.followers_placed
    rows.lays_without_follower[row] = state.lays_without_follower
    for place in upto(game.line):
        wins = 0
        scores = 0
        for tile in range(place, state.shown, game.line):  # the tile at this place of each line
            wins += bit_of(rows.winners[row], state.drafter[tile])
            scores += state.score[state.drafter[tile]]
        # Winners share a win, which is WHOLE_WIN parts so that every share is a whole number.
        rows.place_wins[place, row] = wins * (WHOLE_WIN // popcount(rows.winners[row]))
        rows.place_scores[place, row] = scores

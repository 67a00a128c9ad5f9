"""The kernel functions that Python calls."""

from .board.cells import clear_table, table_of
from .board.legality import list_moves_of
from .board.placement import place_tile
from .bots import lookahead
from .codes import DEALING, LONGEST_ROPE, OVER, UNDECIDED, WHOLE_WIN
from .constants import EXTRAS, NETWORKS
from .dealing import copy_state, deal
from .decisions import chooser
from .driver import SLOW_BOT, ask_quick_bot, play_on
from .native.bits import popcount
from .native.compiling import helper
from .native.loops import each, upto
from .records import Game, Rows, State, Table
from .scoring.knots import aim_met
from .scoring.ranking import count_scores, find_leaders, settle_tie, winning_margin
from .scoring.ropes import rope_length
from .watching import note_ending


@helper
def _write_row(game: Game, state: State, rows: Rows) -> None:
    row = rows.played
    count_scores(game, state)
    rows.turns[row] = state.turns
    rows.tiles_laid[row] = state.laid
    rows.stuck_turns[row] = state.stuck_turns
    rows.cause[row] = state.cause
    rows.winners[row] = settle_tie(game, find_leaders(game, state, 1))
    rows.margin[row] = winning_margin(game, state, rows.winners[row])
    for seat in each(game.players):
        rows.scores[seat, row] = state.score[seat]
    for discard in upto(state.discards):
        design = state.discarded[discard]
        rows.discarded_in[design] += rows.last_discarded[design] <= row
        rows.last_discarded[design] = row + 1
    if NETWORKS:
        _write_terms(game, state, rows, row)
    if EXTRAS:
        _write_extras(game, state, rows, row)


@helper
def _write_terms(game: Game, state: State, rows: Rows, row: int) -> None:
    held = right_guesses = 0
    for seat in each(game.players):
        held += state.hand_size[seat]
        right_guesses += state.right_guesses[seat]
        if game.colours:
            rows.colours[seat, row] = state.colour[seat]
        if game.scoring == LONGEST_ROPE:
            rows.ropes[seat, row] = rope_length(game, state, seat)
    if game.guesses:
        rows.right_guesses[row] = right_guesses
        rows.winners_unguessed[row] = settle_tie(game, find_leaders(game, state, 0))
    rows.aim[row] = aim_met(game, state)
    rows.tile_points[row] = state.earned_by_tiles
    rows.match_points[row] = state.earned_by_matches
    rows.close_points[row] = state.earned_by_closes
    rows.penalty_points[row] = -game.hand_penalty * held


@helper
def _write_extras(game: Game, state: State, rows: Rows, row: int) -> None:
    for goal in upto(game.goals):
        for seat in each(game.players):
            rows.goal_points[goal, seat, row] = state.goal_points[goal, seat]
    rows.discards[row] = state.discards
    rows.followers_placed[row] = state.followers_placed
    rows.lays_without_follower[row] = state.lays_without_follower
    for place in upto(game.line):
        wins = scores = 0
        for tile in range(place, state.shown, game.line):
            wins += rows.winners[row] >> state.drafter[tile] & 1
            scores += state.score[state.drafter[tile]]
        rows.place_wins[place, row] = wins * (WHOLE_WIN // popcount(rows.winners[row]))
        rows.place_scores[place, row] = scores


@helper
def ask(game: Game, state: State, rollout: State) -> int:
    """The answer of the bot in the seat that the game waits for."""
    if state.bots[chooser(state)] == SLOW_BOT:
        return lookahead.choose(game, state, rollout)
    return ask_quick_bot(state.bots[chooser(state)], game, state)


@helper
def play(game: Game, state: State, rollout: State, rows: Rows) -> None:
    """Play the batch's games. It returns sooner for the journal to be read; call it again to go on."""
    while rows.played < rows.wanted and not state.halted:
        if state.choice == DEALING:
            deal(game, state, rows.seed, rows.first + rows.played)
        elif state.decision == UNDECIDED:
            state.decision = ask(game, state, rollout)
        play_on(game, state)
        if state.choice == OVER:
            _write_row(game, state, rows)
            rows.played += 1
            state.choice = DEALING
            if state.watched:
                note_ending(game, state)
        if state.watched and state.events >= state.pause_at:
            return


@helper
def list_moves(game: Game, state: State, design: int) -> int:
    return list_moves_of(game, state, table_of(state, state.seat), design, state.turn_kinds)


@helper
def lay_out(game: Game, table: Table, state: State, tiles: int) -> None:
    """Make a table of the orientations and cells that `state.listed` holds, one after the other."""
    clear_table(game, table)
    for tile in upto(tiles):
        place_tile(game, table, state.listed[2 * tile + 1], state.listed[2 * tile])


ENTRIES = (play, ask, list_moves, lay_out, copy_state)

"""The loop that asks each seat's bot and plays its answer, game after game."""

from importlib import import_module

from .board.legality import count_moves, list_moves_of
from .dealing import deal
from .journal import OFFERED, note, note_ending
from .native.compiling import by_number, entry, helper, inlined, rare
from .native.loops import each, upto
from .records import (
    DEALING,
    KNOTS_TIED,
    LONGEST_ROPE,
    OVER,
    POINTS,
    UNDECIDED,
    Game,
    Rows,
    State,
)
from .scoring import aim_met, count_scores, find_leaders, rope_length, settle_tie, winning_margin
from .turns import advance, apply, chooser, is_laying, may_decline

# Each names a module in bots/. A seat's bot is its index here.
QUICK_BOTS = ("random", "greedy", "casual")

_choose = by_number([import_module(f".bots.{name}", __package__).choose for name in QUICK_BOTS])


@rare
def _note_offer(game: Game, state: State) -> None:
    moves = 0
    for block in each(game.blocks):
        for slot in upto(state.open_count if state.holds[block, state.seat] else 0):
            moves += count_moves(state, block, slot)
    note(state, OFFERED, state.seat, moves, may_decline(state))


@inlined
def play_on(game: Game, state: State) -> None:
    """Play until the game is over, or until Python must look at it or decide."""
    decision, state.decision = state.decision, UNDECIDED
    while True:
        if state.choice != DEALING:
            if decision == UNDECIDED:
                decision = _choose(state.bots[chooser(state)], game, state)
            apply(game, state, decision)
            decision = UNDECIDED
        advance(game, state)
        if state.choice == OVER:
            return
        if state.watched:
            if is_laying(state):
                _note_offer(game, state)
            if state.events >= state.pause_at:
                return
        if state.budgets[chooser(state)]:
            return


@helper
def _write_row(game: Game, state: State, rows: Rows) -> None:
    row = rows.played
    count_scores(game, state)
    rows.turns[row] = state.turns
    rows.tiles_laid[row] = state.tiles - 1
    rows.stuck_turns[row] = state.stuck_turns
    rows.cause[row] = state.cause
    rows.winners[row] = settle_tie(game, find_leaders(game, state, 1))
    rows.margin[row] = winning_margin(game, state, rows.winners[row])
    earned = held = right_guesses = 0
    for seat in each(game.players):
        rows.scores[seat, row] = state.score[seat]
        earned += state.earned[seat]
        held += state.hand_size[seat]
        right_guesses += state.right_guesses[seat]
        if game.scoring == LONGEST_ROPE:
            rows.colours[seat, row] = state.colour[seat]
            rows.ropes[seat, row] = rope_length(game, state, state.colour[seat])
    for discard in upto(state.discards):
        design = state.discarded[discard]
        rows.discarded_in[design] += rows.last_discarded[design] <= row
        rows.last_discarded[design] = row + 1
    if game.guesses:
        rows.right_guesses[row] = right_guesses
        rows.winners_unguessed[row] = settle_tie(game, find_leaders(game, state, 0))
    if game.scoring == KNOTS_TIED:
        rows.aim[row] = aim_met(game, state)
    if game.scoring == POINTS:
        rows.tile_points[row] = earned - state.earned_by_matches - state.earned_by_closes
        rows.match_points[row] = state.earned_by_matches
        rows.close_points[row] = state.earned_by_closes
        rows.penalty_points[row] = -game.hand_penalty * held


@entry
def play(game: Game, state: State, rows: Rows) -> None:
    """Play the batch's games. It may return sooner, at a choice or between games; call it again to go on."""
    while rows.played < rows.wanted and not state.halted:
        if state.choice == DEALING:
            deal(game, state, rows.seed, rows.first + rows.played)
        # Both calls are the same, but LLVM drops every loop over blocks from its copy of the first.
        if game.blocks == 1:
            play_on(game, state)
        else:
            play_on(game, state)
        if state.choice != OVER:
            return
        _write_row(game, state, rows)
        rows.played += 1
        state.choice = DEALING
        if state.watched:
            note_ending(game, state)
            if state.events >= state.pause_at:
                return


@entry
def list_moves(state: State, design: int) -> int:
    return list_moves_of(state, design)

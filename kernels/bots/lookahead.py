"""The `lookahead` bot draws the hidden tiles and colours at random, and plays its best few ideas out.

Its ideas are those of `trained`. Its rollouts are games of greedy players in a second state. With rivals they
stop after some rounds, since what comes later adds more luck than news.
"""

from ..codes import AIM_POINTS, GUESS, POINTS
from ..constants import NETWORKS
from ..dealing import copy_state
from ..driver import play_on
from ..hands import add_to_hand, empty_hand, return_to_pile, take_from_pile
from ..native.bits import popcount, select
from ..native.compiling import helper, inlined
from ..native.loops import each, upto
from ..records import Game, State
from ..records.sizes import SHORTLIST
from ..rng import roll_below, seed_streams
from ..scoring.knots import aim_met
from ..scoring.ranking import count_scores, find_leaders, settle_tie
from ..scoring.ropes import draw_colour
from . import greedy
from .appraisal import search
from .shortlist import DICE, file_at
from .unseen import colours_are_public, count_unseen, sees_hand

_HORIZON, _POINTS_HORIZON = 24, 7  # rounds; under `points` a move shows its worth sooner
_TRUST = 6  # the trained weights' opinion of an idea counts as this many rollouts
_TURNS_A_ROLLOUT = 30  # the most that it spends on average, so that long rollouts are fewer
_SETTING_UP = 4  # what a rollout costs besides its turns, in turns
_WIN = 1 << 16


@helper
def _list_unseen(game: Game, state: State) -> None:
    count_unseen(game, state)
    state.unseen_count = 0
    for design in upto(game.designs):
        for _ in upto(state.unseen[design]):
            state.unseen_tiles[state.unseen_count] = design
            state.unseen_count += 1


@helper
def determinize(game: Game, state: State, rollout: State, chance: int) -> None:
    """Make `rollout`, which has gone on from `state`, look the same to the mover. `chance` deals it."""
    copy_state(game, state, rollout, 1)
    seed_streams(rollout, chance, 0)
    rollout.pile_size = state.unseen_count
    for index in range(state.unseen_count):
        rollout.pile[index] = state.unseen_tiles[index]
    for seat in each(game.players):
        if not sees_hand(game, state, seat):
            empty_hand(game, rollout, seat)
            for _ in upto(state.hand_size[seat]):
                add_to_hand(rollout, seat, take_from_pile(rollout))
    while rollout.pile_size > state.pile_size - state.market_size:  # set aside, or discarded unseen
        take_from_pile(rollout)
    while rollout.pile_size < state.pile_size:
        return_to_pile(rollout, state.pile[rollout.pile_size])
    if NETWORKS and game.colours and not colours_are_public(game, state):
        others = game.every_colour ^ 1 << state.colour[state.seat]
        for seat in each(game.players):
            if seat != state.seat:
                others = draw_colour(rollout, seat, others)
    rounds = _POINTS_HORIZON if game.scoring == POINTS else _HORIZON
    horizon = state.turns + rounds * game.players - (state.turns > 0)
    if game.players > 1 and not 0 <= state.last_turn < horizon:
        rollout.last_turn = horizon


@inlined
def _safe_lead(state: State, seat: int) -> int:
    """One that is half as good as a win, in a game that goes on."""
    return 4 + abs(state.score[seat]) // 8


@helper
def _play_out(game: Game, rollout: State, decision: int) -> int:
    """What comes of it for the mover. A lead counts for less the larger it is, and at the end it is a win."""
    seat, rollout.decision = rollout.seat, decision
    play_on(game, rollout)
    count_scores(game, rollout)
    if game.players == 1:
        return rollout.score[0] + AIM_POINTS * (NETWORKS and aim_met(game, rollout))
    lead, winners = 1 << 40, settle_tie(game, find_leaders(game, rollout, 1))
    for rival in each(game.players):
        lead = min(lead, select(rival == seat, lead, rollout.score[seat] - rollout.score[rival]))
    if lead == 0 and popcount(winners) == 1:  # by a tie-break
        lead = 2 * (winners >> seat & 1) - 1
    is_cut_short = rollout.turns == rollout.last_turn != game.rounds * game.players
    safe_lead = _safe_lead(rollout, seat) if is_cut_short else 1
    return _WIN * lead // (abs(lead) + safe_lead)


@inlined
def _try_ideas(game: Game, state: State, rollout: State, ideas: int) -> int:
    """Play each out once, on the same deal so that luck cancels. Returns the cost, in turns."""
    chance, cost = roll_below(state, 1 << 62), 0
    for idea in each(ideas):
        determinize(game, state, rollout, chance)
        state.shortlist_worth[idea] += _play_out(game, rollout, state.shortlist[idea])
        cost += _SETTING_UP + rollout.turns - state.turns
    return cost


@inlined
def _prepare(game: Game, state: State, rollout: State) -> None:
    """Get ready for rollouts, and put the shortlist's worths on the scale of theirs."""
    _list_unseen(game, state)
    copy_state(game, state, rollout, 0)
    count_scores(game, rollout)
    point = _WIN // _safe_lead(rollout, state.seat) if game.players > 1 else 1
    for idea in each(state.shortlisted):
        state.shortlist_worth[idea] = state.shortlist_worth[idea] // DICE * _TRUST * point // search.POINT


@helper
def choose(game: Game, state: State, rollout: State) -> int:
    """Spend the seat's budget in rounds, after each of which the worse half of the ideas is dropped."""
    if state.choice == GUESS:
        return greedy.choose(game, state)
    budget = state.budgets[state.seat]
    search.rank(game, state, min(SHORTLIST, max(budget // 4, min(budget, 2))))
    ideas, rounds = state.shortlisted, 0
    while 1 << rounds < ideas:
        rounds += 1
    if rounds:
        _prepare(game, state, rollout)
    for _ in upto(rounds):
        rollouts = turns = 0
        while rounds * rollouts < budget and rounds * turns < budget * _TURNS_A_ROLLOUT and not state.halted:
            rollouts, turns = rollouts + ideas, turns + _try_ideas(game, state, rollout, ideas)
        for idea in upto(ideas):  # an insertion sort, in which equals keep their order
            file_at(state, idea, state.shortlist[idea], state.shortlist_worth[idea])
        ideas = (ideas + 1) // 2
    return state.shortlist[0]

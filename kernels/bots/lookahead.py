"""The `lookahead` bot draws the hidden tiles, colours and cards at random, and plays its best ideas out.

That is determinized Monte Carlo search, with sequential halving. Its *ideas* are the answers that `trained`
rates best, in `mind.shortlist`. A *rollout* is a game of greedy players from here on, in a second state. With
rivals it stops after some rounds, since later turns add more noise than information. The seat's *budget* is
the number of rollouts for one choice.
"""

from ..codes import AIM_POINTS, GUESS, NO_TURN_LIMIT, POINTS
from ..constants import FORMULAS, NETWORKS
from ..dealing import copy_state
from ..driver import play_on
from ..hands import add_to_hand, empty_hand, return_to_pile, take_from_pile
from ..native.bits import bit_of, popcount
from ..native.compiling import helper, inlined
from ..native.loops import each, upto
from ..records import Mind, PackedGame, State
from ..records.sizes import SHORTLIST
from ..rng import roll_below, seed_streams
from ..rounds import ordinary_turns
from ..scoring.cards import draw_cards
from ..scoring.knots import aim_met
from ..scoring.ranking import count_scores, find_leaders, lead_of, settle_tie
from ..scoring.ropes import draw_colour
from .appraisal import search
from .guessing import guess
from .shortlist import TIE_DICE, insert_by_worth
from .unseen import colours_are_public, count_unseen, hide_hands_and_cards, sees_hand

_HORIZON = 24  # the rounds of a rollout
_POINTS_HORIZON = 7  # the same under `points`, where a move shows its worth sooner
_TRUST = 6  # the trained weights' opinion of an idea counts as this many rollouts
_ROLLOUTS_AN_IDEA = 4  # of the budget, for each idea; with fewer, luck would pick among the ideas
_TURNS_A_ROLLOUT = 30  # the turns allowed for each rollout of the budget, so that long rollouts are fewer
_SETTING_UP = 4  # what a rollout costs besides its turns, in turns
_WIN = 1 << 16  # the worth of a rollout that is won by far

# In an unfinished game, a lead of _SAFE_POINTS plus the score over _SAFE_PART is half as good as a win.
_SAFE_POINTS = 4
_SAFE_PART = 8


@helper
def _list_unseen(game: PackedGame, state: State) -> None:
    """Put a design for each tile whose place the mover does not know in `mind.unseen_list`."""
    mind = state.mind
    count_unseen(game, state)
    mind.unseen_tiles = 0
    for design in upto(game.designs):
        for _ in upto(mind.unseen[design]):
            mind.unseen_list[mind.unseen_tiles] = design
            mind.unseen_tiles += 1


@inlined
def _redeal_unseen(game: PackedGame, state: State, rollout: State) -> None:
    """Deal the unseen tiles at random to the rollout's hidden hands and pile. Its market stays as it is.

    The market is the end of the pile. So the pile is first built from hidden tiles alone, and the real market
    is then put back on its end.
    """
    rollout.pile_size = state.mind.unseen_tiles
    for index in range(rollout.pile_size):
        rollout.pile[index] = state.mind.unseen_list[index]
    for seat in each(game.players):
        if not sees_hand(game, state, seat):
            empty_hand(game, rollout, seat)
            for _ in upto(state.hand_size[seat]):
                add_to_hand(rollout, seat, take_from_pile(rollout))
    # The rest were set aside, or discarded unseen.
    while rollout.pile_size > state.pile_size - state.market_size:
        take_from_pile(rollout)
    while rollout.pile_size < state.pile_size:
        return_to_pile(rollout, state.pile[rollout.pile_size])


@inlined
def _redeal_cards(game: PackedGame, state: State, rollout: State) -> None:
    """Deal the rivals new secret cards, from those that are neither turned up nor the mover's."""
    deck = game.cards ^ state.cards_up ^ state.cards_held[state.seat]
    for seat in each(game.players):
        if seat != state.seat:
            rollout.cards_held[seat] = draw_cards(rollout, deck, game.secret_cards)
            deck ^= rollout.cards_held[seat]


@inlined
def _set_horizon(game: PackedGame, state: State, rollout: State) -> None:
    """End a rollout some rounds from the start of this turn, unless the game has an earlier limit."""
    rounds = _POINTS_HORIZON if game.scoring == POINTS else _HORIZON
    # The count includes this turn, if it has begun.
    horizon = max(ordinary_turns(state) - 1, 0) + rounds * game.players
    if state.turn_limit == NO_TURN_LIMIT or horizon <= state.turn_limit:
        rollout.turn_limit = horizon


@helper
def _determinize(game: PackedGame, state: State, rollout: State, deal: int) -> None:
    """Reset `rollout` to `state`, and draw afresh all that the mover cannot see.

    `rollout` must be a copy of `state`, which may have been played on since. `deal` seeds the hidden tiles,
    the secret colours and cards, and the players' dice.
    """
    copy_state(game, state, rollout, 1)  # 1: only the tiles laid since the last copy need taking up
    seed_streams(rollout, deal, 0)
    _redeal_unseen(game, state, rollout)
    if NETWORKS and game.colours and not colours_are_public(game, state):
        colours_left = game.every_colour ^ (1 << state.colour[state.seat])
        for seat in each(game.players):
            if seat != state.seat:
                colours_left = draw_colour(rollout, seat, colours_left)
    if FORMULAS and game.cards:
        _redeal_cards(game, state, rollout)
    if game.players > 1:
        _set_horizon(game, state, rollout)


@inlined
def _safe_lead(state: State, seat: int) -> int:
    """Return the lead that is half as good as a win for a seat, in an unfinished game."""
    return _SAFE_POINTS + abs(state.score[seat]) // _SAFE_PART


@helper
def _play_out(game: PackedGame, rollout: State, decision: int) -> int:
    """Play a rollout from this decision, and return its worth to the mover.

    For a lone player that is the score in points. With rivals it is the lead over the best of them, squeezed
    to between -_WIN and _WIN.
    """
    seat = rollout.seat
    rollout.decision = decision
    play_on(game, rollout)
    count_scores(game, rollout)
    if game.players == 1:
        is_aim_met = NETWORKS and aim_met(game, rollout)
        return rollout.score[0] + (AIM_POINTS if is_aim_met else 0)
    lead = lead_of(game, rollout, seat)
    winners = settle_tie(game, find_leaders(game, rollout, True))
    if lead == 0 and popcount(winners) == 1:  # a tie-break is as good as a point
        lead = 1 if bit_of(winners, seat) else -1
    # The horizon stopped the game, and not the rule `rounds`. A small lead is then worth less, as it may yet
    # be lost.
    turns = ordinary_turns(rollout)
    is_cut_short = turns == rollout.turn_limit and turns != game.rounds * game.players
    safe_lead = _safe_lead(rollout, seat) if is_cut_short else 1
    return _WIN * lead // (abs(lead) + safe_lead)


@inlined
def _try_ideas(game: PackedGame, state: State, rollout: State, ideas: int) -> int:
    """Play out each of the first `ideas` once, and return the cost in turns.

    Each result is added to its idea's worth on the shortlist. All get the same deal, so that luck cancels.
    """
    deal = roll_below(state, 1 << 62)
    cost = 0
    for idea in each(ideas):
        _determinize(game, state, rollout, deal)
        state.mind.shortlist_worth[idea] += _play_out(game, rollout, state.mind.shortlist[idea])
        cost += _SETTING_UP + rollout.turns - state.turns
    return cost


@inlined
def _prepare(game: PackedGame, state: State, rollout: State) -> None:
    """List the unseen tiles, copy the game to `rollout`, and rescale the worths on the shortlist.

    Each idea's worth becomes that of _TRUST rollouts which bear out the opinion of the trained weights.
    """
    mind = state.mind
    _list_unseen(game, state)
    copy_state(game, state, rollout, 0)  # 0: it may hold any other game, so all is copied
    if FORMULAS:
        hide_hands_and_cards(game, rollout)
    count_scores(game, rollout)
    # What one point adds to the result of `_play_out`, in a level game.
    point = _WIN // _safe_lead(rollout, state.seat) if game.players > 1 else 1
    for idea in each(mind.shortlisted):
        mind.shortlist_worth[idea] = mind.shortlist_worth[idea] // TIE_DICE * _TRUST * point // search.POINT


@inlined
def _spend_share(game: PackedGame, state: State, rollout: State, ideas: int, shares: int) -> None:
    """Try the first `ideas` until one of the budget's equal `shares` is spent, in rollouts or in turns.

    Every idea gets the same number of rollouts, so their summed worths can be compared.
    """
    budget = state.budgets[state.seat]
    rollouts = 0
    turns = 0
    while shares * rollouts < budget and shares * turns < budget * _TURNS_A_ROLLOUT and not state.halted:
        rollouts += ideas
        turns += _try_ideas(game, state, rollout, ideas)


@inlined
def _sort_ideas(mind: Mind, ideas: int) -> None:
    """Put the first `ideas` in order of worth, by an insertion sort in which equals keep their order."""
    for idea in upto(ideas):
        insert_by_worth(mind, idea, mind.shortlist[idea], mind.shortlist_worth[idea])


@helper
def choose(game: PackedGame, state: State, rollout: State) -> int:
    """Return the best idea, after spending the seat's budget in stages that each drop the worse half.

    `rollout` is a spare state, which is overwritten.
    """
    if state.choice == GUESS:
        return guess(game, state)
    budget = state.budgets[state.seat]
    fewest_ideas = min(budget, 2)  # rollouts can tell nothing unless there are two to compare
    search.rank(game, state, min(max(budget // _ROLLOUTS_AN_IDEA, fewest_ideas), SHORTLIST))
    ideas = state.mind.shortlisted
    halvings = 0
    while 1 << halvings < ideas:
        halvings += 1
    if halvings:
        _prepare(game, state, rollout)
    for _ in upto(halvings):
        _spend_share(game, state, rollout, ideas, halvings)
        _sort_ideas(state.mind, ideas)
        ideas = (ideas + 1) // 2
    return state.mind.shortlist[0]

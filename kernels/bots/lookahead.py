"""The `lookahead` bot draws the hidden tiles and colours at random, and plays its best few ideas out.

Its rollouts are games of greedy players in a second state.
"""

from ..board.cells import design_of, table_count, table_of
from ..codes import GUESS, NOBODY, SECOND_HALF
from ..constants import DOMINOES, NETWORKS
from ..dealing import copy_state
from ..driver import play_on
from ..hands import add_to_hand, empty_hands, return_to_pile, take_from_pile
from ..native.bits import popcount
from ..native.compiling import helper, inlined
from ..native.loops import bits, each, upto
from ..records import SHORTLIST, Game, State
from ..rng import roll_below, seed_streams
from ..scoring.knots import aim_met
from ..scoring.ranking import count_scores, find_leaders, settle_tie
from ..scoring.ropes import all_colours, draw_colour
from . import greedy
from .prospects import colours_are_public
from .shortlist import file_at

_WIN, _POINT_AHEAD, _MOST_POINTS, _AIM = 1200, 30, 20, 600  # what a rollout's ending is worth


@inlined
def _count_unseen(game: Game, state: State, rollout: State) -> None:
    """Give `rollout` the hands that the mover can see, and count all other tiles not known to be gone."""
    for design in upto(game.designs):
        rollout.unseen[design] = 0
    for index in upto(game.pile_size):
        rollout.unseen[game.pile[index]] += 1
    for owner in each(table_count(game)):
        table = table_of(state, owner)
        for tile in upto(table.tiles):
            orientation, is_opening = table.tile_orientation[tile], table.tile_seat[tile] == NOBODY
            is_from_pile = game.start < 0 if is_opening else not game.line  # a draft's are counted below
            rollout.unseen[design_of(orientation)] -= is_from_pile and not (
                DOMINOES and orientation & SECOND_HALF
            )
    for discard in upto(state.discards if (game.open_hands or game.players == 1) and not game.line else 0):
        rollout.unseen[state.discarded[discard]] -= 1
    for tile in upto(state.shown):
        rollout.unseen[state.drafted[tile]] -= 1
    for place in upto(state.market_size):
        rollout.unseen[state.pile[state.pile_size - 1 - place]] -= 1
    empty_hands(game, rollout)
    for seat in each(game.players):
        for block in upto(game.blocks if game.open_hands or seat == state.seat else 0):
            for bit in bits(state.holds[block, seat]):
                for _ in upto(state.copies[seat, 64 * block + bit]):
                    add_to_hand(rollout, seat, 64 * block + bit)
                    rollout.unseen[64 * block + bit] -= not game.line


@helper
def determinize(game: Game, state: State, rollout: State, chance: int) -> None:
    """Make `rollout` a game that looks the same as `state` to the mover, with the rest drawn by `chance`."""
    copy_state(game, state, rollout)
    seed_streams(rollout, chance, 0)
    _count_unseen(game, state, rollout)
    rollout.pile_size = 0
    for design in upto(game.designs):
        for _ in upto(rollout.unseen[design]):
            return_to_pile(rollout, design)
    for seat in each(game.players):
        while rollout.hand_size[seat] < state.hand_size[seat]:
            add_to_hand(rollout, seat, take_from_pile(rollout))
    while rollout.pile_size > state.pile_size - state.market_size:  # set aside, or discarded unseen
        take_from_pile(rollout)
    while rollout.pile_size < state.pile_size:
        return_to_pile(rollout, state.pile[rollout.pile_size])
    if NETWORKS and game.colours and not colours_are_public(game, state):
        others = all_colours(game) ^ 1 << state.colour[state.seat]
        for seat in each(game.players):
            if seat != state.seat:
                others = draw_colour(rollout, seat, others)


@helper
def _play_out(game: Game, rollout: State, decision: int) -> int:
    """What the ending is worth to the mover: a win first, and then the lead."""
    seat, rollout.decision = rollout.seat, decision
    play_on(game, rollout)
    count_scores(game, rollout)
    if game.players == 1:
        return _POINT_AHEAD * rollout.score[0] + _AIM * (NETWORKS and aim_met(game, rollout))
    lead, winners = _MOST_POINTS, settle_tie(game, find_leaders(game, rollout, 1))
    for rival in each(game.players):
        if rival != seat:
            lead = min(lead, rollout.score[seat] - rollout.score[rival])
    return _WIN * (winners >> seat & 1) // popcount(winners) + _POINT_AHEAD * max(lead, -_MOST_POINTS)


@helper
def choose(game: Game, state: State, rollout: State) -> int:
    """Spend the seat's budget in rounds, after each of which the worse half of the ideas is dropped."""
    if state.choice == GUESS:
        return greedy.choose(game, state)
    budget = state.budgets[state.seat]
    greedy.rank(game, state, min(SHORTLIST, max(budget // 4, min(budget, 2))))
    ideas, rounds = state.shortlisted, 0
    for idea in upto(ideas):
        state.shortlist_worth[idea] = 0
    while 1 << rounds < ideas:
        rounds += 1
    while ideas > 1:
        deals = max(budget // rounds // ideas, 1)
        for _ in upto(deals):
            chance = roll_below(state, 1 << 62)  # every idea meets the same deal, so that luck cancels
            for idea in upto(ideas):
                if state.halted:
                    return state.shortlist[0]
                determinize(game, state, rollout, chance)
                state.shortlist_worth[idea] += _play_out(game, rollout, state.shortlist[idea])
        for idea in upto(ideas):  # an insertion sort, in which equals keep greedy's order
            file_at(state, idea, state.shortlist[idea], state.shortlist_worth[idea])
        budget, rounds, ideas = budget - deals * ideas, rounds - 1, (ideas + 1) // 2
    return state.shortlist[0]

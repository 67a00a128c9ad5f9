"""The `lookahead` bot imagines the hidden tiles and colours, and plays its best few ideas out to the end.

Its playouts are games of greedy players in a second state, the `dream`. Since they run in the driver's
loop, that loop cannot call this bot in turn: it returns to Python, which does.
"""

from ..board.cells import clear_table, design_of, slot_of
from ..board.placement import close_slot
from ..dealing import place_tile
from ..driver import play_on
from ..hands import add_to_hand, empty_hands, return_to_pile, take_from_pile
from ..native.bits import popcount
from ..native.compiling import entry, helper, inlined
from ..native.loops import bits, each, upto
from ..records import GUESS, KNOTS_TIED, LONGEST_ROPE, SHORTLIST, Game, State
from ..rng import roll_below, seed_streams
from ..scoring import (
    aim_met,
    all_colours,
    clear_scores,
    count_scores,
    draw_colour,
    find_leaders,
    settle_tie,
)
from . import greedy

_WIN, _POINT_AHEAD, _MOST_POINTS, _AIM = 1200, 30, 20, 600  # what a playout's ending is worth


@inlined
def _copy_table(game: Game, state: State, dream: State) -> None:
    """Laying the same tiles in the same order gives the same slots, so a move means the same in both."""
    clear_table(game, dream)
    clear_scores(game, dream)
    for tile in upto(state.tiles):
        cell, dream.seat = state.tile_cell[tile], state.tile_seat[tile]
        if tile:
            close_slot(game, dream, slot_of(dream.grid[cell]))
        place_tile(game, dream, cell, state.tile_orientation[tile])


@inlined
def _copy_turn(state: State, dream: State) -> None:
    dream.choice, dream.seat, dream.in_turn = state.choice, state.seat, state.in_turn
    dream.lays_left, dream.turn_kinds, dream.last_turns = state.lays_left, state.turn_kinds, state.last_turns
    dream.someone_out, dream.discards, dream.guesses_made = (
        state.someone_out,
        state.discards,
        state.guesses_made,
    )


@inlined
def _count_unseen(game: Game, state: State, dream: State) -> None:
    """Give `dream` the hands that the mover can see, and count all other tiles not known to be gone."""
    for design in upto(game.designs):
        dream.unseen[design] = 0
    for index in upto(game.pile_size):
        dream.unseen[game.pile[index]] += 1
    for tile in upto(state.tiles):
        dream.unseen[design_of(state.tile_orientation[tile])] -= tile > 0 or game.start < 0
    for discard in upto(state.discards if game.open_hands or game.players == 1 else 0):
        dream.unseen[state.discarded[discard]] -= 1
    empty_hands(game, dream)
    for seat in each(game.players):
        for block in upto(game.blocks if game.open_hands or seat == state.seat else 0):
            for bit in bits(state.holds[block, seat]):
                for _ in upto(state.copies[seat, 64 * block + bit]):
                    add_to_hand(dream, seat, 64 * block + bit)
                    dream.unseen[64 * block + bit] -= 1


@helper
def imagine(game: Game, state: State, dream: State, chance: int) -> None:
    """Make `dream` a game that looks the same as `state` to the mover, with the rest drawn by `chance`."""
    seed_streams(dream, chance, 0)
    _copy_table(game, state, dream)
    _copy_turn(state, dream)
    _count_unseen(game, state, dream)
    dream.pile_size = 0
    for design in upto(game.designs):
        for _ in upto(dream.unseen[design]):
            return_to_pile(dream, design)
    for seat in each(game.players):
        while dream.hand_size[seat] < state.hand_size[seat]:
            add_to_hand(dream, seat, take_from_pile(dream))
    while dream.pile_size > state.pile_size:  # set aside, or discarded unseen
        take_from_pile(dream)
    if game.scoring == LONGEST_ROPE:
        others = all_colours(game) ^ 1 << state.colour[state.seat]
        for seat in each(game.players):
            if seat == state.seat or state.last_turns:
                dream.colour[seat], dream.right_guesses[seat] = state.colour[seat], state.right_guesses[seat]
            else:
                others = draw_colour(dream, seat, others)


@helper
def _play_out(game: Game, dream: State, decision: int) -> int:
    """What the ending is worth to the mover: a win first, and then the lead."""
    seat, dream.decision = dream.seat, decision
    play_on(game, dream)
    count_scores(game, dream)
    if game.players == 1:
        return _POINT_AHEAD * dream.score[0] + _AIM * (game.scoring == KNOTS_TIED and aim_met(game, dream))
    lead, winners = _MOST_POINTS, settle_tie(game, find_leaders(game, dream, 1))
    for rival in each(game.players):
        if rival != seat:
            lead = min(lead, dream.score[seat] - dream.score[rival])
    return _WIN * (winners >> seat & 1) // popcount(winners) + _POINT_AHEAD * max(lead, -_MOST_POINTS)


@entry
def choose(game: Game, state: State, dream: State) -> int:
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
                imagine(game, state, dream, chance)
                state.shortlist_worth[idea] += _play_out(game, dream, state.shortlist[idea])
        for idea in upto(ideas):  # an insertion sort, in which equals keep greedy's order
            greedy.file_at(state, idea, state.shortlist[idea], state.shortlist_worth[idea])
        budget, rounds, ideas = budget - deals * ideas, rounds - 1, (ideas + 1) // 2
    return state.shortlist[0]

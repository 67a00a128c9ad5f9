"""The start of a game, and a copy of one in progress."""

from .board.cells import clear_table, copy_table, table_of
from .board.placement import place_tile
from .constants import LANES, NETWORKS
from .events import DEALT, OPENED, SET_ASIDE
from .hands import add_to_hand, empty_hands, take_from_pile
from .journal import note
from .native.compiling import helper
from .native.loops import each, upto
from .native.record_types import copy_fields
from .records import FINISHED, LONGEST_ROPE, Game, State
from .rng import seed_streams
from .scoring.ropes import all_colours, draw_colour


@helper
def deal(game: Game, state: State, seed: int, number: int) -> None:
    """Set up game `number` of a run, ready for `turns.advance`."""
    seed_streams(state, seed, number)
    empty_hands(game, state)
    state.seat = state.in_turn = state.lays_left = state.turns = state.stuck_turns = state.last_turns = 0
    state.someone_out = state.guesses_made = state.discards = 0
    state.earned_by_matches = state.earned_by_closes = 0
    state.cause = FINISHED
    state.pile_size = game.pile_size
    for index in range(game.pile_size):
        state.pile[index] = game.pile[index]

    opening = game.start if game.start >= 0 else LANES * take_from_pile(state)
    note(state, OPENED, 0, opening, game.origin)
    clear_table(game, table_of(state, 0))
    place_tile(game, table_of(state, 0), game.origin, opening)
    for seat in each(game.players):
        state.earned[seat] = state.right_guesses[seat] = 0
        for _ in upto(game.hand):
            design = take_from_pile(state)
            add_to_hand(state, seat, design)
            note(state, DEALT, seat, design, 0)
    for _ in upto(game.set_aside):
        note(state, SET_ASIDE, 0, take_from_pile(state), 0)
    if NETWORKS and game.scoring == LONGEST_ROPE:
        colours = all_colours(game)
        for seat in each(game.players):
            colours = draw_colour(state, seat, colours)


@helper
def copy_state(game: Game, state: State, copy: State) -> None:
    copy_fields(state, copy)
    copy_table(game, table_of(state, 0), table_of(copy, 0))

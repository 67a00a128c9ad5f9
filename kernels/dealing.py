"""The start of a game."""

from .board.cells import clear_table
from .board.placement import lay_tile
from .hands import add_to_hand, empty_hands, take_from_pile
from .journal import DEALT, OPENED, SET_ASIDE, note
from .native.compiling import helper
from .native.loops import each, upto
from .records import FINISHED, LONGEST_ROPE, Game, State
from .rng import seed_streams
from .scoring import all_colours, clear_scores, draw_colour


@helper
def place_tile(game: Game, state: State, cell: int, orientation: int) -> None:
    """`lay_tile` as a call, for use outside a turn."""
    lay_tile(game, state, cell, orientation)


@helper
def deal(game: Game, state: State, seed: int, number: int) -> None:
    """Set up game `number` of a run, ready for `turns.advance`."""
    seed_streams(state, seed, number)
    clear_table(game, state)
    clear_scores(game, state)
    empty_hands(game, state)
    state.seat = state.in_turn = state.lays_left = state.turns = state.stuck_turns = state.last_turns = 0
    state.someone_out = state.guesses_made = state.discards = 0
    state.cause = FINISHED
    state.pile_size = game.pile_size
    for index in range(game.pile_size):
        state.pile[index] = game.pile[index]

    opening = game.start if game.start >= 0 else 4 * take_from_pile(state)
    note(state, OPENED, 0, opening, game.origin)
    place_tile(game, state, game.origin, opening)
    for seat in each(game.players):
        for _ in upto(game.hand):
            design = take_from_pile(state)
            add_to_hand(state, seat, design)
            note(state, DEALT, seat, design, 0)
    for _ in upto(game.set_aside):
        note(state, SET_ASIDE, 0, take_from_pile(state), 0)
    if game.scoring == LONGEST_ROPE:
        colours = all_colours(game)
        for seat in each(game.players):
            colours = draw_colour(state, seat, colours)

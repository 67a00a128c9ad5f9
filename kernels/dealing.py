"""The start of a game, and a copy of one in progress."""

from .board.cells import clear_table, copy_table, table_count, table_of
from .board.placement import place_tile
from .codes import FINISHED
from .constants import EXTRAS, LANES, NETWORKS
from .events import BEGAN, DEALT, OPENED, SET_ASIDE
from .hands import add_to_hand, empty_hand, take_from_pile
from .journal import note
from .market import fill_market, turn_up_line
from .native.compiling import helper, inlined
from .native.loops import each, upto
from .native.record_types import copy_fields
from .records import Game, State
from .rng import seed_streams
from .scoring.ropes import draw_colour


@helper
def deal(game: Game, state: State, seed: int, number: int) -> None:
    """Set up game `number` of a run, ready for `turns.advance`."""
    seed_streams(state, seed, number)
    state.number = number
    note(state, BEGAN, 0, 0, 0)
    state.seat = state.in_turn = state.lays_left = state.turns = state.stuck_turns = state.last_turns = 0
    state.someone_out = state.guesses_made = state.laid = state.discards = 0
    state.earned_by_tiles = state.earned_by_matches = state.earned_by_closes = 0
    state.cause, state.last_turn = FINISHED, game.rounds * game.players or -1
    state.pile_size = game.pile_size
    for index in range(game.pile_size):
        state.pile[index] = game.pile[index]

    for owner in each(table_count(game)):
        opening = game.start if game.start >= 0 else LANES * take_from_pile(state)
        note(state, OPENED, owner, opening, game.origin)
        clear_table(game, table_of(state, owner))
        place_tile(game, table_of(state, owner), game.origin, opening)
    for seat in each(game.players):
        empty_hand(game, state, seat)
        state.earned[seat] = state.right_guesses[seat] = 0
        for _ in upto(game.hand):
            design = take_from_pile(state)
            add_to_hand(state, seat, design)
            note(state, DEALT, seat, design, 0)
    for _ in upto(game.set_aside):
        note(state, SET_ASIDE, 0, take_from_pile(state), 0)
    if NETWORKS and game.colours and not state.scripted_colours:
        colours = game.every_colour
        for seat in each(game.players):
            colours = draw_colour(state, seat, colours)
    if EXTRAS:
        _deal_extras(game, state)


@inlined
def _deal_extras(game: Game, state: State) -> None:
    state.claims = state.is_yet_to_lay = state.followers_placed = state.lays_without_follower = 0
    state.market_size = state.shown = state.free_places = 0
    for seat in each(game.players):
        state.followers_left[seat] = game.followers
        for goal in upto(game.goals):
            state.goal_points[goal, seat] = 0
    fill_market(game, state)
    if game.line:
        turn_up_line(game, state)


@helper
def copy_state(game: Game, state: State, copy: State, has_gone_on: int) -> None:
    """It is quicker if `copy` is this game played on from here."""
    copy_fields(state, copy)
    for owner in each(table_count(game)):
        copy_table(game, table_of(state, owner), table_of(copy, owner), has_gone_on != 0)

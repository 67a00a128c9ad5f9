"""The start of a game, and a copy of one in progress."""

from .board.cells import table_count, table_of
from .board.clearing import clear_table, copy_table
from .board.placement import place_printed, place_tile
from .codes import FINISHED, NO_TURN_LIMIT
from .conditions import WHOLE_HAND, sift_moves
from .constants import EXTRAS, FORMULAS, LANES, NETWORKS
from .decisions import is_laying
from .events import BEGAN, DEALT, OPENED, SET_ASIDE
from .hands import add_to_hand, empty_hand, take_from_pile
from .journal import note
from .market import fill_market, turn_up_line
from .native.compiling import helper, inlined
from .native.loops import each, upto
from .native.record_types import copy_fields
from .records import PackedGame, State
from .rng import seed_streams
from .scoring.cards import deal_cards
from .scoring.ropes import draw_colour


@helper
def deal(game: PackedGame, state: State, seed: int, number: int) -> None:
    """Set up game `number` of the run that has this seed, ready for `turns.advance`.

    The order of the draws from the pile's random stream is part of every seeded game: opening tiles, hands,
    tiles set aside, colours, any market or line, and then any cards.
    """
    seed_streams(state, seed, number)
    state.number = number
    note(state, BEGAN, 0, 0, 0)
    _reset_counts(game, state)
    state.pile_size = game.pile_size
    for index in range(game.pile_size):
        state.pile[index] = game.pile[index]

    _open_tables(game, state)
    _deal_hands(game, state)
    for _ in upto(game.set_aside):
        note(state, SET_ASIDE, 0, take_from_pile(state), 0)
    if NETWORKS and game.colours and not state.scripted_colours:  # a replay has set its own
        colours_left = game.every_colour
        for seat in each(game.players):
            colours_left = draw_colour(state, seat, colours_left)
    if EXTRAS:
        _deal_extras(game, state)
    if FORMULAS:
        _deal_for_formulas(game, state)


@inlined
def _reset_counts(game: PackedGame, state: State) -> None:
    """Reset the turn, the counters and the totals that the last game left in the state."""
    state.seat = 0
    state.in_turn = False
    state.lays_left = 0
    state.turns = 0
    state.turn_limit = game.rounds * game.players if game.rounds else NO_TURN_LIMIT
    state.stuck_turns = 0
    state.final_round_turns = 0
    state.someone_out = False
    state.guesses_made = 0
    state.cause = FINISHED
    state.laid = 0
    state.discards = 0
    state.earned_by_tiles = 0
    state.earned_by_matches = 0
    state.earned_by_closes = 0


@inlined
def _open_tables(game: PackedGame, state: State) -> None:
    """Leave each table with only its opening tile, if it has one, and its board's printed tiles.

    `game.start` is the orientation of the deck's own opening tile, or -1 if one is drawn from the pile. A
    design times LANES is its orientation as the deck list writes it.
    """
    for owner in each(table_count(game)):
        table = table_of(state, owner)
        clear_table(game, table)
        if game.has_opening:
            opening = game.start if game.start >= 0 else LANES * take_from_pile(state)
            note(state, OPENED, owner, opening, game.origin)
            place_tile(game, table, game.origin, opening)
        if FORMULAS and game.printed:
            place_printed(game, table)


@inlined
def _deal_hands(game: PackedGame, state: State) -> None:
    """Give each seat a new hand, and no points."""
    for seat in each(game.players):
        empty_hand(game, state, seat)
        state.earned[seat] = 0
        state.right_guesses[seat] = 0
        for _ in upto(game.hand):
            design = take_from_pile(state)
            add_to_hand(state, seat, design)
            note(state, DEALT, seat, design, 0)


@inlined
def _deal_extras(game: PackedGame, state: State) -> None:
    """Hand out the followers, clear the goals' points, and turn up any market or first line."""
    state.claims = 0
    state.is_yet_to_lay = False
    state.followers_placed = 0
    state.lays_without_follower = 0
    for seat in each(game.players):
        state.followers_left[seat] = game.followers
        for goal in upto(game.goals):
            state.goal_points[goal, seat] = 0

    state.market_size = 0
    state.shown = 0
    state.free_places = 0
    fill_market(game, state)
    if game.line:
        turn_up_line(game, state)


@inlined
def _deal_for_formulas(game: PackedGame, state: State) -> None:
    """Clear the extra turns and the records, and deal any cards."""
    state.extra_turns = 0
    state.has_earned_turn = False
    for record in upto(state.records):
        for seat in each(game.players):
            state.has_record[record, seat] = 0
    if game.cards and not state.scripted_cards:  # a replay has set its own
        deal_cards(game, state)


@helper
def copy_state(game: PackedGame, state: State, copy: State, is_continuation: int) -> None:
    """Make `copy` the same game as `state`.

    `is_continuation` promises that `copy` was once the same as `state`, and has only been played on since.
    Then just its later tiles need taking up, which is quicker, and it may only be given a decision, and not
    be asked for one. It is an int because Python passes only ints and records.
    """
    copy_fields(state, copy)
    for owner in each(table_count(game)):
        copy_table(game, table_of(state, owner), table_of(copy, owner), is_continuation != 0)
    # The permitted moves are scratch space, which is not copied.
    if FORMULAS and game.sifts_moves and not is_continuation and is_laying(copy):
        sift_moves(game, copy, WHOLE_HAND)

"""The general features: of the scores, the followers, the open cells and the hands.

Each function returns a worth to `mind.seat`: a sum of features times their weights, as `outlook.weigh` gives
it. A feature of 1 is ONE, which is UNIT times UNIT. One UNIT is usually a *stake*: what a point for the
player concerned is worth to the seat, so UNIT for itself and 0 or less for a rival. `features` explains each
feature.
"""

from ...board.cells import table_of
from ...board.fitting import designs_covering
from ...board.moves import has_move
from ...codes import AIM_POINTS, KNOTS_TIED, LONGEST_ROPE
from ...constants import EXTRAS, FORMULAS, NETWORKS, each_block
from ...features import (
    BLOCK,
    CRAMPED,
    DEAD_CELLS,
    EARNED,
    FIRST_IN_LINE,
    FOLLOWERS,
    GENERAL,
    HAND_CAN_LAY,
    HAND_OWN_COLOUR,
    HAND_PLAYABLE,
    HAND_PLAYABLE_TWICE,
    HAND_SIZE,
    HAND_TRAITS,
    HAS_ONE_FOLLOWER,
    HAS_THREE_FOLLOWERS,
    HAS_TWO_FOLLOWERS,
    JAMMED,
    MARGIN,
    NEXT_CAN_LAY,
    NEXT_PLAYABLE,
    NEXT_PLAYABLE_TWICE,
    ONE,
    OPEN_CELLS,
    OTHERS_CAN_LAY,
    PAID,
    PLACE_IN_LINE,
    PLAYABLE_DESIGNS,
    TRAITS,
    TURN_GOES_ON,
    UNIT,
)
from ...hands import can_lay
from ...native.bits import bit_of, divide, popcount
from ...native.compiling import helper, inlined
from ...native.loops import bits, each, upto
from ...records import Mind, PackedGame, State, Table
from ...scoring.knots import aim_met, knots_term
from ...scoring.ropes import colour_rope
from ...turns import next_seat
from .outlook import seat_stake, weigh


@inlined
def _weigh_followers(mind: Mind, followers: int, stake: int) -> int:
    """Return the worth of a player's unplaced followers. `stake` is in parts of ONE here.

    The last three have features of their own, so that training can find them dearer than the rest.
    """
    worth = weigh(mind, FOLLOWERS, followers * stake)
    worth += weigh(mind, HAS_ONE_FOLLOWER, (followers >= 1) * stake)
    worth += weigh(mind, HAS_TWO_FOLLOWERS, (followers >= 2) * stake)
    return worth + weigh(mind, HAS_THREE_FOLLOWERS, (followers >= 3) * stake)


@inlined
def weigh_players(game: PackedGame, state: State, mind: Mind) -> int:
    """Return the worth of what the players have earned, and of the tiles and followers that they hold."""
    worth = 0
    for seat in each(game.players):
        stake = UNIT * seat_stake(mind, seat)
        earned = game.bonuses[seat] + state.earned[seat]
        worth += weigh(mind, MARGIN, (earned - game.hand_penalty * state.hand_size[seat]) * stake)
        worth += weigh(mind, EARNED, earned * stake)
        worth += weigh(mind, HAND_SIZE, state.hand_size[seat] * stake)
        if EXTRAS and game.followers:
            worth += _weigh_followers(mind, state.followers_left[seat], stake)
        if EXTRAS:
            # What a tie-break has paid during play is not in `earned`. A goal's source has the goal's number.
            for source in bits(game.tie_sources & ~game.end_goals):
                worth += weigh(mind, GENERAL + source * BLOCK + PAID, state.goal_points[source, seat] * stake)
    return worth


@inlined
def weigh_ropes_and_knots(game: PackedGame, state: State, mind: Mind) -> int:
    """Return the worth of the score under `knots-tied` or `longest-rope`, and 0 under any other scoring.

    These scores are counted on the whole table. Meeting the aim of `knots-tied` counts as AIM_POINTS more.
    """
    if game.scoring == KNOTS_TIED:
        return weigh(mind, MARGIN, ONE * (knots_term(game, state) + AIM_POINTS * aim_met(game, state)))
    if game.scoring != LONGEST_ROPE:
        return 0
    worth = 0
    for colour in bits(mind.colours_held):
        length = colour_rope(game, table_of(state, mind.seat), colour)
        worth += weigh(mind, MARGIN, UNIT * length * mind.colour_stake[colour])
    return worth


@inlined
def _count_fillable(game: PackedGame, state: State, table: Table) -> int:
    """Return how many open cells some design can fill.

    It also sets `mind.playable_twice` to the designs that fit on two cells or more.
    """
    fillable = 0
    for block in each_block(game.blocks):
        once = 0
        twice = 0
        cells = 0
        for slot in upto(table.open_count):
            designs = designs_covering(game, table, block, slot)
            twice |= once & designs
            once |= designs
            cells += designs != 0
        state.mind.playable_twice[block] = twice
        fillable = max(fillable, cells)  # exact up to 64 designs, which are one block; else it may be too low
    return fillable


@inlined
def weigh_cells(game: PackedGame, state: State, mind: Mind, table: Table) -> int:
    """Return the worth of the room on the seat's table.

    Call it before `weigh_hands`, which reads the `mind.playable_twice` that it sets.
    """
    playable = 0
    for block in each_block(game.blocks):
        playable += popcount(table.playable[block])
    worth = weigh(mind, OPEN_CELLS, ONE * table.open_count)
    worth += weigh(mind, JAMMED, ONE * (playable == 0))
    worth += weigh(mind, PLAYABLE_DESIGNS, UNIT * divide(UNIT * playable, game.designs)[0])
    if game.room_matters:
        fillable = _count_fillable(game, state, table)
        worth += weigh(mind, DEAD_CELLS, ONE * (table.open_count - fillable))
        worth += weigh(mind, CRAMPED, UNIT * divide(UNIT, fillable + 1)[0])
    return worth


@inlined
def _count_playable(game: PackedGame, state: State, table: Table, seat: int) -> tuple[int, int]:
    """Return how many designs in a seat's hand fit somewhere, and how many fit on two cells.

    The second is 0 unless `game.room_matters`, since `mind.playable_twice` is only then worked out.
    """
    once = 0
    twice = 0
    for block in each_block(game.blocks):
        once += popcount(state.holds[block, seat] & table.playable[block])
        twice += popcount(state.holds[block, seat] & state.mind.playable_twice[block])
    return once, twice if game.room_matters else 0


@inlined
def weigh_hands(game: PackedGame, state: State, mind: Mind, table: Table) -> int:
    """Return the worth of what can be laid from the seat's hand, and from the rivals' open ones.

    Call `weigh_cells` first. Rivals count only on a shared table, where the seat's move can block them.
    """
    playable, playable_twice = _count_playable(game, state, table, mind.seat)
    worth = weigh(mind, HAND_CAN_LAY, ONE * (playable > 0))
    worth += weigh(mind, HAND_PLAYABLE, ONE * playable)
    worth += weigh(mind, HAND_PLAYABLE_TWICE, ONE * playable_twice)
    if NETWORKS and state.lays_left > 0 and has_move(game, state, table):
        worth += weigh(mind, TURN_GOES_ON, ONE * min(state.lays_left, state.hand_size[mind.seat]))
    if FORMULAS and state.has_earned_turn:
        worth += weigh(mind, TURN_GOES_ON, ONE)
    if game.open_hands and game.players > 1 and not game.own_tables:
        rival = next_seat(game, mind.seat)
        playable, playable_twice = _count_playable(game, state, table, rival)
        worth += weigh(mind, NEXT_CAN_LAY, ONE * (playable > 0))
        worth += weigh(mind, NEXT_PLAYABLE, ONE * playable)
        worth += weigh(mind, NEXT_PLAYABLE_TWICE, ONE * playable_twice)
        for _ in upto(game.players - 2):  # all but the seat and the next player
            rival = next_seat(game, rival)
            worth += weigh(mind, OTHERS_CAN_LAY, ONE * can_lay(game, state, rival))
    return worth


@helper
def weigh_tile_in_hand(game: PackedGame, state: State, mind: Mind, design: int, copies: int) -> int:
    """Return what holding `copies` of a design is worth, wherever it might be laid."""
    worth = 0
    for trait in range(TRAITS):  # each is in parts of UNIT already
        worth += weigh(mind, HAND_TRAITS + trait, UNIT * copies * game.traits[design, trait])
    if NETWORKS and game.colours:
        has_own_colour = bit_of(game.design_kinds[design], state.colour[state.seat])
        worth += weigh(mind, HAND_OWN_COLOUR, ONE * copies * has_own_colour)
    return worth


@inlined
def weigh_place(mind: Mind, place: int) -> int:
    """Return the worth of picking from this place in a draft's order, from 0."""
    return weigh(mind, PLACE_IN_LINE, ONE * place) + weigh(mind, FIRST_IN_LINE, ONE * (place == 0))

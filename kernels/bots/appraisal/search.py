"""Trying each answer to a choice, and keeping the best few in `mind.shortlist`.

Worths are sums of features times their weights, and only their differences mean anything. A move is tried on
the real state: each change made through `undoable(state)` is noted on `state.trail`, and `undo_to` takes it
back. Before a trial, `reach` lists the networks that it may change. A *contest* is a way to score that must
be weighed whole, such as a prize.
"""

from ...board.cells import design_at, design_of, move_orientation, move_slot, table_of
from ...codes import ANY_KINDS, CLAIM, DECLINE, DISCARD, MAY_LAY, MUST_LAY, PICK, REDRAW
from ...conditions import sift_moves
from ...constants import DOMINOES, EXTRAS, FORMULAS, NETWORKS, each_block
from ...decisions import is_laying, is_taking
from ...features import FULL_WEIGHT, ONE
from ...hands import add_to_hand
from ...market import offered_design, places_on_offer
from ...native.bits import lowest_bit, nth_bit, popcount
from ...native.compiling import helper, inlined
from ...native.loops import bits, each, upto
from ...native.trail import undo_to, undoable
from ...records import Mind, PackedGame, State
from ...rng import roll_below
from .. import random
from ..move_lists import want_hand, want_only
from ..shortlist import consider
from ..unseen import colours_are_public, hide_hands_and_cards
from .candidates import list_candidates
from .contests import open_contests
from .outlook import take_stock
from .position import weigh_place, weigh_tile_in_hand
from .reach import reach, reach_from, reach_nothing
from .trial import weigh_changes, weigh_claim, weigh_move

_LEAST = -(1 << 62)  # below the worth of any move

POINT = 1024  # a point's worth on the shortlist
_FINER = ONE * FULL_WEIGHT // POINT  # a sum of weighed features over this is on the shortlist's scale


@inlined
def _forget_colours(game: PackedGame, state: State) -> None:
    """Give the rivals random colours until the trail is undone.

    A goal may pay the player of a colour during a trial, and the scores would then give the real colours
    away.
    """
    trial = undoable(state)  # the same memory as `state`, which so shows each new colour at once
    colours_left = game.every_colour ^ (1 << state.colour[state.seat])
    for seat in each(game.players):
        if seat != state.seat:
            trial.colour[seat] = nth_bit(colours_left, roll_below(state, popcount(colours_left)))
            colours_left ^= 1 << state.colour[seat]


@inlined
def _weigh_doing_nothing(game: PackedGame, state: State, mind: Mind) -> int:
    """Return the worth of ending the turn with the table as it stands."""
    reach_nothing(game, mind)
    return weigh_move(game, state, mind, MAY_LAY, DECLINE)


@helper
def _weigh_candidates(game: PackedGame, state: State, mind: Mind, moves: int) -> None:
    """Set `mind.listed_worth` for the first `moves` of `mind.listed`, where each cell's moves are together.

    A move's worth is that of the position it leaves, less that of keeping its tile in hand. What a move
    reaches depends only on its cell, unless it lays a domino, and so is listed once for each cell.
    """
    table = table_of(state, mind.seat)
    cell = -1
    design = -1
    keeping = 0
    for index in upto(moves):
        move = mind.listed[index]
        orientation = move_orientation(move)
        if NETWORKS and game.sources and (DOMINOES or table.open_cell[move_slot(move)] != cell):
            cell = table.open_cell[move_slot(move)]
            reach_from(game, state, mind, cell, orientation)
        if design_of(orientation) != design:
            design = design_of(orientation)
            keeping = weigh_tile_in_hand(game, state, mind, design, 1)
        mind.listed_worth[index] = weigh_move(game, state, mind, MUST_LAY, move) - keeping


@helper
def _add_random_move(game: PackedGame, state: State, mind: Mind, moves: int) -> int:
    """Add the `random` bot's move to the `moves` of `mind.listed`, unless it is there, and count them again.

    The likely moves are picked by a guess, which some games turn upside down, as by paying for few contacts.
    With this one among them, the bot's choice is never one that it values below a random move.
    """
    move = random.choose(game, state)
    for index in upto(moves):
        if mind.listed[index] == move:
            return moves
    mind.listed[moves] = move
    return moves + 1


@inlined
def _rank_moves(game: PackedGame, state: State, mind: Mind, most: int) -> None:
    """Shortlist the `most` best of the mover's likely moves, with DECLINE among them if it is allowed."""
    want_hand(game, state)
    breadth = mind.seat_weights[state.seat].moves
    moves = list_candidates(game, state, mind, breadth)
    if moves == breadth:  # the list is full, so some moves may have been left out
        moves = _add_random_move(game, state, mind, moves)
    if state.choice == MAY_LAY:
        consider(state, most, DECLINE, _weigh_doing_nothing(game, state, mind) // _FINER)
    elif moves == 1:  # there is nothing to compare it with
        consider(state, most, mind.listed[0], 0)
        return
    _weigh_candidates(game, state, mind, moves)
    for index in upto(moves):
        consider(state, most, mind.listed[index], mind.listed_worth[index] // _FINER)


@inlined
def _rank_claims(game: PackedGame, state: State, mind: Mind, most: int) -> None:
    """Shortlist the `most` best of the claims on the tile just laid, and of making none."""
    table = table_of(state, state.seat)
    first_strand = table.tile_strand[table.newest]
    reach_nothing(game, mind)
    # A claim changes who holds the new tile's networks. Reaching them takes their old rows out of the
    # contests.
    if game.contests:
        for index in upto(table.strands - first_strand):
            reach(game, state, mind, table.network[first_strand + index])
    # This describes the networks for `weigh_claim`. Its result is the same for every claim.
    weigh_changes(game, state, mind, first_strand)
    consider(state, most, DECLINE, weigh_claim(game, state, mind, DECLINE) // _FINER)
    for claim in bits(state.claims):
        consider(state, most, claim, weigh_claim(game, state, mind, claim) // _FINER)


@helper
def _weigh_offer(game: PackedGame, state: State, mind: Mind, design: int) -> int:
    """Return the worth of the best move with a design, were it in hand now, or of having no move with it.

    The tile is put in hand for the trial, as the only one to be laid in a fresh turn. A tile that fits
    nowhere stays in hand, unless the rule `stuck` would discard it.
    """
    before = state.trail.length
    trial = undoable(state)
    trial.turn_kinds = ANY_KINDS
    trial.lays_left = 1
    want_only(game, mind, design)
    if FORMULAS and game.sifts_moves:
        sift_moves(game, state, design)
    moves = list_candidates(game, state, mind, mind.seat_weights[state.seat].offer_moves)
    worth = 0
    if moves or (game.stuck != DISCARD and game.stuck != REDRAW):
        add_to_hand(trial, state.seat, design)
        # If the tile is laid, this cancels what `_weigh_candidates` takes off for its leaving the hand.
        worth = weigh_tile_in_hand(game, state, mind, design, 1)
    best = _LEAST if moves else _weigh_doing_nothing(game, state, mind)
    _weigh_candidates(game, state, mind, moves)
    for index in upto(moves):
        best = max(best, mind.listed_worth[index])
    undo_to(state.trail, before)
    return worth + best


@inlined
def _rank_offers(game: PackedGame, state: State, mind: Mind, most: int) -> None:
    """Shortlist the `most` best face-up tiles. Each is worth its best move, and its place in a line."""
    # In a draft, a tile's place sets the order of picking from the next line, if the pile has another.
    decides_next_pick = state.choice == PICK and state.pile_size > 0
    for place in bits(places_on_offer(state)):
        worth = _weigh_offer(game, state, mind, offered_design(game, state, place))
        if decides_next_pick:
            worth += weigh_place(mind, place)
        consider(state, most, place, worth // _FINER)


@inlined
def _rank_tiles_to_give_up(game: PackedGame, state: State, mind: Mind, most: int) -> None:
    """Shortlist the `most` tiles in hand that are least worth holding."""
    for block in each_block(game.blocks):
        for bit in bits(state.holds[block, state.seat]):
            design = design_at(block, bit)
            consider(state, most, design, -weigh_tile_in_hand(game, state, mind, design, 1) // _FINER)


@helper
def rank(game: PackedGame, state: State, most: int) -> None:
    """Put the `most` best answers to any choice but a guess in `mind.shortlist`, by the mover's weights.

    The best comes first, and a point is POINT on their scale. A lone answer may get a worth of 0 without
    being tried. The game is left as it was, but for the bots' dice.
    """
    mind = state.mind
    mind.shortlisted = 0
    if EXTRAS and is_taking(state) and popcount(places_on_offer(state)) == 1:
        consider(state, most, lowest_bit(places_on_offer(state)), 0)
        return
    before = state.trail.length
    if EXTRAS and game.goals and game.colours and not colours_are_public(game, state):
        _forget_colours(game, state)
    if FORMULAS:
        hide_hands_and_cards(game, undoable(state))
    take_stock(game, state, mind, state.seat)
    if NETWORKS:
        open_contests(game, state, mind)
    if is_laying(state):
        _rank_moves(game, state, mind, most)
    elif EXTRAS and state.choice == CLAIM:
        _rank_claims(game, state, mind, most)
    elif EXTRAS and is_taking(state):
        _rank_offers(game, state, mind, most)
    else:
        _rank_tiles_to_give_up(game, state, mind, most)
    undo_to(state.trail, before)

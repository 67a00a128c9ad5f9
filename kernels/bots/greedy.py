"""The `greedy` bot looks one move ahead, quickly and with no training.

It predicts what a few likely moves would pay. Where its predictions do not cover a game's scoring, it makes
those moves and looks, as `trained` does, but with the fixed weights of `weights.rules_of_thumb`.
"""

from ..board.cells import (
    beside,
    block_of,
    design_of,
    edge_on,
    move_orientation,
    move_slot,
    opposite,
    sides_around,
    spread,
    table_of,
)
from ..board.legality import fitting, kinds_shown
from ..codes import BLANK, CLAIM, DECLINE, GUESS, KNOTS_TIED, LONGEST_ROPE, POINTS, REFILL
from ..constants import EXTRAS, LANES, NETWORKS, SIDES, each_block
from ..decisions import is_laying, is_taking, may_decline
from ..native.bits import popcount, select, union
from ..native.compiling import helper, inlined, rare
from ..native.loops import bits, upto
from ..records import Game, State, Table
from ..rng import roll_below
from ..turns import next_seat
from .appraisal import search
from .guessing import weigh_evidence
from .prediction.candidates import EVERY_MOVE, list_candidates
from .prediction.choosing import rank_claims, rank_offers
from .prediction.lengths import weigh_colours
from .prediction.networks import begin_weighing
from .prediction.outlook import POINT
from .prediction.prospects import weigh_moves
from .shortlist import consider

_CAN_PLAY, _EACH_OPTION = 20, 6  # having a move left, and each design in hand that has one
_BLOCKED, _EACH_DENIED = 100, 12  # the same for the next player, where hands are open
_CELLS, _MOVES = 3, 8  # that it weighs at least
_FRESH_TILE = POINT // 4  # going on with a turn, other things being equal


@inlined
def _sees_rival(game: Game) -> bool:
    return game.open_hands != 0 and game.players > 1 and not game.own_tables


@inlined
def _find_playable_twice(game: Game, state: State, table: Table) -> bool:
    """Find the designs that fit on two cells or more, and so stay playable whichever cell is filled.

    Returns whether all that the mover can see in hand do. It looks no further than it needs for those.
    """
    all_safe = True
    for block in each_block(game.blocks):
        seen = state.holds[block, state.seat]
        seen |= state.holds[block, next_seat(game, state.seat)] if _sees_rival(game) else 0
        once, twice, slot = 0, 0, table.open_count
        while slot and (seen & ~twice or not twice):
            slot -= 1
            here = union(table.legal[block, slot])
            twice |= once & here
            once |= here
        state.playable_twice[block] = twice
        all_safe &= seen & ~twice == 0
    return all_safe


@inlined
def _playable_after(
    game: Game, state: State, table: Table, block: int, slot: int, orientation: int, empty: int
) -> int:
    """Roughly the designs playable once a face lies on a slot: it ignores `keep_open` and new blank edges."""
    onward = spread(0)
    for side in bits(empty & game.end_sides[orientation]):
        edge = edge_on(game.faces[orientation], side)
        onward |= fitting(
            game, block, beside(game, table, table.open_cell[slot], side) | edge << 8 * opposite(side)
        )
    elsewhere = state.playable_twice[block] | table.playable[block] & ~union(table.legal[block, slot])
    return elsewhere | union(onward)


@inlined
def _play_worth(game: Game, state: State, table: Table, slot: int, orientation: int, empty: int) -> int:
    """The worth of what can be played after a move. Slot -1 keeps the table, and orientation -1 the hand."""
    design, anything, mine, theirs = design_of(orientation), 0, 0, 0
    spent = (design >= 0 and state.copies[state.seat, design] == 1) << (design & 63)
    for block in each_block(game.blocks):
        playable = table.playable[block]
        if slot >= 0:
            playable = _playable_after(game, state, table, block, slot, orientation, empty)
        anything |= playable
        mine += popcount(
            playable & state.holds[block, state.seat] & ~select(block == block_of(design), spent, 0)
        )
        if _sees_rival(game):
            theirs += popcount(playable & state.holds[block, next_seat(game, state.seat)])
    worth = _CAN_PLAY * (mine > 0) + _EACH_OPTION * mine + _BLOCKED * (theirs == 0) - _EACH_DENIED * theirs
    if game.players == 1 and not anything:  # alone, a dead table strands every tile still to be laid
        worth -= POINT * (state.pile_size + state.hand_size[0] - 1)
    return worth


@inlined
def _stopping_worth(game: Game, state: State, table: Table) -> int:
    """Less than the table as it stands: a tile laid is one fewer in hand, or at least a fresh one."""
    is_replaced = game.draw == REFILL and state.pile_size > game.hand - state.hand_size[state.seat]
    saved = 0 if is_replaced and game.scoring != KNOTS_TIED else POINT * game.hand_penalty
    return _play_worth(game, state, table, -1, -1, 0) - saved - _FRESH_TILE


@inlined
def _rank_moves(game: Game, state: State) -> None:
    table = table_of(state, state.seat)
    is_scored = NETWORKS and (game.scored_kinds != 0 or game.scoring == POINTS)
    for block in each_block(game.blocks):
        state.wanted[block] = state.holds[block, state.seat] & table.playable[block]
    cells = _CELLS if is_scored and game.scoring != KNOTS_TIED else EVERY_MOVE
    moves = list_candidates(game, state, table, state.seat, state.turn_kinds, cells, _MOVES)
    if may_decline(state):
        consider(state, 1, DECLINE, _stopping_worth(game, state, table))
    elif moves == 1:
        consider(state, 1, state.listed[0], 0)
        return
    # With no hand at stake, and the table too open to die, one move leaves as much to play as another.
    at_stake = state.hand_size[state.seat] - 1
    at_stake += _sees_rival(game) * state.hand_size[next_seat(game, state.seat)]
    is_roomy = table.open_count > SIDES
    is_idle = not at_stake and is_roomy and not may_decline(state)
    # Where moves score, and rivals whose hands are hidden move next, keeping a place for one's own gains
    # nothing.
    is_blind = is_scored and is_roomy and game.players > 1 and not game.open_hands and not game.own_tables
    is_anywhere_as_good = is_idle or is_blind or _find_playable_twice(game, state, table)
    for block in each_block(game.blocks):
        for bit in bits(state.wanted[block] if is_anywhere_as_good else 0):
            design = 64 * block + bit
            state.anywhere[design] = 0 if is_idle else _play_worth(game, state, table, -1, LANES * design, 0)
    if NETWORKS and is_scored:
        weigh_moves(game, state, table, state.seat, moves)
    for index in upto(moves):
        move = state.listed[index]
        slot, orientation = move_slot(move), move_orientation(move)
        worth = state.anywhere[design_of(orientation)]
        if not is_anywhere_as_good:
            empty, _ = sides_around(game, table, table.open_cell[slot])
            worth = _play_worth(game, state, table, slot, orientation, empty)
        if NETWORKS and is_scored:
            worth += state.listed_worth[index]
        consider(state, 1, move, worth)


@inlined
def _keeping_worth(game: Game, state: State, design: int) -> int:
    """What a tile that cannot be laid now is worth keeping: for its score, and for how much it could meet."""
    face, meets = game.faces[LANES * design], 0
    for side in upto(SIDES):
        for block in upto(game.blocks if edge_on(face, side) != BLANK else 0):
            meets += popcount(union(fitting(game, block, edge_on(face, side) << 8 * opposite(side))))
    worth = POINT * game.tile_points[design] + POINT * meets // (SIDES * game.designs)
    for kind in bits(kinds_shown(game, face) if game.scoring == LONGEST_ROPE else 0):
        worth += state.stake[kind]
    return worth - POINT * (state.copies[state.seat, design] - 1)


@helper
def _rank_tiles(game: Game, state: State) -> None:
    for block in each_block(game.blocks):
        for bit in bits(state.holds[block, state.seat]):
            consider(state, 1, 64 * block + bit, -_keeping_worth(game, state, 64 * block + bit))
    if may_decline(state):  # pass only if every tile is worth more than an unseen one is likely to be
        unseen = _keeping_worth(game, state, game.pile[roll_below(state, game.pile_size)])
        consider(state, 1, DECLINE, -unseen - 2 * POINT)


@rare
def _guess(game: Game, state: State) -> int:
    weigh_evidence(game, state)
    state.shortlisted = 0
    for colour in upto(game.colours):
        if colour != state.colour[state.guesser]:
            consider(state, 1, colour, state.stake[colour])
    return state.shortlist[0]


@helper
def _rank(game: Game, state: State) -> None:
    """Put the answer that is predicted to be best in `state.shortlist`."""
    state.shortlisted = 0
    if NETWORKS and game.colours:
        weigh_colours(game, state)
    if EXTRAS and game.goals:
        begin_weighing(game, state, state.seat)
    if is_laying(state):
        _rank_moves(game, state)
    elif EXTRAS and state.choice == CLAIM:
        rank_claims(game, state)
    elif EXTRAS and is_taking(state):
        rank_offers(game, state)
    else:
        _rank_tiles(game, state)


@inlined
def choose(game: Game, state: State) -> int:
    if NETWORKS and state.choice == GUESS:
        return _guess(game, state)
    if EXTRAS and not game.is_predicted:
        search.rank(game, state, 1)
    else:
        _rank(game, state)
    return state.shortlist[0]

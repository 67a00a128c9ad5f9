"""How `greedy` chooses a move: by what it leaves to be played, and by what it does for the score."""

from ...board.cells import design_at, design_of, move_orientation, move_slot, table_of
from ...codes import DECLINE, KNOTS_TIED, POINTS, REFILL
from ...constants import NETWORKS, SIDES, each_block
from ...decisions import may_decline
from ...native.compiling import inlined
from ...native.loops import bits, upto
from ...records import PackedGame, State, Table
from ...turns import next_seat
from ..move_lists import want_hand
from ..shortlist import consider
from .candidates import EVERY_CELL, list_candidates
from .mobility import ANY_CELL, NO_TILE, find_playable_twice, mobility_worth, sees_rival
from .outlook import POINT
from .prospects import weigh_moves

# It weighs the moves of at least so many cells, and at least so many moves. Fewer make it clearly weaker.
_FEWEST_CELLS = 3
_FEWEST_MOVES = 8
_FRESH_TILE = POINT // 4  # the worth of going on with a turn, other things being equal


@inlined
def _stopping_worth(game: PackedGame, state: State, table: Table) -> int:
    """Return the worth of laying no more.

    A tile that is laid is one fewer in hand, or at least a fresh one.
    """
    is_replaced = game.draw == REFILL and state.pile_size > game.hand - state.hand_size[state.seat]
    penalty = 0 if is_replaced and game.scoring != KNOTS_TIED else POINT * game.hand_penalty
    return mobility_worth(game, state, table, NO_TILE, ANY_CELL, 0) - penalty - _FRESH_TILE


@inlined
def _weigh_designs(game: PackedGame, state: State, table: Table, is_scored: bool) -> bool:
    """Return whether a design leaves as much to be played on any cell, and if so set `forecast.anywhere`."""
    tiles_at_stake = state.hand_size[state.seat] - 1
    if sees_rival(game):
        tiles_at_stake += state.hand_size[next_seat(game, state.seat)]
    is_roomy = table.open_count > SIDES  # so that no one tile can close the table
    is_idle = not tiles_at_stake and is_roomy and not may_decline(state)
    # Where moves score and rivals with hidden hands move next, keeping a place for one's tiles is in vain.
    is_blind = is_scored and is_roomy and game.players > 1 and not game.open_hands and not game.own_tables
    if not (is_idle or is_blind or find_playable_twice(game, state, table)):
        return False
    for block in each_block(game.blocks):
        for bit in bits(state.mind.wanted[block]):
            design = design_at(block, bit)
            worth = 0 if is_idle else mobility_worth(game, state, table, design, ANY_CELL, 0)
            state.forecast.anywhere[design] = worth
    return True


@inlined
def rank_moves(game: PackedGame, state: State) -> None:
    """Put the best of the mover's likely moves in `mind.shortlist`, or DECLINE if that is better."""
    mind = state.mind
    table = table_of(state, state.seat)
    is_scored = NETWORKS and (game.scored_kinds != 0 or game.scoring == POINTS)
    want_hand(game, state)
    cells = _FEWEST_CELLS if is_scored and game.scoring != KNOTS_TIED else EVERY_CELL
    moves = list_candidates(game, state, table, state.seat, state.turn_kinds, cells, _FEWEST_MOVES)
    if may_decline(state):
        consider(state, 1, DECLINE, _stopping_worth(game, state, table))
    elif moves == 1:
        consider(state, 1, mind.listed[0], 0)
        return

    is_any_cell_as_good = _weigh_designs(game, state, table, is_scored)
    if NETWORKS and is_scored:
        weigh_moves(game, state, table, state.seat, moves)
    for index in upto(moves):
        move = mind.listed[index]
        orientation = move_orientation(move)
        if is_any_cell_as_good:
            worth = state.forecast.anywhere[design_of(orientation)]
        else:
            worth = mobility_worth(game, state, table, design_of(orientation), move_slot(move), orientation)
        if NETWORKS and is_scored:
            worth += mind.listed_worth[index]
        consider(state, 1, move, worth)

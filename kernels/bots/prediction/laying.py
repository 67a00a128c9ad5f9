"""How `greedy` chooses a move: by what it leaves to be played, and by what it does for the score.

Worths have POINT to a point. *Mobility* is the worth of the moves that are left to be played; see `mobility`.
`mind.wanted` is the set of the designs in hand that fit somewhere.
"""

from ...board.cells import design_at, design_of, move_orientation, move_slot, table_of
from ...codes import DECLINE, KNOTS_TIED, POINTS, REFILL
from ...constants import NETWORKS, SIDES, each_block
from ...decisions import may_decline
from ...native.compiling import inlined
from ...native.loops import bits, upto
from ...records import PackedGame, State, Table
from ...turns import next_seat
from ..move_lists import want_hand
from ..shortlist import ONLY_BEST, consider
from .candidates import EVERY_CELL, list_candidates
from .mobility import ANY_CELL, NO_TILE, find_playable_twice, mobility_worth, sees_rival
from .outlook import POINT
from .prospects import weigh_moves

# The fewest cells, and the fewest moves, that are weighed. Fewer make the bot clearly weaker.
_FEWEST_CELLS = 3
_FEWEST_MOVES = 8
_FRESH_TILE = POINT // 4  # the worth of going on with a turn, other things being equal


@inlined
def _stopping_worth(game: PackedGame, state: State, table: Table) -> int:
    """Return the worth of laying no more in this turn, on the scale of the moves' worths.

    Stopping keeps a tile that costs `hand_penalty` at the end. That is no loss if the pile would replace the
    tile anyway, except under `knots-tied`, where a tile in the pile costs as much as one in hand.
    """
    is_replaced = game.draw == REFILL and state.pile_size > game.hand - state.hand_size[state.seat]
    penalty = 0 if is_replaced and game.scoring != KNOTS_TIED else POINT * game.hand_penalty
    return mobility_worth(game, state, table, NO_TILE, ANY_CELL, 0) - penalty - _FRESH_TILE


@inlined
def _weigh_designs(game: PackedGame, state: State, table: Table, is_scored: bool) -> bool:
    """Return whether mobility can be judged by the design alone, whichever cell it is laid on.

    If so, `forecast.anywhere` is set to the mobility after each wanted design. If not, `find_playable_twice`
    has been called, as `mobility_worth` needs. `is_scored` says that moves can change the score.
    """
    tiles_at_stake = state.hand_size[state.seat] - 1  # those in view that the move could leave unplayable
    if sees_rival(game):
        tiles_at_stake += state.hand_size[next_seat(game, state.seat)]
    is_roomy = table.open_count > SIDES  # so that no one tile can close the table
    # With no such tile, and no need to compare with stopping, mobility is the same after every move.
    is_irrelevant = not tiles_at_stake and is_roomy and not may_decline(state)
    # Where moves score and rivals with hidden hands move next, keeping a place for one's tiles is in vain.
    is_unforeseeable = (
        is_scored and is_roomy and game.players > 1 and not game.open_hands and not game.own_tables
    )
    if not (is_irrelevant or is_unforeseeable or find_playable_twice(game, state, table)):
        return False
    for block in each_block(game.blocks):
        for bit in bits(state.mind.wanted[block]):
            design = design_at(block, bit)
            worth = 0 if is_irrelevant else mobility_worth(game, state, table, design, ANY_CELL, 0)
            state.forecast.anywhere[design] = worth
    return True


@inlined
def shortlist_best_move(game: PackedGame, state: State) -> None:
    """Put the best of the mover's likely moves in `mind.shortlist`, or DECLINE if that is better.

    The shortlist must be empty. Call `weigh_colours` first in a game with colours, and `begin_weighing` in
    one with goals.
    """
    mind = state.mind
    table = table_of(state, state.seat)
    is_scored = NETWORKS and (game.scored_kinds != 0 or game.scoring == POINTS)
    want_hand(game, state)
    # Cells are picked by the ropes and points at stake on them. A race has none and nor has `knots-tied`, so
    # there no cell can be ruled out.
    cells = _FEWEST_CELLS if is_scored and game.scoring != KNOTS_TIED else EVERY_CELL
    moves = list_candidates(game, state, table, state.seat, state.turn_kinds, cells, _FEWEST_MOVES)
    if may_decline(state):
        consider(state, ONLY_BEST, DECLINE, _stopping_worth(game, state, table))
    elif moves == 1:  # there is nothing to compare it with
        consider(state, ONLY_BEST, mind.listed[0], 0)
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
        consider(state, ONLY_BEST, move, worth)

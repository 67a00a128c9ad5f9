"""What a move leaves to be played: by the mover and, where hands are open, by the next player.

A *slot* is an open cell's index. Designs come in *blocks* of 64, and a set of a block's designs is one word.
`table.legal` has such a set for each rotation on each slot, and `union` merges the rotations.
"""

from ...board.cells import beside, block_of, design_bit, edge_on, shown_across, sides_around, spread
from ...board.fitting import fitting
from ...constants import each_block
from ...native.bits import popcount, select, union
from ...native.compiling import inlined
from ...native.loops import bits
from ...records import PackedGame, State, Table
from ...turns import next_seat
from .outlook import POINT

# Worths, in parts of POINT. In a race a turn that is lost costs a point, so blocking is worth nearly that.
_CAN_PLAY = 20  # the mover has a move left
_EACH_OPTION = 6  # for each design in hand that has one
_BLOCKED = 100  # the next player has none
_EACH_DENIED = 12  # against each design in their hand that has one

ANY_CELL = -1  # as a slot: the table is taken to stay as it is
NO_TILE = -1  # as a design: the hand is taken to stay as it is


@inlined
def sees_rival(game: PackedGame) -> bool:
    """Return whether the mover can see, and so block, the next player's hand."""
    return game.open_hands != 0 and game.players > 1 and not game.own_tables


@inlined
def find_playable_twice(game: PackedGame, state: State, table: Table) -> bool:
    """Return whether every design in the hands that the mover can see fits on two cells or more.

    Such a design still fits, whichever cell is filled. `mind.playable_twice` is set to the ones that were
    found. The search stops once it has all those in view and at least one design, which shows that the table
    stays open.
    """
    are_all_safe = True
    for block in each_block(game.blocks):
        in_view = state.holds[block, state.seat]
        if sees_rival(game):
            in_view |= state.holds[block, next_seat(game, state.seat)]
        once = 0
        twice = 0
        slot = table.open_count
        while slot and (in_view & ~twice or not twice):
            slot -= 1
            here = union(table.legal[block, slot])
            twice |= once & here
            once |= here
        state.mind.playable_twice[block] = twice
        are_all_safe &= in_view & ~twice == 0
    return are_all_safe


@inlined
def _playable_after(
    game: PackedGame, state: State, table: Table, block: int, slot: int, orientation: int
) -> int:
    """Return roughly the set of a block's designs that are playable once an orientation fills a slot.

    Those are the ones that fit on some other cell already, and the ones that fit against the new tile. It
    ignores `keep_open`, and what the new tile's edges rule out on cells that were open before.
    """
    cell = table.open_cell[slot]
    empty_sides, _ = sides_around(game, table, cell)
    onward = spread(0)
    for side in bits(empty_sides & game.end_sides[orientation]):
        our_edge = shown_across(edge_on(game.faces[orientation], side), side)
        onward |= fitting(game, block, beside(game, table, cell, side) | our_edge)
    only_elsewhere = table.playable[block] & ~union(table.legal[block, slot])
    return state.mind.playable_twice[block] | only_elsewhere | union(onward)


@inlined
def mobility_worth(
    game: PackedGame, state: State, table: Table, design: int, slot: int, orientation: int
) -> int:
    """Return the worth of what can be played once a design has left the hand, and fills a slot.

    `design` may be NO_TILE, and `slot` may be ANY_CELL, for which `orientation` is ignored. For a real slot,
    call `find_playable_twice` first.
    """
    is_last_copy = design != NO_TILE and state.copies[state.seat, design] == 1
    anything = 0
    own_options = 0
    rival_options = 0
    for block in each_block(game.blocks):
        playable = table.playable[block]
        if slot != ANY_CELL:
            playable = _playable_after(game, state, table, block, slot, orientation)
        anything |= playable
        spent = select(is_last_copy & (block == block_of(design)), design_bit(design), 0)
        own_options += popcount(playable & state.holds[block, state.seat] & ~spent)
        if sees_rival(game):
            rival_options += popcount(playable & state.holds[block, next_seat(game, state.seat)])
    worth = select(own_options > 0, _CAN_PLAY, 0) + _EACH_OPTION * own_options
    # Where no rival's hand is in view, this adds the same to every answer, and so decides nothing.
    worth += select(rival_options == 0, _BLOCKED, 0) - _EACH_DENIED * rival_options
    if game.players == 1 and not anything:  # alone, a dead table strands every tile still to be laid
        worth -= POINT * (state.pile_size + state.hand_size[0] - 1)
    return worth

"""The `random` bot: any legal move, uniformly. It never stops early and always swaps.

Its seeded games must stay the same from release to release, and so must the order in which it rolls its dice.

A *slot* is an open cell's index in the table's list of them. Designs come in *blocks* of 64, and a set of a
block's designs is one word. Moves are numbered by block, then slot, then rotation, then design.
"""

from ..board.cells import design_at, make_move, table_of
from ..board.moves import allowed, count_moves, moves_at
from ..codes import ANY_KINDS, CLAIM, DECLINE, GUESS, UNDECIDED
from ..constants import DOMINOES, EXTRAS, ROTATIONS, each_block
from ..decisions import is_laying, is_taking
from ..market import places_on_offer
from ..native.bits import divide, high_product, nth_bit, popcount, select
from ..native.compiling import inlined, rare
from ..native.loops import bits, each, upto
from ..records import PackedGame, State, Table
from ..rng import roll, roll_below

# Trying placements is quicker than counting all the moves once there are _CELLS_A_TILE open cells for each
# tile in hand. Tiles beyond _MOST_TILES_COUNTED make no difference to that.
_CELLS_A_TILE = 3 if DOMINOES else 8
_MOST_TILES_COUNTED = 4
_TRIES_A_CELL = 2  # the tries for each open cell, before it gives up and counts


@inlined
def _nth_move(game: PackedGame, state: State, table: Table, block: int, slot: int, n: int) -> int:
    """Return move number `n`, from 0, of those that the mover has on an open cell with a block's designs.

    The cell must have more than `n` moves. So it continues the turn's kind under `one_kind_per_turn`, and
    only a domino, whose second cell varies, needs that checked again. The moves are in order of rotation, and
    the right rotation is found with no branch to mispredict.
    """
    held = state.holds[block, state.seat]
    kinds = state.turn_kinds if DOMINOES else ANY_KINDS
    rotation = 0
    designs = allowed(game, table, block, slot, 0, kinds) & held
    moves_before = 0
    counted = popcount(designs)
    for later_rotation in range(1, ROTATIONS):
        later_designs = allowed(game, table, block, slot, later_rotation, kinds) & held
        is_reached = counted <= n
        rotation += is_reached
        designs = select(is_reached, later_designs, designs)
        moves_before = select(is_reached, counted, moves_before)
        counted += popcount(later_designs)
    return make_move(slot, design_at(block, nth_bit(designs, n - moves_before)), rotation)


@inlined
def _count_all_moves(game: PackedGame, state: State, table: Table) -> int:
    """Return how many moves the mover has, and leave the running totals in `mind.moves_before`.

    A block in which the mover has nothing playable gets only its first total, since no move is sought in it.
    """
    total = 0
    for block in each_block(game.blocks):
        state.mind.moves_before[block, 0] = total
        if game.blocks == 1 or state.holds[block, state.seat] & table.playable[block]:
            for slot in each(table.open_count):
                state.mind.moves_before[block, slot] = total
                total += count_moves(game, state, table, block, slot)
    return total


@inlined
def _count_and_pick(game: PackedGame, state: State, table: Table) -> int:
    """Return a uniform move, by counting them all and finding the one whose number is rolled."""
    mind = state.mind
    dice = roll(state)
    # Uniform below the count, as in `roll_below`.
    chosen = high_product(dice, _count_all_moves(game, state, table))
    # The move is in the last block, and on the last slot, whose running total has not passed it.
    block = 0
    for earlier_block in upto(game.blocks - 1):
        block += mind.moves_before[earlier_block + 1, 0] <= chosen
    slots_reached = 0
    moves_before = 0
    for slot in each(table.open_count):
        is_reached = mind.moves_before[block, slot] <= chosen
        slots_reached += is_reached
        moves_before = select(is_reached, mind.moves_before[block, slot], moves_before)
    return _nth_move(game, state, table, block, slots_reached - 1, chosen - moves_before)


@inlined
def _try_placements(game: PackedGame, state: State, table: Table) -> int:
    """Return a uniform move by rejection sampling, or UNDECIDED if a few tries find none.

    A try rolls a cell, a rotation and a number below the hand's size. It is a move if more designs than that
    number fit there, so every move has the same chance.
    """
    hand_size = state.hand_size[state.seat]
    for _ in upto(_TRIES_A_CELL * table.open_count):
        slot, rotation = divide(roll_below(state, ROTATIONS * table.open_count), ROTATIONS)
        n = roll_below(state, hand_size) if hand_size > 1 else 0
        for block in each_block(game.blocks):
            designs = moves_at(game, state, table, block, slot, rotation)
            if n < popcount(designs):
                return make_move(slot, design_at(block, nth_bit(designs, n)), rotation)
            n -= popcount(designs)
    return UNDECIDED


@inlined
def _any_move(game: PackedGame, state: State) -> int:
    """Return one of the mover's legal moves, uniformly, by whichever way is quicker on this table."""
    table = table_of(state, state.seat)
    move = UNDECIDED
    if table.open_count >= _CELLS_A_TILE * min(state.hand_size[state.seat], _MOST_TILES_COUNTED):
        move = _try_placements(game, state, table)
    return _count_and_pick(game, state, table) if move == UNDECIDED else move


@inlined
def _any_member(state: State, members: int) -> int:
    """Return one member of a set, uniformly."""
    return nth_bit(members, roll_below(state, popcount(members)))


@rare
def _any_tile_held(game: PackedGame, state: State) -> int:
    """Return the design of one of the tiles in the mover's hand, uniformly over the tiles."""
    tiles_to_pass = roll_below(state, state.hand_size[state.seat])
    for block in each_block(game.blocks):
        for bit in bits(state.holds[block, state.seat]):
            tiles_to_pass -= state.copies[state.seat, design_at(block, bit)]
            if tiles_to_pass < 0:
                return design_at(block, bit)
    return UNDECIDED  # never reached, since the hand has more tiles than were to be passed


@inlined
def choose(game: PackedGame, state: State) -> int:
    """Return a uniform answer to the choice. Only a claim is ever declined."""
    if is_laying(state):
        return _any_move(game, state)
    if EXTRAS and state.choice == CLAIM:
        # DECLINE is -1. So the set of claims is shifted up to give it bit 0, and the pick is shifted back.
        return _any_member(state, state.claims << 1 | 1) + DECLINE
    if EXTRAS and is_taking(state):
        return _any_member(state, places_on_offer(state))
    if state.choice == GUESS:  # any colour but the guesser's own
        colour = roll_below(state, game.colours - 1)
        return colour + 1 if colour >= state.colour[state.guesser] else colour
    return _any_tile_held(game, state)  # to discard or to swap

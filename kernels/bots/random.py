"""The `random` bot: any legal move, uniformly. It never stops early and always swaps."""

from ..board.cells import make_move, table_of
from ..board.legality import allowed, count_moves, moves_at
from ..codes import CLAIM, DECLINE, GUESS, UNDECIDED
from ..constants import DOMINOES, EXTRAS, ROTATIONS, each_block
from ..decisions import is_laying, is_taking
from ..market import places_on_offer
from ..native.bits import divide, high_product, nth_bit, popcount, select
from ..native.compiling import inlined, rare
from ..native.loops import bits, each, upto
from ..records import Game, State, Table
from ..rng import roll, roll_below

# Open cells for each of a hand's first four tiles, from which trying beats counting all moves.
_WIDE = 3 if DOMINOES else 8


@inlined
def _nth_move(game: Game, state: State, table: Table, block: int, slot: int, n: int) -> int:
    """On a cell that has some, and where only a domino can therefore fail to continue the turn's kind."""
    held, kinds = state.holds[block, state.seat], state.turn_kinds if DOMINOES else -1
    designs = allowed(game, table, block, slot, 0, kinds) & held
    rotation, counted, before = 0, popcount(designs), 0
    for later in range(1, ROTATIONS):
        others, is_later = allowed(game, table, block, slot, later, kinds) & held, counted <= n
        rotation, designs, before = (
            rotation + is_later,
            select(is_later, others, designs),
            select(is_later, counted, before),
        )
        counted += popcount(others)
    return make_move(slot, 64 * block + nth_bit(designs, n - before), rotation)


@inlined
def _count_and_pick(game: Game, state: State, table: Table) -> int:
    dice, total = roll(state), 0
    for block in each_block(game.blocks):
        state.moves_before[block, 0] = total
        if game.blocks == 1 or state.holds[block, state.seat] & table.playable[block]:
            for slot in each(table.open_count):
                state.moves_before[block, slot] = total
                total += count_moves(game, state, table, block, slot)
    move, block, slot = high_product(dice, total), 0, -1
    for later in upto(game.blocks - 1):
        block += state.moves_before[later + 1, 0] <= move
    before = 0
    for earlier in each(table.open_count):
        slot += state.moves_before[block, earlier] <= move
        before = select(
            state.moves_before[block, earlier] <= move, state.moves_before[block, earlier], before
        )
    return _nth_move(game, state, table, block, slot, move - before)


@inlined
def _try_placements(game: Game, state: State, table: Table) -> int:
    """Roll a cell, a rotation and a tile of the hand until they make a move, which is uniform too."""
    hand = state.hand_size[state.seat]
    for _ in upto(2 * table.open_count):
        placement = roll_below(state, ROTATIONS * table.open_count)
        slot, rotation = divide(placement, ROTATIONS)
        n = roll_below(state, hand) if hand > 1 else 0
        for block in each_block(game.blocks):
            designs = moves_at(game, state, table, block, slot, rotation)
            if n < popcount(designs):
                return make_move(slot, 64 * block + nth_bit(designs, n), rotation)
            n -= popcount(designs)
    return UNDECIDED


@rare
def _any_tile_held(game: Game, state: State) -> int:
    tile, design = roll_below(state, state.hand_size[state.seat]), 0
    for block in each_block(game.blocks):
        for bit in bits(state.holds[block, state.seat]):
            design = select(tile >= 0, 64 * block + bit, design)
            tile -= state.copies[state.seat, 64 * block + bit]
    return design


@inlined
def choose(game: Game, state: State) -> int:
    if is_laying(state):
        table, move = table_of(state, state.seat), UNDECIDED
        if table.open_count >= _WIDE * min(state.hand_size[state.seat], 4):
            move = _try_placements(game, state, table)
        return _count_and_pick(game, state, table) if move == UNDECIDED else move
    if EXTRAS and state.choice == CLAIM:
        return nth_bit(state.claims << 1 | 1, roll_below(state, popcount(state.claims) + 1)) + DECLINE
    if EXTRAS and is_taking(state):
        return nth_bit(places_on_offer(state), roll_below(state, popcount(places_on_offer(state))))
    if state.choice == GUESS:
        colour = roll_below(state, game.colours - 1)
        return colour + (colour >= state.colour[state.guesser])
    return _any_tile_held(game, state)

"""Listing the moves of some designs, on the cells that promise most. `greedy` and `trained` share this.

A word of `mind.promise` holds a promise above the number of whatever made it, such as a slot:

    | 0 | promise | number |

So the words differ, and the highest word names the best.
"""

from ...games.limits import MAX_DESIGNS
from ..board.cells import block_of, design_at, design_bit, make_move, table_of
from ..board.moves import allowed
from ..constants import LANES, ROTATIONS, each_block
from ..native.bits import bit_of, first_bits, select, union
from ..native.compiling import inlined
from ..native.loops import bits
from ..records import Mind, PackedGame, State, Table
from ..records.sizes import LISTED

ABOVE_ANY_PROMISE = 1 << 62
_NUMBER_BITS = 13  # enough for any slot


@inlined
def want_hand(game: PackedGame, state: State) -> None:
    """Set `mind.wanted` to the designs in the mover's hand that fit somewhere."""
    table = table_of(state, state.seat)
    for block in each_block(game.blocks):
        state.mind.wanted[block] = state.holds[block, state.seat] & table.playable[block]


@inlined
def want_only(game: PackedGame, mind: Mind, design: int) -> None:
    """Set `mind.wanted` to just this design."""
    for block in each_block(game.blocks):
        mind.wanted[block] = design_bit(design) if block == block_of(design) else 0


@inlined
def kinds_wanted(game: PackedGame, mind: Mind) -> int:
    """Return the set of the kinds that are on any of the wanted designs."""
    kinds = 0
    for block in each_block(game.blocks):
        for bit in bits(mind.wanted[block]):
            kinds |= game.design_kinds[design_at(block, bit)]
    return kinds


@inlined
def promise_word(promise: int, number: int) -> int:
    """Return the word for a promise, which must not be negative, and the number of whatever made it."""
    return promise << _NUMBER_BITS | number


@inlined
def promiser(word: int) -> int:
    """Return the number in a promise's word."""
    return word & first_bits(_NUMBER_BITS)


@inlined
def next_best(mind: Mind, count: int, last: int) -> int:
    """Return the highest of the first `count` words of `mind.promise` that is below the last one returned.

    Only a few are ever asked for, so this is quicker than sorting.
    """
    best = 0
    for place in range(count):
        best = max(best, select(mind.promise[place] < last, mind.promise[place], 0))
    return best


@inlined
def list_moves_on(game: PackedGame, mind: Mind, table: Table, slot: int, kinds: int, count: int) -> int:
    """Add the wanted moves on an open cell to the `count` in `mind.listed`, and return the new count.

    They must continue one of `kinds`. Every rotation is written and only a legal one kept, to spare a branch.
    """
    for block in each_block(game.blocks):
        for bit in bits(union(table.legal[block, slot]) & mind.wanted[block]):
            for rotation in range(ROTATIONS):
                mind.listed[count] = make_move(slot, design_at(block, bit), rotation)
                count += bit_of(allowed(game, table, block, slot, rotation, kinds), bit)
    return count


@inlined
def is_list_full(count: int) -> bool:
    """Return whether `mind.listed`, with so many moves, may lack the room for those of another cell."""
    return count > LISTED - MAX_DESIGNS * LANES

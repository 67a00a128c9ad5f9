"""Listing the moves of some designs, on the cells that promise most. `greedy` and `trained` share this.

A *slot* is an open cell's index in the table's list of them. Designs come in *blocks* of 64, and a set of a
block's designs is one word. A *promise* is a rough guess at what a cell or a move may gain. A word of
`mind.promise` holds one above the number of what it belongs to, which is a slot or a move's index:

    | 0 | promise | number |

So no two words are equal, and the highest word names the best. A bare number is a word with no promise.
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

ABOVE_ANY_PROMISE = 1 << 62  # higher than any word, so promises must stay below 2 to the 49th
_NUMBER_BITS = 13  # enough for any slot


@inlined
def want_hand(game: PackedGame, state: State) -> None:
    """Set `mind.wanted` to the designs in the mover's hand that fit somewhere."""
    table = table_of(state, state.seat)
    for block in each_block(game.blocks):
        state.mind.wanted[block] = state.holds[block, state.seat] & table.playable[block]


@inlined
def want_only(game: PackedGame, mind: Mind, design: int) -> None:
    """Set `mind.wanted`, the designs whose moves are to be listed, to just this design."""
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
    """Return the word for a promise, which must not be negative, and its slot or move's index."""
    return promise << _NUMBER_BITS | number


@inlined
def promise_number(word: int) -> int:
    """Return the slot or the move's index in a promise's word."""
    return word & first_bits(_NUMBER_BITS)


@inlined
def next_best(mind: Mind, count: int, last: int) -> int:
    """Return the highest of the first `count` words of `mind.promise` that is below `last`.

    Pass ABOVE_ANY_PROMISE to get the best, and then each result to get the next. Only a few are ever asked
    for, so this is quicker than sorting.
    """
    best = 0
    for place in range(count):
        best = max(best, select(mind.promise[place] < last, mind.promise[place], 0))
    return best


@inlined
def list_moves_on(game: PackedGame, mind: Mind, table: Table, slot: int, kinds: int, count: int) -> int:
    """Add the wanted designs' moves on an open cell to the `count` in `mind.listed`; return the new count.

    They must continue one of the set `kinds`, which is ANY_KINDS unless `one_kind_per_turn` narrows it. To
    spare a branch, every rotation is written, and an illegal one is overwritten by the next.
    """
    for block in each_block(game.blocks):
        for bit in bits(union(table.legal[block, slot]) & mind.wanted[block]):
            for rotation in range(ROTATIONS):
                mind.listed[count] = make_move(slot, design_at(block, bit), rotation)
                count += bit_of(allowed(game, table, block, slot, rotation, kinds), bit)
    return count


@inlined
def is_list_full(count: int) -> bool:
    """Return whether `mind.listed`, with `count` moves, may lack the room for those of another cell."""
    return count > LISTED - MAX_DESIGNS * LANES

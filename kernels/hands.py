"""The pile and the hands.

The pile is kept in no order, and each draw picks from it at random. A hand is kept twice over: `state.copies`
counts each design, and `state.holds` is the set of those whose count is above 0, in a word for each *block*
of 64 designs. A *script* lists the tiles that a replayed game must draw.
"""

from .board.cells import bit_in_block, block_of, design_bit, table_of
from .codes import ANY_KINDS
from .conditions import may_lay_from_hand
from .constants import FORMULAS, each_block
from .native.compiling import inlined, rare
from .records import PackedGame, State
from .rng import shuffle_below


@inlined
def empty_hand(game: PackedGame, state: State, seat: int) -> None:
    """Take every tile out of a seat's hand. They do not go back to the pile."""
    for design in range(game.designs):
        state.copies[seat, design] = 0
    state.hand_size[seat] = 0
    for block in each_block(game.blocks):
        state.holds[block, seat] = 0


@inlined
def add_to_hand(state: State, seat: int, design: int) -> None:
    """Put one copy of a design in a seat's hand."""
    state.copies[seat, design] += 1
    state.holds[block_of(design), seat] |= design_bit(design)
    state.hand_size[seat] += 1


@inlined
def take_from_hand(state: State, seat: int, design: int) -> None:
    """Take one copy of a design out of a seat's hand, which must hold one."""
    copies_left = state.copies[seat, design] - 1
    state.copies[seat, design] = copies_left
    # The design's bit is set, so flipping it for the last copy clears it, with no branch.
    state.holds[block_of(design), seat] ^= (copies_left == 0) << bit_in_block(design)
    state.hand_size[seat] -= 1


@rare
def _find_scripted(state: State, hidden: int) -> int:
    """Use up the script's next design, and return its place among the pile's first `hidden` tiles.

    If none of them has that design, it returns the last. The journal then shows another tile than the
    script's, by which the script's writer can tell.
    """
    state.scripted -= 1
    index = 0
    while index < hidden - 1 and state.pile[index] != state.script[state.scripted]:
        index += 1
    return index


@inlined
def next_draw(state: State, hidden: int) -> int:
    """Return the place of the next tile to be drawn, among the pile's first `hidden` ones.

    Any tiles after those are the face-up market. Only a watched game can have a script, so other games skip
    that test.
    """
    if state.watched and state.scripted:
        return _find_scripted(state, hidden)
    return shuffle_below(state, hidden)


@inlined
def take_from_pile(state: State) -> int:
    """Take a random tile out of the pile, and return its design. The pile must have one, and no market."""
    return take_out(state, next_draw(state, state.pile_size))


@inlined
def take_out(state: State, index: int) -> int:
    """Take the tile at this place out of the pile, and return its design. The last tile fills the gap."""
    design = state.pile[index]
    state.pile_size -= 1
    state.pile[index] = state.pile[state.pile_size]
    return design


@inlined
def return_to_pile(state: State, design: int) -> None:
    """Put one copy of a design into the pile, which must have no market."""
    state.pile[state.pile_size] = design
    state.pile_size += 1


@inlined
def can_lay(game: PackedGame, state: State, seat: int) -> bool:
    """Return whether a seat's hand would have a legal move at the start of a turn."""
    if FORMULAS and game.has_may_lay:
        return may_lay_from_hand(game, state, seat, ANY_KINDS)
    playable = 0
    for block in each_block(game.blocks):
        playable |= table_of(state, seat).playable[block] & state.holds[block, seat]
    return playable != 0

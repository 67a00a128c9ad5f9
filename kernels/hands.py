"""The pile and the hands."""

from .board.cells import block_of, table_of
from .constants import each_block
from .native.compiling import inlined, rare
from .records import Game, State
from .rng import shuffle_below


@inlined
def empty_hand(game: Game, state: State, seat: int) -> None:
    for design in range(game.designs):
        state.copies[seat, design] = 0
    state.hand_size[seat] = 0
    for block in each_block(game.blocks):
        state.holds[block, seat] = 0


@inlined
def add_to_hand(state: State, seat: int, design: int) -> None:
    state.copies[seat, design] += 1
    state.holds[block_of(design), seat] |= 1 << (design & 63)
    state.hand_size[seat] += 1


@inlined
def take_from_hand(state: State, seat: int, design: int) -> None:
    left = state.copies[seat, design] - 1
    state.copies[seat, design] = left
    state.holds[block_of(design), seat] ^= (left == 0) << (design & 63)
    state.hand_size[seat] -= 1


@rare
def _find_scripted(state: State, hidden: int) -> int:
    """Any tile stands in for one that is not there. Whoever wrote the script sees that in the journal."""
    state.scripted -= 1
    index = 0
    while index < hidden - 1 and state.pile[index] != state.script[state.scripted]:
        index += 1
    return index


@inlined
def any_hidden(state: State, hidden: int) -> int:
    """The place of a random one of the pile's first `hidden` tiles."""
    return _find_scripted(state, hidden) if state.watched and state.scripted else shuffle_below(state, hidden)


@inlined
def take_from_pile(state: State) -> int:
    """A random tile's design. The pile must not be empty, nor have a market."""
    return take_out(state, any_hidden(state, state.pile_size))


@inlined
def take_out(state: State, index: int) -> int:
    design = state.pile[index]
    state.pile_size -= 1
    state.pile[index] = state.pile[state.pile_size]
    return design


@inlined
def return_to_pile(state: State, design: int) -> None:
    state.pile[state.pile_size] = design
    state.pile_size += 1


@inlined
def can_lay(game: Game, state: State, seat: int) -> bool:
    """Whether that hand would have a legal move at the start of a turn."""
    playable = 0
    for block in each_block(game.blocks):
        playable |= table_of(state, seat).playable[block] & state.holds[block, seat]
    return playable != 0

"""Secret colours, and the ropes and guesses of `longest-rope`.

A player's *colour* is one of the deck's kinds. Their *rope* is a length in tiles: of that colour's longest
network (PIECE), of its longest on the opening tile (FROM_START), or of all the tiles that carry it.
"""

from ..board.cells import table_of
from ..board.networks import opening_strands
from ..codes import FROM_START, LONGEST_ROPE, PIECE
from ..native.bits import nth_bit, popcount
from ..native.compiling import inlined
from ..native.loops import upto
from ..records import PackedGame, State, Table
from ..rng import shuffle_below


@inlined
def draw_colour(state: State, seat: int, colours: int) -> int:
    """Give a seat one of a set of colours at random, and return the set of the rest."""
    state.colour[seat] = nth_bit(colours, shuffle_below(state, popcount(colours)))
    return colours ^ (1 << state.colour[seat])


@inlined
def colour_rope(game: PackedGame, table: Table, colour: int) -> int:
    """Return the length of a colour's rope, by whichever measure the rules use."""
    if game.rope == PIECE:
        return table.longest[colour]
    length = 0
    if game.rope == FROM_START:
        for strand in upto(opening_strands(game, table)):  # they are the table's first
            if table.kind[strand] == colour:
                length = max(length, table.length[table.network[strand]])
    else:
        # `twin` links a tile's strands of one colour in a ring, each to the next. Only the last links back,
        # or to itself, so counting those counts each tile once.
        for strand in upto(table.strands):
            length += (table.kind[strand] == colour) & (table.twin[strand] <= strand)
    return length


@inlined
def rope_length(game: PackedGame, state: State, seat: int) -> int:
    """Return the length of a seat's rope."""
    return colour_rope(game, table_of(state, seat), state.colour[seat])


@inlined
def rope_term(game: PackedGame, state: State, seat: int) -> int:
    """Return a seat's points for its rope and its right guesses; 0 in other games."""
    if game.scoring != LONGEST_ROPE:
        return 0
    return rope_length(game, state, seat) + state.right_guesses[seat]

"""Cells, faces and moves as bits. `codes` draws the words.

A *cell* is an index into `table.grid`, and its *word* is what the grid has there. An empty cell's word has
the edges that it is *shown*: a byte for each side, with the edge that faces it there, or NOTHING. If it is
listed as open, the word also has its *slot*, which is its place in that list. A taken cell's word is
negative, has all ones for its edges, and holds its tile's number + 1, or 0 on the rim.

An *orientation* is `design * LANES + rotation`. A *set* is a word with a bit for each member, so designs come
in *blocks* of 64.
"""

from ..codes import BLOCK_SIZE, INDEX_BIT, MOVE_BITS, NOTHING, TAKEN
from ..constants import DOMINOES, EXTRAS, LANE_BITS, LANES, SIDES, WIDE
from ..native.bits import bytes_above, first_bits, lane_masker, lowest_bit, popcount, select, spreader
from ..native.compiling import inlined
from ..native.loops import each
from ..records import PackedGame, State, Table

# The parts of a cell's word.
SHOWN = (1 << 8 * SIDES) - 1  # the edges, a byte for each side
ENDS = SHOWN // 0xFF * 0xFE  # 0xFE in each byte: the bits that neither NOTHING (0) nor BLANK (1) has
HAS_SLOT = 1 << 61
SITE = 1 << 62
RIM = TAKEN | SHOWN
_INDEX = 0x1FFF  # the 13 bits of a slot, or of a tile + 1, once they are shifted down

_BLOCK_BITS = BLOCK_SIZE.bit_length() - 1

spread = spreader(LANES)  # puts one word in every lane
in_lanes = lane_masker(LANES)  # puts all ones in a set of lanes


@inlined
def table_of(state: State, seat: int) -> Table:
    """Return the table on which a seat lays: its own, or the shared one.

    Only an engine with EXTRAS plays games with a table each, so the others always read the first.
    """
    return state.tables[seat if EXTRAS else 0]


@inlined
def table_count(game: PackedGame) -> int:
    """Return how many tables a game has."""
    return game.players if EXTRAS and game.own_tables else 1


@inlined
def opposite(side: int) -> int:
    """Return the side across the tile from this one."""
    if SIDES == 4:
        return side ^ 2  # north and south are 0 and 2, and east and west 1 and 3
    return select(side < SIDES // 2, side + SIDES // 2, side - SIDES // 2)


@inlined
def edge_on(face: int, side: int) -> int:
    """Return one edge of a tile's face, or the edge that an empty cell's word is shown on that side."""
    return face >> 8 * side & 0xFF


@inlined
def shown_across(edge: int, side: int) -> int:
    """Return what an edge on this side of a tile adds to the word of the cell that it faces."""
    return edge << 8 * opposite(side)


@inlined
def is_taken(word: int) -> bool:
    """Return whether a cell's word is that of a tile or of the rim."""
    return word < 0


@inlined
def has_tile(word: int) -> bool:
    """Return whether a cell's word is that of a tile."""
    return (word < 0) & (word != RIM)


@inlined
def is_open(word: int) -> bool:
    """Return whether a cell's word says that it is empty and that an open end faces it."""
    return word & (TAKEN | ENDS) > 0  # a taken cell's word is negative


@inlined
def is_taken_or_open(word: int) -> bool:
    """Return whether a cell's word is that of a tile, of the rim or of a cell that an open end faces."""
    return word & (TAKEN | ENDS) != 0


@inlined
def has_slot(word: int) -> bool:
    """Return whether a cell's word says that it is listed as open."""
    return word & HAS_SLOT != 0


@inlined
def slot_of(word: int) -> int:
    """Return the slot in the word of a cell that is listed as open."""
    return word >> INDEX_BIT & _INDEX


@inlined
def tile_of(word: int) -> int:
    """Return the tile in the word of a cell that has one."""
    return slot_of(word) - 1


@inlined
def with_slot(word: int, slot: int) -> int:
    """Return an empty cell's word, listed as open at this slot."""
    return word & SHOWN | (slot << INDEX_BIT) + HAS_SLOT


@inlined
def with_tile(tile: int) -> int:
    """Return the word of a cell that holds this tile."""
    return ((tile + 1) << INDEX_BIT) + RIM


@inlined
def beside(game: PackedGame, table: Table, cell: int, side: int) -> int:
    """Return the word of the next cell on one side."""
    return table.grid[cell + game.steps[side]]


@inlined
def sides_around(game: PackedGame, table: Table, cell: int) -> tuple[int, int]:
    """Return the set of an empty cell's sides that face empty cells, and the set that face tiles.

    A side on the rim is in neither. The rim may show a blank edge or nothing, so on a bounded table the
    neighbours must be looked at. Elsewhere only tiles show edges, and the cell's own word tells both sets.
    """
    if not game.bounded:
        touching = bytes_above(table.grid[cell] & SHOWN, NOTHING)
        return touching ^ first_bits(SIDES), touching
    empty = 0
    touching = 0
    for side in range(SIDES):
        word = beside(game, table, cell, side)
        empty |= (not is_taken(word)) << side
        touching |= has_tile(word) << side
    return empty, touching


@inlined
def kinds_left_open(game: PackedGame, table: Table) -> int:
    """Return how many ends face empty cells, where each kind on an edge counts once, whatever its lanes."""
    kinds = 0
    for tile in each(table.tiles):
        for side in each(SIDES):
            edge = edge_on(game.faces[table.tile_orientation[tile]], side)
            is_closed_off = is_taken(beside(game, table, table.tile_cell[tile], side))
            kinds += select(is_closed_off, 0, popcount(game.kinds[edge]))
    return kinds


@inlined
def other_half(game: PackedGame, orientation: int) -> int:
    """Return the set that has the side on which the rest of a domino lies. It is empty for other tiles."""
    return game.other_half[orientation] if DOMINOES else 0


@inlined
def other_cell(game: PackedGame, cell: int, orientation: int) -> int:
    """Return the cell of a domino's other half, when this half is on `cell`."""
    return cell + game.steps[lowest_bit(game.other_half[orientation])]


@inlined
def make_move(slot: int, design: int, rotation: int) -> int:
    """Return the move that lays a design on the open cell of a slot.

    For a domino, `rotation` has SECOND_HALF added if its second half is the one on that cell.
    """
    return slot << MOVE_BITS | design << LANE_BITS | rotation


@inlined
def move_slot(move: int) -> int:
    """Return the slot of the open cell that a move fills."""
    return move >> MOVE_BITS


@inlined
def move_orientation(move: int) -> int:
    """Return the orientation that a move lays."""
    return move & first_bits(MOVE_BITS)


@inlined
def design_of(orientation: int) -> int:
    """Return the design of which this is an orientation."""
    return orientation >> LANE_BITS


@inlined
def block_of(design: int) -> int:
    """Return the block that a design is in. Only a WIDE engine has more than one."""
    return design >> _BLOCK_BITS if WIDE else 0


@inlined
def bit_in_block(design: int) -> int:
    """Return a design's position in its block's word."""
    return design & (BLOCK_SIZE - 1)


@inlined
def design_bit(design: int) -> int:
    """Return the set, within its block, that has only this design."""
    return 1 << bit_in_block(design)


@inlined
def design_at(block: int, bit: int) -> int:
    """Return the design that a bit of a block's word stands for."""
    return BLOCK_SIZE * block + bit

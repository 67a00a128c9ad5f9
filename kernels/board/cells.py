"""Cells, faces and moves as bits. `codes` draws the words."""

from ..codes import INDEX_BIT, MOVE_BITS, NOTHING
from ..constants import DOMINOES, EXTRAS, LANE_BITS, LANES, SIDES, WIDE
from ..native.bits import bytes_above, lane_masker, lowest_bit, popcount, select, spreader
from ..native.compiling import helper, inlined
from ..native.loops import each, upto
from ..native.record_types import copy_fields
from ..records import Game, State, Table

SHOWN = (1 << 8 * SIDES) - 1
ENDS = SHOWN // 0xFF * 0xFE  # the bits that no NOTHING or BLANK has
HAS_SLOT, SITE = 1 << 61, 1 << 62
RIM = -(1 << 63) | SHOWN

spread, in_lanes = spreader(LANES), lane_masker(LANES)


@inlined
def table_of(state: State, seat: int) -> Table:
    return state.tables[seat if EXTRAS else 0]


@inlined
def table_count(game: Game) -> int:
    return game.players if EXTRAS and game.own_tables else 1


@inlined
def opposite(side: int) -> int:
    return side ^ 2 if SIDES == 4 else select(side < SIDES // 2, side + SIDES // 2, side - SIDES // 2)


@inlined
def edge_on(face: int, side: int) -> int:
    """One edge of a tile's face, or the edge that an empty cell is shown on that side."""
    return face >> 8 * side & 0xFF


@inlined
def is_taken(word: int) -> bool:
    return word < 0


@inlined
def has_tile(word: int) -> bool:
    return (word < 0) & (word != RIM)


@inlined
def is_open(word: int) -> bool:
    """Whether the cell is empty and an open end faces it."""
    return word & (-(1 << 63) | ENDS) > 0


@inlined
def is_taken_or_open(word: int) -> bool:
    return word & (-(1 << 63) | ENDS) != 0


@inlined
def has_slot(word: int) -> bool:
    return word & HAS_SLOT != 0


@inlined
def slot_of(word: int) -> int:
    return word >> INDEX_BIT & 0x1FFF


@inlined
def tile_of(word: int) -> int:
    return slot_of(word) - 1


@inlined
def with_slot(word: int, slot: int) -> int:
    return word & SHOWN | (slot << INDEX_BIT) + HAS_SLOT


@inlined
def with_tile(tile: int) -> int:
    return (tile + 1 << INDEX_BIT) + RIM


@inlined
def beside(game: Game, table: Table, cell: int, side: int) -> int:
    """The word of the next cell on that side."""
    return table.grid[cell + game.steps[side]]


@inlined
def sides_around(game: Game, table: Table, cell: int) -> tuple[int, int]:
    """The sides of an empty cell that face empty ones, and those that face tiles, a bit for each."""
    if not game.bounded:
        touching = bytes_above(table.grid[cell] & SHOWN, NOTHING)
        return touching ^ (1 << SIDES) - 1, touching
    empty = touching = 0
    for side in range(SIDES):
        word = beside(game, table, cell, side)
        empty |= (not is_taken(word)) << side
        touching |= has_tile(word) << side
    return empty, touching


@inlined
def kinds_left_open(game: Game, table: Table) -> int:
    """How many there are on all of a table's open ends, counting each on every end."""
    kinds = 0
    for tile in each(table.tiles):
        for side in each(SIDES):
            edge = edge_on(game.faces[table.tile_orientation[tile]], side)
            kinds += popcount(game.kinds[edge]) * (
                not is_taken(beside(game, table, table.tile_cell[tile], side))
            )
    return kinds


@inlined
def other_half(game: Game, orientation: int) -> int:
    """The side on which the rest of a domino lies, as a bit; 0 for any other tile."""
    return game.other_half[orientation] if DOMINOES else 0


@inlined
def other_cell(game: Game, cell: int, orientation: int) -> int:
    """That of a domino's other half."""
    return cell + game.steps[lowest_bit(game.other_half[orientation])]


@inlined
def make_move(slot: int, design: int, rotation: int) -> int:
    return slot << MOVE_BITS | design << LANE_BITS | rotation


@inlined
def move_slot(move: int) -> int:
    return move >> MOVE_BITS


@inlined
def move_orientation(move: int) -> int:
    return move & (1 << MOVE_BITS) - 1


@inlined
def design_of(orientation: int) -> int:
    return orientation >> LANE_BITS


@inlined
def block_of(design: int) -> int:
    return design >> 6 if WIDE else 0


@inlined
def _take_up(game: Game, table: Table, cell: int) -> None:
    """Lift a tile off a bounded table, leaving the edges that the rim shows."""
    bare = 0
    for side in range(SIDES):
        word = beside(game, table, cell, side)
        bare |= select(word == RIM, game.rim_edge << 8 * side, 0)
        unshown = word & SHOWN & ~(0xFF << 8 * opposite(side))
        table.grid[cell + game.steps[side]] = select(is_taken(word), word, unshown)
    table.grid[cell] = bare


@inlined
def _clear_contents(table: Table) -> None:
    for strand in range(table.goal_strands):
        table.has_contents[strand] = table.is_site[strand] = table.is_broken[strand] = table.followers[
            strand
        ] = 0
    for index in range(table.symbol_counts):
        table.symbols[index] = 0
    for index in range(table.built_counts):
        table.built[index] = 0
    table.goal_strands = table.symbol_counts = table.built_counts = 0


@helper
def clear_table(game: Game, table: Table) -> None:
    """Take up the last game's tiles, touching no other part of the grid."""
    if game.bounded:
        for tile in upto(table.tiles):
            _take_up(game, table, table.tile_cell[tile])
    else:
        for tile in upto(table.tiles):
            cell = table.tile_cell[tile]
            table.grid[cell] = 0
            for side in range(SIDES):
                table.grid[cell + game.steps[side]] = 0
    table.tiles = table.open_count = table.strands = 0
    if EXTRAS:
        _clear_contents(table)
        table.first_in_frame, table.last_in_frame = 0, game.cells - 1
    for kind in upto(game.kind_count):
        table.longest[kind] = 0


@helper
def copy_table(game: Game, table: Table, copy: Table, has_grown: bool) -> None:
    """It is quicker if `copy` is this table with more tiles laid on it."""
    if not has_grown:
        clear_table(game, copy)
    elif EXTRAS:
        _clear_contents(copy)
    changed, first = copy if has_grown else table, table.tiles * has_grown
    for tile in upto(changed.tiles - first):
        cell = changed.tile_cell[first + tile]
        copy.grid[cell] = table.grid[cell]
        for side in range(SIDES):
            copy.grid[cell + game.steps[side]] = beside(game, table, cell, side)
    for slot in upto(table.open_count):
        copy.grid[table.open_cell[slot]] = table.grid[table.open_cell[slot]]
    copy_fields(table, copy)

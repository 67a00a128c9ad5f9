"""What goals count in a network besides its tiles and ends, kept up to date as networks join.

A *strand* is a network's piece on one tile, and `index` is its place among that tile's strands. A *mark* is
one symbol's copies at one place of a tile. A *builder* is the seat that laid a tile. A network is *broken*
once it can never be a loop, for which each of its strands must have two ends, both joined.
"""

from ..codes import NOBODY
from ..constants import MANY_ENDS, SIDES
from ..native.bits import bit_of, popcount
from ..native.compiling import inlined
from ..native.loops import bits, upto
from ..records import PackedGame, Table
from .cells import edge_on


@inlined
def _has_two_ends(game: PackedGame, index: int, orientation: int) -> bool:
    """Return whether one of a tile's strands has just two ends, as every part of a loop must."""
    if not MANY_ENDS:  # no side has more than one end
        return popcount(game.strand_sides[index, orientation]) == 2
    # A byte counts each side's ends. Modulo 255 a word equals the sum of its bytes, which is at most 255.
    return game.strand_ends[index, orientation] % 0xFF == 2


@inlined
def _dead_sides(game: PackedGame, shown: int, open_sides: int, kind: int) -> int:
    """Return the set of a cell's sides on which an end of this kind would be neither open nor joined.

    `open_sides` face open cells, and `shown` has the edges that face the others. An end is joined where that
    edge carries its kind. The bits past the last side are set too, so mask the result.
    """
    live_sides = open_sides
    for side in range(SIDES):
        live_sides |= bit_of(game.kinds[edge_on(shown, side)], kind) << side
    return ~live_sides


@inlined
def add_contents(game: PackedGame, table: Table, strand: int, network: int, is_new_tile: bool) -> None:
    """Add to a network's counts the symbols and the builder of a strand that is about to join it.

    `is_new_tile` says that the network has no other strand on that tile. If it has one, the builder has been
    counted already, and so has any symbol that counts for both strands. A new strand begins its own network's
    counts in the same way.
    """
    tile = table.strand_tile[strand]
    orientation = table.tile_orientation[tile]
    first_strand = table.tile_strand[tile]
    for mark in upto(game.marks[orientation]):
        marked_strands = game.mark_strands[mark, orientation]
        counts = bit_of(marked_strands, strand - first_strand)
        if not is_new_tile:
            for index in bits(marked_strands):
                counts &= table.network[first_strand + index] != network
        symbol = game.symbols * network + game.mark_symbol[mark, orientation]
        table.symbols[symbol] += counts * game.mark_copies[mark, orientation]
    if game.builders and is_new_tile and table.tile_seat[tile] != NOBODY:
        table.built[game.builders * network + table.tile_seat[tile]] += 1


@inlined
def pool_contents(table: Table, renamed: int, kept: int) -> None:
    """Pass the followers of the network `renamed`, and whether it is broken, to the network `kept`.

    Followers are one word with a field for each seat, which has room for all that a player owns. So one sum
    adds them seat by seat.
    """
    table.followers[kept] += table.followers[renamed]
    table.is_broken[kept] |= table.is_broken[renamed]


@inlined
def begin_contents(game: PackedGame, table: Table, tile: int, shown: int, open_sides: int) -> None:
    """Fill in the contents of a new tile's strands, while each is still a network of its own.

    `shown` is the word that its cell had, and `open_sides` is the set of its sides that face open cells.

    The counts of a new strand are zero to begin with, as `clear_table` left them.
    """
    orientation = table.tile_orientation[tile]
    first_strand = table.tile_strand[tile]
    table.goal_strands = table.strands
    table.symbol_counts = game.symbols * table.strands
    table.built_counts = game.builders * table.strands
    for index in bits(game.with_contents[orientation]):
        table.has_contents[first_strand + index] = True
        add_contents(game, table, first_strand + index, first_strand + index, True)
    if not game.asks_loop:
        return
    for index in upto(game.strand_count[orientation]):
        dead_sides = _dead_sides(game, shown, open_sides, table.kind[first_strand + index])
        has_dead_end = dead_sides & game.strand_sides[index, orientation] != 0
        table.is_broken[first_strand + index] = has_dead_end or not _has_two_ends(game, index, orientation)

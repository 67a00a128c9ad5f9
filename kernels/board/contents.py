"""What goals count in a network besides its tiles and ends, kept up to date as networks join."""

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
    if not MANY_ENDS:
        return popcount(game.strand_sides[index, orientation]) == 2
    return game.strand_ends[index, orientation] % 0xFF == 2  # a word modulo 255 is the sum of its bytes


@inlined
def _dead_sides(game: PackedGame, shown: int, open_sides: int, kind: int) -> int:
    """Return the set of a cell's sides on which an end of this kind would be neither open nor joined."""
    live_sides = open_sides
    for side in range(SIDES):
        live_sides |= bit_of(game.kinds[edge_on(shown, side)], kind) << side
    return ~live_sides


@inlined
def add_contents(game: PackedGame, table: Table, strand: int, network: int, is_new_tile: bool) -> None:
    """Count for a network the symbols and the builder that a strand brings, which is not yet part of it.

    `is_new_tile` says that the network has no other strand on that tile. If it has, a symbol that counts for
    both strands has been counted already.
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
    """Pass what belongs to a whole network on to the one that it joins. Followers add up seat by seat."""
    table.followers[kept] += table.followers[renamed]
    table.is_broken[kept] |= table.is_broken[renamed]


@inlined
def begin_contents(game: PackedGame, table: Table, tile: int, shown: int, open_sides: int) -> None:
    """Fill in the contents of a new tile's strands, while each is still a network of its own.

    `shown` is the word that its cell had, and `open_sides` is the set of its sides that face open cells.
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

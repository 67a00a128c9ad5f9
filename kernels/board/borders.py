"""Which networks border each other."""

from ..native.compiling import helper, inlined
from ..native.loops import bits, upto
from ..records import Game, Table
from .cells import beside, edge_on, has_tile, opposite, tile_of
from .networks import strand_at


@inlined
def _visit(table: Table, strand: int, kind: int) -> int:
    """As `count_beside` counts it, for the strand's network, unless this walk has come to that before."""
    network = table.network[strand]
    if table.kind[network] != kind or table.visited[network] == table.clock:
        return 0
    table.visited[network] = table.clock
    return 1 | (table.open_ends[network] == 0) << 32


@helper
def count_beside(game: Game, table: Table, network: int, kind: int) -> tuple[int, int]:
    """How many networks of another kind this one borders, and how many of them are closed."""
    table.clock += 1
    strand, counts = network, 0
    while kind != table.kind[network]:
        tile = table.strand_tile[strand]
        orientation, first = table.tile_orientation[tile], table.tile_strand[tile]
        for other in bits(game.strand_borders[strand - first, orientation]):
            counts += _visit(table, first + other, kind)
        for side in bits(game.strand_sides[strand - first, orientation] & game.sides_beside[orientation]):
            word = beside(game, table, table.tile_cell[tile], side)
            if has_tile(word):
                theirs = edge_on(game.faces[table.tile_orientation[tile_of(word)]], opposite(side))
                for end in upto(game.kind_ends[kind, theirs]):
                    their_end = game.first_end[kind, theirs] + end
                    counts += _visit(
                        table, strand_at(game, table, tile_of(word), opposite(side), their_end), kind
                    )
        strand = table.next_strand[strand]
        if strand == network:
            break
    return counts & 0xFFFF_FFFF, counts >> 32

"""Which networks border each other: on one tile, or across an edge.

A network is a ring of *strands*, its pieces on single tiles, and is named for one of them. A *walk* goes once
round that ring. Each walk has a new number, with which it stamps the networks that it meets, so that each
counts once and no stamp needs clearing.
"""

from ..native.compiling import helper, inlined
from ..native.loops import bits, upto
from ..records import PackedGame, Table
from .cells import beside, edge_on, has_tile, opposite, tile_of
from .networks import strand_at

# A tally counts networks in its low half, and closed ones in its high half, so that one sum does for both.
_CLOSED_SHIFT = 32
_LOW_HALF = (1 << _CLOSED_SHIFT) - 1


@inlined
def _visit(table: Table, strand: int, kind: int) -> int:
    """Return the tally of a strand's network: 1 in the low half, and 1 in the high half if it is closed.

    It is 0 if the network is not of `kind`, or if this walk has met it before.
    """
    network = table.network[strand]
    if table.kind[network] != kind or table.visited[network] == table.walk:
        return 0
    table.visited[network] = table.walk
    is_closed = table.open_ends[network] == 0
    return 1 | is_closed << _CLOSED_SHIFT


@inlined
def _visit_across(game: PackedGame, table: Table, cell: int, side: int, kind: int) -> int:
    """Return the tally of the networks of one kind that have an end against this side of a cell.

    Those ends are the neighbouring tile's, whose ends of one kind on one edge are numbered in a row.
    """
    word = beside(game, table, cell, side)
    if not has_tile(word):
        return 0
    neighbour = tile_of(word)
    their_edge = edge_on(game.faces[table.tile_orientation[neighbour]], opposite(side))
    tally = 0
    for offset in upto(game.kind_ends[kind, their_edge]):
        end = game.first_end[kind, their_edge] + offset
        tally += _visit(table, strand_at(game, table, neighbour, opposite(side), end), kind)
    return tally


@helper
def count_beside(game: PackedGame, table: Table, network: int, kind: int) -> tuple[int, int]:
    """Return how many networks of `kind` a network borders, and how many of those are closed.

    By the rules, a network borders none of its own kind.
    """
    if kind == table.kind[network]:
        return 0, 0
    table.walk += 1
    tally = 0
    strand = network
    while True:
        tile = table.strand_tile[strand]
        orientation = table.tile_orientation[tile]
        first_strand = table.tile_strand[tile]
        index = strand - first_strand
        for bordering in bits(game.strand_borders[index, orientation]):
            tally += _visit(table, first_strand + bordering, kind)
        # `sides_beside` leaves out the sides that can never touch a kind that some formula asks about.
        for side in bits(game.strand_sides[index, orientation] & game.sides_beside[orientation]):
            tally += _visit_across(game, table, table.tile_cell[tile], side, kind)
        strand = table.next_strand[strand]
        if strand == network:
            return tally & _LOW_HALF, tally >> _CLOSED_SHIFT

"""Networks: the connected pieces of strands, with their lengths and open ends."""

from ..constants import SIDES
from ..native.bits import popcount
from ..native.compiling import inlined
from ..native.loops import bits, upto
from ..records import Game, Table
from .cells import beside, design_of, edge_on, index_of, opposite


@inlined
def opening_strands(game: Game, table: Table) -> int:
    """How many strands the opening tile has. They are the table's first."""
    return game.strand_count[design_of(table.tile_orientation[0])]


@inlined
def strand_at(game: Game, table: Table, tile: int, side: int, kind: int) -> int:
    """The strand with that end, which the tile must have."""
    return table.tile_strand[tile] + game.strand_at[kind, table.tile_orientation[tile], side]


@inlined
def _add_strands(game: Game, table: Table, tile: int, open_sides: int) -> None:
    """Make each strand of a new tile a network of its own."""
    orientation, first = table.tile_orientation[tile], table.strands
    design = design_of(orientation)
    table.tile_strand[tile] = first
    table.strands += game.strand_count[design]
    for index in upto(game.strand_count[design]):
        strand, kind = first + index, game.strand_kind[index, design]
        table.network[strand] = table.next_strand[strand] = strand
        table.twin[strand] = first + game.strand_twin[index, design]
        table.kind[strand] = kind
        table.length[strand] = 1
        table.open_ends[strand] = popcount(game.strand_sides[index, orientation] & open_sides)
        table.longest[kind] = max(table.longest[kind], 1)


@inlined
def _shares_tile(table: Table, strand: int, network: int) -> bool:
    """Whether `network` already lies on the tile of a strand that is not part of it."""
    twin = table.twin[strand]
    while twin != strand and table.network[twin] != network:
        twin = table.twin[twin]
    return twin != strand


@inlined
def _rename(table: Table, renamed: int, kept: int) -> None:
    length, strand = table.length[kept], renamed
    while True:
        length += not _shares_tile(table, strand, kept)
        table.network[strand] = kept
        strand = table.next_strand[strand]
        if strand == renamed:
            break
    ring, ends = table.next_strand[kept], table.open_ends[kept] + table.open_ends[renamed]
    table.next_strand[kept], table.next_strand[renamed] = table.next_strand[renamed], ring
    table.length[kept], table.open_ends[kept] = length, ends


@inlined
def _join(table: Table, older: int, newer: int) -> int:
    """Merge two networks. The shorter is renamed, so that a strand's network is always one load away."""
    if older == newer:
        return older
    if table.length[newer] > 1 and table.length[newer] > table.length[older]:
        older, newer = newer, older
    _rename(table, newer, older)
    return older


@inlined
def connect_tile(game: Game, table: Table, shown: int, open_sides: int) -> None:
    """Join the tile just laid to the networks whose ends it met."""
    tile, stopped, met = table.tiles - 1, 0, 0
    _add_strands(game, table, tile, open_sides)
    for side in range(SIDES):
        met |= (game.kinds[edge_on(shown, side)] & game.scored_kinds != 0) << side
    for side in bits(met):
        neighbour = index_of(beside(game, table, table.tile_cell[tile], side))
        continued = game.kinds[edge_on(game.faces[table.tile_orientation[tile]], side)]
        for kind in bits(game.kinds[edge_on(shown, side)] & game.scored_kinds):
            network = table.network[strand_at(game, table, neighbour, opposite(side), kind)]
            if continued >> kind & 1:
                network = _join(table, network, table.network[strand_at(game, table, tile, side, kind)])
                table.longest[kind] = max(table.longest[kind], table.length[network])
            else:
                table.stopped[stopped] = network
                stopped += 1
            table.open_ends[network] -= 1
    table.stopped_count = stopped

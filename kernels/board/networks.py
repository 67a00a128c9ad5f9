"""Networks: the connected pieces of strands, with their lengths and open ends."""

from ..constants import DOMINOES, EXTRAS, MANY_ENDS, each_end, strands_upto
from ..native.bits import bytes_above, popcount, select
from ..native.compiling import inlined
from ..native.loops import bits, upto
from ..records import Game, Table
from .cells import SHOWN, beside, edge_on, opposite, other_half, tile_of
from .contents import add_contents, begin_contents, is_near_site, meet_sites, pool_contents

_EACH_BYTE = 0x0101_0101_0101


@inlined
def opening_strands(game: Game, table: Table) -> int:
    """How many strands the opening tile has. They are the table's first."""
    orientation = table.tile_orientation[0]
    return game.strand_count[orientation] << (other_half(game, orientation) != 0)


@inlined
def is_on_opening_tile(game: Game, table: Table, network: int) -> bool:
    """Return whether some strand of the opening tile is part of a network."""
    is_on_it = False
    for strand in upto(opening_strands(game, table)):
        is_on_it |= table.network[strand] == network
    return is_on_it


@inlined
def strand_with(game: Game, orientation: int, side: int, end: int) -> int:
    """Which of a tile's strands has that end of the edge."""
    return 0 if DOMINOES else game.strand_at[end, orientation, side]


@inlined
def strand_at(game: Game, table: Table, tile: int, side: int, end: int) -> int:
    return table.tile_strand[tile] + strand_with(game, table.tile_orientation[tile], side, end)


@inlined
def network_facing(game: Game, table: Table, cell: int, side: int, end: int) -> int:
    """That of one of the ends which a cell is shown on a side."""
    neighbour = tile_of(beside(game, table, cell, side))
    return table.network[strand_at(game, table, neighbour, opposite(side), end)]


@inlined
def ends_on(game: Game, index: int, orientation: int, sides: int) -> int:
    """How many ends one of a tile's strands has on these sides."""
    if not MANY_ENDS:
        return popcount(sides if DOMINOES else game.strand_sides[index, orientation] & sides)
    chosen = (sides * 0x8_1020_4081 & _EACH_BYTE) * 0xFF  # each bit of `sides` widened to a byte
    return (game.strand_ends[index, orientation] & chosen) * _EACH_BYTE >> 40 & 0xFF


@inlined
def scored_sides(game: Game, shown: int) -> int:
    """Those on which a cell is shown an end of some network, a bit for each."""
    return bytes_above(shown & SHOWN, game.last_unscored_edge)


@inlined
def ends_joined(game: Game, theirs: int, end: int, ours: int) -> tuple[int, int]:
    """The first of the ends of our edge that one end of theirs joins, and how many it does."""
    if not MANY_ENDS:
        return 0, select(game.kinds[theirs] == game.kinds[ours], 1, 0)
    if game.mirror[theirs] == ours:
        return game.end_facing[end, theirs], 1
    kind = game.end_kind[end, theirs]
    return game.first_end[kind, ours], game.kind_ends[kind, ours]


@inlined
def _add_strands(game: Game, table: Table, tile: int, open_sides: int) -> None:
    """Make each strand of a new tile a network of its own."""
    orientation, first = table.tile_orientation[tile], table.strands
    table.tile_strand[tile] = first
    table.strands += game.strand_count[orientation]
    for index in strands_upto(game.strand_count[orientation]):
        strand, kind = first + index, game.strand_kind[index, orientation]
        table.network[strand] = table.next_strand[strand] = strand
        table.twin[strand] = first + game.strand_twin[index, orientation]
        table.kind[strand] = kind
        table.length[strand] = 1
        table.open_ends[strand] = ends_on(game, index, orientation, open_sides)
        table.longest[kind] = max(table.longest[kind], 1)
        table.strand_tile[strand] = tile


@inlined
def _shares_tile(table: Table, strand: int, network: int) -> bool:
    """Whether `network` already lies on the tile of a strand that is not part of it."""
    twin = table.twin[strand]
    while twin != strand and table.network[twin] != network:
        twin = table.twin[twin]
    return twin != strand


@inlined
def _rename(game: Game, table: Table, renamed: int, kept: int) -> None:
    length, strand = table.length[kept], renamed
    while True:
        is_new_tile = DOMINOES or not _shares_tile(table, strand, kept)
        length += is_new_tile
        if EXTRAS and game.goals and table.has_contents[strand]:
            add_contents(game, table, strand, kept, is_new_tile)
        table.network[strand] = kept
        strand = table.next_strand[strand]
        if strand == renamed:
            break
    ring, ends = table.next_strand[kept], table.open_ends[kept] + table.open_ends[renamed]
    table.next_strand[kept], table.next_strand[renamed] = table.next_strand[renamed], ring
    table.length[kept], table.open_ends[kept] = length, ends
    if EXTRAS and game.goals:
        pool_contents(table, renamed, kept)


@inlined
def _join(game: Game, table: Table, older: int, newer: int) -> int:
    """Merge two networks. The shorter is renamed, so that a strand's network is always one load away."""
    if older == newer:
        return older
    if table.length[newer] > 1 and table.length[newer] > table.length[older]:
        older, newer = newer, older
    _rename(game, table, newer, older)
    return older


@inlined
def connect_tile(game: Game, table: Table, shown: int, open_sides: int) -> None:
    """Join the tile just laid to the networks whose ends it met."""
    tile = table.tiles - 1
    cell, face = table.tile_cell[tile], game.faces[table.tile_orientation[tile]]
    sides = scored_sides(game, shown)
    _add_strands(game, table, tile, open_sides)
    if EXTRAS and game.goals:
        begin_contents(game, table, tile, shown, open_sides)
        if game.has_sites and (game.has_site[table.tile_orientation[tile]] | is_near_site(game, table, cell)):
            meet_sites(game, table, tile)
    for side in bits(sides):
        theirs = edge_on(shown, side)
        for end in each_end(game.end_count[theirs]):
            network = network_facing(game, table, cell, side, end)
            first, joined = ends_joined(game, theirs, end, edge_on(face, side))
            table.open_ends[network] -= 1
            if joined:
                for own in each_end(joined):
                    ours = table.network[strand_at(game, table, tile, side, first + own)]
                    network = _join(game, table, network, ours)
                kind = table.kind[network]
                table.longest[kind] = max(table.longest[kind], table.length[network])
            else:
                table.stopped[table.stopped_count] = network
                table.stopped_count += 1
                if EXTRAS and game.goals:
                    table.is_broken[network] = True


@inlined
def _list_if_closed(table: Table, strand: int) -> None:
    network = table.network[strand]
    if not table.open_ends[network]:
        is_new = True
        for earlier in upto(table.closed_count):
            is_new &= table.closed[earlier] != network
        table.closed[table.closed_count] = network
        table.closed_count += is_new


@inlined
def find_closed(table: Table) -> None:
    """List in `table.closed` the networks that the last move closed."""
    first, table.closed_count = table.tile_strand[table.newest], 0
    for index in upto(table.strands - first):
        _list_if_closed(table, first + index)
    for index in upto(table.stopped_count):
        _list_if_closed(table, table.stopped[index])

"""Networks: the connected pieces of strands, with their lengths and open ends.

A *strand* is a connected piece of one kind on one tile, and an *end* is where it meets an edge. An edge's
ends are numbered from 0, and `index` is a strand's place among its tile's. Only kinds that can score have
either. A network is named for one of its strands, at whose number its measures are kept, and
`table.next_strand` links its strands in a ring (`records/table.py` has an example). Its *length* counts
different tiles.

Each half of a domino is a tile with at most one strand. Without MANY_ENDS, no edge has more than one end.
"""

from ..constants import DOMINOES, EXTRAS, MANY_ENDS, each_end, strands_upto
from ..native.bits import bytes_above, popcount, select
from ..native.compiling import inlined
from ..native.loops import bits, upto
from ..records import PackedGame, Table
from .cells import SHOWN, beside, edge_on, opposite, other_half, tile_of
from .contents import add_contents, begin_contents, pool_contents
from .sites import is_near_site, meet_sites

_EACH_BYTE = 0x0101_0101_0101  # a 1 in each of six bytes, one for each side
_EVERY_SEVENTH_BIT = 0x8_1020_4081  # a product with this has a copy of bit n at the foot of byte n
_SIXTH_BYTE = 40  # its first bit


@inlined
def opening_strands(game: PackedGame, table: Table) -> int:
    """Return how many strands the opening tile has, if there is one. They are the table's first."""
    if not game.has_opening:
        return 0
    orientation = table.tile_orientation[0]
    halves = 2 if other_half(game, orientation) else 1
    return halves * game.strand_count[orientation]


@inlined
def is_on_opening_tile(game: PackedGame, table: Table, network: int) -> bool:
    """Return whether some strand of the opening tile is part of a network."""
    is_on_it = False
    for strand in upto(opening_strands(game, table)):
        is_on_it |= table.network[strand] == network
    return is_on_it


@inlined
def strand_with(game: PackedGame, orientation: int, side: int, end: int) -> int:
    """Return the place among a tile's strands of the one that has this end of a side's edge."""
    return 0 if DOMINOES else game.strand_at[end, orientation, side]


@inlined
def strand_at(game: PackedGame, table: Table, tile: int, side: int, end: int) -> int:
    """Return the strand of a laid tile that has this end of a side's edge."""
    return table.tile_strand[tile] + strand_with(game, table.tile_orientation[tile], side, end)


@inlined
def network_facing(game: PackedGame, table: Table, cell: int, side: int, end: int) -> int:
    """Return the network of one of the ends that a cell is shown on a side."""
    neighbour = tile_of(beside(game, table, cell, side))
    return table.network[strand_at(game, table, neighbour, opposite(side), end)]


@inlined
def ends_on(game: PackedGame, index: int, orientation: int, sides: int) -> int:
    """Return how many ends the strand at this place among a tile's has on a set of sides.

    `game.strand_ends` has a byte for each side, which counts the ends there. The first product turns the set
    of sides into a mask of those bytes, and the second adds them up. A strand has at most 255 ends, so
    nothing carries.
    """
    if not MANY_ENDS:  # half a domino has an end on every side
        return popcount(sides if DOMINOES else game.strand_sides[index, orientation] & sides)
    bytes_of_sides = (sides * _EVERY_SEVENTH_BIT & _EACH_BYTE) * 0xFF
    ends_by_side = game.strand_ends[index, orientation] & bytes_of_sides
    return ends_by_side * _EACH_BYTE >> _SIXTH_BYTE & 0xFF  # that byte of the product sums all six


@inlined
def scored_sides(game: PackedGame, shown: int) -> int:
    """Return the set of the sides on which a cell's word is shown an end of some network.

    Edges are so numbered that those with such an end have the highest codes.
    """
    return bytes_above(shown & SHOWN, game.last_unscored_edge)


@inlined
def ends_joined(game: PackedGame, theirs: int, end: int, ours: int) -> tuple[int, int]:
    """Return the first of our edge's ends that one end of their edge joins, and how many it joins.

    `theirs` and `ours` are the codes of two edges that touch, and `end` is one of `theirs`. Mirror images
    join lane by lane. Otherwise an end joins every end of its kind, of which there may be none; those are
    numbered in a row.
    """
    if not MANY_ENDS:
        return 0, select(game.kinds[theirs] == game.kinds[ours], 1, 0)
    if game.mirror[theirs] == ours:
        return game.end_facing[end, theirs], 1
    kind = game.end_kind[end, theirs]
    return game.first_end[kind, ours], game.kind_ends[kind, ours]


@inlined
def _add_strands(game: PackedGame, table: Table, tile: int, open_sides: int) -> None:
    """Make each strand of a new tile a network of its own.

    `open_sides` is the set of its sides that face open cells. Only the ends there are open: the others meet a
    tile or the rim.
    """
    orientation = table.tile_orientation[tile]
    first_strand = table.strands
    table.tile_strand[tile] = first_strand
    table.strands += game.strand_count[orientation]
    for index in strands_upto(game.strand_count[orientation]):
        strand = first_strand + index
        kind = game.strand_kind[index, orientation]
        table.network[strand] = strand
        table.next_strand[strand] = strand
        table.twin[strand] = first_strand + game.strand_twin[index, orientation]
        table.kind[strand] = kind
        table.length[strand] = 1
        table.open_ends[strand] = ends_on(game, index, orientation, open_sides)
        table.longest[kind] = max(table.longest[kind], 1)
        table.strand_tile[strand] = tile


@inlined
def _shares_tile(table: Table, strand: int, network: int) -> bool:
    """Return whether a network already lies on the tile of a strand that is not part of it.

    It goes round the strand's *twins*, the ring of that tile's strands of the same kind, and stops early at
    one that is in the network.
    """
    twin = table.twin[strand]
    while twin != strand and table.network[twin] != network:
        twin = table.twin[twin]
    return twin != strand


@inlined
def _rename(game: PackedGame, table: Table, renamed: int, kept: int) -> None:
    """Make every strand of one network part of another. A tile that both lie on counts once in the length."""
    length = table.length[kept]
    strand = renamed
    while True:
        is_new_tile = DOMINOES or not _shares_tile(table, strand, kept)  # a half has no second strand
        length += is_new_tile
        if EXTRAS and game.goals and table.has_contents[strand]:
            add_contents(game, table, strand, kept, is_new_tile)
        table.network[strand] = kept
        strand = table.next_strand[strand]
        if strand == renamed:
            break
    open_ends = table.open_ends[kept] + table.open_ends[renamed]
    # Swapping one link of each ring splices the two rings into one.
    table.next_strand[kept], table.next_strand[renamed] = table.next_strand[renamed], table.next_strand[kept]
    table.length[kept] = length
    table.open_ends[kept] = open_ends
    if EXTRAS and game.goals:
        pool_contents(table, renamed, kept)


@inlined
def _join(game: PackedGame, table: Table, older: int, newer: int) -> int:
    """Merge two networks, and return the name of the whole.

    The shorter is renamed, as in union by size, so that a strand's network is always one load away.
    """
    if older == newer:
        return older
    # `newer` is most often the new tile's strand alone, and the first test then settles it.
    if table.length[newer] > 1 and table.length[newer] > table.length[older]:
        older, newer = newer, older
    _rename(game, table, newer, older)
    return older


@inlined
def _meet_end(game: PackedGame, table: Table, tile: int, side: int, their_edge: int, end: int) -> None:
    """Close one end that faced a new tile, and join its network to the tile's strands that continue it.

    The end is number `end` of `their_edge`, which faces this `side` of the tile. If no strand continues it,
    its network is listed as *stopped*: it may now be closed, though it is not on the new tile, and it can
    never be a loop.
    """
    network = network_facing(game, table, table.tile_cell[tile], side, end)
    our_edge = edge_on(game.faces[table.tile_orientation[tile]], side)
    first_joined, joined = ends_joined(game, their_edge, end, our_edge)
    table.open_ends[network] -= 1
    if joined:
        for offset in each_end(joined):
            our_network = table.network[strand_at(game, table, tile, side, first_joined + offset)]
            network = _join(game, table, network, our_network)
        kind = table.kind[network]
        table.longest[kind] = max(table.longest[kind], table.length[network])
    else:
        table.stopped[table.stopped_count] = network
        table.stopped_count += 1
        if EXTRAS and game.goals:
            table.is_broken[network] = True


@inlined
def connect_tile(game: PackedGame, table: Table, shown: int, open_sides: int) -> None:
    """Join the tile just laid to the networks whose ends it met.

    `shown` is the word that its cell had, and `open_sides` is the set of its sides that face open cells.
    """
    tile = table.tiles - 1
    _add_strands(game, table, tile, open_sides)
    if EXTRAS and game.goals:
        begin_contents(game, table, tile, shown, open_sides)
        if game.has_sites:
            has_own_site = game.has_site[table.tile_orientation[tile]]
            if has_own_site | is_near_site(game, table, table.tile_cell[tile]):
                meet_sites(game, table, tile)
    for side in bits(scored_sides(game, shown)):
        their_edge = edge_on(shown, side)
        for end in each_end(game.end_count[their_edge]):
            _meet_end(game, table, tile, side, their_edge, end)


@inlined
def _list_if_closed(table: Table, strand: int) -> None:
    """Add a strand's network to `table.closed`, if it has no open end and is not listed yet."""
    network = table.network[strand]
    if not table.open_ends[network]:
        is_new = True
        for earlier in upto(table.closed_count):
            is_new &= table.closed[earlier] != network
        table.closed[table.closed_count] = network  # with no branch: it stays only if the count goes up
        table.closed_count += is_new


@inlined
def find_closed(table: Table) -> None:
    """List in `table.closed` the networks that the last move closed.

    Only those on the new tile can be among them, and those that it *stopped*: whose end it met without
    continuing it, or which are sites round it.
    """
    first_strand = table.tile_strand[table.newest]
    table.closed_count = 0
    for index in upto(table.strands - first_strand):
        _list_if_closed(table, first_strand + index)
    for index in upto(table.stopped_count):
        _list_if_closed(table, table.stopped[index])

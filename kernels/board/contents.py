"""What goals count in a network besides its tiles and ends, kept up to date as networks join."""

from ..codes import NOBODY
from ..constants import AROUND, MANY_ENDS, SIDES
from ..native.bits import popcount
from ..native.compiling import helper, inlined
from ..native.loops import bits, upto
from ..records import Game, Table
from .cells import SITE, edge_on, has_tile, is_taken, tile_of


@inlined
def is_pair(game: Game, index: int, orientation: int) -> bool:
    """Whether one of a tile's strands has just two ends."""
    if not MANY_ENDS:
        return popcount(game.strand_sides[index, orientation]) == 2
    return game.strand_ends[index, orientation] % 0xFF == 2  # the sum of its bytes


@inlined
def dead_sides(game: Game, shown: int, open_sides: int, kind: int) -> int:
    """The sides of a cell on which an end of this kind would be neither open nor joined."""
    sides = open_sides
    for side in range(SIDES):
        sides |= (game.kinds[edge_on(shown, side)] >> kind & 1) << side
    return ~sides


@inlined
def add_contents(game: Game, table: Table, strand: int, network: int, is_new_tile: bool) -> None:
    """Count for a network the symbols and the builder that one strand, not yet part of it, brings."""
    tile = table.strand_tile[strand]
    orientation, first = table.tile_orientation[tile], table.tile_strand[tile]
    for mark in upto(game.marks[orientation]):
        strands = game.mark_strands[mark, orientation]
        is_new = strands >> strand - first & 1
        for other in bits(0 if is_new_tile else strands):
            is_new &= table.network[first + other] != network
        symbol = game.symbols * network + game.mark_symbol[mark, orientation]
        table.symbols[symbol] += is_new * game.mark_copies[mark, orientation]
    if game.builders and is_new_tile and table.tile_seat[tile] != NOBODY:
        table.built[game.builders * network + table.tile_seat[tile]] += 1


@inlined
def pool_contents(table: Table, renamed: int, kept: int) -> None:
    """What belongs to a whole network passes to the one that it joins."""
    table.followers[kept] += table.followers[renamed]
    table.is_broken[kept] |= table.is_broken[renamed]


@inlined
def begin_contents(game: Game, table: Table, tile: int, shown: int, open_sides: int) -> None:
    """Of the networks that are each one strand of a new tile."""
    orientation, first = table.tile_orientation[tile], table.tile_strand[tile]
    table.goal_strands = table.strands
    table.symbol_counts, table.built_counts = game.symbols * table.strands, game.builders * table.strands
    for index in bits(game.with_contents[orientation]):
        table.has_contents[first + index] = True
        add_contents(game, table, first + index, first + index, True)
    for index in upto(game.strand_count[orientation] if game.asks_loop else 0):
        dead = (
            dead_sides(game, shown, open_sides, table.kind[first + index])
            & game.strand_sides[index, orientation]
        )
        table.is_broken[first + index] = dead != 0 or not is_pair(game, index, orientation)


@inlined
def site_on(game: Game, table: Table, tile: int) -> int:
    """The strand that is a tile's site."""
    return table.tile_strand[tile] + game.strand_count[table.tile_orientation[tile]] - 1


@inlined
def is_near_site(game: Game, table: Table, cell: int) -> bool:
    words = 0
    for step in range(AROUND):
        words |= table.grid[cell + game.around[step]]
    return words & SITE != 0


@inlined
def look_around(game: Game, table: Table, cell: int) -> tuple[int, int, int]:
    """Of the cells round this one: how many have tiles, how many are empty, and which have sites."""
    tiles = empty = sites = 0
    for step in range(AROUND):
        word = table.grid[cell + game.around[step]]
        tiles, empty = tiles + has_tile(word), empty + (not is_taken(word))
        sites |= (word & SITE != 0) << step
    return tiles, empty, sites


@helper
def meet_sites(game: Game, table: Table, tile: int) -> None:
    """Count a new tile for the sites around it, and those around it for its own."""
    cell = table.tile_cell[tile]
    tiles, empty, sites = look_around(game, table, cell)
    if game.has_site[table.tile_orientation[tile]]:
        site = site_on(game, table, tile)
        table.grid[cell] |= SITE
        table.length[site], table.open_ends[site] = 1 + tiles, empty
        table.is_site[site] = table.is_broken[site] = True
    for step in bits(sites):
        site = site_on(game, table, tile_of(table.grid[cell + game.around[step]]))
        table.length[site] += 1
        table.open_ends[site] -= 1
        table.stopped[table.stopped_count] = site
        table.stopped_count += 1

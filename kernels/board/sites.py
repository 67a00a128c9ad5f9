"""Sites, such as abbeys. A site is a network of one strand, which the tiles round it lengthen and close.

A site's `length` counts its own tile and those round it, and its `open_ends` the empty cells round it. A
*step* is an index into `game.around`, which leads to the cells that touch a side or a corner. The word of a
cell whose tile has a site has the bit SITE.
"""

from ..constants import AROUND
from ..native.compiling import helper, inlined
from ..native.loops import bits
from ..records import PackedGame, Table
from .cells import SITE, has_tile, is_taken, tile_of


@inlined
def _site_on(game: PackedGame, table: Table, tile: int) -> int:
    """Return the strand that is a tile's site. It is the tile's last."""
    return table.tile_strand[tile] + game.strand_count[table.tile_orientation[tile]] - 1


@inlined
def site_around(game: PackedGame, table: Table, cell: int, step: int) -> int:
    """Return the site at one of the steps of `game.around` from a cell. There must be one."""
    return _site_on(game, table, tile_of(table.grid[cell + game.around[step]]))


@inlined
def is_near_site(game: PackedGame, table: Table, cell: int) -> bool:
    """Return whether any of the cells round this one has a site."""
    words = 0
    for step in range(AROUND):
        words |= table.grid[cell + game.around[step]]
    return words & SITE != 0


@inlined
def look_around(game: PackedGame, table: Table, cell: int) -> tuple[int, int, int]:
    """Return how many cells round this one have tiles, how many are empty, and the set of steps to sites.

    A cell of the rim counts as neither, so a site beside the rim closes with fewer tiles.
    """
    tiles = 0
    empty = 0
    site_steps = 0
    for step in range(AROUND):
        word = table.grid[cell + game.around[step]]
        tiles += has_tile(word)
        empty += not is_taken(word)
        site_steps |= (word & SITE != 0) << step
    return tiles, empty, site_steps


@inlined
def steps_to_sites(game: PackedGame, table: Table, cell: int) -> int:
    """Return the set of the steps from a cell that lead to sites. Most cells have none, which is quick."""
    return look_around(game, table, cell)[2] if is_near_site(game, table, cell) else 0


@helper
def meet_sites(game: PackedGame, table: Table, tile: int) -> None:
    """Count a new tile for the sites round it, and the tiles round it for its own site."""
    cell = table.tile_cell[tile]
    tiles, empty, steps = look_around(game, table, cell)
    if game.has_site[table.tile_orientation[tile]]:
        site = _site_on(game, table, tile)
        table.grid[cell] |= SITE
        table.length[site] = 1 + tiles
        table.open_ends[site] = empty
        table.is_site[site] = True
        table.is_broken[site] = True  # a site is never a loop
    for step in bits(steps):
        site = site_around(game, table, cell, step)
        table.length[site] += 1
        table.open_ends[site] -= 1
        table.stopped[table.stopped_count] = site  # so that `find_closed` looks at it
        table.stopped_count += 1

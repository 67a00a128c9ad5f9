"""Networks: the connected pieces of strands, with their lengths and open ends."""

from ...games.square import SIDES
from ..native.bits import popcount
from ..native.compiling import inlined
from ..native.loops import bits, upto
from ..records import Game, State
from .cells import beside, design_of, edge_on, is_taken, opposite, tile_of


@inlined
def sides_around(game: Game, state: State, cell: int) -> tuple[int, int]:
    """The sides of a cell that face empty cells, and those that face tiles, a bit for each."""
    empty = touching = 0
    for side in range(SIDES):
        word = beside(game, state, cell, side)
        empty |= (not is_taken(word)) << side
        touching |= (tile_of(word) >= 0) << side
    return empty, touching


@inlined
def strand_at(game: Game, state: State, tile: int, side: int, kind: int) -> int:
    """The strand with that end, which the tile must have."""
    return state.tile_strand[tile] + game.strand_at[kind, state.tile_orientation[tile], side]


@inlined
def _add_strands(game: Game, state: State, tile: int, open_sides: int) -> None:
    """Make each strand of a new tile a network of its own."""
    orientation, first = state.tile_orientation[tile], state.strands
    design = design_of(orientation)
    state.tile_strand[tile] = first
    state.strands += game.strand_count[design]
    for index in upto(game.strand_count[design]):
        strand, kind = first + index, game.strand_kind[index, design]
        state.network[strand] = state.next_strand[strand] = strand
        state.twin[strand] = first + game.strand_twin[index, design]
        state.kind[strand] = kind
        state.length[strand] = 1
        state.open_ends[strand] = popcount(game.strand_sides[index, orientation] & open_sides)
        state.longest[kind] = max(state.longest[kind], 1)


@inlined
def _shares_tile(state: State, strand: int, network: int) -> bool:
    """Whether `network` already lies on the tile of a strand that is not part of it."""
    twin = state.twin[strand]
    while twin != strand and state.network[twin] != network:
        twin = state.twin[twin]
    return twin != strand


@inlined
def _rename(state: State, renamed: int, kept: int) -> None:
    length, strand = state.length[kept], renamed
    while True:
        length += not _shares_tile(state, strand, kept)
        state.network[strand] = kept
        strand = state.next_strand[strand]
        if strand == renamed:
            break
    ring, ends = state.next_strand[kept], state.open_ends[kept] + state.open_ends[renamed]
    state.next_strand[kept], state.next_strand[renamed] = state.next_strand[renamed], ring
    state.length[kept], state.open_ends[kept] = length, ends


@inlined
def _join(state: State, older: int, newer: int) -> int:
    """Merge two networks. The shorter is renamed, so that a strand's network is always one load away."""
    if older == newer:
        return older
    if state.length[newer] > 1 and state.length[newer] > state.length[older]:
        older, newer = newer, older
    _rename(state, newer, older)
    return older


@inlined
def connect_tile(game: Game, state: State, shown: int, open_sides: int) -> int:
    """Join the tile just laid to the networks whose ends it met. Returns the length of `state.stopped`."""
    tile, stopped, met = state.tiles - 1, 0, 0
    _add_strands(game, state, tile, open_sides)
    for side in range(SIDES):
        met |= (game.kinds[edge_on(shown, side)] & game.scored_kinds != 0) << side
    for side in bits(met):
        neighbour = tile_of(beside(game, state, state.tile_cell[tile], side))
        continued = game.kinds[edge_on(game.faces[state.tile_orientation[tile]], side)]
        for kind in bits(game.kinds[edge_on(shown, side)] & game.scored_kinds):
            network = state.network[strand_at(game, state, neighbour, opposite(side), kind)]
            if continued >> kind & 1:
                network = _join(state, network, state.network[strand_at(game, state, tile, side, kind)])
                state.longest[kind] = max(state.longest[kind], state.length[network])
            else:
                state.stopped[stopped] = network
                stopped += 1
            state.open_ends[network] -= 1
    return stopped

"""Which networks a move would meet, and which of its strands would then be one network. It lays nothing.

`state.met_network` lists those met, and `met_ends` the open ends that each would have left. For each strand
of the tile, `joins` is the set of places in that list that it joins, `fused` the set of the tile's strands
that it stands for (none, if a later one stands for it), and `fused_ends` their open ends. A domino's halves
are its strands 0 and 1.
"""

from ..board.cells import beside, edge_on, index_of, opposite, other_cell, other_half, sides_around
from ..board.networks import ends_joined, ends_on, scored_sides, strand_at
from ..codes import SECOND_HALF
from ..constants import DOMINOES
from ..native.compiling import inlined
from ..native.loops import bits, each, upto
from ..records import MOST_MET, Game, State, Table

_ONE_KIND = 1 << MOST_MET  # in `joins`, of two halves that join each other


@inlined
def _place_of(state: State, table: Table, network: int) -> int:
    place = 0
    while place < state.met and state.met_network[place] != network:
        place += 1
    if place == state.met and place < MOST_MET:
        state.met_network[place], state.met_ends[place] = network, table.open_ends[network]
        state.met += 1
    return min(place, MOST_MET - 1)


@inlined
def _meet_at(
    game: Game, state: State, table: Table, cell: int, orientation: int, first: int, empty: int
) -> None:
    shown, face = table.grid[cell], game.faces[orientation]
    for index in upto(min(game.strand_count[orientation], MOST_MET)):
        state.joins[first + index], state.fused[first + index] = 0, 1 << first + index
        state.fused_ends[first + index] = ends_on(game, index, orientation, empty)
    for side in bits(scored_sides(game, shown)):
        neighbour, theirs = index_of(beside(game, table, cell, side)), edge_on(shown, side)
        for end in each(game.end_count[theirs]):
            place = _place_of(
                state, table, table.network[strand_at(game, table, neighbour, opposite(side), end)]
            )
            state.met_ends[place] -= 1
            own, joined = ends_joined(game, theirs, end, edge_on(face, side))
            for more in upto(joined):
                state.joins[first + game.strand_at[own + more, orientation, side]] |= 1 << place


@inlined
def _fuse(state: State, strands: int) -> None:
    """Strands that join the same network become one."""
    once = twice = 0
    for index in upto(strands):
        once, twice = once | state.joins[index], twice | once & state.joins[index]
    for index in upto(strands if twice else 0):
        later = index + 1
        while later < strands and not state.joins[later] & state.joins[index]:
            later += 1
        if later < strands:
            state.joins[later] |= state.joins[index]
            state.fused[later] |= state.fused[index]
            state.fused_ends[later] += state.fused_ends[index]
            state.fused[index] = 0


@inlined
def encounter(game: Game, state: State, table: Table, cell: int, orientation: int, empty: int) -> int:
    """Returns the number of strands. `empty` are the cell's sides that face empty cells."""
    state.met, strands = 0, min(game.strand_count[orientation], MOST_MET)
    _meet_at(game, state, table, cell, orientation, 0, empty & ~other_half(game, orientation))
    if DOMINOES and other_half(game, orientation):
        other, half = other_cell(game, cell, orientation), orientation ^ SECOND_HALF
        if not strands:
            state.joins[0] = state.fused[0] = 0
        state.joins[1] = state.fused[1] = 0
        _meet_at(
            game, state, table, other, half, 1, sides_around(game, table, other)[0] & ~other_half(game, half)
        )
        alike = _ONE_KIND * (game.faces[orientation] == game.faces[half] and strands != 0)
        state.joins[0], state.joins[1], strands = state.joins[0] | alike, state.joins[1] | alike, 2
    _fuse(state, strands)
    return strands


@inlined
def networks_joined(state: State, strand: int) -> int:
    return state.joins[strand] & _ONE_KIND - 1


@inlined
def source_of(strand: int, orientation: int) -> tuple[int, int]:
    """One of these strands as the game lists it: its place on its tile or half, and the orientation."""
    return (0, orientation ^ SECOND_HALF * strand) if DOMINOES else (strand, orientation)

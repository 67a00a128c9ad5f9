"""Which networks a move would meet, and which of its strands would then be one network. It lays nothing.

`approach` lists the networks that face a cell in `state.met_network`, and in `met_ends` the open ends that
each would have left. That serves every move on the cell. `encounter` then sets `state.joins`: the set of
*places* in that list that each strand of one tile joins. A domino's halves are its strands 0 and 1.
"""

from typing import TypeAlias

from ...board.cells import edge_on, other_cell, other_half, sides_around
from ...board.networks import ends_joined, ends_on, network_facing, scored_sides, strand_with
from ...codes import SECOND_HALF
from ...constants import DOMINOES, MANY_ENDS, each_end
from ...native.bits import popcount, select
from ...native.compiling import inlined
from ...native.loops import bits, upto
from ...records import Game, State, Table
from ...records.sizes import MOST_MET

# A would-be network: its set of the new tile's strands, its set of places, and those strands' open ends.
Fused: TypeAlias = tuple[int, int, int]

_USUAL_STRANDS = 8  # so many are cleared without a loop


@inlined
def _meet(state: State, table: Table, network: int) -> int:
    """Take one open end from a network, and return its place in the list. Once that is full, any will do."""
    place = state.met_place[network]  # which may be left over from another cell
    is_listed = (place < state.met) & (state.met_network[place] == network)
    if MANY_ENDS and state.met == MOST_MET and not is_listed:
        place, is_listed, network = MOST_MET - 1, True, state.met_network[MOST_MET - 1]
    ends = select(is_listed, state.met_ends[place], table.open_ends[network])
    place = select(is_listed, place, state.met)
    state.met_place[network], state.met_network[place], state.met_ends[place] = place, network, ends - 1
    state.met_length[place], state.met_open_ends[place] = table.length[network], table.open_ends[network]
    state.met += not is_listed
    return place


@inlined
def _face(game: Game, state: State, table: Table, cell: int, half: int, own_side: int) -> None:
    shown, (empty, touching) = table.grid[cell], sides_around(game, table, cell)
    state.empty_sides[half] = empty & ~own_side
    state.sides_touching += popcount(touching)
    for side in bits(scored_sides(game, shown)):
        for end in each_end(game.end_count[edge_on(shown, side)]):
            at = state.faced
            state.faced_place[at] = _meet(state, table, network_facing(game, table, cell, side, end))
            state.faced_edge[at], state.faced_side[at] = edge_on(shown, side), side
            state.faced_end[at] = half if DOMINOES else end
            state.faced = at + 1


@inlined
def approach(game: Game, state: State, table: Table, cell: int, orientation: int) -> None:
    """The orientation matters only to a domino."""
    state.met = state.faced = state.sides_touching = 0
    _face(game, state, table, cell, 0, other_half(game, orientation))
    if DOMINOES and other_half(game, orientation):
        other = other_cell(game, cell, orientation)
        _face(game, state, table, other, 1, other_half(game, orientation ^ SECOND_HALF))


@inlined
def or_nothing(places: int) -> int:
    """For none, a place whose measures are 0. A loop over them then nearly always goes round once."""
    return select(places != 0, places, 1 << MOST_MET)


@inlined
def source_of(strand: int, orientation: int) -> tuple[int, int]:
    """One of these strands as the game lists it: its place on its tile or half, and the orientation."""
    return (0, orientation ^ SECOND_HALF * strand) if DOMINOES else (strand, orientation)


@inlined
def strands_of(game: Game, orientation: int) -> int:
    """A bit for each."""
    if DOMINOES:
        second = game.strand_count[orientation ^ SECOND_HALF] * (other_half(game, orientation) != 0)
        return game.strand_count[orientation] | second << 1
    return (1 << min(game.strand_count[orientation], MOST_MET)) - 1


@inlined
def encounter(game: Game, state: State, orientation: int) -> tuple[int, int]:
    """Returns the places that any strand joins, and those that several do."""
    for strand in range(2 if DOMINOES else _USUAL_STRANDS):
        state.joins[strand] = 0
    for extra in upto(0 if DOMINOES else game.strand_count[orientation] - _USUAL_STRANDS):
        state.joins[_USUAL_STRANDS + extra] = 0
    joined = shared = 0
    for at in upto(state.faced):
        side, end = state.faced_side[at], state.faced_end[at]
        ours = edge_on(game.faces[source_of(end, orientation)[1]], side)
        first, count = ends_joined(game, state.faced_edge[at], end, ours)
        place = (count != 0) << state.faced_place[at]
        for more in each_end(count):
            strand = end if DOMINOES else strand_with(game, orientation, side, first + more)
            shared |= joined & place & ~state.joins[strand]
            joined |= place
            state.joins[strand] |= place
    return joined, shared


@inlined
def _own_ends(game: Game, state: State, strand: int, orientation: int) -> int:
    index, half = source_of(strand, orientation)
    return ends_on(game, index, half, state.empty_sides[strand if DOMINOES else 0])


@inlined
def fuse(game: Game, state: State, strand: int, orientation: int, others: int, shared: int) -> Fused:
    """The network that a strand would be in. `shared` places may link it to `others` of its tile."""
    fused, places, ends = 1 << strand, state.joins[strand], _own_ends(game, state, strand, orientation)
    if DOMINOES and others and game.faces[orientation] == game.faces[orientation ^ SECOND_HALF]:
        return 0b11, places | state.joins[0], ends + _own_ends(game, state, 0, orientation)
    while not DOMINOES and places & shared:
        links, shared = places & shared, shared & ~places
        for other in bits(others & ~fused):
            if state.joins[other] & links:
                fused, places = fused | 1 << other, places | state.joins[other]
                ends += _own_ends(game, state, other, orientation)
    return fused, places, ends

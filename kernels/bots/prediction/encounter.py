"""Which networks a move would meet, and which of its strands would then be one network. It lays nothing.

`approach` lists the networks that face a cell in `forecast.met_network`, and in `met_ends` the open ends that
each would have left. That serves every move on the cell. `encounter` then sets `forecast.joins`: the set of
*places* in that list that each strand of one tile joins. A domino's halves are its strands 0 and 1.

A *strand* is one connected piece of a kind on one tile, and an *end* is where it meets an edge. Sets of
places, strands and sides are words with a bit for each member.
"""

from typing import TypeAlias

from ...board.cells import edge_on, other_cell, other_half, sides_around
from ...board.networks import ends_joined, ends_on, network_facing, scored_sides, strand_with
from ...codes import SECOND_HALF
from ...constants import DOMINOES, MANY_ENDS, each_end
from ...native.bits import first_bits, popcount, select
from ...native.compiling import inlined
from ...native.loops import bits, upto
from ...records import Forecast, PackedGame, Table
from ...records.sizes import MOST_MET

# A would-be network: its set of the new tile's strands, its set of places, and those strands' open ends.
Fused: TypeAlias = tuple[int, int, int]

_USUAL_STRANDS = 8  # this many entries of `joins` are always cleared, by a loop that is unrolled
_BOTH_HALVES = 0b11  # as a set of a domino's strands


@inlined
def _meet(forecast: Forecast, table: Table, network: int) -> int:
    """List a network as met, count one of its open ends as covered, and return its place in the list.

    A network's `met_place` may be left over from another cell, so it counts only if the list agrees. Once the
    list is full, further networks are mistaken for the last one, which only makes the prediction rougher.
    """
    place = forecast.met_place[network]
    is_listed = (place < forecast.met) & (forecast.met_network[place] == network)
    if MANY_ENDS and forecast.met == MOST_MET and not is_listed:
        place = MOST_MET - 1
        network = forecast.met_network[place]
        is_listed = True
    ends = select(is_listed, forecast.met_ends[place], table.open_ends[network])
    place = select(is_listed, place, forecast.met)
    forecast.met_place[network] = place
    forecast.met_network[place] = network
    forecast.met_ends[place] = ends - 1
    forecast.met_length[place] = table.length[network]
    forecast.met_open_ends[place] = table.open_ends[network]
    forecast.met += not is_listed
    return place


@inlined
def _face(game: PackedGame, forecast: Forecast, table: Table, cell: int, half: int, inner_side: int) -> None:
    """List the ends that face one cell of a tile, and the networks that they belong to.

    `half` is 1 for a domino's second cell, and otherwise 0. `inner_side` is the set that has the side towards
    the domino's other half, and is empty for any other tile.
    """
    shown = table.grid[cell]
    empty, touching = sides_around(game, table, cell)
    forecast.empty_sides[half] = empty & ~inner_side
    forecast.sides_touching += popcount(touching)
    for side in bits(scored_sides(game, shown)):
        for end in each_end(game.end_count[edge_on(shown, side)]):
            index = forecast.faced
            forecast.faced_place[index] = _meet(forecast, table, network_facing(game, table, cell, side, end))
            forecast.faced_edge[index] = edge_on(shown, side)
            forecast.faced_side[index] = side
            forecast.faced_end[index] = half if DOMINOES else end
            forecast.faced = index + 1


@inlined
def approach(game: PackedGame, forecast: Forecast, table: Table, cell: int, orientation: int) -> None:
    """List the networks and the ends that a tile on this cell would meet.

    Only a domino's orientation matters.
    """
    forecast.met = 0
    forecast.faced = 0
    forecast.sides_touching = 0
    _face(game, forecast, table, cell, 0, other_half(game, orientation))
    if DOMINOES and other_half(game, orientation):
        second_cell = other_cell(game, cell, orientation)
        _face(game, forecast, table, second_cell, 1, other_half(game, orientation ^ SECOND_HALF))


@inlined
def or_nothing(places: int) -> int:
    """Return a set of places or, if it is empty, the set of the spare place whose measures are all 0.

    A sum over the result is the same. But its loop nearly always goes round just once, which the processor
    then predicts.
    """
    return select(places != 0, places, 1 << MOST_MET)


@inlined
def as_packed(strand: int, orientation: int) -> tuple[int, int]:
    """Return the index and the orientation by which the arrays of `game` know a tile's strand.

    Each half of a domino is packed as an orientation of its own, with one strand.
    """
    if DOMINOES:
        return 0, orientation ^ SECOND_HALF * strand
    return strand, orientation


@inlined
def strands_of(game: PackedGame, orientation: int) -> int:
    """Return the set of a tile's strands, up to the MOST_MET that a set can hold.

    A domino's half has one strand, or none if its kind does not score.
    """
    if DOMINOES:
        second = select(other_half(game, orientation) != 0, game.strand_count[orientation ^ SECOND_HALF], 0)
        return game.strand_count[orientation] | second << 1
    return first_bits(min(game.strand_count[orientation], MOST_MET))


@inlined
def encounter(game: PackedGame, forecast: Forecast, orientation: int) -> tuple[int, int]:
    """Set `forecast.joins` for a tile on the cell that was approached.

    It returns the set of the places that any strand joins, and the set of those that several strands do.
    """
    for strand in range(2 if DOMINOES else _USUAL_STRANDS):
        forecast.joins[strand] = 0
    if not DOMINOES:
        for extra in upto(game.strand_count[orientation] - _USUAL_STRANDS):
            forecast.joins[_USUAL_STRANDS + extra] = 0
    joined = 0
    shared = 0
    for index in upto(forecast.faced):
        side = forecast.faced_side[index]
        end = forecast.faced_end[index]
        _, half = as_packed(end, orientation)  # for a domino, `end` is the half that is faced
        our_edge = edge_on(game.faces[half], side)
        first_joined, count = ends_joined(game, forecast.faced_edge[index], end, our_edge)
        place = (count != 0) << forecast.faced_place[index]  # as a set, which is empty if nothing joins
        for offset in each_end(count):
            strand = end if DOMINOES else strand_with(game, orientation, side, first_joined + offset)
            shared |= joined & place & ~forecast.joins[strand]  # another strand has joined it already
            joined |= place
            forecast.joins[strand] |= place
    return joined, shared


@inlined
def _own_ends(game: PackedGame, forecast: Forecast, strand: int, orientation: int) -> int:
    """Return how many open ends one of the new tile's strands would have."""
    index, half = as_packed(strand, orientation)
    return ends_on(game, index, half, forecast.empty_sides[strand if DOMINOES else 0])


@inlined
def fuse(
    game: PackedGame, forecast: Forecast, strand: int, orientation: int, others: int, shared: int
) -> Fused:
    """Return the network that a strand would be in. Call `encounter` first, which gives `shared`.

    `others` is the set of the tile's strands that are in no such network yet. Any of them that joins a
    network which this strand joins becomes part of it, and may bring in more. Strands must be taken from the
    highest down, so a domino has `others` only for strand 1. Its halves are one network if they are alike.
    """
    strands = 1 << strand
    places = forecast.joins[strand]
    ends = _own_ends(game, forecast, strand, orientation)
    if DOMINOES and others and game.faces[orientation] == game.faces[orientation ^ SECOND_HALF]:
        return _BOTH_HALVES, places | forecast.joins[0], ends + _own_ends(game, forecast, 0, orientation)
    while not DOMINOES and places & shared:
        links = places & shared
        shared &= ~places  # so that each link is followed once
        for other in bits(others & ~strands):
            if forecast.joins[other] & links:
                strands |= 1 << other
                places |= forecast.joins[other]
                ends += _own_ends(game, forecast, other, orientation)
    return strands, places, ends

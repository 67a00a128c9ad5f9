"""What a move earns under `points`: for its tile, its matched edges and the networks that it closes."""

from ..board.cells import design_of, edge_on, sides_around
from ..constants import SIDES
from ..native.bits import select
from ..native.compiling import inlined
from ..native.loops import upto
from ..records import Game, State, Table

_PAID = 0xFFFF  # as a closed network's open ends, so that it pays once


@inlined
def points_for_matches(game: Game, orientation: int, touching: int) -> int:
    points = 0
    for side in range(SIDES):
        points += game.match_points[edge_on(game.faces[orientation], side)] * (touching >> side & 1)
    return points


@inlined
def _pay_if_closed(game: Game, table: Table, strand: int) -> int:
    network = table.network[strand]
    closed = table.open_ends[network] == 0
    table.open_ends[network] |= select(closed, _PAID, 0)
    return select(closed, game.close_points[table.kind[network]] * table.length[network], 0)


@inlined
def pay_for_move(game: Game, state: State, table: Table) -> None:
    tile = table.tiles - 1
    orientation = table.tile_orientation[tile]
    _, touching = sides_around(game, table, table.tile_cell[tile])
    matches, closes = points_for_matches(game, orientation, touching), 0
    for index in upto(game.strand_count[design_of(orientation)]):
        closes += _pay_if_closed(game, table, table.tile_strand[tile] + index)
    for index in upto(table.stopped_count):
        closes += _pay_if_closed(game, table, table.stopped[index])
    state.earned[state.seat] += game.tile_points[design_of(orientation)] + matches + closes
    state.earned_by_matches += matches
    state.earned_by_closes += closes

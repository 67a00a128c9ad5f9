"""What a move earns under `points`: for its tile, its matched edges, what it closes, and goals.

A tile's *contacts* are what it earns and counts by touching others. An *orientation* is a design in one
rotation. `state.itemised` asks for every payment to be written in the journal.
"""

from ..board.cells import design_of, edge_on, other_cell, other_half, sides_around
from ..board.networks import find_closed
from ..codes import SECOND_HALF
from ..constants import DOMINOES, EXTRAS, FORMULAS, SIDES
from ..events import EARNED, FOR_CLOSING, FOR_MATCHES, FOR_TILE, PAID
from ..formulas.words import freeze_scores
from ..journal import NO_NETWORK, itemise, note
from ..native.bits import bit_of, popcount
from ..native.compiling import inlined, rare
from ..native.loops import each, upto
from ..records import PackedGame, State, Table
from .goals import pay_move_goals


@inlined
def _contacts_of_cell(game: PackedGame, table: Table, cell: int, orientation: int) -> tuple[int, int, int]:
    """Return `contacts` for the part of a tile that would lie on this one cell.

    An empty cell's word has the edges that face it. `game.agrees` is 0 against nothing and against a blank,
    so `matches` needs no test for touching.
    """
    _, touching = sides_around(game, table, cell)
    points = 0
    matches = 0
    for side in range(SIDES):
        edge = edge_on(game.faces[orientation], side)
        points += game.match_points[edge] * bit_of(touching, side)
        matches += game.agrees[edge, edge_on(table.grid[cell], side)]
    return points, popcount(touching), matches


@inlined
def contacts(game: PackedGame, table: Table, cell: int, orientation: int) -> tuple[int, int, int]:
    """Return three figures for a tile that is yet to be laid on an empty cell.

    They are what the rule `match_points` pays, how many of its sides touch a tile, and how many of those
    count for a formula's word `matches`. A domino's halves do not count as touching each other, since neither
    is down yet.
    """
    first = _contacts_of_cell(game, table, cell, orientation)
    if DOMINOES and other_half(game, orientation):
        second_cell = other_cell(game, cell, orientation)
        second = _contacts_of_cell(game, table, second_cell, orientation ^ SECOND_HALF)
        return first[0] + second[0], first[1] + second[1], first[2] + second[2]
    return first


@inlined
def _close_points(game: PackedGame, table: Table, network: int) -> int:
    """Return what `close_points` pays for closing a network."""
    return game.close_points[table.kind[network]] * table.length[network]


@rare
def _itemise_move(game: PackedGame, state: State, table: Table, for_tile: int) -> None:
    """Write down what the last move was paid besides goals, and then each seat's points so far."""
    itemise(state, table, NO_NETWORK, PAID, state.seat, FOR_TILE, for_tile)
    itemise(state, table, NO_NETWORK, PAID, state.seat, FOR_MATCHES, state.match_points)
    for index in upto(table.closed_count):
        network = table.closed[index]
        itemise(state, table, network, PAID, state.seat, FOR_CLOSING, _close_points(game, table, network))
    for seat in each(game.players):
        note(state, EARNED, seat, state.earned[seat], 0)


@inlined
def pay_for_move(game: PackedGame, state: State, table: Table) -> None:
    """Pay for the tile that was just laid. `state` must hold its `contacts`."""
    if FORMULAS:
        freeze_scores(game, state)
    for_tile = game.tile_points[design_of(table.tile_orientation[table.newest])]
    if game.counts_closes and game.scored_kinds:  # in other games the list of closed networks stays empty
        find_closed(table)
    for_closing = 0
    for index in upto(table.closed_count):
        for_closing += _close_points(game, table, table.closed[index])
    state.earned[state.seat] += for_tile + state.match_points + for_closing
    state.earned_by_tiles += for_tile
    state.earned_by_matches += state.match_points
    state.earned_by_closes += for_closing
    if EXTRAS and game.goals:
        pay_move_goals(game, state, table)
    if state.itemised:
        _itemise_move(game, state, table, for_tile)

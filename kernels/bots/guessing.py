"""Telling a player's secret colour from the tiles that they have laid."""

from ..board.cells import table_of
from ..native.bits import popcount
from ..native.compiling import inlined
from ..native.loops import upto
from ..records import Game, State, Table

_TELL = 100


@inlined
def _tell(game: Game, table: Table, tile: int, index: int) -> int:
    """How much one strand suggests that its colour is its player's own.

    Players lay their own colour at the first chance, on its longest rope, and tie it off late. Other
    colours gather in the hand and go down in runs.
    """
    strand = table.tile_strand[tile] + index
    early = _TELL - 2 * _TELL * tile // table.tiles
    ends = popcount(game.strand_sides[index, table.tile_orientation[tile]])
    if ends == 1:
        return -early
    on_longest = table.length[table.network[strand]] == table.longest[table.kind[strand]]
    in_a_run = tile > 1 and table.tile_seat[tile] == table.tile_seat[tile - 1]
    return (ends - 1) * (early + _TELL * (1 + on_longest - 2 * in_a_run) * 2 // 3)


@inlined
def weigh_evidence(game: Game, state: State) -> None:
    """Set `state.stake` to how likely each colour is to be the suspect's. Only the order means anything."""
    table = table_of(state, state.seat)
    for colour in upto(game.colours):
        state.stake[colour] = 0
    for earlier in upto(table.tiles - 1):
        tile = earlier + 1
        seat = table.tile_seat[tile]
        weight = 3 if seat == state.suspect else -int(seat != state.guesser)  # a third player's is not theirs
        for index in upto(game.strand_count[table.tile_orientation[tile]]):
            state.stake[table.kind[table.tile_strand[tile] + index]] += weight * _tell(
                game, table, tile, index
            )

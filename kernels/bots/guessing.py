"""Guessing a player's secret colour from the tiles that they have laid.

`state.guesser` is the seat that guesses, and `state.suspect` the seat whose colour is guessed. A *strand* is
one piece of rope on a tile, and its kind is its colour. A *tell* is a sign that gives a colour away.
"""

from ..board.cells import table_of
from ..native.bits import popcount
from ..native.compiling import inlined, rare
from ..native.loops import upto
from ..records import PackedGame, State, Table
from .shortlist import ONLY_BEST, consider

_TELL = 100  # the strength of one clear sign
_SUSPECTS_WEIGHT = 3  # of a sign on a tile that the suspect laid
_THIRD_PLAYERS_WEIGHT = -1  # a colour that looks like another rival's is not the suspect's


@inlined
def _tell(game: PackedGame, table: Table, tile: int, index: int) -> int:
    """Return how much a laid tile's strand number `index` suggests that its colour is its player's own.

    Players lay their own colour at the first chance, on its longest rope, and tie it off late. Other colours
    gather in the hand, and are laid several tiles in a row. Tiles are numbered in the order of laying.
    """
    strand = table.tile_strand[tile] + index
    earliness = _TELL - 2 * _TELL * tile // table.tiles  # from _TELL for the first tile down to -_TELL
    ends = popcount(game.strand_sides[index, table.tile_orientation[tile]])
    if ends == 1:  # it ties the rope off
        return -earliness
    is_on_longest = table.length[table.network[strand]] == table.longest[table.kind[strand]]
    is_in_a_run = tile > 1 and table.tile_seat[tile] == table.tile_seat[tile - 1]
    # Extending a rope is a sign, and extending the longest is another. A run of tiles cancels both.
    other_signs = 1 + is_on_longest - 2 * is_in_a_run
    # The other signs count two thirds as much as earliness. A strand counts once for each end that leads on.
    return (ends - 1) * (earliness + _TELL * other_signs * 2 // 3)


@inlined
def _weigh_evidence(game: PackedGame, state: State) -> None:
    """Set `mind.evidence` to how likely each colour is to be the suspect's. Only the order means anything."""
    table = table_of(state, state.seat)
    for colour in upto(game.colours):
        state.mind.evidence[colour] = 0
    for earlier in upto(table.tiles - 1):
        tile = earlier + 1  # tile 0 is the opening tile, which nobody laid
        if table.tile_seat[tile] == state.guesser:  # the guesser's own tiles say nothing of rivals
            continue
        weight = _SUSPECTS_WEIGHT if table.tile_seat[tile] == state.suspect else _THIRD_PLAYERS_WEIGHT
        for index in upto(game.strand_count[table.tile_orientation[tile]]):
            colour = table.kind[table.tile_strand[tile] + index]
            state.mind.evidence[colour] += weight * _tell(game, table, tile, index)


@rare
def guess(game: PackedGame, state: State) -> int:
    """Return the colour that the guesser thinks most likely to be the suspect's."""
    _weigh_evidence(game, state)
    state.mind.shortlisted = 0
    for colour in upto(game.colours):
        if colour != state.colour[state.guesser]:
            consider(state, ONLY_BEST, colour, state.mind.evidence[colour])
    return state.mind.shortlist[0]

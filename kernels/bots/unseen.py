"""What the mover does not know: where some of the tiles are, and perhaps the rivals' colours."""

from ..board.cells import design_of, table_count, table_of
from ..codes import LONGEST_ROPE, NOBODY, SECOND_HALF
from ..constants import DOMINOES
from ..native.compiling import helper, inlined
from ..native.loops import each, upto
from ..records import PackedGame, State, Table


@inlined
def sees_hand(game: PackedGame, state: State, seat: int) -> bool:
    """Return whether the mover may look at a seat's hand."""
    return game.open_hands != 0 or seat == state.seat


@inlined
def colours_are_public(game: PackedGame, state: State) -> bool:
    """Return whether everyone knows everyone's colour. A game of ropes reveals them for its last round."""
    return game.open_colours != 0 or (game.scoring == LONGEST_ROPE and state.final_round_turns > 0)


@inlined
def _strike_off_laid(game: PackedGame, state: State, table: Table) -> None:
    """Strike off the tiles that came to a table from the pile.

    A draft's were struck off as they were shown.
    """
    for tile in upto(table.tiles):
        orientation = table.tile_orientation[tile]
        is_from_pile = game.start < 0 if table.tile_seat[tile] == NOBODY else not game.line
        is_second_half = DOMINOES and orientation & SECOND_HALF != 0
        state.mind.unseen[design_of(orientation)] -= is_from_pile and not is_second_half


@inlined
def _strike_off_hands_and_discards(game: PackedGame, state: State) -> None:
    """Strike off the hands that the mover may look at, and the discards where those are seen."""
    if game.open_hands or game.players == 1:
        for discard in upto(state.discards):
            state.mind.unseen[state.discarded[discard]] -= 1
    for seat in each(game.players):
        if sees_hand(game, state, seat):
            for design in range(game.designs):
                state.mind.unseen[design] -= state.copies[seat, design]


@helper
def count_unseen(game: PackedGame, state: State) -> None:
    """Set `mind.unseen` to the copies of each design whose place the mover does not know."""
    for design in range(game.designs):
        state.mind.unseen[design] = game.copies[design]
    for owner in each(table_count(game)):
        _strike_off_laid(game, state, table_of(state, owner))
    for tile in upto(state.shown):
        state.mind.unseen[state.drafted[tile]] -= 1
    for place in upto(state.market_size):
        state.mind.unseen[state.pile[state.pile_size - 1 - place]] -= 1
    if not game.line:  # in a draft, those were struck off as they were shown
        _strike_off_hands_and_discards(game, state)

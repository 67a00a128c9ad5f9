"""What the mover does not know: where some of the tiles are, and perhaps the rivals' colours and cards.

To *strike off* a tile is to take it from `mind.unseen`, which counts copies by design. In a draft, where
`game.line` is not 0, every tile but an opening one is shown in a line before it goes anywhere else.
"""

from ..board.cells import design_of, table_count, table_of
from ..codes import LONGEST_ROPE, NOBODY, SECOND_HALF
from ..constants import DOMINOES, FORMULAS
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
def hide_hands_and_cards(game: PackedGame, state: State) -> None:
    """Keep from formulas the hands and the secret cards that the mover cannot see.

    It changes the game, so give it a copy, or a state whose changes will be undone.
    """
    for seat in each(game.players):
        if not sees_hand(game, state, seat):
            state.hidden_hands |= 1 << seat
        if seat != state.seat:
            state.cards_held[seat] = 0


@inlined
def _strike_off_laid(game: PackedGame, state: State, table: Table) -> None:
    """Strike off the tiles on a table, but for those that were never counted or are struck off elsewhere.

    The deck's own start tile was never in the pile, and `game.start` is negative if there is none. Nor were a
    board's printed tiles, which follow any opening tile. A draft's tiles are struck off as shown. A domino is
    two of the table's tiles, and only its first half counts.
    """
    for tile in upto(table.tiles):
        if FORMULAS and 0 <= tile - game.has_opening < game.printed:
            continue
        orientation = table.tile_orientation[tile]
        is_from_pile = game.start < 0 if table.tile_seat[tile] == NOBODY else not game.line
        is_second_half = DOMINOES and orientation & SECOND_HALF != 0
        state.mind.unseen[design_of(orientation)] -= is_from_pile and not is_second_half


@inlined
def _strike_off_hands_and_discards(game: PackedGame, state: State) -> None:
    """Strike off the hands that the mover may look at, and the discards if every hand is in view.

    A discard from a closed hand counts as face down. `state.discarded` does not say whose each one was, so
    among closed hands the mover forgets even their own.
    """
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
    for place in upto(state.market_size):  # the market is the face-up end of the pile
        state.mind.unseen[state.pile[state.pile_size - 1 - place]] -= 1
    if not game.line:  # a draft's hands and discards are among the shown tiles above
        _strike_off_hands_and_discards(game, state)

"""Whether a game is finished or stalled, and why.

A game is *finished* when it reaches an ending that its rules provide, and *stalled* when it is in a deadlock.
`table.playable` is the set of the designs that fit there, in a word for each *block* of 64 designs. Under
`may_lay` a design that fits must also be tried for some player. docs/rules.md defines the tests.
"""

from .board.cells import block_of, design_bit, kinds_left_open, table_count, table_of
from .codes import ALL_LAID, ANY_KINDS, CLOSED, DISCARD, FINISHED, OUT, REDRAW, REFILL, STARVED, SWAP, TRAPPED
from .conditions import may_lay_any
from .constants import EXTRAS, FORMULAS, each_block
from .hands import can_lay
from .native.compiling import inlined, rare
from .native.loops import each, upto
from .records import PackedGame, State
from .rounds import is_extra_turn_next, is_round_next, ordinary_turns

_EVERY_DESIGN = -1  # as a set


@inlined
def _anyone_may_lay_some_design(game: PackedGame, state: State) -> bool:
    """Return whether `may_lay` would let any player lay any design of the deck."""
    for seat in each(game.players):
        for block in each_block(game.blocks):
            if may_lay_any(game, state, seat, block, _EVERY_DESIGN, ANY_KINDS):
                return True
    return False


@inlined
def _some_design_playable(game: PackedGame, state: State) -> bool:
    """Return whether any design of the deck fits on any table, wherever its copies are."""
    if FORMULAS and game.has_may_lay:
        return _anyone_may_lay_some_design(game, state)
    playable = 0
    for owner in each(table_count(game)):
        for block in each_block(game.blocks):
            playable |= table_of(state, owner).playable[block]
    return playable != 0


@inlined
def some_hand_can_lay(game: PackedGame, state: State) -> bool:
    """Return whether any player holds a tile that fits."""
    someone_can = False
    for seat in each(game.players):
        someone_can |= can_lay(game, state, seat)
    return someone_can


@inlined
def _holder_may_lay_from_pile(game: PackedGame, state: State) -> bool:
    """Return whether `may_lay` would let any player who holds tiles lay one that is in the pile."""
    for block in each_block(game.blocks):
        in_pile = 0
        for index in upto(state.pile_size):
            if block_of(state.pile[index]) == block:
                in_pile |= design_bit(state.pile[index])
        for seat in each(game.players):
            if state.hand_size[seat] and may_lay_any(game, state, seat, block, in_pile, ANY_KINDS):
                return True
    return False


@inlined
def _swap_could_help(game: PackedGame, state: State) -> bool:
    """Return whether the pile has a tile that fits on the table of a player who could swap for it."""
    if FORMULAS and game.has_may_lay:
        return _holder_may_lay_from_pile(game, state)
    for owner in each(table_count(game)):
        if game.own_tables and not state.hand_size[owner]:  # this table's owner has nothing to swap
            continue
        for index in upto(state.pile_size):
            design = state.pile[index]
            if table_of(state, owner).playable[block_of(design)] & design_bit(design):
                return True
    return False


@rare
def _nobody_can_lay(game: PackedGame, state: State) -> bool:
    """Return whether no tile in any hand fits, and no swap could bring one that does."""
    if some_hand_can_lay(game, state):
        return False
    return game.stuck != SWAP or not _swap_could_help(game, state)


@inlined
def is_stalled(game: PackedGame, state: State) -> bool:
    """Return whether the game is in a deadlock, at the start of a turn."""
    # Discarding moves the game on even when no hand can lay, so only a table that takes no design stalls it.
    if game.stuck == DISCARD or (EXTRAS and game.stuck == REDRAW):
        return not _some_design_playable(game, state)
    if state.pile_size and game.draw != REFILL:  # a player who is stuck will draw
        return False
    # The mover's own hand is a quick test that nearly always settles it.
    return not can_lay(game, state, state.seat) and _nobody_can_lay(game, state)


@inlined
def _may_end_now(game: PackedGame, state: State) -> bool:
    """Return whether a game that someone has won may stop at this turn, or must play out its round."""
    return not game.equal_turns or is_round_next(state)


@inlined
def _has_points_to_win(game: PackedGame, state: State) -> bool:
    """Return whether some player has been paid enough to end the game."""
    someone_has = False
    for seat in each(game.players):
        someone_has |= game.bonuses[seat] + state.earned[seat] >= game.points_to_win
    return someone_has


@inlined
def is_finished(game: PackedGame, state: State) -> bool:
    """Return whether the game has come to one of its proper endings, at the start of a turn."""
    # Without the rule `rounds` the limit is negative, and never reached.
    if ordinary_turns(state) == state.turn_limit and not is_extra_turn_next(state):
        return True
    if EXTRAS and game.points_to_win and _may_end_now(game, state) and _has_points_to_win(game, state):
        return True
    if game.ending == OUT:
        return state.someone_out != 0 and _may_end_now(game, state)
    if game.ending == ALL_LAID:
        return state.laid + state.discards == game.to_play
    return state.final_round_turns == game.players  # the ending is LAST_ROUND


@inlined
def cause_of_stall(game: PackedGame, state: State) -> int:
    """Return why a stalled game ends.

    It is CLOSED if no end is open, STARVED if some design would fit but no copy can be played, and TRAPPED if
    ends are open but no design fits. It counts as FINISHED if somebody has gone out, and it stalled while
    `equal_turns` had the round played out.
    """
    if game.ending == OUT and state.someone_out:
        return FINISHED
    open_ends = 0
    for owner in each(table_count(game)):
        open_ends += kinds_left_open(game, table_of(state, owner))
    if not open_ends:
        return CLOSED
    return STARVED if _some_design_playable(game, state) else TRAPPED

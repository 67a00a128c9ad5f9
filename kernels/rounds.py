"""Counting rounds, in which each seat has one *ordinary* turn and any extra turns that `again` gives it.

FORMULAS is false in an engine that is compiled without that rule.
"""

from .constants import FORMULAS
from .native.bits import divide
from .native.compiling import inlined
from .records import PackedGame, State


@inlined
def ordinary_turns(state: State) -> int:
    """Return how many turns have begun that are not extra turns. They go round the seats in order."""
    return state.turns - state.extra_turns if FORMULAS else state.turns


@inlined
def is_extra_turn_next(state: State) -> bool:
    """Return whether the next turn to begin is an extra one."""
    return FORMULAS and state.has_earned_turn != 0


@inlined
def is_round_next(state: State) -> bool:
    """Return whether the turn that is about to begin begins a round. A draft has rounds of its own."""
    return state.seat == 0 and not is_extra_turn_next(state)


@inlined
def round_number(game: PackedGame, state: State) -> int:
    """Return the round of the latest turn to begin, from 1. In a draft, a round has a turn for each tile."""
    turns_in_round = game.line if game.line else game.players
    return divide(ordinary_turns(state) + turns_in_round - 1, turns_in_round)[0]

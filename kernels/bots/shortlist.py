"""A bot's best few answers to a choice."""

from ..native.bits import select
from ..native.compiling import inlined
from ..records import State
from ..rng import roll_below

DICE = 1024  # equal worths are told apart by a roll below this


@inlined
def file_at(state: State, place: int, decision: int, worth: int) -> None:
    """Put a decision on the shortlist at `place`, and move it up past all that are worth less."""
    while place and worth > state.shortlist_worth[place - 1]:
        state.shortlist[place] = state.shortlist[place - 1]
        state.shortlist_worth[place] = state.shortlist_worth[place - 1]
        place -= 1
    state.shortlist[place], state.shortlist_worth[place] = decision, worth


@inlined
def consider(state: State, most: int, decision: int, worth: int) -> None:
    """Keep the `most` best decisions in `state.shortlist`, the best first."""
    place, worth = state.shortlisted, worth * DICE + roll_below(state, DICE)
    if most == 1:  # the usual case, with no branch to mispredict
        is_best = (place == 0) | (worth > state.shortlist_worth[0])
        state.shortlist[0] = select(is_best, decision, state.shortlist[0])
        state.shortlist_worth[0], state.shortlisted = select(is_best, worth, state.shortlist_worth[0]), 1
    elif place < most or worth > state.shortlist_worth[most - 1]:
        state.shortlisted = min(place + 1, most)
        file_at(state, state.shortlisted - 1, decision, worth)

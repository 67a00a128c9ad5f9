"""A bot's best few answers to a choice."""

from ..native.bits import select
from ..native.compiling import inlined
from ..records import Mind, State
from ..rng import roll_below

DICE = 1024  # a worth is kept times this, plus a roll below it that tells equal worths apart


@inlined
def file_at(mind: Mind, place: int, decision: int, worth: int) -> None:
    """Put a decision on the shortlist at `place`, and move it up past all that are worth less."""
    while place and worth > mind.shortlist_worth[place - 1]:
        mind.shortlist[place] = mind.shortlist[place - 1]
        mind.shortlist_worth[place] = mind.shortlist_worth[place - 1]
        place -= 1
    mind.shortlist[place] = decision
    mind.shortlist_worth[place] = worth


@inlined
def consider(state: State, most: int, decision: int, worth: int) -> None:
    """Put a decision on `mind.shortlist` if it is among the `most` best so far. The best comes first."""
    mind = state.mind
    worth = worth * DICE + roll_below(state, DICE)
    if most == 1:  # the usual case, with no branch to mispredict
        is_best = (mind.shortlisted == 0) | (worth > mind.shortlist_worth[0])
        mind.shortlist[0] = select(is_best, decision, mind.shortlist[0])
        mind.shortlist_worth[0] = select(is_best, worth, mind.shortlist_worth[0])
        mind.shortlisted = 1
    elif mind.shortlisted < most or worth > mind.shortlist_worth[most - 1]:
        mind.shortlisted = min(mind.shortlisted + 1, most)
        file_at(mind, mind.shortlisted - 1, decision, worth)

"""A bot's best few answers to a choice.

`mind.shortlist` holds the answers, best first, and `mind.shortlist_worth` their worths. Set
`mind.shortlisted`, their number, to 0 before each choice.
"""

from ..native.bits import select
from ..native.compiling import inlined
from ..records import Mind, State
from ..rng import roll_below

ONLY_BEST = 1  # as the length of a shortlist

# A worth is stored multiplied by this, plus a random number below it, so that ties are broken at random.
TIE_DICE = 1024


@inlined
def insert_by_worth(mind: Mind, place: int, decision: int, worth: int) -> None:
    """Write a decision over `place` of the shortlist, and move it up past all that are worth less.

    This is one step of an insertion sort. `worth` must be on the scale of the stored worths.
    """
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
    worth = worth * TIE_DICE + roll_below(state, TIE_DICE)
    if most == ONLY_BEST:  # the usual case, with no branch to mispredict
        is_best = (mind.shortlisted == 0) | (worth > mind.shortlist_worth[0])
        mind.shortlist[0] = select(is_best, decision, mind.shortlist[0])
        mind.shortlist_worth[0] = select(is_best, worth, mind.shortlist_worth[0])
        mind.shortlisted = 1
    elif mind.shortlisted < most or worth > mind.shortlist_worth[most - 1]:
        mind.shortlisted = min(mind.shortlisted + 1, most)
        insert_by_worth(mind, mind.shortlisted - 1, decision, worth)

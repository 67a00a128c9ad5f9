"""The one way in which seats are ranked: by `state.standing`."""

from ..native.bits import LEAST_WORD, select
from ..native.compiling import inlined
from ..native.loops import bits
from ..records import State


@inlined
def highest(state: State, seats: int) -> int:
    """Return the set of those of `seats` whose `state.standing` is the highest, ties included.

    A set has a bit for each seat. The caller fills in the standings first. If `seats` is empty, so is the
    result.
    """
    leaders = 0
    best = LEAST_WORD
    for seat in bits(seats):
        standing = state.standing[seat]
        with_equals = leaders | (standing == best) << seat
        leaders = select(standing > best, 1 << seat, with_equals)
        best = max(best, standing)
    return leaders

"""The one way in which seats are ranked: by `state.standing`."""

from ..native.bits import select
from ..native.compiling import inlined
from ..native.loops import bits
from ..records import State


@inlined
def highest(state: State, seats: int) -> int:
    """Those of `seats` that are level at the top. Both are sets, with a bit for each seat."""
    leaders, best = 0, -(1 << 63)
    for seat in bits(seats):
        standing = state.standing[seat]
        leaders = select(standing > best, 1 << seat, leaders | (standing == best) << seat)
        best = max(best, standing)
    return leaders

"""The `casual` bot plays as a child or a relaxed adult might: greedily, but often at random."""

from ..native.compiling import helper
from ..records import PackedGame, State
from ..rng import roll_below
from . import greedy, random

# The share of its answers that are random. This puts it about halfway between `random` and `greedy` in
# strength.
_CARELESS_PERCENT = 40


@helper
def choose(game: PackedGame, state: State) -> int:
    """Return `random`'s answer some of the time, and otherwise `greedy`'s."""
    if roll_below(state, 100) < _CARELESS_PERCENT:
        return random.choose(game, state)
    return greedy.choose(game, state)

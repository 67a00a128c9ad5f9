"""The `casual` bot plays as a child or a relaxed adult might: greedily, but often just anyhow."""

from ..native.compiling import helper
from ..records import Game, State
from ..rng import roll_below
from . import greedy, random

_CARELESS_PERCENT = 40


@helper
def choose(game: Game, state: State) -> int:
    if roll_below(state, 100) < _CARELESS_PERCENT:
        return random.choose(game, state)
    return greedy.choose(game, state)

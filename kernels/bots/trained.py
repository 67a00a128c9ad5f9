"""The `trained` bot tries its answers by the real rules, and values them by weights learnt in self-play."""

from ..codes import CLAIM, GUESS
from ..constants import NETWORKS
from ..decisions import is_laying
from ..native.compiling import helper
from ..records import PackedGame, State
from ..rng import roll_below
from . import random
from .appraisal import search
from .appraisal.lessons import note_lesson
from .guessing import guess
from .shortlist import ONLY_BEST


@helper
def choose(game: PackedGame, state: State) -> int:
    """Return the answer that leaves the best position.

    A guess at a colour changes no position, so `guess` makes it. In training, a few answers are random, so
    that the bot meets positions that its weights would avoid. Each move or claim is then recorded as a
    *lesson*: the features of the position that it leaves.
    """
    if NETWORKS and state.choice == GUESS:
        return guess(game, state)
    is_learning = state.mind.exploring_percent != 0
    if is_learning and roll_below(state, 100) < state.mind.exploring_percent:
        decision = random.choose(game, state)
    else:
        search.rank(game, state, ONLY_BEST)
        decision = state.mind.shortlist[0]
    if is_learning and (is_laying(state) or state.choice == CLAIM):
        note_lesson(game, state, decision)
    return decision

"""The `greedy` bot looks one move ahead, quickly and with no training.

It predicts what a few likely moves would pay. Where its predictions do not cover a game's scoring, it makes
those moves and looks, as `trained` does, but with the fixed weights of `weights.rules_of_thumb`.

NETWORKS and EXTRAS are false in an engine that is compiled without those families of rules. Testing them
first drops the code that such an engine cannot need.
"""

from ..codes import CLAIM, GUESS
from ..constants import EXTRAS, NETWORKS
from ..decisions import is_laying, is_taking
from ..native.compiling import helper, inlined
from ..records import PackedGame, State
from .appraisal import search
from .guessing import guess
from .prediction.choosing import shortlist_best_claim, shortlist_best_offer, shortlist_tile_to_give_up
from .prediction.laying import shortlist_best_move
from .prediction.lengths import weigh_colours
from .prediction.networks import begin_weighing
from .shortlist import ONLY_BEST


@helper
def _shortlist_by_prediction(game: PackedGame, state: State) -> None:
    """Put the answer that is predicted to be best in `mind.shortlist`. The choice must not be a guess."""
    state.mind.shortlisted = 0
    if NETWORKS and game.colours:
        weigh_colours(game, state)
    if EXTRAS and game.goals:
        begin_weighing(game, state, state.seat)
    if is_laying(state):
        shortlist_best_move(game, state)
    elif EXTRAS and state.choice == CLAIM:
        shortlist_best_claim(game, state)
    elif EXTRAS and is_taking(state):
        shortlist_best_offer(game, state)
    else:  # the choice is a discard or a swap
        shortlist_tile_to_give_up(game, state)


@inlined
def choose(game: PackedGame, state: State) -> int:
    """Return the answer that looks best one move ahead."""
    if NETWORKS and state.choice == GUESS:
        return guess(game, state)
    if EXTRAS and not game.is_predicted:
        search.rank(game, state, ONLY_BEST)
    else:
        _shortlist_by_prediction(game, state)
    return state.mind.shortlist[0]

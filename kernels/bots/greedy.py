"""The `greedy` bot looks one move ahead, quickly and with no training.

It predicts what a few likely moves would pay. Where its predictions do not cover a game's scoring, it makes
those moves and looks, as `trained` does, but with the fixed weights of `weights.rules_of_thumb`.
"""

from ..codes import CLAIM, GUESS
from ..constants import EXTRAS, NETWORKS
from ..decisions import is_laying, is_taking
from ..native.compiling import helper, inlined
from ..records import PackedGame, State
from .appraisal import search
from .guessing import guess
from .prediction.choosing import rank_claims, rank_offers, rank_tiles_to_give_up
from .prediction.laying import rank_moves
from .prediction.lengths import weigh_colours
from .prediction.networks import begin_weighing


@helper
def _rank_by_prediction(game: PackedGame, state: State) -> None:
    """Put the answer that is predicted to be best in `mind.shortlist`."""
    state.mind.shortlisted = 0
    if NETWORKS and game.colours:
        weigh_colours(game, state)
    if EXTRAS and game.goals:
        begin_weighing(game, state, state.seat)
    if is_laying(state):
        rank_moves(game, state)
    elif EXTRAS and state.choice == CLAIM:
        rank_claims(game, state)
    elif EXTRAS and is_taking(state):
        rank_offers(game, state)
    else:
        rank_tiles_to_give_up(game, state)


@inlined
def choose(game: PackedGame, state: State) -> int:
    """Return the answer that looks best one move ahead."""
    if NETWORKS and state.choice == GUESS:
        return guess(game, state)
    if EXTRAS and not game.is_predicted:
        search.rank(game, state, 1)
    else:
        _rank_by_prediction(game, state)
    return state.mind.shortlist[0]

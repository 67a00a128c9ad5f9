"""What `greedy` needs in order to predict payments without making a move, in the games where it can."""

import numpy as np

from ...games.rules.goals import WORDS, Goal
from ...games.setup import Setup
from ..codes import SURE, SYMBOLS
from ..records import PackedGame
from ..records.sizes import MOST_ENDS_AWAITED
from .faces import word_of

_DOUBT = 1400  # of SURE: so many tiles that could close an end, still to come, make that an even chance
_JOINING_SHARE = 0.03  # of the tiles with a two-sided strand, which close a network only by joining its ends

# What the predictions cover. Under anything else `greedy` makes each move and looks, so these need not grow.
_PREDICTED_WORDS = {"tiles", "touching", "matches", "beside", "beside_closed"}
_PREDICTED_PAYEES = {"player", "followers"}


def pack_predictions(game: PackedGame, setup: Setup) -> None:
    """Write whether the predictions cover a game, and if they do, what they need for its goals."""
    game.is_predicted = _is_predicted(setup)
    if not setup.goals or not game.is_predicted:
        return
    for number, kind in enumerate(setup.kinds):
        for goal_number, goal in enumerate(setup.goals):
            if goal.covers(kind) and not goal.breaks_ties:
                game.borders_asked[number] |= game.goal_borders[goal_number]
        if any(goal.when == "closed" and goal.covers(kind) for goal in setup.goals):
            game.kinds_awaited |= word_of([number])
    _pack_closing_chances(game, setup)
    _pack_digests(game)


def _is_predicted(setup: Setup) -> bool:
    """Return whether the predictions cover all of a game's scoring."""
    earning = [goal for goal in setup.goals if not goal.breaks_ties]
    is_decided_by_tie_breaks = bool(setup.goals) and not earning
    if is_decided_by_tie_breaks or setup.rules.points_to_win or not all(map(_is_plain, earning)):
        return False
    # They price a follower by what it is sure to earn, which is nothing unless it is paid at the end too.
    claimed = [goal for goal in earning if goal.to == "followers"]
    return all(
        any(goal.when == "end" and goal.covers(kind) for goal in claimed)
        for kind in setup.kinds
        if any(goal.covers(kind) for goal in claimed)
    )


def _is_plain(goal: Goal) -> bool:
    """Return whether a goal pays for each network, or each tile laid, by just its size and symbols."""
    words = {word.name for word in goal.points.words if word.name in WORDS}
    pays_for_each = goal.take == "each" and not goal.prizes and (bool(goal.of) or goal.when == "laid")
    return pays_for_each and goal.to in _PREDICTED_PAYEES and words <= _PREDICTED_WORDS


def _closers(setup: Setup, kind: str) -> int:
    """Return how many of SURE tiles could close an end of this kind. Any tile helps a site."""
    if any(design.face.site == kind for design in setup.designs):
        return SURE
    closers = 0.0
    for design in setup.designs:
        pieces = (piece for half in design.face.halves for piece in half.pieces if piece.kind == kind)
        sides = {len(piece.sides) for piece in pieces}
        if 1 in sides:
            closers += design.copies
        elif 2 in sides:
            closers += design.copies * _JOINING_SHARE
    return round(SURE * closers / setup.deck.tiles)


def _pack_closing_chances(game: PackedGame, setup: Setup) -> None:
    """Write the chance that a network closes, by the turns left, its kind and its open ends.

    One end closes more surely the more closing tiles are to come. Each end is taken to close on its own.
    """
    turns_left = np.arange(game.to_play // game.players + 1)
    closers = np.outer(turns_left, [_closers(setup, kind) for kind in setup.kinds])
    one_end = SURE * closers // (closers + _DOUBT)
    chances = np.full(closers.shape, SURE)
    for ends in range(MOST_ENDS_AWAITED + 1):
        game.closing_chances[: len(closers), : len(setup.kinds), ends] = chances
        chances = chances * one_end // SURE


def _pack_digests(game: PackedGame) -> None:
    """Give each measure a random odd weight, and each strand the sum of its symbols' weights."""
    game.digest_weights = np.random.PCG64(0).random_raw(len(game.digest_weights)).view(np.int64) | 1
    marks = game.marks.max()
    digests = game.mark_copies[:marks] * game.digest_weights[SYMBOLS + game.mark_symbol[:marks]]
    for strand in range(game.strand_count.max()):
        game.strand_digest[strand] = (digests * (game.mark_strands[:marks] >> strand & 1)).sum(axis=0)

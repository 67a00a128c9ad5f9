"""What `greedy` needs in order to predict payments without making a move, in the games where it can.

Chances are whole numbers, with SURE for a certainty. An *earning* goal is one that is no tie-break. A
*digest* is a hash of a network's measures, which `bots/prediction/payoffs` explains.
"""

import numpy as np

from ...games.formulas.goal_formulas import Name
from ...games.rules.goals import Goal
from ...games.setup import Setup
from ..codes import SURE, SYMBOLS
from ..records import PackedGame
from ..records.sizes import MOST_ENDS_AWAITED
from .faces import word_of

# An end has an even chance of closing if a player can expect to draw this many tiles that could close it. It
# is in parts of SURE, and so is about five and a half tiles.
_EVEN_CHANCE_CLOSERS = 1400
# A strand with two sides closes a network only by joining two of its ends, so it counts for only this much.
_JOINING_SHARE = 0.03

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
    """Return whether the predictions cover all of a game's scoring.

    They know nothing of tie-breaks, so some goal must earn if there are any. Nor do they know that reaching
    `points_to_win` ends the game, or of any rule of the family "formulas".
    """
    if "formulas" in setup.rules.families():
        return False
    earning = [goal for goal in setup.goals if not goal.breaks_ties]
    is_decided_by_tie_breaks = bool(setup.goals) and not earning
    if is_decided_by_tie_breaks or setup.rules.points_to_win or not all(map(_is_plain, earning)):
        return False
    # They price a follower by what it is sure to earn. So every kind that pays followers must do so at the
    # end too, when a network that never closed is paid.
    claimed = [goal for goal in earning if goal.to == "followers"]
    return all(
        any(goal.when == "end" and goal.covers(kind) for goal in claimed)
        for kind in setup.kinds
        if any(goal.covers(kind) for goal in claimed)
    )


def _is_plain(goal: Goal) -> bool:
    """Return whether a goal simply pays for each network or tile laid, in words that are predicted."""
    # Symbols and parameters are always covered.
    words = {word.name for word in goal.points.words if not isinstance(word, Name)}
    pays_for_each = goal.take == "each" and not goal.prizes and (bool(goal.of) or goal.when == "laid")
    return pays_for_each and goal.to in _PREDICTED_PAYEES and words <= _PREDICTED_WORDS


def _closers(setup: Setup, kind: str) -> int:
    """Return the share of the deck's tiles that could close an end of this kind, in parts of SURE.

    A strand on just one side caps an end. Any tile at all helps to surround a site.
    """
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

    If a player can expect m tiles that could close an end, the chance for one end is m over m plus
    _EVEN_CHANCE_CLOSERS. Ends are taken to close independently, so the chance for n ends is its nth power.
    """
    turns_left = np.arange(game.to_play // game.players + 1)
    closers = np.outer(turns_left, [_closers(setup, kind) for kind in setup.kinds])
    one_end = SURE * closers // (closers + _EVEN_CHANCE_CLOSERS)
    chances = np.full(closers.shape, SURE)
    for ends in range(MOST_ENDS_AWAITED + 1):
        game.closing_chances[: len(closers), : len(setup.kinds), ends] = chances
        chances = chances * one_end // SURE


def _pack_digests(game: PackedGame) -> None:
    """Give each measure a random odd weight, and each strand the sum of its symbols' weights.

    The seed is fixed, so that every run has the same keys. An odd weight loses no bit of a measure, and the
    sums are meant to wrap round. A *mark* is one symbol's copies at one place of a tile.
    """
    game.digest_weights = np.random.PCG64(0).random_raw(len(game.digest_weights)).view(np.int64) | 1
    marks = game.marks.max()
    digests = game.mark_copies[:marks] * game.digest_weights[SYMBOLS + game.mark_symbol[:marks]]
    for strand in range(game.strand_count.max()):
        game.strand_digest[strand] = (digests * (game.mark_strands[:marks] >> strand & 1)).sum(axis=0)

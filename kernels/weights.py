"""A bot's weights for one game, and how many moves it tries, as the engine takes them.

A position's value is the sum of its features, each times a weight. A feature has one weight at each *knot*,
which is a point in the game's course, and the weight for any *phase* between is interpolated. Each *source*
of points, such as a goal, has a *block* of features. `features` has the full account. A *player* here is one
set of weights; a bot may have several, which take games in turn.
"""

from typing import NamedTuple

import numpy as np

from . import features
from .codes import AT_END, FEWEST_TILES, KNOTS_TIED, NO_SCORING, TO_FOLLOWERS, WHEN_CLOSED
from .features import BLOCK, FULL_WEIGHT, GENERAL, HELD, KNOTS, MARGIN, OTHER, feature_count, knot_shares
from .native.records import Array
from .records import PackedGame, Weights

_HEAVIEST = 10**7  # a weight is held within this, so that no value overflows


class Breadth(NamedTuple):
    """How hard a bot looks at each choice."""

    moves: int  # that it tries for a tile to be laid
    offer_moves: int  # that it tries with each tile on offer
    heeds_blocking: bool  # whether it looks at the networks that a tile would hinder without touching them


def glance(game: PackedGame) -> Breadth:
    """Return how hard `greedy` looks."""
    if game.is_hard_to_guess:
        return Breadth(moves=12, offer_moves=4, heeds_blocking=False)
    return Breadth(moves=6, offer_moves=2, heeds_blocking=False)


def full_breadth(game: PackedGame) -> Breadth:
    """Return how hard `trained` looks. More moves than these were measured to gain it little."""
    if game.is_hard_to_guess:
        return Breadth(moves=40, offer_moves=8, heeds_blocking=False)
    if game.own_tables:  # nobody else can block a network there
        return Breadth(moves=12, offer_moves=5, heeds_blocking=False)
    moves = 12
    if game.followers:  # any cell may offer a claim, which counts for most against a single rival
        moves = 32 if game.players <= 2 else 20
    elif game.scoring in (FEWEST_TILES, KNOTS_TIED):  # these are quick to value, and hard to guess at
        moves = 32
    elif game.scoring == NO_SCORING:  # a move need only leave room for more
        moves = 8
    return Breadth(moves, offer_moves=5, heeds_blocking=True)


def as_whole_numbers(weights: Array) -> Array:
    """Return weights, whose last axis is by feature, in the engine's units and with the margin's set to 1.

    The margin is the lead in points, so fixing its weight makes every value a number of points.
    """
    whole = np.rint(np.clip(weights, -_HEAVIEST, _HEAVIEST) * FULL_WEIGHT).astype(np.int64)
    whole[..., MARGIN] = FULL_WEIGHT
    return whole


def new_weights(game: PackedGame, at_knots: Array, breadth: Breadth) -> Weights:
    """Return the record of some players' weights, from their whole numbers by player, knot and feature."""
    assert at_knots.shape[1:] == (len(KNOTS), feature_count(game.sources))
    shares = knot_shares()
    by_phase = shares @ at_knots // shares.sum(axis=1, keepdims=True)
    weights = Weights(values=by_phase.size)
    weights.values = by_phase.ravel()
    weights.players = len(at_knots)
    weights.moves = breadth.moves
    weights.offer_moves = breadth.offer_moves
    weights.heeds_blocking = breadth.heeds_blocking
    return weights


# `greedy` has no training. Where it must make a move and look, it goes by these, which are round numbers near
# what training finds in most games. A profile says how much a weight counts at each knot: at the game's end,
# shortly before it, and at its start.
_UNTIL_THE_END = np.array([0, 1, 1])
_EARLY = np.array([0, 0.3, 1])
# The share of each possible gain that a network's holder counts on.
_HOPES = {
    features.CLOSING_BY_CHANCE: 0.5 * _UNTIL_THE_END,
    features.CLOSING_BY_CELL: 0.15 * _UNTIL_THE_END,
    features.GROWTH: 0.5 * _EARLY,
    features.ONE_SYMBOL: 0.3 * _EARLY,
    features.THREE_SYMBOLS: 0.1 * _EARLY,
    features.BORDERS_CLOSING: 0.4 * _UNTIL_THE_END,
}
_SPARE_SHARE = 0.1  # of its pay, for a network that is not its holder's best
_RANKING_SHARE = 0.2  # of a point, for each of those by which a prize ranks the players
_TIE_BREAK_SHARE = 1 / 16  # of a point, for one of the first tie-break's; and so on for each later one
_FOLLOWER_SHARE = 0.8  # of a usual claim: a follower goes only on a network that promises more than this


def rules_of_thumb(game: PackedGame) -> Array:
    """Return the weights that `greedy` uses in a game: whole numbers by player, knot and feature."""
    weights = np.zeros((feature_count(game.sources), len(KNOTS)))
    follower = _FOLLOWER_SHARE * game.usual_claim / features.UNIT * _EARLY  # its worth in hand, by knot
    weights[features.FOLLOWERS] = follower
    weights[features.HAS_ONE_FOLLOWER] = follower / 2  # the last one is worth half as much again
    weights[features.HAND_CAN_LAY] = 0.2 * _UNTIL_THE_END
    weights[features.PLACE_IN_LINE] = -0.5 * _UNTIL_THE_END
    if game.own_tables or game.players == 1:  # on a shared table, rivals would lose the room too
        weights[features.DEAD_CELLS] = -0.3 * _UNTIL_THE_END
        weights[features.JAMMED] = -game.draws_each * _EARLY  # a point for each tile that could not be laid
    for source in range(game.sources):
        first = GENERAL + source * BLOCK
        weights[first : first + BLOCK] = _rules_for_source(game, source, follower)
    for place, source in enumerate(game.tie_break[: game.tie_breaks]):
        first = GENERAL + source * BLOCK
        weights[first : first + BLOCK] *= _TIE_BREAK_SHARE ** (place + 1)
    return as_whole_numbers(weights.T[None])


def _rules_for_source(game: PackedGame, source: int, follower: Array) -> Array:
    """Return `greedy`'s weights for one source's block, by feature and knot.

    `follower` is what a follower in hand is worth, by knot.
    """
    block = np.zeros((BLOCK, len(KNOTS)))
    is_whole = game.whole_sources >> source & 1
    pays_prizes = source < game.goals and game.prize_count[source] > 0
    if pays_prizes and is_whole:  # it has no feature for the lead, so what it adds up stands for that
        block[HELD + features.PAY] = _RANKING_SHARE * _UNTIL_THE_END
    elif pays_prizes:  # what it adds up is not points, and so only the lead is worth anything
        block[features.PRIZE_LEAD] = game.prizes[source, 0] / 2 * _UNTIL_THE_END
    else:
        for prospect, weight in _HOPES.items():
            block[HELD + prospect] = weight
        if game.contests >> source & 1:  # only the best network is paid, but another may overtake it
            block[OTHER + features.PAY] = _SPARE_SHARE * _EARLY
    if game.source_when[source] == WHEN_CLOSED and game.source_to[source] == TO_FOLLOWERS:
        block[HELD + features.CHANCE] = follower  # closing the network gives the follower back
    # A tie-break's pay is not in the margin, so it needs weights of its own.
    if game.tie_sources >> source & 1:
        block[features.PAID] = 1
        block[features.PRIZE] = 1
        if game.source_when[source] == AT_END and not pays_prizes and not is_whole:
            block[HELD + features.PAY] = 1
    return block

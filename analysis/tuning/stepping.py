"""The next deck to stand on: the best swap by the model's lights, again and again, with no game played."""

import random

import numpy as np
from numpy.typing import NDArray

from .goals import Goals
from .model import Model
from .space import Counts, Space, Vector

SWAP_WORTH = 0.002  # the least by which a swap must cut the miss; for a rate near a half, 0.1 points
_SHORTLIST = 60  # groups to gain a copy, and as many to lose one


def ranks(goals: Goals, over: Vector, swaps: Vector) -> Vector:
    """Lower is better. Decks that meet the aims are below 0: the nearest first, and of those the safest.

    `over` has a row for each deck, which says how far each reading is above its aim.
    """
    miss, safety = goals.miss(over), np.tanh((over / goals.noise).max(axis=1))
    return np.asarray(np.where(miss > 0, miss + SWAP_WORTH * swaps, swaps + safety / 2 - 10_000).round(9))


def next_deck(
    space: Space, goals: Goals, model: Model, centre: Counts, over: Vector, radius: int, chance: random.Random
) -> tuple[Counts, float]:
    """The best deck found within `radius` swaps of `centre`, whose readings are `over`, and its rank."""
    counts, swaps = np.array(centre), float(space.swaps(centre))
    rank = ranks(goals, over[None], np.array([swaps]))[0]
    reach = max(2 * space.stride, radius // 2)  # the model is not trusted further for any one group
    fewest, most = np.maximum(space.fewest, counts - reach), np.minimum(space.most, counts + reach)
    for _ in range(2 * radius + 4):
        # Each of these has a row for a copy more of each group, and then one for a copy fewer.
        effects = np.vstack([model.effects(counts, 1), model.effects(counts, -1)])
        costs = (
            np.concatenate([space.distances(counts + step) - space.distances(counts) for step in (1, -1)]) / 2
        )
        strays = np.concatenate([abs(counts + step - centre) - abs(counts - centre) for step in (1, -1)])
        allowed = np.r_[counts < most, counts > fewest]
        moves = _moves(space, counts, allowed, ranks(goals, over + effects, swaps + costs), chance)
        away = abs(counts - centre) @ space.weights + moves @ (strays * np.tile(space.weights, 2))
        moves = moves[(away <= 2 * radius) & (moves @ ~allowed == 0)]
        found = ranks(goals, over + moves @ effects, swaps + moves @ costs)
        if not len(moves) or found.min() >= rank:
            break
        move, rank = moves[found.argmin()], found.min()
        over, swaps = over + move @ effects, swaps + move @ costs
        counts = counts + (move[: len(counts)] - move[len(counts) :]).astype(int)
    return tuple(counts.tolist()), float(rank)


def _moves(
    space: Space, counts: NDArray[np.int64], allowed: NDArray[np.bool], alone: Vector, chance: random.Random
) -> Vector:
    """A row for each move that keeps the deck's size, with the copies that each group gains, then loses."""
    groups = len(counts)
    order = np.argsort(alone, kind="stable")
    order = order[allowed[order]]
    gains, losses = order[order < groups][:_SHORTLIST], order[order >= groups][:_SHORTLIST] - groups
    gain, loss = np.nonzero(
        (space.weights[gains, None] == space.weights[losses]) & (gains[:, None] != losses)
    )
    moves = np.zeros((len(gain), 2 * groups))
    moves[np.arange(len(gain)), gains[gain]] = moves[np.arange(len(gain)), groups + losses[loss]] = 1
    if np.ptp(space.weights):  # groups of different sizes trade only several at a time
        others = (space.neighbour(tuple(counts.tolist()), 2, chance, stride=1) for _ in range(200))
        steps = np.array([other for other in others if other], int).reshape(-1, groups) - counts
        moves = np.vstack([moves, np.maximum(np.c_[steps, -steps], 0)])
    return moves

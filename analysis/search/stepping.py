"""The next deck to stand on: the best swap by the model's lights, again and again, with no game played."""

import random

import numpy as np
from numpy.typing import NDArray

from .objective import Objective
from .space import Counts, DeckSpace, Vector
from .surrogate import Surrogate

SWAP_WORTH = 0.002  # the least by which a swap must cut the miss; for a rate near a half, 0.1 points
_SHORTLIST = 60  # groups to gain a copy, and as many to lose one


def ranks(objective: Objective, over: Vector, swaps: Vector) -> Vector:
    """Lower is better. Decks that meet the aims are below 0: the nearest first, and of those the safest.

    `over` has a row for each deck, which says how far each reading is above its aim.
    """
    miss, safety = objective.miss(over), np.tanh((over / objective.noise).max(axis=1))
    return np.asarray(np.where(miss > 0, miss + SWAP_WORTH * swaps, swaps + safety / 2 - 10_000).round(9))


def next_deck(
    space: DeckSpace,
    objective: Objective,
    model: Surrogate,
    centre: Counts,
    over: Vector,
    radius: int,
    chance: random.Random,
) -> tuple[Counts, float]:
    """The best deck found within `radius` swaps of `centre`, whose readings are `over`, and its rank."""
    counts, swaps = np.array(centre), float(space.swaps(centre))
    rank = ranks(objective, over[None], np.array([swaps]))[0]
    reach = max(2 * space.stride, radius // 2)  # the model is not trusted further for any one group
    fewest, most = np.maximum(space.fewest, counts - reach), np.minimum(space.most, counts + reach)
    copies = 1  # that a move takes; more where one alone makes no difference
    for _ in range(4 * radius + 8):
        # Each of these has a row for a gain of each group, and then one for a loss.
        steps, now = (copies, -copies), space.distances(counts)
        effects = np.vstack([model.effects(counts, step) for step in steps])
        costs = np.concatenate([space.distances(counts + step) - now for step in steps]) / 2
        strays = np.concatenate([abs(counts + step - centre) - abs(counts - centre) for step in steps])
        allowed = np.r_[counts + copies <= most, counts - copies >= fewest]
        alone = ranks(objective, over + effects, swaps + costs)
        moves = _moves(space, counts, copies, allowed, alone, chance)
        away = abs(counts - centre) @ space.weights + moves @ (strays * np.tile(space.weights, 2))
        moves = moves[(away <= 2 * radius) & (moves @ ~allowed == 0)]
        found = ranks(objective, over + moves @ effects, swaps + moves @ costs)
        if len(moves) and found.min() < rank:
            move, rank = moves[found.argmin()], found.min()
            over, swaps = over + move @ effects, swaps + move @ costs
            counts, copies = counts + copies * (move[: len(counts)] - move[len(counts) :]).astype(int), 1
        elif rank < 0 or (copies := 2 * copies) > reach:
            break
    return tuple(counts.tolist()), float(rank)


def _moves(
    space: DeckSpace,
    counts: NDArray[np.int64],
    copies: int,
    allowed: NDArray[np.bool],
    alone: Vector,
    chance: random.Random,
) -> Vector:
    """A row for each move that keeps the size: how often each group gains `copies`, then loses them."""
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
        others = (space.neighbour(tuple(counts.tolist()), 2, chance, copies) for _ in range(200))
        steps = np.array([other for other in others if other], int).reshape(-1, groups) - counts
        steps //= copies
        moves = np.vstack([moves, np.maximum(np.c_[steps, -steps], 0)])
    return moves

"""This module picks the next deck to play, by hill climbing on the surrogate model. It plays no game.

A deck is a count for each *group* of rows (`space.py`). A *reading* is a number that must stay below its
threshold, and the *miss* sums how far readings do not (`objective.py`).
"""

import random

import numpy as np
from numpy.typing import NDArray

from ..stats.arrays import Floats, Integers
from .objective import Objective
from .space import DeckSpace, GroupCounts
from .surrogate import Surrogate

SWAP_WORTH = 0.002  # the least by which a swap must cut the miss; for a rate near a half, 0.1 points
_MEETS_AIMS = -10_000  # added to the rank of a deck that does; no deck has so many swaps
_SHORTLIST = 60  # groups to gain a copy, and as many to lose one
_UNEVEN_TRADES = 200  # random moves to consider where groups differ in size
_MOVES_A_SWAP = 4  # the climb may wander, but ends after this many moves for each swap of its radius
_SPARE_MOVES = 8


def ranks(objective: Objective, overshoots: Floats, swaps: Floats) -> Floats:
    """Return a rank for each deck, where lower is better.

    Decks that meet the aims are below 0: those of fewest `swaps` first, and of those the safest.
    `overshoots` has a row for each deck, which says how far each reading is above its threshold.
    """
    miss = objective.miss(overshoots)
    risk = np.tanh((overshoots / objective.noise).max(axis=1)) / 2  # never worth a whole swap
    rank = np.where(miss > 0, miss + SWAP_WORTH * swaps, swaps + risk + _MEETS_AIMS)
    return np.asarray(rank.round(9))  # so that no choice hangs on a processor's last digits


def next_deck(
    space: DeckSpace,
    objective: Objective,
    model: Surrogate,
    centre: GroupCounts,
    overshoots: Floats,
    radius: int,
    chance: random.Random,
) -> tuple[GroupCounts, float]:
    """Return the best deck found within `radius` swaps of `centre`, and the rank that the model expects.

    `overshoots` are the centre's readings minus their thresholds.
    """
    counts = np.array(centre)
    groups = len(counts)
    swaps = float(space.swaps(centre))
    rank = ranks(objective, overshoots[None], np.array([swaps]))[0]
    reach = max(2 * space.stride, radius // 2)  # the model is not trusted further for any one group
    fewest = np.maximum(space.fewest, counts - reach)
    most = np.minimum(space.most, counts + reach)
    copies = 1  # that a move takes; more where one alone makes no difference
    for _ in range(_MOVES_A_SWAP * radius + _SPARE_MOVES):
        # Each of these arrays has a row for a gain of each group, and then one for a loss.
        steps = (copies, -copies)
        effects = np.vstack([model.effects(counts, step) for step in steps])
        moved_copies = [space.distances(counts + step) - space.distances(counts) for step in steps]
        added_swaps = np.concatenate(moved_copies) / 2  # a swap moves two copies: one out, one in
        strays = np.concatenate([abs(counts + step - centre) - abs(counts - centre) for step in steps])
        is_allowed = np.r_[counts + copies <= most, counts - copies >= fewest]
        ranks_alone = ranks(objective, overshoots + effects, swaps + added_swaps)

        moves = _moves(space, counts, copies, is_allowed, ranks_alone, chance)
        tiles_from_centre = abs(counts - centre) @ space.weights + moves @ (
            strays * np.tile(space.weights, 2)
        )
        moves = moves[(tiles_from_centre <= 2 * radius) & (moves @ ~is_allowed == 0)]
        move_ranks = ranks(objective, overshoots + moves @ effects, swaps + moves @ added_swaps)

        if len(moves) and move_ranks.min() < rank:
            move = moves[move_ranks.argmin()]
            rank = move_ranks.min()
            overshoots = overshoots + move @ effects
            swaps += move @ added_swaps
            counts = counts + copies * (move[:groups] - move[groups:]).astype(int)
            copies = 1
        else:
            copies *= 2
            if rank < 0 or copies > reach:
                break
    return tuple(counts.tolist()), float(rank)


def _moves(
    space: DeckSpace,
    counts: Integers,
    copies: int,
    is_allowed: NDArray[np.bool],
    ranks_alone: Floats,
    chance: random.Random,
) -> Floats:
    """Return a row for each move that keeps the size: how often each group gains `copies`, then loses them.

    A move pairs a gain and a loss that each rank well alone.
    """
    groups = len(counts)
    order = np.argsort(ranks_alone, kind="stable")
    order = order[is_allowed[order]]
    gainers = order[order < groups][:_SHORTLIST]
    losers = order[order >= groups][:_SHORTLIST] - groups
    is_even_trade = (space.weights[gainers, None] == space.weights[losers]) & (gainers[:, None] != losers)
    gainer_places, loser_places = np.nonzero(is_even_trade)
    rows = np.arange(len(gainer_places))
    moves = np.zeros((len(rows), 2 * groups))
    moves[rows, gainers[gainer_places]] = 1
    moves[rows, groups + losers[loser_places]] = 1
    if np.ptp(space.weights):  # groups of different sizes trade only several at a time
        deck = tuple(counts.tolist())
        neighbours = (space.neighbour(deck, 2, chance, copies) for _ in range(_UNEVEN_TRADES))
        steps = (np.array(list(filter(None, neighbours)), int).reshape(-1, groups) - counts) // copies
        moves = np.vstack([moves, np.maximum(np.c_[steps, -steps], 0)])
    return moves

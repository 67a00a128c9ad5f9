"""Model selection: where learnt weights do not beat `greedy`, safer ones are tried in their place.

Learning finds what goes with winning, which is not always what brings it about. A bot that chases such a
feature can play worse than one that has learnt nothing, and only playing shows that.

Weights are whole numbers by player, knot and feature, as `kernels/weights` explains. The *rules of thumb* are
the fixed weights of `greedy`.
"""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any

import numpy as np

from ...kernels.codes import NO_SCORING
from ...kernels.features import GENERAL, OPEN_CELLS, PLAYABLE_DESIGNS, UNIT
from ...kernels.machine import Bot, Machine
from ...kernels.native.records import Array
from ...kernels.records import PackedGame, Rows
from ...kernels.weights import rules_of_thumb
from ..threads import Threads
from .self_play import results_of

_SEED = 0x7EAC_5E1E_0000_0000  # far from the seeds of training, and from any that a designer would type
_BLOCK_GAMES = 32  # that a thread takes at a time
_FIRST_ROUND_PART = 4  # the first round has the course's games over this
_FINAL_ROUNDS = 2  # the final is this many times as long as the first round, and has fresh deals
_SURE_LEAD = 2  # standard errors over `greedy`, with which the learnt weights need no contest
_WORTHWHILE_LEAD = 1  # standard errors over the learnt weights, without which they are kept


def _safer_weights(learnt: Array, by_hand: Array) -> list[Array]:
    """Return four mixtures of learnt weights with the rules of thumb, `by_hand`, of the same shape.

    The first takes the rules of thumb for the features of room on the table, and the second for all the
    general features, which leaves only the sources of points as learnt. The third is the mean, and the last
    has nothing learnt.
    """
    mixtures = []
    for distrusted in (slice(OPEN_CELLS, PLAYABLE_DESIGNS + 1), slice(GENERAL)):
        mixture = learnt.copy()
        mixture[..., distrusted] = by_hand[..., distrusted]
        mixtures.append(mixture)
    return [*mixtures, (learnt + by_hand) // 2, by_hand]


def _outcomes(game: PackedGame, rows: Rows, seat: int) -> list[int]:
    """Return what each game came to for a seat: its share of the win or, with no rival to beat, its result.

    They are whole numbers, so that every machine adds them up alike.
    """
    if game.players == 1 or game.scoring == NO_SCORING:
        return [round(UNIT * result) for result in results_of(game, rows)[:, seat].tolist()]
    whole_win = math.lcm(*range(1, game.players + 1))  # so that any number of winners share it evenly
    return [
        whole_win // winners.bit_count() if winners >> seat & 1 else 0
        for winners in rows.winners[: rows.played].tolist()
    ]


def _play_among_greedy(
    game: PackedGame, bot: Bot, seat: int, numbers: range, started: Callable[[Machine], Any]
) -> list[int]:
    """Play these games with a bot in one seat and `greedy` in the others, and return its outcomes.

    `numbers` are the games' numbers, which fix their deals. `started` is given the machine, so that another
    thread can halt it.
    """
    bots = [Bot("greedy")] * game.players
    bots[seat] = bot
    machine = Machine(game, bots, _SEED)
    started(machine)
    return _outcomes(game, next(machine.batches(numbers.start, len(numbers))), seat)


def _leads(outcomes: list[int], others: list[int], standard_errors: int) -> bool:
    """Return whether `outcomes` exceed `others`, of the same games, by `standard_errors`: a paired test.

    If neither side is better, the variance of the summed differences is estimated by the sum of their
    squares. Both sides of the test are squared, so that it needs only whole numbers.
    """
    differences = [outcome - other for outcome, other in zip(outcomes, others, strict=True)]
    lead = sum(differences)
    return lead > 0 and lead**2 > standard_errors**2 * sum(difference**2 for difference in differences)


def select_weights(
    game: PackedGame,
    learnt: Array,
    course_games: int,
    threads: Threads,
    finish: Callable[[Sequence[Future[Any]]], None],
) -> Array:
    """Return the weights to play with: the learnt ones, unless they fail and others do better.

    All candidates play the same deals, and the best one goes on to a longer final against the learnt weights.

    Args:
        game: The game that was learnt.
        learnt: The weights, by player, knot and feature.
        course_games: How many games each player learnt from, which sets the length of the matches.
        threads: Where to play.
        finish: A function that returns once the tasks that it is given are done.
    """

    def outcomes_of(weights: Array | None, numbers: range) -> list[int]:
        """Return the outcomes of a bot with these weights, or of `greedy`, over the seats in turn."""
        bot = Bot("greedy") if weights is None else Bot("trained", weights=weights)
        # Small enough to go round the seats.
        block = min(_BLOCK_GAMES, math.ceil(len(numbers) / game.players))
        tasks = [
            threads.submit(
                _play_among_greedy, game, bot, place % game.players, numbers[first : first + block]
            )
            for place, first in enumerate(range(0, len(numbers), block))
        ]
        finish(tasks)
        return [outcome for task in tasks for outcome in task.result()]

    first_round = range(math.ceil(course_games / _FIRST_ROUND_PART))
    if _leads(outcomes_of(learnt, first_round), outcomes_of(None, first_round), _SURE_LEAD):
        return learnt

    by_hand = np.broadcast_to(rules_of_thumb(game), learnt.shape).copy()
    challenger = max(_safer_weights(learnt, by_hand), key=lambda other: sum(outcomes_of(other, first_round)))
    final = range(len(first_round), (1 + _FINAL_ROUNDS) * len(first_round))
    if _leads(outcomes_of(challenger, final), outcomes_of(learnt, final), _WORTHWHILE_LEAD):
        return challenger
    return learnt

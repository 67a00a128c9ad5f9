"""One player's games against itself, and what they add to its equations.

A *player* here is one set of weights. As it plays, the engine records a *lesson* for each move: the game's
number, the seat, the phase, and the features of the position that the move left. An *episode* is one seat's
lessons in one game, and `lstd` turns episodes into equations for better weights.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...kernels.codes import AIM_POINTS, NO_SCORING
from ...kernels.features import LESSON_HEADING, ONE, UNIT, feature_count
from ...kernels.machine import Bot, Machine
from ...kernels.native.records import Array
from ...kernels.records import PackedGame, Rows
from ..stats.arrays import Floats
from .lstd import Equations, Positions, equations_of

# The λ of LSTD(λ): the higher it is, the more a move is judged by how the game really went on, and the less
# by the next position's estimated value. Rivals on the same table make that course a noisy guide.
_DECAY_AMONG_RIVALS = 0.5
_DECAY_ALONE = 0.875

_WIN_POINTS = 1  # what a win is worth where tie-breaks decide, since the scores do not show it


def learn_from_games(
    game: PackedGame, weights: Array, seed: int, numbers: range, started: Callable[[Machine], Any]
) -> Equations:
    """Play these games of a seed with one player's weights in every seat, and return their equations.

    `weights` are by knot and feature, and `numbers` are the games' numbers. `started` is given the machine,
    so that another thread can halt it, and the equations are then empty.
    """
    lesson_words = LESSON_HEADING + feature_count(game.sources)
    # In one game: a move with each tile, a decision to stop after it, and each seat's pass in the last round.
    most_lessons = 2 * game.to_play + game.players
    bots = [Bot("trained", weights=weights[None])] * game.players
    machine = Machine(game, bots, seed, lesson_words * most_lessons * len(numbers))
    started(machine)
    rows = next(machine.batches(numbers.start, len(numbers)))
    if machine.state.halted:
        return Equations.of_no_games()

    mind = machine.state.mind
    lessons = mind.lessons[: mind.lessons_end].reshape(-1, lesson_words)
    number, seat, phase = lessons[:, :LESSON_HEADING].T
    episode = (number - numbers.start) * game.players + seat
    order = np.argsort(episode, kind="stable")  # stable, so that each episode stays in the order of play
    positions = Positions(
        episode=episode[order],
        phase=phase[order],
        features=lessons[order, LESSON_HEADING:] / ONE,
        result=results_of(game, rows).ravel()[episode[order]],
    )
    return equations_of(positions, _DECAY_AMONG_RIVALS if game.rival_stake else _DECAY_ALONE)


def results_of(game: PackedGame, rows: Rows) -> Floats:
    """Return each game's final margin in points, by game and seat.

    That is the seat's score less its rivals' mean, or its score alone where `game.rival_stake` is 0, as on
    tables of their own. Meeting the aim of `knots-tied` counts as AIM_POINTS, as it does to the bot in play.
    """
    played = rows.played
    if game.scoring == NO_SCORING:  # nobody wins, so all that is left to want is that the tiles get laid
        return np.repeat(rows.tiles_laid[:played, None], game.players, axis=1).astype(np.float64)
    scores = rows.scores[: game.players, :played].T + AIM_POINTS * rows.aim[:played, None]
    if game.tie_sources:
        has_won = rows.winners[:played, None] >> np.arange(game.players) & 1
        scores = scores + _WIN_POINTS * has_won
    rivals = scores.sum(axis=1, keepdims=True) - scores
    results: Floats = (UNIT * scores + game.rival_stake * rivals) / UNIT
    return results

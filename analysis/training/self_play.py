"""One player's games against itself, and what they add to its equations."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...kernels.codes import AIM_POINTS, NO_SCORING
from ...kernels.features import LESSON_HEADING, ONE, UNIT, feature_count
from ...kernels.machine import Bot, Machine
from ...kernels.native.records import Array
from ...kernels.records import PackedGame, Rows
from .lstd import Equations, Floats, Positions, equations_of

# λ. Rivals' moves make a game's later course a poor guide to one move's worth. On a table of one's own it is
# a better guide than the features' own opinion.
_DECAY_AMONG_RIVALS = 0.5
_DECAY_ALONE = 0.875

_WIN_POINTS = 1  # what a win is worth where tie-breaks decide, since the scores do not show it


def learn_from_games(
    game: PackedGame, weights: Array, seed: int, numbers: range, started: Callable[[Machine], Any]
) -> Equations:
    """Play these games of a seed with one player's weights in every seat, and return their equations.

    `started` is given the machine, so that another thread can halt it. The equations then mean nothing.
    """
    lesson_words = LESSON_HEADING + feature_count(game.sources)
    most_lessons = 2 * game.to_play + game.players  # each tile, a stop after it, and a pass in the last round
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
    order = np.argsort(episode, kind="stable")
    positions = Positions(
        episode=episode[order],
        phase=phase[order],
        features=lessons[order, LESSON_HEADING:] / ONE,
        result=results_of(game, rows).ravel()[episode[order]],
    )
    return equations_of(positions, _DECAY_AMONG_RIVALS if game.rival_stake else _DECAY_ALONE)


def results_of(game: PackedGame, rows: Rows) -> Floats:
    """Return what each game came to for each seat, on the scale of the margin that the bot plays for."""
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

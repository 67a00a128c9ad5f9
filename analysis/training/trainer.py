"""Taking players through their courses, on all the threads at once.

A *player* here is one of the few sets of weights that `trained` learns apart, and a *course* is their
training for one game; see `course`. Each plays a *batch* of games against itself, in *blocks* that the
threads share, and then solves the equations of `lstd` for new weights. `selection` checks the final weights
in play.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, suppress
from functools import partial
from typing import Any

import numpy as np

from ...kernels.codes import TRAINED_PLAYERS
from ...kernels.features import KNOTS, feature_count
from ...kernels.native.records import Array
from ...kernels.packing import pack
from ...kernels.records import PackedGame
from ...kernels.weights import as_whole_numbers
from ..threads import Threads
from .course import Course
from .lstd import Equations, solve
from .selection import select_weights
from .self_play import learn_from_games

_MEMORY = 0.85  # the share of the old games that still counts after a batch, since worse players played them
_FIRST_SEED = 0x7EAC_4E12_0000_0000  # the players' seeds follow it, far from any that a designer would type
_LEARNING_SHARE = 0.9  # of a course, as its progress is shown; the rest is selection
_POLL_SECONDS = 0.1  # between looks at whether to stop


class _Pupil:
    """One player in training. It plays a batch, then works out new weights, and so on in turn."""

    def __init__(self, course: Course, game: PackedGame, number: int, threads: Threads) -> None:
        """Begin with no weight but the margin's. `number` gives each player its own games."""
        self.weights = as_whole_numbers(np.zeros((len(KNOTS), feature_count(game.sources))))
        self.games_played = 0
        self._game = game
        self._seed = _FIRST_SEED + number
        self._threads = threads
        self._batches = course.batches()
        self._equations = Equations.of_no_games()
        self._blocks: deque[tuple[range, Future[Equations]]] = deque()
        self._solving: Future[Array] | None = None
        self._begin_batch()

    @property
    def awaited(self) -> Future[Any] | None:
        """The task without which it cannot go on, or None once it has finished."""
        return self._blocks[0][1] if self._blocks else self._solving

    def go_on(self) -> None:
        """Take in the tasks that are done, and hand out the next ones. It never waits.

        Blocks are added in the order in which they were handed out, since a sum of floats depends on its
        order.
        """
        while self._blocks and self._blocks[0][1].done():
            numbers, block = self._blocks.popleft()
            self._equations += block.result()
            self.games_played += len(numbers)
            if not self._blocks:
                self._solving = self._threads.submit(self._new_weights)
        if self._solving and self._solving.done():
            self.weights = self._solving.result()
            self._solving = None
            self._begin_batch()

    def _begin_batch(self) -> None:
        """Let the old games fade, and hand out the next batch if the course has one."""
        self._equations = self._equations.faded(_MEMORY)
        for numbers in next(self._batches, ()):
            block = self._threads.submit(learn_from_games, self._game, self.weights, self._seed, numbers)
            self._blocks.append((numbers, block))

    def _new_weights(self, started: object) -> Array:
        """Return the weights that solve the equations so far.

        `Threads` passes `started` to every task, for it to report its machine. This one has no machine.
        """
        return as_whole_numbers(solve(self._equations, feature_count(self._game.sources)))


class _Stopped(Exception):
    """The caller of `train` has asked it to stop."""


def _take_course(course: Course, threads: Threads, report: Callable[[float], None]) -> Array:
    """Return the weights that a course ends with, by player, knot and feature.

    `report` is often told the share that is done, and may raise an exception to stop the course.
    """
    game = pack(course.setup)
    pupils = [_Pupil(course, game, number, threads) for number in range(TRAINED_PLAYERS)]
    while awaited := [pupil.awaited for pupil in pupils if pupil.awaited]:
        wait(awaited, timeout=_POLL_SECONDS, return_when=FIRST_COMPLETED)
        games_played = sum(pupil.games_played for pupil in pupils)
        report(_LEARNING_SHARE * games_played / (len(pupils) * course.games))
        for pupil in pupils:
            pupil.go_on()

    def finish(tasks: Sequence[Future[Any]]) -> None:
        """Wait for the tasks, and keep reporting, so that the caller can still stop the course."""
        while wait(tasks, timeout=_POLL_SECONDS).not_done:
            report(_LEARNING_SHARE)

    learnt = np.stack([pupil.weights for pupil in pupils])
    weights = select_weights(game, learnt, course.games, threads, finish)
    report(1)
    return weights


def train(courses: Iterable[Course], threads: Threads, goes_on: Callable[[float], bool]) -> dict[str, Array]:
    """Return each course's weights by its fingerprint, and keep them in the cache.

    `goes_on` is often told the share of the work that is done. If it returns False, the courses that are not
    finished are left out, and the caller should close the threads.
    """
    distinct = {course.fingerprint: course for course in courses}
    all_moves = sum(course.moves for course in distinct.values())
    finished: dict[str, Array] = {}

    def report(course: Course, share: float) -> None:
        """Pass on the progress of all the courses, given the share of this one, and stop if told to."""
        moves_done = sum(distinct[fingerprint].moves for fingerprint in finished)
        if not goes_on((moves_done + share * course.moves) / all_moves):
            raise _Stopped

    with suppress(_Stopped):
        for fingerprint, course in distinct.items():
            finished[fingerprint] = _take_course(course, threads, partial(report, course))
            course.keep(finished[fingerprint])
    return finished


def weights_for(course: Course) -> Array:
    """Return a course's weights, after training on every core if they are not known. Ctrl-C stops that."""
    weights = course.known_weights()
    if weights is not None:
        return weights
    with closing(Threads(None)) as threads:
        return train([course], threads, lambda share: True)[course.fingerprint]

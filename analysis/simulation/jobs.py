"""A job is a number of games to play; a chunk is a range of them, which any thread or machine can play.

A *setup* is a game at one player count. A `Machine` is one thread's instance of the engine. Game K of a seed
is the same wherever it is played, so the figures do not depend on how a job is cut into chunks.
"""

import hashlib
import json
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...games.setup import Setup
from ...kernels.machine import Bot, Machine
from ...kernels.native.records import Array
from ...kernels.packing import pack
from ...kernels.records import PackedGame
from ..figures.tally import Tally, fold
from ..storage.games_file import raw_columns
from ..storage.older_formats import version_mark
from ..training.course import Course, usual_games
from ..training.trainer import weights_for
from .stand_ins import StandInMachine, StandIns

_MOST_PACKED = 32  # a search tries thousands of setups, and a packed one takes megabytes
_packed: dict[tuple[str, int], PackedGame] = {}
_last = threading.local()  # each thread's latest machine, and the fingerprint of its job


def _packed_game(setup: Setup) -> PackedGame:
    """Return a setup as the kernel's tables, which all threads share."""
    key = setup.identity, setup.players
    game = _packed.get(key)
    if game is None:
        if len(_packed) >= _MOST_PACKED:
            _packed.clear()
        game = pack(setup)
        _packed[key] = game
    return game


@dataclass(frozen=True)
class Job:
    """A job is games 0 to `games` - 1 of a seed."""

    setup: Setup
    bots: tuple[Bot, ...]  # one for each seat
    seed: int
    games: int
    stand_ins: StandIns | None = None  # places in the pile that other tiles fill by turns; see stand_ins.py
    # The setup on which its bots learn, if not its own. Variants that differ by a few tiles share one
    # training, since two trainings differ by more than such a change does. The rules and kinds must be the
    # same.
    trained_on: Setup | None = None

    @cached_property
    def fingerprint(self) -> str:
        """A digest that is equal for jobs whose games are the same, however many they ask for."""
        bots = [f"{bot}{version_mark(bot.name)}" for bot in self.bots]
        courses = [course.fingerprint for course in self.courses]
        rest = json.dumps([bots, self.seed, *(self.stand_ins or ()), *courses])
        # The setup's identity is JSON already, and goes in at the front of that list. Saved progress is found
        # by this digest, so the text must not change. `bots` has one for each seat, and so gives the players.
        return hashlib.sha256(f"[{self.setup.identity}, {rest[1:]}".encode()).hexdigest()[:24]

    @property
    def courses(self) -> list[Course]:
        """The training that its bots must have had before they can play."""
        return [self._course(bot) for bot in dict.fromkeys(self.bots) if bot.learns]

    def readied(self, bot: Bot, weights_of: Callable[[Course], Array] = weights_for) -> Bot:
        """Return a bot with the weights that it needs to play this job's games.

        `weights_of` gives the weights that a course of training leads to. The default trains now if it must.
        """
        if bot.learns and bot.weights is None:
            return replace(bot, weights=weights_of(self._course(bot)))
        return bot

    def machine(self) -> Machine:
        """Return a new machine for its games, after training any bot that needs it."""
        ready = {bot: self.readied(bot) for bot in self.bots}
        bots = [ready[bot] for bot in self.bots]
        if self.stand_ins:
            return StandInMachine(self.setup, bots, self.seed, self.stand_ins)
        return Machine(_packed_game(self.setup), bots, self.seed)

    def _course(self, bot: Bot) -> Course:
        """Return the training that this bot needs for these games."""
        setup = self.trained_on or self.setup
        return Course(setup, bot.training_games or usual_games(setup))


@dataclass
class Chunk:
    """A chunk is what came of playing a range of a job's games."""

    tally: Tally
    seconds: float  # spent playing
    raw: list[dict[str, NDArray[np.generic]]]  # if asked for: for each batch, the columns of `--save-games`


def _warm_machine(job: Job) -> Machine:
    """Return this thread's last machine if it will do, since a new one takes milliseconds to warm up."""
    if getattr(_last, "fingerprint", None) != job.fingerprint or _last.machine.state.halted:
        _last.machine = job.machine()
        _last.fingerprint = job.fingerprint
    machine: Machine = _last.machine
    return machine


def play_chunk(
    job: Job, first: int, count: int, raw: bool = False, started: Callable[[Machine], object] | None = None
) -> Chunk:
    """Play `count` games of a job from number `first`. With `raw`, the chunk also has a row for each.

    `started` is given the machine, so that another thread can halt it.
    """
    machine = _warm_machine(job)
    chunk = Chunk(Tally(), 0, [])
    if started:
        started(machine)
    has_trained_bot = any(bot.name == "trained" for bot in job.bots)
    start = time.perf_counter()
    for rows in machine.batches(first, count):
        chunk.tally.add(fold(job.setup, rows, has_trained_bot))
        if raw:
            chunk.raw.append(raw_columns(job.setup, rows))
    chunk.seconds = time.perf_counter() - start
    return chunk

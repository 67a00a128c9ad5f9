"""A job is a number of games to play; a chunk is a range of them, which any thread or machine can play."""

import hashlib
import json
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...games.setup import Setup
from ...kernels import BOT_VERSIONS
from ...kernels.machine import Bot, Machine
from ...kernels.native.records import Array
from ...kernels.packing import pack
from ...kernels.records import Game
from ..figures.tally import Tally, fold
from ..storage.games_file import raw_columns
from ..training.course import Course, usual_games
from ..training.trainer import weights_for
from .stand_ins import StandInMachine, StandIns

_MOST_PACKED = 32
_packed: dict[tuple[str, int], Game] = {}
_last = threading.local()


def _packed_game(setup: Setup) -> Game:
    key = setup.identity, setup.players
    game = _packed.get(key)
    if game is None:
        if len(_packed) >= _MOST_PACKED:
            _packed.clear()
        game = _packed[key] = pack(setup)
    return game


@dataclass(frozen=True)
class Job:
    """Games 0 to `games` - 1 of a seed."""

    setup: Setup
    bots: tuple[Bot, ...]  # one for each seat
    seed: int
    games: int
    stand_ins: StandIns | None = None
    # The setup on which its bots learn, if not its own. Variants that differ by a few tiles share their
    # players so, since two trainings differ by more than such a change does. The rules and kinds must be the
    # same.
    trained_on: Setup | None = None

    @cached_property
    def fingerprint(self) -> str:
        """Equal for jobs whose games are the same, however many they ask for."""
        bots = [f"{bot}/{BOT_VERSIONS[bot.name]}".removesuffix("/1") for bot in self.bots]
        courses = [course.fingerprint for course in self.courses]
        rest = json.dumps([bots, self.seed, *(self.stand_ins or ()), *courses])
        return hashlib.sha256(f"[{self.setup.identity}, {rest[1:]}".encode()).hexdigest()[:24]

    @property
    def courses(self) -> list[Course]:
        """What its bots must have learnt before they can play."""
        return [self._course(bot) for bot in dict.fromkeys(self.bots) if bot.learns]

    def readied(self, bot: Bot, weights_of: Callable[[Course], Array] = weights_for) -> Bot:
        """Return a bot with the weights that it needs to play this job's games.

        By default it is trained now.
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
        setup = self.trained_on or self.setup
        return Course(setup, bot.training_games or usual_games(setup))


@dataclass
class Chunk:
    tally: Tally
    seconds: float  # spent playing
    raw: list[dict[str, NDArray[np.generic]]]  # a row for each game, if asked for


def _warm_machine(job: Job) -> Machine:
    """This thread's last machine, if it will do. A new one takes milliseconds to warm up."""
    if getattr(_last, "fingerprint", None) != job.fingerprint or _last.machine.state.halted:
        _last.machine, _last.fingerprint = job.machine(), job.fingerprint
    machine: Machine = _last.machine
    return machine


def play_chunk(
    job: Job, first: int, count: int, raw: bool = False, started: Callable[[Machine], Any] | None = None
) -> Chunk:
    """`started` is given the machine, so that another thread can halt it."""
    machine, chunk = _warm_machine(job), Chunk(Tally(), 0, [])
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

"""A job is a number of games to play; a chunk is a range of them, which any thread or machine can play."""

import hashlib
import json
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...games.setup import Setup
from ...kernels import BOT_VERSIONS
from ...kernels.machine import Bot, Machine
from ...kernels.packing import pack
from ...kernels.records import Game
from ..figures.tally import Tally, fold
from ..storage.games_file import raw_columns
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

    @cached_property
    def fingerprint(self) -> str:
        """Equal for jobs whose games are the same, however many they ask for."""
        bots = [f"{bot}/{BOT_VERSIONS[bot.name]}".removesuffix("/1") for bot in self.bots]
        rest = json.dumps([bots, self.seed, *(self.stand_ins or ())])
        return hashlib.sha256(f"[{self.setup.identity}, {rest[1:]}".encode()).hexdigest()[:24]

    def machine(self) -> Machine:
        if self.stand_ins:
            return StandInMachine(self.setup, self.bots, self.seed, self.stand_ins)
        return Machine(_packed_game(self.setup), self.bots, self.seed)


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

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

from ...games.deck import Row
from ...games.rules import FIRST_RULES
from ...games.setup import Setup
from ...kernels import BOT_VERSIONS
from ...kernels.machine import Bot, Machine
from ...kernels.packing import pack
from ...kernels.records import Game
from ..figures.tally import Tally, fold
from ..storage.games_file import raw_columns
from .stand_ins import StandInMachine, StandIns

# Saved progress is found by fingerprint, so a later rule counts only off its default.
_NEVER_HASHED = {"players", "seconds_per_turn"}
_ALWAYS_HASHED = set(FIRST_RULES - _NEVER_HASHED)

_MOST_PACKED = 32
_packed: dict[str, Game] = {}
_last = threading.local()


def _hashed(row: Row) -> list[object]:
    """What the first release could not say of a tile counts only where a tile has it."""
    face = row.face
    strands = sorted((strand.kind, strand.sides, strand.mark) for strand in face.strands)
    sides = [(kind, side) for kind, own, _ in strands for side in own]
    by_lane = face.strands if len(set(sides)) < len(sides) else ()
    later = [
        by_lane,
        face.site,
        face.symbols,
        row.rank,
        face.second and (face.second.edges, face.second.symbols),
    ]
    return [row.count, face.edges, strands, row.start, row.points, *(later if any(later) else ())]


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
        setup = self.setup
        rows = list(map(_hashed, setup.deck.rows))
        rules = setup.rules.model_dump(mode="json", include=_ALWAYS_HASHED)
        rules |= setup.rules.model_dump(mode="json", exclude_defaults=True, exclude=_NEVER_HASHED)
        if setup.tiles_in_play < setup.tiles_to_play:
            rules["early_limit"] = setup.early_limit
        if setup.goals:  # the engine numbers them
            rules["goal_order"] = [goal.name for goal in setup.goals]
        bots = [f"{bot}/{BOT_VERSIONS[bot.name]}".removesuffix("/1") for bot in self.bots]
        parts = [rows, rules, bots, self.seed, *(self.stand_ins or ())]
        text = json.dumps(parts, sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:24]

    def machine(self) -> Machine:
        if self.stand_ins:
            own = self._packed_in(vars(_last).setdefault("packed", {}))
            return StandInMachine(own, self.bots, self.seed, self.setup, self.stand_ins)
        return Machine(self._packed_in(_packed), self.bots, self.seed)

    def _packed_in(self, cache: dict[str, Game]) -> Game:
        game = cache.get(self.fingerprint)
        if game is None:
            if len(cache) >= _MOST_PACKED:
                cache.clear()
            game = cache[self.fingerprint] = pack(self.setup)
        return game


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
    start = time.perf_counter()
    for rows in machine.batches(first, count):
        chunk.tally.add(fold(job.setup, rows))
        if raw:
            chunk.raw.append(raw_columns(job.setup, rows))
    chunk.seconds = time.perf_counter() - start
    return chunk

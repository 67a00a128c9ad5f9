"""A search's budget, in seconds or in games, and the playing that spends it."""

import math
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...games.errors import InputError
from ...kernels.machine import Bot
from ..figures.measure import measure
from ..figures.model import Figures, bots_label
from ..figures.tally import Tally
from ..run.checks import cost_of
from ..simulation.bots import slowness
from ..simulation.costs import game_cost
from ..simulation.jobs import Job
from ..simulation.plan import fresh_seed, parse_games
from ..simulation.runner import Runner

_USUAL_SPEED = 14_000_000  # tiles a second
_PILOT_SECONDS = 0.1  # of play, from which a speed can be told


@dataclass(frozen=True)
class Budget:
    amount: float
    in_seconds: bool

    @classmethod
    def parse(cls, budget: int | str) -> "Budget":
        """Read "20s", "5min", "1h" or a number of games."""
        text = str(budget).strip()
        found = re.fullmatch(r"(\d{1,15}(?:\.\d{1,6})?)\s*(s|sec|min|h)", text.lower())
        if found and float(found[1]):
            return cls(float(found[1]) * {"min": 60, "h": 3600}.get(found[2], 1), True)
        if re.fullmatch(r"(?=.*[1-9])\d[\d,_ .eE+]*[kKM]?", text):  # not 5m: minutes or millions?
            return cls(parse_games(text, "--budget"), False)
        raise InputError(f"--budget {budget}: give a time, such as 20s, 5min or 1h, or games, such as 2M.")


class BudgetMeter:
    """Plays jobs and counts their cost. Compiling is free, and so are games that a resumed run had saved.

    Work is counted in games like those of the `first` job.
    """

    def __init__(self, budget: Budget, runner: Runner, first: Job) -> None:
        self.budget, self.runner, self.games, self.work = budget, runner, 0, 0.0
        self._earlier = runner.checkpoint.seconds if runner.checkpoint else 0.0
        self._replaying = True
        self._timed = [0.0, 0.0]  # seconds and work, since real play began
        self._weights: dict[frozenset[Bot], float] = {}
        self._first_size = game_cost(first.setup)
        self._first_speed = self._speed(first, slowness(first.bots))
        self.affordable = budget.amount * (self._first_speed if budget.in_seconds else 1)  # work, roughly
        self._restart_clock()

    def add_bot(self, job: Job) -> None:
        """Before any other play: weigh the games of this job's bot."""
        ratio = self._first_speed / self._speed(job, cost_of(job))
        self._weights[frozenset(job.bots)] = ratio if self.budget.in_seconds else max(ratio, 1)
        self._restart_clock()

    def weight(self, job: Job) -> float:
        """The work in one of its games."""
        size = game_cost(job.setup) / self._first_size if self.budget.in_seconds else 1
        return self._weights.get(frozenset(job.bots), 1) * size

    def work_in(self, jobs: Sequence[Job]) -> float:
        return sum(job.games * self.weight(job) for job in jobs)

    def _pilot(self, like: Job, games: int) -> float:
        """The seconds that these games take. Their seed is one that no earlier attempt has saved."""
        began = time.monotonic()
        seed = fresh_seed(like.seed, "pilot", games, self._earlier)
        self.runner.play([replace(like, seed=seed, games=games)], "Starting")
        return time.monotonic() - began

    def _speed(self, job: Job, cost: float) -> float:
        """Games a second, by a formula, so that a search asks for the same rounds each time.

        Only a game that is far slower than the formula says gets a measured speed, and that in coarse steps.
        A resumed search keeps the step that it had.
        """
        usual = _USUAL_SPEED / (game_cost(job.setup) * cost)
        if not self.budget.in_seconds:
            return usual
        saved = self.runner.checkpoint.slowdowns if self.runner.checkpoint else {}
        self._pilot(job, 1)  # it may compile
        if (bots := bots_label(job.bots)) not in saved:
            overhead, games = self._pilot(job, 2), 4
            while (seconds := self._pilot(job, games) - overhead) < _PILOT_SECONDS and games < usual / 8:
                games *= 4
            saved[bots] = 2.0 ** math.floor(math.log2(max(usual * seconds / games / 1.5, 1)))
        return usual / saved[bots]

    @property
    def spent(self) -> float:
        return time.monotonic() - self._began if self.budget.in_seconds else self.work

    def cost(self, work: float) -> float:
        """What this much more work is expected to spend."""
        if not self.budget.in_seconds:
            return work
        seconds, done = self._timed
        return work * seconds / done if done else 0

    def is_saved(self, jobs: Sequence[Job]) -> bool:
        return self.runner.checkpoint is not None and all(map(self.runner.checkpoint.has, jobs))

    def is_free(self, jobs: Sequence[Job]) -> bool:
        """Saved games take no time."""
        return self.budget.in_seconds and self.is_saved(jobs)

    def play(self, jobs: Sequence[Job], label: str) -> list[Tally]:
        new = self.work_in([job for job in jobs if not self.is_saved([job])])
        self._replaying, began = self._replaying and not new, time.monotonic()
        found = self.runner.play(jobs, label)
        self.games += sum(job.games for job in jobs)
        self.work += self.work_in(jobs)
        if self._replaying:
            self._restart_clock()
        else:
            self._timed = [self._timed[0] + time.monotonic() - began, self._timed[1] + new]
        self.runner.progress.spent(min(self.spent / self.budget.amount, 1))
        return found

    def measure(self, jobs: Sequence[Job], label: str) -> list[Figures]:
        """Each job's figures, unless an interruption came before its first game."""
        tallies = zip(jobs, self.play(jobs, label), strict=True)
        return [measure(job.setup, job.bots, tally) for job, tally in tallies if tally.games]

    def _restart_clock(self) -> None:
        self._began = time.monotonic() - self._earlier
        if self.runner.checkpoint:
            self.runner.checkpoint.seconds = self._earlier

"""A search's budget, in seconds or in games, and the playing that spends it."""

import math
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...games.errors import InputError
from ..figures.model import Figures
from ..simulation.bots import slowness
from ..simulation.jobs import Job
from ..simulation.plan import fresh_seed, parse_games
from ..simulation.runner import Runner

_USUAL_SPEED = 14_000_000  # tiles a second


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
    """Plays jobs and counts their cost. Compiling is free, and so are games that a resumed run had saved."""

    def __init__(self, budget: Budget, runner: Runner, first: Job) -> None:
        self.budget, self.runner, self.games = budget, runner, 0
        self._earlier = runner.checkpoint.seconds if runner.checkpoint else 0.0
        self._replaying = True
        self._timed = [0.0, 0]  # seconds and games, since real play began
        self._pilot(first, 1)
        # About how many games like `first` the budget buys.
        self.affordable = budget.amount * (self._speed(first) if budget.in_seconds else 1)
        self._restart_clock()

    def _pilot(self, like: Job, games: int) -> float:
        """The seconds that these games take. Their seed is one that no earlier attempt has saved."""
        began = time.monotonic()
        seed = fresh_seed(like.seed, "pilot", games, self._earlier)
        self.runner.play([replace(like, seed=seed, games=games)], "Starting")
        return time.monotonic() - began

    def _speed(self, job: Job) -> float:
        """Games a second, by a rule of thumb, so that a resumed search asks for the same rounds again.

        Only a game that is far slower than the rule says gets a measured speed, and that in coarse steps.
        """
        usual = _USUAL_SPEED / (max(job.setup.deck.tiles, 40) * slowness(job.bots))
        overhead, games = self._pilot(job, 1), 4
        while games < usual / 20:
            if (seconds := self._pilot(job, games) - overhead) > 0.3:
                return usual / 4.0 ** math.floor(math.log(usual * seconds / games / 2, 4))
            games *= 4
        return usual

    @property
    def spent(self) -> float:
        return time.monotonic() - self._began if self.budget.in_seconds else self.games

    def cost(self, games: float) -> float:
        """What this many more games are expected to spend."""
        if not self.budget.in_seconds:
            return games
        seconds, played = self._timed
        return games * seconds / played if played else 0

    def is_saved(self, jobs: Sequence[Job]) -> bool:
        return self.runner.checkpoint is not None and all(map(self.runner.checkpoint.has, jobs))

    def measure(self, jobs: Sequence[Job], label: str) -> list[Figures | None]:
        new = sum(job.games for job in jobs if not self.is_saved([job]))
        self._replaying, began = self._replaying and not new, time.monotonic()
        found = self.runner.measure(jobs, label)
        self.games += sum(job.games for job in jobs)
        if self._replaying:
            self._restart_clock()
        else:
            self._timed = [self._timed[0] + time.monotonic() - began, self._timed[1] + new]
        return found

    def _restart_clock(self) -> None:
        self._began = time.monotonic() - self._earlier
        if self.runner.checkpoint:
            self.runner.checkpoint.seconds = self._earlier

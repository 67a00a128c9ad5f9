"""This module holds a search's budget, in seconds or in games, and the meter that spends it.

*Screening* is the part of a search that tries many changes, and it alone has a deadline. A resumed search
asks for the same jobs again, and its *checkpoint* hands back those that were saved, at no cost in time.
"""

import math
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace

from ...games.errors import InputError
from ...kernels import events
from ...kernels.machine import Bot
from ..figures.measure import measure
from ..figures.model import Figures, bots_label
from ..figures.tally import Tally
from ..simulation.costs import bot_cost, game_cost
from ..simulation.jobs import Job
from ..simulation.plan import fresh_seed, parse_games
from ..simulation.runner import Runner
from ..skill.matches import CARELESS
from ..skill.sizes import under

_SECONDS_IN = {"s": 1, "sec": 1, "min": 60, "h": 3600}

_USUAL_SPEED = 14_000_000  # tiles of random play a second, on one core
_PILOT_SECONDS = 0.1  # of play, from which a speed can be told
_LONGEST_PILOT = 1 / 8  # seconds at the usual speed; a game that gets through as many is not slow
_TOLERATED_SLOWDOWN = 1.5  # a measured speed varies by this much from one try to the next
_GAMES_TO_COUNT_MOVES = 20


@dataclass(frozen=True)
class Budget:
    """A budget is a number of seconds or of games."""

    amount: float
    in_seconds: bool

    @classmethod
    def parse(cls, budget: int | str) -> "Budget":
        """Read "20s", "5min", "1h" or a number of games."""
        text = str(budget).strip()
        duration = re.fullmatch(r"(\d{1,15}(?:\.\d{1,6})?)\s*(s|sec|min|h)", text.lower())
        if duration and float(duration[1]):
            return cls(float(duration[1]) * _SECONDS_IN[duration[2]], in_seconds=True)
        if re.fullmatch(r"(?=.*[1-9])\d[\d,_ .eE+]*[kKM]?", text):  # not 5m: minutes or millions?
            return cls(parse_games(text, "--budget"), in_seconds=False)
        raise InputError(f"--budget {budget}: give a time, such as 20s, 5min or 1h, or games, such as 2M.")


class BudgetMeter:
    """The meter plays jobs and counts their cost.

    Work is counted in games like those of one job, the unit. What is spent is counted as the budget is, in
    seconds or in work. Compiling and training are free, and so are games that a resumed search had saved.
    """

    def __init__(self, budget: Budget, runner: Runner, unit: Job) -> None:
        """Start the clock. One game of the job `unit` is one unit of work."""
        self.budget = budget
        self.runner = runner
        self.games = 0
        self.work = 0.0
        self.deadline = budget.amount  # screening ends once this much is spent
        self.is_past_deadline = False

        self._earlier_seconds = runner.checkpoint.seconds if runner.checkpoint else 0.0
        self._is_replaying = True  # so far, every job was one that a resumed search had saved
        self._timed_seconds = 0.0
        self._timed_work = 0.0
        self._restart_clock()

        self._unit_cost = game_cost(unit.setup)
        self._unit = unit
        self._unit_speed = self._speed(unit)
        self._weights: dict[frozenset[Bot], float] = {frozenset(unit.bots): 1}

    @property
    def affordable(self) -> float:
        """Return roughly the work that the whole budget buys on one core."""
        return self.budget.amount * self._unit_speed if self.budget.in_seconds else self.budget.amount

    @property
    def spent(self) -> float:
        """Return how much of the budget is gone."""
        return time.monotonic() - self._began if self.budget.in_seconds else self.work

    @property
    def is_over(self) -> bool:
        """Return whether screening must end, because its share is spent or the search was stopped."""
        return self.is_past_deadline or self.runner.interrupted

    def weight(self, job: Job) -> float:
        """Return the work in one of the job's games. Under a budget in games, none counts as less than 1."""
        bots = frozenset(job.bots)
        if bots not in self._weights:
            is_like_unit = len(bots) == 1  # then the designer's own game shows its speed
            like = under(job.bots[0], self._unit, 1) if is_like_unit else job
            self._weights[bots] = self._unit_speed / self._speed(like)
        if not self.budget.in_seconds:
            return max(self._weights[bots], 1)
        return self._weights[bots] * game_cost(job.setup) / self._unit_cost

    def work_in(self, jobs: Sequence[Job]) -> float:
        """Return the work in all the games of these jobs."""
        return sum(job.games * self.weight(job) for job in jobs)

    def cost(self, work: float) -> float:
        """Return what this much more work is expected to spend."""
        if not self.budget.in_seconds:
            return work
        return work * self._timed_seconds / self._timed_work if self._timed_work else 0

    def set_deadline(self, deadline: float) -> None:
        """Let screening go on until this much of the budget is spent."""
        self.deadline = deadline
        self.is_past_deadline = False

    def has_room_for(self, work: float) -> bool:
        """Return whether this much more screening fits before the deadline. If not, screening is over."""
        # A resumed search starts with its earlier time spent, but must still get through its saved jobs.
        is_catching_up = self.budget.in_seconds and self._is_replaying
        if self.spent + self.cost(work) > self.deadline and not is_catching_up:
            self.is_past_deadline = True
        return not self.is_over

    def screen(self, jobs: Sequence[Job], label: str) -> list[Figures]:
        """Return each job's figures, or none at all once screening is over.

        The jobs are played if at least half of them fit, so that on average the deadline is kept.
        """
        is_free = self.budget.in_seconds and all(map(self._is_saved, jobs))
        if not is_free and self.spent + self.cost(self.work_in(jobs)) / 2 > self.deadline:
            self.is_past_deadline = True
        if self.is_over:
            return []
        results = self.measure(jobs, label)
        return [] if self.is_over else results

    def measure(self, jobs: Sequence[Job], label: str) -> list[Figures]:
        """Return each job's figures, leaving out any job that was interrupted before its first game."""
        tallies = zip(jobs, self.play(jobs, label), strict=True)
        return [measure(job.setup, job.bots, tally) for job, tally in tallies if tally.games]

    def play(self, jobs: Sequence[Job], label: str) -> list[Tally]:
        """Play the jobs whatever the deadline, and return their tallies. `label` is shown as they go."""
        unsaved = [job for job in jobs if not self._is_saved(job)]
        new_work = self.work_in(unsaved)
        with self.paused():
            self.runner.train(unsaved)
        began = time.monotonic()
        tallies = self.runner.play(jobs, label)
        self.games += sum(tally.games for tally in tallies)
        self.work += sum(tally.games * self.weight(job) for job, tally in zip(jobs, tallies, strict=True))
        if self._is_replaying and not unsaved:
            self._restart_clock()
        else:
            self._is_replaying = False
            self._timed_seconds += time.monotonic() - began
            self._timed_work += new_work
        self.runner.progress.spent(min(self.spent / self.budget.amount, 1))
        return tallies

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock, for work that the budget does not pay for."""
        checkpoint = self.runner.checkpoint
        paused_at = time.monotonic()
        with checkpoint.paused() if checkpoint else nullcontext():
            yield
        self._began += time.monotonic() - paused_at

    def _is_saved(self, job: Job) -> bool:
        return self.runner.checkpoint is not None and self.runner.checkpoint.has(job)

    def _restart_clock(self) -> None:
        """Set the clock back to the time that earlier attempts had spent."""
        self._began = time.monotonic() - self._earlier_seconds
        if self.runner.checkpoint:
            self.runner.checkpoint.seconds = self._earlier_seconds

    def _speed(self, job: Job) -> float:
        """Return the job's games a second by a formula, so that a search asks for the same rounds each time.

        Only a game that is far slower than the formula says gets a measured speed. A resumed search keeps
        the one that it had.
        """
        checkpoint = self.runner.checkpoint
        slowdowns = checkpoint.slowdowns if checkpoint else {}
        bots = bots_label(job.bots)
        with self.paused():  # the first game may compile an engine
            cost = game_cost(job.setup) * bot_cost(job.setup, job.bots, _usual_choices(job))
            usual_speed = _USUAL_SPEED / cost
            if not self.budget.in_seconds:
                return usual_speed
            if bots not in slowdowns:
                slowdown = self._measure_slowdown(job, usual_speed)
                if self.runner.interrupted:
                    return usual_speed
                slowdowns[bots] = slowdown
        return usual_speed / slowdowns[bots]

    def _measure_slowdown(self, job: Job, usual_speed: float) -> float:
        """Return how many times slower than usual the job plays here, rounded down to a power of 2.

        The rounding keeps a little noise in the timing from changing what the search asks for.
        """
        self._time_pilot(job, 1)  # it may train the bot
        overhead = self._time_pilot(job, 2)  # two games take little more than it does to start a job
        games = 4
        seconds = self._time_pilot(job, games) - overhead
        while seconds < _PILOT_SECONDS and games < _LONGEST_PILOT * usual_speed:
            games *= 4
            seconds = self._time_pilot(job, games) - overhead
        slowdown = max(usual_speed * seconds / games / _TOLERATED_SLOWDOWN, 1)
        return 2.0 ** math.floor(math.log2(slowdown))

    def _time_pilot(self, job: Job, games: int) -> float:
        """Return the seconds that this many `games` take, on a seed that no earlier attempt has saved."""
        began = time.monotonic()
        seed = fresh_seed(job.seed, "pilot", games, self._earlier_seconds)
        self.runner.play([replace(job, seed=seed, games=games)], "Starting")
        return time.monotonic() - began


def _usual_choices(job: Job) -> float:
    """Return the legal moves in an average choice of the job's game, from a few random games."""
    machine = under(Bot(CARELESS), job, _GAMES_TO_COUNT_MOVES).machine()
    choices = [
        moves
        for piece in machine.journal(0, _GAMES_TO_COUNT_MOVES)
        for kind, _, moves, _ in piece.tolist()
        if kind == events.OFFERED and moves
    ]
    return float(sum(choices) / len(choices)) if choices else 0

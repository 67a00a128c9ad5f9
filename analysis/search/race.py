"""What a search knows of its candidates so far, under each bot at each player count."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ...kernels.machine import Bot
from ..figures.conditions import Condition
from ..figures.model import Figures
from ..simulation.jobs import Job
from ..simulation.plan import fresh_seed
from .budget import BudgetMeter
from .candidates import ORIGINAL, Candidate, Candidates
from .local_search import Trial
from .objective import Objective
from .space import Vector
from .targets import guards

_FEWEST = 20  # games in a job


class Cell(NamedTuple):
    players: int
    bot: Bot


class Race:
    """Candidates that play alike in some cell, as those with rules by player count do, share its games."""

    def __init__(
        self,
        candidates: Candidates,
        targets: Sequence[Condition],
        start: Mapping[Cell, Figures],
        meter: BudgetMeter,
        seed: int,
        confirming: int,
    ) -> None:
        """`start` are the designer's game's figures. A target must be safe to show in `confirming` games."""
        self.candidates, self.meter, self.cells, self.confirming = candidates, meter, list(start), confirming
        self.deadline, self.is_over = meter.budget.amount, False  # the former as `meter.spent` counts
        self.targets = {
            cell: [one for one in targets if own.tells(one.figure)] for cell, own in start.items()
        }
        self._objectives = {
            cell: Objective([*self.targets[cell], *guards(figures, targets)], [figures], confirming)
            for cell, figures in start.items()
        }
        self.job, self._seed = cache(self._job), seed
        self._trials: dict[str, Trial] = {}  # by their job's fingerprint
        self._figures: dict[str, Figures] = {}  # of the largest job played
        for cell, figures in start.items():
            self._record(self.job(ORIGINAL, cell), cell, figures)

    def games(self, candidate: Candidate, cell: Cell) -> int:
        return self._trials.get(self.job(candidate, cell).fingerprint, Trial()).games

    def figures(self, candidate: Candidate, cell: Cell) -> Figures:
        return self._figures[self.job(candidate, cell).fingerprint]

    def excess(self, candidate: Candidate, cell: Cell, optimism: float = 0) -> Vector:
        """For each target and then each guard, how far it is missed; below 0 where it seems to be met."""
        trial = self._trials[self.job(candidate, cell).fingerprint]
        return self._objectives[cell].excess(trial.readings, trial.games, optimism)

    def miss(self, candidate: Candidate, cells: Iterable[Cell] | None = None, optimism: float = 0) -> float:
        """0 if it seems to meet all. With an `optimism` of 1, luck is taken to have been against it."""
        excesses = (self.excess(candidate, cell, optimism) for cell in cells or self.cells)
        return round(float(sum(np.maximum(excess, 0).sum() for excess in excesses)), 9)

    def games_to_confirm(self, candidate: Candidate, cell: Cell) -> float:
        trial = self._trials[self.job(candidate, cell).fingerprint]
        needed = self._objectives[cell].games_to_confirm(trial.readings, trial.games)
        return float(needed[: len(self.targets[cell])].max(initial=0))

    def surely_misses(self, candidate: Candidate) -> bool:
        return any(self.games_to_confirm(candidate, cell) == math.inf for cell in self.cells)

    def advance(
        self, entries: Iterable[tuple[Candidate, Cell]], work: float, most: float, label: str
    ) -> bool:
        """Share out this much work, giving none more than `most` games. False once the search must stop.

        A slow bot gets fewer games, and an entry that already has far more than its share gets none.
        """
        distinct = {self.job(*entry).fingerprint: entry for entry in entries}.values()
        weights = [self.meter.weight(self.job(*entry)) for entry in distinct]
        level = work / max(sum(weight**0.75 for weight in weights), 1)
        jobs, cells = [], []
        for (candidate, cell), weight in zip(distinct, weights, strict=True):
            had, games = self.games(candidate, cell), int(min(level / weight**0.25, most))
            if not had or (had < 2 * games and had < self.confirming):
                like, seed = self.job(candidate, cell), fresh_seed(self._seed, "race", had)
                jobs.append(Job(like.setup, like.bots, seed, max(games, _FEWEST)))
                cells.append((like, cell))
        results = self.play(jobs, label)
        for (like, cell), figures in zip(cells, results, strict=False):
            self._record(like, cell, figures)
        return not self.is_over

    def play(self, jobs: Sequence[Job], label: str) -> list[Figures]:
        """Their figures, or none once the time is up or the search is stopped."""
        end = self.meter.spent + self.meter.cost(self.meter.work_in(jobs)) / 2
        self.is_over |= end > self.deadline and not self.meter.is_free(jobs)
        results = [] if self.is_over else self.meter.measure(jobs, label)
        self.is_over |= self.meter.runner.interrupted
        return [] if self.is_over else results

    def _job(self, candidate: Candidate, cell: Cell) -> Job:
        game = self.candidates.playable(candidate)
        return Job(game.setup(cell.players), (cell.bot,) * cell.players, self._seed, self.confirming)

    def _record(self, like: Job, cell: Cell, figures: Figures) -> None:
        self._trials.setdefault(like.fingerprint, Trial()).add(
            self._objectives[cell].read([figures]), figures.games
        )
        if figures.games >= self._figures.get(like.fingerprint, figures).games:
            self._figures[like.fingerprint] = figures

"""A race shares out games among candidates, and holds what is known of each under each seating.

A *candidate* is a changed game, and a *seating* a bot for each seat, so that its length is the player count.
A *miss* is the distance from the targets, in one game's standard deviations (`objective.py`). A job's
*fingerprint* is the same wherever its games would be.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from ..figures.model import Figures
from ..simulation.jobs import Job
from ..simulation.plan import fresh_seed
from ..stats.arrays import Floats
from .budget import BudgetMeter
from .candidates import ORIGINAL, Candidate, Candidates
from .judging import Finalist
from .lineup import Seating
from .objective import Aim, Objective, PooledReadings
from .targets import guards

_FEWEST_GAMES = 20  # in a job; setting one up costs as much
# A seating whose games cost 16 times as much gets half as many. Equal work would leave it too noisy to tell.
_THINNING_POWER = 0.25


class Race:
    """Candidates that play alike at some player count, as those with rules by count do, share its games."""

    def __init__(
        self,
        candidates: Candidates,
        aims: Sequence[Aim],
        meter: BudgetMeter,
        seed: int,
        confirming_games: int,
    ) -> None:
        """Enter the designer's game, with the figures that the `aims` start from.

        A candidate seems to meet a target only if `confirming_games` would be likely to show that.
        """
        self.candidates = candidates
        self.meter = meter
        self.confirming_games = confirming_games
        self.aims = {aim.seating: _guarded(aim) for aim in aims}
        self.seatings = list(self.aims)
        self.job = cache(self._job)
        self._seed = seed
        self._objectives = {seating: Objective([aim], confirming_games) for seating, aim in self.aims.items()}
        self._pooled: dict[str, PooledReadings] = {}  # by the fingerprint of `job`
        self._figures: dict[str, Figures] = {}  # of the largest job played, by the same
        for seating, aim in self.aims.items():
            self._record(ORIGINAL, seating, aim.start)

    def games(self, candidate: Candidate, seating: Seating) -> int:
        """Return how many games the candidate has played under this seating."""
        return self._pooled.get(self.job(candidate, seating).fingerprint, PooledReadings()).games

    def figures(self, candidate: Candidate, seating: Seating) -> Figures:
        """Return the figures of the largest job that the candidate has played under this seating."""
        return self._figures[self.job(candidate, seating).fingerprint]

    def weight(self, candidate: Candidate, seating: Seating) -> float:
        """Return the work in one of the candidate's games under this seating."""
        return self.meter.weight(self.job(candidate, seating))

    def excess(self, candidate: Candidate, seating: Seating, optimism: float = 0) -> Floats:
        """Return how far each target and then each guard is missed, which is below 0 where it seems met."""
        return self._objectives[seating].excess(self._pooled_for(candidate, seating), optimism)

    def miss(self, candidate: Candidate, seatings: Sequence[Seating] = (), optimism: float = 0) -> float:
        """Return the sum of the candidate's misses under these seatings or all: 0 if it seems to meet all.

        With an `optimism` of 1, luck is taken to have been against it.
        """
        excesses = (self.excess(candidate, seating, optimism) for seating in seatings or self.seatings)
        miss = sum(np.maximum(excess, 0).sum() for excess in excesses)
        return round(float(miss), 9)  # so that no choice hangs on a processor's last digits

    def games_to_confirm(self, candidate: Candidate, seating: Seating) -> float:
        """Return the games that would very likely show the targets met here: infinite if they are not."""
        needed = self._objectives[seating].games_to_confirm(self._pooled_for(candidate, seating))
        return float(needed[: len(self.aims[seating].targets)].max(initial=0))

    def surely_misses(self, candidate: Candidate) -> bool:
        """Return whether the candidate misses some target by more than luck."""
        return any(self.games_to_confirm(candidate, seating) == math.inf for seating in self.seatings)

    def finalist(self, candidate: Candidate) -> Finalist:
        """Return the candidate as a finalist. One that surely misses needs games only to describe it."""
        is_hopeless = self.surely_misses(candidate)
        needed: dict[int, float] = {}
        for seating in self.seatings:
            games = 0 if is_hopeless else self.games_to_confirm(candidate, seating)
            needed[len(seating)] = max(needed.get(len(seating), 0), games)
        return Finalist(
            game=self.candidates.playable(candidate),
            settings=self.candidates.settings(candidate),
            swaps=self.candidates.swaps(candidate),
            games_needed=needed,
        )

    def advance(
        self, entries: Iterable[tuple[Candidate, Seating]], work: float, most_games: float, label: str
    ) -> bool:
        """Share this much work among the entries, and return whether screening may go on.

        None gets more than `most_games`. A slow bot gets fewer, and an entry that already has twice its
        share gets none. `label` is shown beside the progress.
        """
        distinct = list({self.job(*entry).fingerprint: entry for entry in entries}.values())
        weights = [self.weight(*entry) for entry in distinct]
        # An entry plays games_if_quick / weight**_THINNING_POWER games, so that their work adds up to `work`.
        games_if_quick = work / max(sum(weight ** (1 - _THINNING_POWER) for weight in weights), 1)
        jobs = {}
        for entry, weight in zip(distinct, weights, strict=True):
            so_far = self.games(*entry)
            games = int(min(games_if_quick / weight**_THINNING_POWER, most_games))
            if not so_far or so_far < min(2 * games, self.confirming_games):
                # An entry never repeats a seed, and entries that have come equally far share one.
                seed = fresh_seed(self._seed, "race", so_far)
                jobs[entry] = replace(self.job(*entry), seed=seed, games=max(games, _FEWEST_GAMES))
        results = self.meter.screen(list(jobs.values()), label)
        for (candidate, seating), figures in zip(jobs, results, strict=False):
            self._record(candidate, seating, figures)
        return not self.meter.is_over

    def _job(self, candidate: Candidate, seating: Seating) -> Job:
        """Return the job after which the candidate's games under this seating are modelled."""
        setup = self.candidates.playable(candidate).setup(len(seating))
        return Job(setup, seating, self._seed, self.confirming_games)

    def _pooled_for(self, candidate: Candidate, seating: Seating) -> PooledReadings:
        return self._pooled[self.job(candidate, seating).fingerprint]

    def _record(self, candidate: Candidate, seating: Seating, figures: Figures) -> None:
        """Add these games to what is known of the candidate."""
        key = self.job(candidate, seating).fingerprint
        readings = self._objectives[seating].read([figures])
        self._pooled.setdefault(key, PooledReadings()).add(readings, figures.games)
        if key not in self._figures or figures.games >= self._figures[key].games:
            self._figures[key] = figures


def _guarded(aim: Aim) -> Aim:
    """Return the aim with its guards, and without any target that means nothing at its player count."""
    return aim._replace(
        targets=[target for target in aim.targets if aim.start.tells(target.figure)],
        guards=list(guards(aim.start, aim.targets)),
    )

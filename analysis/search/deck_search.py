"""This module screens the decks of one space, a round at a time, by a trust-region search.

A round plays the deck that the search stands on, its centre, and many random neighbours of it. A regression
on all rounds so far tells what each row does, and the search steps to the deck that then looks best. Where
only noise keeps a deck from meeting the aims, a round plays that deck alone.

A deck is a count for each *group* of rows, and a *stride* is the copies by which a trial moves one
(`space.py`). An *aim* is the targets under one seating of bots. A deck's *rank* is its distance from the aims
or, once it meets them, a number below 0 that rises by 1 with each swap (`stepping.py`).
"""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..figures.model import Figures
from ..simulation.bots import slowness
from ..simulation.jobs import Job
from ..simulation.plan import fresh_seed
from .objective import Objective, PooledReadings
from .space import DeckSpace, GroupCounts
from .stepping import next_deck, ranks
from .surrogate import Surrogate

# Early steps are plain to see, so the first round is small and later ones grow.
_FIRST_ROUND = 36_000  # random games
_GROWTH = 1.15
_MOST_GROWTHS = 99  # by then the budget is the only limit, and a higher power might overflow
_SMALLEST_ROUND = 50  # games
_CENTRE_SHARE = 0.3  # of a round's games

# These are random games for each neighbour. Packing and measuring a deck costs as much as several hundred,
# but until there are twice as many decks as groups the regression needs decks more than it needs games.
_EARLY_NEIGHBOUR_GAMES = 500
_LATER_NEIGHBOUR_GAMES = 1500
_FEWEST_NEIGHBOURS = 12
_MOST_NEIGHBOURS = 150
_STRIDE_ODDS = (1, 3)  # of a neighbour that moves single copies, against one that moves whole strides
# A neighbour moves a third of the groups, so that each teaches much, but at most a sixth of the tiles.
_GROUPS_A_MOVE = 3
_TILES_A_MOVE = 6
_REMEMBERED = 1500  # decks; the regression's time grows with them

# The trust region's radius, in swaps, lies between these shares of the deck.
_LEAST_RADIUS = 1 / 32
_MOST_RADIUS = 1 / 8
_FAR = 0.3  # a miss beyond which slow progress calls for a wider region
_SLOW_PROGRESS = 0.7  # of the miss is expected to remain after a step
_SETBACK = 0.03  # a step that adds this much to the miss is taken back
_GLANCE = 20_000  # games in which a deck should show that it meets the aims, until some deck has
_STUCK_ROUNDS = 3  # at one centre, after which neighbours lie further afield
_PATIENCE = 8  # rounds that save no swap, after which the search ends


class DeckSearch:
    """A deck search looks for the deck of fewest swaps that meets an objective.

    Its caller plays the jobs of `plan_round` and passes their figures to `learn`, until it `is_done`.
    """

    def __init__(
        self,
        space: DeckSpace,
        jobs: Sequence[Job],
        objective: Objective,
        start: Sequence[Figures],
        handicap: float = 0,
    ) -> None:
        """Begin at the space's first deck, whose figures are `start`.

        `jobs` give the bots and seed for each of the objective's aims, and the games that will confirm the
        result. `handicap` is what the space's settings count for, in swaps.
        """
        self.space = space
        self.tried: dict[GroupCounts, PooledReadings] = {}
        self._jobs = jobs
        self._confirming_games = jobs[0].games
        self._objective = objective
        self._handicap = handicap
        self._chance = random.Random(jobs[0].seed)
        self._centres = [space.start]  # one for each round, and the next one's
        self._round: list[GroupCounts] = []  # the decks of the last round planned
        self._expects_to_meet = False  # whether the model expects the next centre to meet the aims
        self._rounds_without_gain = 0
        # The region must hold a few strides, and a trade between two of the largest groups.
        self._least_radius = max(
            int(_LEAST_RADIUS * space.size), 3 * space.stride, 2 * int(space.weights.max())
        )
        self._radius = self._least_radius
        self._can_move = space.neighbour(space.start, 2, self._chance, stride=1) is not None
        self._record(space.start, start)

    @property
    def rank(self) -> float:
        """Return the best deck's rank: below 0 if it seems to meet the aims, and the lower the better."""
        return self._rank(self._best)

    @property
    def seems_to_meet(self) -> bool:
        """Return whether the best deck so far is very likely to pass its confirmation."""
        return self.rank < 0

    @property
    def choice(self) -> GroupCounts:
        """Return the deck to confirm.

        If none that was played is likely to pass, a further one that should is the better bet. Failing that,
        no swap is advised whose gain may be luck.
        """
        best = self._best
        thresholds = self._objective.thresholds(self._confirming_games, is_wary=False)
        if self.seems_to_meet or (self.tried[best].readings < thresholds).all():
            return best
        latest = self._centres[-1]
        goes_further = latest not in self.tried and self.space.swaps(latest) > self.space.swaps(best)
        if self._expects_to_meet and goes_further:
            return latest
        start = self.space.start
        # Ranks are in one game's standard deviations, so this is the standard error of their difference.
        error = math.sqrt(len(self._jobs) * (1 / self.tried[best].games + 1 / self.tried[start].games))
        return best if self._rank(start) - self.rank > 2 * error else start

    @property
    def is_done(self) -> bool:
        """Return whether more rounds are of no use."""
        if self.seems_to_meet:
            return self._best == self.space.start or self._rounds_without_gain >= _PATIENCE
        return not (self._can_move or self._is_in_doubt(self.space.start))

    def could_beat(self, rival: "DeckSearch") -> bool:
        """Return False once the rival seems to meet the aims with no more changes than this one must make."""
        if rival is self or not rival.seems_to_meet:
            return True
        # A first deck that met the aims would need no more rounds, so any round is for one swap more.
        fewest_changes = self.space.swaps(self.space.start) + self._handicap + 1
        return fewest_changes < rival.space.swaps(rival._best) + rival._handicap

    def plan_round(self, most_games: int) -> list[Job]:
        """Return the next round's jobs, with at most `most_games` for each aim.

        The same history always gives the same jobs.
        """
        centre = self._centres[-1]
        game_cost = max(slowness(job.bots) for job in self._jobs)
        usual_games = int(_FIRST_ROUND * _GROWTH ** min(len(self._centres), _MOST_GROWTHS)) // game_cost
        games = max(min(usual_games, most_games), _SMALLEST_ROUND)
        if self._is_in_doubt(centre):
            return self._jobs_for([(centre, min(games, self._confirming_games))])

        is_first_round = len(self.tried) == 1  # and the centre has been played already
        centre_games = 1 if is_first_round else int(games * _CENTRE_SHARE)
        is_early = len(self.tried) < 2 * len(centre)
        each_needs = _EARLY_NEIGHBOUR_GAMES if is_early else _LATER_NEIGHBOUR_GAMES
        affordable = (games - centre_games) * game_cost // each_needs
        wanted = min(max(affordable, _FEWEST_NEIGHBOURS), _MOST_NEIGHBOURS)
        neighbour_games = (games - centre_games) // wanted
        neighbours = [(deck, neighbour_games) for deck in self._neighbours(centre, wanted)]
        return self._jobs_for([(centre, centre_games), *neighbours])

    def learn(self, results: Sequence[Figures]) -> None:
        """Take in the figures of the last round's jobs, and choose the centre of the next."""
        earlier_rank = self.rank
        aims = len(self._jobs)
        for index, counts in enumerate(self._round):
            self._record(counts, results[index * aims : (index + 1) * aims])
        # A swap saved takes 1 off the rank, and a safer deck of as many swaps takes off less than a half.
        saved_no_swap = self.seems_to_meet and self.rank > earlier_rank - 0.5
        self._rounds_without_gain = self._rounds_without_gain + 1 if saved_no_swap else 0

        centre = self._centres[-1]
        if self._is_in_doubt(centre) or len(self.tried) == 1:
            self._centres.append(centre)
        elif self._rank(centre) > max(self.rank, 0) + _SETBACK:
            self._step_from(self._best)
        else:
            self._step_from(centre)

    def _step_from(self, centre: GroupCounts) -> None:
        """Take the deck near `centre` that the model likes best as the next centre, and set the radius."""
        pooled = self.tried[centre]
        # Until some deck has met the aims, overshoot, so that one round is enough to show that the next does.
        games = self._confirming_games if self.seems_to_meet else max(pooled.games, _GLANCE)
        overshoots = pooled.readings - self._objective.thresholds(games)
        proposed, expected_rank = next_deck(
            self.space, self._objective, self._model(centre), centre, overshoots, self._radius, self._chance
        )
        self._expects_to_meet = expected_rank < 0

        rank = self._rank(centre)
        has_gained = centre == self._best and centre != self.space.start
        if has_gained and rank > _FAR and expected_rank > _SLOW_PROGRESS * rank:
            self._radius = max(min(2 * self._radius, int(_MOST_RADIUS * self.space.size)), self._least_radius)
        else:
            self._radius = self._least_radius
        self._centres.append(proposed if self.space.setups_for(proposed) else centre)

    def _neighbours(self, centre: GroupCounts, wanted: int) -> list[GroupCounts]:
        """Return up to this many random decks near the centre."""
        moves = max(min(len(centre) // _GROUPS_A_MOVE, self.space.size // _TILES_A_MOVE), 2)
        is_stuck = not self.seems_to_meet and self._centres[-_STUCK_ROUNDS:] == [centre] * _STUCK_ROUNDS
        long_stride = 2 * self.space.stride if is_stuck else self.space.stride
        strides = self._chance.choices((1, long_stride), _STRIDE_ODDS, k=wanted)
        neighbours = [self.space.neighbour(centre, moves, self._chance, stride) for stride in strides]
        return [deck for deck in neighbours if deck]

    def _jobs_for(self, decks: Sequence[tuple[GroupCounts, int]]) -> list[Job]:
        """Make a round of those decks that can be played, each with its games, and return its jobs."""
        self._round = []
        jobs: list[Job] = []
        for counts, games in decks:
            if setups := self.space.setups_for(counts):
                self._round.append(counts)
                by_count = {setup.players: setup for setup in setups}
                for model_job in self._jobs:
                    setup = by_count[model_job.setup.players]
                    seed = fresh_seed(model_job.seed, len(self._centres), len(jobs))
                    jobs.append(replace(model_job, setup=setup, seed=seed, games=games))
        return jobs

    @property
    def _best(self) -> GroupCounts:
        """Return the best centre so far. A neighbour has too few games to be trusted."""
        return min((deck for deck in dict.fromkeys(self._centres) if deck in self.tried), key=self._rank)

    def _rank(self, counts: GroupCounts) -> float:
        """Return the rank of a deck that has been played."""
        pooled = self.tried[counts]
        overshoots = pooled.readings - self._objective.thresholds(pooled.games)
        swaps = self.space.swaps(counts) + self._handicap
        return float(ranks(self._objective, overshoots[None], np.array([swaps]))[0])

    def _is_in_doubt(self, counts: GroupCounts) -> bool:
        """Return whether more games might show that the deck meets the aims after all."""
        pooled = self.tried.get(counts)
        if pooled is None or pooled.games >= self._confirming_games or self._rank(counts) < 0:
            return False
        at_best = pooled.readings - self._objective.luck / math.sqrt(pooled.games)
        return bool((at_best < self._objective.thresholds(self._confirming_games)).all())

    def _record(self, counts: GroupCounts, results: Sequence[Figures]) -> None:
        """Add a deck's figures under each aim to what is known of it."""
        games = min(figures.games for figures in results)
        self.tried.setdefault(counts, PooledReadings()).add(self._objective.read(results), games)

    def _model(self, centre: GroupCounts) -> Surrogate:
        """Fit the regression to the latest decks, with most weight on those near the centre."""
        latest = list(self.tried.items())[-_REMEMBERED:]
        decks = np.array([counts for counts, _ in latest])
        games = np.array([pooled.games for _, pooled in latest], float)
        readings = np.array([pooled.readings for _, pooled in latest])
        away = np.abs(decks - centre) @ self.space.weights / (2 * self.space.size)
        return Surrogate(decks, games, readings, self._objective.noise, away)

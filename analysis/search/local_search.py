"""The search under one set of rules, a round at a time.

A round plays the deck that the search stands on and many random neighbours of it. A regression on all
rounds so far tells what each row does, and the search steps to the deck that then looks best. Where only
noise keeps a deck from meeting the aims, a round plays that deck alone.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..figures.conditions import Condition
from ..figures.model import Figures
from ..simulation.bots import slowness
from ..simulation.jobs import Job
from ..simulation.plan import fresh_seed
from .objective import Objective
from .space import Counts, DeckSpace, Vector
from .stepping import next_deck, ranks
from .surrogate import Surrogate

_OWN_SHARE = 0.3  # of a round's games, for the deck that it stands on
_FIRST_ROUND = 36_000  # random games. Early steps are plain to see, and later rounds grow.
_GROWTH = 1.15
# Random games for each neighbour. Packing and measuring a deck costs as much as several hundred, but until
# there are more trials than groups the regression needs decks more than it needs games.
_EARLY_TRIAL, _LATER_TRIAL = 500, 1500
_MOST_TRIALS = 150  # in a round
_REMEMBERED = 1500  # trials
_SETBACK = 0.03  # a step that adds this much to the miss is taken back
_GLANCE = 20_000  # games
_FAR = 0.3  # a miss beyond which slow progress calls for longer steps
_PATIENCE = 8  # rounds that find no nearer deck, after which the search ends


@dataclass
class Trial:
    games: int = 0  # at each player count
    total: Vector | float = 0  # of its readings, times their games

    @property
    def readings(self) -> Vector:
        return np.asarray(self.total / self.games)

    def add(self, readings: Vector, games: int) -> None:
        self.games, self.total = self.games + games, self.total + games * readings


class DeckSearch:
    def __init__(
        self,
        space: DeckSpace,
        jobs: Sequence[Job],
        targets: Sequence[Condition],
        start: Sequence[Figures],
        handicap: float,
    ) -> None:
        """`jobs` are like those that will confirm the result, and `start` are the first deck's figures.

        `handicap` is what the space's settings count for, in swaps.
        """
        self.space, self._jobs, self._handicap = space, jobs, handicap
        self._objective = Objective(targets, start, jobs[0].games)
        self._chance = random.Random(jobs[0].seed)
        self.trials: dict[Counts, Trial] = {}
        self._centres = [space.start]  # one for each round, and the next one's
        self._promising = False  # the model expects the next round's deck to meet the aims
        self._least_radius = max(space.size // 32, 3 * space.stride, 2 * int(space.weights.max()))
        self._radius, self._stale = self._least_radius, 0
        self._round: list[Counts] = []
        self._can_move = space.neighbour(space.start, 2, self._chance, stride=1) is not None
        self._record(space.start, start)

    @property
    def rank(self) -> float:
        """That of the best deck so far: below 0 if it seems to meet the aims, and the lower the better."""
        return self._rank(self._best)

    @property
    def choice(self) -> Counts:
        """The deck to confirm. If none played is likely to pass, a further one that should is the better bet.

        Failing that, no swap is advised whose gain may be luck.
        """
        best, latest, start = self._best, self._centres[-1], self.space.start
        if (
            self.rank < 0
            or (self.trials[best].readings < self._objective.aims(self._jobs[0].games, wary=False)).all()
        ):
            return best
        if (
            self._promising
            and latest not in self.trials
            and self.space.swaps(latest) > self.space.swaps(best)
        ):
            return latest
        luck = 2 * math.sqrt(len(self._jobs) * (1 / self.trials[best].games + 1 / self.trials[start].games))
        return best if self._rank(start) - self.rank > luck else start

    @property
    def done(self) -> bool:
        if self.rank < 0:
            return self._best == self.space.start or self._stale >= _PATIENCE
        return not (self._can_move or self._is_in_doubt(self.space.start))

    def could_beat(self, rival: "DeckSearch") -> bool:
        """False once the rival seems to meet the aims with no more changes than this search must make."""
        least = self.space.swaps(self.space.start) + self._handicap + 1
        return rival is self or rival.rank >= 0 or least < rival.space.swaps(rival._best) + rival._handicap

    def plan_round(self, most: int) -> list[Job]:
        """At most `most` games at each player count. The same history always gives the same jobs."""
        centre, slow = self._centres[-1], slowness(self._jobs[0].bots)
        games = max(min(int(_FIRST_ROUND * _GROWTH ** min(len(self._centres), 99)) // slow, most), 50)
        own = int(games * _OWN_SHARE) if len(self.trials) > 1 else 1
        if self._is_in_doubt(centre):
            own = games = min(games, self._jobs[0].games)
        least = _EARLY_TRIAL if len(self.trials) < 2 * len(centre) else _LATER_TRIAL
        wanted = min(max((games - own) * slow // least, 12), _MOST_TRIALS) if own < games else 0
        moves = max(min(len(centre) // 3, self.space.size // 6), 2)
        is_stuck = self.rank >= 0 and self._centres[-3:] == [centre] * 3  # so look further afield
        strides = self._chance.choices((1, self.space.stride * (1 + is_stuck)), (1, 3), k=wanted)
        neighbours = (self.space.neighbour(centre, moves, self._chance, stride) for stride in strides)
        self._round, jobs = [], list[Job]()
        for counts in (centre, *filter(None, neighbours)):
            if setups := self.space.setups_for(counts):
                each = (games - own) // wanted if self._round else own
                self._round.append(counts)
                for setup, like in zip(setups, self._jobs, strict=True):
                    seed = fresh_seed(like.seed, len(self._centres), len(jobs))
                    jobs.append(replace(like, setup=setup, seed=seed, games=each))
        return jobs

    def learn(self, results: Sequence[Figures]) -> None:
        """Take in the figures of the last round's jobs, and choose the deck for the next."""
        each, centre, rank = len(self._jobs), self._centres[-1], self.rank
        for index, counts in enumerate(self._round):
            self._record(counts, results[index * each : (index + 1) * each])
        self._stale = self._stale + 1 if self.rank < 0 and self.rank > rank - 0.5 else 0
        if self._is_in_doubt(centre) or len(self.trials) == 1:
            self._centres.append(centre)
            return
        if self._rank(centre) > max(self.rank, 0) + _SETBACK:
            centre = self._best
        # Until some deck has met the aims, overshoot, so that one round is enough to show that the next does.
        trial = self.trials[centre]
        games = self._jobs[0].games if self.rank < 0 else max(trial.games, _GLANCE)
        over = trial.readings - self._objective.aims(games)
        proposed, hoped = next_deck(
            self.space, self._objective, self._model(centre), centre, over, self._radius, self._chance
        )
        self._promising = hoped < 0
        now = self._rank(centre)
        is_far = hoped > 0.7 * now and now > _FAR and centre == self._best != self.space.start
        self._radius = max(min(2 * self._radius, self.space.size // 8) if is_far else 0, self._least_radius)
        self._centres.append(proposed if self.space.setups_for(proposed) else centre)

    @property
    def _best(self) -> Counts:
        return min((deck for deck in dict.fromkeys(self._centres) if deck in self.trials), key=self._rank)

    def _rank(self, counts: Counts) -> float:
        trial, swaps = self.trials[counts], np.array([self.space.swaps(counts) + self._handicap])
        over = trial.readings - self._objective.aims(trial.games)
        return float(ranks(self._objective, over[None], swaps)[0])

    def _is_in_doubt(self, counts: Counts) -> bool:
        """Whether more games might show that the deck meets the aims after all."""
        trial, enough = self.trials.get(counts), self._jobs[0].games
        if trial is None or trial.games >= enough or self._rank(counts) < 0:
            return False
        luck = self._objective.luck / math.sqrt(trial.games)
        return bool((trial.readings - luck < self._objective.aims(enough)).all())

    def _record(self, counts: Counts, results: Sequence[Figures]) -> None:
        self.trials.setdefault(counts, Trial()).add(self._objective.read(results), results[0].games)

    def _model(self, centre: Counts) -> Surrogate:
        decks, trials = zip(*list(self.trials.items())[-_REMEMBERED:], strict=True)
        away = np.abs(np.array(decks) - centre) @ self.space.weights / (2 * self.space.size)
        games, readings = np.array([one.games for one in trials], float), [one.readings for one in trials]
        return Surrogate(np.array(decks), games, np.array(readings), self._objective.noise, away)

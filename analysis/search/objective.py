"""This module turns a candidate's figures into how far it misses the targets.

Misses are counted in one game's standard deviations, so that those of different figures can be added up.

A *reading* is a number that must stay below a *ceiling* (`readings.py`). Its *threshold* is lower by a
margin, since the confirmation on fresh games passes only if the whole interval is below the ceiling.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ..figures.conditions import Condition
from ..figures.model import Figures
from ..simulation.bots import parse_bots
from ..stats.arrays import Floats
from .lineup import Seating, screening_seating
from .readings import Reading, is_gap, readings_of, with_jams_on_one_line

# These are numbers of standard errors.
_REAL_OFFSET = 2  # a smaller difference between two bots is taken for luck
_SURELY_MISSED = 1.5  # above the ceiling
_FLATTERY = 0.5  # by which a candidate that did well in screening is expected to do worse afterwards
_SAFETY = 2  # by which its interval must be expected to clear the ceiling


class Aim(NamedTuple):
    """An aim is the targets for one seating of quick bots, with the figures that screening starts from."""

    seating: Seating
    targets: Sequence[Condition]
    start: Figures  # under that seating
    stands_for: Sequence[Figures] = ()  # the same game wherever else the targets must hold, if not only here
    guards: Sequence[Condition] = ()  # conditions that hold at the start, and must still do so
    on_one_line: bool = False  # early jams count as fewer only if that is not just because their line moved


@dataclass
class PooledReadings:
    """This is the mean of one candidate's readings, over all the games that it has played."""

    games: int = 0  # for each aim
    total: Floats | float = 0  # of its readings, times their games

    @property
    def readings(self) -> Floats:
        """Return the mean readings."""
        return np.asarray(self.total / self.games)

    def add(self, readings: Floats, games: int) -> None:
        """Take in the mean `readings` of this many more `games`."""
        self.games += games
        self.total = self.total + games * readings


class Objective:
    """An objective lays out the readings of some aims in one array, and judges such arrays.

    Each condition has a stretch of the array. Conditions come aim by aim, with the targets before the guards.
    """

    def __init__(self, aims: Sequence[Aim], confirming_games: int) -> None:
        """Set the ceilings, for a confirmation that will play `confirming_games`."""
        self._aims = aims
        self._confirming_games = confirming_games
        by_condition = list(self._readings([aim.start for aim in aims]))
        self._starts = [0, *accumulate(map(len, by_condition[:-1]))]  # of each condition's stretch
        readings = [reading for stretch in by_condition for reading in stretch]
        self._ceilings = np.array([reading.ceiling for reading in readings])
        self._reach = np.array([reading.reach for reading in readings])
        self._widest_margin = np.array([reading.widest_margin for reading in readings])
        self._caution = np.array([reading.caution for reading in readings])
        self.noise = np.array([reading.noise for reading in readings])
        self.luck = np.array([reading.luck for reading in readings]) * self.noise
        self._offsets = np.concatenate([offsets for aim in aims for offsets in _offsets(aim)])

    def read(self, results: Sequence[Figures]) -> Floats:
        """Return one candidate's readings, from its figures under each aim's seating."""
        values = [reading.value for stretch in self._readings(results) for reading in stretch]
        return np.asarray(np.array(values) + self._offsets)

    def thresholds(self, games: int, is_wary: bool = True) -> Floats:
        """Return what readings from this many games must be below, for a confirmation to very likely pass.

        Unless it `is_wary`, passing need only be more likely than not.
        """
        margin = self._reach / math.sqrt(self._confirming_games)
        if is_wary:  # allow for the luck of these games, and for that of the confirmation's
            margin = margin + self._caution * self.noise * math.sqrt(1 / self._confirming_games + 1 / games)
        return np.asarray(self._ceilings - np.minimum(margin, self._widest_margin))

    def miss(self, overshoots: Floats) -> Floats:
        """Return a miss for each row of readings minus their thresholds: each condition's worst, summed."""
        worst = np.maximum.reduceat(overshoots / self.noise, self._starts, axis=1)
        return np.asarray(np.maximum(worst, 0).sum(axis=1))

    def excess(self, pooled: PooledReadings, optimism: float) -> Floats:
        """Return each condition's worst reading above its threshold, which is below 0 where it seems met.

        With an `optimism` of 1, luck is taken to have been against the candidate, and with -1 for it.
        """
        readings = pooled.readings - optimism * self.luck / math.sqrt(pooled.games)
        overshoots = readings - self.thresholds(pooled.games, is_wary=False)
        return np.asarray(np.maximum.reduceat(overshoots / self.noise, self._starts))

    def games_to_confirm(self, pooled: PooledReadings) -> Floats:
        """Return for each condition the games that would very likely show it met: infinite if it is not."""
        room = self._ceilings - pooled.readings
        error = self.noise / math.sqrt(pooled.games)
        likely_room = np.maximum(room - _FLATTERY * error, 1e-9)
        # The interval and the safety margin shrink with the root of the games, and must fit in the room.
        needed = ((self._reach + _SAFETY * self.noise) / likely_room) ** 2
        needed = np.where(room > -_SURELY_MISSED * error, needed, math.inf)
        return np.asarray(np.maximum.reduceat(needed, self._starts))

    def _readings(self, results: Sequence[Figures]) -> Iterator[list[Reading]]:
        """Yield each condition's stretch of readings."""
        for aim, figures in zip(self._aims, results, strict=True):
            read = with_jams_on_one_line(figures, aim.start) if aim.on_one_line else figures
            for condition in (*aim.targets, *aim.guards):
                yield readings_of(condition, read, aim.start)


def miss_at_start(aim: Aim, confirming_games: int) -> float:
    """Return how far the game that screening starts from misses this aim."""
    objective = Objective([aim], confirming_games)
    pooled = PooledReadings()
    pooled.add(objective.read([aim.start]), aim.start.games)
    return float(np.maximum(objective.excess(pooled, optimism=0), 0).sum())


def _offsets(aim: Aim) -> Iterator[Floats]:
    """Yield what to add to each condition's readings, so that they tell of the worst that they stand for.

    This is the additive correction of multi-fidelity search: a change is taken to move the slow bot's
    readings as far as it moves the quick bot's.
    """
    for target in aim.targets:
        own = readings_of(target, aim.start, aim.start)
        own_values = np.array([reading.value for reading in own])
        noise = np.array([reading.noise for reading in own])
        offsets = []
        for other in aim.stands_for:
            # Which seat leads hangs on how the game is played, so only a bot's stand-in tells of its gaps.
            is_stand_in = screening_seating(parse_bots(other.bots)) == aim.seating
            if not other.tells(target.figure) or (is_gap(target.figure) and not is_stand_in):
                continue
            offset = (
                np.array([reading.value for reading in readings_of(target, other, aim.start)]) - own_values
            )
            error = noise * math.sqrt(1 / other.games + 1 / aim.start.games)
            offsets.append(np.where(np.abs(offset) > _REAL_OFFSET * error, offset, 0))
        yield np.max(offsets, axis=0) if offsets else np.zeros(len(own))
    for guard in aim.guards:
        yield np.zeros(len(readings_of(guard, aim.start, aim.start)))

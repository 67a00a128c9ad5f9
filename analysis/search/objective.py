"""Targets as a search sees them: ceilings on readings that change smoothly with the deck.

A gap has a kink where the best seat changes, so it is read as the lead of every seat over every other.
A rate is read through the arcsine of its root, which makes its noise the same at every level.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, permutations
from typing import NamedTuple

import numpy as np

from ..figures.catalogue import CATALOGUE, STANDARDS
from ..figures.conditions import Condition
from ..figures.model import Figures
from ..stats.estimates import Spread, moments, z_score
from .space import Vector


class Constraint(NamedTuple):
    value: float
    ceiling: float
    noise: float  # one game's standard deviation
    reach: float  # of the interval that will judge it, were there one game
    room: float  # the most to leave below the ceiling; more would be out of reach
    caution: float = 2.3  # standard errors to leave, beyond the interval's reach
    luck: float = 0.7  # standard errors by which it may well be too high


class Objective:
    def __init__(self, targets: Sequence[Condition], start: Sequence[Figures], games: int) -> None:
        """`start` are the first deck's figures, for their scale. Confirmation will play `games` games."""
        self._targets, self._start, self._games = targets, start, games
        by_target = list(self._readings(start))
        self._firsts = [0, *accumulate(map(len, by_target[:-1]))]
        columns = np.array([reading for readings in by_target for reading in readings]).T
        _, self._ceilings, self.noise, self._reach, self._room, self._caution, luck = columns
        self.luck = luck * self.noise

    def read(self, results: Sequence[Figures]) -> Vector:
        """The readings of one deck, from its figures at each player count."""
        return np.array([reading.value for readings in self._readings(results) for reading in readings])

    def aims(self, games: int, wary: bool = True) -> Vector:
        """What readings from this many games must be below, for a confirmation to be very likely to pass.

        Unless `wary`, it need only be more likely than not.
        """
        doubt = wary * self._caution * self.noise * math.sqrt(1 / self._games + 1 / games)
        margin = np.minimum(self._reach / math.sqrt(self._games) + doubt, self._room)
        return np.asarray(self._ceilings - margin)

    def miss(self, over: Vector) -> Vector:
        """For each row of readings above their aims: the worst of each target and player count, summed."""
        worst = np.maximum.reduceat(over / self.noise, self._firsts, axis=1)
        return np.asarray(np.maximum(worst, 0).sum(axis=1))

    def excess(self, readings: Vector, games: int, optimism: float) -> Vector:
        """For each target and player count, its worst reading above its aim, in one game's deviations."""
        over = readings - optimism * self.luck / math.sqrt(games) - self.aims(games, wary=False)
        return np.asarray(np.maximum.reduceat(over / self.noise, self._firsts))

    def games_to_confirm(self, readings: Vector, games: int) -> Vector:
        """For each target and player count, the games that would very likely show it to be met.

        They are infinite where it is surely missed.
        """
        room, error = self._ceilings - readings, self.noise / math.sqrt(games)
        needed = ((self._reach + 2 * self.noise) / np.maximum(room - 0.5 * error, 1e-9)) ** 2
        return np.asarray(np.maximum.reduceat(np.where(room > -1.5 * error, needed, math.inf), self._firsts))

    def _readings(self, results: Sequence[Figures]) -> Iterator[list[Constraint]]:
        for figures, start in zip(results, self._start, strict=True):
            for target in self._targets:
                read = _gap_readings if is_gap(target.figure) else _plain_readings
                yield list(read(target, figures, start))


def is_gap(name: str) -> bool:
    """Whether the figure is the highest of some win shares minus the lowest."""
    return name in STANDARDS and CATALOGUE[name].unit == "gap"


def _arcsine(rate: float) -> float:
    """Beyond 0 and 1 it goes straight on, so that an impossible target stays impossible."""
    inside = min(max(rate, 0), 1)
    return math.asin(math.sqrt(inside)) + rate - inside


def _plain_readings(target: Condition, figures: Figures, start: Figures) -> Iterator[Constraint]:
    value, low, high = getattr(figures, target.figure).value, target.low, target.high
    first, room = getattr(start, target.figure), math.inf
    if CATALOGUE[target.figure].unit == "share":
        if math.isfinite(high - low):  # a range that ends at 0 or 1 has only one side
            low, high = (-math.inf, high) if low <= 0 else (low, math.inf if high >= 1 else high)
        value, low, high, noise = _arcsine(value), _arcsine(low), _arcsine(high), 0.5
        room = 0.8 * max(min(high, math.pi / 2 - low), 0)
    elif isinstance(first, Spread):
        noise = max(math.sqrt(moments(first.histogram)[2]), 0.5)
    else:
        noise = max((first.high - first.low) / 2 / z_score() * math.sqrt(start.games), 0.05)
    room = min(room, 0.4 * (high - low))
    if high < math.inf:
        yield Constraint(value, high, noise, z_score() * noise, room)
    if low > -math.inf:
        yield Constraint(-value, -low, noise, z_score() * noise, room)


def _gap_readings(target: Condition, figures: Figures, start: Figures) -> Iterator[Constraint]:
    question = STANDARDS[target.figure].question
    shares, first = ([share.value for share in one.shares_behind(question)] for one in (figures, start))
    noise = math.sqrt(2 * len(shares)) / figures.players
    gap = getattr(start, target.figure)
    reach = max(gap.high - gap.value, gap.value - gap.low) * math.sqrt(start.games)
    room = 0.75 * max(target.high, 0) if target.low <= 0 else 0.4 * (target.high - target.low)
    if target.high < math.inf:
        for one, other in list(permutations(range(len(shares)), 2)) or [(0, 0)]:
            # The largest of many leads is already too high by chance.
            lead = shares[one] - shares[other]
            yield Constraint(lead, target.high, noise, reach, room, caution=1, luck=1.7)
    if target.low > 0 or target.high == math.inf:
        yield Constraint(shares[np.argmin(first)] - shares[np.argmax(first)], -target.low, noise, reach, room)

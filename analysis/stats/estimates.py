"""Estimates with 95% intervals, from histograms. docs/results.md gives the methods."""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    """A part of a result. Its fields are its JSON."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)


class Estimate(Frozen):
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float

    def shifted(self, by: float) -> "Estimate":
        return Estimate(value=self.value + by, low=self.low + by, high=self.high + by)

    def divided(self, by: float) -> "Estimate":
        return Estimate(value=self.value / by, low=self.low / by, high=self.high / by)


class Spread(Estimate):
    """The mean of a whole number, and how it varies from game to game."""

    p10: int
    p50: int
    p90: int
    histogram: dict[int, int]  # games for each value, ascending


def z_score(comparisons: int = 1) -> float:
    """How many standard errors make this many intervals all hold 95% of the time (Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.025 / max(comparisons, 1))


def widened(estimate: Estimate, comparisons: int) -> Estimate:
    """The interval that holds together with this many others, however they depend on one another."""
    value, factor = estimate.value, z_score(comparisons) / z_score()
    return Estimate(
        value=value,
        low=value + factor * (estimate.low - value),
        high=value + factor * (estimate.high - value),
    )


def exactly(value: float) -> Estimate:
    return Estimate(value=value, low=value, high=value)


def rate(hits: float, games: float) -> Estimate:
    """Wilson's interval. With no games, anything is possible."""
    if not games:
        return Estimate(value=0, low=0, high=1)
    value, z = hits / games, z_score()
    centre = (hits + z * z / 2) / (games + z * z)
    half = z * math.sqrt(max(hits * (1 - value), 0) + z * z / 4) / (games + z * z)
    return Estimate(
        value=value, low=max(min(centre - half, value), 0), high=min(max(centre + half, value), 1)
    )


def moments(histogram: Mapping[int, int] | Mapping[float, int]) -> tuple[int, float, float]:
    """The number of games, their mean, and the variance of one game."""
    games = sum(histogram.values())
    if not games:
        return 0, 0.0, 0.0
    mean = math.fsum(value * count for value, count in histogram.items()) / games
    return games, mean, math.fsum((value - mean) ** 2 * count for value, count in histogram.items()) / games


def share(histogram: Mapping[float, int]) -> Estimate:
    """The mean of a number from 0 to 1, such as a seat's part of a win.

    It is Wilson's interval for the number of all-or-nothing games that would be as precise.
    """
    games, mean, variance = moments(histogram)
    as_precise = games * mean * (1 - mean) / variance if variance > 1e-18 else games
    wilson = rate(mean * as_precise, as_precise)
    return Estimate(value=mean, low=min(wilson.low, mean), high=max(wilson.high, mean))


def mean_of_strata(strata: Sequence[Estimate]) -> Estimate:
    """Return the plain mean of independent estimates, such as one bot's wins from each seat."""
    value = math.fsum(stratum.value for stratum in strata) / len(strata)
    below = math.hypot(*(stratum.value - stratum.low for stratum in strata)) / len(strata)
    above = math.hypot(*(stratum.high - stratum.value for stratum in strata)) / len(strata)
    return Estimate(value=value, low=value - below, high=value + above)


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t. Fisher's series is right to 1e-6 from 30 on, and SciPy slow to load."""
    if freedom < 30:
        from scipy.special import stdtrit

        return float(stdtrit(freedom, 0.975))
    z = z_score()
    terms = [(z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96]
    terms += [(3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384]
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def _around(value: float, variance: float, games: int, step: float = 1) -> Estimate:
    """Student's interval. Games that all agree leave room for some share that would differ by a `step`."""
    half = step * rate(0, games).high
    if variance > 1e-18:
        half = _student(games - 1) * math.sqrt(variance / (games - 1))
    return Estimate(value=value, low=value - half, high=value + half)


def mean(histogram: Mapping[int, int]) -> Estimate:
    games, value, variance = moments(histogram)
    return _around(value, variance, games)


def spread(histogram: Mapping[int, int]) -> Spread:
    ordered = dict(sorted(histogram.items()))
    running = list(zip(ordered, accumulate(ordered.values()), strict=True))
    games = running[-1][1]
    p10, p50, p90 = (
        next(value for value, seen in running if 10 * seen >= tenth * games) for tenth in (1, 5, 9)
    )
    found = dict(mean(ordered))
    if list(ordered) == [0]:  # it counts something, and so is never below 0
        found["low"] = 0
    return Spread(**found, p10=p10, p50=p50, p90=p90, histogram=ordered)


def ratio(tops: NDArray[np.number], bottoms: NDArray[np.number], at_most: float = math.inf) -> Estimate:
    """A total over a total, such as passes over turns, from one pair of counts for each game.

    Turns of one game are not independent, so the interval comes from how whole games vary.
    """
    if not bottoms.any():
        return exactly(0)
    value = float(tops.sum() / bottoms.sum())
    variance = float(np.mean((tops - value * bottoms) ** 2) / bottoms.mean() ** 2)
    found = _around(value, variance, len(tops), 1 / float(bottoms.mean()))
    return Estimate(value=value, low=max(found.low, 0), high=min(found.high, at_most))


def part_of_whole(part: Mapping[int, int], rest: Mapping[int, int], whole: Mapping[int, int]) -> Estimate:
    """As `ratio`, from three histograms, whose variances tell how the part and the whole go together."""
    (games, top, of_part), (_, _, of_rest), (_, bottom, of_whole) = map(moments, (part, rest, whole))
    if not bottom:
        return exactly(0)
    value = top / bottom
    variance = (of_part - value * (of_part + of_whole - of_rest) + value**2 * of_whole) / bottom**2
    found = _around(value, variance, games, 1 / bottom)
    return Estimate(value=value, low=max(found.low, 0), high=min(found.high, 1))


def rival_errors(errors: Sequence[float]) -> NDArray[np.float64]:
    """The standard error of each pair's difference, from those of two or more shares of the same wins.

    One's gain is the others' loss, so the correlation of any two is taken as -1 / (shares - 1). That is exact
    where the shares are alike, which is where a verdict hangs on it.
    """
    own, others = np.array(errors), 1 - np.eye(len(errors))
    variances = np.add.outer(own**2, own**2) + 2 * np.outer(own, own) / (len(errors) - 1)
    return np.asarray(np.sqrt(variances) * others)


def gap(shares: Sequence[float], errors: NDArray[np.float64], games: int) -> Estimate:
    """The highest share minus the lowest, given the standard error of each pair's difference.

    The largest of many differences is biased upward. So the interval is built from simultaneous intervals
    on all pairs, and reaches 0 unless some pair truly differs.
    """
    count = len(shares)
    if count < 2:
        return exactly(0)
    z = z_score(count * (count - 1) // 2)
    differences = np.abs(np.subtract.outer(shares, shares))
    half = z * np.hypot(errors, z / max(games, 1))  # the second term keeps a small, uniform sample unsure
    low, high = (differences - half).max(), (differences + half).max()
    return Estimate(value=differences.max(), low=max(low, 0), high=min(high, 1))

"""Estimates with 95% intervals, from histograms. docs/results.md gives the methods.

A *histogram* maps each value to the number of games that had it. Games are independent of each other.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict

_TAIL = 0.025  # the chance that the truth lies beyond one given end of a 95% interval
_NO_VARIANCE = 1e-18  # a smaller variance is only the rounding error of games that all agree
_FEWEST_FOR_SERIES = 30  # degrees of freedom from which Fisher's series for Student's t is right to 1e-6


class Frozen(BaseModel):
    """A part of a result, which cannot be changed. Its fields are its JSON."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)


class Estimate(Frozen):
    """An estimate holds a figure and its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def is_exact(self) -> bool:
        """Whether the rules fix this figure. One that was left to chance always has an interval."""
        return self.low == self.high

    def shifted(self, by: float) -> "Estimate":
        """Return the estimate of this figure plus a constant."""
        return Estimate(value=self.value + by, low=self.low + by, high=self.high + by)

    def divided(self, by: float) -> "Estimate":
        """Return the estimate of this figure over a positive constant."""
        return Estimate(value=self.value / by, low=self.low / by, high=self.high / by)


class Spread(Estimate):
    """A spread is the mean of a whole number, with how that number varies from game to game."""

    p10: int  # the 10th percentile, and so on
    p50: int
    p90: int
    histogram: dict[int, int]  # games for each value, ascending

    @property
    def varies(self) -> bool:
        """Whether any two games differed."""
        return len(self.histogram) > 1


class Moments(NamedTuple):
    """These are a histogram's size, mean and variance."""

    games: int
    mean: float
    variance: float  # of one game's value, with `games` as the divisor and not `games` - 1


def z_score(comparisons: int = 1) -> float:
    """Return the margin, in standard errors, at which `comparisons` intervals all hold 95% of the time.

    Bonferroni's correction shares the 5% out among them. For one interval it is 1.96.
    """
    return NormalDist().inv_cdf(1 - _TAIL / max(comparisons, 1))


def widened(estimate: Estimate, comparisons: int) -> Estimate:
    """Return the estimate with its interval widened, so that `comparisons` such intervals hold together.

    Each side grows by the ratio of Bonferroni's z-score to the usual one. The ends are not cut off at 0 or 1.
    """
    value = estimate.value
    factor = z_score(comparisons) / z_score()
    return Estimate(
        value=value,
        low=value + factor * (estimate.low - value),
        high=value + factor * (estimate.high - value),
    )


def exactly(value: float) -> Estimate:
    """Return the estimate of a figure that the rules fix."""
    return Estimate(value=value, low=value, high=value)


def rate(hits: float, games: float) -> Estimate:
    """Return `hits` over `games`, with Wilson's score interval. With no games, anything is possible.

    Both may be fractions, since `share` passes an effective sample size.
    """
    if not games:
        return Estimate(value=0, low=0, high=1)
    value = hits / games
    z = z_score()
    centre = (hits + z * z / 2) / (games + z * z)
    margin = z * math.sqrt(max(hits * (1 - value), 0) + z * z / 4) / (games + z * z)
    # Rounding must not push an end past the value itself.
    low = min(centre - margin, value)
    high = max(centre + margin, value)
    return Estimate(value=value, low=max(low, 0), high=min(high, 1))


def moments(histogram: Mapping[int, int] | Mapping[float, int]) -> Moments:
    """Return the number of games in a histogram, their mean and their variance. An empty one gives zeros."""
    games = sum(histogram.values())
    if not games:
        return Moments(0, 0.0, 0.0)
    average = math.fsum(value * count for value, count in histogram.items()) / games
    variance = math.fsum((value - average) ** 2 * count for value, count in histogram.items()) / games
    return Moments(games, average, variance)


def share(histogram: Mapping[float, int]) -> Estimate:
    """Return the mean of a number from 0 to 1, such as a seat's part of a win.

    The interval is Wilson's for the effective sample size: the number of all-or-nothing games that would be
    as precise.
    """
    games, average, variance = moments(histogram)
    # An all-or-nothing game has the variance p(1 - p). Where all the games agree there is no variance to set
    # against that, so they count as all-or-nothing, which is the most that a share can vary.
    effective_games = games * average * (1 - average) / variance if variance > _NO_VARIANCE else games
    wilson = rate(average * effective_games, effective_games)
    return Estimate(value=average, low=min(wilson.low, average), high=max(wilson.high, average))


def mean_of_strata(strata: Sequence[Estimate]) -> Estimate:
    """Return the plain mean of independent estimates, such as one bot's wins from each seat.

    The errors add in quadrature, below and above the value apart, which keeps the skew of the intervals.
    """
    value = math.fsum(stratum.value for stratum in strata) / len(strata)
    below = math.hypot(*(stratum.value - stratum.low for stratum in strata)) / len(strata)
    above = math.hypot(*(stratum.high - stratum.value for stratum in strata)) / len(strata)
    return Estimate(value=value, low=value - below, high=value + above)


def _student_quantile(freedom: int) -> float:
    """Return the 97.5% point of Student's t with `freedom` degrees of freedom.

    SciPy is slow to load, so Fisher's series in 1 / `freedom` serves where it can (Abramowitz and Stegun,
    26.7.5).
    """
    if freedom < _FEWEST_FOR_SERIES:
        from scipy.special import stdtrit

        return float(stdtrit(freedom, 1 - _TAIL))
    z = z_score()
    terms = [
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    ]
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def _student_interval(value: float, variance: float, games: int, step: float = 1) -> Estimate:
    """Return the mean `value` of some `games` with Student's interval, given `variance` as `Moments` has it.

    Where all the games agree, Student's interval would have no width. Up to about 4 in `games` might still
    differ, which is Wilson's bound on an event that never happened. Each is taken to differ by `step`, the
    least by which a game can.
    """
    if variance > _NO_VARIANCE:
        # Dividing by `games` - 1 here includes Bessel's correction. One game has no variance, so it is not 0.
        margin = _student_quantile(games - 1) * math.sqrt(variance / (games - 1))
    else:
        margin = step * rate(0, games).high
    return Estimate(value=value, low=value - margin, high=value + margin)


def mean(histogram: Mapping[int, int]) -> Estimate:
    """Return the mean of a whole number, given the games that had each value."""
    games, average, variance = moments(histogram)
    return _student_interval(average, variance, games)


def spread(histogram: Mapping[int, int]) -> Spread:
    """Return the mean and percentiles of a whole number. The histogram must hold at least one game."""
    ordered = dict(sorted(histogram.items()))
    games = sum(ordered.values())
    games_up_to = dict(zip(ordered, accumulate(ordered.values()), strict=True))

    def percentile(percent: int) -> int:
        # The nearest-rank method: the least value that at least `percent` of the games do not exceed.
        return next(value for value, count in games_up_to.items() if 100 * count >= percent * games)

    average = mean(ordered)
    # `mean` allows for unseen games on both sides, but what is counted in a game is never below 0.
    is_always_zero = list(ordered) == [0]
    return Spread(
        value=average.value,
        low=0 if is_always_zero else average.low,
        high=average.high,
        p10=percentile(10),
        p50=percentile(50),
        p90=percentile(90),
        histogram=ordered,
    )


def ratio(tops: NDArray[np.number], bottoms: NDArray[np.number], at_most: float = math.inf) -> Estimate:
    """Return the total of `tops` over that of `bottoms`, such as passes over turns.

    Each game has one of each. Turns of one game are not independent, so the interval comes from how whole
    games vary: it is the ratio estimator's, by the delta method. It is cut off at 0 and `at_most`.
    """
    # There is nothing to take a share of, as in a tenth of a very short game.
    if not bottoms.any():
        return exactly(0)
    value = float(tops.sum() / bottoms.sum())
    variance = float(np.mean((tops - value * bottoms) ** 2) / bottoms.mean() ** 2)
    # One more in a game's top moves its ratio by about one over the mean bottom.
    interval = _student_interval(value, variance, len(tops), step=1 / float(bottoms.mean()))
    return Estimate(value=value, low=max(interval.low, 0), high=min(interval.high, at_most))


def part_of_whole(part: Mapping[int, int], rest: Mapping[int, int], whole: Mapping[int, int]) -> Estimate:
    """Return the total of `part` over that of `whole`, with the interval that `ratio` would give.

    Each argument is a histogram of the same games, and in every game the part and the `rest` add up to the
    whole. Histograms do not say which part went with which whole, but Var(rest) = Var(whole) + Var(part) - 2
    Cov(part, whole) gives their covariance.
    """
    top = moments(part)
    bottom = moments(whole)
    if not bottom.mean:
        return exactly(0)
    value = top.mean / bottom.mean
    twice_covariance = top.variance + bottom.variance - moments(rest).variance
    # The delta method: Var(part - value * whole), over the square of the mean whole.
    variance = (top.variance - value * twice_covariance + value**2 * bottom.variance) / bottom.mean**2
    interval = _student_interval(value, variance, top.games, step=1 / bottom.mean)
    return Estimate(value=value, low=max(interval.low, 0), high=min(interval.high, 1))


def rival_errors(errors: Sequence[float]) -> NDArray[np.float64]:
    """Return the standard error of the difference between every two shares of the same wins, as a matrix.

    `errors` are those of the shares themselves, of which there are at least two. One's gain is the others'
    loss, so the correlation of any two is taken as -1 / (shares - 1). That is exact where the shares are
    alike, which is where a verdict hangs on it.
    """
    own = np.array(errors)
    variances = np.add.outer(own**2, own**2) + 2 * np.outer(own, own) / (len(errors) - 1)
    off_diagonal = 1 - np.eye(len(errors))
    return np.asarray(np.sqrt(variances) * off_diagonal)


def gap(shares: Sequence[float], errors: NDArray[np.float64], games: int) -> Estimate:
    """Return the highest share minus the lowest. `errors[i, j]` is the standard error of share i minus j.

    The largest of many differences is biased upward. So the interval is built from simultaneous (Bonferroni)
    intervals on all pairs: if they all hold, the true gap is at least the highest of their lower ends, and at
    most the highest of their upper ends. `games` are the fewest behind any share.
    """
    if len(shares) < 2:
        return exactly(0)
    z = z_score(math.comb(len(shares), 2))
    differences = np.abs(np.subtract.outer(shares, shares))
    # A few games that all agree have an error of 0. The second term leaves them a margin of z² / games, about
    # what Wilson's interval gives an event that never happened. With many games it is negligible.
    margins = z * np.hypot(errors, z / max(games, 1))
    low = (differences - margins).max()
    high = (differences + margins).max()
    return Estimate(value=differences.max(), low=max(low, 0), high=min(high, 1))

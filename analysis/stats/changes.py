"""The one test of whether a figure changed between two sets of games."""

import math
from collections.abc import Hashable, Mapping
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from .estimates import Estimate, z_score

ChangeVerdict: TypeAlias = Literal["up", "down", "slight", "same", "undecided"]
PairKeyT = TypeVar("PairKeyT", bound=Hashable)

FALSE_ALARMS = 0.05  # the chance that `judge_changes` calls any change real where none is
FEWEST_GAMES = 30  # below this a run's own spread is too poorly known to test against
_ROUNDING_ERROR = 1e-12  # a smaller difference is none


class Change(Estimate):
    """A change is a difference with its 95% interval, and a verdict that allows for how many were looked at.

    "up" and "down" are real. "slight" is real, but surely too small to notice. "same" is no real change:
    none was found, and any that was missed is too small to notice. "undecided" needs more games.
    """

    verdict: ChangeVerdict

    @property
    def real(self) -> bool:
        """Whether the change is beyond luck."""
        return self.verdict in ("up", "down", "slight")

    @property
    def is_noticeable(self) -> bool:
        """Whether the change is real, and may be large enough to matter."""
        return self.verdict in ("up", "down")


class Pair(NamedTuple):
    """A pair holds two independent estimates of one figure."""

    before: Estimate
    after: Estimate
    tolerance: float = 0  # the least change that matters


def difference(before: Estimate, after: Estimate) -> Estimate:
    """Return `after` minus `before`, by Newcombe's method, which keeps the skew of the two intervals.

    The difference is lowest where `after` is low and `before` high, so those two margins add in quadrature,
    and the other two for the highest. The estimates must be independent.
    """
    value = after.value - before.value
    return Estimate(
        value=value,
        low=value - math.hypot(after.value - after.low, before.high - before.value),
        high=value + math.hypot(after.high - after.value, before.value - before.low),
    )


def judge_changes(pairs: Mapping[PairKeyT, Pair], games: int, families: int = 1) -> dict[PairKeyT, Change]:
    """Give each pair's difference its verdict, testing them all together by Holm's method.

    `games` are the fewest behind any estimate. Where these pairs are one of several `families` of tests, as
    when they were picked from among the others for looking different, each family gets an equal share of
    FALSE_ALARMS.
    """
    changes = {key: difference(pair.before, pair.after) for key, pair in pairs.items()}
    if games < FEWEST_GAMES:
        return {key: Change(**dict(change), verdict="undecided") for key, change in changes.items()}
    # A figure that the rules fix at the same value in both games is no test, and takes none of the allowance.
    p_values = {key: _p_value(change) for key, change in changes.items() if change.low or change.high}
    real = _holm(p_values, FALSE_ALARMS / families)
    return {
        key: Change(**dict(change), verdict=_verdict(change, key in real, pairs[key].tolerance))
        for key, change in changes.items()
    }


def _holm(p_values: Mapping[PairKeyT, float], false_alarms: float) -> set[PairKeyT]:
    """Return the keys whose tests Holm's step-down method rejects, with this chance of any false alarm."""
    rejected = set()
    for rank, key in enumerate(sorted(p_values, key=p_values.__getitem__)):
        if p_values[key] > false_alarms / (len(p_values) - rank):
            break
        rejected.add(key)
    return rejected


def _p_value(change: Estimate) -> float:
    """Return the two-sided p-value of no change, by a z-test on the side of the interval that faces 0."""
    if abs(change.value) < _ROUNDING_ERROR:
        return 1
    margin = change.value - change.low if change.value > 0 else change.high - change.value
    # The rules fix both figures, and they differ.
    if not margin:
        return 0
    # A 95% margin is `z_score()` standard errors.
    standard_errors = z_score() * abs(change.value) / margin
    return math.erfc(standard_errors / math.sqrt(2))


def _verdict(change: Estimate, is_real: bool, tolerance: float) -> ChangeVerdict:
    """Return the word for a change, given whether it is beyond luck and the least size that matters."""
    # The whole interval is within the tolerance.
    if max(-change.low, change.high) <= tolerance:
        return "slight" if is_real else "same"
    if not is_real:
        return "undecided"
    return "up" if change.value > 0 else "down"

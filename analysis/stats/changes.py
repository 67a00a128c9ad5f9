"""The one test of whether a figure changed between two sets of games."""

import math
from collections.abc import Hashable, Mapping
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from .estimates import Estimate, z_score

ChangeVerdict: TypeAlias = Literal["up", "down", "slight", "same", "undecided"]
Key = TypeVar("Key", bound=Hashable)

FALSE_ALARMS = 0.05  # the chance that `judge_changes` calls any change real where none is
FEWEST_GAMES = 30  # below this a run's own spread is too poorly known to test against


class Change(Estimate):
    """A difference, its 95% interval, and a verdict that allows for how many were looked at.

    "up" and "down" are real. "slight" is real, but surely too small to notice. "same" is no real change:
    none was found, and any that was missed is too small to notice. "undecided" needs more games.
    """

    verdict: ChangeVerdict

    @property
    def real(self) -> bool:
        return self.verdict in ("up", "down", "slight")


class Pair(NamedTuple):
    before: Estimate
    after: Estimate
    tolerance: float = 0  # the least change that matters


def difference(before: Estimate, after: Estimate) -> Estimate:
    """`after` minus `before`, by Newcombe's method, which keeps the skew of the two intervals."""
    value = after.value - before.value
    return Estimate(
        value=value,
        low=value - math.hypot(after.value - after.low, before.high - before.value),
        high=value + math.hypot(after.high - after.value, before.value - before.low),
    )


def judge_changes(pairs: Mapping[Key, Pair], games: int, families: int = 1) -> dict[Key, Change]:
    """Give each pair's difference its verdict, testing them all together by Holm's method.

    `games` are the fewest behind any estimate. `families` such sets share the chance of a false alarm,
    as they must where the pairs were picked from that many for looking different.
    """
    changes = {key: difference(pair.before, pair.after) for key, pair in pairs.items()}
    if games < FEWEST_GAMES:
        return {key: Change(**dict(change), verdict="undecided") for key, change in changes.items()}
    p_values = {key: _p_value(change) for key, change in changes.items() if change.low or change.high}
    real = set()
    for rank, key in enumerate(sorted(p_values, key=p_values.__getitem__)):
        if p_values[key] > FALSE_ALARMS / families / (len(p_values) - rank):
            break
        real.add(key)
    return {
        key: Change(**dict(change), verdict=_verdict(change, key in real, pairs[key].tolerance))
        for key, change in changes.items()
    }


def _p_value(change: Estimate) -> float:
    reach = change.value - change.low if change.value > 0 else change.high - change.value
    if abs(change.value) < 1e-12:
        return 1
    return math.erfc(z_score() * abs(change.value) / reach / math.sqrt(2)) if reach else 0


def _verdict(change: Estimate, real: bool, tolerance: float) -> ChangeVerdict:
    if max(-change.low, change.high) <= tolerance:
        return "slight" if real else "same"
    return "undecided" if not real else "up" if change.value > 0 else "down"

"""Differences between the figures of independent runs, and which of them are real."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias

from pydantic import ConfigDict

from ..stats.estimates import Estimate, Frozen, z_score
from .model import SEAT_TOLERANCE, Figures

Verdict: TypeAlias = Literal["up", "down", "slight", "same", "undecided"]

FALSE_ALARMS = 0.05  # the chance that `judged` calls any change real where none is
FEWEST_GAMES = 30  # below this a run's own spread is too poorly known to test against
RATE_TOLERANCE = 0.01
LENGTH_TOLERANCE = 0.02  # as a share of the figure itself
LOWER_IS_BETTER = (
    "early_deadlock_rate",
    "seat_gap",
    "colour_gap",
    "deadlock_rate",
    "stuck_turns",
    "tie_rate",
    "discard_rate",
)
HIGHER_IS_BETTER = ("aim_rate", "solo_score")

_BY_SEAT = ("win_share", "score")


class Change(Estimate):
    """A difference, its 95% interval, and a verdict that allows for how many were looked at.

    "up" and "down" are real. "slight" is real, but surely too small to notice. "same" is no real change:
    none was found, and any that was missed is too small to notice. "undecided" needs more games.
    """

    verdict: Verdict

    @property
    def real(self) -> bool:
        return self.verdict in ("up", "down", "slight")


class Changes(Frozen):
    """Has a further field, a Change, for each figure that was measured, under the figure's name."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Change]

    players: int

    @property
    def figures(self) -> dict[str, Change]:
        return self.__pydantic_extra__


class Difference(Changes):
    """One run minus the first, at one player count."""

    run: int  # its place in the list of runs, from 0
    win_share: list[Change]
    score: list[Change]

    @property
    def everything(self) -> list[Change]:
        return [*self.figures.values(), *self.win_share, *self.score]


def is_share(figure: str) -> bool:
    return figure.endswith(("_rate", "_gap", "_share", "_advantage"))


def tolerance(figure: str, value: float) -> float:
    """The least change from `value` that players might notice."""
    if figure.endswith("_rate"):
        return RATE_TOLERANCE
    return SEAT_TOLERANCE if is_share(figure) else LENGTH_TOLERANCE * max(abs(value), 10)


def is_worse(figure: str, change: Change) -> bool:
    """Length and the like are a matter of taste, and never worse."""
    return change.verdict == (
        "up" if figure in LOWER_IS_BETTER else "down" if figure in HIGHER_IS_BETTER else None
    )


def difference(before: Estimate, after: Estimate) -> Estimate:
    """`after` minus `before`, by Newcombe's method, which keeps the skew of the two intervals."""
    value = after.value - before.value
    return Estimate(
        value=value,
        low=value - math.hypot(after.value - after.low, before.high - before.value),
        high=value + math.hypot(after.high - after.value, before.value - before.low),
    )


def widened(estimate: Estimate, comparisons: int) -> Estimate:
    """The interval that holds together with this many others, however they depend on one another."""
    value, factor = estimate.value, z_score(comparisons) / z_score()
    return Estimate(
        value=value,
        low=value - factor * (value - estimate.low),
        high=value + factor * (estimate.high - value),
    )


def _p_value(change: Estimate) -> float:
    reach = change.value - change.low if change.value > 0 else change.high - change.value
    if abs(change.value) < 1e-12:
        return 1
    return math.erfc(z_score() * abs(change.value) / reach / math.sqrt(2)) if reach else 0


def judged(
    changes: Sequence[Estimate], tolerances: Sequence[float], games: int, families: int = 1
) -> list[Change]:
    """Give each change its verdict, testing them all together by Holm's method.

    `games` are the fewest behind any of them. `families` such sets share the chance of a false alarm.
    """
    if games < FEWEST_GAMES:
        return [Change(**dict(change), verdict="undecided") for change in changes]
    tested = [index for index, change in enumerate(changes) if change.low or change.high]
    real = set()
    for rank, index in enumerate(sorted(tested, key=lambda index: _p_value(changes[index]))):
        if _p_value(changes[index]) > FALSE_ALARMS / families / (len(tested) - rank):
            break
        real.add(index)
    return [
        Change(**dict(change), verdict=_verdict(change, index in real, tolerances[index]))
        for index, change in enumerate(changes)
    ]


def _verdict(change: Estimate, real: bool, noticeable: float) -> Verdict:
    if max(-change.low, change.high) <= noticeable:
        return "slight" if real else "same"
    return "undecided" if not real else "up" if change.value > 0 else "down"


def _by_figure_and_seat(figures: Figures) -> dict[tuple[str, int], Estimate]:
    by_seat = {(name, seat): one for name in _BY_SEAT for seat, one in enumerate(getattr(figures, name), 1)}
    return {(name, 0): estimate for name, estimate in figures.estimates().items()} | by_seat


def differences(first: Sequence[Figures], later: Mapping[int, Sequence[Figures]]) -> list[Difference]:
    """Each later run, by its number, minus the first, at every player count that the two share."""
    baselines = {figures.players: figures for figures in first}
    found: dict[tuple[int, int, str, int], tuple[Estimate, float]] = {}
    games = []
    for run, results in later.items():
        for figures in (figures for figures in results if figures.players in baselines):
            games += [figures.games, baselines[figures.players].games]
            before, after = _by_figure_and_seat(baselines[figures.players]), _by_figure_and_seat(figures)
            for key in (key for key in before if key in after):
                noticeable = tolerance(key[0], before[key].value)
                found[run, figures.players, *key] = difference(before[key], after[key]), noticeable
    changes = judged(
        [one for one, _ in found.values()], [least for _, least in found.values()], min(games, default=0)
    )
    fields: dict[tuple[int, int], dict[str, Any]] = {}
    for (run, players, figure, seat), change in zip(found, changes, strict=True):
        own = fields.setdefault((run, players), {"run": run, "players": players})
        own[figure] = [*own.get(figure, []), change] if seat else change
    return [Difference(**fields[key]) for key in sorted(fields)]

"""A sweep's points, and what they show together: which figures move, and which point looks best."""

import math
from collections.abc import Mapping, Sequence
from statistics import median
from typing import Literal, TypeAlias

from ...games.errors import Notice
from ..figures.catalogue import HEADLINES, STANDARDS
from ..figures.conditions import Requirement
from ..figures.differences import Fault, faults_of
from ..figures.model import Figures
from ..figures.verdicts import MOSTLY_TIES
from ..simulation.variations import Value
from ..stats.changes import Pair, judge_changes
from ..stats.estimates import Estimate, Frozen

_LONG_ENOUGH = 0.75  # of the median tiles laid. A game that is over before it can jam is no answer.


class Point(Frozen):
    settings: dict[str, Value]
    results: list[Figures] = []  # one for each player count that can be played
    unplayable: str | None = None  # why none can
    skipped: list[Notice] = []  # why some cannot
    missing: list[int] = []  # those of them that were asked for by name
    counts: list[int] = []  # for each row of the sweep's `deck`
    requirements: list[Requirement] = []

    @property
    def met(self) -> bool:
        """A requirement is not met at a player count that was asked for and cannot be played."""
        return all(requirement.status == "met" and not self.missing for requirement in self.requirements)

    @property
    def ties(self) -> float:
        """The highest tie rate among the player counts at which most games are tied; otherwise 0."""
        return max((one.tie_rate.value for one in self.results if one.judgement.ties == "most"), default=0)


Played: TypeAlias = list[tuple[Point, Figures]]


class PointFigure(Estimate):
    settings: dict[str, Value]


class ClearRange(Frozen):
    """The ends of a figure that surely differs between points, at the player count where that is clearest."""

    players: int  # 0 where the count is itself varied
    lowest: PointFigure
    highest: PointFigure


class BestPoint(Frozen):
    point: int  # its place in `points`, from 0
    by: Literal["score", "jams", "fairness-and-jams"]
    faults: list[Fault]


class SweepFindings(Frozen):
    ranges: dict[str, ClearRange | None]  # for each headline figure that is not 0 everywhere; None if flat
    goal_ranges: dict[str, ClearRange] = {}  # of the goals whose share of all points surely moves
    favourite_moves: list[int]  # the player counts at which points favour different seats
    best: BestPoint | None  # None unless several points were played


def findings_of(points: Sequence[Point], series: Mapping[int, Played]) -> SweepFindings:
    results = [figures for point in points for figures in point.results]
    values = {name: [getattr(one, name).value for one in results if one.tells(name)] for name in HEADLINES}
    # A figure that only a lone point among many has is nothing to compare.
    fewest = min(len(points), len(results), 2)
    shown = [name for name, own in values.items() if any(own) and len(own) >= fewest]
    favoured = {count: {one.judgement.favoured_seat for _, one in played} for count, played in series.items()}
    goals = dict.fromkeys(goal for one in results for goal in one.goal_shares or ())
    shares = {goal: _clear_range("goal_shares", series, goal, len(goals)) for goal in goals}
    return SweepFindings(
        ranges={name: _clear_range(name, series) for name in shown},
        goal_ranges={goal: clear for goal, clear in shares.items() if clear},
        favourite_moves=[count for count, seats in favoured.items() if count and len(seats - {None}) > 1],
        best=_best(points) if sum(bool(point.results) for point in points) > 1 else None,
    )


def _clear_range(name: str, series: Mapping[int, Played], of: str = "", among: int = 1) -> ClearRange | None:
    """The ends were picked from all pairs of points, and a part `of` a figure from `among` so many."""
    ranges, pairs = {}, 0
    for players, played in series.items():
        told = [(point.settings, one.part(name, of)) for point, one in played if one.tells(name)]
        own = [PointFigure(**dict(estimate), settings=settings) for settings, estimate in told if estimate]
        if len(own) > 1:
            own.sort(key=lambda one: one.value)
            ranges[players] = ClearRange(players=players, lowest=own[0], highest=own[-1])
            pairs = max(pairs, among * math.comb(len(own), 2))
    games = min(one.games for played in series.values() for _, one in played)
    changes = judge_changes({at: Pair(one.lowest, one.highest) for at, one in ranges.items()}, games, pairs)
    real = [players for players, change in changes.items() if change.real]
    return ranges[max(real, key=lambda players: changes[players].low)] if real else None


def _best(points: Sequence[Point]) -> BestPoint:
    """A solo game is fair by default, so it goes by its score."""
    played = [point for point in points if point.results]
    contests = [point for point in played if point.results[-1].players > 1]
    least = _LONG_ENOUGH * median(point.results[-1].tiles_laid.value for point in contests or played)
    by_score = not contests and any(point.results[0].score[0].value for point in played)

    def rank(point: Point) -> tuple[bool, bool, float]:
        loss = -point.results[0].score[0].value if by_score else _flaws(point)
        return bool(point.skipped), not point.met, loss

    best = min((one for one in contests or played if one.results[-1].tiles_laid.value >= least), key=rank)
    return BestPoint(
        point=points.index(best),
        by="score" if by_score else "fairness-and-jams" if contests else "jams",
        faults=faults_of(best.results),
    )


def _flaws(point: Point) -> float:
    """Its worst gaps and early jams, with the ties and stuck turns that would hide them."""
    seen = max(sum(getattr(one, n).value for n in STANDARDS if one.tells(n)) for one in point.results)
    unseen = max(one.stuck_share * (one.verdicts.early_deadlocks == "impossible") for one in point.results)
    return seen + unseen + max(point.ties - MOSTLY_TIES, 0)

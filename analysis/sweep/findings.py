"""This module finds what a sweep's points show together: which figures move, and which point is best."""

import math
from collections.abc import Mapping, Sequence

from ..figures.catalogue import CATALOGUE, HEADLINES
from ..figures.differences import Fault, MovedLineChange, differences, faults_of
from ..simulation.variations import Value
from ..stats.changes import Pair, judge_changes
from ..stats.estimates import Estimate, Frozen
from .best import BestPoint, Rematch, best_of
from .points import PointSeries, SweepPoint


class PointFigure(Estimate):
    """This is a figure at the point with these settings."""

    settings: dict[str, Value]


class ClearRange(Frozen):
    """These are the ends of a figure that surely differs between points, where that is clearest."""

    players: int  # 0 where the count is itself varied
    lowest: PointFigure
    highest: PointFigure
    moved_line: MovedLineChange | None = None  # from the lowest to the highest, if "early" differs at the two


class SweepFindings(Frozen):
    """These are the findings over all the points, under the sweep's own bots."""

    # This has each headline figure that is not 0 everywhere, with None if it is flat. It also has any other
    # figure that is better low or high, such as ties, if that moves.
    ranges: dict[str, ClearRange | None]
    goal_ranges: dict[str, ClearRange] = {}  # of the goals whose share of all points surely moves
    favourite_moves: list[int]  # the player counts at which points favour different seats
    common_faults: list[Fault] = []  # those that every point has, with the player counts where all do
    best: BestPoint | None  # None unless several points were played


def findings_of(
    points: Sequence[SweepPoint], series: Mapping[int, PointSeries], rematch: Rematch | None
) -> SweepFindings:
    """Return the findings. `series` holds the points' figures by player count, or under 0 if that varies."""
    results = [figures for point in points for figures in point.results]
    fewest = min(len(points), len(results), 2)  # a figure that only one point of many has cannot be compared
    ranges = {}
    for name in HEADLINES:
        values = [getattr(figures, name).value for figures in results if figures.tells(name)]
        if any(values) and len(values) >= fewest:
            ranges[name] = _clear_range(name, series)
    for name, figure in CATALOGUE.items():
        if figure.at_a_glance and figure.better and results and (clear_range := _clear_range(name, series)):
            ranges[name] = clear_range

    goals = dict.fromkeys(goal for figures in results for goal in figures.goal_shares or ())
    goal_ranges = {goal: _clear_range("goal_shares", series, goal, len(goals)) for goal in goals}
    return SweepFindings(
        ranges=ranges,
        goal_ranges={goal: clear_range for goal, clear_range in goal_ranges.items() if clear_range},
        favourite_moves=[count for count, played in series.items() if count and _favourite_moves(played)],
        common_faults=_common_faults(points),
        best=best_of(points, rematch),
    )


def _common_faults(points: Sequence[SweepPoint]) -> list[Fault]:
    """Return each fault that all the points that were played have at some player count, with those counts."""
    by_point = [
        {(fault.question, fault.verdict): set(fault.players) for fault in faults_of(point.results)}
        for point in points
        if point.results
    ]
    common = []
    for question, verdict in by_point[0] if by_point else ():
        if counts := set.intersection(*(faults.get((question, verdict), set()) for faults in by_point)):
            common.append(Fault(question=question, verdict=verdict, players=sorted(counts), is_new=False))
    return common


def _favourite_moves(played: PointSeries) -> bool:
    """Return whether two of these points surely favour different seats."""
    return len({figures.judgement.favoured_seat for _, figures in played} - {None}) > 1


def _clear_range(
    name: str, series: Mapping[int, PointSeries], part: str = "", parts: int = 1
) -> ClearRange | None:
    """Return the range of a figure, or of one `part` of its `parts`, if its ends really differ.

    The ends were picked from all pairs of points, which therefore share the chance of a false alarm.
    """
    ranges = {}
    most_pairs = 0
    for players, played in series.items():
        estimates = [
            PointFigure(**dict(estimate), settings=point.settings)
            for point, figures in played
            if figures.tells(name) and (estimate := figures.part(name, part))
        ]
        if len(estimates) > 1:
            estimates.sort(key=lambda estimate: estimate.value)
            ranges[players] = ClearRange(players=players, lowest=estimates[0], highest=estimates[-1])
            most_pairs = max(most_pairs, math.comb(len(estimates), 2))
    if not ranges:
        return None
    games = min(figures.games for played in series.values() for _, figures in played)
    # A whole figure that does not move is called flat, so any real move counts. A part must move noticeably.
    tolerance = CATALOGUE[name].noticeable(0) if part else 0
    pairs = {players: Pair(ends.lowest, ends.highest, tolerance) for players, ends in ranges.items()}
    changes = judge_changes(pairs, games, families=parts * most_pairs)
    real_at = [players for players, change in changes.items() if change.is_noticeable]
    if not real_at:
        return None
    clearest = ranges[max(real_at, key=lambda players: changes[players].low)]
    return _with_moved_line(name, clearest, series[clearest.players], most_pairs)


def _with_moved_line(name: str, span: ClearRange, played: PointSeries, among: int) -> ClearRange:
    """Return a figure's range with the change on one line, if its ends draw the line of early jams apart.

    `among` is the number of pairs of points from which the ends were picked.
    """
    highest = next(figures for point, figures in played if point.settings == span.highest.settings)
    lowest = next(figures for point, figures in played if point.settings == span.lowest.settings)
    for difference in differences([lowest], {1: [highest]}, families=among):
        if isinstance(change := difference.figures.get(name), MovedLineChange):
            return span.model_copy(update={"moved_line": change})
    return span

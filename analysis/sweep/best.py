"""This module ranks a sweep's points, and tests whether the first is really better than any other.

A *point* is one combination of settings. The *line* is the number of tiles below which a deadlock is an early
jam. A smaller deck has a lower one, so points are ranked on the lowest line of all.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from ..figures.catalogue import CATALOGUE, STANDARDS
from ..figures.differences import Assessment, Fault, assess, differences, faults_of
from ..figures.model import Figures
from ..figures.verdicts import MOSTLY_TIES
from ..stats.changes import Pair, judge_changes
from ..stats.estimates import Estimate, Frozen
from .points import SweepPoint

Yardstick: TypeAlias = Literal["score", "jams", "fairness-and-jams"]

# A point must lay this share of the tiles that the designer's game does. To end before it jams is no cure.
_LONG_ENOUGH = 0.75


class BestPoint(Frozen):
    """This is the point that did best under the sweep's own bots, which may be luck unless it is `clear`."""

    point: int  # its place in `points`, from 0
    by: Yardstick
    clear: bool  # it is shown to beat every other point
    beats_own: bool  # it is shown to beat the designer's own game
    faults: list[Fault]
    assessment: Assessment | None  # against the designer's own game, if that is another and was played

    @property
    def is_shown(self) -> bool:
        """Return whether it is shown to beat the other points or the designer's own game."""
        return self.clear or self.beats_own


class Rematch(Frozen):
    """In a rematch the point that came first plays again, with its rivals, each on a fresh seed."""

    first: list[Figures]
    original: list[Figures] = []  # the designer's own game, if that is another and has these player counts
    runner_up: list[Figures] = []  # only if the first was clearly ahead of all the others


def is_cut_short(results: Sequence[Figures], original: Sequence[Figures]) -> bool:
    """Return whether at any player count these figures lay far fewer tiles than the `original` game's."""
    usual = {figures.players: figures.tiles_laid.value for figures in original}
    return any(figures.tiles_laid.value < _LONG_ENOUGH * usual.get(figures.players, 0) for figures in results)


def ranking(points: Sequence[SweepPoint]) -> list[int]:
    """Return the places of the points that were played, the best first. Early jams go by one line."""
    yardstick = _yardstick(points)
    full_length = [point for point in points if not point.is_cut_short]
    lines = _lowest_lines([figures for point in full_length for figures in point.results])

    def rank(place: int) -> tuple[tuple[bool, ...], bool, float]:
        point = points[place]
        return _drawbacks(point, yardstick), not point.met, _loss(point.results, yardstick, lines).value

    return sorted((place for place, point in enumerate(points) if point.results), key=rank)


def rivals_of_first(points: Sequence[SweepPoint]) -> list[int]:
    """Return the places of the points that only their figures put behind the first, the nearest first."""
    yardstick = _yardstick(points)
    first, *others = ranking(points)
    return [place for place in others if not _is_ruled_out(points[place], points[first], yardstick)]


def is_first_ahead(points: Sequence[SweepPoint]) -> bool:
    """Return whether the first point really beats each rival, allowing for having been picked from all."""
    places = ranking(points)
    first = points[places[0]].results
    yardstick = _yardstick(points)
    return all(
        _beats(first, points[place].results, yardstick, among=len(places))
        for place in rivals_of_first(points)
    )


def best_of(points: Sequence[SweepPoint], rematch: Rematch | None) -> BestPoint | None:
    """Return the best point, or None unless several were played.

    It is shown to be better than anything only by the `rematch`, whose two tests share the chance of a false
    alarm.
    """
    places = ranking(points)
    if len(places) < 2:
        return None
    yardstick = _yardstick(points)
    is_clear = False
    beats_own = False
    assessment = None
    if rematch and is_first_ahead(points):
        is_clear = not rematch.runner_up or _beats(rematch.first, rematch.runner_up, yardstick, among=2)
    if rematch and rematch.original:
        beats_own = _beats(rematch.first, rematch.original, yardstick, among=2)
        changes = differences(rematch.original, {1: rematch.first})
        assessment = assess(rematch.original, rematch.first, changes)
    return BestPoint(
        point=places[0],
        by=yardstick,
        clear=is_clear,
        beats_own=beats_own,
        faults=faults_of(points[places[0]].results),
        assessment=assessment,
    )


def _counts(results: Sequence[Figures]) -> list[int]:
    return [figures.players for figures in results]


def _yardstick(points: Sequence[SweepPoint]) -> Yardstick:
    """Return what the points are ranked by. A solo game is fair by default, so it goes by its score."""
    results = [figures for point in points for figures in point.results]
    if any(figures.players > 1 for figures in results):
        return "fairness-and-jams"
    return "score" if any(figures.score[0].value for figures in results) else "jams"


def _drawbacks(point: SweepPoint, yardstick: Yardstick) -> tuple[bool, ...]:
    """Return what puts a point behind others whatever its figures, the gravest first."""
    is_alone_among_contests = yardstick == "fairness-and-jams" and max(_counts(point.results)) == 1
    misses_requirement = point.status not in ("met", "screened")
    return is_alone_among_contests, point.is_cut_short, bool(point.skipped), misses_requirement


def _is_ruled_out(point: SweepPoint, best: SweepPoint, yardstick: Yardstick) -> bool:
    """Return whether the point has a drawback that the best lacks. An undecided requirement may be luck."""
    *sure_drawbacks, _ = _drawbacks(point, yardstick)
    *best_drawbacks, best_misses_requirement = _drawbacks(best, yardstick)
    return sure_drawbacks > best_drawbacks or (point.status == "failed" and not best_misses_requirement)


def _lowest_lines(results: Sequence[Figures]) -> dict[int, int]:
    """Return by player count the lowest line that any of these figures has for early jams."""
    lines: dict[int, int] = {}
    for figures in results:
        lines[figures.players] = min(figures.early_limit, lines.get(figures.players, figures.early_limit))
    return lines


def _beats(results: Sequence[Figures], rival: Sequence[Figures], yardstick: Yardstick, among: int) -> bool:
    """Return whether these figures are really better than the rival's, in one of `among` tests.

    They must be so with early jams on each game's own line, and also on the lower of the two.
    """
    figure = CATALOGUE["solo_score" if yardstick == "score" else "early_deadlock_rate"]
    games = min(figures.games for figures in (*results, *rival))
    for lines in ({}, _lowest_lines([*results, *rival])):
        rival_loss = _loss(rival, yardstick, lines)
        pair = Pair(rival_loss, _loss(results, yardstick, lines), figure.noticeable(rival_loss.value))
        if judge_changes({"loss": pair}, games, families=among)["loss"].verdict != "down":
            return False
    return True


def _loss(results: Sequence[Figures], yardstick: Yardstick, lines: Mapping[int, int]) -> Estimate:
    """Return what is to be kept low: minus the score, or the flaws at the worst player count.

    `lines` say by player count where early jams end. At any other count each game has its own line.
    """
    if yardstick == "score":
        score = results[0].score[0]
        return Estimate(value=-score.value, low=-score.high, high=-score.low)
    flaws = [_flaws(figures, lines.get(figures.players, figures.early_limit)) for figures in results]
    # If each count's interval holds, the worst count's flaws lie between the highest of each end.
    return Estimate(
        value=max(flaw.value for flaw in flaws),
        low=max(flaw.low for flaw in flaws),
        high=max(flaw.high for flaw in flaws),
    )


def _flaws(figures: Figures, line: int) -> Estimate:
    """Return the sum of the gaps, the stalls before this line, and any ties and stuck turns hiding them."""
    gaps = [name for name in STANDARDS if CATALOGUE[name].unit == "gap" and figures.tells(name)]
    terms = [figures.stalls_before(line), *(getattr(figures, name) for name in gaps)]
    if figures.judgement.early_deadlocks in ("impossible", "stuck") and figures.turns.value:
        terms.append(figures.stuck_turns.divided(figures.turns.value))
    if figures.judgement.ties == "most":
        terms.append(figures.tie_rate.shifted(-MOSTLY_TIES))
    value = sum(term.value for term in terms)
    # The terms are taken to be independent, so their errors add in quadrature.
    below = math.hypot(*(term.value - term.low for term in terms))
    above = math.hypot(*(term.high - term.value for term in terms))
    return Estimate(value=value, low=value - below, high=value + above)

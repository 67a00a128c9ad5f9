"""This module ranks a sweep's points, and tests whether the first is really better than any other."""

import math
from collections.abc import Sequence
from typing import Literal, TypeAlias

from ..figures.catalogue import CATALOGUE, STANDARDS
from ..figures.differences import Assessment, Fault, assess, differences, faults_of
from ..figures.model import Figures
from ..figures.verdicts import MOSTLY_TIES
from ..stats.changes import Pair, judge_changes
from ..stats.estimates import Estimate, Frozen
from .points import SweepPoint

Yardstick: TypeAlias = Literal["score", "jams", "fairness-and-jams"]

_LONG_ENOUGH = (
    0.75  # of the tiles that the designer's game lays; a game that ends before it can jam is no cure
)


class BestPoint(Frozen):
    """This is the point that did best under the sweep's own bots, which may be luck unless it is `clear`."""

    point: int  # its place in `points`, from 0
    by: Yardstick
    clear: bool  # it is shown to beat every other point
    beats_own: bool  # it is shown to beat the designer's own game
    faults: list[Fault]
    assessment: Assessment | None  # against the designer's own game, if that is another and was played


def is_cut_short(results: Sequence[Figures], original: Sequence[Figures]) -> bool:
    """Return whether at any player count these figures lay far fewer tiles than the `original` game's."""
    usual = {figures.players: figures.tiles_laid.value for figures in original}
    return any(figures.tiles_laid.value < _LONG_ENOUGH * usual.get(figures.players, 0) for figures in results)


def ranking(points: Sequence[SweepPoint]) -> list[int]:
    """Return the places of the points that were played, the best first."""
    yardstick = _yardstick(points)

    def rank(place: int) -> tuple[tuple[bool, ...], bool, float]:
        point = points[place]
        return _drawbacks(point, yardstick), not point.met, _loss(point.results, yardstick).value

    return sorted((place for place, point in enumerate(points) if point.results), key=rank)


def best_of(points: Sequence[SweepPoint], original: Sequence[Figures]) -> BestPoint | None:
    """Return the best point, or None unless several were played. `original` is the designer's own game.

    The best was picked from all the points, so they share the chance of a false alarm in every test of it.
    """
    places = ranking(points)
    if len(places) < 2:
        return None
    yardstick = _yardstick(points)
    best, *others = (points[place] for place in places)

    def beats(results: Sequence[Figures]) -> bool:
        return _has_less_loss(best.results, results, yardstick, among=len(places))

    own_results = [figures for figures in original if figures.players in _counts(best.results)]
    is_comparable = not best.is_own and len(own_results) == len(best.results)
    assessment = None
    if is_comparable:
        changes = differences(own_results, {1: best.results}, families=len(places))
        assessment = assess(own_results, best.results, changes)
    return BestPoint(
        point=places[0],
        by=yardstick,
        clear=all(_is_ruled_out(other, best, yardstick) or beats(other.results) for other in others),
        beats_own=is_comparable and beats(own_results),
        faults=faults_of(best.results),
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


def _has_less_loss(
    results: Sequence[Figures], rival: Sequence[Figures], yardstick: Yardstick, among: int
) -> bool:
    """Return whether figures that were picked from `among` so many are really better than the rival's."""
    rival_loss = _loss(rival, yardstick)
    figure = CATALOGUE["solo_score" if yardstick == "score" else "early_deadlock_rate"]
    pair = Pair(rival_loss, _loss(results, yardstick), figure.noticeable(rival_loss.value))
    games = min(figures.games for figures in (*results, *rival))
    return judge_changes({"loss": pair}, games, families=among)["loss"].verdict == "down"


def _loss(results: Sequence[Figures], yardstick: Yardstick) -> Estimate:
    """Return what is to be kept low: minus the score, or the flaws at the worst player count."""
    if yardstick == "score":
        score = results[0].score[0]
        return Estimate(value=-score.value, low=-score.high, high=-score.low)
    flaws = [_flaws(figures) for figures in results]
    return Estimate(
        value=max(flaw.value for flaw in flaws),
        low=max(flaw.low for flaw in flaws),
        high=max(flaw.high for flaw in flaws),
    )


def _flaws(figures: Figures) -> Estimate:
    """Return the sum of the gaps and early jams, with the ties and stuck turns that would hide them."""
    terms = [getattr(figures, name) for name in STANDARDS if figures.tells(name)]
    if figures.judgement.early_deadlocks in ("impossible", "stuck") and figures.turns.value:
        terms.append(figures.stuck_turns.divided(figures.turns.value))
    if figures.judgement.ties == "most":
        terms.append(figures.tie_rate.shifted(-MOSTLY_TIES))
    value = sum(term.value for term in terms)
    # The terms are taken to be independent, so their errors add in quadrature.
    below = math.hypot(*(term.value - term.low for term in terms))
    above = math.hypot(*(term.high - term.value for term in terms))
    return Estimate(value=value, low=value - below, high=value + above)

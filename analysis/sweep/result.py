"""This module holds what `sweep` finds.

A *point* is one combination of the varied settings (`points.py`).
"""

from typing import Any, Literal

from pydantic import computed_field

from ...games.rules.rule_types import write_players
from ..figures import tables
from ..figures.catalogue import AT_A_GLANCE, CATALOGUE
from ..figures.model import Figures
from ..simulation.variations import Value
from ..study import StudyResult
from .best import Rematch
from .findings import SweepFindings, findings_of
from .points import PointSeries, SweepPoint


class Sweep(StudyResult):
    """This is the result of `sweep`. `summary` has a row for each point and player count."""

    kind: Literal["sweep"] = "sweep"
    vary: dict[str, list[Value]]
    deck: list[dict[str, Any]]  # before any varying
    points: list[SweepPoint]  # the last key changes fastest
    original: list[Figures] = []  # the designer's own game, at those of the points' player counts that it has
    rematch: Rematch | None = None  # the fresh games by which the best point is judged
    is_bot_given: bool = False  # whether `--bot` named the bots, which then decide alone

    @property
    def met(self) -> bool:
        """Return whether every requirement is met wherever it can be judged, and at some point in full."""
        requirements = [requirement for point in self.points for requirement in point.requirements]
        if not requirements:
            return True
        is_met_in_full = any(point.results and point.met for point in self.points)
        return is_met_in_full and all(requirement.status == "met" for requirement in requirements)

    @property
    def has_figures(self) -> bool:
        """Return whether any point was played."""
        return any(point.results for point in self.points)

    @computed_field
    @property
    def findings(self) -> SweepFindings:
        """Return what the points show together."""
        return findings_of(self.points, self.series, self.rematch)

    @property
    def tabled(self) -> list[str]:
        """Return the figures for a table of the points."""
        results = [figures for point in self.points for figures in point.results]
        extras = [name for name in AT_A_GLANCE if any(figures.tells(name) for figures in results)]
        shown = {*self.findings.ranges, *extras}
        return [name for name in CATALOGUE if name in shown]

    @property
    def series(self) -> dict[int, PointSeries]:
        """Return the figures at each player count. Where the count is itself varied they are all under 0."""
        series: dict[int, PointSeries] = {}
        for point in self.points:
            for figures in point.results:
                players = 0 if "players" in self.vary else figures.players
                series.setdefault(players, []).append((point, figures))
        return dict(sorted(series.items()))

    @property
    def next_step(self) -> Literal["suggest", "check-best", "play-more"] | None:
        """Return what the designer should do next, if anything."""
        best = self.findings.best
        if self.partial or not best:
            return None
        point = self.points[best.point]
        has_fault = bool(best.faults) or any(conclusion.is_wanting for conclusion in point.conclusions)
        # `suggest` judges seats among equal players, and refuses different bots in the seats.
        has_equal_players = len(set(point.results[0].bots)) == 1
        if has_fault and has_equal_players:
            return "suggest"
        if not best.is_shown:
            return "play-more"
        return None if point.is_own else "check-best"

    def rows(self) -> tables.Records:
        """Yield the rows of summary.csv, with columns for the settings and each figure."""
        for point in self.points:
            for figures in point.results:
                yield _row(point, figures)
            if point.unplayable:
                yield {**point.settings, "unplayable": point.unplayable}

    @property
    def counts(self) -> tables.Frame:
        """Return a row for each point and row of the deck list, with the copies that were played."""
        return tables.frame(
            {**point.settings, "row": row["name"], "copies": count}
            for point in self.points
            # A point that cannot be played has no counts, and so gets no rows.
            for row, count in zip(self.deck, point.counts, strict=False)
        )


def _row(point: SweepPoint, figures: Figures) -> dict[str, Any]:
    """Return the row of summary.csv for a point at one player count."""
    row = {
        **point.settings,
        "players": figures.players,
        "tiles": point.tiles,
        "bots": figures.bot,
        "games": figures.games,
        "best_seat": figures.best_seat,
    }
    for requirement in point.requirements:
        if requirement.players == figures.players:
            row[requirement.text] = requirement.status
    row |= tables.wide(figures.estimates().items())
    row |= tables.wide((f"win_share_{seat}", share) for seat, share in enumerate(figures.win_share, 1))
    row |= tables.wide((f"goals.{name}", points) for name, points in figures.goals.items())
    if point.missing:
        row["missing_players"] = write_players(tuple(point.missing))
    return row

"""What `sweep` finds."""

from typing import Any, Literal

from pydantic import computed_field

from ...games.rules.rule_types import write_players
from ..figures import tables
from ..figures.catalogue import AT_A_GLANCE, CATALOGUE
from ..simulation.variations import Value
from ..study import StudyResult
from .findings import Played, Point, SweepFindings, findings_of


class Sweep(StudyResult):
    """`summary` has a row for each point and player count, and columns for the settings and each figure."""

    kind: Literal["sweep"] = "sweep"
    vary: dict[str, list[Value]]
    deck: list[dict[str, Any]]  # before any varying
    points: list[Point]  # the last key changes fastest

    @property
    def met(self) -> bool:
        """Whether every requirement is met wherever it can be judged, and at some point in full."""
        judged = [requirement for point in self.points for requirement in point.requirements]
        is_whole = any(point.results and point.met for point in self.points)
        return not judged or (is_whole and all(requirement.status == "met" for requirement in judged))

    @property
    def has_figures(self) -> bool:
        return any(point.results for point in self.points)

    @computed_field
    @property
    def findings(self) -> SweepFindings:
        return findings_of(self.points, self.series)

    @property
    def tabled(self) -> list[str]:
        """The figures for a table of the points."""
        results = [figures for point in self.points for figures in point.results]
        extras = [name for name in AT_A_GLANCE if any(figures.tells(name) for figures in results)]
        shown = {*self.findings.ranges, *extras}
        return [name for name in CATALOGUE if name in shown]

    @property
    def series(self) -> dict[int, Played]:
        """The figures at each player count. Where the count is itself varied they are all under 0."""
        series: dict[int, Played] = {}
        for point in self.points:
            for figures in point.results:
                players = 0 if "players" in self.vary else figures.players
                series.setdefault(players, []).append((point, figures))
        return dict(sorted(series.items()))

    def rows(self) -> tables.Records:
        for point in self.points:
            for figures in point.results:
                shares = ((f"win_share_{seat}", share) for seat, share in enumerate(figures.win_share, 1))
                goals = ((f"goals.{name}", points) for name, points in figures.goals.items())
                judged = (one for one in point.requirements if one.players == figures.players)
                yield {
                    **point.settings,
                    "players": figures.players,
                    "tiles": sum(point.counts),
                    "bots": figures.bot,
                    "games": figures.games,
                    "best_seat": figures.best_seat,
                    **{requirement.text: requirement.status for requirement in judged},
                    **tables.wide([*figures.estimates().items(), *shares, *goals]),
                    **({"missing_players": write_players(tuple(point.missing))} if point.missing else {}),
                }
            if point.unplayable:
                yield {**point.settings, "unplayable": point.unplayable}

    @property
    def counts(self) -> tables.Frame:
        """A row for each point and row of the deck list, with the copies that were played."""
        return tables.frame(
            {**point.settings, "row": row["name"], "copies": count}
            for point in self.points
            for row, count in zip(self.deck, point.counts, strict=False)
        )

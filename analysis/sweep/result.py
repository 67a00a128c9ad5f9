"""What `sweep` finds."""

from typing import TYPE_CHECKING, Any, Literal

from ...games.errors import Notice
from ...games.rules import write_players
from ..figures import tables
from ..figures.conditions import Requirement
from ..figures.model import Figures
from ..simulation.variations import Value
from ..stats.estimates import Frozen
from ..study import Finding

if TYPE_CHECKING:
    from pandas import DataFrame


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


class Sweep(Finding):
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
    def has_answer(self) -> bool:
        return any(point.results for point in self.points)

    def rows(self) -> tables.Rows:
        for point in self.points:
            for figures in point.results:
                shares = ((f"win_share_{seat}", share) for seat, share in enumerate(figures.win_share, 1))
                judged = (one for one in point.requirements if one.players == figures.players)
                yield {
                    **point.settings,
                    "players": figures.players,
                    "tiles": sum(point.counts),
                    "bots": tables.bots_label(figures.bots),
                    "games": figures.games,
                    "best_seat": figures.best_seat,
                    **{requirement.text: requirement.status for requirement in judged},
                    **tables.wide([*figures.estimates().items(), *shares]),
                    **({"missing_players": write_players(tuple(point.missing))} if point.missing else {}),
                }
            if point.unplayable:
                yield {**point.settings, "unplayable": point.unplayable}

    @property
    def counts(self) -> "DataFrame":
        """A row for each point and row of the deck list, with the copies that were played."""
        return tables.frame(
            {**point.settings, "row": row["name"], "copies": count}
            for point in self.points
            for row, count in zip(self.deck, point.counts, strict=False)
        )

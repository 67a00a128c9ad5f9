"""What `compare` finds."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from ..figures import tables
from ..figures.differences import Change, Difference
from ..run.result import Result
from ..stats.estimates import Estimate, Frozen
from ..study import Finding
from .edits import RuleEdit, TileEdit

if TYPE_CHECKING:
    from pandas import DataFrame


class Edits(Frozen):
    """How one run's game differs from the first's."""

    run: int
    tiles: list[TileEdit]
    rules: list[RuleEdit]


class Comparison(Finding):
    """`summary` has a row for each later run, player count and figure."""

    kind: Literal["compare"] = "compare"
    labels: list[str]  # a different one for each run
    runs: list[Result]
    edits: list[Edits]
    differences: list[Difference]

    @property
    def met(self) -> bool:
        """Whether every run but the first, which is only the yardstick, meets its requirements."""
        return all(run.met for run in self.runs[1:])

    def rows(self) -> tables.Rows:
        for found in self.differences:
            place = {"run": found.run, "label": self.labels[found.run], "players": found.players}
            for row in difference_rows(self.runs[0], self.runs[found.run], found):
                yield place | row

    @property
    def tiles(self) -> "DataFrame":
        """A row for each later run and design whose copies differ from the first run's."""
        rows = (
            {"run": edits.run, "design": tile.name, "before": tile.before, "after": tile.after}
            for edits in self.edits
            for tile in edits.tiles
        )
        return tables.frame(rows, ("run", "design", "before", "after"))


def side_by_side(
    first: Result, later: Result, found: Difference
) -> Iterator[tuple[str, int, Estimate, Estimate, Change]]:
    """Each figure, the seat that it is of or else 0, its estimate in the two runs, and the change."""
    before, after = first[found.players], later[found.players]
    for name, change in found.figures.items():
        yield name, 0, getattr(before, name), getattr(after, name), change
    for name in ("win_share", "score"):
        for seat, change in enumerate(getattr(found, name)):
            yield name, seat + 1, getattr(before, name)[seat], getattr(after, name)[seat], change


def difference_rows(first: Result, later: Result, found: Difference) -> tables.Rows:
    for figure, seat, before, after, change in side_by_side(first, later, found):
        estimates = tables.wide([("before", before), ("after", after), ("change", change)])
        yield {"figure": figure, "of": f"seat {seat}" if seat else "", **estimates, "verdict": change.verdict}

"""What `compare` finds."""

from typing import Literal

from pydantic import computed_field

from ..edits import Edits
from ..figures import tables
from ..figures.differences import Assessment, Difference, assess, difference_rows
from ..run.result import Result
from ..study import StudyResult


class Comparison(StudyResult):
    """`summary` has a row for each later run, player count and figure."""

    kind: Literal["compare"] = "compare"
    labels: list[str]  # a different one for each run
    runs: list[Result]
    edits: list[Edits]
    differences: list[Difference]

    @computed_field
    @property
    def assessments(self) -> list[Assessment]:
        """One for each run after the first."""
        first = self.runs[0].results
        return [
            assess(first, later.results, [one for one in self.differences if one.run == run])
            for run, later in enumerate(self.runs[1:], 1)
        ]

    @property
    def met(self) -> bool:
        """Whether every run but the first, which is only the yardstick, meets its requirements."""
        return all(run.met for run in self.runs[1:])

    def rows(self) -> tables.Records:
        for found in self.differences:
            place = {"run": found.run, "label": self.labels[found.run], "players": found.players}
            before, after = self.runs[0][found.players], self.runs[found.run][found.players]
            yield from (place | row for row in difference_rows(before, after, found))

    @property
    def tiles(self) -> tables.Frame:
        """A row for each later run and design whose copies differ from the first run's."""
        rows = (
            {"run": edits.run, "design": tile.name, "before": tile.before, "after": tile.after}
            for edits in self.edits
            for tile in edits.tiles
        )
        return tables.frame(rows, ("run", "design", "before", "after"))

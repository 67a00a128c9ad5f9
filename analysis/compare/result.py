"""This module holds what `compare` finds.

A run's *own bots* played it first, and others, such as the skilled bot, may have *joined* them. A
*difference* is a later run's figures minus the first run's, at one player count. An *assessment* sums those
up as gains, losses and faults (`figures/differences.py`).
"""

from typing import Literal

from pydantic import computed_field

from ..edits import Edits
from ..figures import tables
from ..figures.differences import Assessment, Difference, assess, difference_rows
from ..run.result import Result
from ..study import StudyResult


class Comparison(StudyResult):
    """This is the result of `compare`. `summary` has a row for each later run, player count and figure."""

    kind: Literal["compare"] = "compare"
    labels: list[str]  # a different one for each run
    runs: list[Result]
    # How the tiles and rules of each later run differ from the first run's.
    edits: list[Edits]
    differences: list[Difference]  # under each run's own bots
    other_differences: dict[str, list[Difference]] = {}  # under each bot that joined those

    @computed_field
    @property
    def assessments(self) -> list[Assessment]:
        """Return what each run after the first did, under its own bots."""
        first = self.runs[0].results
        return [
            assess(first, later.results, _of_run(self.differences, run))
            for run, later in enumerate(self.runs[1:], 1)
        ]

    def other_assessments(self, run: int) -> dict[str, Assessment]:
        """Return what the run at this place in `runs` did under each bot that joined its own."""
        assessments = {}
        for bot, differences in self.other_differences.items():
            if own_differences := _of_run(differences, run):
                first = list(self.runs[0].under(bot).values())
                later = list(self.runs[run].under(bot).values())
                assessments[bot] = assess(first, later, own_differences)
        return assessments

    @property
    def met(self) -> bool:
        """Return whether every run but the first, which is only the yardstick, meets its requirements."""
        return all(run.met for run in self.runs[1:])

    def rows(self) -> tables.Records:
        """Yield the rows of summary.csv."""
        for difference in self.differences:
            place = {
                "run": difference.run,
                "label": self.labels[difference.run],
                "players": difference.players,
            }
            before = self.runs[0][difference.players]
            after = self.runs[difference.run][difference.players]
            yield from (place | row for row in difference_rows(before, after, difference))

    @property
    def tiles(self) -> tables.Frame:
        """Return a row for each later run and design whose copies differ from the first run's."""
        rows = (
            {"run": edits.run, "design": tile.name, "before": tile.before, "after": tile.after}
            for edits in self.edits
            for tile in edits.tiles
        )
        return tables.frame(rows, ("run", "design", "before", "after"))


def _of_run(differences: list[Difference], run: int) -> list[Difference]:
    return [difference for difference in differences if difference.run == run]

"""What `sensitivity` finds."""

from typing import Literal

from pydantic import computed_field

from ..figures import tables
from ..figures.catalogue import CATALOGUE
from ..figures.differences import Changes, worth_of
from ..run.result import Result
from ..study import StudyResult


class Effect(Changes):
    """What a design does: the deck as it is, minus the deck with other tiles in place of all its copies."""

    name: str
    copies: int  # without the opening tile


class Swap(Changes):
    """Replacing one `remove` with one `add`, measured on games that played no part in choosing it."""

    remove: str
    add: str
    helps: str  # the figure that it was chosen to lower

    @computed_field
    @property
    def confirmed(self) -> bool:
        change = self.figures[self.helps]
        return change.real and change.value < 0

    @computed_field
    @property
    def costs(self) -> list[str]:
        """The figures that it makes worse."""
        return [name for name, change in self.figures.items() if worth_of(name, change) == "worse"]


class Sensitivity(StudyResult):
    """`summary` has a row for each design and player count, and columns for the change in each figure."""

    kind: Literal["sensitivity"] = "sensitivity"
    baseline: Result  # the deck as it is
    games: int  # for each deck without a design
    by: str | None  # the figure that ranks the designs; None for whichever each moves most
    designs: list[Effect]  # the largest effect first
    swaps: list[Swap]

    @property
    def has_figures(self) -> bool:
        return self.baseline.has_figures

    @property
    def moved(self) -> list[str]:
        """The figures that rank designs or make headlines, if any design seems to move them."""
        names = [name for name, figure in CATALOGUE.items() if figure.ranks_designs or figure.headline]
        names.sort(key=lambda name: CATALOGUE[name].unit != "share")
        seen = {name for one in self.designs for name, change in one.figures.items() if change.value}
        return [name for name in dict.fromkeys([self.by or "", *names]) if name in seen]

    def rows(self) -> tables.Records:
        for effect in self.designs:
            place = {"design": effect.name, "copies": effect.copies, "players": effect.players}
            yield place | tables.wide(effect.figures.items())

    @property
    def helpful_swaps(self) -> tables.Frame:
        """A row for each swap that fresh games confirmed, and columns for the change in each figure."""
        return tables.frame(tables.wide(swap) for swap in self.swaps if swap.confirmed)

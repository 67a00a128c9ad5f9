"""What `sensitivity` finds."""

from typing import TYPE_CHECKING, Literal

from ..figures import tables
from ..figures.differences import Changes
from ..run.result import Result
from ..study import Finding

if TYPE_CHECKING:
    from pandas import DataFrame


class Effect(Changes):
    """What a design does: the deck as it is, minus the deck with other tiles in place of all its copies."""

    name: str
    copies: int  # without the opening tile


class Swap(Changes):
    """Replacing one `remove` with one `add`, measured on games that played no part in choosing it."""

    remove: str
    add: str
    helps: str  # the figure that it was chosen to lower

    @property
    def confirmed(self) -> bool:
        change = self.figures[self.helps]
        return change.real and change.value < 0


class Sensitivity(Finding):
    """`summary` has a row for each design and player count, and columns for the change in each figure."""

    kind: Literal["sensitivity"] = "sensitivity"
    baseline: Result  # the deck as it is
    games: int  # for each deck without a design
    by: str | None  # the figure that ranks the designs; None for whichever each moves most
    designs: list[Effect]  # the largest effect first
    swaps: list[Swap]

    def rows(self) -> tables.Rows:
        for effect in self.designs:
            place = {"design": effect.name, "copies": effect.copies, "players": effect.players}
            yield place | tables.wide(effect.figures.items())

    @property
    def helpful_swaps(self) -> "DataFrame":
        """A row for each swap that fresh games confirmed, and columns for the change in each figure."""
        return tables.frame(tables.wide(swap) for swap in self.swaps if swap.confirmed)

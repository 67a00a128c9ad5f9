"""What `ladder` finds."""

from typing import TYPE_CHECKING, Literal

from ..figures import tables
from ..stats.estimates import Estimate, Frozen
from ..study import Finding

if TYPE_CHECKING:
    from pandas import DataFrame


class Match(Frozen):
    """One `bot`, in each seat in turn, with `against` in all the others."""

    players: int
    bot: str
    against: str
    games: int  # all seats together
    win_share: Estimate
    by_seat: list[Estimate]  # its win share from each seat


class Standing(Frozen):
    """How much skill matters at one player count. An edge is a win share minus a fair one."""

    players: int
    bot: str  # the strongest that met the weakest
    against: str
    skill_edge: Estimate
    skill_share: Estimate  # of the wins that luck would give to others, the part that `bot` takes
    equal_bot: str  # played every seat, to find what a seat is worth
    best_seat: int
    seat_edge: Estimate
    matters_more: Literal["skill", "seat", "undecided"]


class Solo(Frozen):
    """A bot on its own, where there is nobody to beat."""

    bot: str
    games: int
    score: Estimate
    aim_rate: Estimate | None


class Ladder(Finding):
    """`summary` has a row for each match, and for each bot that played alone."""

    kind: Literal["ladder"] = "ladder"
    bots: list[str]  # the weakest first
    matches: list[Match]
    standings: list[Standing]
    solos: list[Solo]

    def rows(self) -> tables.Rows:
        for match in self.matches:
            yield tables.wide((name, value) for name, value in match if name != "by_seat")
        for solo in self.solos:
            yield {"players": 1, **tables.wide((name, value) for name, value in solo if value is not None)}

    @property
    def skill(self) -> "DataFrame":
        """A row for each player count: skill against luck, and against the seat."""
        return tables.frame(map(tables.wide, self.standings))

"""This module holds one point of a sweep: its settings, and what its games showed.

The sweep's *own bots* play every point. The *skilled bot* is the one that a match of bots picks to stand for
good players (`skill/choosing.py`). It plays only the promising points, and the rest stay *screened*.
"""

from typing import TypeAlias

from ...games.errors import Notice
from ..figures.conclusions import Conclusion
from ..figures.conditions import Requirement, overall_status
from ..figures.model import Figures
from ..simulation.variations import Value
from ..skill.matches import SkillMatch
from ..skill.screening import passes_screen
from ..stats.estimates import Frozen


class SweepPoint(Frozen):
    """A point is one combination of the settings."""

    settings: dict[str, Value]
    results: list[Figures] = []  # under the sweep's own bots, for each player count that can be played
    unplayable: str | None = None  # why none can
    skipped: list[Notice] = []  # why some cannot
    missing: list[int] = []  # those of them that were asked for by name
    counts: list[int] = []  # for each row of the sweep's `deck`
    printed_copies: int = 0  # how much of those counts is of rows that a board prints
    is_own: bool = False  # its settings are those that the designer's game has already
    is_cut_short: bool = False  # it lays far fewer tiles than the designer's game
    # These are as in a run's result.
    requirements: list[Requirement] = []
    # All the bots' joint verdict on the seats, the colours and early jams, at each player count.
    conclusions: list[Conclusion] = []
    # The figures under bots other than the sweep's own.
    bot_checks: list[Figures] = []
    # The matches between bots, which measure skill and pick the skilled bot.
    skill: list[SkillMatch] = []
    # The skilled bot's name, by player count.
    skilled_bots: dict[int, str] = {}
    # The player counts at which the skilled bot is needed and has not finished playing.
    awaits_skill: list[int] = []

    @property
    def tiles(self) -> int:
        """The deck's tiles, as the setting `size` counts them."""
        return sum(self.counts) - self.printed_copies

    @property
    def met(self) -> bool:
        """Return whether every requirement is met. None is, if a player count asked for cannot be played."""
        return all(requirement.status == "met" and not self.missing for requirement in self.requirements)

    @property
    def status(self) -> str:
        """Return how the requirements stand where it can be played: "screened" if only skill is lacking."""
        status = overall_status(self.requirements)
        return "screened" if status != "met" and passes_screen(self.requirements) else status

    @property
    def ties(self) -> float:
        """Return the highest tie rate among the player counts at which most games are tied, or else 0."""
        rates = [figures.tie_rate.value for figures in self.results if figures.judgement.ties == "most"]
        return max(rates, default=0)

    def by_bot(self, players: int) -> list[Figures]:
        """Return the figures for one player count under the sweep's own bots, and then under each other."""
        return [figures for figures in (*self.results, *self.bot_checks) if figures.players == players]


PointSeries: TypeAlias = list[tuple[SweepPoint, Figures]]  # each point's figures at one player count

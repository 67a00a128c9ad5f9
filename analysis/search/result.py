"""This module holds a change that a search found, and what it did in games that had no part in finding it.

A *standard* is the product's own limit on a figure. A *shift* is a figure that moved by enough to notice, and
its *worth* says whether for the better (`figures/differences.py`).
"""

from pydantic import AliasChoices, Field

from ..edits import RuleEdit, TileEdit
from ..figures.catalogue import STANDARDS
from ..figures.differences import Assessment, Shift
from ..simulation.variations import Value
from ..stats.estimates import Frozen


class TriedChange(Frozen):
    """A change was played on a fresh seed, beside as many games of the designer's own game."""

    settings: dict[str, Value]  # as `--set` takes them, or like "players.2-3.hand" for some player counts
    parameters: dict[str, Value]  # those of the settings that are parameters
    swaps: int  # tiles replaced, from the deck that the settings alone give
    tiles: int
    edits: list[TileEdit]  # from the designer's deck
    rule_sheet: list[RuleEdit]
    assessments: dict[str, Assessment]  # by bot
    # Some figure really moved towards its target, and none away. A remedy of format 1 has only `helps`.
    is_nearer: bool = Field(False, validation_alias=AliasChoices("is_nearer", "helps"))

    @property
    def is_clear_gain(self) -> bool:
        """Return whether it comes nearer, and under no bot harms a figure with a standard or adds a fault."""
        losses = [shift for name in STANDARDS for shift in self._shifts_of(name) if shift.worth != "better"]
        return self.is_nearer and not losses and not self._adds_fault

    @property
    def is_trade_off(self) -> bool:
        """Return whether it brings one figure within its standard, at a cost to another but no new fault."""
        return not (self.is_clear_gain or self._adds_fault) and any(map(self._brings_within_limit, STANDARDS))

    @property
    def _adds_fault(self) -> bool:
        return any(fault.is_new for assessment in self.assessments.values() for fault in assessment.faults)

    def _brings_within_limit(self, name: str) -> bool:
        """Return whether a figure really fell past its limit where it moved most, and rose under no bot."""
        shifts = self._shifts_of(name)
        limit = STANDARDS[name].limit
        crosses_limit = any(shift.after.value < limit < shift.before.value for shift in shifts)
        return crosses_limit and all(shift.worth == "better" for shift in shifts)

    def _shifts_of(self, name: str) -> list[Shift]:
        """Return the gains and losses in one figure, under all the bots."""
        shifts = (shift for assessment in self.assessments.values() for shift in assessment.shifts)
        return [shift for shift in shifts if shift.figure == name and shift.worth != "neutral"]

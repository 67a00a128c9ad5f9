"""This module holds what `sensitivity` finds.

A *design* is all the rows of the deck list that play alike. A change is *real* if it is statistically
significant, allowing for the number of tests. An *assessment* sums up one bot's games with and without a swap
(`figures/differences.py`).
"""

from typing import Literal

from pydantic import computed_field

from ..figures import tables
from ..figures.catalogue import CATALOGUE
from ..figures.differences import Assessment, Changes, worth_of
from ..run.result import Result
from ..stats.changes import Pair, judge_changes
from ..study import StudyResult

_MOST_NAMED_SWAPS = 4


class DesignEffect(Changes):
    """A design's effect is the deck as it is, minus the deck with other tiles in place of all its copies."""

    name: str
    copies: int  # without the opening tile


class Swap(Changes):
    """A swap replaces one `remove` with one `add`. Its games played no part in choosing it.

    Its own figures are the changes under the study's bots.
    """

    remove: str
    add: str
    helps: str  # the figure that it was chosen to lower
    is_nearer: bool | None = None  # as a `TriedChange` is; None in a result of the first release
    assessments: dict[str, Assessment] = {}  # by bot

    @computed_field
    @property
    def confirmed(self) -> bool:
        """Return whether it really lowers the figure that it was chosen for, and raises it under no bot."""
        if self.is_nearer is None:
            return self.figures[self.helps].verdict == "down"
        return self.is_nearer

    @computed_field
    @property
    def costs(self) -> list[str]:
        """Return the figures that it makes worse, under any bot."""
        own_costs = [name for name, change in self.figures.items() if worth_of(name, change) == "worse"]
        all_costs = [shift.figure for assessment in self.assessments.values() for shift in assessment.worse]
        return list(dict.fromkeys([*own_costs, *all_costs]))

    @property
    def is_free(self) -> bool:
        """Return whether its games were enough to rule out any cost or new fault."""
        return not self.costs and not any(
            assessment.possible_harm or any(fault.is_new for fault in assessment.faults)
            for assessment in self.assessments.values()
        )


class Sensitivity(StudyResult):
    """This is the result of `sensitivity`. `summary` has a row for each design and player count."""

    kind: Literal["sensitivity"] = "sensitivity"
    baseline: Result  # the deck as it is
    games: int  # for each deck without a design
    by: str | None  # the figure that ranks the designs; None for whichever each moves most
    designs: list[DesignEffect]  # the largest effect first
    swaps: list[Swap]

    @property
    def has_figures(self) -> bool:
        """Return whether the deck as it is was played at all."""
        return self.baseline.has_figures

    @property
    def moved(self) -> list[str]:
        """Return the figures that rank designs or make headlines, if any design seems to move them."""
        names = [name for name, figure in CATALOGUE.items() if figure.ranks_designs or figure.headline]
        names.sort(key=lambda name: CATALOGUE[name].unit != "share")  # rates, such as jams, come first
        if self.by:
            names.insert(0, self.by)
        moved = {name for effect in self.designs for name, change in effect.figures.items() if change.value}
        return [name for name in dict.fromkeys(names) if name in moved]

    @property
    def best_swaps(self) -> list[Swap]:
        """Return a few different confirmed swaps, each the best for some figure and player count.

        Those that more bots have tried come first, and then the largest gain.
        """
        confirmed = [swap for swap in self.swaps if swap.confirmed]
        # A swap is meant to lower its figure, so the largest gain is the most negative change.
        confirmed.sort(key=lambda swap: (-len(swap.assessments), swap.figures[swap.helps].value))
        by_purpose: dict[tuple[str, int], Swap] = {}
        for swap in confirmed:
            by_purpose.setdefault((swap.helps, swap.players), swap)
        by_tiles: dict[tuple[str, str], Swap] = {}
        for swap in by_purpose.values():
            by_tiles.setdefault((swap.remove, swap.add), swap)
        return list(by_tiles.values())[:_MOST_NAMED_SWAPS]

    def is_notable(self, effect: DesignEffect, name: str) -> bool:
        """Return whether a design really moves the figure of this name, by what may be enough to notice."""
        change = effect.figures.get(name)
        if not (change and change.real):
            return False
        as_it_is = self.baseline[effect.players].estimates()[name]
        return max(-change.low, change.high) > CATALOGUE[name].noticeable(as_it_is.value)

    def extreme(self, name: str, verdict: Literal["up", "down"]) -> DesignEffect | None:
        """Return the design that really raises, or lowers, the figure of this name most, if any does."""
        movers = [
            effect
            for effect in self.designs
            if self.is_notable(effect, name) and effect.figures[name].verdict == verdict
        ]
        return max(movers, key=lambda effect: abs(effect.figures[name].value), default=None)

    def rivals_of(self, effect: DesignEffect, name: str) -> list[DesignEffect]:
        """Return the other designs that are not shown to move a figure less than this `extreme` one does.

        It was picked from all the designs at its player count, which share the chance of a false alarm.
        """
        own = effect.figures[name]
        others = [
            other for other in self.designs if other.players == effect.players and other.name != effect.name
        ]
        rivals = []
        for other in others:
            pair = Pair(other.figures[name], own)
            lead = judge_changes({name: pair}, self.games, families=len(others))[name]
            if lead.verdict != own.verdict:
                rivals.append(other)
        return rivals

    @property
    def next_step(self) -> Literal["suggest"] | None:
        """Return what the designer should do next, if anything."""
        return "suggest" if self.baseline.is_wanting and not self.partial else None

    def rows(self) -> tables.Records:
        """Yield the rows of summary.csv, with columns for the change in each figure."""
        for effect in self.designs:
            place = {"design": effect.name, "copies": effect.copies, "players": effect.players}
            yield place | tables.wide(effect.figures.items())

    @property
    def helpful_swaps(self) -> tables.Frame:
        """Return a row for each swap that fresh games confirmed, with columns for each figure's change."""
        return tables.frame(
            {"players": swap.players, "remove": swap.remove, "add": swap.add, "helps": swap.helps}
            | tables.wide(swap.figures.items())
            for swap in self.swaps
            if swap.confirmed
        )

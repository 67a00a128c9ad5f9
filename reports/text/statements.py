"""What reports are made of, on a page and in the terminal alike: labelled statements, and tables."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from ...analysis.figures.catalogue import CATALOGUE
from ...analysis.figures.conditions import Requirement
from ...analysis.stats.estimates import Estimate
from .numbers import counted, ends, figure, with_players

Tone: TypeAlias = Literal["good", "bad", "unsure", "plain"]

# For verdicts, the statuses of requirements, and the worth of changes. Any other word is plain.
_TONES: dict[Tone, tuple[str, ...]] = {
    "good": ("fair", "rare", "impossible", "met", "better"),
    "bad": ("unfair", "common", "stuck", "failed", "worse"),
    "unsure": ("undecided", "tied", "by-ties"),
}


class Statement(NamedTuple):
    label: str  # at most 11 letters
    text: str
    tone: Tone = "plain"
    command: Sequence[str] = ()  # the words after `tilebalance`
    opens: bool = False  # it begins a part of the report


class Cell(NamedTuple):
    text: str
    tone: Tone


class TextTable(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]


def tone_of(word: str | None) -> Tone:
    return next((tone for tone, words in _TONES.items() if word in words), "plain")


def column_heading(name: str, change: bool = False) -> str:
    """For a table in the terminal, whose cells have no room for a unit."""
    unit = CATALOGUE[name].unit
    return CATALOGUE[name].label + "\n% points" * (unit == "gap" or (change and unit == "share"))


def cell(name: str, estimate: Estimate | None, change: bool = False) -> str:
    return figure(name, estimate, change).number if estimate else ""


def requirement_statements(requirements: Sequence[Requirement], of: str = "") -> Iterator[Statement]:
    """One for all the player counts at which a requirement is met, and one for each of the others."""
    for text in dict.fromkeys(one.text for one in requirements):
        judged = [one for one in requirements if one.text == text]
        if met := sorted((one for one in judged if one.status == "met"), key=lambda one: one.estimate.value):
            found = [figure(one.figure, one.estimate) for one in met]
            values = ends(one.number for one in found) + found[-1].noun
            where = with_players(one.players for one in met)
            yield Statement("Met", f"{of}{text} {where}: {values}.", "good")
        for one in (one for one in judged if one.status != "met"):
            words = f"{of}{text} {with_players([one.players])}: {figure(one.figure, one.estimate)}"
            yield Statement(one.status.capitalize(), f"{words}{_outlook(one)}.", tone_of(one.status))


def _outlook(requirement: Requirement) -> str:
    if requirement.games_needed:
        return f"; about {counted(requirement.games_needed, 'game')} should settle it"
    return "; too near the limit for more games to settle" * (requirement.status == "undecided")

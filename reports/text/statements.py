"""What reports are made of, on a page and in the terminal alike: labelled statements, and tables."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from ...analysis.figures.catalogue import CATALOGUE
from ...analysis.figures.conditions import Condition, Requirement
from ...analysis.stats.estimates import Estimate
from .numbers import counted, ends, figure, with_players

Tone: TypeAlias = Literal["good", "bad", "unsure", "plain"]

# For verdicts, the statuses of requirements, and the worth of changes. Any other word is plain.
_TONES: dict[Tone, tuple[str, ...]] = {
    "good": ("fair", "rare", "impossible", "met", "better"),
    "bad": ("unfair", "common", "stuck", "failed", "worse"),
    "unsure": ("undecided", "tied", "by-ties", "depends-on-play"),
}


class Statement(NamedTuple):
    label: str  # at most 11 letters
    text: str
    tone: Tone = "plain"
    command: Sequence[str] = ()  # the words after `tilebalance`
    opens: bool = False  # it begins a part of the report
    code: str = ""  # the same as it is typed, which only the terminal adds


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
    if unit == "gap" or (change and unit == "share"):
        return f"{CATALOGUE[name].label}\n(% points)"
    return "\n".join(CATALOGUE[name].label.rsplit(" ", 1))


def cell(name: str, estimate: Estimate | None, change: bool = False) -> str:
    return figure(name, estimate, change).number if estimate else ""


def condition_words(text: str) -> str:
    """'Seat gap under 2 percentage points'."""
    condition = Condition.parse(text)
    figure = CATALOGUE[condition.figure]
    scale, sign = (1, "") if figure.unit == "number" else (100, "%" * (figure.unit == "share"))
    low, high = (f"{scale * end:,.6g}{sign}".replace("-", "−") for end in (condition.low, condition.high))
    bound = f"under {high}" if condition.low == -math.inf else f"from {low} to {high}"
    bound = f"over {low}" if condition.high == math.inf else bound
    return f"{figure.label} {bound}{' percentage points' * (figure.unit == 'gap')}"


def requirement_statements(requirements: Sequence[Requirement], of: str = "") -> Iterator[Statement]:
    """One for all the player counts at which a requirement is met, and one for each of the others."""
    for text in dict.fromkeys(one.text for one in requirements):
        words, judged = condition_words(text), [one for one in requirements if one.text == text]
        if met := sorted((one for one in judged if one.status == "met"), key=lambda one: one.estimate.value):
            found = [figure(one.figure, one.estimate) for one in met]
            values = ends(one.number for one in found) + found[-1].noun
            where = with_players(one.players for one in met)
            yield Statement("Met", f"{of}{words} {where}: {values}.", "good", code=text)
        for one in (one for one in judged if one.status != "met"):
            said = f"{of}{words} {with_players([one.players])}: {figure(one.figure, one.estimate)}"
            yield Statement(
                one.status.capitalize(), f"{said}{_outlook(one)}.", tone_of(one.status), code=text
            )


def _outlook(requirement: Requirement) -> str:
    if requirement.is_moot:
        return ", but nobody can win this game, so that shows nothing"
    if requirement.games_needed:
        return f"; about {counted(requirement.games_needed, 'game')} should settle it"
    return "; too near the limit for more games to settle" * (requirement.status == "undecided")

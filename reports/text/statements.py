"""What reports are made of, on a page and in the terminal alike: labelled statements, and tables."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from ...analysis.figures.catalogue import CATALOGUE
from ...analysis.figures.conditions import Condition, Requirement
from ...analysis.stats.estimates import Estimate
from ...games.errors import listed
from .numbers import counted, ends, figure, with_players, with_unit

Tone: TypeAlias = Literal["good", "bad", "unsure", "plain"]

# For verdicts, the statuses of requirements, and the worth of changes. Any other word is plain.
_TONES: dict[Tone, tuple[str, ...]] = {
    "good": ("fair", "rare", "impossible", "met", "better"),
    "bad": ("unfair", "common", "stuck", "failed", "worse"),
    "unsure": ("undecided", "tied", "by-ties", "depends-on-play", "unconfirmed"),
}


class Statement(NamedTuple):
    """A statement is a few sentences under a label, with any command that follows from them."""

    label: str  # at most 11 letters, to fit the terminal's column of labels
    text: str
    tone: Tone = "plain"
    command: Sequence[str] = ()  # the words after `tilebalance`
    opens: bool = False  # it begins a part of the report
    code: str = ""  # the condition or setting that `text` words, as it is typed; only the terminal shows it


class TonedCell(NamedTuple):
    """This is a cell of a table that is coloured as good, bad or unsure."""

    text: str
    tone: Tone


class TextTable(NamedTuple):
    """This is a table for the terminal, with every cell already written."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str | TonedCell]]


def tone_of(word: str | None) -> Tone:
    """Return the tone of a verdict, a status or a worth."""
    return next((tone for tone, words in _TONES.items() if word in words), "plain")


def column_heading(name: str, change: bool = False) -> str:
    """Return a figure's heading for a table in the terminal, whose cells have no room for a unit."""
    unit = CATALOGUE[name].unit
    if unit == "gap" or (change and unit == "share"):
        return f"{CATALOGUE[name].label}\n(% points)"
    return "\n".join(CATALOGUE[name].label.rsplit(" ", 1))


def cell(name: str, estimate: Estimate | None, change: bool = False) -> str:
    """Write a figure, or a `change` in it, for such a table. One that is missing leaves the cell empty."""
    return figure(name, estimate, change).number if estimate else ""


def condition_words(text: str) -> str:
    """Return a condition in words, such as 'Seat gap under 2 percentage points'."""
    condition = Condition.parse(text)
    figure = CATALOGUE[condition.figure]
    scale = 1 if figure.unit == "number" else 100
    sign = "%" if figure.unit == "share" else ""
    low, high = (f"{scale * end:,.6g}{sign}".replace("-", "−") for end in (condition.low, condition.high))
    if condition.high == math.inf:
        lead = "over"
        last = low
    else:
        lead = "under" if condition.low == -math.inf else f"from {low} to"
        last = high
    if figure.unit == "gap":
        last = with_unit(last, "percentage point")
    return f"{figure.label} {lead} {last}"


def requirement_statements(requirements: Sequence[Requirement], of: str = "") -> Iterator[Statement]:
    """Yield one statement for all the player counts at which a requirement is met, and one for each other.

    `of` goes before each, to say whose requirement it is.
    """
    for text in dict.fromkeys(requirement.text for requirement in requirements):
        words = of + condition_words(text)
        judged = [requirement for requirement in requirements if requirement.text == text]
        if met := [requirement for requirement in judged if requirement.status == "met"]:
            yield Statement("Met", f"{words} {_where_met(met)}.", "good", code=text)
        for unmet in (requirement for requirement in judged if requirement.status != "met"):
            where = with_players([unmet.players])
            if len(unmet.by_bot) > 1:
                where += f" and {unmet.bot} play"
            sentence = f"{words} {where}: {figure(unmet.figure, unmet.estimate)}{_outlook(unmet)}."
            yield Statement(unmet.status.capitalize(), sentence, tone_of(unmet.status), code=text)


def _where_met(met: Sequence[Requirement]) -> str:
    """Return the like of 'with 2 and 3 players: 31 to 35', with the bots where there were several.

    Each requirement's estimate is that of the bot which does worst, hence "at worst".
    """
    by_value = sorted(met, key=lambda requirement: requirement.estimate.value)
    estimates = [figure(requirement.figure, requirement.estimate) for requirement in by_value]
    values = ends(estimate.number for estimate in estimates) + estimates[-1].noun
    sentence = f"{with_players(requirement.players for requirement in met)}: {values}"
    bots = dict.fromkeys(bot for requirement in met for bot in requirement.by_bot)
    return f"{sentence} at worst, over {listed(bots)} play" if len(bots) > 1 else sentence


def _outlook(requirement: Requirement) -> str:
    """Return the end of a sentence that says why a requirement is undecided, or nothing if it is not."""
    if requirement.is_moot:
        return ", but nobody can win this game, so that shows nothing"
    if requirement.is_unconfirmed:
        return ", but the skilled bot has yet to agree"
    if requirement.is_disputed:
        return "; the trained players disagree, which more games will not settle"
    if requirement.games_needed:
        return f"; about {counted(requirement.games_needed, 'game')} should settle it"
    return "; too near the limit for more games to settle" if requirement.status == "undecided" else ""

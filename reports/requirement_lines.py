"""How a run stands against its requirements, in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..analysis.conditions import Condition, Requirement
from .findings import requirement_words
from .numbers import figure
from .verdicts import ends, with_players


class RequirementLine(NamedTuple):
    status: str
    text: str
    where: str
    found: str


def requirement_lines(requirements: Sequence[Requirement]) -> Iterator[RequirementLine]:
    """A line for all the player counts at which a requirement is met, and one for each of the others."""
    for text in dict.fromkeys(one.text for one in requirements):
        judged = [one for one in requirements if one.text == text]
        if met := sorted((one for one in judged if one.status == "met"), key=lambda one: one.estimate.value):
            found = ends(figure(Condition.parse(text).figure, one.estimate).value for one in met)
            yield RequirementLine("met", text, with_players(one.players for one in met), found)
        for one in judged:
            if one.status != "met":
                yield RequirementLine(one.status, text, with_players([one.players]), requirement_words(one))

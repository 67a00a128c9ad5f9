"""How a run stands against its requirements, in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...analysis.figures.conditions import Condition, Requirement
from .numbers import counted, figure
from .verdicts import ends, with_players


class Standing(NamedTuple):
    status: str
    text: str
    where: str
    found: str


def standings(requirements: Sequence[Requirement]) -> Iterator[Standing]:
    """A line for all the player counts at which a requirement is met, and one for each of the others."""
    for text in dict.fromkeys(one.text for one in requirements):
        judged = [one for one in requirements if one.text == text]
        if met := sorted((one for one in judged if one.status == "met"), key=lambda one: one.estimate.value):
            found = ends(figure(Condition.parse(text).figure, one.estimate).value for one in met)
            yield Standing("met", text, with_players(one.players for one in met), found)
        for one in judged:
            if one.status != "met":
                yield Standing(one.status, text, with_players([one.players]), _found(one))


def _found(requirement: Requirement) -> str:
    """The figure that was found, and the games that would settle an undecided requirement."""
    found = figure(Condition.parse(requirement.text).figure, requirement.estimate)
    if requirement.status != "undecided":
        return str(found)
    if requirement.games_needed is None:
        return f"{found}; too near the limit for more games to settle"
    return f"{found}; about {counted(requirement.games_needed, 'game')} should settle it"

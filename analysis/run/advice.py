"""What a designer should do after a run. `reports/run/advice.py` puts each step into words."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from ..figures.catalogue import STANDARDS
from ..figures.model import bot_name
from .result import Result

Action: TypeAlias = Literal[
    "write-rules",  # a bare deck list was played under the default rules
    "rotate-bots",  # the seats had different bots
    "mend",  # there is a fault for `suggest` to search a cure for
    "settle-requirements",
    "settle-verdicts",
    "add-skilled-play",  # only the bot of `--bot` played
    "let-players-choose",  # the bot of `--bot` picks tiles blindly
    "try-every-bot",
    "playtest",  # nothing is left to do on a computer
]


class NextStep(NamedTuple):
    """A next step is an action, with what its command needs to know."""

    action: Action
    conditions: tuple[str, ...] = ()  # to aim at, or to settle
    counts: tuple[int, ...] = ()  # the player counts to play, if not all of the run's
    games: int | None = None


def next_steps(result: Result) -> list[NextStep]:
    """Return the steps that apply, the most useful first.

    A finished run has at least one step, and a stopped run has none.
    """
    if result.partial:
        return []
    return list(_steps(result)) or [NextStep("playtest")]


def mending_step(result: Result) -> NextStep:
    """Return the step of searching for a cure, with the conditions that `suggest` must aim at.

    Given no conditions, `suggest` aims at the product's own limits, the STANDARDS. Any that it is given
    replace those. So where the run has requirements, each standard that the game misses is named beside them.
    """
    if not result.requirements:
        return NextStep("mend")
    targets = [requirement.text for requirement in result.requirements]
    required = {requirement.figure for requirement in result.requirements}
    wanting = {conclusion.question for conclusion in result.conclusions if conclusion.is_wanting}
    for name, standard in STANDARDS.items():
        if standard.question in wanting and name not in required:
            targets.append(f"{name}<{standard.limit}")
    return NextStep("mend", tuple(targets))


def _steps(result: Result) -> Iterator[NextStep]:
    """Yield each step that applies, the most useful first."""
    # Without `arguments` no command loads this game, so `init` could not start from it.
    if result.arguments and any(notice.code == "assumed-rules" for notice in result.warnings):
        yield NextStep("write-rules")
    if any(figures.finding("seats").worded == "mixed-bots" for figures in result.results):
        yield NextStep("rotate-bots")
    if result.is_wanting:
        yield mending_step(result)
    if unsettled := [requirement for requirement in result.requirements if requirement.games_needed]:
        yield NextStep(
            "settle-requirements",
            conditions=tuple(requirement.text for requirement in unsettled),
            counts=tuple(requirement.players for requirement in unsettled),
            games=max(requirement.games_needed or 0 for requirement in unsettled),
        )
    if needed := result.games_needed:
        yield NextStep("settle-verdicts", counts=tuple(needed), games=max(needed.values()))
    if not result.skilled_bots:
        yield NextStep("add-skilled-play")
    elif any(figures.demand and figures.demand.is_blind for figures in result.featured):
        yield NextStep("let-players-choose")
    if all(bot_name(figures.bots[0]) != "lookahead" for figures in result.played):
        yield NextStep("try-every-bot")

"""The words for what to do after a run, which `analysis/run/advice.py` judges, and for its remedy.

A *remedy* is the one change of tiles or rules that a run tries where it finds a fault
(`analysis/run/remedy.py`).
"""

from collections.abc import Iterator

from ...analysis.figures.catalogue import STANDARDS
from ...analysis.run import advice
from ...analysis.run.result import Result
from ...games.arguments import arguments_with
from ...games.errors import listed
from ..text.commands import follow_up, repeated
from ..text.numbers import with_players
from ..text.proposals import change_statements, effect_statements
from ..text.statements import Statement

_SENTENCES: dict[advice.Action, str] = {
    "write-rules": "These figures are for the default rules. Write your own in a game file, and run that.",
    "rotate-bots": "Rotate the bots through the seats, to tell skill from seat.",
    "mend": "Search for the least change of rules and tiles that mends the game. It takes a minute or more.",
    "settle-requirements": "Play more games, to settle the undecided requirements.",
    "settle-verdicts": "Play more games, to judge what is undecided {where}.",
    "add-skilled-play": "This run did not test its bot's skill. See whether careless and skilled play agree.",
    "let-players-choose": "See which tiles are wanted, by players who choose what they take.",
    "try-every-bot": "See whether the verdicts hold for every kind of player. It takes some minutes.",
    "playtest": "These figures call for no change. Try the game with people.",
}


def next_steps(result: Result) -> list[Statement]:
    """Return what to do next, the most useful first, each with its command."""
    return [
        _worded(result, step)._replace(label="Also" if place else "Next", opens=True)
        for place, step in enumerate(advice.next_steps(result))
    ]


def suggest_step(result: Result) -> Statement:
    """Return the step of searching for a cure for this run's faults."""
    return _worded(result, advice.mending_step(result))


def _worded(result: Result, step: advice.NextStep) -> Statement:
    """Return a step as its sentence and its command."""
    sentence = _SENTENCES[step.action].format(where=with_players(step.counts or result.counts))
    return Statement("Next", sentence, "plain", _command(result, step))


def _command(result: Result, step: advice.NextStep) -> list[str]:
    """Return the words after `tilebalance` that take a step, or none if no command does."""
    match step.action:
        case "write-rules":
            return ["init", "my-game", "--from", *result.arguments]
        case "rotate-bots":
            return follow_up(result, "ladder")
        case "mend":
            return follow_up(result, "suggest", *repeated("--target", step.conditions))
        case "settle-requirements" | "settle-verdicts":
            options = repeated("--require", step.conditions)
            return follow_up(result, "run", *options, "--games", step.games, counts=step.counts)
        # Without `--bot`, the skilled bot plays too and the report leads with it.
        case "add-skilled-play" | "let-players-choose":
            return follow_up(result, "run", bot=None)
        case "try-every-bot":
            return follow_up(result, "run", "--check-bots", "all")
        case "playtest":
            return []


def remedy_statements(result: Result) -> Iterator[Statement]:
    """Yield the single change that was tried and all that it did, or that none was found to help."""
    remedy = result.remedy
    if not remedy:
        return
    if not remedy.helps:
        yield Statement(
            "Tried", f"None of {remedy.tried:,} single changes was shown to help in a quick trial."
        )
        return
    text = (
        f"Of {remedy.tried:,} single changes this looked best to the quick bots. "
        f"It was then tried in fresh games of {listed(remedy.assessments)} play."
    )
    if remedy.is_trade_off:
        yield Statement("Trade-off", text, "unsure", opens=True)
    else:
        yield Statement("Helps", text, "good", opens=True)
    yield from change_statements(remedy, result.counts)
    yield from effect_statements(remedy.assessments, result.counts, headlines=[*STANDARDS, "turns"])
    # Swapped tiles cannot be given as options.
    if (
        result.arguments
        and not remedy.swaps
        and (arguments := arguments_with(result.arguments, remedy.settings))
    ):
        words = follow_up(result.model_copy(update={"arguments": arguments}), "run", trial=True)
        yield Statement("Try it", "Read the report of the game with that change.", "plain", words)

"""What to do after a run: a change that was played and helps, and the commands that learn more."""

from collections.abc import Iterator

from ...analysis.figures.catalogue import STANDARDS
from ...analysis.figures.model import bot_name
from ...analysis.run.result import Result
from ...games.arguments import arguments_with
from ...games.errors import listed
from ..text.commands import follow_up, repeated
from ..text.numbers import with_players
from ..text.proposals import change_statements, effect_statements
from ..text.statements import Statement


def next_steps(result: Result) -> list[Statement]:
    """The most useful first. A finished run always has one."""
    steps = list(_steps(result)) or [("These figures call for no change. Try the game with people.", [])]
    return [
        Statement("Also" if place else "Next", text, "plain", command, opens=True)
        for place, (text, command) in enumerate(steps if not result.partial else [])
    ]


def suggest_step(result: Result) -> Statement:
    """Requirements take the place of the product's standards, so any standard that is missed joins them."""
    targets = [one.text for one in result.requirements]
    wanting = {one.question for one in result.conclusions if one.is_wanting and targets}
    unnamed = {
        name: STANDARDS[name] for name in STANDARDS if all(one.figure != name for one in result.requirements)
    }
    targets += [f"{name}<{one.limit}" for name, one in unnamed.items() if one.question in wanting]
    text = "Search for the smallest changes of rules and tiles that mend it. That takes a minute or more."
    return Statement("Next", text, "plain", follow_up(result, "suggest", *repeated("--target", targets)))


def remedy_statements(result: Result) -> Iterator[Statement]:
    remedy = result.remedy
    if remedy and remedy.helps:
        text = (
            f"Of {remedy.tried:,} single changes this looked best to the quick bots, and it helps in fresh "
            f"games of {listed(remedy.assessments)} play."
        )
        yield Statement("Helps", text, "good", opens=True)
        yield from change_statements(remedy, result.counts)
        yield from effect_statements(remedy)
        if not remedy.swaps and (
            arguments := result.arguments and arguments_with(result.arguments, remedy.settings)
        ):
            words = follow_up(result.model_copy(update={"arguments": arguments}), "run", trial=True)
            yield Statement("Try it", "Read the report of the game with that change.", "plain", words)
    elif remedy:
        text = f"None of {remedy.tried:,} single changes was shown to help in a quick trial."
        yield Statement("Tried", text)


def _steps(result: Result) -> Iterator[tuple[str, list[str]]]:
    """Yield each step that applies, the most useful first, as its sentence and its command."""
    results = result.results
    if result.arguments and any(notice.code == "assumed-rules" for notice in result.warnings):
        text = "These figures are for the default rules. Write down your own in a game file, and run that."
        yield text, ["init", "my-game", "--from", *result.arguments]
    if any(figures.judgement.seats == "mixed-bots" for figures in results):
        yield "Rotate the bots through the seats, to tell skill from seat.", follow_up(result, "ladder")
    if result.is_wanting:
        step = suggest_step(result)
        yield step.text, list(step.command)
    if unsettled := [requirement for requirement in result.requirements if requirement.games_needed]:
        options = repeated("--require", (requirement.text for requirement in unsettled))
        options += ["--games", str(max(requirement.games_needed or 0 for requirement in unsettled))]
        words = follow_up(result, "run", *options, counts=[requirement.players for requirement in unsettled])
        yield "Play more games, to settle the undecided requirements.", words
    if needed := result.games_needed:
        words = follow_up(result, "run", "--games", max(needed.values()), counts=list(needed))
        yield f"Play more games, to judge what is undecided {with_players(needed)}.", words
    if not result.skilled_bots:
        text = "No bot here was shown to play well. See whether the verdicts hold for one that does."
        yield text, follow_up(result, "run", bot=None)
    elif any(figures.demand and figures.demand.is_blind for figures in result.featured):
        text = "See which tiles are wanted, by players who choose what they take."
        yield text, follow_up(result, "run", bot=None)
    if all(bot_name(figures.bots[0]) != "lookahead" for figures in (*results, *result.bot_checks)):
        text = "See whether the verdicts hold for every kind of player. It takes some minutes."
        yield text, follow_up(result, "run", "--check-bots", "all")

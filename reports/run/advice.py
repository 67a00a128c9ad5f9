"""What to run next, to learn what a run leaves open."""

from collections.abc import Iterator

from ...analysis.figures.catalogue import STANDARDS
from ...analysis.figures.model import bot_name
from ...analysis.run.result import Result
from ..text.commands import follow_up, repeated
from ..text.numbers import with_players
from ..text.statements import Statement


def next_steps(result: Result) -> list[Statement]:
    """The most useful first. A finished run always has one."""
    steps = list(_steps(result)) or [("These figures call for no change. Try the game with people.", [])]
    return [
        Statement("Also" if place else "Next", text, "plain", command, opens=True)
        for place, (text, command) in enumerate(steps if not result.partial else [])
    ]


def _steps(result: Result) -> Iterator[tuple[str, list[str]]]:
    results, first = result.results, result.results[0]
    if result.arguments and any(notice.code == "assumed-rules" for notice in result.warnings):
        text = "These figures are for the default rules. Write down your own in a game file, and run that."
        yield text, ["init", "my-game", "--from", *result.arguments]
    if any(one.judgement.seats == "mixed-bots" for one in results):
        yield "Rotate the bots through the seats, to tell skill from seat.", follow_up(result, "ladder")
    failed = [one.text for one in result.requirements if one.status == "failed"]
    for name, (question, limit, _, bad) in STANDARDS.items():
        failed += [f"{name}<{limit}" for one in results if getattr(one.judgement, question) == bad]
    if failed:
        yield "Search for tile counts that mend it.", follow_up(result, "tune", *repeated("--target", failed))
    if unsettled := [one for one in result.requirements if one.games_needed]:
        options = repeated("--require", (one.text for one in unsettled))
        options += ["--games", str(max(one.games_needed or 0 for one in unsettled))]
        words = follow_up(result, "run", *options, counts=[one.players for one in unsettled])
        yield "Play more games, to settle the undecided requirements.", words
    if needed := {one.players: games for one in results if (games := one.judgement.games_needed)}:
        words = follow_up(result, "run", "--games", max(needed.values()), counts=list(needed))
        yield f"Play more games, to judge what is undecided {with_players(needed)}.", words
    if first.aim_rate and first.bot == "random":
        text = "Random play does not try for the score or the aim. See what a player who does can reach."
        yield text, follow_up(result, "run", bot="greedy")
    if all(bot_name(one.bots[0]) != "lookahead" for one in (*results, *result.bot_checks)):
        text = "See whether the verdicts hold for every kind of player. It takes some minutes."
        yield text, follow_up(result, "run", "--check-bots", "all")

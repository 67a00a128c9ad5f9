"""Who played, and whether the verdicts held under other kinds of player."""

from collections.abc import Iterator

from ...analysis.run.result import Result
from ..text.numbers import brief, number, with_players
from ..text.statements import Statement
from ..text.verdicts import SUBJECTS, bots_described, games_played


def bot_statements(result: Result) -> Iterator[Statement]:
    """One on the run's own bots, and one for each bot that checked it."""
    better = " People do better." * (result.results[0].bot == "random")
    yield Statement("Players", bots_described(result.results[0].bots) + better)
    for bot in dict.fromkeys(check.bot for check in result.bot_checks):
        checks, flips = [check for check in result.bot_checks if check.bot == bot], dict[str, list[int]]()
        for flip in (flip for flip in result.flips if flip.bot == bot):
            subject = (
                f"{SUBJECTS[flip.question].lower()} are" if flip.question in SUBJECTS else "the favourite is"
            )
            flips.setdefault(f"{subject} {flip.after}, not {flip.before},", []).append(flip.players)
        found = "; ".join(f"{change} {with_players(counts)}" for change, counts in flips.items())
        text = f"Under {bot} play ({games_played(checks)}) {found or 'no verdict was shown to flip'}."
        if aim := checks[0].aim_rate:
            text += (
                f" It scores {number(checks[0].score[0].value)} and meets the aim in {brief(aim)} of games."
            )
        yield Statement("", text, "bad" if flips else "plain")

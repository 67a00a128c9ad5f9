"""Who played, and whether the verdicts held under other kinds of player."""

from collections.abc import Iterable, Iterator, Sequence

from ...analysis.figures.model import Figures
from ...analysis.run.result import Flip, Result
from ..text.numbers import brief, number, percent
from ..text.verdicts import BOTS, games_played, with_players
from .text import Finding

_SUBJECTS = {
    "seats": "seats are",
    "colours": "colours are",
    "early_deadlocks": "early jams are",
    "favoured_seat": "the favoured seat is",
}
_NOTABLE_LENGTH = 0.1  # a change in mean turns that is worth a word


def who_played(result: Result) -> str:
    bots = list(dict.fromkeys(result.results[0].bots))
    if bots == ["random"]:
        return f"These figures show random play: the bot {BOTS['random']}, and people do better."
    return described(bots)


def described(bots: Iterable[str]) -> str:
    return " ".join(f"The {bot} bot {BOTS.get(bot.partition(':')[0], 'played')}." for bot in bots)


def checks_by_bot(result: Result) -> dict[str, list[Figures]]:
    checks: dict[str, list[Figures]] = {}
    for check in result.bot_checks:
        checks.setdefault(check.bots[0], []).append(check)
    return checks


def bot_findings(result: Result) -> Iterator[Finding]:
    """One for each bot that checked the run."""
    for bot, checks in checks_by_bot(result).items():
        flips = [flip for flip in result.flips if flip.bot == bot]
        opening = f"Under {bot} play ({games_played(checks)})"
        verdicts = f"a verdict flips: {_flips(flips)}" if flips else _agreement(result, checks)
        others = _length(result, checks) + _aim(checks[0])
        yield Finding("bad" if flips else "plain", f"{opening} {verdicts}.{others}")


def _flips(flips: Sequence[Flip]) -> str:
    counts: dict[str, list[int]] = {}
    for flip in flips:
        change = f"{_SUBJECTS[flip.question]} {flip.after}, not {flip.before},"
        counts.setdefault(change, []).append(flip.players)
    return "; ".join(f"{change} {with_players(some)}" for change, some in counts.items())


def _agreement(result: Result, checks: Sequence[Figures]) -> str:
    """A check too small to decide confirms nothing, and must not seem to."""
    held = [
        verdict == getattr(check.verdicts, question)
        for check in checks
        for question, verdict in result[check.players].verdicts
        if verdict not in (None, "undecided", "impossible")
    ]
    if not held:
        return "there was no firm verdict to test"
    if all(held):
        return "every firm verdict held"
    if not any(held):
        return "no verdict flipped, but the games were too few to confirm any"
    return f"no verdict flipped; the games were enough to confirm {sum(held)} of the {len(held)}"


def _aim(check: Figures) -> str:
    if not check.aim_rate:
        return ""
    return f" It scores {number(check.score[0].value)} and meets the aim in {brief(check.aim_rate)} of games."


def _length(result: Result, checks: Sequence[Figures]) -> str:
    pairs = [(result[check.players].turns, check.turns) for check in checks]
    changes = [
        after.value / before.value - 1
        for before, after in pairs
        if before.value and (after.low > before.high or after.high < before.low)
    ]
    change = max(changes, key=abs, default=0)
    if abs(change) < _NOTABLE_LENGTH:
        return ""
    most = "up to " if len(checks) > 1 else ""
    return f" Its games are {most}{percent(abs(change))} {'longer' if change > 0 else 'shorter'}."

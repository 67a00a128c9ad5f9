"""This module words what `compare` finds.

The first game is the yardstick for each later one. An *assessment* sums up what a later game did under one
bot: its *shifts* are the figures that moved by enough to notice. The skilled bot plays only if some game
looks sound under its own bots. Otherwise the games are only *screened*.
"""

from collections.abc import Iterator, Sequence

from ...analysis.compare.result import Comparison
from ...analysis.edits import Edits
from ...games.errors import listed
from ..text.changes import assessment_statements, moved_line, rule_statements, tile_statements
from ..text.numbers import counted
from ..text.screening import faults_of_other_bots
from ..text.statements import Statement, requirement_statements
from ..text.verdicts import games_played, play_label


def facts(result: Comparison) -> str:
    """Return one line on what was played."""
    results = [figures for run in result.runs for figures in run.results]
    if not results:
        return ""
    played = listed(dict.fromkeys(play_label(figures.bots) for figures in results))
    if result.other_differences:
        played += f" with {listed(result.other_differences)} play beside it"
    return f"{games_played(results)}, {played}, against {result.labels[0]}"


def statements(result: Comparison) -> Iterator[Statement]:
    """Yield what differs in each later game, and what that does under each bot."""
    first = result.runs[0]
    yield from requirement_statements(first.requirements, f"{result.labels[0]}: ")
    yield from faults_of_other_bots(
        first.conclusions, [*first.results, *first.bot_checks], f"In {result.labels[0]} "
    )
    for edits, later, assessment in zip(result.edits, result.runs[1:], result.assessments, strict=True):
        yield from _edits(result.labels[edits.run], edits, later.counts)
        yield from requirement_statements(later.requirements)
        other_assessments = result.other_assessments(edits.run)
        all_assessments = [assessment, *other_assessments.values()]
        yield from moved_line(shift.change for by_bot in all_assessments for shift in by_bot.shifts)
        if other_assessments:
            yield _play_heading(later.results[0].bots)
        yield from assessment_statements(assessment, later.results)
        for bot, other_assessment in other_assessments.items():
            yield _play_heading([bot])
            yield from assessment_statements(other_assessment, list(later.under(bot).values()))
    if any(run.awaits_skill for run in result.runs) and not result.partial:
        text = (
            "Each game has a fault or misses a requirement already, so the skilled bot did not play. "
            "To compare skilled play, add --bot trained."
        )
        yield Statement("Screened", text, opens=True)


def _play_heading(bots: Sequence[str]) -> Statement:
    return Statement("Play", f"With {play_label(bots)}:", opens=True)


def _edits(label: str, edits: Edits, counts: Sequence[int]) -> Iterator[Statement]:
    """Yield how a later game differs from the first: in a sentence, then tile by tile and rule by rule."""
    gained = sum(edit.gain for edit in edits.tiles if edit.gain > 0)
    lost = -sum(edit.gain for edit in edits.tiles if edit.gain < 0)
    changes = []
    if gained and lost:
        changes.append(f"{counted(min(gained, lost), 'tile')} replaced")
    if gained != lost:
        changes.append(f"{counted(abs(gained - lost), 'tile')} {'more' if gained > lost else 'fewer'}")
    if edits.rules:
        changes.append(f"{counted(len(edits.rules), 'rule')} changed")
    yield Statement("Compared", f"{label} has {listed(changes) or 'the same tiles and rules'}.", opens=True)
    yield from tile_statements(edits.tiles, "Gone", "New")
    yield from rule_statements(edits.rules, counts)

"""What a comparison says."""

from collections.abc import Iterator, Sequence

from ...analysis.compare.result import Comparison
from ...analysis.edits import Edits
from ...games.errors import listed
from ..text.changes import assessment_statements, rule_statements, tile_statements
from ..text.numbers import counted
from ..text.statements import Statement, requirement_statements
from ..text.verdicts import games_played, play_label


def facts(found: Comparison) -> str:
    results = [figures for run in found.runs for figures in run.results]
    played = listed(dict.fromkeys(play_label(figures.bots) for figures in results))
    return f"{games_played(results)}, {played}, against {found.labels[0]}" if results else ""


def statements(found: Comparison) -> Iterator[Statement]:
    first = found.runs[0]
    yield from requirement_statements(first.requirements, f"{found.labels[0]}: ")
    for edits, later, assessment in zip(found.edits, found.runs[1:], found.assessments, strict=True):
        yield from _edits(found.labels[edits.run], edits, later.counts)
        yield from assessment_statements(assessment, later.results)
        yield from requirement_statements(later.requirements)


def _edits(label: str, edits: Edits, counts: Sequence[int]) -> Iterator[Statement]:
    gained, lost = (sum(max(sign * edit.gain, 0) for edit in edits.tiles) for sign in (1, -1))
    swapped, net = min(gained, lost), gained - lost
    changes = [f"{counted(swapped, 'tile')} replaced"] * bool(swapped)
    changes += [f"{counted(abs(net), 'tile')} {'more' if net > 0 else 'fewer'}"] * bool(net)
    changes += [f"{counted(len(edits.rules), 'rule')} changed"] * bool(edits.rules)
    yield Statement("Compared", f"{label} has {listed(changes) or 'the same tiles and rules'}.", opens=True)
    yield from tile_statements(edits.tiles, "Gone", "New")
    yield from rule_statements(edits.rules, counts)

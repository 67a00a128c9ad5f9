"""For `run --watch`: what an edit changed in a game, and which figures moved with it."""

from collections.abc import Iterator, Sequence

from ...analysis.edits import edits_of
from ...analysis.figures.catalogue import HEADLINES, SINGLE
from ...analysis.figures.differences import differences
from ...analysis.figures.model import Figures
from ...games.game import Game
from ..text.statements import TextTable, cell, column_heading

_MOST_COLUMNS = 6


def moves(before: Sequence[Figures], after: Sequence[Figures]) -> TextTable:
    """The figures that really moved, headlines first, with a row for each player count; or no rows."""
    found = differences(before, {1: after})
    real = [{name: change for name, change in one.figures.items() if change.real} for one in found]
    names = [name for name in dict.fromkeys([*HEADLINES, *SINGLE]) if any(name in own for own in real)]
    rows = [
        [str(one.players), *(cell(name, own.get(name), change=True) or "." for name in names[:_MOST_COLUMNS])]
        for one, own in zip(found, real, strict=True)
    ]
    headings = [column_heading(name, change=True) for name in names[:_MOST_COLUMNS]]
    return TextTable(["Players", *headings], rows if names else [])


def edits(before: Game, after: Game) -> Iterator[str]:
    """The designs and rules that differ, a few words for each."""
    found = edits_of(before, after, after.rules.players)
    yield from (f"{tile.name} from {tile.before} to {tile.after}" for tile in found.tiles)
    yield from (f"{one.rule}={one.after}" if one.after else f"{one.rule} removed" for one in found.rules)

"""For `run --watch`: what an edit changed in a game, and which figures moved with it."""

from collections.abc import Iterator, Sequence

from ...analysis.edits import edits_of
from ...analysis.figures.catalogue import HEADLINES, SINGLE
from ...analysis.figures.differences import differences
from ...analysis.figures.model import Figures
from ...games.game import Game
from ..text.statements import TextTable, cell, column_heading

_MOST_COLUMNS = 6  # as many as fit a terminal


def moves(before: Sequence[Figures], after: Sequence[Figures]) -> TextTable:
    """Return the changes that are beyond luck, with a column for each figure and a row for each player count.

    Headline figures come first, and a "." is no real change. If nothing moved, the table has no rows.
    """
    real_changes = {
        difference.players: {name: change for name, change in difference.figures.items() if change.real}
        for difference in differences(before, {1: after})
    }
    moved = {name for changes in real_changes.values() for name in changes}
    names = [name for name in dict.fromkeys([*HEADLINES, *SINGLE]) if name in moved][:_MOST_COLUMNS]
    headings = [column_heading(name, change=True) for name in names]
    rows = [
        [str(players), *(cell(name, changes.get(name), change=True) or "." for name in names)]
        for players, changes in real_changes.items()
    ]
    return TextTable(["Players", *headings], rows if names else [])


def edits(before: Game, after: Game) -> Iterator[str]:
    """Yield a few words for each design and rule that differs."""
    edited = edits_of(before, after, after.rules.players)
    for tile in edited.tiles:
        yield f"{tile.name} from {tile.before} to {tile.after}"
    for rule in edited.rules:
        yield f"{rule.rule}={rule.after}" if rule.after else f"{rule.rule} removed"

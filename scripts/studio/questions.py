"""The studio asks a question before it goes on with an action that could lose or misread work."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...games.editing.deck_list import MarkedRowsError
from ...games.tiles.deck import Row, named
from ...reports.text.numbers import counted


class ActionCall(NamedTuple):
    """This is an action by its name, with its arguments."""

    name: str
    arguments: Mapping[str, Any]


@dataclass(frozen=True)
class AnswerButton:
    """An answer does any `first` action, and then the one that was held up, with more `arguments`."""

    label: str
    arguments: Mapping[str, Any] = field(default_factory=dict)
    first: ActionCall | None = None


class ActionQuestion(Exception):
    """An action raises this before it changes anything. The page shows it, with a button to cancel."""

    def __init__(self, text: str, details: Sequence[str], answers: Sequence[AnswerButton]) -> None:
        super().__init__(text)
        self.text = text
        self.details = details
        self.answers = answers


class Pending(NamedTuple):
    """This question waits for its answer. It lapses with the next action, or another program's edit."""

    question: ActionQuestion
    call: ActionCall  # the action that waits for the answer
    revision: int  # the studio's count of actions when it was asked, by which a reply names it
    order: str  # the workspace's token when it was asked; another means that rows may have moved


def about_marked_rows(error: MarkedRowsError) -> ActionQuestion:
    """Ask whether a workbook's hidden and crossed-out rows are in the deck."""

    def tiles(how: str, rows: Sequence[Row]) -> str:
        """Return a line on the rows that are marked in one way."""
        return f"{how}: {counted(sum(row.count for row in rows), 'tile')}, of {named(rows)}."

    def answer(label: str, keeps_hidden: bool, keeps_struck: bool) -> AnswerButton:
        """Return an answer that first moves the tiles to a CSV, with or without each sort of marked row."""
        arguments = {"keeps_hidden": keeps_hidden, "keeps_struck": keeps_struck}
        return AnswerButton(label, first=ActionCall("answer_marked_rows", arguments))

    marked = {"Hidden": error.hidden, "Crossed out": error.struck}
    details = [tiles(how, rows) for how, rows in marked.items() if rows]
    details.append(
        "So far they have been played. Your change moves the tiles to a CSV, which has no such marks."
    )
    answers = [answer("No: give them a count of 0", False, False), answer("Yes: keep them", True, True)]
    if error.hidden and error.struck:
        answers.append(answer("Only the hidden ones", True, False))
    return ActionQuestion("Are these rows of your workbook in the deck?", details, answers)

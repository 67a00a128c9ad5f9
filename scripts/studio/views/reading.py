"""This view is of a game that cannot be read. It shows the reader's question, over the list's first rows."""

from collections.abc import Sequence

from ....games.errors import InputError
from ....games.reading.options import EDGE_COLUMNS
from ....games.reading.questions import ReadingQuestion
from ....games.reading.sheet import SheetRow, column_letter
from ....games.reading.sheets.encodings import CODE_PAGES
from .render import render

_MOST_ROWS = 8  # enough to tell the columns by

# For each thing that a column may hold, the words for it in the box above the column.
_PARTS = {
    "name": "name",
    "count": "count",
    **{name: name for name in EDGE_COLUMNS},
    "edges": "all the sides",
    "strands": "strands",
    "start": "opening tile",
    "points": "points",
    "tags": "tags",
    "site": "site",
    "rank": "rank",
}


def question_view(error: InputError | None, rows: Sequence[SheetRow]) -> str:
    """Return the error, as a form if it is a question. The list's `rows` are shown unless it has its own."""
    question = error if isinstance(error, ReadingQuestion) else None
    shown = question.rows if question and question.rows else _first_rows(rows)
    columns = max((len(cells) for _, cells in shown), default=0)
    own_columns = (*question.asked, *question.own_columns) if question else ()
    encodings = ("utf-8", "utf-16", *CODE_PAGES)  # the question of the encoding brings no choices of its own
    return render(
        "question.html",
        error=error,
        question=question,
        rows=shown,
        letters=[column_letter(column) for column in range(columns)],
        parts_of_a_tile=_PARTS | {name: name for name in own_columns if name not in _PARTS},
        choices=(question.choices or encodings) if question else (),
    )


def _first_rows(rows: Sequence[SheetRow]) -> list[tuple[int, Sequence[str]]]:
    """Return the number and the cells of the first few rows."""
    return [(row.number, row.cells) for row in rows[:_MOST_ROWS]]

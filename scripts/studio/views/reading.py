"""What the page shows of a game that cannot be read: the reader's question, over the list's first rows."""

from collections.abc import Sequence

from ....games.errors import InputError
from ....games.reading.options import EDGE_COLUMNS
from ....games.reading.questions import ReadingQuestion
from ....games.reading.sheets.encodings import CODE_PAGES
from ....games.reading.sheets.sheet import SheetRow, column_letter
from .render import render

_MOST_ROWS = 8
_PARTS = {"name": "name", "count": "count", **{name: name for name in EDGE_COLUMNS}, "edges": "all the sides"}
_PARTS |= {"strands": "strands", "start": "opening tile", "points": "points", "tags": "tags"}
_PARTS |= {"site": "site", "rank": "rank"}


def question_view(error: InputError | None, rows: Sequence[SheetRow]) -> str:
    question = error if isinstance(error, ReadingQuestion) else None
    shown = question.rows if question and question.rows else [(r.number, r.cells) for r in rows[:_MOST_ROWS]]
    own_columns = (*question.asked, *question.own_columns) if question else ()
    return render(
        "question.html",
        error=error,
        question=question,
        rows=shown,
        letters=list(map(column_letter, range(max((len(cells) for _, cells in shown), default=0)))),
        parts_of_a_tile=_PARTS | {name: name for name in own_columns if name not in _PARTS},
        choices=question and (question.choices or ("utf-8", "utf-16", *CODE_PAGES)),
    )

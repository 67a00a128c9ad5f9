"""From raw rows to the rows of a deck.

A *raw row* has the text of its cells, by our names for the columns. A setting in `reading.optional` was
written for another list, and is passed over where it does not fit.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from ...errors import InputError, Notice, did_you_mean, listed, quoted
from ...formulas.counts import parameters_in
from ...formulas.parser import formula_name
from ...tiles.deck import Row, with_distinct_names, written_face
from ...tiles.edges import kind_name, parse_edge
from ...tiles.shapes import DOMINO
from ...tiles.strands import check_half
from ..cells import read_count, read_points, read_start, read_strands, read_tags
from ..hints import Hints
from ..options import ReadingOptions, passed_over
from ..questions import ask_setting
from .edge_words import EdgeWords
from .raw_rows import RawRow

T = TypeVar("T")


def make_rows(
    raw_rows: Sequence[RawRow], reading: ReadingOptions, hints: Hints
) -> tuple[list[Row], list[Notice]]:
    """Return a deck's rows, and the notices of what is odd about them. A bad cell raises InputError.

    Args:
        raw_rows: The rows of tiles, of which there is at least one.
        reading: The settings, of which `blank`, `same` and `start` apply here.
        hints: The parameters that counts may use, and the own columns that the rules read.
    """
    source = raw_rows[0].source
    words = EdgeWords(reading, raw_rows)
    rows = [_row(raw, words, hints) for raw in raw_rows]
    rows, renamed = with_distinct_names(_with_start(rows, raw_rows, reading), source)
    notices = [
        *_count_notices(rows, raw_rows),
        *words.notices(rows, hints.own.site),
        *renamed,
        *_start_passed_over(rows, source, reading),
    ]
    return rows, notices


def _row(raw: RawRow, words: EdgeWords, hints: Hints) -> Row:
    """Return what a raw row's cells mean. An error names the cell at fault."""
    cells = {name: " ".join(cell.split()) for name, cell in raw.cells.items()}
    shape = raw.shape

    def read(column: str, meaning: Callable[[str], T]) -> T:
        try:
            return meaning(cells.get(column, ""))
        except InputError as error:
            raise InputError(f"{raw.where(column)}: {error}") from None

    edges = [read(column, words.edge) for column in shape.columns]
    # `written_face` checks the halves too, but here an error can name the half's own column.
    if shape == DOMINO:
        read("half1", lambda _: check_half(parse_edge(edges[0])))
        read("half2", lambda _: check_half(parse_edge(edges[1] or edges[0])))
    strands = read("strands", read_strands)
    face, padding = read("strands", lambda _: written_face(shape, edges, strands))
    count, formula = read("count", lambda cell: read_count(cell or "1", hints.parameters))
    points = read("points", read_points)
    start = read("start", read_start)
    name = cells.get("name", "")
    tags = read_tags(cells.get("tags", ""))
    extra = tuple(
        (heading, words.site(cell) if hints.own.site and formula_name(heading) == "site" else cell)
        for heading, cell in raw.extra
    )
    row = Row(name, count, face, strands, start, points, tags, formula, extra, raw.place, padding)
    return row if name else replace(row, name=row.edge_name)


def _rows_named(rows: Sequence[Row], name: str) -> list[int]:
    """Return the indices of the rows with this name or, if there are none, with this number."""
    named = [index for index, row in enumerate(rows) if kind_name(row.name) == kind_name(name)]
    return named or [index for index, row in enumerate(rows) if row.place == f"row {name}"]


def _start_passed_over(rows: Sequence[Row], source: str, reading: ReadingOptions) -> list[Notice]:
    """Return a note if the setting `start` was written for another list, and does not hold for this one."""
    if "start" not in reading.optional or any(
        rows[index].start for index in _rows_named(rows, reading.start)
    ):
        return []
    marked = next((row for row in rows if row.start), None)
    outcome = (
        f"it marks {quoted(marked.name)}" if marked else "it has no such row, so any tile may open the table"
    )
    return [passed_over(source, reading, "start", outcome)]


def _with_start(rows: list[Row], raw_rows: Sequence[RawRow], reading: ReadingOptions) -> list[Row]:
    """Return the rows with at most one opening tile: the one that `start` names, or else the one marked.

    An optional `start` gives way to the list's own mark. Of several rows of the named tile, the first with
    copies opens.
    """
    marked = [index for index, row in enumerate(rows) if row.start]
    named = _rows_named(rows, reading.start)
    if "start" in reading.optional and (len(marked) == 1 or not named):
        named = []
    elif reading.start and not named:
        hint = did_you_mean(reading.start, [row.name for row in rows], likeness=0)
        raise InputError(f"{raw_rows[0].source}: start: no row is named {quoted(reading.start)}.{hint}")
    if len({rows[index].face for index in named}) > 1:
        places = listed(rows[index].place for index in named)
        problem = f"{quoted(reading.start)} names different tiles, in {places}"
        raise InputError(f"{raw_rows[0].source}: start: {problem}. Give the row's number instead.")
    if named:
        chosen = next((index for index in named if rows[index].count), named[0])
        return [replace(row, start=index == chosen) for index, row in enumerate(rows)]
    if len(marked) > 1:
        names = [rows[index].name for index in marked]
        places = listed(f"{quoted(rows[index].name)} ({rows[index].place})" for index in marked)
        problem = f"{raw_rows[marked[1]].where('start')}: {places} are each marked as the opening tile."
        raise ask_setting(f"{problem} Only one can be.", "start", names)
    return rows


def _count_notices(rows: Sequence[Row], raw_rows: Sequence[RawRow]) -> Iterator[Notice]:
    """Yield the warnings of counts that are empty, or that are arithmetic with no parameter in it."""
    if empty := [raw for raw in raw_rows if raw.cells.get("count") == ""]:
        text = "an empty count is read as 1. Write 1 to confirm it, or 0 to leave the row out."
        places = tuple(raw.place for raw in empty)
        yield Notice("empty-count", f"{empty[0].source}, {listed(places)}: {text}", rows=places)
    for row, raw in zip(rows, raw_rows, strict=True):
        if re.search(r"[-/(]", row.formula) and not parameters_in(row.formula):  # It may be a date.
            text = f"{quoted(row.formula)} is read as arithmetic, giving {row.count}. Write the number meant."
            yield Notice("count-arithmetic", f"{raw.where('count')}: {text}", rows=(raw.place,))

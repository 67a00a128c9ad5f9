"""From entries to the rows of a deck."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from ..deck import Row
from ..edges import EMPTY_LANE, kind_name, write_edge
from ..errors import InputError, Notice, did_you_mean, listed, quoted
from ..formulas import Number, parameters_in
from ..square import SIDE_NAMES
from ..tiles import make_face
from .cells import read_count, read_points, read_start, read_strands, read_tags
from .edge_words import EdgeWords
from .entries import Entry
from .options import Reading, passed_over
from .questions import ask_setting

T = TypeVar("T")


def make_rows(
    entries: Sequence[Entry], reading: Reading, parameters: Mapping[str, Number]
) -> tuple[list[Row], list[Notice]]:
    words = EdgeWords(reading, entries)
    rows = [_row(entry, words, parameters) for entry in entries]
    rows = _with_start(rows, entries, reading)
    rows, renamed = _with_distinct_names(rows, entries)
    notices = [*_count_notices(rows, entries), *words.notices(rows), *renamed]
    notices += _start_passed_over(rows, entries[0].source, reading)
    return rows, notices


def _row(entry: Entry, words: EdgeWords, parameters: Mapping[str, Number]) -> Row:
    cells = {name: " ".join(cell.split()) for name, cell in entry.cells.items()}

    def read(column: str, meaning: Callable[[str], T]) -> T:
        try:
            return meaning(cells.get(column, ""))
        except InputError as error:
            raise InputError(f"{entry.where(column)}: {error}") from None

    edges = [read(side, words.edge) for side in SIDE_NAMES]
    strands = read("strands", read_strands)
    face = read("strands", lambda _: make_face(edges, strands))
    count, formula = read("count", lambda cell: read_count(cell or "1", parameters))
    points, start = read("points", read_points), read("start", read_start)
    name = cells.get("name") or " ".join(write_edge(edge) or EMPTY_LANE for edge in edges)
    tags = read_tags(cells.get("tags", ""))
    return Row(name, count, face, strands, start, points, tags, formula, entry.extra, entry.place)


def _rows_named(rows: Sequence[Row], name: str) -> list[int]:
    named = [index for index, row in enumerate(rows) if kind_name(row.name) == kind_name(name)]
    return named or [index for index, row in enumerate(rows) if row.place == f"row {name}"]


def _start_passed_over(rows: Sequence[Row], source: str, reading: Reading) -> list[Notice]:
    if "start" not in reading.optional or any(
        rows[index].start for index in _rows_named(rows, reading.start)
    ):
        return []
    own = next((row for row in rows if row.start), None)
    outcome = f"it marks {quoted(own.name)}" if own else "it has no such row, so any tile may open the table"
    return [passed_over(source, reading, "start", outcome)]


def _with_start(rows: list[Row], entries: Sequence[Entry], reading: Reading) -> list[Row]:
    marked = [index for index, row in enumerate(rows) if row.start]
    named = _rows_named(rows, reading.start)
    if "start" in reading.optional and (len(marked) == 1 or not named):
        named = []
    elif reading.start and not named:
        hint = did_you_mean(reading.start, [row.name for row in rows], likeness=0)
        raise InputError(f"{entries[0].source}: start: no row is named {quoted(reading.start)}.{hint}")
    if len({rows[index].face for index in named}) > 1:
        raise InputError(
            f"{entries[0].source}: start: {quoted(reading.start)} names different tiles, in "
            f"{listed(rows[index].place for index in named)}. Give the row's number instead."
        )
    if named:
        chosen = next((index for index in named if rows[index].count), named[0])
        return [replace(row, start=index == chosen) for index, row in enumerate(rows)]
    if len(marked) > 1:
        names = [rows[index].name for index in marked]
        places = listed(f"{quoted(rows[index].name)} ({rows[index].place})" for index in marked)
        problem = f"{entries[marked[1]].where('start')}: {places} are each marked as the opening tile."
        raise ask_setting(f"{problem} Only one can be.", "start", names)
    return rows


def _with_distinct_names(rows: list[Row], entries: Sequence[Entry]) -> tuple[list[Row], list[Notice]]:
    """Replays and results name a tile by its row, so one name must mean one face and points."""
    taken = {row.name for row in rows}
    names: dict[str, dict[object, str]] = {}
    distinct, changes = [], []
    for row, entry in zip(rows, entries, strict=True):
        variants = names.setdefault(row.name, {})
        tile = (row.face, row.points)
        if tile not in variants:
            number = len(variants) + 1
            while variants and f"{row.name} ({number})" in taken:
                number += 1
            variants[tile] = f"{row.name} ({number})" if variants else row.name
            taken.add(variants[tile])
            if number > 1 and entry.cells.get("name"):
                changes.append(f"{row.place} is now {quoted(variants[tile])}")
        distinct.append(row if variants[tile] == row.name else replace(row, name=variants[tile]))
    text = f"{entries[0].source}: different tiles share a name, so {listed(changes)}. Give each its own name."
    return distinct, [Notice("same-name", text)] if changes else []


def _count_notices(rows: Sequence[Row], entries: Sequence[Entry]) -> list[Notice]:
    notices = []
    pairs = list(zip(rows, entries, strict=True))
    if empty := [entry for entry in entries if entry.cells.get("count") == ""]:
        text = (
            f"{empty[0].source}, {listed(entry.place for entry in empty)}: an empty count is read as 1. "
            "Write 1 to confirm it, or 0 to leave the row out."
        )
        notices.append(Notice("empty-count", text))
    for row, entry in pairs:
        if re.search(r"[-/(]", row.formula) and not parameters_in(row.formula):  # may be a range or a date
            text = f"{quoted(row.formula)} is read as arithmetic, giving {row.count}. Write the number meant."
            notices.append(Notice("count-arithmetic", f"{entry.where('count')}: {text}"))
    return notices

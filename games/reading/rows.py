"""From entries to the rows of a deck."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from ..deck import Row
from ..edges import EMPTY_LANE, Edge, kind_name, parse_edge, write_edge
from ..errors import InputError, Notice, did_you_mean, listed, quoted, shell_word
from ..formulas import Number, parameters_in
from ..square import SIDE_NAMES
from ..tiles import make_face
from .cells import plain_word, read_count, read_points, read_start, read_strands, read_tags
from .entries import Entry
from .options import Reading, how_to_set

T = TypeVar("T")

_NOTHING = {
    *("0", "no", "none", "false", "null", "nil", "nan", "na", "n/a", "blank", "empty", "nothing", "(blank)"),
    *("nein", "kein", "keine", "leer", "falsch", "non", "rien", "vide", "aucun", "faux", "nada", "falso"),
    *("nie", "brak", "нет", "x", ".", "–", "—", "−", "--", "---", "__", "(none)", "(empty)"),
}
# A ditto mark, an edge yet to be decided, or a comment.
_NO_KIND = re.compile(r"""["“”„″〃]+|''|ditto|same|\?+|tb[acd]|to ?do|(# |//).*""")


def make_rows(
    entries: Sequence[Entry], reading: Reading, parameters: Mapping[str, Number]
) -> tuple[list[Row], list[Notice]]:
    words = _Words(reading)
    rows = [_row(entry, words, parameters) for entry in entries]
    rows = _with_start(rows, entries, reading)
    rows, renamed = _with_distinct_names(rows, entries)
    notices = [*_count_notices(rows, entries), *words.notices(rows, entries), *renamed]
    return rows, notices


class _Words:
    """Reads edges through the `blank` and `same` settings, and remembers which of their words it met."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.meanings = {**dict.fromkeys(reading.blank, EMPTY_LANE), **reading.same}
        self.met: set[str] = set()
        self.edges: dict[str, Edge] = {}

    def edge(self, cell: str) -> Edge:
        if cell not in self.edges:
            whole = plain_word(cell) in self.meanings
            text = self._meaning(cell) if whole else "|".join(map(self._lane, cell.split("|")))
            self.edges[cell] = parse_edge(text)
        return self.edges[cell]

    def _lane(self, lane: str) -> str:
        kinds = [(kind, self._meaning(kind)) for kind in lane.split("+")]
        return "+".join(meant for kind, meant in kinds if plain_word(kind) not in self.reading.blank)

    def _meaning(self, text: str) -> str:
        word = plain_word(text)
        self.met.add(word)
        return self.meanings.get(word, word)

    def notices(self, rows: Sequence[Row], entries: Sequence[Entry]) -> list[Notice]:
        notices = []
        first_use = {
            kind: entry
            for row, entry in zip(rows[::-1], entries[::-1], strict=True)
            for kind in row.face.kinds
        }
        for kind in sorted(first_use.keys() & _NOTHING - self.meanings.keys()):
            blank = how_to_set("blank", kind, f'["{kind}"]')
            text = (
                f"{first_use[kind].where()}: '{kind}' is read as a kind, and makes routes like any other. "
                f"If it means no route, the figures will be wrong: give {blank}. If it is a kind, "
                f"{_confirm(kind)}"
            )
            notices.append(Notice("nothing-word", text))
        for kind in filter(_NO_KIND.fullmatch, first_use.keys() - self.meanings.keys()):
            text = (
                f"{first_use[kind].where()}: {quoted(kind)} is read as a kind of its own, but looks like a "
                f"remark. Write the edge itself. If it is a kind, {_confirm(kind)}"
            )
            notices.append(Notice("remark-as-kind", text))
        for key in {"blank", "same"} - self.reading.optional:
            for word in sorted(set(getattr(self.reading, key)) - self.met):
                hint = did_you_mean(word, self.met)
                text = f"{key} names {quoted(word)}, which no edge in {entries[0].source} has.{hint}"
                notices.append(Notice("unused-word", text))
        return sorted(notices, key=lambda notice: notice.code + notice.text)


def _confirm(kind: str) -> str:
    return f"--same {shell_word(f'{kind}={kind}')} ends this warning."


def _row(entry: Entry, words: _Words, parameters: Mapping[str, Number]) -> Row:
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


def _with_start(rows: list[Row], entries: Sequence[Entry], reading: Reading) -> list[Row]:
    marked = [index for index, row in enumerate(rows) if row.start]
    named = [index for index, row in enumerate(rows) if kind_name(row.name) == kind_name(reading.start)]
    named = named or [index for index, row in enumerate(rows) if row.place == f"row {reading.start}"]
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
        first, second = rows[marked[0]], entries[marked[1]]
        raise InputError(
            f"{second.where('start')}: {first.place} is marked as the opening tile too, and there is only "
            f"one. Clear the others, or choose it: {how_to_set('start', first.name)}."
        )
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
        distinct.append(replace(row, name=variants[tile]))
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

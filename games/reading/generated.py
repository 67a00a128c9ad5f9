"""Rows that a game file makes: its [[rows]], every design over some edges, and repeats by [each]."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

from ..edges import EMPTY_LANE, parse_edge, write_edge
from ..errors import InputError, at, did_you_mean, quoted
from ..limits import MAX_CELL_LETTERS, MAX_DESIGNS, MAX_ROWS
from ..square import SIDE_NAMES, SIDES, allowed_rotations
from .entries import Entry
from .grid import tidy
from .options import COLUMNS
from .packed import unpack

_KEYS = (*COLUMNS, "all_designs")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def written_entries(rows: Sequence[Mapping[str, object]], source: str, rotations: int) -> list[Entry]:
    """The entries for a game file's [[rows]]."""
    entries = []
    for number, row in enumerate(rows, 1):
        place = f"[[rows]] number {number}"
        with at(f"{source}, {place}"):
            entries += [Entry(source, place, cells) for cells in _cells(row, rotations)]
        _check_number(len(entries), source)
    return entries


def checked_each(each: Mapping[str, object], source: str) -> dict[str, list[str]]:
    lists = {}
    for name, words in each.items():
        with at(f"{source}, [each], {name}"):
            if not _PLACEHOLDER.fullmatch(f"{{{name}}}"):
                raise InputError("this cannot be a name. Use one word, such as colour.")
            lists[name.lower()] = _list(words)
    return lists


def repeated(entries: Sequence[Entry], each: Mapping[str, Sequence[str]]) -> list[Entry]:
    """An entry that has `{colour}` in it becomes one for each word of `each["colour"]`."""
    repeats: list[Entry] = []
    for entry in entries:
        names = _placeholders(entry, each)
        _check_number(len(repeats) + math.prod(len(each[name]) for name in names), entry.where())
        for words in product(*(each[name] for name in names)):
            repeats.append(_filled(entry, dict(zip(names, words, strict=True))) if names else entry)
    return repeats


def _placeholders(entry: Entry, each: Mapping[str, Sequence[str]]) -> list[str]:
    found = {
        name.lower(): column for column, cell in entry.cells.items() for name in _PLACEHOLDER.findall(cell)
    }
    for name, column in found.items():
        if name not in each and column in SIDE_NAMES and len(name) > 1:  # {R} is how some write a symbol
            mend = did_you_mean(name, each) or f' In a game file, add {name} = ["red", "blue"] under [each].'
            raise InputError(f"{entry.where(column)}: {{{name}}} has no words to stand for.{mend}")
    return [name for name in each if name in found]


def _filled(entry: Entry, words: Mapping[str, str]) -> Entry:
    def fill(cell: str) -> str:
        return _PLACEHOLDER.sub(lambda found: words.get(found[1].lower(), found[0]), cell)

    cells = {column: fill(cell) for column, cell in entry.cells.items()}
    if name := entry.cells.get("name"):
        unnamed = [word for key, word in words.items() if f"{{{key}}}" not in name.lower()]
        cells["name"] = " ".join((*unnamed, cells["name"]))
    return replace(entry, cells=cells, extra=tuple((heading, fill(cell)) for heading, cell in entry.extra))


def _cells(row: Mapping[str, object], rotations: int) -> list[dict[str, str]]:
    for key in row:
        if key not in _KEYS:
            hint = did_you_mean(key, _KEYS) or f" The keys are {', '.join(_KEYS)}."
            raise InputError(f"a row has no key {quoted(key)}.{hint}")
    ways = [keys for keys in (SIDE_NAMES, ["edges"], ["all_designs"]) if row.keys() & keys]
    if len(ways) != 1:
        raise InputError(
            'give the sides in one way: edges = "road road _ _", north = "road" and so on, or all_designs.'
        )
    cells = {key: _text(value) for key, value in row.items() if key not in ("edges", "all_designs")}
    if "all_designs" in row:
        designs = _all_designs(_list(row["all_designs"]), rotations)
        names = (f"{cells.get('name', '')} {' '.join(sides)}".strip() for sides in designs)
        return [
            {**cells, **_by_side(sides), "name": name} for sides, name in zip(designs, names, strict=True)
        ]
    if isinstance(edges := row.get("edges"), list):
        if len(edges) != SIDES:
            raise InputError(f"edges has {len(edges)} sides. Give four, clockwise from north.")
        return [cells | _by_side([_text(edge) for edge in edges])]
    return [cells if edges is None else cells | unpack(_text(edges))]


def _all_designs(words: Sequence[str], rotations: int) -> list[tuple[str, ...]]:
    """One tile for each way to put these edges on four sides, up to the allowed rotations."""
    edges = list(dict.fromkeys(write_edge(parse_edge(word)) or EMPTY_LANE for word in words))
    if both := [word for word in words if len(word) == 1 and word != word.lower() in words]:
        raise InputError(
            f"{both[0]} and {both[0].lower()} are one kind, since letter case does not count. "
            "Give each its own word, or drop one."
        )
    turns = allowed_rotations(rotations)
    # Burnside's lemma: the mean number of tiles that a rotation leaves the same.
    designs = sum(len(edges) ** math.gcd(turn, SIDES) for turn in turns) // len(turns)
    if designs > MAX_DESIGNS:
        raise InputError(
            f"{len(edges)} edges make {designs:,} designs, past the limit of {MAX_DESIGNS:,}. List fewer."
        )
    tiles = product(range(len(edges)), repeat=SIDES)
    first = (tile for tile in tiles if all(tile <= tile[turn:] + tile[:turn] for turn in turns))
    return [tuple(edges[edge] for edge in tile) for tile in first]


def _by_side(sides: Sequence[str]) -> dict[str, str]:
    return dict(zip(SIDE_NAMES, sides, strict=True))


def _list(words: object) -> list[str]:
    if not isinstance(words, list) or not words:
        raise InputError('this takes a list of words, such as ["red", "blue"].')
    return list(dict.fromkeys(map(_text, words)))


def _text(value: object) -> str:
    if not isinstance(value, str | int | float | list):
        raise InputError(f"{quoted(str(value))} will not do. Give text in quotes, or a number.")
    text = " ".join(map(_text, value)) if isinstance(value, list) else tidy(str(value))
    if len(text) > MAX_CELL_LETTERS:
        raise InputError(f"{quoted(text)} is past the limit of {MAX_CELL_LETTERS} letters. Shorten it.")
    return text


def _check_number(rows: int, where: str) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"{where}: this makes more than the limit of {MAX_ROWS:,} rows. List fewer words.")

"""Rows that a game file generates: those of [[rows]], and the repeats of [each]."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from ...errors import InputError, at, did_you_mean, quoted
from ...limits import MAX_CELL_LETTERS, MAX_DESIGNS, MAX_ROWS
from ...tiles.edges import EMPTY_LANE, parse_edge, write_edge
from ...tiles.shapes import DOMINO, HEX, SHAPES, SQUARE, Shape, shape_with
from ...tiles.symbols import OwnColumns
from ..columns.packed_sides import packed_shape, unpack
from ..hints import Hints
from ..options import COLUMNS, EDGE_COLUMNS
from ..sheet import tidy
from .raw_rows import RawRow

_KEYS = (*COLUMNS, "all_designs")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class WrittenRow:
    """One of a game file's [[rows]]."""

    keys: Mapping[str, object]
    source: str
    number: int
    rotations: int | None  # This is None unless that file gives the rule.


def with_written(listed: Sequence[RawRow], written: Sequence[WrittenRow], hints: Hints) -> list[RawRow]:
    """Return the `listed` rows of a deck list, followed by the rows `written` in game files.

    All have one shape, which is the first that the list, the rules or a written row shows.
    """
    raw_rows = list(listed)
    shapes_shown = [listed[0].shape if listed else None, hints.shape]
    shapes_shown += [_shape_shown(row.keys) for row in written]
    shape = next(filter(None, shapes_shown), SQUARE)
    for row in written:
        place = f"[[rows]] number {row.number}"
        with at(f"{row.source}, {place}"):
            for key in row.keys:
                hints.check_name(key, "a row has no key", _KEYS)
            extra = tuple((key, _text(value)) for key, value in row.keys.items() if key not in _KEYS)
            raw_rows += [RawRow(row.source, place, cells, extra=extra) for cells in _cells(row, shape)]
        _check_number(len(raw_rows), row.source)
    return raw_rows


def checked_each(each: Mapping[str, object], source: str) -> dict[str, list[str]]:
    """Return the words of each name in the [each] section of the game file `source`."""
    lists = {}
    for name, words in each.items():
        with at(f"{source}, [each], {name}"):
            if not _PLACEHOLDER.fullmatch(f"{{{name}}}"):
                raise InputError("this cannot be a name. Use one word, such as colour.")
            lists[name.lower()] = _word_list(words)
    return lists


def repeated(raw_rows: Sequence[RawRow], each: Mapping[str, Sequence[str]], own: OwnColumns) -> list[RawRow]:
    """Return the rows, where one with `{colour}` in it becomes a row for each word of `each["colour"]`.

    Of the designer's own columns, only those among `own` make a row repeat.
    """
    repeats: list[RawRow] = []
    for raw in raw_rows:
        names = _placeholders(raw, each, own)
        _check_number(len(repeats) + math.prod(len(each[name]) for name in names), raw.where())
        for words in product(*(each[name] for name in names)):
            repeats.append(_filled(raw, dict(zip(names, words, strict=True))) if names else raw)
    return repeats


def _placeholders(raw: RawRow, each: Mapping[str, Sequence[str]], own: OwnColumns) -> list[str]:
    """Return the names of `each` that a row has in braces. An unknown one in an edge is refused."""
    cells = (*((heading, cell) for heading, cell in raw.extra if own.has(heading)), *raw.cells.items())
    column_of = {name.lower(): key for key, cell in cells for name in _PLACEHOLDER.findall(cell)}
    for name, column in column_of.items():
        if name not in each and column in EDGE_COLUMNS and len(name) > 1:  # {R} may be a symbol.
            mend = did_you_mean(name, each) or f' In a game file, add {name} = ["red", "blue"] under [each].'
            raise InputError(f"{raw.where(column)}: {{{name}}} has no words to stand for.{mend}")
    return [name for name in each if name in column_of]


def _filled(raw: RawRow, words: Mapping[str, str]) -> RawRow:
    """Return the row with each `{name}` replaced by its entry in `words`.

    A word that the row's name has no placeholder for goes in front of that name, so that the repeats differ.
    """

    def fill(cell: str) -> str:
        return _PLACEHOLDER.sub(lambda match: words.get(match[1].lower(), match[0]), cell)

    cells = {column: fill(cell) for column, cell in raw.cells.items()}
    if name := raw.cells.get("name"):
        unnamed = [word for key, word in words.items() if f"{{{key}}}" not in name.lower()]
        cells["name"] = " ".join((*unnamed, cells["name"]))
    return replace(raw, cells=cells, extra=tuple((heading, fill(cell)) for heading, cell in raw.extra))


def _shape_shown(keys: Mapping[str, object]) -> Shape | None:
    """Return the shape that a written row's keys show, if they show one."""
    edges = keys.get("edges")
    if isinstance(edges, list):
        return HEX if len(edges) == HEX.sides else SQUARE
    return packed_shape([edges], (SQUARE, HEX)) if isinstance(edges, str) else shape_with(keys)


def _cells(row: WrittenRow, shape: Shape) -> list[dict[str, str]]:
    """Return the cells of each row that a written row stands for. Only `all_designs` gives several."""
    keys = row.keys
    columns = shape.columns
    ways = (*(any_shape.columns for any_shape in SHAPES.values()), ["edges"], ["all_designs"])
    if sum(not keys.keys().isdisjoint(way) for way in ways) != 1:
        examples = f'edges = "road road _ _", {columns[0]} = "road" and so on, or all_designs'
        raise InputError(f"give the sides in one way: {examples}.")
    if (shown := shape_with(keys)) and shown != shape:
        raise InputError(
            f"it has the sides of {shown.plural}, and the deck is of {shape.plural}. Change them."
        )
    cells = {key: _text(value) for key, value in keys.items() if key in COLUMNS and key != "edges"}
    if "all_designs" in keys:
        name = cells.get("name", "")
        return [
            cells | dict(zip(columns, sides, strict=True)) | {"name": " ".join((name, *sides)).strip()}
            for sides in _all_designs(_word_list(keys["all_designs"]), shape, row.rotations)
        ]
    if isinstance(edges := keys.get("edges"), list):
        if len(edges) != len(columns):
            order = "" if shape == DOMINO else f", clockwise from {columns[0]}"
            raise InputError(f"edges has {len(edges)} sides. Give {len(columns)} for {shape.plural}{order}.")
        return [cells | dict(zip(columns, map(_text, edges), strict=True))]
    return [cells if edges is None else cells | unpack(_text(edges), shape)]


def _all_designs(words: Sequence[str], shape: Shape, rotations: int | None) -> list[tuple[str, ...]]:
    """Return a tile for each way to put these edges on its sides or halves, up to the allowed rotations."""
    edges = list(dict.fromkeys(write_edge(parse_edge(word)) or EMPTY_LANE for word in words))
    capitals = [word for word in words if len(word) == 1 and word != word.lower()]
    if both := [capital for capital in capitals if capital.lower() in words]:
        problem = f"{both[0]} and {both[0].lower()} are one kind, since letter case does not count."
        raise InputError(f"{problem} Give each its own word, or drop one.")
    allowed = shape.rotation_rules
    sides = len(shape.columns)
    turns = shape.rotations(rotations if rotations in allowed else allowed[0])  # Others are refused later.
    # By Burnside's lemma, the designs are as many as the tiles that a rotation leaves the same, on average.
    designs = sum(len(edges) ** math.gcd(turn, sides) for turn in turns) // len(turns)
    if designs > MAX_DESIGNS:
        problem = f"{len(edges)} edges make {designs:,} designs, past the limit of {MAX_DESIGNS:,}."
        raise InputError(f"{problem} List fewer.")
    tiles = product(range(len(edges)), repeat=sides)
    # Each design is represented by the first of its rotations in sorted order.
    first = (tile for tile in tiles if all(tile <= tile[turn:] + tile[:turn] for turn in turns))
    return [tuple(edges[edge] for edge in tile) for tile in first]


def _word_list(words: object) -> list[str]:
    """Return the different words in a game file's list, which must have at least one."""
    if not isinstance(words, list) or not words:
        raise InputError('this takes a list of words, such as ["red", "blue"].')
    return list(dict.fromkeys(map(_text, words)))


def _text(value: object) -> str:
    """Return a game file's value as the text of a cell. A list's items are joined by spaces."""
    if not isinstance(value, str | int | float | list):
        raise InputError(f"{quoted(str(value))} will not do. Give text in quotes, or a number.")
    text = " ".join(map(_text, value)) if isinstance(value, list) else tidy(str(value))
    if len(text) > MAX_CELL_LETTERS:
        raise InputError(f"{quoted(text)} is past the limit of {MAX_CELL_LETTERS} letters. Shorten it.")
    return text


def _check_number(rows: int, where: str) -> None:
    """Raise an InputError that begins with `where` if this number of rows is past the limit."""
    if rows > MAX_ROWS:
        raise InputError(f"{where}: this makes more than the limit of {MAX_ROWS:,} rows. List fewer words.")

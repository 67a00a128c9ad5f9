"""Rows whose cells are named but not yet understood: a sheet's, and those of [[rows]] and [each]."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from ...edges import EMPTY_LANE, parse_edge, write_edge
from ...errors import InputError, at, did_you_mean, quoted
from ...limits import MAX_CELL_LETTERS, MAX_DESIGNS, MAX_ROWS
from ...shapes import SQUARE
from ..cells import without_apostrophe
from ..columns.layout import Layout
from ..columns.packed_sides import split_sides, unpack
from ..options import COLUMNS
from ..sheets.sheet import MERGED, BadCell, SheetRow, column_letter, tidy

_KEYS = (*COLUMNS, "all_designs")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class RawRow:
    source: str
    place: str  # "row 7"
    cells: Mapping[str, str]  # by our names for the columns; the sides are always apart
    labels: Mapping[str, str] = field(default_factory=dict)  # for messages: "column C ('Up')"
    extra: tuple[tuple[str, str], ...] = ()

    def where(self, *columns: str) -> str:
        return ", ".join((self.source, self.place, *(self.labels.get(column, column) for column in columns)))


def raw_rows_of(layout: Layout, tiles: list[SheetRow]) -> list[RawRow]:
    labels = {name: f"column {layout.label(column)}" for name, column in layout.columns.items()}
    labels |= dict.fromkeys(SQUARE.side_names, labels["edges"]) if "edges" in labels else {}
    extra = extra_columns(layout, tiles)
    packed = (layout.cell(row, "edges") for row in tiles)
    spelt_out = {side for cell in packed if len(cell) > SQUARE.sides for side in split_sides(cell.lower())}
    raw_rows = []
    for row in tiles:
        for name, column in layout.columns.items():
            check_cell(layout, row, column, is_name=name == "name")
        cells = {name: without_apostrophe(str(row[column])) for name, column in layout.columns.items()}
        if "edges" in cells:
            with at(f"{layout.sheet.source}, row {row.number}, {labels['edges']}"):
                cells |= unpack(cells.pop("edges"), layout.order, spelt_out)
        own = tuple((heading, without_apostrophe(str(row[column]))) for column, heading in extra.items())
        raw_rows.append(RawRow(layout.sheet.source, f"row {row.number}", cells, labels, own))
    return raw_rows


def extra_columns(layout: Layout, tiles: list[SheetRow]) -> dict[int, str]:
    extra: dict[int, str] = {}
    for column in layout.free_columns(filter(None, (*tiles, layout.header))):
        heading = without_apostrophe(layout.heading(column))
        taken = not heading or heading in extra.values()
        extra[column] = f"{heading or 'column'} {column_letter(column)}" if taken else heading
    return extra


def check_cell(layout: Layout, row: SheetRow, column: int, is_name: bool = False) -> None:
    cell, problem = row[column], ""
    harmless = is_name and (cell is MERGED or (cell[:1] == "=" and not layout.sheet.name))
    if isinstance(cell, BadCell) and not harmless:
        problem = cell.problem
    elif len(cell) > MAX_CELL_LETTERS and column != layout.columns.get("tags"):
        problem = f"the cell is past the limit of {MAX_CELL_LETTERS} letters. Shorten it."
    if problem:
        raise InputError(f"{layout.sheet.source}, row {row.number}, column {layout.label(column)}: {problem}")


def written_rows(rows: Sequence[Mapping[str, object]], source: str, rotations: int) -> list[RawRow]:
    """The raw rows for a game file's [[rows]]."""
    raw_rows = []
    for number, row in enumerate(rows, 1):
        place = f"[[rows]] number {number}"
        with at(f"{source}, {place}"):
            raw_rows += [RawRow(source, place, cells) for cells in _cells(row, rotations)]
        _check_number(len(raw_rows), source)
    return raw_rows


def checked_each(each: Mapping[str, object], source: str) -> dict[str, list[str]]:
    lists = {}
    for name, words in each.items():
        with at(f"{source}, [each], {name}"):
            if not _PLACEHOLDER.fullmatch(f"{{{name}}}"):
                raise InputError("this cannot be a name. Use one word, such as colour.")
            lists[name.lower()] = _word_list(words)
    return lists


def repeated(raw_rows: Sequence[RawRow], each: Mapping[str, Sequence[str]]) -> list[RawRow]:
    """A row that has `{colour}` in it becomes one for each word of `each["colour"]`."""
    repeats: list[RawRow] = []
    for raw in raw_rows:
        names = _placeholders(raw, each)
        _check_number(len(repeats) + math.prod(len(each[name]) for name in names), raw.where())
        for words in product(*(each[name] for name in names)):
            repeats.append(_filled(raw, dict(zip(names, words, strict=True))) if names else raw)
    return repeats


def _placeholders(raw: RawRow, each: Mapping[str, Sequence[str]]) -> list[str]:
    found = {name.lower(): key for key, cell in raw.cells.items() for name in _PLACEHOLDER.findall(cell)}
    for name, column in found.items():
        if (
            name not in each and column in SQUARE.side_names and len(name) > 1
        ):  # {R} is how some write a symbol
            mend = did_you_mean(name, each) or f' In a game file, add {name} = ["red", "blue"] under [each].'
            raise InputError(f"{raw.where(column)}: {{{name}}} has no words to stand for.{mend}")
    return [name for name in each if name in found]


def _filled(raw: RawRow, words: Mapping[str, str]) -> RawRow:
    def fill(cell: str) -> str:
        return _PLACEHOLDER.sub(lambda found: words.get(found[1].lower(), found[0]), cell)

    cells = {column: fill(cell) for column, cell in raw.cells.items()}
    if name := raw.cells.get("name"):
        unnamed = [word for key, word in words.items() if f"{{{key}}}" not in name.lower()]
        cells["name"] = " ".join((*unnamed, cells["name"]))
    return replace(raw, cells=cells, extra=tuple((heading, fill(cell)) for heading, cell in raw.extra))


def _cells(row: Mapping[str, object], rotations: int) -> list[dict[str, str]]:
    for key in row:
        if key not in _KEYS:
            hint = did_you_mean(key, _KEYS) or f" The keys are {', '.join(_KEYS)}."
            raise InputError(f"a row has no key {quoted(key)}.{hint}")
    ways = [keys for keys in (SQUARE.side_names, ["edges"], ["all_designs"]) if row.keys() & keys]
    if len(ways) != 1:
        examples = 'edges = "road road _ _", north = "road" and so on, or all_designs'
        raise InputError(f"give the sides in one way: {examples}.")
    cells = {key: _text(value) for key, value in row.items() if key not in ("edges", "all_designs")}
    if "all_designs" in row:
        designs = _all_designs(_word_list(row["all_designs"]), rotations)
        name = cells.get("name", "")
        return [cells | _by_side(sides) | {"name": " ".join((name, *sides)).strip()} for sides in designs]
    if isinstance(edges := row.get("edges"), list):
        if len(edges) != SQUARE.sides:
            raise InputError(f"edges has {len(edges)} sides. Give four, clockwise from north.")
        return [cells | _by_side([_text(edge) for edge in edges])]
    return [cells if edges is None else cells | unpack(_text(edges))]


def _all_designs(words: Sequence[str], rotations: int) -> list[tuple[str, ...]]:
    """One tile for each way to put these edges on four sides, up to the allowed rotations."""
    edges = list(dict.fromkeys(write_edge(parse_edge(word)) or EMPTY_LANE for word in words))
    if both := [word for word in words if len(word) == 1 and word != word.lower() in words]:
        problem = f"{both[0]} and {both[0].lower()} are one kind, since letter case does not count."
        raise InputError(f"{problem} Give each its own word, or drop one.")
    turns = SQUARE.rotations(rotations)
    # Burnside's lemma: the mean number of tiles that a rotation leaves the same.
    designs = sum(len(edges) ** math.gcd(turn, SQUARE.sides) for turn in turns) // len(turns)
    if designs > MAX_DESIGNS:
        problem = f"{len(edges)} edges make {designs:,} designs, past the limit of {MAX_DESIGNS:,}."
        raise InputError(f"{problem} List fewer.")
    tiles = product(range(len(edges)), repeat=SQUARE.sides)
    first = (tile for tile in tiles if all(tile <= tile[turn:] + tile[:turn] for turn in turns))
    return [tuple(edges[edge] for edge in tile) for tile in first]


def _by_side(sides: Sequence[str]) -> dict[str, str]:
    return dict(zip(SQUARE.side_names, sides, strict=True))


def _word_list(words: object) -> list[str]:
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

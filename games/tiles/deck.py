"""A deck: the rows of a deck list, and the designs that they make."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

from ..errors import InputError, Notice, listed, quoted
from ..formulas.parser import formula_name
from .amounts import read_amount
from .edges import BLANK, EMPTY_LANE, Edge, kind_name, padding_of, parse_edge, write_edge
from .faces import Face, turnings
from .shapes import DOMINO, SQUARE, Shape, shape_with
from .strands import Places, make_domino, make_face
from .symbols import OwnColumns, furnished, symbol_columns


@dataclass(frozen=True)
class Row:
    """One row of a deck list. Rows that share a name are the same `tile`."""

    name: str
    count: int
    face: Face
    strands: str = ""  # the cell as written; `face` holds what it means
    start: bool = False
    points: int = 0
    tags: tuple[str, ...] = ()
    formula: str = ""  # the count cell, where it is arithmetic on parameters
    extra: tuple[tuple[str, str], ...] = ()  # (header, text) of the designer's own columns
    place: str = field(default="", compare=False)  # for messages: "row 7"
    padding: tuple[int, ...] = field(default=(), compare=False)  # of each edge as written: see `padding_of`
    rank: int = 0
    read: OwnColumns = field(
        default=OwnColumns(), compare=False
    )  # those that `face` and `rank` have taken in
    image: Path | None = field(default=None, compare=False)  # the designer's own picture; absolute

    @property
    def tile(self) -> tuple[Face, int, int]:
        """All that matters in play."""
        return self.face, self.points, self.rank

    @property
    def places(self) -> Places:
        return Places(self.face.edges, self.padding)

    @property
    def own_cells(self) -> dict[str, str]:
        """By the names that formulas give them. Of two columns with one name, the first counts."""
        cells = {formula_name(heading): text.strip() for heading, text in reversed(self.extra)}
        return cells | {"points": str(self.points)}

    @property
    def written_kinds(self) -> set[str]:
        """Return the kinds on its edges and in its site column, whether or not the rules read that."""
        site = self.own_cells.get("site", "")
        return set(self.face.kinds) if read_amount(site) == 0 else {*self.face.kinds, kind_name(site)}

    @property
    def edge_name(self) -> str:
        """What it is called if the list gives it no name."""
        edges = replace(self, padding=()).edge_cells().values()
        return " ".join(edge or EMPTY_LANE for edge in edges)

    def edge_cells(self) -> dict[str, str]:
        """By the shape's columns. Lanes that cancel are written only if some cell may count them."""
        face = self.face
        if face.shape == DOMINO:
            kinds = [write_edge(half.edges[0]) for half in face.halves]
            return dict(zip(DOMINO.columns, [*kinds, ""], strict=False))
        texts = (self.strands, *(text for _, text in self.extra))
        is_counted = any(re.search(rf"(?i)[{face.shape.letters}]\d", text) for text in texts)
        padding = self.places.padding if is_counted else [0] * face.shape.sides
        return dict(zip(face.shape.columns, map(write_edge, face.edges, padding), strict=True))

    def reading(self, columns: OwnColumns, where: Callable[[str], str] = str) -> "Row":
        if columns == self.read:
            return self
        face, rank = furnished(self.face, self.padding, self.own_cells, columns, where)
        return replace(self, face=face, rank=rank, read=columns)

    def to_json(self) -> dict[str, Any]:
        cells = self.own_cells if any(self.read) else {}
        columns = (column for name in sorted(self.read.symbols) for column in symbol_columns(name, self.face))
        symbols = {column: cells.get(column, "") for column in columns}
        own = {"site": self.face.site, "rank": self.rank, "symbols": symbols}
        return {
            "name": self.name,
            "count": self.count,
            **replace(self, extra=tuple(symbols.items())).edge_cells(),
            "strands": self.strands,
            "start": self.start,
            "points": self.points,
            "tags": list(self.tags),
            **{key: value for (key, value), is_read in zip(own.items(), self.read, strict=True) if is_read},
        }

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> "Row":
        shape = shape_with(saved) or SQUARE
        face, padding = written_face(shape, [saved[column] for column in shape.columns], saved["strands"])
        symbols = saved.get("symbols", {})
        extra = {**symbols, **{key: str(saved[key]) for key in ("site", "rank") if key in saved}}
        row = cls(saved["name"], saved["count"], face, saved["strands"], saved["start"], saved["points"])
        row = replace(row, tags=tuple(saved["tags"]), extra=tuple(extra.items()), padding=padding)
        return row.reading(OwnColumns("site" in saved, "rank" in saved, _symbols_among(symbols, shape)))


def written_face(shape: Shape, edges: Sequence[str], strands: str = "") -> tuple[Face, tuple[int, ...]]:
    """The face and the padding of a row with these cells in the shape's columns."""
    return _written_face(shape, tuple(edges), strands)


@lru_cache(maxsize=4096)
def _written_face(shape: Shape, edges: tuple[str, ...], strands: str) -> tuple[Face, tuple[int, ...]]:
    """Cached, since the studio reads a list again after every edit."""
    if shape == DOMINO:
        if strands:
            raise InputError("each half of a domino is one strand. Leave this cell empty.")
        return make_domino(*map(parse_edge, edges)), ()
    padding = tuple(map(padding_of, edges))
    return make_face([parse_edge(edge) for edge in edges], strands, padding), padding


def _symbols_among(columns: Iterable[str], shape: Shape) -> frozenset[str]:
    if shape != DOMINO:
        return frozenset(columns)
    return frozenset(re.sub("[12]$", "", name) for name in columns if re.search("[12]$|^points$", name))


def named(rows: Iterable[Row]) -> str:
    """Rows as a message names them: 'bend' (row 2) and 'fork' (row 5)."""
    return listed((quoted(row.name) + (f" ({row.place})" if row.place else "") for row in rows), most=4)


def names_of(rows: Iterable[Row]) -> tuple[str, ...]:
    return tuple(row.name for row in rows)


def with_distinct_names(rows: Sequence[Row], source: str) -> tuple[list[Row], list[Notice]]:
    """Replays and results name a tile by its row, so one name must mean one tile."""
    changes: dict[str, str] = {}
    taken = {row.name for row in rows}
    names: dict[str, dict[object, str]] = {}
    distinct = []
    for row in rows:
        variants = names.setdefault(row.name, {})
        if row.tile not in variants:
            number = len(variants) + 1
            while variants and f"{row.name} ({number})" in taken:
                number += 1
            variants[row.tile] = f"{row.name} ({number})" if variants else row.name
            taken.add(variants[row.tile])
            if len(variants) > 1 and not row.name.startswith(row.edge_name):
                changes[variants[row.tile]] = row.place
        distinct.append(row if variants[row.tile] == row.name else replace(row, name=variants[row.tile]))
    renamed = listed(f"{place or 'one'} is now {quoted(name)}" for name, place in changes.items())
    text = f"{source}: different tiles share a name, so {renamed}. Give each its own name."
    return distinct, [Notice("same-name", text, rows=tuple(changes))] if changes else []


def design_key(row: Row, rotations: int) -> Hashable:
    """Equal for rows that are one design under the `rotations` rule."""
    return frozenset(turnings(row.face)[:: row.face.shape.rotations(rotations).step]), row.points, row.rank


@dataclass(frozen=True)
class Design:
    """Rows of count above 0 that are the same tile up to an allowed rotation."""

    rows: tuple[Row, ...]  # in the deck list's order
    rotations: tuple[int, ...]  # the allowed ones of `face` that look different

    @property
    def name(self) -> str:
        return self.rows[0].name

    @property
    def usual_row(self) -> Row:
        """The row with the most copies, to name the design by, and not a lone opening tile just like it."""
        return max(self.rows, key=lambda row: row.count)

    @property
    def face(self) -> Face:
        return self.rows[0].face

    @property
    def points(self) -> int:
        return self.rows[0].points

    @property
    def copies(self) -> int:
        return sum(row.count for row in self.rows)

    def rotation_of(self, row: Row) -> int:
        """The rotation that makes `face` lie as `row` is written."""
        return next(turn for turn in self.rotations if turnings(self.face)[turn] == row.face)


@dataclass(frozen=True)
class Deck:
    rows: tuple[Row, ...]  # every row, those of count 0 too; at most one is the start row
    source: str = field(default="the deck", compare=False)  # for messages: the file as the designer named it
    notices: tuple[Notice, ...] = field(default=(), compare=False)  # what reading it assumed or found odd
    columns: Mapping[str, str] = field(default_factory=dict, compare=False)  # ours: where each was found
    confirmed: frozenset[str] = field(default=frozenset(), compare=False)  # kinds that `same` says are meant
    own_columns: Mapping[str, str] = field(default_factory=dict, compare=False)  # likewise the designer's

    @cached_property
    def tiles(self) -> int:
        return sum(row.count for row in self.rows)

    @property
    def shape(self) -> Shape:
        return self.rows[0].face.shape if self.rows else SQUARE

    @cached_property
    def start(self) -> Row | None:
        return next((row for row in self.rows if row.start), None)

    @property
    def images(self) -> dict[str, str]:
        """The designer's pictures, by name. Of rows that share a name, the first with one counts."""
        return dict(sorted({row.name: str(row.image) for row in reversed(self.rows) if row.image}.items()))

    def showing(self, images: Mapping[str, str]) -> "Deck":
        """With just these `images`."""
        paths = {name: Path(path) for name, path in images.items()}
        return replace(self, rows=tuple(replace(row, image=paths.get(row.name)) for row in self.rows))

    @property
    def edges(self) -> list[Edge]:
        """The different edges on the deck's tiles, sorted, without the blank one."""
        halves = (half for row in self.rows if row.count for half in row.face.halves)
        return sorted({edge for half in halves for edge in half.edges} - {BLANK})

    @property
    def kinds(self) -> list[str]:
        """The kinds on the deck's tiles, sites too, sorted."""
        return sorted({kind for row in self.rows if row.count for kind in row.face.kinds})

    @property
    def sites(self) -> list[str]:
        return sorted({row.face.site for row in self.rows if row.count} - {""})

    @property
    def symbol_totals(self) -> dict[str, int]:
        """How many of each symbol that was read are on the tiles; no entry for one that is on none."""
        totals: dict[str, int] = {}
        for row in self.rows:
            for name, _, copies in (
                symbol for half in row.face.halves if row.count for symbol in half.symbols
            ):
                totals[name] = totals.get(name, 0) + copies * row.count
        return dict(sorted(totals.items()))

    @cached_property
    def listed_kinds(self) -> frozenset[str]:
        """As `kinds`, with those that only rows of count 0 have."""
        return frozenset(kind for row in self.rows for kind in row.face.kinds)

    @cached_property
    def symbols(self) -> frozenset[str]:
        """The names of the columns that a formula could count."""
        headings = {heading for row in self.rows for heading, _ in row.extra}
        return _symbols_among({"points", *map(formula_name, headings)}, self.shape)

    def reading(self, columns: OwnColumns) -> "Deck":
        """The deck with just these of the designer's own columns taken into its tiles."""
        if all(row.read == columns for row in self.rows):
            return self
        rows = [row.reading(columns, partial(self._where, row)) for row in self.rows]
        self._refuse_doubtful_north(columns)
        rows, renamed = with_distinct_names(rows, self.source)
        return replace(self, rows=tuple(rows), notices=(*self.notices, *renamed))

    @property
    def renamed_columns(self) -> dict[str, str]:
        """Those of the designer's own that go by another name than their header's."""
        headings = {name: formula_name(label.partition(" ")[2]) for name, label in self.own_columns.items()}
        return {name: self.own_columns[name] for name in headings if not name.startswith(headings[name])}

    def label(self, name: str) -> str:
        """One of the designer's own columns, as messages name it."""
        return self.own_columns.get(name, quoted(name))

    def _where(self, row: Row, column: str) -> str:
        return ", ".join(filter(None, (self.source, row.place, f"column {self.label(column)}")))

    def _refuse_doubtful_north(self, columns: OwnColumns) -> None:
        """Raise InputError where a symbol's N is as likely to be a no as the north side."""
        for name in sorted(columns.symbols):
            cells = {row.own_cells.get(name, "").lower(): row for row in reversed(self.rows)}
            if "n" in cells and "y" in cells:
                raise InputError(
                    f"{self._where(cells['n'], name)}: beside a Y, N could mean no or north. Write yes and "
                    "no, or for north write the Y as 1."
                )

    def designs(self, rotations: int) -> list[Design]:
        """The designs under the `rotations` rule, in the order of their first rows."""
        if rotations not in self._designs:
            self._designs[rotations] = self._grouped(rotations)
        return list(self._designs[rotations])

    @cached_property
    def _designs(self) -> dict[int, list[Design]]:
        """By `rotations`. Every player count asks for them."""
        return {}

    def _grouped(self, rotations: int) -> list[Design]:
        turns = self.shape.rotations(rotations)
        alike: dict[Hashable, list[Row]] = {}
        for row in self.rows:
            if row.count:
                alike.setdefault(design_key(row, rotations), []).append(row)
        designs = []
        for rows in alike.values():
            different = len(set(turnings(rows[0].face)[:: turns.step]))
            designs.append(Design(tuple(rows), tuple(turns[:different])))
        return designs

    def with_counts(self, counts: list[int]) -> "Deck":
        """The same rows with these fixed counts, one for each row."""
        rows = zip(self.rows, counts, strict=True)
        return replace(self, rows=tuple(replace(row, count=count, formula="") for row, count in rows))

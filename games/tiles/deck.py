"""A deck: the rows of a deck list, and the designs that they make.

A row's *face* is the tile as it lies (see faces.py). A *design* is the rows that are one tile once turned.
The designer's *own columns* are all those that we have no fixed meaning for. They are only notes until the
rules read one as a site, a rank or a symbol, which `reading` then takes into the tiles (see symbols.py).
"""

import itertools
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
    """One row of a deck list. Rows that share a name are the same `tile`.

    Attributes:
        strands: The strands cell as it is written. `face` holds what it means.
        start: Whether a copy of this row opens the table.
        formula: The count cell, if it is arithmetic on parameters.
        extra: The heading and the text of each of the designer's own columns.
        place: The row as messages name it, such as "row 7".
        padding: The empty lanes at both ends of each edge as it is written. See `padding_of`.
        read: The own columns that `face` and `rank` have taken in.
        image: The absolute path of the designer's own picture.
    """

    name: str
    count: int
    face: Face
    strands: str = ""
    start: bool = False
    points: int = 0
    tags: tuple[str, ...] = ()
    formula: str = ""
    extra: tuple[tuple[str, str], ...] = ()
    place: str = field(default="", compare=False)
    padding: tuple[int, ...] = field(default=(), compare=False)
    rank: int = 0
    read: OwnColumns = field(default=OwnColumns(), compare=False)
    image: Path | None = field(default=None, compare=False)

    @property
    def tile(self) -> tuple[Face, int, int]:
        """Return all of the row that matters in play."""
        return self.face, self.points, self.rank

    @property
    def places(self) -> Places:
        """Return the names of its sides and lanes, as its own cells count them."""
        return Places(self.face.edges, self.padding)

    @property
    def own_cells(self) -> dict[str, str]:
        """Return its own cells, and its points, by the names that formulas give them.

        Of two with one name, the first counts.
        """
        cells = {formula_name(heading): text.strip() for heading, text in reversed(self.extra)}
        return cells | {"points": str(self.points)}

    @property
    def written_kinds(self) -> set[str]:
        """Return the kinds on its edges and in its site column, whether or not the rules read that."""
        site = self.own_cells.get("site", "")
        return set(self.face.kinds) if read_amount(site) == 0 else {*self.face.kinds, kind_name(site)}

    @property
    def edge_name(self) -> str:
        """Return what the row is called if the list gives it no name."""
        edges = replace(self, padding=()).edge_cells().values()
        return " ".join(edge or EMPTY_LANE for edge in edges)

    def edge_cells(self) -> dict[str, str]:
        """Return the text of its edges, by the shape's columns.

        Empty lanes at both ends of an edge mean nothing, so they are left out, unless a cell names a lane by
        a number such as N3, which counts them.
        """
        face = self.face
        if face.shape == DOMINO:
            kinds = [write_edge(half.edges[0]) for half in face.halves]  # A half has one kind all round.
            return dict(zip(DOMINO.columns, [*kinds, ""], strict=False))  # A single square has no half2.
        texts = (self.strands, *(text for _, text in self.extra))
        counts_lanes = any(re.search(rf"(?i)[{face.shape.letters}]\d", text) for text in texts)
        padding = self.places.padding if counts_lanes else [0] * face.shape.sides
        return dict(zip(face.shape.columns, map(write_edge, face.edges, padding), strict=True))

    def reading(self, columns: OwnColumns, where: Callable[[str], str] = str) -> "Row":
        """Return the row with just these own columns taken in. `where` gives a column's place for errors."""
        if columns == self.read:
            return self
        face, rank = furnished(self.face, self.padding, self.own_cells, columns, where)
        return replace(self, face=face, rank=rank, read=columns)

    def to_json(self) -> dict[str, Any]:
        """Return the row as results save it, with only those of its own columns that are read."""
        cells = self.own_cells if any(self.read) else {}
        columns = (column for name in sorted(self.read.symbols) for column in symbol_columns(name, self.face))
        symbols = {column: cells.get(column, "") for column in columns}
        saved: dict[str, Any] = {
            "name": self.name,
            "count": self.count,
            # Only the cells that are saved decide whether the edges keep their empty lanes.
            **replace(self, extra=tuple(symbols.items())).edge_cells(),
            "strands": self.strands,
            "start": self.start,
            "points": self.points,
            "tags": list(self.tags),
        }
        if self.read.site:
            saved["site"] = self.face.site
        if self.read.rank:
            saved["rank"] = self.rank
        if self.read.symbols:
            saved["symbols"] = symbols
        return saved

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> "Row":
        """Return the row that `to_json` saved."""
        shape = shape_with(saved) or SQUARE
        face, padding = written_face(shape, [saved[column] for column in shape.columns], saved["strands"])
        symbols = saved.get("symbols", {})
        extra = {**symbols, **{key: str(saved[key]) for key in ("site", "rank") if key in saved}}
        row = cls(saved["name"], saved["count"], face, saved["strands"], saved["start"], saved["points"])
        row = replace(row, tags=tuple(saved["tags"]), extra=tuple(extra.items()), padding=padding)
        return row.reading(OwnColumns("site" in saved, "rank" in saved, _symbols_among(symbols, shape)))


def written_face(shape: Shape, edges: Sequence[str], strands: str = "") -> tuple[Face, tuple[int, ...]]:
    """Return the face and the padding of a row with these `edges` in the shape's columns, and `strands`."""
    return _written_face(shape, tuple(edges), strands)


@lru_cache(maxsize=4096)
def _written_face(shape: Shape, edges: tuple[str, ...], strands: str) -> tuple[Face, tuple[int, ...]]:
    """Do the work of `written_face`. It is cached, since the studio reads a list again after every edit."""
    if shape == DOMINO:
        if strands:
            raise InputError("each half of a domino is one strand. Leave this cell empty.")
        return make_domino(*map(parse_edge, edges)), ()
    padding = tuple(map(padding_of, edges))
    return make_face([parse_edge(edge) for edge in edges], strands, padding), padding


def _symbols_among(columns: Iterable[str], shape: Shape) -> frozenset[str]:
    """Return the names of the symbols that columns of these names hold.

    A domino's have a column for each half, so crowns1 and crowns2 give crowns. Only its points have one
    column.
    """
    if shape != DOMINO:
        return frozenset(columns)
    return frozenset(re.sub("[12]$", "", name) for name in columns if re.search("[12]$|^points$", name))


def named(rows: Iterable[Row]) -> str:
    """Return rows as a message names them: 'bend' (row 2) and 'fork' (row 5)."""
    return listed((quoted(row.name) + (f" ({row.place})" if row.place else "") for row in rows), most=4)


def names_of(rows: Iterable[Row]) -> tuple[str, ...]:
    """Return the name of each row."""
    return tuple(row.name for row in rows)


def with_distinct_names(rows: Sequence[Row], source: str) -> tuple[list[Row], list[Notice]]:
    """Return the rows with a number after any name that an earlier, different tile has, and a warning.

    Replays and results name a tile by its row, so one name must mean one tile. The warning names the file
    `source`, and is not given for names that we made from the edges.
    """
    taken = {row.name for row in rows}
    new_names: dict[str, dict[object, str]] = {}  # This is by the name as written, and then by the tile.
    places_renamed: dict[str, str] = {}
    distinct = []
    for row in rows:
        # The first tile to have a name keeps it.
        name_of_tile = new_names.setdefault(row.name, {row.tile: row.name})
        if row.tile not in name_of_tile:
            numbered = (f"{row.name} ({number})" for number in itertools.count(len(name_of_tile) + 1))
            name = next(name for name in numbered if name not in taken)
            name_of_tile[row.tile] = name
            taken.add(name)
            if not row.name.startswith(row.edge_name):
                places_renamed[name] = row.place
        name = name_of_tile[row.tile]
        distinct.append(row if name == row.name else replace(row, name=name))
    if not places_renamed:
        return distinct, []
    renamed = listed(f"{place or 'one'} is now {quoted(name)}" for name, place in places_renamed.items())
    text = f"{source}: different tiles share a name, so {renamed}. Give each its own name."
    return distinct, [Notice("same-name", text, rows=tuple(places_renamed))]


def design_key(row: Row, rotations: int) -> Hashable:
    """Return a key that is equal for rows that are one design under the `rotations` rule."""
    step = row.face.shape.rotations(rotations).step
    return frozenset(turnings(row.face)[::step]), row.points, row.rank


@dataclass(frozen=True)
class Design:
    """Rows of count above 0 that are the same tile up to an allowed rotation."""

    rows: tuple[Row, ...]  # These are in the deck list's order.
    rotations: tuple[int, ...]  # These are the allowed rotations of `face` that look different.

    @property
    def name(self) -> str:
        """Return the name of its first row."""
        return self.rows[0].name

    @property
    def usual_row(self) -> Row:
        """Return the row with the most copies, to name the design by, rather than a lone opening tile."""
        return max(self.rows, key=lambda row: row.count - row.start)

    @property
    def face(self) -> Face:
        """Return the face as its first row is written."""
        return self.rows[0].face

    @property
    def points(self) -> int:
        """Return what laying one of its tiles earns."""
        return self.rows[0].points

    @property
    def copies(self) -> int:
        """Return how many tiles all its rows have."""
        return sum(row.count for row in self.rows)

    def rotation_of(self, row: Row) -> int:
        """Return the rotation that makes `face` lie as `row` is written."""
        return next(turn for turn in self.rotations if turnings(self.face)[turn] == row.face)


@dataclass(frozen=True)
class Deck:
    """The rows of a deck list, and what is known of where they came from. Decks with equal rows are equal.

    Attributes:
        rows: Every row, including those of count 0. At most one is the start row.
        source: The file as the designer named it, for messages.
        notices: What reading it assumed or found odd.
        columns: The label of each column that we read, by our name for it.
        confirmed: The kinds that the setting `same` says are meant.
        own_columns: The label of each of the designer's own columns, by the name that a formula gives it.
    """

    rows: tuple[Row, ...]
    source: str = field(default="the deck", compare=False)
    notices: tuple[Notice, ...] = field(default=(), compare=False)
    columns: Mapping[str, str] = field(default_factory=dict, compare=False)
    confirmed: frozenset[str] = field(default=frozenset(), compare=False)
    own_columns: Mapping[str, str] = field(default_factory=dict, compare=False)

    @cached_property
    def tiles(self) -> int:
        """Return how many tiles there are."""
        return sum(row.count for row in self.rows)

    @property
    def shape(self) -> Shape:
        """Return the shape that all its tiles have."""
        return self.rows[0].face.shape if self.rows else SQUARE

    @cached_property
    def start(self) -> Row | None:
        """Return the row of the opening tile, if one is marked."""
        return next((row for row in self.rows if row.start), None)

    @property
    def images(self) -> dict[str, str]:
        """Return the path of each row's picture, by its name. Of rows with one name, the first counts."""
        return dict(sorted({row.name: str(row.image) for row in reversed(self.rows) if row.image}.items()))

    def showing(self, images: Mapping[str, str]) -> "Deck":
        """Return the deck with just these pictures, which are given as `images` returns them."""
        paths = {name: Path(path) for name, path in images.items()}
        return replace(self, rows=tuple(replace(row, image=paths.get(row.name)) for row in self.rows))

    @property
    def edges(self) -> list[Edge]:
        """Return the different edges on the deck's tiles, sorted, without the blank one."""
        halves = (half for row in self.rows if row.count for half in row.face.halves)
        return sorted({edge for half in halves for edge in half.edges} - {BLANK})

    @property
    def kinds(self) -> list[str]:
        """Return the kinds on the deck's tiles, including sites, sorted."""
        return sorted({kind for row in self.rows if row.count for kind in row.face.kinds})

    @property
    def sites(self) -> list[str]:
        """Return the kinds that are sites on the deck's tiles, sorted."""
        return sorted({row.face.site for row in self.rows if row.count} - {""})

    @property
    def symbol_totals(self) -> dict[str, int]:
        """Return how many of each symbol that was read are on the tiles. One that is on none is left out."""
        totals: dict[str, int] = {}
        halves = ((row, half) for row in self.rows if row.count for half in row.face.halves)
        for row, half in halves:
            for symbol in half.symbols:
                totals[symbol.name] = totals.get(symbol.name, 0) + symbol.copies * row.count
        return dict(sorted(totals.items()))

    @cached_property
    def listed_kinds(self) -> frozenset[str]:
        """Return the kinds of all rows, including those that only rows of count 0 have."""
        return frozenset(kind for row in self.rows for kind in row.face.kinds)

    @cached_property
    def symbols(self) -> frozenset[str]:
        """Return the names of the columns that a formula could count."""
        headings = {heading for row in self.rows for heading, _ in row.extra}
        return _symbols_among({"points", *map(formula_name, headings)}, self.shape)

    def reading(self, columns: OwnColumns) -> "Deck":
        """Return the deck with just these of the designer's own columns taken into its tiles.

        Rows that share a name may then be different tiles, so the later ones are numbered.
        """
        if all(row.read == columns for row in self.rows):
            return self
        rows = [row.reading(columns, partial(self._where, row)) for row in self.rows]
        self._refuse_doubtful_north(columns)
        rows, renamed = with_distinct_names(rows, self.source)
        return replace(self, rows=tuple(rows), notices=(*self.notices, *renamed))

    @property
    def renamed_columns(self) -> dict[str, str]:
        """Return the labels of the own columns that were given another name than their heading's.

        A label is a column's letter and heading, as in C ('Building'). A name that only extends the heading,
        as crowns1 does, is no new name.
        """
        headings = {name: formula_name(label.partition(" ")[2]) for name, label in self.own_columns.items()}
        return {name: self.own_columns[name] for name in headings if not name.startswith(headings[name])}

    def label(self, name: str) -> str:
        """Return one of the designer's own columns as messages name it."""
        return self.own_columns.get(name, quoted(name))

    def _where(self, row: Row, column: str) -> str:
        """Return the place of a row's cell in one of the designer's own columns, for a message."""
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
        """Return the designs under the `rotations` rule, in the order of their first rows."""
        if rotations not in self._designs:
            self._designs[rotations] = self._grouped(rotations)
        return list(self._designs[rotations])

    @cached_property
    def _designs(self) -> dict[int, list[Design]]:
        """Return the cache of designs by `rotations`, which every player count asks for."""
        return {}

    def _grouped(self, rotations: int) -> list[Design]:
        """Return the designs under the `rotations` rule, worked out afresh."""
        turns = self.shape.rotations(rotations)
        alike: dict[Hashable, list[Row]] = {}
        for row in self.rows:
            if row.count:
                alike.setdefault(design_key(row, rotations), []).append(row)
        designs = []
        for rows in alike.values():
            # A face that repeats does so at even steps, so the first few rotations are the different ones.
            different = len(set(turnings(rows[0].face)[:: turns.step]))
            designs.append(Design(tuple(rows), tuple(turns[:different])))
        return designs

    def with_counts(self, counts: list[int]) -> "Deck":
        """Return the same rows with these fixed counts, one for each row."""
        rows = zip(self.rows, counts, strict=True)
        return replace(self, rows=tuple(replace(row, count=count, formula="") for row, count in rows))

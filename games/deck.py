"""A deck: the rows of a deck list, and the designs that they make."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from .edges import BLANK, Edge, parse_edge, write_edge
from .errors import Notice, listed, quoted
from .shapes import SQUARE, Shape
from .tiles import Face, make_face


@dataclass(frozen=True)
class Row:
    """One row of a deck list. Rows that share a name also share a face and points."""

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

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "count": self.count,
            **dict(zip(self.face.shape.side_names, map(write_edge, self.face.edges), strict=True)),
            "strands": self.strands,
            "start": self.start,
            "points": self.points,
            "tags": list(self.tags),
        }

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> "Row":
        face = make_face([parse_edge(saved[side]) for side in SQUARE.side_names], saved["strands"])
        name, count, strands = saved["name"], saved["count"], saved["strands"]
        return cls(name, count, face, strands, saved["start"], saved["points"], tuple(saved["tags"]))


def named(rows: Iterable[Row]) -> str:
    """Rows as a message names them: 'bend' (row 2) and 'fork' (row 5)."""
    return listed((quoted(row.name) + (f" ({row.place})" if row.place else "") for row in rows), most=4)


@dataclass(frozen=True)
class Design:
    """Rows of count above 0 that are the same tile up to an allowed rotation."""

    rows: tuple[Row, ...]  # in the deck list's order
    rotations: tuple[int, ...]  # the allowed quarter turns of `face` that look different

    @property
    def name(self) -> str:
        return self.rows[0].name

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
        """The quarter turns that make `face` lie as `row` is written."""
        return next(turn for turn in self.rotations if turnings(self.face)[turn] == row.face)


@dataclass(frozen=True)
class Deck:
    rows: tuple[Row, ...]  # every row, those of count 0 too; at most one is the start row
    source: str = field(default="the deck", compare=False)  # for messages: the file as the designer named it
    notices: tuple[Notice, ...] = field(default=(), compare=False)  # what reading it assumed or found odd
    columns: Mapping[str, str] = field(default_factory=dict, compare=False)  # ours: where each was found
    confirmed: frozenset[str] = field(default=frozenset(), compare=False)  # kinds that `same` says are meant

    @property
    def tiles(self) -> int:
        return sum(row.count for row in self.rows)

    @property
    def shape(self) -> Shape:
        return self.rows[0].face.shape if self.rows else SQUARE

    @property
    def start(self) -> Row | None:
        return next((row for row in self.rows if row.start), None)

    @property
    def edges(self) -> list[Edge]:
        """The different edges on the deck's tiles, sorted, without the blank one."""
        return sorted({edge for row in self.rows if row.count for edge in row.face.edges} - {BLANK})

    @property
    def kinds(self) -> list[str]:
        """The kinds on the deck's tiles, sorted."""
        return sorted({kind for row in self.rows if row.count for kind in row.face.kinds})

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
        alike: dict[tuple[Face, int], list[Row]] = {}
        for row in self.rows:
            if row.count:
                least = min(turnings(row.face)[:: turns.step])
                alike.setdefault((least, row.points), []).append(row)
        designs = []
        for rows in alike.values():
            faces = turnings(rows[0].face)
            different = len({faces[turn] for turn in turns})
            designs.append(Design(tuple(rows), tuple(turns[:different])))
        return designs

    def with_counts(self, counts: list[int]) -> "Deck":
        """The same rows with these fixed counts, one for each row."""
        rows = zip(self.rows, counts, strict=True)
        return replace(self, rows=tuple(replace(row, count=count, formula="") for row, count in rows))


@lru_cache(maxsize=4096)
def turnings(face: Face) -> tuple[Face, ...]:
    """`face` after each rotation. Cached, since a search regroups the same rows many times."""
    return tuple(face.turned(turn) for turn in range(face.shape.sides))

"""The face of a tile: its edges, the strands that join their ends inside it, and what stands on it."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from .edges import Edge
from .shapes import SQUARE, Cell, Shape

Place: TypeAlias = tuple[int, int]  # a side and one of its edge's lanes, both from 0


class Strand(NamedTuple):
    kind: str
    ends: tuple[Place, ...]  # ascending; a site has none
    mark: str = ""  # "knot", "loose" or none

    @property
    def sides(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(side for side, _ in self.ends))


class Symbol(NamedTuple):
    name: str
    at: tuple[Place, ...]  # ascending; none for the tile as a whole. Lane -1 is a part of a side with no end
    copies: int

    def counts_for(self, strand: Strand) -> bool:
        return not self.at or not set(self.at).isdisjoint(strand.ends)


@dataclass(frozen=True)
class Face:
    """A tile as it lies. Faces that look the same are equal.

    A domino is its western or northern half, with the other as `second`.
    """

    edges: tuple[Edge, ...]  # clockwise from the top
    strands: tuple[Strand, ...]  # sorted; they cover every end once
    shape: Shape = SQUARE
    site: str = ""
    symbols: tuple[Symbol, ...] = ()  # sorted
    second: "Face | None" = None
    upright: bool = False  # whether the second half lies south of the first, rather than east

    @cached_property
    def halves(self) -> tuple["Face", ...]:
        """What lies on each of its cells: itself, unless it is a domino."""
        return (replace(self, second=None, upright=False), self.second) if self.second else (self,)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The step to each of `halves` from the first."""
        return ((0, 0), (0, 1) if self.upright else (1, 0))[: len(self.halves)]

    @property
    def pieces(self) -> tuple[Strand, ...]:
        """All on its first cell that is part of a network: the strands, and then any site."""
        return (*self.strands, Strand(self.site, ())) if self.site else self.strands

    @cached_property
    def kinds(self) -> frozenset[str]:
        return frozenset(piece.kind for half in self.halves for piece in half.pieces)

    def turned(self, rotation: int) -> "Face":
        """This face after turning clockwise by `rotation` sides."""
        if self.second:
            first, second = self.halves[:: -1 if (self.upright + rotation) % 4 >= 2 else 1]
            return replace(first, second=second, upright=(self.upright + rotation) % 2 == 1)
        top, shape = self.shape.turned(0, -rotation), self.shape
        strands = (Strand(kind, turned(ends, rotation, shape), mark) for kind, ends, mark in self.strands)
        symbols = (Symbol(name, turned(at, rotation, shape), copies) for name, at, copies in self.symbols)
        edges = self.edges[top:] + self.edges[:top]
        return Face(edges, tuple(sorted(strands)), shape, self.site, tuple(sorted(symbols)))

    def shift(self, rotation: int) -> Cell:
        """The step from this face's first half, once turned so, to the first half of the turned face."""
        is_swapped = self.second and (self.upright + rotation) % 4 >= 2
        return self.shape.steps[(1 + self.upright + rotation) % 4] if is_swapped else (0, 0)


@lru_cache(maxsize=4096)
def turned(places: tuple[Place, ...], rotation: int, shape: Shape) -> tuple[Place, ...]:
    return tuple(sorted((shape.turned(side, rotation), lane) for side, lane in places))


@lru_cache(maxsize=4096)
def turnings(face: Face) -> tuple[Face, ...]:
    """`face` after each rotation. Cached, since a search regroups the same rows many times."""
    return tuple(face.turned(turn) for turn in range(face.shape.sides))

"""The face of a tile: its edges, the strands that join their ends inside it, and what stands on it.

An *end* is one kind, such as road, in one lane of one side. A *strand* is the ends that a tile joins, and
strands that meet across tiles make a *network*. A *site*, such as a monastery, is a network of its own in the
middle of a tile. A rotation is a number of sides, clockwise.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from .edges import Edge
from .shapes import SQUARE, Cell, Shape

Place: TypeAlias = tuple[int, int]  # A place is a side and one of its edge's lanes, both from 0.

_EAST = SQUARE.columns.index("east")
_SOUTH = SQUARE.columns.index("south")


class Strand(NamedTuple):
    """Ends of one kind that are joined inside a tile."""

    kind: str
    ends: tuple[Place, ...]  # These ascend. A site has none.
    mark: str = ""  # This is "knot", "loose" or empty.

    @property
    def sides(self) -> tuple[int, ...]:
        """Return the sides that its ends lie on, each once."""
        return tuple(dict.fromkeys(side for side, _ in self.ends))


class Symbol(NamedTuple):
    """Some copies of a symbol on a tile.

    `at` has the places where they stand, ascending, or none if they belong to the whole tile. Lane -1 is a
    part of a side that has no end.
    """

    name: str
    at: tuple[Place, ...]
    copies: int

    def counts_for(self, strand: Strand) -> bool:
        """Return whether these copies belong to the network that `strand`, on the same tile, is part of."""
        return not self.at or not set(self.at).isdisjoint(strand.ends)


@dataclass(frozen=True)
class Face:
    """A tile as it lies. Faces that look the same are equal.

    A domino is its western or northern half, with the other as `second`.
    """

    edges: tuple[Edge, ...]  # These go clockwise from the top.
    strands: tuple[Strand, ...]  # These are sorted, and cover every end once.
    shape: Shape = SQUARE
    site: str = ""
    symbols: tuple[Symbol, ...] = ()  # These are sorted.
    second: "Face | None" = None
    upright: bool = False  # The second half lies south of the first, rather than east.

    @cached_property
    def halves(self) -> tuple["Face", ...]:
        """Return what lies on each of its cells, which is itself unless it is a domino."""
        return (replace(self, second=None, upright=False), self.second) if self.second else (self,)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Return the step to each of `halves` from the first."""
        return ((0, 0), (0, 1) if self.upright else (1, 0))[: len(self.halves)]

    @property
    def pieces(self) -> tuple[Strand, ...]:
        """Return all on its first cell that is part of a network: the strands, and then any site."""
        return (*self.strands, Strand(self.site, ())) if self.site else self.strands

    @cached_property
    def kinds(self) -> frozenset[str]:
        """Return the kinds of its strands and its site, on both halves."""
        return frozenset(piece.kind for half in self.halves for piece in half.pieces)

    def turned(self, rotation: int) -> "Face":
        """Return this face after turning clockwise by `rotation` sides."""
        if self.second:
            # A half looks the same however it is turned, so only the halves' order and direction change.
            first, second = reversed(self.halves) if self._swaps_halves(rotation) else self.halves
            return replace(first, second=second, upright=(self.upright + rotation) % 2 == 1)
        shape = self.shape
        new_top = shape.turned(0, -rotation)
        strands = (Strand(kind, turned(ends, rotation, shape), mark) for kind, ends, mark in self.strands)
        symbols = (Symbol(name, turned(at, rotation, shape), copies) for name, at, copies in self.symbols)
        edges = self.edges[new_top:] + self.edges[:new_top]
        return Face(edges, tuple(sorted(strands)), shape, self.site, tuple(sorted(symbols)))

    def shift(self, rotation: int) -> Cell:
        """Return the step from a laid tile's cell to the cell of `turned(rotation).halves[0]`.

        A domino is laid by the cell of its first half as written, and turns about that cell. The step is (0,
        0) unless the turn puts the other half first.
        """
        if self.second and self._swaps_halves(rotation):
            return self.shape.steps[self._side_of_second(rotation)]
        return (0, 0)

    def _side_of_second(self, rotation: int) -> int:
        """Return the side of a domino's first half on which the second lies, once it is turned so."""
        return self.shape.turned(_SOUTH if self.upright else _EAST, rotation)

    def _swaps_halves(self, rotation: int) -> bool:
        """Return whether a turn takes a domino's second half to the west or north, so that it is first."""
        return self._side_of_second(rotation) not in (_EAST, _SOUTH)


@lru_cache(maxsize=4096)
def turned(places: tuple[Place, ...], rotation: int, shape: Shape) -> tuple[Place, ...]:
    """Return where these places are, ascending, once their tile is turned clockwise by `rotation` sides."""
    return tuple(sorted((shape.turned(side, rotation), lane) for side, lane in places))


@lru_cache(maxsize=4096)
def turnings(face: Face) -> tuple[Face, ...]:
    """Return `face` after each rotation. It is cached, since a search regroups the same rows many times."""
    return tuple(face.turned(turn) for turn in range(face.shape.sides))

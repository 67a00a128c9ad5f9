"""Edges and tiles. A *look* is a Tile or a Domino lying one way round; two that look the same are equal."""

from typing import NamedTuple

from .shapes import EAST, NORTH, SOUTH, SQUARE, WEST

BLANK = ()  # any other edge is a tuple of lanes, read clockwise; a lane is a frozenset of kinds


def edge_of(lanes):
    """Empty lanes at both ends cancel in pairs."""
    if not any(lanes):
        return BLANK
    while not lanes[0] and not lanes[-1]:
        lanes = lanes[1:-1]
    return tuple(lanes)


def kinds_on(edge):
    return set().union(*edge)


def plain_kind(edge):
    """The kind of an edge that is one lane with one kind; None for any other edge."""
    if len(edge) == 1 and len(edge[0]) == 1:
        return next(iter(edge[0]))
    return None


def struck(edge, kinds):
    return edge_of([lane.difference(kinds) for lane in edge])


def edges_match(one, other, lists):
    """`lists` holds the words of each kind's match list."""
    if _list_names(one, other, lists) or _list_names(other, one, lists):
        return True
    return one == other[::-1] and plain_kind(one) not in lists


def edges_agree(edge, other, lists):
    """Whether two touching edges count for the word `matches`."""
    if edge == BLANK or other == BLANK:
        return False
    if plain_kind(edge) in lists or plain_kind(other) in lists:
        return _list_names(edge, other, lists) or _list_names(other, edge, lists)
    return bool(kinds_on(edge) & kinds_on(other))


def _list_names(edge, other, lists):
    words = lists.get(plain_kind(edge), ())
    if other == BLANK:
        return "_" in words
    return "*" in words or plain_kind(other) in words


class Strand(NamedTuple):
    """A site is a strand with no ends."""

    kind: str
    ends: frozenset  # of (side, lane); lanes count from 0, without those that cancel
    mark: str = ""  # "knot", "loose" or ""


class Symbol(NamedTuple):
    name: str
    at: frozenset | None  # the (side, lane) that its place names; None if it is on the tile as a whole
    copies: int


class Tile(NamedTuple):
    """What fills one cell: a square, a hexagon, or half a domino."""

    edges: tuple
    strands: frozenset
    symbols: frozenset
    points: int = 0
    rank: int = 0

    def turned(self, steps):
        def moved(ends):
            return frozenset(((side + steps) % len(self.edges), lane) for side, lane in ends)

        return self._replace(
            edges=tuple(self.edges[side - steps] for side in range(len(self.edges))),
            strands=frozenset(strand._replace(ends=moved(strand.ends)) for strand in self.strands),
            symbols=frozenset(symbol._replace(at=symbol.at and moved(symbol.at)) for symbol in self.symbols),
        )

    def shift(self, steps):
        """The step from a replay's cell to that of the look, when turned so."""
        return 0, 0

    def cover(self, cell):
        """What it puts on each cell."""
        return {cell: self}


class Domino(NamedTuple):
    """Its cell is that of its western or northern half, so placements that look the same are equal."""

    halves: tuple
    side: int  # of the first half, on which the second lies: EAST or SOUTH
    points: int
    rank: int

    def turned(self, steps):
        """Only for a domino that lies as written."""
        halves = self.halves if steps < 2 else self.halves[::-1]
        return self._replace(halves=halves, side=SOUTH if steps % 2 else EAST)

    def shift(self, steps):
        return {2: SQUARE.steps[WEST], 3: SQUARE.steps[NORTH]}.get(steps, (0, 0))

    def cover(self, cell):
        return {cell: self.halves[0], SQUARE.beside(cell, self.side): self.halves[1]}

"""Edges and tiles. A *look* is a Tile or a Domino lying one way round; two that look the same are equal."""

from typing import NamedTuple

from .shapes import EAST, NORTH, SOUTH, SQUARE, WEST

BLANK = ()  # any other edge is a tuple of lanes, read clockwise; a lane is a frozenset of kinds


def edge_of(lanes):
    """Return the edge that has these lanes. Empty lanes at both ends cancel in pairs."""
    if not any(lanes):
        return BLANK
    while not lanes[0] and not lanes[-1]:
        lanes = lanes[1:-1]
    return tuple(lanes)


def kinds_on(edge):
    """Return the kinds in any lane of the edge."""
    return set().union(*edge)


def plain_kind(edge):
    """Return the kind of an edge that is one lane with one kind, or None for any other edge."""
    if len(edge) == 1 and len(edge[0]) == 1:
        return next(iter(edge[0]))
    return None


def struck(edge, kinds):
    """Return the edge with these kinds struck out of every lane."""
    return edge_of([lane.difference(kinds) for lane in edge])


def edges_match(edge, other, lists):
    """Return whether two edges may touch. `lists` holds the words of each kind's match list.

    They may if the list of either names the other, or if they are mirror images and have no list.
    """
    if _list_names(edge, other, lists) or _list_names(other, edge, lists):
        return True
    return edge == other[::-1] and plain_kind(edge) not in lists


def edges_agree(edge, other, lists):
    """Return whether two touching edges count for the word `matches`."""
    if edge == BLANK or other == BLANK:
        return False
    if plain_kind(edge) in lists or plain_kind(other) in lists:
        return _list_names(edge, other, lists) or _list_names(other, edge, lists)
    return bool(kinds_on(edge) & kinds_on(other))


def _list_names(edge, other, lists):
    """Return whether the match list of `edge`, if it has one, names the other edge."""
    words = lists.get(plain_kind(edge), ())
    if other == BLANK:
        return "_" in words
    return "*" in words or plain_kind(other) in words


class Strand(NamedTuple):
    """Ends of one kind that a tile joins. A site is a strand with no ends."""

    kind: str
    ends: frozenset  # of (side, lane); lanes count from 0, without those that cancel
    mark: str = ""  # "knot", "loose" or ""


class Symbol(NamedTuple):
    """Copies of a symbol, on a tile as a whole or at one of its places."""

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
        """Return the tile turned clockwise by this many sides."""

        def moved(ends):
            return frozenset(((side + steps) % len(self.edges), lane) for side, lane in ends)

        return self._replace(
            edges=tuple(self.edges[side - steps] for side in range(len(self.edges))),
            strands=frozenset(strand._replace(ends=moved(strand.ends)) for strand in self.strands),
            symbols=frozenset(symbol._replace(at=symbol.at and moved(symbol.at)) for symbol in self.symbols),
        )

    def shift(self, steps):
        """Return the step from a replay's cell to that of the look, which for a Tile is no step."""
        return 0, 0

    def cover(self, cell):
        """Return what the look puts on each cell, when it is laid on this one."""
        return {cell: self}


class Domino(NamedTuple):
    """Two halves. Its cell is the western or northern half's, so placements that look the same are equal."""

    halves: tuple
    side: int  # of the first half, on which the second lies: EAST or SOUTH
    points: int
    rank: int

    def turned(self, steps):
        """Return the domino turned clockwise by this many quarters. It must lie as written beforehand."""
        halves = self.halves if steps < 2 else self.halves[::-1]
        return self._replace(halves=halves, side=SOUTH if steps % 2 else EAST)

    def shift(self, steps):
        """Return the step from a replay's cell, which is the first half's as written, to that of the look."""
        return {2: SQUARE.steps[WEST], 3: SQUARE.steps[NORTH]}.get(steps, (0, 0))

    def cover(self, cell):
        """Return the half that lies on each cell, when the domino is laid on this one."""
        return {cell: self.halves[0], SQUARE.beside(cell, self.side): self.halves[1]}

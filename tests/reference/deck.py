"""Edges, tiles and designs, read from a clean deck list."""

import csv
import io
from collections import Counter
from typing import NamedTuple

SIDES = "NESW"  # a side is its index here, so a quarter turn clockwise adds 1
BLANK = ()  # any other edge is a tuple of lanes, read clockwise; a lane is a frozenset of kinds


class Strand(NamedTuple):
    kind: str
    sides: frozenset
    mark: str  # "knot", "loose" or ""


class Tile(NamedTuple):
    """A tile lying one way round. Two that look the same and are worth the same are equal."""

    edges: tuple
    strands: frozenset
    points: int

    def turned(self, quarters):
        edges = tuple(self.edges[(side - quarters) % 4] for side in range(4))
        strands = frozenset(
            Strand(kind, frozenset((side + quarters) % 4 for side in sides), mark)
            for kind, sides, mark in self.strands
        )
        return Tile(edges, strands, self.points)


def kinds_on(edge):
    return set().union(*edge)


def read_edge(text):
    lanes = [frozenset(lane.split("+")) - {"", "_", "-"} for lane in text.split("|")]
    if not any(lanes):
        return BLANK
    while not lanes[0] and not lanes[-1]:
        lanes = lanes[1:-1]
    return tuple(lanes)


def read_strands(text, edges):
    ends = {(kind, side) for side, edge in enumerate(edges) for kind in kinds_on(edge)}
    strands = set()
    for group in text.split():
        letters, _, mark = group.partition(":")
        sides = frozenset(SIDES.index(letter) for letter in letters)
        for kind in set.intersection(*(kinds_on(edges[side]) for side in sides)):
            strands.add(Strand(kind, sides, mark))
            for side in sides:
                ends.remove((kind, side))  # raises if two groups cover one end
    for kind in {kind for kind, _ in ends}:
        strands.add(Strand(kind, frozenset(side for other, side in ends if other == kind), ""))
    return frozenset(strands)


def read_tile(row):
    edges = tuple(read_edge(row[side]) for side in ("north", "east", "south", "west"))
    return Tile(edges, read_strands(row.get("strands", ""), edges), int(row.get("points") or 0))


def plain_kind(edge):
    """The kind of an edge that is one lane with one kind; None for any other edge."""
    if len(edge) == 1 and len(edge[0]) == 1:
        return next(iter(edge[0]))
    return None


def edges_match(one, other, lists):
    """`lists` holds the words of each kind's match list."""
    if _list_names(one, other, lists) or _list_names(other, one, lists):
        return True
    return one == other[::-1] and plain_kind(one) not in lists


def _list_names(edge, other, lists):
    words = lists.get(plain_kind(edge), ())
    if other == BLANK:
        return "_" in words
    return "*" in words or plain_kind(other) in words


class Deck:
    """The rows that take part, by name and in the order written."""

    def __init__(self, text, rotations):
        rows = [row for row in csv.DictReader(io.StringIO(text)) if int(row["count"]) > 0]
        self.counts = Counter({row["name"]: int(row["count"]) for row in rows})
        self.start = next((row["name"] for row in rows if row.get("start")), None)
        self.tiles = {row["name"]: read_tile(row) for row in rows}
        self.rotations = {4: (0, 1, 2, 3), 2: (0, 2), 1: (0,)}[rotations]
        self.turned = {name: {q: tile.turned(q) for q in self.rotations} for name, tile in self.tiles.items()}
        self.kinds = {strand.kind for tile in self.tiles.values() for strand in tile.strands}
        # A design is the set of ways that its tiles may lie.
        self.designs = {name: frozenset(ways.values()) for name, ways in self.turned.items()}

    def first_row_like(self, name):
        return next(row for row in self.tiles if self.designs[row] == self.designs[name])

    def looks(self, names):
        """Every way that a tile of these rows may lie."""
        return set().union(*(self.designs[name] for name in names))

    def shuffled(self):
        """The copies of each row in the pile as first shuffled."""
        return self.counts - Counter([self.start] if self.start else [])

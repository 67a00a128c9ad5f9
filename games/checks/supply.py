"""Which of a deck's edges meet which, and how many there are of each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from ..rules.declarations import Rules
from ..tiles.deck import Deck, Row
from ..tiles.edges import BLANK, Edge, edges_match, plain_kind
from ..tiles.faces import Face

# An edge with the way it can face. Sides that an allowed rotation turns into each other count as the first.
Facing: TypeAlias = tuple[Edge, int]


@dataclass(frozen=True)
class EdgeSupply:
    edge: Edge
    sides: tuple[int, ...]  # the sides that it can lie on: all, unless rotations are limited
    demand: int  # sides of tiles that show it
    supply: int  # sides of tiles that match it
    tiles: int  # tiles with such a side
    rows: tuple[Row, ...]  # that show it
    unmatched: bool  # no tile can be laid against it, since the only one that fits, if any, is its own


class Matching:
    """The rows of count above 0, by the edges that they show and match."""

    def __init__(self, deck: Deck, rules: Rules) -> None:
        self.rows = [row for row in deck.rows if row.count]
        self._shape = deck.shape
        self._ways = deck.shape.sides // rules.rotations
        self._showing: dict[Facing, Counter[int]] = defaultdict(Counter)  # row's index: sides that show it
        for index, row in enumerate(self.rows):
            for facing in self._facings(row):
                self._showing[facing][index] += 1
        alike: dict[Edge, list[Edge]] = defaultdict(list)  # by the part that must match
        for edge in {edge for edge, _ in self._showing}:
            alike[rules.without_loose(edge)].append(edge)
        listed = {part for part in alike if plain_kind(part) in rules.match}
        self._matches: dict[Edge, list[Edge]] = {}
        for part, edges in alike.items():
            mates = alike if part in listed else listed | {part[::-1]}
            fitting = [
                one for mate in mates if edges_match(part, mate, rules.match) for one in alike.get(mate, ())
            ]
            self._matches |= dict.fromkeys(edges, fitting)

    def supplies(self) -> list[EdgeSupply]:
        supplies = []
        for (edge, way), showing in sorted(self._showing.items()):
            if edge != BLANK:
                partners = [self._showing[partner] for partner in self._partners((edge, way))]
                fitting = set[int]().union(*partners)
                tiles = sum(self.rows[index].count for index in fitting)
                supplies.append(
                    EdgeSupply(
                        edge,
                        sides=tuple(range(way, self._shape.sides, self._ways)),
                        demand=self._sides(showing),
                        supply=sum(map(self._sides, partners)),
                        tiles=tiles,
                        rows=tuple(self.rows[index] for index in showing),
                        unmatched=tiles == 0 or (tiles == 1 and fitting == showing.keys()),
                    )
                )
        return supplies

    def reach(self, first: int) -> set[int]:
        """The indices of the rows that a table opened by row `first` could come to hold, going by edges."""
        reached, waiting, seen = {first}, [first], set[Facing]()
        while waiting:
            ends = {facing for facing in self._facings(self.rows[waiting.pop()]) if facing[0] != BLANK} - seen
            seen |= ends
            for partner in (partner for end in ends for partner in self._partners(end)):
                new = self._showing[partner].keys() - reached
                reached |= new
                waiting += new
        return reached

    def _facings(self, row: Row) -> Iterable[Facing]:
        return ((edge, side % self._ways) for side, edge in outer_edges(row.face))

    def _partners(self, facing: Facing) -> Iterator[Facing]:
        edge, way = facing
        facings = ((other, self._shape.opposite(way) % self._ways) for other in self._matches[edge])
        return (other for other in facings if other in self._showing)

    def _sides(self, showing: Counter[int]) -> int:
        return sum(self.rows[index].count * sides for index, sides in showing.items())


def outer_edges(face: Face) -> Iterator[tuple[int, Edge]]:
    """Each side with its edge, but for those where a domino's halves touch."""
    for half, (x, y) in zip(face.halves, face.cells, strict=True):
        for side, (east, south) in enumerate(face.shape.steps):
            if (x + east, y + south) not in face.cells:
                yield side, half.edges[side]


def tiles_by_ends(deck: Deck) -> list[int]:
    """How many tiles have 0, 1, 2 and so on edges that are not blank."""
    tiles = [0] * (deck.shape.sides * deck.shape.cells + 1)
    for row in deck.rows:
        tiles[sum(edge != BLANK for _, edge in outer_edges(row.face))] += row.count
    return tiles


def ends_tendency(deck: Deck) -> tuple[float, str]:
    """The mean change in open ends when a tile is laid against one, and what that means in words."""
    change = sum(ends * tiles for ends, tiles in enumerate(tiles_by_ends(deck))) / deck.tiles - 2
    if change >= 0.25:
        return change, "tends to open ends, so the table offers more places as it grows"
    if change <= -0.05:
        return change, "tends to close ends, so games may stop early with none left"
    return change, "opens about as many ends as it closes, so places to lay a tile stay few"

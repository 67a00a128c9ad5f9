"""Which of a deck's edges meet which, and how many there are of each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from ..rules.declarations import Rules
from ..tiles.deck import Deck, Row
from ..tiles.edges import BLANK, Edge, edges_match, plain_kind
from ..tiles.faces import Face

# This is an edge with the *way* that it faces, which is the lowest side that an allowed rotation can turn it
# to. If tiles may be turned freely, every way is 0. With half turns only, north and south are 0, and east and
# west are 1.
Facing: TypeAlias = tuple[Edge, int]

# A tile that is laid against an open end closes two ends: that one, and one of its own.
_ENDS_JOINED = 2
# Between these mean changes in open ends, a deck is called level. It takes less to be called closing, since
# chance alone may then use up the last end.
_OPENING_FROM = 0.25
_CLOSING_FROM = -0.05


@dataclass(frozen=True)
class EdgeSupply:
    """How often an edge is shown, and how often it can be matched.

    Attributes:
        sides: The sides that it can lie on, which are all unless rotations are limited.
        demand: How many sides of tiles show it.
        supply: How many sides of tiles match it.
        tiles: How many tiles have a side that matches it. Like the sides, they leave out printed tiles.
        rows: The rows that show it.
        unmatched: Whether no tile fits it, or only the single tile that shows it.
    """

    edge: Edge
    sides: tuple[int, ...]
    demand: int
    supply: int
    tiles: int
    rows: tuple[Row, ...]
    unmatched: bool


class Matching:
    """The rows of count above 0, by the edges that they show and match."""

    def __init__(self, deck: Deck, rules: Rules) -> None:
        self.rows = [row for row in deck.rows if row.count]
        self._copies = [0 if rules.is_printed(row) else row.count for row in self.rows]  # These can be laid.
        self._shape = deck.shape
        self._ways = deck.shape.sides // rules.rotations  # This is how many ways an edge can face.
        # For each facing, this counts the sides that show it, by the index of their row.
        self._showing: dict[Facing, Counter[int]] = defaultdict(Counter)
        for index, row in enumerate(self.rows):
            for facing in self._facings(row):
                self._showing[facing][index] += 1
        self._matches = _matching_edges({edge for edge, _ in self._showing}, rules)

    def supplies(self) -> list[EdgeSupply]:
        """Return the supply of each edge that is not blank, for each way that it faces."""
        return [self._supply(edge, way) for edge, way in sorted(self._showing) if edge != BLANK]

    def _supply(self, edge: Edge, way: int) -> EdgeSupply:
        """Return the supply of an edge that faces this way."""
        showing = self._showing[edge, way]
        partners = [self._showing[partner] for partner in self._partners((edge, way))]
        fitting_rows = {index for partner in partners for index in partner}
        tiles = sum(self._copies[index] for index in fitting_rows)
        fits_printed = not all(self._copies[index] for index in fitting_rows)
        return EdgeSupply(
            edge,
            sides=tuple(range(way, self._shape.sides, self._ways)),
            demand=self._sides(showing),
            supply=sum(map(self._sides, partners)),
            tiles=tiles,
            rows=tuple(self.rows[index] for index in showing),
            unmatched=not fits_printed and (tiles == 0 or (tiles == 1 and fitting_rows == showing.keys())),
        )

    def reach(self, first: int) -> set[int]:
        """Return the indices of the rows that a table opened by row `first` could hold, going by edges.

        Counts and the room on the table are ignored, so a row that is missing can surely never be laid.
        """
        reached = {first}
        waiting = [first]
        seen: set[Facing] = set()
        while waiting:
            ends = {facing for facing in self._facings(self.rows[waiting.pop()]) if facing[0] != BLANK} - seen
            seen |= ends
            for partner in (partner for end in ends for partner in self._partners(end)):
                new = self._showing[partner].keys() - reached
                reached |= new
                waiting += new
        return reached

    def _facings(self, row: Row) -> Iterable[Facing]:
        """Yield the facing of each outer side of a row's tile."""
        return ((edge, side % self._ways) for side, edge in outer_edges(row.face))

    def _partners(self, facing: Facing) -> Iterator[Facing]:
        """Yield the facings in the deck that may lie against this one."""
        edge, way = facing
        facings = ((other, self._shape.opposite(way) % self._ways) for other in self._matches[edge])
        return (other for other in facings if other in self._showing)

    def _sides(self, showing: Counter[int]) -> int:
        """Return the sides of all copies, given how many sides of each row count."""
        return sum(self._copies[index] * sides for index, sides in showing.items())


def _matching_edges(edges: set[Edge], rules: Rules) -> dict[Edge, list[Edge]]:
    """Return, for each of these edges, those among them that it may touch.

    Without a match list only a mirror image can fit, so most pairs need not be tried.
    """
    by_part: dict[Edge, list[Edge]] = defaultdict(list)  # The part is what must match, without loose kinds.
    for edge in edges:
        by_part[rules.without_loose(edge)].append(edge)
    with_lists = {part for part in by_part if plain_kind(part) in rules.match}
    matches: dict[Edge, list[Edge]] = {}
    for part, alike in by_part.items():
        candidates = by_part if part in with_lists else with_lists | {part[::-1]}
        mates = [mate for mate in candidates if edges_match(part, mate, rules.match)]
        fitting = [edge for mate in mates for edge in by_part.get(mate, ())]
        matches |= dict.fromkeys(alike, fitting)
    return matches


def outer_edges(face: Face) -> Iterator[tuple[int, Edge]]:
    """Yield each side with its edge, but for those where a domino's halves touch."""
    for half, (x, y) in zip(face.halves, face.cells, strict=True):
        for side, (east, south) in enumerate(face.shape.steps):
            if (x + east, y + south) not in face.cells:
                yield side, half.edges[side]


def tiles_by_ends(deck: Deck) -> list[int]:
    """Return how many tiles have 0, 1, 2 and so on edges that are not blank."""
    tiles = [0] * (deck.shape.sides * deck.shape.cells + 1)
    for row in deck.rows:
        tiles[sum(edge != BLANK for _, edge in outer_edges(row.face))] += row.count
    return tiles


def ends_tendency(deck: Deck) -> tuple[float, str]:
    """Return the mean change in open ends when a tile is laid against one, and what that means in words."""
    change = sum(ends * tiles for ends, tiles in enumerate(tiles_by_ends(deck))) / deck.tiles - _ENDS_JOINED
    if change >= _OPENING_FROM:
        return change, "tends to open ends, so the table offers more places as it grows"
    if change <= _CLOSING_FROM:
        return change, "tends to close ends, so games may stop early with none left"
    return change, "opens about as many ends as it closes, so places to lay a tile stay few"

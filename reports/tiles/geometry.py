"""Points and curves on a tile. A point is a complex number, x + yi, with y growing south.

A cell is centred on 0 and measures 100 from a side to the opposite one.
"""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...games.tiles.faces import Face, Place
from ...games.tiles.shapes import Cell, Shape

Points: TypeAlias = NDArray[np.complex128]
Lengths: TypeAlias = NDArray[np.float64]
Item = TypeVar("Item")

APOTHEM = 50
_LANES_APART = 26
_CORNER_REACH = 1.45  # a tight curve from a corner goes deeper than an arc would, to leave room inside it
_SAMPLES = np.linspace(0, 1, 25)


class Anchor(NamedTuple):
    """Where a curve sets out, and which way."""

    at: complex
    way: complex  # of length 1
    is_corner: bool = False


class Outline:
    """One cell of a shape: the regular polygon that has a side on top."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.side = 2 * APOTHEM * math.tan(math.pi / shape.sides)  # its length
        self.outward = [-1j * self.turn(side) for side in range(shape.sides)]
        self.corners = [
            self.on_side(side, -self.side / 2) for side in range(shape.sides)
        ]  # where each begins

    def turn(self, rotation: int) -> complex:
        """Times this, a point turns clockwise by that many sides."""
        return cmath.rect(1, math.tau * rotation / self.shape.sides)

    def on_side(self, side: int, along: float = 0) -> complex:
        """The point that lies `along` clockwise from the middle of a side."""
        return self.outward[side] * complex(APOTHEM, along)

    def lane_gap(self, lanes: int) -> float:
        return min(_LANES_APART, 0.84 * self.side / lanes)

    def along(self, lane: float, lanes: int) -> float:
        """Of a lane's middle. It is the same from either end of the side, so facing lanes meet."""
        return (lane - (lanes - 1) / 2) * self.lane_gap(lanes)

    def port(self, face: Face, place: Place) -> complex:
        """The middle of one of the face's lanes, on the rim."""
        side, lane = place
        return self.on_side(side, self.along(lane, len(face.edges[side])))

    def anchor(self, side: int, along: float) -> Anchor:
        """Square to the side, or from a corner towards the middle."""
        at = self.on_side(side, along)
        is_corner = math.isclose(abs(along), self.side / 2)
        return Anchor(at, -at / abs(at) if is_corner else -self.outward[side], is_corner)

    def centre(self, cell: Cell) -> complex:
        """Of a cell on a table."""
        across, down = (self.outward[self.shape.steps.index(step)] for step in ((1, 0), (0, 1)))
        return 2 * APOTHEM * (cell[0] * across + cell[1] * down)

    def around(self, cells: Sequence[Cell]) -> list[complex]:
        """The corners of one cell, or of a domino's two, clockwise."""
        centres = [self.centre(cell) for cell in cells]
        return [corner + max(centres, key=lambda one: (one / corner).real) for corner in self.corners]

    def depth(self, points: Points) -> Lengths:
        """How far each point lies within the cell."""
        return np.asarray(APOTHEM - (points[:, None] / np.array(self.outward)).real.max(axis=1))


outline_of = cache(Outline)


class Curve(NamedTuple):
    """A cubic Bézier curve."""

    start: complex
    lead: complex
    trail: complex
    end: complex

    @classmethod
    def straight(cls, start: complex, end: complex) -> Self:
        return cls(start, (2 * start + end) / 3, (start + 2 * end) / 3, end)

    @classmethod
    def between(cls, one: Anchor, other: Anchor) -> Self:
        """Near a circular arc, so that curves whose ends do not alternate round a tile keep apart."""

        def control(anchor: Anchor, goal: complex) -> complex:
            cosine = max(math.cos(cmath.phase((goal - anchor.at) / anchor.way)), 0)
            reach = _CORNER_REACH if anchor.is_corner and cosine < 0.8 else 1
            return anchor.at + anchor.way * reach * abs(goal - anchor.at) / (1.5 + 1.5 * cosine)

        return cls(one.at, control(one, other.at), control(other, one.at), other.at)

    @classmethod
    def spoke(cls, anchor: Anchor, hub: complex) -> Self:
        bend = anchor.at + anchor.way * 0.6 * max(((hub - anchor.at) / anchor.way).real, 1)
        return cls(anchor.at, (anchor.at + 2 * bend) / 3, (hub + 2 * bend) / 3, hub)

    @property
    def backwards(self) -> "Curve":
        return Curve(*self[::-1])

    @property
    def points(self) -> Points:
        t, s = _SAMPLES, 1 - _SAMPLES
        return np.asarray(s**3 * self.start + 3 * s * t * (s * self.lead + t * self.trail) + t**3 * self.end)

    @property
    def arrival(self) -> Anchor:
        """Its end, and the way that it is heading there."""
        return Anchor(self.end, (self.end - self.trail) / abs(self.end - self.trail))

    def split(self, share: float = 0.5) -> tuple["Curve", "Curve"]:
        def mixed(*points: complex) -> list[complex]:
            return [one + (other - one) * share for one, other in pairwise(points)]

        outer = mixed(*self)
        inner = mixed(*outer)
        [middle] = mixed(*inner)
        return Curve(self.start, outer[0], inner[0], middle), Curve(middle, inner[1], outer[2], self.end)


def spokes(anchors: Sequence[Anchor], shift: complex = 0) -> list[Curve]:
    """A curve from each anchor to one point. Those of two anchors make up the curve between them."""
    if len(anchors) == 2:
        first, second = Curve.between(*anchors).split()
        return [first, second.backwards]
    hub = _hub(anchors) + shift
    return [Curve.spoke(anchor, hub) for anchor in anchors]


def _hub(anchors: Sequence[Anchor]) -> complex:
    """Where anchors that face each other point to, as in a T. Others meet among the curves between them."""
    pairs = list(round_trip(anchors))
    among = sum(Curve.between(*pair).split()[0].end for pair in pairs) / len(pairs)
    angles = sorted(cmath.phase(anchor.way) % math.tau for anchor in anchors)
    if max(np.diff([*angles, angles[0] + math.tau])) > math.pi + 1e-6:
        return among
    for _ in range(30):  # towards the point that is nearest to all their lines
        among = sum(at + way * ((among - at) / way).real for at, way, _ in anchors) / len(anchors)
    return among


def round_trip(items: Sequence[Item]) -> Iterator[tuple[Item, Item]]:
    """Each item with the next, and the last with the first."""
    return zip(items, (*items[1:], *items[:1]), strict=True)


def points_of(curves: Iterable[Curve]) -> Points:
    return np.concatenate([np.empty(0, complex), *(curve.points for curve in curves)])


def distances(points: Points, others: Points) -> Lengths:
    """From each of `points` to the nearest of `others`."""
    return np.asarray(np.abs(points[:, None] - others).min(axis=1, initial=2 * APOTHEM))


def inside(points: Points, loop: Points) -> NDArray[np.bool_]:
    """Which of `points` a closed line goes round."""
    starts, ends = loop - points[:, None], np.roll(loop, -1) - points[:, None]
    is_level = (starts.imag > 0) != (ends.imag > 0)
    is_east = ((starts.conj() * ends).imag > 0) == (ends.imag > 0)
    return np.asarray((is_level & is_east).sum(axis=1) % 2 == 1)

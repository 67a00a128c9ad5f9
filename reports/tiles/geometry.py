"""This file has the points and curves of a tile. A point is a complex number, x + yi, with y growing south.

A cell is centred on 0 and measures 100 from a side to the opposite one. Multiplying by a number of length 1
turns a point, and 1j turns it a quarter clockwise. So for a direction `way` of length 1, the real part of
`point / way` is how far the point lies along it, and the imaginary part how far to its right.

Sides are numbered clockwise from 0 at the top, and the rim is all of them. Each side is divided into lanes,
numbered clockwise too, in which roads, fields and the like meet the next tile. A port is the middle of a
lane.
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

PointArray: TypeAlias = NDArray[np.complex128]
Lengths: TypeAlias = NDArray[np.float64]
ItemT = TypeVar("ItemT")

APOTHEM = 50  # from a cell's middle to its sides
EPSILON = 1e-6  # lengths or angles that differ by less are equal but for rounding
_LANES_APART = 26  # unless a side has too many lanes for that
_LANES_SHARE = 0.84  # of a side that its lanes may take up, so that they keep clear of the corners
_CORNER_REACH = 1.45  # a tight curve from a corner goes deeper than an arc would, to leave room inside it
_TIGHT_COSINE = 0.8  # a curve is tight if it sets out more than about 37° from its goal
_SPOKE_BEND = 0.6  # the share of the way to the hub for which a spoke keeps its first direction
_HUB_ROUNDS = 30  # enough for a hub to settle to well within the tenth of a unit that is drawn
_SAMPLES = np.linspace(0, 1, 25)  # the places along a curve that stand for it when distances are measured


class Anchor(NamedTuple):
    """An anchor is where a curve sets out, and which way."""

    at: complex
    way: complex  # of length 1
    is_corner: bool = False


class Outline:
    """An outline is one cell of a shape: the regular polygon that has a side on top."""

    def __init__(self, shape: Shape) -> None:
        """Work out the sides and corners. Call `outline_of`, which shares one outline for each shape."""
        self.shape = shape
        self.side = 2 * APOTHEM * math.tan(math.pi / shape.sides)  # its length
        # Each side has the direction in which it faces, and the corner at which it begins, going clockwise.
        self.outward = [-1j * self.turn(side) for side in range(shape.sides)]
        self.corners = [self.on_side(side, -self.side / 2) for side in range(shape.sides)]

    def turn(self, rotation: int) -> complex:
        """Return the factor that turns a point clockwise by `rotation` sides."""
        return cmath.rect(1, math.tau * rotation / self.shape.sides)

    def on_side(self, side: int, along: float = 0) -> complex:
        """Return the point that lies `along` clockwise from the middle of a side."""
        return self.outward[side] * complex(APOTHEM, along)

    def lane_gap(self, lanes: int) -> float:
        """Return the distance between the middles of neighbouring lanes, on a side with this many `lanes`."""
        return min(_LANES_APART, _LANES_SHARE * self.side / lanes)

    def along(self, lane: float, lanes: int) -> float:
        """Return how far the middle of a `lane` lies clockwise from the middle of a side with `lanes` in all.

        `lane` may be a half, for the line between two. Lanes lie symmetrically, so those of facing sides
        meet.
        """
        return (lane - (lanes - 1) / 2) * self.lane_gap(lanes)

    def port(self, face: Face, place: Place) -> complex:
        """Return the point on the rim at the middle of one of the face's lanes."""
        side, lane = place
        return self.on_side(side, self.along(lane, len(face.edges[side])))

    def anchor(self, side: int, along: float) -> Anchor:
        """Return an anchor on the rim that points inward: square to its side, or from a corner."""
        at = self.on_side(side, along)
        is_corner = math.isclose(abs(along), self.side / 2)
        return Anchor(at, -at / abs(at) if is_corner else -self.outward[side], is_corner)

    def centre(self, cell: Cell) -> complex:
        """Return the middle of a cell on a table."""
        # These are the directions of a step in x and of one in y. A hexagon's are not at right angles.
        across, down = (self.outward[self.shape.steps.index(step)] for step in ((1, 0), (0, 1)))
        return 2 * APOTHEM * (cell[0] * across + cell[1] * down)

    def around(self, cells: Sequence[Cell]) -> list[complex]:
        """Return the corners of one cell, or of a domino's two, clockwise.

        Each corner belongs to the cell that lies furthest in its direction.
        """
        centres = [self.centre(cell) for cell in cells]
        return [corner + max(centres, key=lambda centre: (centre / corner).real) for corner in self.corners]

    def depth(self, points: PointArray) -> Lengths:
        """Return how far each point lies within the cell, from its nearest side."""
        return np.asarray(APOTHEM - (points[:, None] / np.array(self.outward)).real.max(axis=1))


outline_of = cache(Outline)


class Curve(NamedTuple):
    """A curve is a cubic Bézier curve, with `lead` and `trail` as its control points."""

    start: complex
    lead: complex
    trail: complex
    end: complex

    @classmethod
    def straight(cls, start: complex, end: complex) -> Self:
        """Return a straight line, with its samples evenly spread."""
        return cls(start, (2 * start + end) / 3, (start + 2 * end) / 3, end)

    @classmethod
    def between(cls, first: Anchor, second: Anchor) -> Self:
        """Return a curve from one anchor to the other, which leaves each in its own direction.

        It is near a circular arc, so that two curves cross only if their ends alternate round the rim.
        """

        def control(anchor: Anchor, goal: complex) -> complex:
            """Return the control point of `anchor`, for a curve to `goal`.

            That of a circular arc lies chord / (3 cos²(θ/2)) ahead, where θ is the angle between the anchor's
            direction and the chord. The divisor equals 1.5 + 1.5 cos θ, and θ counts as at most 90°.
            """
            cosine = max(math.cos(cmath.phase((goal - anchor.at) / anchor.way)), 0)
            reach = _CORNER_REACH if anchor.is_corner and cosine < _TIGHT_COSINE else 1
            return anchor.at + anchor.way * reach * abs(goal - anchor.at) / (1.5 + 1.5 * cosine)

        return cls(first.at, control(first, second.at), control(second, first.at), second.at)

    @classmethod
    def spoke(cls, anchor: Anchor, hub: complex) -> Self:
        """Return a curve from the anchor to a hub. It is a quadratic one, written as a cubic."""
        # The bend is always a little ahead, so that the curve sets out the anchor's way even if the hub is
        # behind.
        bend = anchor.at + anchor.way * _SPOKE_BEND * max(((hub - anchor.at) / anchor.way).real, 1)
        return cls(anchor.at, (anchor.at + 2 * bend) / 3, (hub + 2 * bend) / 3, hub)

    @property
    def backwards(self) -> "Curve":
        """Return the same curve from its end to its start."""
        return Curve(*self[::-1])

    @property
    def points(self) -> PointArray:
        """Return sample points along the curve, by its Bernstein form."""
        t = _SAMPLES
        s = 1 - t
        return np.asarray(s**3 * self.start + 3 * s * t * (s * self.lead + t * self.trail) + t**3 * self.end)

    @property
    def arrival(self) -> Anchor:
        """Return its end, and the way that it is heading there."""
        return Anchor(self.end, (self.end - self.trail) / abs(self.end - self.trail))

    def split(self, share: float = 0.5) -> tuple["Curve", "Curve"]:
        """Return the parts before and after this share of the way, by de Casteljau's algorithm."""

        def mixed(*points: complex) -> list[complex]:
            """Return the point that lies this share of the way from each point to the next."""
            return [start + (end - start) * share for start, end in pairwise(points)]

        outer = mixed(*self)
        inner = mixed(*outer)
        [middle] = mixed(*inner)
        return Curve(self.start, outer[0], inner[0], middle), Curve(middle, inner[1], outer[2], self.end)


def spokes(anchors: Sequence[Anchor], shift: complex = 0) -> list[Curve]:
    """Return a curve from each anchor to one hub. Those of two anchors make up the curve between them.

    `shift` moves the hub of three or more.
    """
    if len(anchors) == 2:
        first, second = Curve.between(*anchors).split()
        return [first, second.backwards]
    hub = _hub(anchors) + shift
    return [Curve.spoke(anchor, hub) for anchor in anchors]


def _hub(anchors: Sequence[Anchor]) -> complex:
    """Return the point where the spokes of three or more anchors meet.

    If the anchors face each other, as in a T, it is where they point. Otherwise their lines may meet far off,
    so it is the mean of the middles of the curves between neighbours.
    """
    pairs = list(round_trip(anchors))
    hub = sum(Curve.between(*pair).split()[0].end for pair in pairs) / len(pairs)
    angles = sorted(cmath.phase(anchor.way) % math.tau for anchor in anchors)
    widest_angle = max(np.diff([*angles, angles[0] + math.tau]))
    if widest_angle > math.pi + EPSILON:  # they all point into one half of the plane
        return hub
    # The mean of a point's projections on their lines converges to the point nearest to all those lines.
    for _ in range(_HUB_ROUNDS):
        hub = sum(at + way * ((hub - at) / way).real for at, way, _ in anchors) / len(anchors)
    return hub


def round_trip(items: Sequence[ItemT]) -> Iterator[tuple[ItemT, ItemT]]:
    """Pair each item with the next, and the last with the first."""
    return zip(items, (*items[1:], *items[:1]), strict=True)


def points_of(curves: Iterable[Curve]) -> PointArray:
    """Return the sample points of all these curves, of which there may be none."""
    return np.concatenate([np.empty(0, complex), *(curve.points for curve in curves)])


def distances(points: PointArray, others: PointArray) -> Lengths:
    """Return the distance from each of `points` to the nearest of `others`, and at most a cell's width.

    If there are no `others`, every distance is a cell's width.
    """
    return np.asarray(np.abs(points[:, None] - others).min(axis=1, initial=2 * APOTHEM))


def inside(points: PointArray, loop: PointArray) -> NDArray[np.bool_]:
    """Return which of `points` a closed line goes round, by counting its crossings of a ray to the east."""
    starts = loop - points[:, None]  # by point and segment, as seen from the point
    ends = np.roll(loop, -1) - points[:, None]
    is_level = (starts.imag > 0) != (ends.imag > 0)
    cross_products = (starts.conj() * ends).imag  # their signs tell on which side a segment passes
    is_east = (cross_products > 0) == (ends.imag > 0)
    return np.asarray((is_level & is_east).sum(axis=1) % 2 == 1)

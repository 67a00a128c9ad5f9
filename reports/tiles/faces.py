"""This draws one tile.

Its SVG has plain attributes and no ids, styles or clips, so any library can show it.

Lengths are in the units of a cell that is 100 wide, and points are complex numbers; see geometry.py.
layout.py decides where everything stands. A strand is the ends of one kind that are joined inside the tile,
and is drawn as a route (a band) or an area (a filled region). Bleed is artwork beyond the line of the cut.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np

from ...games.tiles.faces import Face, Strand
from . import marks
from .areas import OVERPASS_WIDTH, Border
from .geometry import APOTHEM, EPSILON, Curve, outline_of
from .glyphs import DARK
from .inks import Palette
from .layout import CellLayout, Disc
from .routes import Route
from .svg import element, filled, polyline, stroked, xy

_RIM = "#8f8873"
_EAST = 1  # a domino's halves meet along this side of the first
_WEST = 3  # and this side of the second
_STRAIGHT_SLOPE = 1e-3  # a curve whose control points lie this near its chord is written as a line
_HALO_WIDTHS = 1.55  # of the bare card round a route, which shows that it passes over another
_NUMBER_INSET = 0.82  # the share of the way from the middle at which a kind's number stands
_NUMBER_RADIUS = 7
_SEAM_WIDTH = 1.4  # of the line between a domino's halves
_HAIRLINE_COVER = 0.8  # the width of the stroke that hides the joins between strips of bleed
_ROUTE_EDGES = 3  # what a route's two dark edges add to its width, rounded up
_ENDING_WIDTHS = 1.8  # the diameter that covers a stop or a knot, in widths of its route
_RAMP_LENGTH = 3.5  # enough to cover the wall of the region that an overpass joins


class Picture:
    """A picture is a tile as its row is written, with its first cell centred on 0."""

    def __init__(
        self, face: Face, palette: Palette, points: int = 0, rank: int = 0, stretch: complex = 1 + 1j
    ) -> None:
        """Lay out a tile, with any `points` and `rank` in its corners.

        `stretch` makes it an oblong card: its real part multiplies x, and its imaginary part y. Widths of
        lines and glyphs stay as they are.
        """
        self.face = face
        self.palette = palette
        self.outline = outline_of(face.shape)
        self.tags = (points, rank)
        first, *others = face.halves
        self.cells = [
            _DrawnCell(CellLayout(first, palette, self.tags), 0, stretch, _EAST if others else None)
        ]
        for half in others:
            self.cells.append(
                _DrawnCell(CellLayout(half, palette), self.outline.centre((1, 0)), stretch, _WEST)
            )

    @cached_property
    def corners(self) -> list[complex]:
        """Return the corners of the line along which it is cut."""
        return [self.cells[0].placed(corner) for corner in self.outline.around(self.face.cells)]

    @cached_property
    def as_written(self) -> tuple[str, str]:
        """Return the SVG of the unturned tile in two parts: its land with the rim, and what stays upright."""
        return self.land() + self.rim(), self.upright()

    @property
    def layouts(self) -> list[CellLayout]:
        """Return the layout of its cell, or of each half of a domino."""
        return [cell.layout for cell in self.cells]

    def spot(self, half: int, strand: Strand) -> complex:
        """Return where a follower stands on a strand or site. `half` is 0 but for a domino's second."""
        return self.cells[half].placed(self.cells[half].layout.spots[strand])

    def place_arrow(self) -> complex:
        """Return where the mark of its top goes. Ask before drawing it, so that patterns keep clear."""
        return self.cells[0].placed(self.cells[0].layout.place_arrow())

    def silhouette(self, half: int, strand: Strand) -> list[tuple[str, float]]:
        """Return the paths that a strand covers, each with its width, or 0 if it is filled."""
        return list(self.cells[half].silhouette(strand))

    def land(self, bleed: float = 0) -> str:
        """Draw all that turns with the tile. With `bleed`, each edge runs on outward by as much."""
        parts = [cell.land(bleed) for cell in self.cells]
        if self.face.second:
            seam = polyline(self.outline.corners[_EAST : _EAST + 2])
            parts.append(stroked(seam, DARK, _SEAM_WIDTH, stroke_opacity=0.5))
        return element("g", "".join(parts), fill="none", stroke_linejoin="round")

    def rim(self) -> str:
        """Draw the line round the tile. That of a domino is heavy, to show which halves belong together."""
        colour, width = (DARK, 3.5) if self.face.shape.cells > 1 else (_RIM, 1.5)
        return stroked(polyline(self.corners) + "z", colour, width, fill="none", stroke_linejoin="round")

    def upright(self, rotation: int = 0) -> str:
        """Draw what stays upright as the tile turns by `rotation`: patterns, site, symbols and numbers."""
        turn = self.outline.turn(rotation)
        return "".join(part for cell in self.cells for part in cell.upright(turn, self.tags))


class _DrawnCell:
    """This draws one cell's layout at its place on the tile."""

    def __init__(self, layout: CellLayout, centre: complex, stretch: complex, inner: int | None) -> None:
        """Put the cell's middle at `centre`. `inner` is the side on which a domino's other half lies."""
        self.layout = layout
        self.centre = centre
        self.stretch = stretch
        self.inner = inner
        self.palette = layout.palette
        self.inks = layout.palette.inks

    def placed(self, point: complex) -> complex:
        """Return where a point of the layout lies on the tile."""
        return self.centre + complex(point.real * self.stretch.real, point.imag * self.stretch.imag)

    def path(self, curves: Iterable[Curve]) -> str:
        """Return the path data of these curves. The pen is lifted only where one does not follow on."""
        parts = []
        pen = complex(math.inf)
        for curve in curves:
            start, lead, trail, end = map(self.placed, curve)
            if abs(start - pen) > EPSILON:
                parts.append(f"M{xy(start)}")
            # This is each control point's distance from the chord, as a share of the chord's length.
            off_chord = (((control - start) / (end - start)).imag for control in (lead, trail))
            if all(abs(share) < _STRAIGHT_SLOPE for share in off_chord):
                parts.append(f"L{xy(end)}")
            else:
                parts.append(f"C{xy(lead)} {xy(trail)} {xy(end)}")
            pen = end
        return "".join(parts)

    def course(self, curves: Sequence[Curve]) -> str:
        """Return the path of curves that all end at one point.

        Two are joined into one line, so that dashes run on. More get a dot there, to fill the gaps between
        them.
        """
        if len(curves) == 2:
            return self.path([curves[0], curves[1].backwards])
        hub = _dot(self.placed(curves[0].end)) if len(curves) > 2 else ""
        return self.path(curves) + hub

    def silhouette(self, piece: Strand) -> Iterator[tuple[str, float]]:
        """Yield the paths that a strand covers, each with its width, or 0 if it is filled."""
        layout = self.layout
        yield from ((self.path(region.loop) + "z", 0) for region in layout.regions_of(piece))
        if piece in layout.areas.overpasses:
            yield self.course(layout.areas.overpasses[piece]), OVERPASS_WIDTH
        if route := layout.route_of(piece):
            yield self.course(route.curves), self.inks[piece.kind].width + _ROUTE_EDGES
            if route.ending in ("stop", "knot"):
                yield _dot(self.placed(route.curves[0].end)), _ENDING_WIDTHS * self.inks[piece.kind].width

    def land(self, bleed: float) -> str:
        """Draw the cell from the bottom up: card, areas, borders, overpasses, routes and their endings."""
        areas = self.layout.areas
        routes = self.layout.routes.all
        regions = [region for region in areas.regions if region.strand]
        card = polyline(map(self.placed, self.layout.outline.corners))
        if len(areas.regions) == 1:  # it is the whole cell
            parts = [filled(card, self._colour(areas.regions[0].strand))]
        else:
            parts = [filled(card, self.palette.card)]
            parts += [filled(self.path(region.loop), self._colour(region.strand)) for region in regions]
        if bleed:
            parts += self._margin(bleed)
        parts += self._borders(areas.borders, bleed)
        parts += [self._overpass(strand, curves) for strand, curves in areas.overpasses.items()]
        # A halo has the card's colour, so it would seem to cut any area that the route runs over.
        is_haloed = len(routes) > 1 and not regions
        parts += [self._route(route, is_haloed, bleed) for route in routes]
        # Routes that share a lane may have the same ending, which is drawn once.
        parts += dict.fromkeys(map(self._ending, routes))
        return "".join(parts)

    def _margin(self, bleed: float) -> Iterator[str]:
        """Draw the areas beyond the rim. They are stroked too, or hairlines would show between them."""
        outline = self.layout.outline

        def beyond(side: int, along: float) -> complex:
            """Return the point on the bleed's outer edge that lies beyond this point of the rim.

            At a corner the two sides' strips are mitred, unless the other side is inside a domino and has
            none.
            """
            at = outline.on_side(side, along)
            neighbour = outline.shape.turned(side, 1 if along > 0 else -1)
            is_mitred = math.isclose(abs(along), outline.side / 2) and neighbour != self.inner
            return at + bleed * (at / APOTHEM if is_mitred else outline.outward[side])

        for side, start, end, strand, _ in self.layout.areas.slots:
            if side != self.inner:
                rim = [outline.on_side(side, along) for along in (end, start)]
                colour = self._colour(strand)
                strip = polyline(map(self.placed, (*rim, beyond(side, start), beyond(side, end))))
                yield stroked(f"{strip}z", colour, _HAIRLINE_COVER, fill=colour)

    def upright(self, turn: complex, tags: Sequence[int]) -> Iterator[str]:
        """Draw the things that keep upright, at their places on a tile that is multiplied by `turn`."""
        layout = self.layout

        def turned(disc: Disc) -> Disc:
            """Return where a disc of the layout lies on the turned tile."""
            return Disc(self.placed(disc.at) * turn, disc.radius)

        for strand, points in layout.motifs():
            ink = self.inks[strand.kind] if strand else self.palette.ground
            if ink and points:
                yield marks.strewn([self.placed(point) * turn for point in points], ink)
        for strand in layout.face.strands:
            ink = self.inks[strand.kind]
            if ink.is_numbered:
                places = layout.ends(strand) if ink.style == "route" else [layout.spots[strand]]
                for place in places:
                    yield marks.tag(turned(Disc(place * _NUMBER_INSET, _NUMBER_RADIUS)), ink.number)
        hubs = (route.curves[0].end for route in layout.routes.spurs if route.ending == "junction")
        yield from dict.fromkeys(marks.junction(self.placed(hub) * turn) for hub in hubs)
        if layout.site:
            yield marks.site(turned(layout.site), layout.face.site, self.palette)
        for stamp in layout.stamps:
            yield marks.stamped(stamp._replace(disc=turned(stamp.disc)), self.palette)
        for disc, value, is_rank in zip(layout.tags, tags, (False, True), strict=True):
            if disc:
                yield marks.tag(turned(disc), value, is_rank)

    def _colour(self, strand: Strand | None) -> str:
        """Return the colour of a strand's area, or of bare card for None."""
        return self.inks[strand.kind].colour if strand else self.palette.card

    def _borders(self, borders: Iterable[Border], bleed: float) -> Iterator[str]:
        """Draw the borders between different strands, with one path for each style."""
        by_style: dict[str, list[Curve]] = {"line": [], "gap": [], "wall": []}
        for curve, (higher, lower) in borders:
            if higher == lower:
                continue
            if higher and lower and higher.kind == lower.kind:
                style = "gap"
            elif any(strand and self.inks[strand.kind].is_walled for strand in (higher, lower)):
                style = "wall"
            else:
                style = "line"
            by_style[style].append(curve)
            if bleed:
                by_style[style] += self._beyond_rim(curve, bleed)
        return (marks.border(style, self.path(curves)) for style, curves in by_style.items() if curves)

    def _beyond_rim(self, curve: Curve, bleed: float) -> Iterator[Curve]:
        """Yield a line straight on through the bleed, from each end of the curve that lies on the rim."""
        for at, way, _ in (curve.arrival, curve.backwards.arrival):
            depth, depth_a_step_on = self.layout.outline.depth(np.array([at, at + way]))
            if depth < EPSILON:
                # A unit step on leads outside, to a negative depth. Dividing by that makes a slanting line
                # long enough to cross the whole bleed.
                yield Curve.straight(at, at - way * bleed / depth_a_step_on)

    def _overpass(self, strand: Strand, curves: Sequence[Curve]) -> str:
        """Draw a strand's overpass, with a short ramp down into each region that it joins."""
        ends = (curve.backwards.arrival for curve in curves)
        ramps = self.path(Curve.straight(at - way, at + _RAMP_LENGTH * way) for at, way, _ in ends)
        return marks.overpass(self.course(curves), ramps, self._colour(strand))

    def _route(self, route: Route, is_haloed: bool, bleed: float) -> str:
        """Draw a route over its halo and its bridges, and on through any bleed."""
        ink = self.inks[route.strand.kind]
        path = self.course(route.curves)
        if bleed:
            path += self.path(Curve.straight(at + way, at - way * bleed) for at, way, _ in route.ports)
        parts = []
        if is_haloed and not ink.is_nested:  # a nested route's halo would hide the route round it
            parts.append(stroked(path, self.palette.card, ink.width * _HALO_WIDTHS))
        for bridge in route.bridges:
            parts.append(marks.parapets(np.array([self.placed(point) for point in bridge]), ink.width))
        return "".join(parts) + marks.band(path, ink)

    def _ending(self, route: Route) -> str:
        """Draw whatever stands where a route stops."""
        tip, way, _ = Curve(*map(self.placed, route.curves[0])).arrival
        return marks.ending(route.ending, tip, way, self.inks[route.strand.kind], route.is_cramped)


def _dot(at: complex) -> str:
    """Return a tiny path, which a stroke with round joins makes into a disc."""
    return f"M{xy(at)}h.1v.1z"

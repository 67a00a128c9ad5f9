"""The SVG of one tile. It has plain attributes and no ids, styles or clips, so any library can draw it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np

from ...games.tiles.faces import Face, Strand
from . import marks
from .areas import OVERPASS_WIDTH, Border
from .geometry import APOTHEM, Curve, outline_of
from .glyphs import DARK
from .inks import Palette
from .layout import Disc, Layout
from .routes import Route
from .svg import element, filled, polyline, stroked, xy

_RIM = "#8f8873"
_EAST, _WEST = 1, 3


class Picture:
    """A tile as its row is written, with its first cell centred on 0.

    `stretch` widens and heightens it into an oblong card, and leaves widths and glyphs as they are.
    """

    def __init__(
        self, face: Face, palette: Palette, points: int = 0, rank: int = 0, stretch: complex = 1 + 1j
    ) -> None:
        self.face, self.palette, self.outline, self.stretch = face, palette, outline_of(face.shape), stretch
        self.tags = (points, rank)
        first, *others = face.halves
        self.cells = [_Cell(Layout(first, palette, self.tags), 0, stretch, _EAST if others else None)]
        self.cells += [
            _Cell(Layout(one, palette), self.outline.centre((1, 0)), stretch, _WEST) for one in others
        ]

    @cached_property
    def corners(self) -> list[complex]:
        """Of the line along which it is cut."""
        return [self.cells[0].placed(corner) for corner in self.outline.around(self.face.cells)]

    @cached_property
    def as_written(self) -> tuple[str, str]:
        """All that turns with the tile, rim too; and all that stays upright, before it is turned."""
        return self.land() + self.rim(), self.upright()

    @property
    def layouts(self) -> list[Layout]:
        return [cell.layout for cell in self.cells]

    def spot(self, half: int, strand: Strand) -> complex:
        """Where a follower stands on a strand or site. `half` is 0 but for a domino's second."""
        return self.cells[half].placed(self.cells[half].layout.spots[strand])

    def place_arrow(self) -> complex:
        """Ask before drawing it, so that patterns keep clear."""
        return self.cells[0].placed(self.cells[0].layout.place_arrow())

    def silhouette(self, half: int, strand: Strand) -> list[tuple[str, float]]:
        """The paths that a strand covers, each with its width, or 0 if it is filled."""
        return list(self.cells[half].silhouette(strand))

    def land(self, bleed: float = 0) -> str:
        """All that turns with the tile. With `bleed`, each edge runs on outward by as much."""
        parts = [cell.land(bleed) for cell in self.cells]
        if self.face.second:
            parts.append(stroked(polyline(self.outline.corners[1:3]), DARK, 1.4, stroke_opacity=0.5))
        return element("g", "".join(parts), fill="none", stroke_linejoin="round")

    def rim(self) -> str:
        colour, width = (DARK, 3.5) if self.face.shape.cells > 1 else (_RIM, 1.5)
        return stroked(polyline(self.corners) + "z", colour, width, fill="none", stroke_linejoin="round")

    def upright(self, rotation: int = 0) -> str:
        """All that stays the right way up, once the land is turned: patterns, the site, symbols, numbers."""
        turn = self.outline.turn(rotation)
        return "".join(part for cell in self.cells for part in cell.upright(turn, self.tags))


class _Cell:
    """`inner` is the side on which a domino's other half lies."""

    def __init__(self, layout: Layout, centre: complex, stretch: complex, inner: int | None) -> None:
        self.layout, self.centre, self.stretch, self.inner = layout, centre, stretch, inner
        self.palette, self.inks = layout.palette, layout.palette.inks

    def placed(self, point: complex) -> complex:
        return self.centre + complex(point.real * self.stretch.real, point.imag * self.stretch.imag)

    def path(self, curves: Iterable[Curve]) -> str:
        parts, reached = [], complex(math.inf)
        for curve in curves:
            start, lead, trail, end = map(self.placed, curve)
            is_straight = all(abs(((one - start) / (end - start)).imag) < 1e-3 for one in (lead, trail))
            parts.append(f"M{xy(start)}" * (abs(start - reached) > 1e-6))
            parts.append(f"L{xy(end)}" if is_straight else f"C{xy(lead)} {xy(trail)} {xy(end)}")
            reached = end
        return "".join(parts)

    def course(self, curves: Sequence[Curve]) -> str:
        """The path of curves that meet. Two make one line, so that dashes run on; more get a round hub."""
        if len(curves) == 2:
            return self.path([curves[0], curves[1].backwards])
        return self.path(curves) + _dot(self.placed(curves[0].end)) * (len(curves) > 2)

    def silhouette(self, piece: Strand) -> Iterator[tuple[str, float]]:
        layout = self.layout
        yield from ((self.path(region.loop) + "z", 0) for region in layout.regions_of(piece))
        if piece in layout.areas.overpasses:
            yield self.course(layout.areas.overpasses[piece]), OVERPASS_WIDTH
        if route := layout.route_of(piece):
            yield self.course(route.curves), self.inks[piece.kind].width + 3
            if route.ending in ("stop", "knot"):
                yield _dot(self.placed(route.curves[0].end)), 1.8 * self.inks[piece.kind].width

    def land(self, bleed: float) -> str:
        areas, routes = self.layout.areas, self.layout.routes.all
        regions = [region for region in areas.regions if region.strand]
        card = polyline(map(self.placed, self.layout.outline.corners))
        parts = [filled(card, self._colour(areas.regions[0].strand if len(areas.regions) == 1 else None))]
        if len(areas.regions) > 1:
            parts += [filled(self.path(one.loop), self._colour(one.strand)) for one in regions]
        parts += self._margin(bleed) if bleed else ()
        parts += self._borders(areas.borders, bleed)
        parts += [self._overpass(strand, curves) for strand, curves in areas.overpasses.items()]
        is_haloed = len(routes) > 1 and not regions
        parts += [self._route(route, is_haloed, bleed) for route in routes]
        return "".join([*parts, *dict.fromkeys(map(self._ending, routes))])

    def _margin(self, bleed: float) -> Iterator[str]:
        """The areas beyond the rim. They are stroked too, or hairlines would show between them."""
        outline = self.layout.outline

        def beyond(side: int, along: float) -> complex:
            at, neighbour = outline.on_side(side, along), outline.shape.turned(side, 1 if along > 0 else -1)
            is_mitred = math.isclose(abs(along), outline.side / 2) and neighbour != self.inner
            return at + bleed * (at / APOTHEM if is_mitred else outline.outward[side])

        for side, start, end, strand, _ in self.layout.areas.slots:
            if side != self.inner:
                rim, colour = [outline.on_side(side, along) for along in (end, start)], self._colour(strand)
                strip = polyline(map(self.placed, (*rim, beyond(side, start), beyond(side, end))))
                yield stroked(f"{strip}z", colour, 0.8, fill=colour)

    def upright(self, turn: complex, tags: Sequence[int]) -> Iterator[str]:
        layout = self.layout

        def turned(disc: Disc) -> Disc:
            return Disc(self.placed(disc.at) * turn, disc.radius)

        for strand, points in layout.motifs():
            ink = self.inks[strand.kind] if strand else self.palette.ground
            if ink and points:
                yield marks.strewn([self.placed(point) * turn for point in points], ink)
        for strand in layout.face.strands:
            if (ink := self.inks[strand.kind]).is_numbered:
                for end in layout.ends(strand) if ink.style == "route" else [layout.spots[strand]]:
                    yield marks.tag(turned(Disc(end * 0.82, 7)), ink.number)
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
        return self.inks[strand.kind].colour if strand else self.palette.card

    def _borders(self, borders: Iterable[Border], bleed: float) -> Iterator[str]:
        lines: dict[str, list[Curve]] = {"line": [], "gap": [], "wall": []}
        for curve, (one, other) in borders:
            if one != other:
                is_walled = any(strand and self.inks[strand.kind].is_walled for strand in (one, other))
                is_gap = one and other and one.kind == other.kind
                stubs = self._beyond_rim(curve, bleed) if bleed else ()
                lines["gap" if is_gap else "wall" if is_walled else "line"] += [curve, *stubs]
        return (marks.border(style, self.path(curves)) for style, curves in lines.items() if curves)

    def _beyond_rim(self, curve: Curve, bleed: float) -> Iterator[Curve]:
        for at, way, _ in (curve.arrival, curve.backwards.arrival):
            if (depth := self.layout.outline.depth(np.array([at, at + way])))[0] < 1e-6:
                yield Curve.straight(at, at - way * bleed / depth[1])

    def _overpass(self, strand: Strand, curves: Sequence[Curve]) -> str:
        ends = (curve.backwards.arrival for curve in curves)
        ramps = self.path(Curve.straight(at - way, at + 3.5 * way) for at, way, _ in ends)
        return marks.overpass(self.course(curves), ramps, self._colour(strand))

    def _route(self, route: Route, is_haloed: bool, bleed: float) -> str:
        stubs = (Curve.straight(at + way, at - way * bleed) for at, way, _ in route.ports if bleed)
        ink, path = self.inks[route.strand.kind], self.course(route.curves) + self.path(stubs)
        halo = stroked(path, self.palette.card, ink.width * 1.55) if is_haloed and not ink.is_nested else ""
        lines = (np.array([self.placed(point) for point in line]) for line in route.bridges)
        return halo + "".join(marks.parapets(line, ink.width) for line in lines) + marks.band(path, ink)

    def _ending(self, route: Route) -> str:
        tip, way, _ = Curve(*map(self.placed, route.curves[0])).arrival
        return marks.ending(route.ending, tip, way, self.inks[route.strand.kind], route.is_cramped)


def _dot(at: complex) -> str:
    """A path that a stroke with round joins makes into a disc."""
    return f"M{xy(at)}h.1v.1z"

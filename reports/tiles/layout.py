"""Where everything stands on one cell of a tile: areas, routes, the site, symbols, numbers and followers."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from ...games.tiles.faces import Face, Strand, Symbol
from ...games.tiles.shapes import Shape
from .areas import OVERPASS_WIDTH, Areas, Region
from .geometry import APOTHEM, Curve, Lengths, Points, distances, inside, outline_of, points_of
from .inks import Palette
from .routes import JUNCTION_RADIUS, Route, Routes

MOST_REPEATS = 3  # more of a symbol are shown as a number
_SITE, _TAG, _FOLLOWER, _MOTIF, _ARROW = 19, 10, 15, 5.8, 8  # the radius that each would like
_SYMBOL = (12.0, 19.0, 21.0)  # for one mark, two and three


class Disc(NamedTuple):
    at: complex
    radius: float


class Stamp(NamedTuple):
    """A symbol where it is drawn."""

    symbol: Symbol
    disc: Disc
    plate: str = ""  # unless it stands in the one area that it counts for: end, side or tile


class Layout:
    """`tags` are the numbers in its corners: any points, and any rank."""

    def __init__(self, face: Face, palette: Palette, tags: tuple[int, int] = (0, 0)) -> None:
        self.face, self.palette, self.outline = face, palette, outline_of(face.shape)
        self.areas = Areas(face, palette.inks)
        self.routes = Routes(face, palette.inks, self.areas)
        self._taken: list[Disc] = []
        self.site = self._place_site() if face.site else None
        self._taken += [Disc(one.curves[0].end, JUNCTION_RADIUS) for one in self.routes.all if one.ending]
        self.stamps = [self._stamp(symbol) for symbol in face.symbols if symbol.name in palette.symbols]
        corners = self.outline.corners
        self.tags = [
            self._place(_TAG, near=corner, pull=0.3, least=_TAG) if number else None
            for number, corner in zip(tags, (corners[0], corners[len(corners) // 2 + 1]), strict=True)
        ]

    @cached_property
    def spots(self) -> dict[Strand, complex]:
        """Where a follower stands on each strand, and on any site."""
        return {piece: self._spot(piece) for piece in self.face.pieces}

    def ends(self, strand: Strand) -> list[complex]:
        """Where it meets the rim: the middle of each of its lanes."""
        return [self.outline.port(self.face, end) for end in strand.ends]

    def place_arrow(self) -> complex:
        """Takes room near the upper right corner for the mark of the tile's top."""
        return self._place(_ARROW, near=self.outline.corners[1], pull=0.15, least=_ARROW).at

    def route_of(self, strand: Strand) -> Route | None:
        return next((route for route in self.routes.all if route.strand == strand), None)

    def regions_of(self, strand: Strand) -> list[Region]:
        return [region for region in self.areas.regions if region.strand == strand]

    def motifs(self) -> Iterator[tuple[Strand | None, list[complex]]]:
        """Where each area's pattern shows. Bare card has one only if it is ground."""
        regions = [region for region in self.areas.regions if region.strand or self.palette.ground]
        if not regions:
            return
        lattice = _lattice(self.face.shape, 19)
        free = lattice[self._room(lattice) >= _MOTIF]
        for region in regions:
            points = list(free[inside(free, region.points)])
            if len(points) < 2 and region.strand:
                points = self._squeezed_in(region)
            yield region.strand, [complex(point) for point in points]

    def _squeezed_in(self, region: Region) -> list[complex]:
        """A small area misses the lattice, but must still show its pattern."""
        grid = _lattice(self.face.shape, 4)
        grid = grid[inside(grid, region.points)]
        room, points = self._room(grid), list[complex]()
        while len(points) < 3 and room.max(initial=0) >= _MOTIF:
            points.append(grid[room.argmax()])
            room[np.abs(grid - points[-1]) < 15] = 0
        return points

    def _room(self, points: Points, without: Route | None = None, crosses_areas: bool = False) -> Lengths:
        """The radius of the largest disc at each point that covers nothing."""
        room = self.outline.depth(points)
        if not crosses_areas:
            room = np.minimum(room, distances(points, self.areas.obstacles) - 2)
        for curves in self.areas.overpasses.values():
            room = np.minimum(room, distances(points, points_of(curves)) - OVERPASS_WIDTH / 2 - 2)
        for route in self.routes.all:
            if route is not without:
                half = self.palette.inks[route.strand.kind].width / 2 + 1 + 3 * bool(route.bridges)
                room = np.minimum(room, distances(points, points_of(route.curves)) - half)
        for at, radius in self._taken:
            room = np.minimum(room, np.abs(points - at) - radius)
        return room

    def _place(
        self, radius: float, near: complex, pull: float, least: float, within: Strand | None = None
    ) -> Disc:
        """A disc that covers as little as it can, and `pull` more for each step that it is nearer."""
        points = self._points_in(within) if within else _lattice(self.face.shape, 4)
        points = points if within else points[self.outline.depth(points) > least]
        room = np.minimum(self._room(points), radius)
        best = (room - pull * np.abs(points - near)).argmax()
        self._taken.append(Disc(complex(points[best]), max(float(room[best]), least)))
        return self._taken[-1]

    def _points_in(self, strand: Strand) -> Points:
        grid = _lattice(self.face.shape, 4)
        is_own = self.areas.covers(strand, grid)
        return grid[is_own] if is_own.any() else np.array(self.ends(strand)) * 0.9

    def _place_site(self) -> Disc:
        """In the middle, where routes that stop lead to it, unless that would hide or cut something."""
        routes, middle = self.routes, np.zeros(1, complex)
        is_crossed = distances(middle, points_of(c for one in routes.through for c in one.curves))[0] < _SITE
        led = [one for one in routes.spurs if one.ending == "junction" and abs(one.curves[0].end) < _SITE]
        radius = _SITE if led else min(float(distances(middle, self.areas.obstacles)[0]) - 6.5, _SITE)
        if is_crossed or radius < 13:
            return self._place(_SITE, near=0, pull=0.05, least=12)
        loose = [one for one in routes.spurs if one.ending == "stop"]
        if len(loose) == 1 or not any(region.strand for region in self.areas.regions):
            for route in loose:
                route.curves = [Curve.spoke(route.ports[0], 0)]
                led.append(route)
        for route in led:
            route.ending = ""
        self._taken.append(Disc(0, radius))
        return self._taken[-1]

    def _stamp(self, symbol: Symbol) -> Stamp:
        """In the one area that it counts for, or else on a plate: at its end, or anywhere if it has none."""
        radius = _SYMBOL[symbol.copies - 1] if 0 < symbol.copies <= MOST_REPEATS else _SYMBOL[1]
        kinds = self.palette.counted_by[symbol.name]
        counting = [
            one for one in self.face.pieces if symbol.counts_for(one) and (symbol.at or one.kind in kinds)
        ]
        area = counting[0] if len(counting) == 1 and self.regions_of(counting[0]) else None
        if not symbol.at:
            radius *= 1.55 if area and len(self.areas.regions) == 1 else 1  # it has the cell to itself
            near = complex(self._points_in(area).mean()) if area else 0
            return Stamp(symbol, self._place(radius, near, 0.06, 0.68 * radius, area), "" if area else "tile")
        side, lanes = symbol.at[0][0], [lane for _, lane in symbol.at if lane >= 0]
        along = self.outline.along(sum(lanes) / len(lanes), len(self.face.edges[side])) if lanes else 0
        edge, way, _ = self.outline.anchor(side, along)
        if area:
            return Stamp(symbol, self._place(radius, edge, 0.35, 0.68 * radius, area))
        route = self.route_of(counting[0]) if len(counting) == 1 else None
        curves = [one for one in route.curves if abs(one.start - edge) < 1e-6] if route else []
        line = (curves or [Curve.straight(edge, edge + way * APOTHEM)])[0].points
        radius *= 0.8
        is_free = np.all(
            [self.outline.depth(line) > radius, *(abs(line - at) > radius + r - 4 for at, r in self._taken)],
            axis=0,
        )
        at = line[is_free.argmax()] if is_free.any() else edge + way * (radius + 1)
        self._taken.append(Disc(complex(at), radius))
        return Stamp(symbol, self._taken[-1], "side" if len(counting) > 1 else "end")

    def _spot(self, piece: Strand) -> complex:
        if self.site and not piece.ends:
            return self.site.at + self.site.radius * (0.35 + 0.3j)
        route = self.route_of(piece)
        points = points_of(route.curves) if route else self._points_in(piece)
        room = np.minimum(self._room(points, route, crosses_areas=bool(route)), _FOLLOWER)
        return complex(points[(room - 0.04 * np.abs(points - points.mean())).argmax()])


@cache
def _lattice(shape: Shape, apart: float) -> Points:
    """Points in staggered rows, all over a cell."""
    steps = np.arange(-int(70 / apart), int(70 / apart) + 1)
    across, down = np.meshgrid(steps, steps)
    points = np.asarray(apart * (across + down % 2 / 2 + 0.9j * down), complex).ravel()
    return np.asarray(points[outline_of(shape).depth(points) > 1])

"""This finds where everything stands on one cell: areas, routes, the site, symbols, numbers and followers.

A strand is the ends of one kind that are joined inside a tile, drawn as a route (a band) or an area (filled).
A spur is a route with one end, and a site is a building that has none. A tag is a number in a corner, a motif
is one mark of an area's pattern, and a plate is a white backing under a symbol. A point's room is the radius
of the largest free disc there. Points are complex numbers; see geometry.py.
"""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from ...games.tiles.faces import Face, Strand, Symbol
from ...games.tiles.shapes import Shape
from .areas import OVERPASS_WIDTH, Areas, Region
from .geometry import (
    APOTHEM,
    EPSILON,
    Anchor,
    Curve,
    Lengths,
    PointArray,
    distances,
    inside,
    outline_of,
    points_of,
)
from .inks import Palette
from .routes import JUNCTION_RADIUS, Route, Routes

MOST_REPEATS = 3  # more of a symbol are shown as a number

# Lengths are in the units of a cell that is 100 wide, and were chosen by eye.
# These are the radii that things would like.
_SITE = 19
_TAG = 10
_FOLLOWER = 15
_MOTIF = 5.8
_ARROW = 8
_SYMBOL = (12.0, 19.0, 21.0)  # for one mark, two and three

_SMALLEST_SITE = 12
_SMALLEST_CENTRAL_SITE = 13  # a site that would be smaller in the middle stands elsewhere
_SITE_MARGIN = 6.5  # between its yard and a border
_SYMBOL_SHRINKS = 0.68  # at most to this share of its radius, to fit in
_SYMBOL_GROWS = 1.55  # by this factor, in an area that has the cell to itself
_PLATE_SHRINKS = 0.8  # at an end, so that it hides less of its route
_PLATE_OVERLAP = 4  # that it may have with another
_BORDER_MARGIN = 2  # about half of a border's width
_PARAPET_WIDTH = 3
_JUST_INSIDE = 0.9  # of the way from the middle to the rim
_BESIDE_BUILDING = 0.35 + 0.3j  # where a follower stands in a site's yard, in radii from its middle

_SEARCH_STEP = 4  # between the points at which things may stand
_MOTIF_STEP = 19  # between the marks of a pattern
_SQUEEZED_MOTIFS = 3  # the most marks in a small area
_SQUEEZED_STEP = 15  # their least distance
_ROW_SPACING = 0.9  # of the distance along a row; a true honeycomb has 0.87
_LATTICE_REACH = 70  # from the middle, which takes in every shape's corners

# A pull is how much room a thing gives up to stand one unit nearer to where it would like to be.
_STRONG_PULL = 0.35  # of a symbol to its end, where its place has a meaning
_TAG_PULL = 0.3
_ARROW_PULL = 0.15
_SYMBOL_PULL = 0.06  # these three are to the middle, which only looks better
_SITE_PULL = 0.05
_FOLLOWER_PULL = 0.04


class Disc(NamedTuple):
    """A disc is the room that one thing takes."""

    at: complex
    radius: float


class Stamp(NamedTuple):
    """A stamp is a symbol where it is drawn."""

    symbol: Symbol
    disc: Disc
    # The plate's shape says what the symbol counts for: "end", "side" or "tile". A symbol that stands in the
    # one area that it counts for needs none.
    plate: str = ""


class CellLayout:
    """This lays out one cell. Things are placed in turn, each in the room that the earlier ones leave."""

    def __init__(self, face: Face, palette: Palette, tags: tuple[int, int] = (0, 0)) -> None:
        """Lay out a face. `tags` are the numbers for its corners: any points, and any rank."""
        self.face = face
        self.palette = palette
        self.outline = outline_of(face.shape)
        self.areas = Areas(face, palette.inks)
        self.routes = Routes(face, palette.inks, self.areas)
        self._taken: list[Disc] = []
        self.site = self._place_site() if face.site else None
        for route in self.routes.all:
            if route.ending:
                self._take(route.curves[0].end, JUNCTION_RADIUS)
        # The palette lacks only the symbol "points", which is shown as a tag.
        self.stamps = [self._stamp(symbol) for symbol in face.symbols if symbol.name in palette.symbols]
        corners = self.outline.corners
        left_corners = corners[0], corners[len(corners) // 2 + 1]  # the upper one, and the lower
        self.tags = [
            self._place(_TAG, near=corner, pull=_TAG_PULL, least=_TAG) if number else None
            for number, corner in zip(tags, left_corners, strict=True)
        ]

    @cached_property
    def spots(self) -> dict[Strand, complex]:
        """Return where a follower stands on each strand, and on any site."""
        return {piece: self._spot(piece) for piece in self.face.pieces}

    def ends(self, strand: Strand) -> list[complex]:
        """Return where a strand meets the rim: the middle of each of its lanes."""
        return [self.outline.port(self.face, end) for end in strand.ends]

    def place_arrow(self) -> complex:
        """Take room near the upper right corner for the mark of the tile's top, and return its middle."""
        return self._place(_ARROW, near=self.outline.corners[1], pull=_ARROW_PULL, least=_ARROW).at

    def route_of(self, strand: Strand) -> Route | None:
        """Return a strand's route, unless it is drawn as something else."""
        return next((route for route in self.routes.all if route.strand == strand), None)

    def regions_of(self, strand: Strand) -> list[Region]:
        """Return the pieces of a strand's area. A route or a site has none."""
        return [region for region in self.areas.regions if region.strand == strand]

    def motifs(self) -> Iterator[tuple[Strand | None, list[complex]]]:
        """Yield each region's strand, or None for bare card, and where the marks of its pattern go.

        Bare card has a pattern only if the palette has a ground: a kind that the card itself stands for.
        """
        regions = [region for region in self.areas.regions if region.strand or self.palette.ground]
        if not regions:
            return
        lattice = _lattice(self.face.shape, _MOTIF_STEP)
        free = lattice[self._room(lattice) >= _MOTIF]
        for region in regions:
            points = list(free[inside(free, region.points)])
            if len(points) < 2 and region.strand:
                points = self._squeezed_in(region)
            yield region.strand, [complex(point) for point in points]

    def _squeezed_in(self, region: Region) -> list[complex]:
        """Return the roomiest places in an area that misses the lattice, and must still show its pattern."""
        grid = _lattice(self.face.shape, _SEARCH_STEP)
        grid = grid[inside(grid, region.points)]
        room = self._room(grid)
        points: list[complex] = []
        while len(points) < _SQUEEZED_MOTIFS and room.max(initial=0) >= _MOTIF:
            points.append(grid[room.argmax()])
            room[np.abs(grid - points[-1]) < _SQUEEZED_STEP] = 0
        return points

    def _room(self, points: PointArray, without: Route | None = None, crosses_areas: bool = False) -> Lengths:
        """Return the radius of the largest disc at each point that covers nothing.

        The disc may cover the route `without` and, if it `crosses_areas`, their borders.
        """
        room = self.outline.depth(points)
        if not crosses_areas:
            room = np.minimum(room, distances(points, self.areas.obstacles) - _BORDER_MARGIN)
        for curves in self.areas.overpasses.values():
            room = np.minimum(
                room, distances(points, points_of(curves)) - OVERPASS_WIDTH / 2 - _BORDER_MARGIN
            )
        for route in self.routes.all:
            if route is not without:
                half_width = self.palette.inks[route.strand.kind].width / 2 + 1  # with its dark edge
                if route.bridges:
                    half_width += _PARAPET_WIDTH
                room = np.minimum(room, distances(points, points_of(route.curves)) - half_width)
        for at, radius in self._taken:
            room = np.minimum(room, np.abs(points - at) - radius)
        return room

    def _take(self, at: complex, radius: float) -> Disc:
        """Keep later things off this disc, and return it."""
        disc = Disc(at, radius)
        self._taken.append(disc)
        return disc

    def _place(
        self, radius: float, near: complex, pull: float, least: float, within: Strand | None = None
    ) -> Disc:
        """Take and return the best free disc for a thing that would like this `radius`, `near` this point.

        A place scores its room, up to `radius`, less `pull` for each unit of its distance from `near`. The
        disc has a radius of at `least`, even if it then covers something. `within` keeps it on that strand's
        area.
        """
        if within:
            points = self._points_in(within)
        else:
            points = _lattice(self.face.shape, _SEARCH_STEP)
            points = points[self.outline.depth(points) > least]
        room = np.minimum(self._room(points), radius)
        best = (room - pull * np.abs(points - near)).argmax()
        return self._take(complex(points[best]), max(float(room[best]), least))

    def _points_in(self, strand: Strand) -> PointArray:
        """Return points all over a strand's area or, if it is too thin to have any, just inside its ends."""
        grid = _lattice(self.face.shape, _SEARCH_STEP)
        is_own = self.areas.covers(strand, grid)
        return grid[is_own] if is_own.any() else np.array(self.ends(strand)) * _JUST_INSIDE

    def _place_site(self) -> Disc:
        """Put the site in the middle and lead spurs to it, unless that would hide or cut something."""
        middle = np.zeros(1, complex)
        passing = points_of(curve for route in self.routes.through for curve in route.curves)
        is_crossed = distances(middle, passing)[0] < _SITE
        spurs = self.routes.spurs
        # Spurs that meet at a junction in the middle lead to the site instead, and lose their own ending.
        led = [spur for spur in spurs if spur.ending == "junction" and abs(spur.curves[0].end) < _SITE]
        to_borders = float(distances(middle, self.areas.obstacles)[0])
        radius = _SITE if led else min(to_borders - _SITE_MARGIN, _SITE)  # it takes a junction's place
        if is_crossed or radius < _SMALLEST_CENTRAL_SITE:
            return self._place(_SITE, near=0, pull=_SITE_PULL, least=_SMALLEST_SITE)
        stopping = [spur for spur in spurs if spur.ending == "stop"]
        has_areas = any(region.strand for region in self.areas.regions)
        if len(stopping) == 1 or not has_areas:  # two that met at the site would cut an area in two
            for spur in stopping:
                spur.curves = [Curve.spoke(spur.ports[0], 0)]
                led.append(spur)
        for spur in led:
            spur.ending = ""
        return self._take(0, radius)

    def _stamp(self, symbol: Symbol) -> Stamp:
        """Put a symbol in the one area that it counts for, or else on a plate: at its end, if it has one."""
        # Any other number of copies is drawn as one mark and a number, which take the room of two marks.
        radius = _SYMBOL[symbol.copies - 1] if 0 < symbol.copies <= MOST_REPEATS else _SYMBOL[1]
        # A symbol at an end counts for the strands there. One for the whole tile counts for those whose kinds
        # have a goal that names it.
        kinds = self.palette.counted_by[symbol.name]
        counting = [
            piece
            for piece in self.face.pieces
            if symbol.counts_for(piece) and (symbol.at or piece.kind in kinds)
        ]
        only = counting[0] if len(counting) == 1 else None
        area = only if only and self.regions_of(only) else None
        if not symbol.at:
            if area and len(self.areas.regions) == 1:
                radius *= _SYMBOL_GROWS
            near = complex(self._points_in(area).mean()) if area else 0
            disc = self._place(radius, near, _SYMBOL_PULL, _SYMBOL_SHRINKS * radius, area)
            return Stamp(symbol, disc, "" if area else "tile")

        side = symbol.at[0][0]
        lanes = [lane for _, lane in symbol.at if lane >= 0]  # lane -1 is a part of a side with no end
        along = self.outline.along(sum(lanes) / len(lanes), len(self.face.edges[side])) if lanes else 0
        port = self.outline.anchor(side, along)
        if area:
            return Stamp(symbol, self._place(radius, port.at, _STRONG_PULL, _SYMBOL_SHRINKS * radius, area))
        disc = self._place_plate(radius * _PLATE_SHRINKS, port, self.route_of(only) if only else None)
        return Stamp(symbol, disc, "side" if len(counting) > 1 else "end")

    def _place_plate(self, radius: float, port: Anchor, route: Route | None) -> Disc:
        """Take the first free disc on the way in from a port: along its route, or else straight in.

        If none is free, the plate stands just inside the rim, over whatever is there.
        """
        arms = [curve for curve in route.curves if abs(curve.start - port.at) < EPSILON] if route else []
        line = (arms[0] if arms else Curve.straight(port.at, port.at + port.way * APOTHEM)).points
        is_free = self.outline.depth(line) > radius
        for disc in self._taken:
            is_free &= abs(line - disc.at) > radius + disc.radius - _PLATE_OVERLAP
        at = line[is_free.argmax()] if is_free.any() else port.at + port.way * (radius + 1)
        return self._take(complex(at), radius)

    def _spot(self, piece: Strand) -> complex:
        """Return where a follower stands: beside a site's building, or where its strand has most room."""
        if self.site and not piece.ends:
            return self.site.at + self.site.radius * _BESIDE_BUILDING
        route = self.route_of(piece)
        points = points_of(route.curves) if route else self._points_in(piece)
        room = np.minimum(self._room(points, route, crosses_areas=bool(route)), _FOLLOWER)
        return complex(points[(room - _FOLLOWER_PULL * np.abs(points - points.mean())).argmax()])


@cache
def _lattice(shape: Shape, apart: float) -> PointArray:
    """Return points all over a cell, about the distance `apart`, in staggered rows as on a honeycomb."""
    steps = np.arange(-int(_LATTICE_REACH / apart), int(_LATTICE_REACH / apart) + 1)
    across, down = np.meshgrid(steps, steps)
    points = np.asarray(apart * (across + down % 2 / 2 + 1j * _ROW_SPACING * down), complex).ravel()
    return np.asarray(points[outline_of(shape).depth(points) > 1])

"""The course of each route across a cell, and how those that stop there end."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from ...games.tiles import Face, Strand
from .areas import Areas
from .geometry import APOTHEM, Anchor, Curve, Points, distances, inside, outline_of, points_of, spokes
from .inks import Ink

_SHORTEST = 11  # of a route that stops
_HUBS_APART = 22
_BRIDGE_LENGTH = 26


@dataclass
class Route:
    strand: Strand
    ports: list[Anchor]  # where it meets the rim
    curves: list[Curve]  # from each port, to one point
    ending: str = ""  # what stands there: stop, knot, loose, junction, gate, or nothing
    bridges: list[Points] = field(default_factory=list)  # where it passes over an area without cutting it


class Routes:
    """A route that parts two areas runs along their divider, since both follow from the same anchors."""

    def __init__(self, face: Face, inks: Mapping[str, Ink], areas: Areas) -> None:
        self.face, self.inks, self.areas, self.outline = face, inks, areas, outline_of(face.shape)
        strands = [strand for strand in face.strands if inks[strand.kind].style == "route"]
        self.through: list[Route] = []
        for strand in strands:
            if len(strand.ends) > 1:
                self.through.append(self._through(strand))
        self._ports = {strand: self._anchors(strand)[0] for strand in strands if len(strand.ends) == 1}
        self.spurs = [self._along_divider(strand) or self._straight_in(strand) for strand in self._ports]
        self.all = sorted(  # from the bottom up: a fork lies on top, where its arms are seen to join
            self.through + self.spurs, key=lambda one: (-inks[one.strand.kind].width, len(one.ports))
        )

    def _places(self, strand: Strand) -> list[tuple[int, float]]:
        return [(side, self.outline.along(lane, len(self.face.edges[side]))) for side, lane in strand.ends]

    def _anchors(self, strand: Strand) -> list[Anchor]:
        return [self.outline.anchor(*place) for place in self._places(strand)]

    def _through(self, strand: Strand) -> Route:
        ports = self._anchors(strand)
        curves = spokes(ports)
        forks = (one for one in self.through if len(one.ports) > 2 and one.ports != ports)
        if any(abs(fork.curves[0].end - curves[0].end) < _HUBS_APART for fork in forks):
            curves = spokes(ports, shift=-ports[0].way * _HUBS_APART)
        return Route(strand, ports, curves, strand.mark, list(self._bridges(strand, curves)))

    def _bridges(self, strand: Strand, curves: list[Curve]) -> Iterator[Points]:
        cut = [
            region.points
            for region in self.areas.regions
            if region.strand and self.areas.is_split(region.strand, self._places(strand))
        ]
        for line in _lines(curves) if cut else ():
            over = np.flatnonzero(np.any([inside(line, loop) for loop in cut], axis=0))
            longest = max(np.split(over, np.flatnonzero(np.diff(over) > 1) + 1), key=len)
            middle = line[longest[len(longest) // 2]] if len(longest) > 3 else line[len(line) // 2]
            yield line[np.abs(line - middle) <= _BRIDGE_LENGTH / 2]

    def _along_divider(self, strand: Strand) -> Route | None:
        """Up to a gate, or to a junction with the other routes that stop."""
        port = self._ports[strand]
        unmarked = [one.at for other, one in self._ports.items() if not other.mark]
        for dividers, gates in self.areas.junctions:
            own = next((one for one in dividers if abs(one.start - port.at) < 1e-6), None)
            if own is None:
                continue
            others = [one for one in dividers if one is not own]
            is_crossed = distances(np.array([own.end]), self._others(strand, spurs=False))[0] < 15
            if not strand.mark and not is_crossed:
                if any(abs(one.start - at) < 1e-6 for one in others for at in unmarked):
                    return Route(strand, [port], [own], "junction")
                if len(others) == 1 and any(gates):
                    return Route(strand, [port], [Curve.between(port, Anchor(others[0].start, -others[0].backwards.arrival.way))], "gate")
            return Route(strand, [port], [own.split(0.55)[0]], strand.mark or "stop")
        return None

    def _straight_in(self, strand: Strand) -> Route:
        """As far as the middle, or as it can go without touching anything."""
        port, width = self._ports[strand], self.inks[strand.kind].width
        depths = np.arange(_SHORTEST, APOTHEM + 1)
        ray = port.at + port.way * depths
        room = 1.3 * width + 1 + 7 * (strand.mark == "loose")
        is_clear = distances(ray, self._others(strand)) >= room
        to_walls = distances(ray, self.areas.obstacles)
        region = self.areas.region_at(*self._places(strand)[0])
        if not (strand.mark or region.strand or self.face.site):  # there is no area that it could cut
            arrived = int(np.argmax(to_walls < 2.5))
            if arrived and is_clear[: arrived + 1].all():
                return Route(strand, [port], [Curve.straight(port.at, complex(ray[arrived]))], "gate")
        is_clear &= to_walls >= room - 2 * (region.strand is None)
        tip = complex(ray[max(int(np.argmin([*is_clear, False])) - 1, 0)])
        return Route(strand, [port], [Curve.straight(port.at, tip)], strand.mark or "stop")

    def _others(self, strand: Strand, spurs: bool = True) -> Points:
        """What a route that stops must keep clear of: all but those that share its lane."""
        own = self._ports[strand]
        curves = [curve for route in self.through if own not in route.ports for curve in route.curves]
        ports = (port for port in self._ports.values() if spurs and port != own)
        return points_of([*curves, *(Curve.straight(at, at + way * APOTHEM) for at, way, _ in ports)])


def _lines(curves: list[Curve]) -> list[Points]:
    """A route with two ends is one line, and a fork has one for each arm."""
    if len(curves) == 2:
        return [np.concatenate([curves[0].points, curves[1].points[-2::-1]])]
    return [curve.points for curve in curves]

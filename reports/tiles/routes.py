"""The course of each route across a cell, and how those that stop there end."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from ...games.tiles.faces import Face, Strand
from .areas import OVERPASS_WIDTH, Areas
from .geometry import APOTHEM, Anchor, Curve, Points, distances, outline_of, points_of, spokes
from .inks import Ink

JUNCTION_RADIUS = 12
_MORE_ROOM = {"knot": 3, "loose": 7}  # than a plain stop needs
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
    is_cramped: bool = False  # so that its ending must be small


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
        """One for each arm that lies over such an area, in the middle of that and clear of any fork."""
        cut = [one for one in self.face.strands if self.areas.is_split(one, self._places(strand))]
        for line in _lines(curves) if cut else ():
            is_over = np.any([self.areas.covers(one, line) for one in cut], axis=0)
            is_clear = (len(curves) == 2) | (np.abs(line - curves[0].end) > 16)
            over = np.flatnonzero(is_over & is_clear if (is_over & is_clear).any() else is_over)
            if len(over):
                longest = max(np.split(over, np.flatnonzero(np.diff(over) > 1) + 1), key=len)
                middle = line[min(longest[len(longest) // 2], is_clear.sum() - 1)]
                is_near = np.abs(line - middle) <= _BRIDGE_LENGTH / 2
                yield line[is_near & is_clear & (self.outline.depth(line) > 8)]

    def _along_divider(self, strand: Strand) -> Route | None:
        """Up to a junction with other routes that stop, or to a gate. Where neither has room, part way."""
        port = self._ports[strand]
        dividers = next((one for one in self.areas.junctions if any(_is_at(c, port) for c in one)), None)
        if dividers is None:
            return None
        own, *others = sorted(dividers, key=lambda curve: not _is_at(curve, port))
        borders = points_of(one.curve for one in self.areas.borders if one.curve not in dividers)
        hub, stopping = np.array([own.end]), [one for other, one in self._ports.items() if not other.mark]
        if not (
            strand.mark or self.areas.overpasses or distances(hub, self._others(strand, spurs=False)) < 18
        ):
            is_met = any(_is_at(curve, one) for curve in others for one in stopping)
            if is_met and distances(hub, borders) > JUNCTION_RADIUS + 5:
                return Route(strand, [port], [own], "junction")
            gate, way, _ = others[0].backwards.arrival
            elsewhere = points_of(c for one in self.areas.junctions if one is not dividers for c in one)
            is_clear = distances(points_of(dividers), elsewhere).min() > self.inks[strand.kind].width + 3
            if len(others) == 1 and is_clear and self._has_room_for_gate(gate, way):
                return Route(strand, [port], [Curve.between(port, Anchor(gate, -way))], "gate")
        share = min(max(0.55, _SHORTEST / abs(own.end - own.start)), 0.95)
        return Route(strand, [port], [own.split(share)[0]], strand.mark or "stop", is_cramped=True)

    def _straight_in(self, strand: Strand) -> Route:
        """As far as the middle, or as it can go without touching anything."""
        port, width = self._ports[strand], self.inks[strand.kind].width
        ray = port.at + port.way * np.arange(_SHORTEST, APOTHEM + 1)
        room = 1.3 * width + 1 + _MORE_ROOM.get(strand.mark, 0)
        is_clear, to_walls = (
            distances(ray, self._others(strand)) >= room,
            distances(ray, self.areas.obstacles),
        )
        is_bare = self.areas.strand_at(*self._places(strand)[0]) is None  # so there is no area to cut
        if is_bare and not (strand.mark or self.face.site) and (arrived := int(np.argmax(to_walls < 2.5))):
            gate = complex(ray[arrived])
            if is_clear[: arrived + 1].all() and self._has_room_for_gate(gate, port.way):
                return Route(strand, [port], [Curve.straight(port.at, gate)], "gate")
        overpasses = points_of(curve for curves in self.areas.overpasses.values() for curve in curves)
        is_clear &= np.minimum(to_walls, distances(ray, overpasses) - OVERPASS_WIDTH / 2) >= room
        tip = complex(ray[max(int(np.argmin([*is_clear, False])) - 1, 0)])
        return Route(
            strand, [port], [Curve.straight(port.at, tip)], strand.mark or "stop", is_cramped=not is_clear[1]
        )

    def _has_room_for_gate(self, at: complex, way: complex) -> bool:
        """Whether a walled area lies ahead, and is deep enough not to be cut by one."""
        ahead = at + way * np.array([5, 15, 15 - 12j, 15 + 12j])
        walled = (strand for strand in self.face.strands if self.inks[strand.kind].is_walled)
        return not self.areas.overpasses and any(self.areas.covers(strand, ahead).all() for strand in walled)

    def _others(self, strand: Strand, spurs: bool = True) -> Points:
        """What a route that stops must keep clear of: all but those that share its lane."""
        own = self._ports[strand]
        curves = [curve for route in self.through if own not in route.ports for curve in route.curves]
        ports = (port for port in self._ports.values() if spurs and port != own)
        return points_of([*curves, *(Curve.straight(at, at + way * APOTHEM) for at, way, _ in ports)])


def _is_at(curve: Curve, port: Anchor) -> bool:
    return abs(curve.start - port.at) < 1e-6


def _lines(curves: list[Curve]) -> list[Points]:
    """A route with two ends is one line, and a fork has one for each arm."""
    if len(curves) == 2:
        return [np.concatenate([curves[0].points, curves[1].points[-2::-1]])]
    return [curve.points for curve in curves]

"""This finds the course of each route across a cell, and how those that stop there end.

A strand is the ends of one kind that are joined inside a tile. A route is a strand drawn as a band, and an
area one drawn filled. A port is where a route meets the cell's rim. A spur is a route with one end, and a
fork one with three or more, whose arms meet at a hub.

A divider is the line along which two areas meet; see areas.py. A spur may end at a junction, a village square
where several stop without joining, or at a gate in a city's wall. A strand's mark is "knot" or "loose", and
is drawn as its ending. Points are complex numbers; see geometry.py.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from ...games.tiles.faces import Face, Strand
from .areas import OVERPASS_WIDTH, Areas
from .geometry import APOTHEM, EPSILON, Anchor, Curve, PointArray, distances, outline_of, points_of, spokes
from .inks import Ink

# Lengths are in the units of a cell that is 100 wide. They were chosen by eye, to keep things apart.
JUNCTION_RADIUS = 12
_ROUND_JUNCTION = JUNCTION_RADIUS + 5  # from its middle to the nearest border
_CLEAR_OF_HUB = 18  # from a junction or gate to any route that passes through
_STOP_WIDTHS = 1.3  # the room that a plain stop needs round its middle, in widths of its route
_MORE_ROOM = {"knot": 3, "loose": 7}  # what an ending with each mark needs besides
_SHORTEST = 11  # of a route that stops
_PART_WAY = 0.55  # the usual share of a divider that such a route takes
_NEARLY_ALL = 0.95  # the largest share
_AT_WALL = 2.5  # a route that comes this near has reached it
_GATE_ROOM = np.array([5, 15, 15 - 12j, 15 + 12j])  # points ahead of a gate that its area must cover
_CLEAR_OF_DIVIDERS = 3  # besides its own width, from a spur on its way to a gate to other gaps' dividers
_HUBS_APART = 22  # or two forks would look joined
_BRIDGE_LENGTH = 26
_BRIDGE_FROM_FORK = 16  # the least distance from a bridge to its route's hub
_BRIDGE_FROM_RIM = 8  # and to the rim


@dataclass
class Route:
    """A route is a strand that is drawn as a band."""

    strand: Strand
    ports: list[Anchor]  # where it meets the rim
    curves: list[Curve]  # from each port, to one point
    ending: str = ""  # what stands there: stop, knot, loose, junction, gate, or nothing
    bridges: list[PointArray] = field(default_factory=list)  # where it passes over an area without cutting it
    is_cramped: bool = False  # so that its ending must be small


class Routes:
    """These are a cell's routes.

    A route that parts two areas lies on their divider, since both are made from the same anchors.
    """

    def __init__(self, face: Face, inks: Mapping[str, Ink], areas: Areas) -> None:
        """Find the course of each of the face's strands that `inks` draw as a route, among its `areas`."""
        self.face = face
        self.inks = inks
        self.areas = areas
        self.outline = outline_of(face.shape)
        strands = [strand for strand in face.strands if inks[strand.kind].style == "route"]
        self.through: list[Route] = []  # those with several ends, each of which avoids the earlier ones
        for strand in strands:
            if len(strand.ends) > 1:
                self.through.append(self._through(strand))
        # A spur is a route with one end, which stops on the cell.
        self._spur_ports = {strand: self._anchors(strand)[0] for strand in strands if len(strand.ends) == 1}
        self.spurs = [self._along_divider(strand) or self._straight_in(strand) for strand in self._spur_ports]
        # They are drawn from the widest up. A fork lies on top, where its arms are seen to join.
        self.all = sorted(
            self.through + self.spurs, key=lambda route: (-inks[route.strand.kind].width, len(route.ports))
        )

    def _places(self, strand: Strand) -> list[tuple[int, float]]:
        """Return each of a strand's ends as a side, and a distance along that from its middle."""
        return [(side, self.outline.along(lane, len(self.face.edges[side]))) for side, lane in strand.ends]

    def _anchors(self, strand: Strand) -> list[Anchor]:
        """Return where each of a strand's ends meets the rim, pointing inward."""
        return [self.outline.anchor(*place) for place in self._places(strand)]

    def _through(self, strand: Strand) -> Route:
        """Return the route of a strand with several ends. Its hub moves off that of any other fork."""
        ports = self._anchors(strand)
        curves = spokes(ports)
        # Forks that share all their lanes are nested, and must keep one hub. `shift` does nothing to a route
        # with two ends.
        forks = (route for route in self.through if len(route.ports) > 2 and route.ports != ports)
        if any(abs(fork.curves[0].end - curves[0].end) < _HUBS_APART for fork in forks):
            curves = spokes(ports, shift=-ports[0].way * _HUBS_APART)
        return Route(strand, ports, curves, strand.mark, list(self._bridges(strand, curves)))

    def _bridges(self, strand: Strand, curves: list[Curve]) -> Iterator[PointArray]:
        """Yield a bridge for each arm that would cut an area: amid that area, and clear of any fork."""
        cut_areas = [area for area in self.face.strands if self.areas.is_split(area, self._places(strand))]
        if not cut_areas:
            return
        for line in _lines(curves):
            is_over = np.any([self.areas.covers(area, line) for area in cut_areas], axis=0)
            # A route with two ends has no fork to keep clear of.
            is_clear = (len(curves) == 2) | (np.abs(line - curves[0].end) > _BRIDGE_FROM_FORK)
            if (is_over & is_clear).any():
                is_over &= is_clear
            over = np.flatnonzero(is_over)
            if len(over):
                unbroken_runs = np.split(over, np.flatnonzero(np.diff(over) > 1) + 1)
                longest = max(unbroken_runs, key=len)
                # An arm's points run from the rim to the hub, so the clear ones come first. This keeps the
                # bridge's middle among them.
                middle = line[min(longest[len(longest) // 2], is_clear.sum() - 1)]
                is_near = np.abs(line - middle) <= _BRIDGE_LENGTH / 2
                yield line[is_near & is_clear & (self.outline.depth(line) > _BRIDGE_FROM_RIM)]

    def _along_divider(self, strand: Strand) -> Route | None:
        """Return a spur that follows the divider at its port, or None if there is none.

        It runs up to a junction with other spurs, or to a gate. Where neither has room, it stops part way.
        """
        port = self._spur_ports[strand]
        for dividers in self.areas.junctions:
            for divider in dividers:
                if _starts_at(divider, port):
                    whole_way = self._to_junction_or_gate(strand, divider, dividers)
                    return whole_way or self._part_way(strand, divider)
        return None

    def _to_junction_or_gate(self, strand: Strand, divider: Curve, dividers: list[Curve]) -> Route | None:
        """Return a spur that runs the whole length of `divider`, or None if its ending has no room.

        `dividers` are all those that meet at its hub. It ends in a junction if another unmarked spur comes
        there too. Otherwise, if there is just one other divider, it follows that to a gate in any wall at its
        start. A marked spur must show its mark, and so can do neither.
        """
        port = self._spur_ports[strand]
        hub = np.array([divider.end])
        is_crowded = distances(hub, self._others(strand, spurs=False)) < _CLEAR_OF_HUB
        if strand.mark or self.areas.overpasses or is_crowded:
            return None
        others = [curve for curve in dividers if curve is not divider]
        plain_ports = [other_port for spur, other_port in self._spur_ports.items() if not spur.mark]
        is_met = any(_starts_at(curve, other_port) for curve in others for other_port in plain_ports)
        borders = points_of(border.curve for border in self.areas.borders if border.curve not in dividers)
        if is_met and distances(hub, borders) > _ROUND_JUNCTION:
            return Route(strand, [port], [divider], "junction")

        gate, way, _ = others[0].backwards.arrival
        elsewhere = points_of(
            curve for junction in self.areas.junctions if junction is not dividers for curve in junction
        )
        is_clear = (
            distances(points_of(dividers), elsewhere).min()
            > self.inks[strand.kind].width + _CLEAR_OF_DIVIDERS
        )
        if len(others) == 1 and is_clear and self._has_room_for_gate(gate, way):
            return Route(strand, [port], [Curve.between(port, Anchor(gate, -way))], "gate")
        return None

    def _part_way(self, strand: Strand, divider: Curve) -> Route:
        """Return a spur that stops short of its divider's end."""
        share = min(max(_PART_WAY, _SHORTEST / abs(divider.end - divider.start)), _NEARLY_ALL)
        course, _ = divider.split(share)
        return Route(strand, [self._spur_ports[strand]], [course], strand.mark or "stop", is_cramped=True)

    def _straight_in(self, strand: Strand) -> Route:
        """Return a spur that runs to a gate or the middle, or as far as it can and touch nothing."""
        port = self._spur_ports[strand]
        # These are the places where it could stop, a unit apart.
        ray = port.at + port.way * np.arange(_SHORTEST, APOTHEM + 1)
        room = _STOP_WIDTHS * self.inks[strand.kind].width + 1 + _MORE_ROOM.get(strand.mark, 0)
        is_clear = distances(ray, self._others(strand)) >= room
        to_walls = distances(ray, self.areas.obstacles)

        is_bare = self.areas.strand_at(*self._places(strand)[0]) is None  # so there is no area to cut
        first_at_wall = int(np.argmax(to_walls < _AT_WALL))  # 0 if it reaches none
        if is_bare and first_at_wall and not (strand.mark or self.face.site):
            gate = complex(ray[first_at_wall])
            if is_clear[: first_at_wall + 1].all() and self._has_room_for_gate(gate, port.way):
                return Route(strand, [port], [Curve.straight(port.at, gate)], "gate")

        overpasses = points_of(curve for curves in self.areas.overpasses.values() for curve in curves)
        is_clear &= np.minimum(to_walls, distances(ray, overpasses) - OVERPASS_WIDTH / 2) >= room
        # The added False stands for the end of the ray, in case nothing blocks it.
        first_blocked = int(np.argmin([*is_clear, False]))
        course = Curve.straight(port.at, complex(ray[max(first_blocked - 1, 0)]))
        # It is cramped if it cannot go even one unit beyond the shortest length.
        return Route(strand, [port], [course], strand.mark or "stop", is_cramped=not is_clear[1])

    def _has_room_for_gate(self, at: complex, way: complex) -> bool:
        """Return whether a walled area lies ahead, and is deep enough not to be cut by a gate."""
        ahead = at + way * _GATE_ROOM
        walled = (strand for strand in self.face.strands if self.inks[strand.kind].is_walled)
        return not self.areas.overpasses and any(self.areas.covers(strand, ahead).all() for strand in walled)

    def _others(self, strand: Strand, spurs: bool = True) -> PointArray:
        """Return points on the routes that a spur must keep clear of: all but those that share its lane.

        With `spurs` the other spurs count too. Their courses may not be known yet, so they are taken to run
        straight in as far as the middle.
        """
        port = self._spur_ports[strand]
        curves = [curve for route in self.through if port not in route.ports for curve in route.curves]
        if spurs:
            other_ports = (other for other in self._spur_ports.values() if other != port)
            curves += [Curve.straight(at, at + way * APOTHEM) for at, way, _ in other_ports]
        return points_of(curves)


def _starts_at(curve: Curve, port: Anchor) -> bool:
    """Return whether a curve sets out from this port."""
    return abs(curve.start - port.at) < EPSILON


def _lines(curves: list[Curve]) -> list[PointArray]:
    """Return a route's points: one line if it has two ends, and one for each arm of a fork."""
    if len(curves) == 2:
        return [np.concatenate([curves[0].points, curves[1].points[-2::-1]])]
    return [curve.points for curve in curves]

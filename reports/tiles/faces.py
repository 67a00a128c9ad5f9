"""The SVG of one face. A tile is 100 units wide and centred on 0; points are complex numbers, x + yi."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...games.shapes import SQUARE
from ...games.tiles import Face, Strand
from .inks import TEXTURES, Ink

_HALF = 50
_OUTWARD = [complex(*step) for step in SQUARE.steps]
_ARC = 0.55  # how far along its tangents a cubic curve's controls lie, to make a quarter circle

_KNOT = (
    '<circle class="ring" r="13"/><circle class="dot" r="11.5"/>'
    '<path class="tie" d="M-9-5Q0-7 9 3M-9 3Q-2-1 5 9M-3-10Q4-8 9-3"/>'
)
_FRAY = '<path class="fray" d="M-4 0Q-5 7-13 12M-2 0Q-2 9-5 16M2 0Q2 9 5 16M4 0Q5 7 13 12"/>'
_STOP = '<circle class="ring" r="10.5"/><circle class="dot" r="9"/><circle class="eye" r="3.5"/>'
ENDS = {"knot": _KNOT, "loose": _FRAY, "": _STOP}


class _Port(NamedTuple):
    """Where a lane meets the tile's edge."""

    side: int
    at: complex
    width: float  # as a share of the usual


def draw_face(face: Face, inks: Mapping[str, Ink]) -> str:
    """Areas lie over lines, so that a road stops at a city's wall."""
    ports = {strand: list(_ports(face, strand)) for strand in face.strands}
    lines = [strand for strand in face.strands if inks[strand.kind].shape == "line"]
    lines.sort(key=lambda strand: (-_width(ports[strand]), -len(strand.sides)))
    parts = ['<rect class="card" x="-50" y="-50" width="100" height="100"/>']
    parts += [_line(strand, ports[strand], inks[strand.kind], _has_room(strand, lines)) for strand in lines]
    parts += [_area(one, inks[one.kind]) for one in face.strands if inks[one.kind].shape == "area"]
    if len(inks) > len(TEXTURES):  # textures repeat, so kinds are numbered too
        parts += [_label(port, inks[strand.kind]) for strand in lines for port in ports[strand]]
    return "".join([*parts, '<rect class="rim" x="-50" y="-50" width="100" height="100"/>'])


def _ports(face: Face, strand: Strand) -> Iterator[_Port]:
    for side in strand.sides:
        lanes, outward = face.edges[side], _OUTWARD[side]
        apart = min(26, 84 / len(lanes))
        for place, lane in enumerate(lanes):
            if strand.kind in lane:
                # Kinds that share a lane have no order, so they are nested, which looks the same both ways.
                nested = 1.5 - 1.3 * lane.index(strand.kind) / len(lane) if len(lane) > 1 else 1
                along = (place - (len(lanes) - 1) / 2) * apart
                yield _Port(side, outward * complex(_HALF, along), nested * min(apart / 21, 1))


def _width(ports: Sequence[_Port]) -> float:
    widths = [port.width for port in ports]
    return max(widths) if min(widths) >= 1 else min(widths)


def _has_room(strand: Strand, lines: Sequence[Strand]) -> bool:
    """Whether a route that stops on the tile can run to its middle without meeting another."""
    side = strand.sides[0]
    return all(other.sides in ((side,), tuple(sorted((side, SQUARE.opposite(side))))) for other in lines)


def _line(strand: Strand, ports: Sequence[_Port], ink: Ink, has_room: bool) -> str:
    width = _width(ports)
    if len(strand.sides) == 1:
        depth = _HALF if has_room else 27 if strand.mark != "loose" else 24
        tips = [port.at - _OUTWARD[port.side] * depth for port in ports]
        path = "".join(f"M{_xy(port.at)}L{_xy(tip)}" for port, tip in zip(ports, tips, strict=True))
    else:
        path, middle = _joined(strand, ports)
        tips = [middle] if strand.mark else []
    layers = ["gap", "edge", "route"] + ["texture"] * (ink.texture != "plain")
    drawn = "".join(f'<path class="{layer}" d="{path}"/>' for layer in layers)
    for tip in tips:
        place = f"translate({_xy(tip)})rotate({90 * strand.sides[0]})scale({min(width, 1):.2g})"
        drawn += f'<use href="#end-{strand.mark}" transform="{place}"/>'
    style = f' style="--w:{width:.2g}"' if width != 1 else ""
    return f'<g class="k{ink.number}"{style}>{drawn}</g>'


def _joined(strand: Strand, ports: Sequence[_Port]) -> tuple[str, complex]:
    """The path of a strand with several ends, and a point in its middle."""
    first = [port for port in ports if port.side == strand.sides[0]]
    if len(strand.sides) == 2 and 2 * len(first) == len(ports):
        curves = [_curve(*pair) for pair in zip(first, reversed(ports), strict=False)]
        start, one, other, end = curves[0]
        path = "".join("M{}C{} {} {}".format(*map(_xy, curve)) for curve in curves)
        return path, (start + 3 * one + 3 * other + end) / 8
    across = [port.at.real for port in ports if port.side % 2 == 0] or [0]
    down = [port.at.imag for port in ports if port.side % 2] or [0]
    hub = complex(sum(across) / len(across), sum(down) / len(down))
    spokes = (f"M{_xy(port.at)}Q{_xy(_towards(port, hub, _ARC))} {_xy(hub)}" for port in ports)
    return "".join(spokes), hub


def _curve(start: _Port, end: _Port) -> tuple[complex, complex, complex, complex]:
    return start.at, _towards(start, end.at, _ARC), _towards(end, start.at, _ARC), end.at


def _towards(port: _Port, point: complex, share: float) -> complex:
    """Straight in from the edge, by this share of the depth at which `point` lies."""
    outward = _OUTWARD[port.side]
    return port.at + outward * ((point - port.at) / outward).real * share


def _area(strand: Strand, ink: Ink) -> str:
    """It follows the edges that it covers, and bows towards the middle between them."""
    corners = [
        _OUTWARD[side] * complex(_HALF, -_HALF) for side in range(SQUARE.sides)
    ]  # where each side begins
    path = f"M{_xy(corners[strand.sides[0]])}"
    for side, following in zip(strand.sides, (*strand.sides[1:], strand.sides[0]), strict=True):
        reached = (side + 1) % SQUARE.sides
        path += f"L{_xy(corners[reached])}"
        if reached != following:
            is_diagonal = following == SQUARE.opposite(reached)
            control = corners[side] * 0.3 if is_diagonal else 0j
            path += f"Q{_xy(control)} {_xy(corners[following])}"
    return f'<path class="area" fill="url(#fill{ink.number})" d="{path}Z"/>'


def _label(port: _Port, ink: Ink) -> str:
    at = port.at - _OUTWARD[port.side] * 10
    return f'<text class="kind" x="{at.real:.0f}" y="{at.imag:.0f}">{ink.number}</text>'


def _xy(point: complex) -> str:
    return f"{round(point.real, 1) + 0:g} {round(point.imag, 1) + 0:g}"

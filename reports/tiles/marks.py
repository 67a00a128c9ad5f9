"""These functions return the SVG of each thing that is drawn on a tile, or in the key to the tiles.

Their numbers are the drawings' own measurements, in the units of a cell that is 100 wide.

A point is a complex number, a `way` is a direction of length 1, and a `path` is SVG path data. An ink is how
one kind is drawn: as a route, which is a band, or as an area, which is filled.
"""

from collections.abc import Iterable

import numpy as np

from ..text.numbers import number
from .areas import OVERPASS_WIDTH
from .geometry import PointArray
from .glyphs import DARK, FOLLOWER, FRAY, GATE, KNOT, MOTIFS, PALE, SITES, SYMBOLS, TEXTURES, Glyph
from .inks import ROUTE_WIDTH, Ink, Palette, contrast, shade
from .layout import MOST_REPEATS, Disc, Stamp
from .routes import JUNCTION_RADIUS
from .svg import FONT, element, moved, polyline, stroked

_WALL = "#5d4a30"
_STONE = "#efe6d2"
_CLUSTERS = {  # where each mark of a symbol stands in a disc of radius 1, and its own radius
    1: ((0j,), 1.0),
    2: ((-0.5, 0.5), 0.54),
    3: ((-0.52j, -0.48 + 0.32j, 0.48 + 0.32j), 0.48),
}


def border(style: str, path: str) -> str:
    """Draw a "line" between two kinds, a "wall" round a city, or a "gap" between two areas of one kind."""
    if style == "line":
        return stroked(path, DARK, 1.3, stroke_opacity=0.6)
    if style == "gap":
        return stroked(path, _WALL, 5.5) + stroked(path, _STONE, 3)
    return stroked(path, _WALL, 4.6) + stroked(path, _STONE, 2.2, stroke_dasharray="4 2.5")


def overpass(path: str, ramps: str, colour: str) -> str:
    """Draw an area's bridge. The `ramps` run on past its parapets, over the borders of what it joins."""
    parapet_edges = stroked(path, _WALL, OVERPASS_WIDTH + 5)
    parapet_tops = stroked(path, _STONE, OVERPASS_WIDTH + 2.5)
    inner_edges = stroked(path, _WALL, OVERPASS_WIDTH - 1)
    return parapet_edges + parapet_tops + inner_edges + stroked(path + ramps, colour, OVERPASS_WIDTH - 3)


def band(path: str, ink: Ink) -> str:
    """Draw a route along this path, with its dark edges and its texture."""
    shapes = stroked(path, DARK, ink.width + min(2.5, ink.width / 4)) + stroked(path, ink.colour, ink.width)
    _, share, dashes, cap = TEXTURES[ink.pattern]
    if share:
        colour = contrast(ink.colour)
        shapes += stroked(path, colour, ink.width * share, stroke_dasharray=dashes, stroke_linecap=cap)
    return shapes


def parapets(line: PointArray, width: float) -> str:
    """Draw the two walls of a bridge along this line, for a route of this `width`.

    Their ends splay out, as on a map. Every third point of the line is enough to follow it.
    """
    if len(line) < 2:
        return ""
    ways = np.gradient(line)
    ways /= np.abs(ways)
    path = ""
    for hand in (1j, -1j):  # a quarter turn to the right, and to the left
        wall = line + ways * hand * (width / 2 + 2.5)
        first_wing = wall[0] + 3 * ways[0] * (hand - 1)
        last_wing = wall[-1] + 3 * ways[-1] * (hand + 1)
        path += polyline([first_wing, *wall[:-1:3], wall[-1], last_wing])
    style = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return stroked(path, _WALL, 4.2, **style) + stroked(path, _STONE, 2, **style)


def ending(name: str, tip: complex, way: complex, ink: Ink, is_small: bool = False) -> str:
    """Draw the ending of this `name` at the `tip` of a route that stops, facing its `way`.

    Any other name draws nothing: a junction stays upright as the tile turns, and so is drawn by `junction`.
    The shapes fit a route of the usual width, and shrink with a thinner one or if `is_small`.
    """
    marks = contrast(ink.colour)
    disc = {"fill": ink.colour, "stroke": DARK, "stroke_width": 1.5}
    shapes = {
        "stop": element("circle", r=9.7, **disc) + element("circle", r=3.5, fill=marks),
        "knot": element("circle", r=12.2, **disc) + stroked(KNOT, marks, 2, stroke_linecap="round"),
        "loose": stroked(FRAY, ink.colour, 3.5, stroke_linecap="round"),
        "gate": stroked(GATE, _WALL, 1.8, fill=_STONE, stroke_linejoin="round"),
    }
    if name not in shapes:
        return ""
    scale = min(ink.width / ROUTE_WIDTH, 1)
    if name == "gate":
        scale *= 1.3
    elif is_small:
        scale *= 0.82
    return moved(shapes[name], tip, scale, way)


def junction(at: complex) -> str:
    """Draw a village square, at which routes stop without joining."""
    square = element("circle", r=JUNCTION_RADIUS, fill="#d8cdb4", stroke=DARK, stroke_width=1.3)
    return moved(square + glyph(SITES["house"]._replace(detail_colour="#b5533a"), Disc(-0.5j, 7.5)), at)


def strewn(points: Iterable[complex], ink: Ink) -> str:
    """Draw an area's motif at each of these points."""
    _, motif, is_solid = MOTIFS[ink.pattern]
    path = "".join(f"M{point.real:.0f} {point.imag:.0f}{motif}" for point in points)
    if is_solid:
        return element("path", d=path, fill=shade(ink.colour, 0.3))
    return stroked(path, shade(ink.colour, 0.28), 1.2, fill="none", stroke_linecap="round")


def glyph(picture: Glyph, disc: Disc) -> str:
    """Draw a small picture to fill a disc, with a pale halo that sets it off from dark ground."""
    shapes = element("path", d=picture.shape, fill=picture.colour)
    if picture.detail:
        shapes += element("path", d=picture.detail, fill=picture.detail_colour)
    # A glyph is drawn within a radius of 10 and then scaled, so this keeps a large one's outline at most 2
    # wide.
    edge = min(1.3, 20 / disc.radius)
    halo = stroked(picture.shape, "#fff", 2.4 * edge, fill="none", stroke_opacity=0.6)
    return moved(
        halo + shapes, disc.at, disc.radius / 10, stroke=DARK, stroke_width=edge, stroke_linejoin="round"
    )


def site(disc: Disc, kind: str, palette: Palette) -> str:
    """Draw a site as a building in its yard, with its kind's number if the buildings have run out."""
    ink = palette.inks[kind]
    at, radius = disc
    shapes = moved(element("circle", r=radius, fill="#e9dfc4", stroke=_WALL, stroke_width=1.2), at)
    shapes += glyph(SITES[palette.sites[kind]]._replace(detail_colour=ink.colour), Disc(at, 0.8 * radius))
    if len(palette.sites) > len(SITES):
        shapes += tag(Disc(at + radius * 0.8j, 7), ink.number)
    return shapes


def plate(disc: Disc, scope: str) -> str:
    """Draw a symbol's plate: round for the scope "end", ringed for "side", and square for "tile"."""
    at, radius = disc
    if scope == "tile":
        half = 0.88 * radius
        shapes = element("rect", x=-half, y=-half, width=2 * half, height=2 * half, rx=3)
    elif scope == "side":
        shapes = element("circle", r=radius + 2.2) + element("circle", r=radius)
    else:
        shapes = element("circle", r=radius)
    return moved(shapes, at, fill="#fff", stroke=DARK)


def stamped(stamp: Stamp, palette: Palette) -> str:
    """Draw a symbol on any plate: once for each copy if they are few, or else once with their number."""
    picture = SYMBOLS[palette.symbols[stamp.symbol.name]]
    copies = stamp.symbol.copies
    at, radius = stamp.disc
    parts = []
    if stamp.plate:
        parts.append(plate(stamp.disc, stamp.plate))
        radius *= 0.8
    if 0 < copies <= MOST_REPEATS:
        places, size = _CLUSTERS[copies]
        parts += [glyph(picture, Disc(at + radius * place, radius * size)) for place in places]
    else:
        parts.append(glyph(picture, Disc(at - 0.4 * radius, 0.6 * radius)))
        parts.append(tag(Disc(at + 0.55 * radius, 0.52 * radius), copies))
    return "".join(parts)


def tag(disc: Disc, value: int, is_dark: bool = False) -> str:
    """Draw a number on a disc, in type that is small enough to fit."""
    text = number(value)
    back = DARK if is_dark else PALE
    front = "#fff" if is_dark else DARK
    # A long number gets smaller type. The baseline lies half a digit's height below the middle.
    size = disc.radius * min(1.55, 2.5 / len(text))
    label = element("text", text, y=0.36 * size, fill=front, font_size=size, **FONT)
    return moved(element("circle", r=disc.radius, fill=back, stroke=DARK, stroke_width=0.8) + label, disc.at)


def arrow(at: complex) -> str:
    """Draw the arrow that points to a printed tile's top, for rules that do not allow every rotation."""
    return moved(stroked("M0-5L4 4L0 2L-4 4z", PALE, 0.8, fill=DARK, stroke_linejoin="round"), at)


def follower(at: complex, seat: int, colour: str) -> str:
    """Draw a follower. It bears its seat's number, so that colour is not all that tells it apart."""
    body = stroked(FOLLOWER, "#fff", 3.2) + stroked(FOLLOWER, DARK, 0.9, fill=colour)
    label = element("text", str(seat), y=3.4, fill=contrast(colour), font_size=8.5, **FONT)
    return moved(body + label, at, 1.75, stroke_linejoin="round")

"""The SVG of each thing that is drawn on a tile, for tiles and for their key."""

from collections.abc import Iterable

import numpy as np

from ..text.numbers import number
from .areas import OVERPASS_WIDTH
from .geometry import Points
from .glyphs import DARK, FOLLOWER, FRAY, GATE, KNOT, MOTIFS, PALE, SITES, SYMBOLS, TEXTURES, Glyph
from .inks import Ink, Palette, contrast, shade
from .layout import MOST_REPEATS, Disc, Stamp
from .routes import JUNCTION_RADIUS
from .svg import FONT, element, moved, polyline, stroked

_WALL, _STONE = "#5d4a30", "#efe6d2"
_CLUSTERS = {  # where each mark of a symbol stands in a disc of radius 1, and its own radius
    1: ((0j,), 1.0),
    2: ((-0.5, 0.5), 0.54),
    3: ((-0.52j, -0.48 + 0.32j, 0.48 + 0.32j), 0.48),
}


def border(style: str, path: str) -> str:
    """A line between two kinds, a wall round a city, or a gap between two areas of one kind."""
    if style == "line":
        return stroked(path, DARK, 1.3, stroke_opacity=0.6)
    if style == "gap":
        return stroked(path, _WALL, 5.5) + stroked(path, _STONE, 3)
    return stroked(path, _WALL, 4.6) + stroked(path, _STONE, 2.2, stroke_dasharray="4 2.5")


def overpass(path: str, ramps: str, colour: str) -> str:
    """An area's bridge. The `ramps` run on past its parapets, over the borders of what it joins."""
    walls = (
        stroked(path, one, OVERPASS_WIDTH + more) for one, more in ((_WALL, 5), (_STONE, 2.5), (_WALL, -1))
    )
    return "".join(walls) + stroked(path + ramps, colour, OVERPASS_WIDTH - 3)


def band(path: str, ink: Ink) -> str:
    """A route, with its edges and texture."""
    _, share, dashes, cap = TEXTURES[ink.pattern]
    drawn = stroked(path, DARK, ink.width + min(2.5, ink.width / 4)) + stroked(path, ink.colour, ink.width)
    marks = stroked(
        path, contrast(ink.colour), ink.width * share, stroke_dasharray=dashes, stroke_linecap=cap
    )
    return drawn + marks * bool(share)


def parapets(line: Points, width: float) -> str:
    """The two walls of a bridge along this line, splayed at their ends as on a map."""
    if len(line) < 2:
        return ""
    ways = np.gradient(line)
    ways /= np.abs(ways)
    path = ""
    for hand in (1j, -1j):
        wall = line + ways * hand * (width / 2 + 2.5)
        path += polyline(
            [wall[0] + 3 * ways[0] * (hand - 1), *wall[:-1:3], wall[-1], wall[-1] + 3 * ways[-1] * (hand + 1)]
        )
    style = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return stroked(path, _WALL, 4.2, **style) + stroked(path, _STONE, 2, **style)


def ending(name: str, tip: complex, way: complex, ink: Ink, is_small: bool = False) -> str:
    """What stands where a route stops, facing its `way`."""
    marks, disc = contrast(ink.colour), {"fill": ink.colour, "stroke": DARK, "stroke_width": 1.5}
    shapes = {
        "stop": element("circle", r=9.7, **disc) + element("circle", r=3.5, fill=marks),
        "knot": element("circle", r=12.2, **disc) + stroked(KNOT, marks, 2, stroke_linecap="round"),
        "loose": stroked(FRAY, ink.colour, 3.5, stroke_linecap="round"),
        "gate": stroked(GATE, _WALL, 1.8, fill=_STONE, stroke_linejoin="round"),
    }
    scale = min(ink.width / 14.5, 1) * (1.3 if name == "gate" else 0.82 if is_small else 1)
    return moved(shapes[name], tip, scale, way) if name in shapes else ""


def junction(at: complex) -> str:
    """A village square, at which routes stop without joining."""
    square = element("circle", r=JUNCTION_RADIUS, fill="#d8cdb4", stroke=DARK, stroke_width=1.3)
    return moved(square + glyph(SITES["house"]._replace(detail_colour="#b5533a"), Disc(-0.5j, 7.5)), at)


def strewn(points: Iterable[complex], ink: Ink) -> str:
    _, motif, is_solid = MOTIFS[ink.pattern]
    path = "".join(f"M{point.real:.0f} {point.imag:.0f}{motif}" for point in points)
    if is_solid:
        return element("path", d=path, fill=shade(ink.colour, 0.3))
    return stroked(path, shade(ink.colour, 0.28), 1.2, fill="none", stroke_linecap="round")


def glyph(picture: Glyph, disc: Disc) -> str:
    shapes = element("path", d=picture.shape, fill=picture.colour)
    shapes += element("path", d=picture.detail, fill=picture.detail_colour) if picture.detail else ""
    edge = min(1.3, 20 / disc.radius)
    halo = stroked(picture.shape, "#fff", 2.4 * edge, fill="none", stroke_opacity=0.6)
    return moved(
        halo + shapes, disc.at, disc.radius / 10, stroke=DARK, stroke_width=edge, stroke_linejoin="round"
    )


def site(disc: Disc, kind: str, palette: Palette) -> str:
    ink, (at, radius) = palette.inks[kind], disc
    yard = moved(element("circle", r=radius, fill="#e9dfc4", stroke=_WALL, stroke_width=1.2), at)
    building = glyph(SITES[palette.sites[kind]]._replace(detail_colour=ink.colour), Disc(at, 0.8 * radius))
    return yard + building + tag(Disc(at + radius * 0.8j, 7), ink.number) * (len(palette.sites) > len(SITES))


def plate(disc: Disc, scope: str) -> str:
    """Round for a symbol at one end, ringed for one at all the ends of a side, and square for a tile's."""
    at, radius = disc
    half = 0.88 * radius
    square = element("rect", x=-half, y=-half, width=2 * half, height=2 * half, rx=3)
    rings = element("circle", r=radius + 2.2) * (scope == "side") + element("circle", r=radius)
    return moved(square if scope == "tile" else rings, at, fill="#fff", stroke=DARK)


def stamped(stamp: Stamp, palette: Palette) -> str:
    (name, _, copies), (at, radius), scope = stamp
    picture, parts = SYMBOLS[palette.symbols[name]], [plate(stamp.disc, scope)] if scope else []
    radius *= 0.8 if scope else 1
    if 0 < copies <= MOST_REPEATS:
        places, size = _CLUSTERS[copies]
        return "".join([*parts, *(glyph(picture, Disc(at + radius * one, radius * size)) for one in places)])
    parts.append(glyph(picture, Disc(at - 0.4 * radius, 0.6 * radius)))
    return "".join([*parts, tag(Disc(at + 0.55 * radius, 0.52 * radius), copies)])


def tag(disc: Disc, value: int, is_dark: bool = False) -> str:
    """A number, small enough to fit its disc."""
    text, (back, front) = number(value), (DARK, "#fff") if is_dark else (PALE, DARK)
    size = disc.radius * min(1.55, 2.5 / len(text))
    label = element("text", text, y=0.36 * size, fill=front, font_size=size, **FONT)
    return moved(element("circle", r=disc.radius, fill=back, stroke=DARK, stroke_width=0.8) + label, disc.at)


def arrow(at: complex) -> str:
    """It points to a printed tile's top, where the rules do not let that lie every way."""
    return moved(stroked("M0-5L4 4L0 2L-4 4z", PALE, 0.8, fill=DARK, stroke_linejoin="round"), at)


def follower(at: complex, seat: int, colour: str) -> str:
    """It bears its seat's number, so that colour is not all that tells it apart."""
    body = stroked(FOLLOWER, "#fff", 3.2) + stroked(FOLLOWER, DARK, 0.9, fill=colour)
    label = element("text", str(seat), y=3.4, fill=contrast(colour), font_size=8.5, **FONT)
    return moved(body + label, at, 1.75, stroke_linejoin="round")

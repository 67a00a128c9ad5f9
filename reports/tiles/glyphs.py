"""These are the small pictures, as SVG path data. Each entry lists the words in a name that call for it.

Lengths are in the units of a cell that is 100 wide. inks.py gives an entry to each route, area, symbol and
site. One whose name calls for none gets the first that is free, so the order of each table matters.
"""

from typing import NamedTuple

DARK = "#2c2a26"
PALE = "#fffdf6"


class Texture(NamedTuple):
    """A texture is a stroke along a route's middle."""

    words: str
    width: float  # as a share of the route's
    dashes: str = ""  # as SVG's stroke-dasharray
    cap: str = "butt"  # as its stroke-linecap


TEXTURES = {
    "plain": Texture("river stream canal water rzeka fluss rivière río", 0),
    "dashes": Texture("road street highway droga straße route", 0.17, "9 7"),
    "dots": Texture("path trail lane footpath", 0.42, "0.1 11", "round"),
    "stripe": Texture("pipe copper", 0.24),
    "blocks": Texture("wall fence", 0.55, "11 9"),
    "sleepers": Texture("rail railway railroad track tory kolej", 0.74, "3.5 6"),
    "dash-dot": Texture("", 0.24, "12 7 0.1 7", "round"),
    "pairs": Texture("", 0.74, "2.5 3 2.5 13"),
}


class Motif(NamedTuple):
    """A motif is a mark that is strewn over an area. It lies within 5 of where its relative path starts."""

    words: str
    path: str
    is_solid: bool = False  # it is filled, and not stroked


MOTIFS = {
    "dots": Motif("desert sand beach", "m-1-1h2v2h-2z", True),
    "slashes": Motif("slate", "m-4 2l4-5m0 6l4-5"),
    "rings": Motif("moss", "m-2.5 0q0-2.5 2.5-2.5t2.5 2.5t-2.5 2.5t-2.5-2.5"),
    "crosses": Motif("snow ice", "m-3 0h6m-3-3v6"),
    "bricks": Motif("clay brick", "m-4-2h8v4h-8z"),
    "diamonds": Motif("mine", "m0-4l3 4l-3 4l-3-4z", True),
    "tufts": Motif("field grass meadow plain park lawn pasture", "m-2 2l-1.5-3m3.5 3v-4.5m2 4.5l1.5-3"),
    "waves": Motif("sea lake ocean pond water", "m-5 0q2.5-3 5 0t5 0"),
    "firs": Motif("forest wood jungle", "m0-5l3.7 7.5h-3v2.5h-1.4v-2.5h-3z", True),
    "roofs": Motif("city town village", "m-3 3.5v-3.5h-1.2l4.2-4l4.2 4h-1.2v3.5z", True),
    "peaks": Motif("mountain rock ridge hill", "m-5 3l3.5-6.5l3 5l1.2-1.7l2.3 3.2"),
    "ears": Motif("wheat corn grain farm", "m0 5v-10m-2.5 2l2.5 2.5l2.5-2.5m-5 3.5l2.5 2.5l2.5-2.5"),
    "reeds": Motif("swamp marsh bog", "m-5 3h10m-7.5 0v-3m2.5 3v-6m2.5 6v-3"),
    "trees": Motif("orchard garden grove", "m-.6 5v-3q-3.2-.4-3.2-3.4t3.8-3.4t3.8 3.4t-3.2 3.4v3z", True),
    "towers": Motif("castle fort", "m-4 4v-8h2v2h1v-2h2v2h1v-2h2v8z", True),
}


class Glyph(NamedTuple):
    """A glyph is a picture within 10 of 0: a shape in its colour, and a detail over that."""

    words: str
    colour: str
    shape: str
    detail: str = ""
    detail_colour: str = PALE


_DISC = "M-8.5 0A8.5 8.5 0 0 1 8.5 0A8.5 8.5 0 0 1-8.5 0z"
SYMBOLS = {
    "star": Glyph(
        "star", "#ffd23f", "M0-10L2.9-3.6L9.7-2.8L4.6 1.9L6 8.7L0 5.3L-6 8.7L-4.6 1.9L-9.7-2.8L-2.9-3.6z"
    ),
    "gem": Glyph("gem diamond jewel crystal", "#5fd3e6", "M0-10L8 0L0 10L-8 0z"),
    "heart": Glyph("heart life", "#e8506a", "M0 9C-14-1-7-12 0-5C7-12 14-1 0 9z"),
    "triangle": Glyph("tent", "#f29a38", "M0-9L9 7H-9z"),
    "cross": Glyph("cross", PALE, "M-3-9H3V-3H9V3H3V9H-3V3H-9V-3H-3z"),
    "moon": Glyph("moon", "#c9b6f2", "M4-9C-12-11-12 11 4 9Q6 8.5 8 6C-3 7-4-5 4-9z"),
    "bolt": Glyph("bolt power energy", "#ffe96b", "M3-10L-7 2H-1L-3 10L7-2H1z"),
    "drop": Glyph("drop water well", "#58a8ee", "M0-10Q7-1 7 3C7 11-7 11-7 3Q-7-1 0-10z"),
    "crate": Glyph("crate box goods barrel", "#c8915a", "M-7-7H7V7H-7z", "M-7-7L7 7M7-7L-7 7"),
    "coin": Glyph("coin gold money", "#f2c14e", _DISC, "M-2.5-2.5h5v5h-5z"),
    "flag": Glyph("flag banner", "#e2542a", "M-6 10V-9H9L5-4L9 1H-4V10z"),
    "leaf": Glyph("leaf tree herb", "#6dbb4f", "M-7 7Q-11-8 8-8Q9 10-7 7z", "M-8 8L2-2"),
    "fish": Glyph("fish", "#9fd0d8", "M-10 0Q-3-9 5-2L10-6V6L5 2Q-3 9-10 0z"),
    "shield": Glyph(
        "pennant shield",
        "#2b5fb8",
        "M-7.5-8.5h15v8q0 7-7.5 10q-7.5-3-7.5-10z",
        "M0-8.5h7.5v8H-7.5q0 7 7.5 10z",
    ),
    "crown": Glyph("crown", "#ffc400", "M-7.5 7L-9.5-6L-4.2-1L0-9L4.2-1L9.5-6L7.5 7z"),
    "apple": Glyph(
        "apple fruit",
        "#e0392f",
        "M0-4.5c4-3.5 9-1 8.5 4.5c-.5 6-4.5 10.5-8.5 8.5c-4 2-8-2.5-8.5-8.5c-.5-5.5 4.5-8 8.5-4.5z",
        "M0-4.5q0-5.5 5.5-5.5q0 4.5-5.5 5.5z",
        "#6dbb4f",
    ),
    "duck": Glyph(
        "duck bird goose swan",
        "#ffe45e",
        "M-10-2Q-5 2-1 0C-5-10 9-11 6-2L5 0Q10 8-1 8Q-9 8-10-2z",
        "M6-6L10.5-4L6-2.5z",
        "#f08a24",
    ),
    "lantern": Glyph(
        "lantern lamp light", "#ffd23f", "M-6.5-3H6.5L4 9H-4z", "M-8-3L0-10L8-3zM0-3V9", "#7a5230"
    ),
}

# The roof takes the kind's colour.
SITES = {
    "house": Glyph("house inn farm cottage", PALE, "M-7 8V-1H7V8H2V3H-2V8z", "M-10-1L0-9L10-1z"),
    "tower": Glyph(
        "tower castle fort keep",
        PALE,
        "M-5 9V-3H5V9H1.5V4H-1.5V9z",
        "M-7-3V-9H-4V-7H-1.5V-9H1.5V-7H4V-9H7V-3z",
    ),
    "chapel": Glyph(
        "monastery cloister abbey church chapel temple shrine",
        PALE,
        "M-8 8V-3H-2V2H8V8H-3.7V4.5H-6.3V8z",
        "M-9-3L-5-11L-1-3zM-2 2V-2H6L9.5 2z",
    ),
    "dome": Glyph("palace market", PALE, "M-8 8V0H8V8H2V4H-2V8z", "M-7 0C-7-7-1-6 0-10C1-6 7-7 7 0z"),
    "mill": Glyph(
        "mill windmill", PALE, "M-6 9L-3-3H3L6 9z", "M0-2L-8-6L-5-10L5 6L8 2zM0-2L4-10L8-7L-8 3L-4 6z"
    ),
    "tree": Glyph(
        "tree garden oak", "#a9794a", "M-2 9V0H2V9z", "M0 3C-11 5-11-5-5-5C-5-12 5-12 5-5C11-5 11 5 0 3z"
    ),
}

FOLLOWER = (
    "M0-10C3.5-10 4-6.5 3.3-4.3C6-3.3 10-2 10 0C10 2 7 1.8 5 1.8C6 4.5 8.5 7 8.5 9.5H2.5L0 6"
    "L-2.5 9.5H-8.5C-8.5 7-6 4.5-5 1.8C-7 1.8-10 2-10 0C-10-2-6-3.3-3.3-4.3C-4-6.5-3.5-10 0-10z"
)

# These point east, the way that the route was heading.
KNOT = "M-5-9Q-7 0 3 9M3-9Q-1-2 9 5M-10-3Q-8 4-3 9"
FRAY = "M0-4Q7-5 12-13M0-2Q9-2 16-5M0 2Q9 2 16 5M0 4Q7 5 12 13"
GATE = "M-2-12H8V12H-2V6H1Q7 0 1-6H-2z"

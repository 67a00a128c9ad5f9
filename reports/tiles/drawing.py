"""This has the drawings of one page, as inline SVG: tiles, holes, and the key to them.

A hole is an empty cell that the tiles round it constrain. An ink is how one kind is drawn, and the palette
has them all; see inks.py. Lengths are in the units of a cell that is 100 wide, points are complex numbers,
and the bare numbers in the key's samples are their own measurements.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Self

from markupsafe import Markup

from ...games.errors import InputError
from ...games.game import Game
from ...games.rules.declarations import Rules
from ...games.tiles.deck import Deck, Row, written_face
from ...games.tiles.edges import BLANK, parse_edge, write_edge
from ...games.tiles.faces import Face, Strand
from ...games.tiles.look import Look
from ...games.tiles.shapes import DOMINO, HEX, SQUARE
from ...games.tiles.strands import make_face
from . import marks
from .artwork import framed, thumbnail
from .faces import Picture
from .geometry import Curve, outline_of
from .glyphs import SYMBOLS
from .inks import ROUTE_WIDTH, Ink, Palette
from .layout import CellLayout, Disc
from .svg import bounds, element, filled, picture, polyline, stroked, use

if TYPE_CHECKING:  # `check` draws tiles without the statistics, which are slow to import
    from ...analysis.run.result import Result

_SEAT_COLOURS = (
    "#d62f2f #1f5fd0 #f5c518 #26282c #1f9d55 #9147c9 #f58220 #f07ab8 #19b5c2 #8a5a35 #9aa0a8 #a6d12e"
)
_ENDINGS = {"stop": "route ends", "knot": "end knot", "loose": "frayed end"}
_PLATES = {"end": "at one end", "side": "at every end of its side", "tile": "for the whole tile"}
_SAMPLE = Ink(0, "#6b7078", "route", "plain", width=ROUTE_WIDTH)  # of the routes in the key
_GAP_SHARE = 0.88  # of a cell that a hole's outline spans, so that it stands clear of the neighbours
_HOLE_REACH = {SQUARE: 88, HEX: 100}  # from a hole's middle, which shows a good part of each neighbour


class TileArt:
    """This draws the tiles of one page. Give it to `render_template` as `art`.

    Each tile is defined once and then referred to, so the pictures work only on that page. A row that has
    the designer's own picture shows that, or our drawing if it cannot be opened.
    """

    def __init__(self, *decks: Deck, look: Look | None = None, rules: Sequence[Rules] = ()) -> None:
        """Choose the colours that these decks share. A name means its row in the first deck that has it.

        `look` is the designer's, and `rules` are all those that the decks are played by.
        """
        self.palette = Palette(decks, look or {}, rules)
        self.inks = self.palette.inks
        self.deck = decks[0]
        self.shape = self.deck.shape
        # Going backwards lets the first row of each name overwrite the later ones.
        self.rows = {row.name: row for deck in reversed(decks) for row in reversed(deck.rows)}
        rows = [row for deck in reversed(decks) for row in reversed(deck.rows) if row.image]
        # A row that is read back from saved JSON has no picture, so it finds that of its deck's row here.
        self._images = {(row.name, row.face): row.image for row in rows}
        self._image_count = len({(row.image, row.face) for row in rows})
        self._image_ids: dict[tuple[Path, Face], str] = {}  # empty for one that cannot be opened
        self._pictures: dict[tuple[Face, int, int], Picture] = {}
        self._ids: dict[object, str] = {}  # of the definitions, by what each shows
        self._definitions: list[str] = []
        self._numbers = count()

    @classmethod
    def of_game(cls, game: Game) -> Self:
        """Return the art for a game's deck."""
        return cls(game.deck, look=game.look, rules=[game.rules, *map(game.rules_for, game.rules_by_players)])

    @classmethod
    def of_runs(cls, *runs: "Result") -> Self:
        """Return the art for the decks of these runs. Where their looks differ, the first run's is used."""
        look = {kind: keys for run in reversed(runs) for kind, keys in run.look.items()}
        rules = [
            Rules.model_validate(saved)
            for run in runs
            for saved in (run.rules, *run.rules_by_players.values())
        ]
        return cls(*(run.parsed_deck.showing(run.images) for run in runs), look=look, rules=rules)

    def reuse(self, earlier: "TileArt") -> None:
        """Take over the tiles that an earlier page has drawn, if they would look the same on this one.

        Call this before drawing anything, since it replaces the pictures that this art has.
        """
        if vars(earlier.palette) == vars(self.palette):
            tiles = {row.tile for row in self.rows.values()}
            self._pictures = {tile: drawn for tile, drawn in earlier._pictures.items() if tile in tiles}

    def tile(self, row: Row | str, drawn: bool = False) -> Markup:
        """Draw a row, or the row of this name, as it is written. `drawn` asks for our drawing of it."""
        if isinstance(row, str):
            row = self.rows[row]
        style = f"tile {row.face.shape.name}"
        if row.face.second:
            style += " long"
        shapes = use(self.drawing_id(row) if drawn else self.id_of(row))
        return picture(style, bounds(self.picture(row).corners, 2), face_in_words(row.face), shapes)

    def new_tile(self, edges: Sequence[str]) -> Markup:
        """Draw a tile that no row has, from its edges or its halves as a deck list writes them."""
        # The number of cells tells the shape: four, six or two.
        shape = next(shape for shape in (SQUARE, HEX, DOMINO) if len(shape.columns) == len(edges))
        return self.tile(Row("", 0, written_face(shape, edges)[0]))

    def hole(self, edges: Sequence[str | None]) -> Markup:
        """Draw an empty cell amid the edges that face it, clockwise from the top; None where no tile does."""
        shape = HEX if len(edges) == HEX.sides else SQUARE  # a domino's cells are squares
        outline = outline_of(shape)
        preposition = "at" if shape == HEX else "to the"
        parts = []
        words = []
        for side, edge in enumerate(edges):
            if edge is None:
                continue
            # A domino's half is of one kind all round. Of any other neighbour, only this edge is known.
            sides = [parse_edge(edge) if self.shape == DOMINO else BLANK] * shape.sides
            sides[shape.opposite(side)] = parse_edge(edge)
            parts.append(use(self.id_of(Row("", 0, make_face(sides))), outline.centre(shape.steps[side])))
            words.append(f"{edge or 'blank'} {preposition} {shape.side_names[side]}")
        gap = polyline(_GAP_SHARE * corner for corner in outline.corners)
        parts.append(f'<path class="gap-cell" d="{gap}z"/>')
        alt = f"An empty cell with {', '.join(words)}"
        return picture("hole", bounds([0j], _HOLE_REACH[shape]), alt, "".join(parts))

    def swatch(self, kind: str) -> Markup:
        """Draw a sample of one kind."""
        ink = self.inks[kind]
        if ink.style == "site":
            return _sign(kind, marks.site(Disc(0, 15), kind, self.palette))
        card = "M-40-18H40V18H-40"
        if ink.style == "route":
            shapes = filled(card, self.palette.card) + marks.band("M-40 0H40", ink)
        else:
            shapes = filled(card, ink.colour) + marks.strewn([-24, -8 - 6j, 8 + 6j, 24], ink)
        if ink.is_numbered:
            shapes += marks.tag(Disc(0, 13), ink.number)
        return picture("swatch", (-40 - 18j, 80 + 36j), kind, shapes)

    def seat_colours(self, players: int, kinds: Sequence[str] | None = None) -> list[str]:
        """Return each seat's colour. Where each player owns one of the `kinds`, it is that kind's."""
        return [self.inks[kind].colour for kind in kinds] if kinds else _SEAT_COLOURS.split()[:players]

    def follower(self, seat: int, colour: str) -> Markup:
        """Draw a seat's follower on its own, to stand for that seat."""
        return picture("follower", bounds([0j], 21), f"Seat {seat}", marks.follower(0, seat, colour))

    def key(self) -> Iterator[tuple[Markup, str]]:
        """Yield each kind, symbol and other sign on the decks' tiles, with its meaning."""
        palette = self.palette
        rows = self.rows.values()
        for kind in sorted(self.inks, key=lambda kind: self.inks[kind].style == "site"):  # those come last
            yield self.swatch(kind), kind
            if kind in palette.sites and self.inks[kind].style != "site":
                yield _sign(kind, marks.site(Disc(0, 15), kind, palette)), f"{kind} site"
        for name, entry in palette.symbols.items():
            yield _sign(name, marks.glyph(SYMBOLS[entry], Disc(0, 14))), name.replace("_", " ")
        layouts = [layout for row in rows for layout in self.picture(row).layouts]
        yield from ((_sign(meaning, shapes), meaning) for shapes, meaning in _signs(layouts))
        if any(row.points for row in rows):
            yield _sign("points", marks.tag(Disc(0, 13), 1)), "the tile’s points"
        if any(row.rank for row in rows):
            yield _sign("rank", marks.tag(Disc(0, 13), 1, is_dark=True)), "its rank in a line"

    def picture(self, row: Row) -> Picture:
        """Return a row's picture, which knows where its sides, strands and followers' spots lie."""
        if row.tile not in self._pictures:
            self._pictures[row.tile] = Picture(row.face, self.palette, row.points, row.rank)
        return self._pictures[row.tile]

    def id_of(self, row: Row, rotation: int = 0) -> str:
        """Return the id of the row as it is shown, turned about its first cell, which is centred on 0."""
        if not (image := self.image_id(row)):
            return self.drawing_id(row, rotation)
        if (image, rotation) not in self._ids:
            self._define((image, rotation), use(image, way=self.picture(row).outline.turn(rotation)))
        return self._ids[image, rotation]

    def image_id(self, row: Row) -> str:
        """Return the id of the designer's picture of the row, or nothing if there is none to show."""
        path = row.image or self._images.get((row.name, row.face))
        if not path:
            return ""
        key = path, row.face
        if key not in self._image_ids:
            drawn = self.picture(row)
            try:
                uri = thumbnail(path, row.face, drawn.corners, self._image_count or 1)
            except InputError:
                self._image_ids[key] = ""
            else:
                self._define(key, framed(uri, drawn.corners, self.new_id()) + drawn.rim())
                self._image_ids[key] = self._ids[key]
        return self._image_ids[key]

    @property
    def unshown(self) -> list[Path]:
        """Return the pictures so far for which our drawing had to stand in."""
        return list(dict.fromkeys(path for (path, _), shown in self._image_ids.items() if not shown))

    def drawing_id(self, row: Row, rotation: int = 0) -> str:
        """Return the id of our drawing of the row, turned by `rotation` sides.

        All its turns share one copy of the land, which is all that turns. Symbols and numbers stay upright,
        so each turn has its own.
        """
        drawn = self.picture(row)
        land, unturned_upright = drawn.as_written
        if drawn not in self._ids:
            self._define(drawn, land)
        if (drawn, rotation) not in self._ids:
            turned_land = use(self._ids[drawn], way=drawn.outline.turn(rotation))
            upright = drawn.upright(rotation) if rotation else unturned_upright
            self._define((drawn, rotation), turned_land + upright)
        return self._ids[drawn, rotation]

    def id_of_strand(self, row: Row, half: int, strand: Strand) -> str:
        """Return the id of what a strand covers, unturned and in no colour.

        `half` is 1 for a domino's second cell, or else 0. The CSS variable --glow widens the shape.
        """
        key = row.tile, half, strand
        if key not in self._ids:
            paths = []
            for path, width in self.picture(row).silhouette(half, strand):
                style = f"stroke-width:calc({width:.1f}px + var(--glow))"
                paths.append(element("path", d=path, fill="none" if width else "", style=style))
            self._define(key, "".join(paths))
        return self._ids[key]

    def new_id(self) -> str:
        """Return an id that nothing else on the page has."""
        return f"t{next(self._numbers)}"

    def definitions(self) -> Markup:
        """Return all that the pictures so far refer to. base.html puts this last on the page."""
        return Markup(
            f'<svg class="definitions" aria-hidden="true"><defs>{"".join(self._definitions)}</defs></svg>'
        )

    def _define(self, key: object, shapes: str) -> None:
        """Add these shapes to the definitions, and keep their new id under `key`."""
        self._ids[key] = self.new_id()
        self._definitions.append(element("g", shapes, id=self._ids[key]))


def face_in_words(face: Face) -> str:
    """Return what a face shows, for a reader who cannot see it."""
    if face.shape == DOMINO:
        return " and ".join(_with_contents(write_edge(half.edges[0]), half) for half in face.halves)
    sides = zip(face.shape.side_names, face.edges, strict=True)
    edges = ", ".join(f"{side} {write_edge(edge)}" for side, edge in sides if edge)
    return _with_contents(edges or "blank on every side", face)


def _with_contents(words: str, face: Face) -> str:
    """Return the words, followed by any site and symbols of the face in brackets."""
    copies: Counter[str] = Counter()
    for symbol in face.symbols:
        # Points are kept as a symbol, but are drawn as a number.
        if symbol.name != "points":
            copies[symbol.name] += symbol.copies
    contents = [face.site] if face.site else []
    contents += [f"{name} ×{total}" for name, total in copies.items()]
    return f"{words} ({', '.join(contents)})" if contents else words


def _signs(layouts: Iterable[CellLayout]) -> Iterator[tuple[str, str]]:
    """Yield the shapes and the meaning of each sign that these cells use."""
    used = set()
    for layout in layouts:
        used |= {route.ending for route in layout.routes.all}
        if layout.areas.overpasses or any(route.bridges for route in layout.routes.all):
            used.add("bridge")
        used |= {stamp.plate for stamp in layout.stamps}
    for ending, meaning in _ENDINGS.items():
        if ending in used:
            tip = -8j if ending == "loose" else 0  # its threads all lie ahead of the tip
            yield marks.ending(ending, tip, 1j, _SAMPLE), meaning
    if "junction" in used:
        yield marks.junction(0), "routes end here, unjoined"
    if "bridge" in used:
        walls = marks.parapets(Curve.straight(-10, 10).points, 9)
        yield stroked("M-16 0H16", _SAMPLE.colour, 9) + walls, "bridge: what lies beneath is not cut"
    for scope, meaning in _PLATES.items():
        if scope in used:
            yield marks.plate(Disc(0, 13), scope), f"a symbol {meaning}"


def _sign(alt: str, shapes: str) -> Markup:
    """Return these shapes as a small picture for the key."""
    return picture("sign", bounds([0j], 16), alt, element("g", shapes, fill="none"))

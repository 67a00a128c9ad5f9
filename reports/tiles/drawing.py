"""The drawings of one page: tiles, holes, tables and their key, as inline SVG."""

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
from .inks import Ink, Palette
from .layout import Disc, Layout
from .svg import bounds, element, filled, picture, polyline, stroked, use
from .table import Laid, Part, Standing, TableView

if TYPE_CHECKING:
    from ...analysis.run.result import Result

_SEAT_COLOURS = (
    "#d62f2f #1f5fd0 #f5c518 #26282c #1f9d55 #9147c9 #f58220 #f07ab8 #19b5c2 #8a5a35 #9aa0a8 #a6d12e"
)
_ENDINGS = {"stop": "route ends", "knot": "end knot", "loose": "frayed end"}
_PLATES = {"end": "at one end", "side": "at every end of its side", "tile": "for the whole tile"}
_SAMPLE = Ink(0, "#6b7078", "route", "plain", width=14.5)


class TileArt:
    """Draws the tiles of one page. Give it to `render` as `art`.

    Each tile is defined once and then referred to, so the pictures work only on that page. A row that has
    the designer's own picture shows that, or our drawing if it cannot be opened.
    """

    def __init__(self, *decks: Deck, look: Look | None = None, rules: Sequence[Rules] = ()) -> None:
        """Several decks share their colours. A name means its row in the first deck that has it."""
        self.palette = Palette(decks, look or {}, rules)
        self.inks, self.shape = self.palette.inks, decks[0].shape
        self.rows = {row.name: row for deck in reversed(decks) for row in reversed(deck.rows)}
        rows = [row for deck in reversed(decks) for row in reversed(deck.rows) if row.image]
        self._images = {(row.name, row.face): row.image for row in rows}  # for rows that come from JSON
        self._image_count = len({(row.image, row.face) for row in rows})
        self._image_ids: dict[tuple[Path, Face], str] = {}  # empty for one that cannot be opened
        self._pictures: dict[tuple[Face, int, int], Picture] = {}
        self._ids: dict[object, str] = {}
        self._definitions: list[str] = []
        self._numbers = count()

    @classmethod
    def of_game(cls, game: Game) -> Self:
        return cls(game.deck, look=game.look, rules=[game.rules, *map(game.rules_for, game.rules_by_players)])

    @classmethod
    def of_runs(cls, *runs: "Result") -> Self:
        """Where their looks differ, the first has its way."""
        look = {kind: keys for run in reversed(runs) for kind, keys in run.look.items()}
        rules = [
            Rules.model_validate(one) for run in runs for one in (run.rules, *run.rules_by_players.values())
        ]
        return cls(*(run.parsed_deck.showing(run.images) for run in runs), look=look, rules=rules)

    def reuse(self, earlier: "TileArt") -> None:
        """Take over the tiles that an earlier page has drawn, if they would look the same on this one."""
        if vars(earlier.palette) == vars(self.palette):
            tiles = {row.tile for row in self.rows.values()}
            self._pictures = {tile: drawn for tile, drawn in earlier._pictures.items() if tile in tiles}

    def tile(self, row: Row | str, drawn: bool = False) -> Markup:
        """A row of the deck list, or the row of this name, as it is written. `drawn` asks for our drawing."""
        row = self.rows[row] if isinstance(row, str) else row
        box, style = (
            bounds(self.picture(row).corners, 2),
            row.face.shape.name + " long" * bool(row.face.second),
        )
        shapes = use(self.drawing_id(row) if drawn else self.id_of(row))
        return picture(f"tile {style}", box, face_in_words(row.face), shapes)

    def new_tile(self, edges: Sequence[str]) -> Markup:
        """A tile that no row has, from its edges or its halves as a deck list writes them."""
        shape = next(one for one in (SQUARE, HEX, DOMINO) if len(one.columns) == len(edges))
        return self.tile(Row("", 0, written_face(shape, edges)[0]))

    def hole(self, edges: Sequence[str | None]) -> Markup:
        """An empty cell amid the edges that face it, clockwise from the top; None where no tile does."""
        shape = HEX if len(edges) == HEX.sides else SQUARE
        outline, parts, words = outline_of(shape), [], []
        for side, edge in enumerate(edges):
            if edge is not None:
                sides = [
                    parse_edge(edge) if one == shape.opposite(side) else BLANK for one in range(shape.sides)
                ]
                face = make_face([parse_edge(edge)] * shape.sides if self.shape == DOMINO else sides)
                parts.append(use(self.id_of(Row("", 0, face)), outline.centre(shape.steps[side])))
                words.append(
                    f"{edge or 'blank'} {'at' if shape == HEX else 'to the'} {shape.side_names[side]}"
                )
        parts.append(f'<path class="gap-cell" d="{polyline(0.88 * one for one in outline.corners)}z"/>')
        alt = f"An empty cell with {', '.join(words)}"
        return picture("hole", bounds([0j], 88 if shape == SQUARE else 100), alt, "".join(parts))

    def table(
        self,
        laid: Sequence[Laid],
        alt: str,
        rules: Rules,
        followers: Iterable[Standing] = (),
        colours: Sequence[str] = (),
    ) -> Markup:
        """Tiles in the order laid, and followers in their seats' `colours`."""
        view = TableView(self, rules)
        for tile in laid:
            view.lay(*tile)
        for seat, x, y, kind, at in followers:
            view.put_follower(Part(x, y, kind, at), seat, colours[seat - 1])
        return view.picture(alt)

    def swatch(self, kind: str) -> Markup:
        """A sample of one kind."""
        ink = self.inks[kind]
        if ink.style == "site":
            return _sign(kind, marks.site(Disc(0, 15), kind, self.palette))
        shapes = filled("M-40-18H40V18H-40", self.palette.card if ink.style == "route" else ink.colour)
        shapes += (
            marks.band("M-40 0H40", ink)
            if ink.style == "route"
            else marks.strewn([-24, -8 - 6j, 8 + 6j, 24], ink)
        )
        shapes += marks.tag(Disc(0, 13), ink.number) * ink.is_numbered
        return picture("swatch", (-40 - 18j, 80 + 36j), kind, shapes)

    def seat_colours(self, players: int, kinds: Sequence[str] | None = None) -> list[str]:
        """Players who have `kinds` for their colours wear those."""
        return [self.inks[kind].colour for kind in kinds] if kinds else _SEAT_COLOURS.split()[:players]

    def follower(self, seat: int, colour: str) -> Markup:
        return picture("follower", bounds([0j], 21), f"Seat {seat}", marks.follower(0, seat, colour))

    def key(self) -> Iterator[tuple[Markup, str]]:
        """Each kind, symbol and other sign on the decks' tiles, with its meaning."""
        palette, rows = self.palette, self.rows.values()
        for kind, ink in sorted(self.inks.items(), key=lambda one: one[1].style == "site"):
            yield self.swatch(kind), kind
            if kind in palette.sites and ink.style != "site":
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
        """It knows where the sides, the strands and their followers' spots lie."""
        if row.tile not in self._pictures:
            self._pictures[row.tile] = Picture(row.face, self.palette, row.points, row.rank)
        return self._pictures[row.tile]

    def id_of(self, row: Row, rotation: int = 0) -> str:
        """Of the row turned about its first cell, which is centred on 0."""
        if not (image := self.image_id(row)):
            return self.drawing_id(row, rotation)
        if (image, rotation) not in self._ids:
            self._define((image, rotation), use(image, way=self.picture(row).outline.turn(rotation)))
        return self._ids[image, rotation]

    def image_id(self, row: Row) -> str:
        """Of the designer's picture of the row; empty if there is none to show."""
        if not (path := row.image or self._images.get((row.name, row.face))):
            return ""
        if (key := (path, row.face)) not in self._image_ids:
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
        """The pictures so far for which our drawing had to stand in."""
        return list(dict.fromkeys(path for (path, _), shown in self._image_ids.items() if not shown))

    def drawing_id(self, row: Row, rotation: int = 0) -> str:
        drawn = self.picture(row)
        if drawn not in self._ids:
            self._define(drawn, drawn.as_written[0])
        if (drawn, rotation) not in self._ids:
            land = use(self._ids[drawn], way=drawn.outline.turn(rotation))
            self._define(
                (drawn, rotation), land + (drawn.upright(rotation) if rotation else drawn.as_written[1])
            )
        return self._ids[drawn, rotation]

    def id_of_strand(self, row: Row, half: int, strand: Strand) -> str:
        """Of what it covers on the row as written, in no colour. The CSS variable --glow widens it."""
        if (row.tile, half, strand) not in self._ids:
            paths = (
                element(
                    "path",
                    d=path,
                    fill="none" * bool(width),
                    style=f"stroke-width:calc({width:.1f}px + var(--glow))",
                )
                for path, width in self.picture(row).silhouette(half, strand)
            )
            self._define((row.tile, half, strand), "".join(paths))
        return self._ids[row.tile, half, strand]

    def new_id(self) -> str:
        return f"t{next(self._numbers)}"

    def definitions(self) -> Markup:
        """All that the pictures so far refer to. base.html puts this last on the page."""
        return Markup(
            f'<svg class="definitions" aria-hidden="true"><defs>{"".join(self._definitions)}</defs></svg>'
        )

    def _define(self, what: object, shapes: str) -> None:
        self._ids[what] = self.new_id()
        self._definitions.append(element("g", shapes, id=self._ids[what]))


def face_in_words(face: Face) -> str:
    if face.shape == DOMINO:
        return " and ".join(_with_contents(write_edge(half.edges[0]), half) for half in face.halves)
    sides = zip(face.shape.side_names, face.edges, strict=True)
    edges = ", ".join(f"{side} {write_edge(edge)}" for side, edge in sides if edge)
    return _with_contents(edges or "blank on every side", face)


def _with_contents(words: str, face: Face) -> str:
    names = dict.fromkeys(symbol.name for symbol in face.symbols if symbol.name != "points")
    counts = (f"{name} ×{sum(one.copies for one in face.symbols if one.name == name)}" for name in names)
    contents = ", ".join(filter(None, (face.site, *counts)))
    return f"{words} ({contents})" if contents else words


def _signs(layouts: Iterable[Layout]) -> Iterator[tuple[str, str]]:
    """The shapes and the meanings of the signs that these cells use."""
    used = set()
    for layout in layouts:
        used |= {route.ending for route in layout.routes.all}
        used |= {"bridge" for route in layout.routes.all if route.bridges} | {
            "bridge" for _ in layout.areas.overpasses
        }
        used |= {stamp.plate for stamp in layout.stamps}
    for ending, meaning in _ENDINGS.items():
        if ending in used:
            yield marks.ending(ending, -8j * (ending == "loose"), 1j, _SAMPLE), meaning
    if "junction" in used:
        yield marks.junction(0), "routes end here, unjoined"
    if "bridge" in used:
        walls = marks.parapets(Curve.straight(-10, 10).points, 9)
        yield stroked("M-16 0H16", _SAMPLE.colour, 9) + walls, "bridge: what lies beneath is not cut"
    for scope, meaning in _PLATES.items():
        if scope in used:
            yield marks.plate(Disc(0, 13), scope), f"a symbol {meaning}"


def _sign(alt: str, shapes: str) -> Markup:
    return picture("sign", bounds([0j], 16), alt, element("g", shapes, fill="none"))

"""Tiles, holes and whole tables as inline SVG, for any deck list."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from ...games.deck import Deck, Row
from ...games.edges import BLANK, Edge, parse_edge, write_edge
from ...games.shapes import SQUARE, span
from ...games.strands import make_face
from ...games.tiles import Face
from ..text.numbers import number
from .faces import ENDS, draw_face
from .inks import TEXTURES, Ink, choose_inks

Laid = tuple[str, int, int, int]  # a row's name, x, y and quarter turns clockwise

_CARD = "#fbf6e9"
_LARGEST_BOARD = 30  # tiles along a side; a larger one is not drawn, or its tiles would be specks
_HATCHES = (
    "M0 6h12M6 0v6M0 6v6M0 0h12",
    "M0 12L12 0",
    "M5 6h2",
    "M0 6h12",
    "M0 0L12 12M0 12L12 0",
    "M6 0v12",
)
_PICTURE = Markup('<svg class="{}" viewBox="{}" role="img" aria-label="{}"{}>{}</svg>')


class TileArt:
    """Draws the tiles of one page. Give it to `render` as `art`.

    Each face is defined once and then referred to, so the pictures work only on that page.
    """

    def __init__(self, *decks: Deck) -> None:
        """Several decks share their colours. A name means its row in the first deck that has it."""
        self.inks = choose_inks(decks)
        self.rows = {row.name: row for deck in reversed(decks) for row in deck.rows}
        self.ends = {  # the marks that the key must explain
            strand.mark
            for row in self.rows.values()
            for strand in row.face.strands
            if (strand.mark or len(strand.sides) == 1) and self.inks[strand.kind].shape == "line"
        }
        self._ids: dict[tuple[Face, int], str] = {}

    def tile(self, row: Row | str) -> Markup:
        """A row of the deck list, or the row of this name, as it is written."""
        row = self.rows[row] if isinstance(row, str) else row
        return self._single(row.face, row.points)

    def new_tile(self, edges: Sequence[str]) -> Markup:
        """A tile that no row has, from its edges as a deck list writes them, north to west."""
        return self._single(make_face([parse_edge(edge) for edge in edges]))

    def swatch(self, kind: str) -> Markup:
        """A sample of one kind, for a key."""
        edge: Edge = ((kind,),)
        face = make_face(
            [edge] * SQUARE.sides if self.inks[kind].shape != "line" else [BLANK, edge, BLANK, edge]
        )
        return _picture("swatch", "-49 -22 98 44", kind, f'<use href="#{self.id_of(face)}"/>')

    def hole(self, edges: Sequence[str | None]) -> Markup:
        """An empty cell amid the edges that face it, north to west; None where no tile does."""
        parts = []
        for side, edge in enumerate(edges):
            if edge is not None:
                face = make_face(
                    [
                        parse_edge(edge) if one == SQUARE.opposite(side) else BLANK
                        for one in range(SQUARE.sides)
                    ]
                )
                parts.append(_use(self.id_of(face), *SQUARE.steps[side]))
        parts.append('<rect class="gap-cell" x="-44" y="-44" width="88" height="88" rx="8"/>')
        facing = (
            f"{edge or 'blank'} to the {side}"
            for side, edge in zip(SQUARE.side_names, edges, strict=True)
            if edge is not None
        )
        return _picture("hole", "-88 -88 176 176", f"An empty cell with {', '.join(facing)}", "".join(parts))

    def table(self, laid: Sequence[Laid], alt: str, board: tuple[int, int] | None = None) -> Markup:
        """Tiles in the order laid. The first is outlined in dashes and the last in a solid line."""
        parts = [_use(self.id_of_row(name), x, y, turn) for name, x, y, turn in laid]
        cells = [(x, y) for _, x, y, _ in laid]
        if board and max(board) <= _LARGEST_BOARD:
            across, down = map(span, board)
            cells += [(across[0], down[0]), (across[-1], down[-1])]
            parts.insert(0, _outline("board", cells))
        parts += [_outline("last", [laid[-1][1:3]]), _outline("first", [laid[0][1:3]])]
        left, top, width, height = _box(cells, margin=15)
        size = Markup(' width="{}" height="{}"').format(width * 9 // 20, height * 9 // 20)
        return _picture("table", f"{left} {top} {width} {height}", alt, "".join(parts), size)

    def id_of_row(self, name: str) -> str:
        return self.id_of(self.rows[name].face, self.rows[name].points)

    def id_of(self, face: Face, points: int = 0) -> str:
        """The id of an SVG group, 100 wide and centred on 0, that `definitions` will hold."""
        return self._ids.setdefault((face, points), f"t{len(self._ids)}")

    def definitions(self) -> Markup:
        """The faces drawn so far. base.html puts this last on the page."""
        ground = next((ink.colour for ink in self.inks.values() if ink.shape == "ground"), _CARD)
        styles = f":root{{--card:{ground}}}" + "".join(map(_style, self.inks.values()))
        parts = [f'<g id="end-{mark}">{shape}</g>' for mark, shape in ENDS.items()]
        areas = [ink for ink in self.inks.values() if ink.shape == "area"]
        parts += [_fill(ink, _HATCHES[place % len(_HATCHES)]) for place, ink in enumerate(areas)]
        for (face, points), name in self._ids.items():
            worth = f'<text class="worth" x="-36" y="-35">{number(points)}</text>' if points else ""
            parts.append(f'<g id="{name}">{draw_face(face, self.inks)}{worth}</g>')
        inside = f"<style>{styles}</style><defs>{''.join(parts)}</defs>"
        return Markup(f'<svg class="definitions" aria-hidden="true">{inside}</svg>')

    def _single(self, face: Face, points: int = 0) -> Markup:
        return _picture("tile", "-51 -51 102 102", edges_in_words(face), _use(self.id_of(face, points), 0, 0))


def edges_in_words(face: Face) -> str:
    sides = zip(SQUARE.side_names, face.edges, strict=True)
    return ", ".join(f"{side} {write_edge(edge)}" for side, edge in sides if edge) or "blank on every side"


def _box(cells: Iterable[tuple[int, int]], margin: int = 0) -> tuple[int, int, int, int]:
    """The left, top, width and height of a picture of these cells."""
    xs, ys = zip(*cells, strict=True)
    width, height = (100 * (max(ends) - min(ends) + 1) + 2 * margin for ends in (xs, ys))
    return 100 * min(xs) - 50 - margin, 100 * min(ys) - 50 - margin, width, height


def _outline(style: str, cells: Iterable[tuple[int, int]]) -> str:
    return '<rect class="{}" x="{}" y="{}" width="{}" height="{}"/>'.format(style, *_box(cells))


def _picture(style: str, box: str, alt: str, shapes: str, size: Markup | str = "") -> Markup:
    """`shapes` must hold no text of the designer's."""
    return _PICTURE.format(style, box, alt, size, Markup(shapes))


def _use(name: str, x: int, y: int, turn: int = 0) -> str:
    place = (f"translate({100 * x} {100 * y})" if x or y else "") + (f"rotate({90 * turn})" if turn else "")
    return f'<use href="#{name}" transform="{place}"/>' if place else f'<use href="#{name}"/>'


def _style(ink: Ink) -> str:
    width, dashes, cap = TEXTURES[ink.texture]
    return f".k{ink.number}{{--c:{ink.colour};--on:{ink.contrast};--t:{width};--dash:{dashes};--cap:{cap}}}"


def _fill(ink: Ink, hatch: str) -> str:
    return (
        f'<pattern id="fill{ink.number}" width="12" height="12" patternUnits="userSpaceOnUse">'
        f'<rect width="12" height="12" fill="{ink.colour}"/><path class="hatch" d="{hatch}"/></pattern>'
    )

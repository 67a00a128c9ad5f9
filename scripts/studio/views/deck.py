"""The deck as drawn tiles, a page at a time, and the editor of one of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ....games.editing.tiles import LOCKED
from ....games.errors import Notice
from ....games.formulas.parser import formula_name
from ....games.game import Game
from ....games.reading.options import how_to_confirm
from ....games.rules.declarations import Rules
from ....games.tiles.deck import Deck, Row
from ....games.tiles.edges import Edge, kind_name, write_edge
from ....games.tiles.faces import Place as End
from ....games.tiles.faces import Strand
from ....games.tiles.pictures import image_heading
from ....games.tiles.shapes import DOMINO
from ....games.tiles.strands import MARKS
from ....reports.tiles.drawing import TileArt, face_in_words
from ....reports.tiles.svg import bounds, polyline, view_box, xy
from ..place import Place
from .art import art_of
from .render import render

TILES_A_PAGE = 60
_MOST_EDGES, _MOST_EXAMPLES = 24, 5
_MARK_WORDS = dict(zip(("", *MARKS), ("plain", "with an end knot", "with a frayed end"), strict=True))


class Side(NamedTuple):
    """A side of the open tile, or a domino's half."""

    name: str
    letter: str
    edge: str
    area: str  # the path round what is clicked
    letter_at: str


class OwnCell(NamedTuple):
    heading: str
    text: str
    hint: str


def deck_view(game: Game, notices: Sequence[Notice], place: Place, refusal: str) -> str:
    deck, words = game.deck, kind_name(place.find).split()
    about: dict[str, list[Notice]] = {}
    for notice in notices:
        for key in dict.fromkeys(notice.rows):
            about.setdefault(key, []).append(notice)
    own = [about.get(row.name, []) + about.get(row.place, []) for row in deck.rows]
    found = [at for at, row in enumerate(deck.rows) if not words or _has_words(row, bool(own[at]), words)]
    last = max(len(found) - 1, 0) // TILES_A_PAGE
    usual = found.index(place.tile) // TILES_A_PAGE if place.tile in found else 0
    page = usual if place.page is None else min(max(place.page, 0), last)
    shown = found[page * TILES_A_PAGE :][:TILES_A_PAGE]
    visible = {notice for at in shown for notice in own[at]}
    doubts = [notice for notice in notices if notice.word and not notice.rows]
    art = art_of(game)
    return render(
        "deck.html",
        game=game,
        art=art,
        place=place,
        shown=shown,
        found=len(found),
        page=page,
        last_page=last,
        page_size=TILES_A_PAGE,
        notices_of=own,
        general=[notice for notice in notices if notice not in visible and notice not in doubts],
        doubts={notice.word: _rows_with(deck, notice.word) for notice in doubts},
        locked=LOCKED,
        has_default_rules=not game.rules_by_players
        and game.rules.to_json() == Rules().for_shape(deck.shape).to_json(),
        editor=_Editor(game, art, game.deck.rows[place.tile]) if place.tile in shown else None,
        beside_tile=partial(_beside_tile, deck),
    )


def _beside_tile(deck: Deck, notice: Notice) -> str:
    """Without the file's name, or the option for which there is a button."""
    text = notice.text.removeprefix(f"{deck.source}: ").removeprefix(f"{deck.source}, ")
    return (text[0].upper() + text[1:]).removesuffix(how_to_confirm(notice.word))


def _has_words(row: Row, is_warned_of: bool, words: Sequence[str]) -> bool:
    text = kind_name(" ".join((row.name, *row.tags, *row.face.kinds, *["warning"] * is_warned_of)))
    return all(word in text for word in words)


def _rows_with(deck: Deck, kind: str) -> list[Row]:
    return [row for row in deck.rows if kind in row.face.kinds][:_MOST_EXAMPLES]


class _Editor:
    mark_words = _MARK_WORDS

    def __init__(self, game: Game, art: TileArt, row: Row) -> None:
        self.game, self.row, self.words = game, row, face_in_words(row.face)
        self.outline, self.is_domino = art.picture(row).outline, row.face.shape == DOMINO
        self.sides = list(self._halves() if self.is_domino else self._sides())
        cells = [(0, 0), (1, 0)] if self.is_domino else [(0, 0)]
        self.box = view_box(*bounds(self.outline.around(cells), 20))

    def _sides(self) -> Iterator[Side]:
        shape, corners = self.row.face.shape, self.outline.corners
        for side, (name, edge) in enumerate(self.row.edge_cells().items()):
            area = polyline([0j, corners[side], corners[(side + 1) % shape.sides]])
            at = xy(1.22 * self.outline.on_side(side))
            yield Side(name, shape.letters[side], edge, f"{area}z", at)

    def _halves(self) -> Iterator[Side]:
        for half, (name, edge) in enumerate(self.row.edge_cells().items()):
            at = xy(self.outline.centre((half, 0)) + 1.22 * self.outline.on_side(0))
            yield Side(name, str(half + 1), edge, f"{polyline(self.outline.around([(half, 0)]))}z", at)

    @property
    def edges(self) -> dict[str, Edge]:
        """To choose from: the deck's commonest, and those that they need to meet."""
        halves = (half for row in self.game.deck.rows for half in row.face.halves)
        common = [edge for edge, _ in Counter(e for half in halves for e in half.edges if e).most_common()]
        edges = list(dict.fromkeys(one for edge in common for one in (edge, edge[::-1])))[:_MOST_EDGES]
        return {write_edge(edge): edge for edge in sorted(edges, key=lambda edge: (len(edge), edge))}

    def end_name(self, end: End) -> str:
        name = self.row.places.name(end)
        return name if len(self.row.face.edges[end[0]]) > 1 else name[0]

    def ends_of(self, strand: Strand) -> str:
        return " ".join(map(self.end_name, strand.ends))

    @property
    def own_cells(self) -> Iterator[OwnCell]:
        """The designer's columns, and any that the rules would read if the list had them."""
        read, cells = self.row.read, dict(self.row.extra)
        headings = dict.fromkeys(heading for row in self.game.deck.rows for heading, _ in row.extra)
        wanted = ["site"] * (read.site and not self.is_domino) + ["rank"] * read.rank
        headings |= dict.fromkeys(name for name in wanted if name not in map(formula_name, headings))
        ends = f", or the sides where they stand: {self.sides[0].letter}" * (not self.is_domino)
        pictures = image_heading(self.game.deck)
        hints = {"site": "what stands in the middle, such as monastery", "rank": "its place in a line"}
        for heading in headings:
            hint = (
                hints.get(formula_name(heading), f"how many{ends}")
                if read.has(heading)
                else "a PNG or JPEG in the game's folder" * (heading == pictures)
            )
            yield OwnCell(
                heading, cells.get(heading, ""), hint or "not drawn or counted unless a goal names it"
            )

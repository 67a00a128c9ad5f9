"""This view shows the deck as drawn tiles, a page at a time, and the editor of one of them."""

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
from ..place import TabPlace
from .art import art_of
from .render import render

TILES_A_PAGE = 60  # more would be slow to draw after each edit
_MOST_EDGES = 24  # that get a button in the editor; any other can be typed
_MOST_EXAMPLES = 5  # of the rows that have a doubtful word
_LETTER_DISTANCE = 1.22  # from a cell's middle to a side's letter, as a multiple of that to the side
_LETTER_MARGIN = 20  # round the open tile, in the drawing's units
_COLUMN_HINTS = {"site": "what stands in the middle, such as monastery", "rank": "its place in a line"}
_MARK_WORDS = dict(zip(("", *MARKS), ("plain", "with an end knot", "with a frayed end"), strict=True))


class EditedSide(NamedTuple):
    """This is a side of the open tile, or a domino's half."""

    name: str
    letter: str
    edge: str
    area: str  # the path round what is clicked
    letter_at: str  # as "x y" in the drawing


class OwnCell(NamedTuple):
    """This is the open row's cell in one of the designer's own columns."""

    heading: str
    text: str
    hint: str


def deck_view(game: Game, notices: Sequence[Notice], place: TabPlace, refusal: str) -> str:
    """Return one page of the tiles that have the tab's words, each with the `notices` about it.

    Why the game cannot be played, its `refusal`, is shown with the rules and not here.
    """
    deck = game.deck
    notices_of = _notices_by_row(deck, notices)
    words = kind_name(place.find).split()
    matching = [
        number for number, row in enumerate(deck.rows) if _has_words(row, bool(notices_of[number]), words)
    ]
    last_page = max(len(matching) - 1, 0) // TILES_A_PAGE
    if place.page is not None:
        page = min(max(place.page, 0), last_page)
    else:
        page = matching.index(place.tile) // TILES_A_PAGE if place.tile in matching else 0
    shown = matching[page * TILES_A_PAGE :][:TILES_A_PAGE]

    beside_tiles = {notice for number in shown for notice in notices_of[number]}
    doubts = [notice for notice in notices if notice.word and not notice.rows]
    default_rules = Rules().for_shape(deck.shape)
    art = art_of(game)
    return render(
        "deck.html",
        game=game,
        art=art,
        place=place,
        shown=shown,
        matching=len(matching),
        page=page,
        last_page=last_page,
        page_size=TILES_A_PAGE,
        notices_of=notices_of,
        general=[notice for notice in notices if notice not in beside_tiles and notice not in doubts],
        doubts={notice.word: _rows_with(deck, notice.word) for notice in doubts},
        locked=LOCKED,
        printed_rows=game.printed_rows,
        has_default_rules=not game.rules_by_players and game.rules.to_json() == default_rules.to_json(),
        editor=_Editor(game, art, deck.rows[place.tile]) if place.tile in shown else None,
        beside_tile=partial(_beside_tile, deck),
    )


def _notices_by_row(deck: Deck, notices: Sequence[Notice]) -> list[list[Notice]]:
    """Return the notices about each row. One may know a row by its name, or by its place in the list."""
    about: dict[str, list[Notice]] = {}
    for notice in notices:
        for key in dict.fromkeys(notice.rows):
            about.setdefault(key, []).append(notice)
    return [about.get(row.name, []) + about.get(row.place, []) for row in deck.rows]


def _beside_tile(deck: Deck, notice: Notice) -> str:
    """Return a notice's text without the file's name, or the option for which there is a button."""
    text = notice.text.removeprefix(f"{deck.source}: ").removeprefix(f"{deck.source}, ")
    return (text[0].upper() + text[1:]).removesuffix(how_to_confirm(notice.word))


def _has_words(row: Row, is_warned_of: bool, words: Sequence[str]) -> bool:
    """Return whether each word is in a row's name, tags or kinds. One with a notice also has "warning"."""
    if not words:
        return True
    labels = [row.name, *row.tags, *row.face.kinds]
    if is_warned_of:
        labels.append("warning")
    text = kind_name(" ".join(labels))
    return all(word in text for word in words)


def _rows_with(deck: Deck, kind: str) -> list[Row]:
    """Return the first few rows that have this kind, as examples of it."""
    return [row for row in deck.rows if kind in row.face.kinds][:_MOST_EXAMPLES]


class _Editor:
    """This is what editor.html shows of the open row."""

    mark_words = _MARK_WORDS

    def __init__(self, game: Game, art: TileArt, row: Row) -> None:
        self.game = game
        self.row = row
        self.words = face_in_words(row.face)
        self.outline = art.picture(row).outline
        self.is_domino = row.face.shape == DOMINO
        self.sides = list(self._halves() if self.is_domino else self._sides())
        cells = [(0, 0), (1, 0)] if self.is_domino else [(0, 0)]
        self.box = view_box(*bounds(self.outline.around(cells), _LETTER_MARGIN))

    def _sides(self) -> Iterator[EditedSide]:
        """Yield the sides of a square or hexagon. Each is clicked in its triangle from the middle."""
        shape = self.row.face.shape
        corners = self.outline.corners
        for side, (name, edge) in enumerate(self.row.edge_cells().items()):
            area = polyline([0j, corners[side], corners[(side + 1) % shape.sides]])
            at = xy(_LETTER_DISTANCE * self.outline.on_side(side))
            yield EditedSide(name, shape.letters[side], edge, f"{area}z", at)

    def _halves(self) -> Iterator[EditedSide]:
        """Yield a domino's halves, each with its number above it."""
        for half, (name, edge) in enumerate(self.row.edge_cells().items()):
            at = xy(self.outline.centre((half, 0)) + _LETTER_DISTANCE * self.outline.on_side(0))
            yield EditedSide(name, str(half + 1), edge, f"{polyline(self.outline.around([(half, 0)]))}z", at)

    @property
    def edges(self) -> dict[str, Edge]:
        """Return the edges to choose from, as written: the deck's commonest, and their mirror images."""
        halves = (half for row in self.game.deck.rows for half in row.face.halves)
        counts = Counter(edge for half in halves for edge in half.edges if edge)
        with_mirrors = []
        for edge, _ in counts.most_common():
            with_mirrors += [edge, edge[::-1]]
        edges = list(dict.fromkeys(with_mirrors))[:_MOST_EDGES]
        return {write_edge(edge): edge for edge in sorted(edges, key=lambda edge: (len(edge), edge))}

    def end_name(self, end: End) -> str:
        """Return an end's name, such as N2, or just N where the side has one lane."""
        name = self.row.places.name(end)
        return name if len(self.row.face.edges[end[0]]) > 1 else name[0]

    def ends_of(self, strand: Strand) -> str:
        """Return the names of all of a strand's ends."""
        return " ".join(map(self.end_name, strand.ends))

    @property
    def own_cells(self) -> Iterator[OwnCell]:
        """Yield a cell for each of the designer's columns, and for any that the rules would read."""
        headings = list(dict.fromkeys(heading for row in self.game.deck.rows for heading, _ in row.extra))
        listed = set(map(formula_name, headings))
        if self.row.read.site and not self.is_domino and "site" not in listed:
            headings.append("site")
        if self.row.read.rank and "rank" not in listed:
            headings.append("rank")
        cells = dict(self.row.extra)
        for heading in headings:
            yield OwnCell(heading, cells.get(heading, ""), self._hint(heading))

    def _hint(self, heading: str) -> str:
        """Return what the designer may write in this column."""
        if not self.row.read.has(heading):
            if heading == image_heading(self.game.deck):
                return "a PNG or JPEG in the game's folder"
            return "not drawn or counted unless a goal names it"
        if formula_name(heading) in _COLUMN_HINTS:
            return _COLUMN_HINTS[formula_name(heading)]
        if self.is_domino:
            return "how many"
        return f"how many, or the sides where they stand: {self.sides[0].letter}"

"""The values that each term of a formula can have, by the deck and the rules alone.

A range may be wider than the truth but never narrower, since the designer is told that a goal can never pay,
or that a condition never holds, on the strength of it. formulas/words.py explains subjects and sums.
"""

from collections.abc import Sequence

from ..formulas.goal_formulas import Formula, Name, Sum, Term
from ..formulas.parser import name_in_brackets
from ..formulas.ranges import ANY_VALUE, ZERO, Range, held, may_pay, range_of
from ..formulas.words import ONE_TILE, TILE_IN_HAND, TILE_LAID, subject_inside
from ..limits import MAX_POINTS
from ..rules.declarations import Rules
from ..tiles.deck import Deck
from ..tiles.edges import kinds_on
from ..tiles.faces import Face
from ..tiles.shapes import span

_COUNT = Range(0, MAX_POINTS)
_MOST_TILES_TRIED = 64  # A condition that sees more different tiles than this is taken to hold for one.


class TermRanges:
    """The ranges in one game, at any player count up to `players`."""

    def __init__(self, deck: Deck, rules: Rules, players: int, most_on_a_table: int) -> None:
        self._deck = deck
        self._rules = rules
        self._players = players
        self._most_on_a_table = most_on_a_table
        self._faces = list(dict.fromkeys(row.face for row in deck.rows if row.count))
        self._halves = list(dict.fromkeys(half for face in self._faces for half in face.halves))

    def may_hold(self, condition: Formula, subject: str) -> bool:
        """Return False only if a condition about a single tile is surely 0 for every tile of the deck."""
        terms = condition.words
        shared = {term: self.of(term, subject) for term in terms}
        on_face = [term for term in terms if self._is_on_face(term)]
        tiles = {tuple(_on_face(term, face) for term in on_face) for face in self._faces_of(subject)}
        return len(tiles) > _MOST_TILES_TRIED or any(
            may_pay(condition, shared | dict(zip(on_face, map(_single, values), strict=True)))
            for values in tiles
        )

    def of(self, term: Term, subject: str) -> Range:
        """Return the range of a term that is asked of `subject`.

        A symbol, `tiles` and the words of networks have a wide one unless that is a single tile.
        """
        if isinstance(term, Name) and term.name in self._rules.parameters:
            return _single(int(self._rules.parameters[term.name]))
        if self._is_on_face(term):
            if subject not in (ONE_TILE, TILE_LAID, TILE_IN_HAND):
                return ANY_VALUE if isinstance(term, Name) else _COUNT
            values = [_on_face(term, face) for face in self._faces_of(subject)]
            return Range(min(values, default=0), max(values, default=0))
        if isinstance(term, Sum):
            return self._of_sum(term, subject)
        return self._of_word(term, subject)

    def lacks(self, term: Term) -> bool:
        """Return whether a term, or one inside it, names a symbol, kind or mark that is nowhere."""
        if isinstance(term, Sum):
            return any(map(self.lacks, term.body.words))
        if isinstance(term, Name):
            return term.name not in (*self._rules.parameters, *self._deck.symbol_totals)
        return bool(term.arguments) and term.name != "paid" and not self._has_any(term)

    def _is_on_face(self, term: Term) -> bool:
        """Return whether a tile's own face settles this term, wherever it lies."""
        if isinstance(term, Name):
            return term.name not in self._rules.parameters
        return term.name in ("has", "sides", "tiles")

    def _faces_of(self, subject: str) -> Sequence[Face]:
        """Return what a single tile may be. On a table, each half of a domino is one."""
        return self._halves if subject == ONE_TILE else self._faces

    def _has_any(self, term: Term) -> bool:
        """Return whether the game has any of the marks or kinds in a word's brackets."""
        board = self._rules.board_layout
        names = (board.mark_names if board else []) if term.name == "on" else self._deck.kinds
        return any(name_in_brackets(name) in term.arguments for name in names)

    def _of_word(self, term: Term, subject: str) -> Range:
        """Return the range of a word that is no sum, and that depends on more than a tile's face."""
        if self.lacks(term):
            return ZERO
        match term.name:
            case "on" | "yours":
                return Range(0, 1)
            case "touching" | "matches":
                return Range(0, self._deck.shape.sides * self._cells(subject))
            case "x" | "y":
                return self._coordinates(axis="xy".index(term.name))
            case "players":
                return Range(min(*self._rules.players, self._players), self._players)
            case "pile":
                return Range(0, self._deck.tiles)
            case "round":
                return Range(0, held(self._rules.rounds or MAX_POINTS))
            case "score" | "paid":
                return ANY_VALUE
        return _COUNT

    def _cells(self, subject: str) -> int:
        """Return the most tiles that a subject has on its table."""
        return {ONE_TILE: 1, TILE_LAID: self._deck.shape.cells}.get(subject, self._most_on_a_table)

    def _coordinates(self, axis: int) -> Range:
        """Return the range of x, whose `axis` is 0, or of y."""
        rules = self._rules
        if board := rules.board_layout:
            return Range(min(cell[axis] for cell in board.cells), max(cell[axis] for cell in board.cells))
        if rules.table_size:
            cells = span(rules.table_size[axis])
            return Range(held(cells[0]), held(cells[-1]))
        # The opening tile, at 0, lies within the frame too. An opening domino may overhang it by a cell.
        furthest = rules.frame_size[axis] if rules.frame_size else rules.table_radius or MAX_POINTS
        if rules.frame_size and self._deck.shape.cells == 1:
            furthest -= 1
        return Range(-held(furthest), held(furthest))

    def _of_sum(self, term: Sum, subject: str) -> Range:
        """Return the range of a sum, which is 0 if it visits no tile."""
        box = {inner: self.of(inner, subject_inside(term)) for inner in term.body.words}
        low, high = range_of(term.body, box)
        shape = self._deck.shape
        cells = self._cells(subject)
        visits = {
            "most": 1,
            "least": 1,
            "total": cells,
            "next_to": cells * shape.sides,
            "around": cells * (shape.sides + len(shape.corners)),
            "in_hand": self._deck.tiles,
        }.get(term.name, self._most_on_a_table)
        return Range(held(visits * min(low, 0)), held(visits * max(high, 0)))


def _single(value: int) -> Range:
    """Return the range that has just this value, as the engine holds it."""
    return Range(held(value), held(value))


def _on_face(term: Term, face: Face) -> int:
    """Return a symbol, `has`, `sides` or `tiles` for one tile, which may be a whole domino."""
    if isinstance(term, Name):
        symbols = (symbol for half in face.halves for symbol in half.symbols)
        return held(sum(symbol.copies for symbol in symbols if symbol.name == term.name))
    if term.name == "tiles":
        return len(face.halves)
    named = {kind for kind in face.kinds if name_in_brackets(kind) in term.arguments}
    if term.name == "has":
        return int(bool(named))
    return sum(not named.isdisjoint(kinds_on(edge)) for half in face.halves for edge in half.edges)

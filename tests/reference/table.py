"""The tiles on one table, and where another may be laid."""

from functools import cache

from .board import Board
from .names import named_by
from .rules import kinds_named, with_defaults
from .shapes import NORTH, ORIGIN, WEST, is_on, rectangle
from .tiles import BLANK, edges_match, kinds_on, struck


class Table:
    """The tiles and followers on one table. A *move* is a (cell, look); see `tiles` for looks.

    `opening_tile` is None on a board that has none. The moves here take no notice of `may_lay` and
    `must_lay`, which `conditions` applies.
    """

    def __init__(self, deck, rules, opening_tile):
        rules = with_defaults(rules)
        self.rules = rules
        self.shape = deck.shape
        self.grid = deck.grid
        self.lists = {
            kind: words.split() if isinstance(words, str) else words for kind, words in rules["match"].items()
        }
        self.loose = kinds_named(rules["loose"], deck)
        self.any_design = deck.looks(deck.shuffled(rules["tables"]))
        self.board = Board(rules["board"], deck.shape) if rules["board"] else None
        self.opening_cells = list(opening_tile.cover(ORIGIN)) if opening_tile else []
        self.tiles = {}  # cell -> Tile
        self.builders = {}  # cell -> the seat that laid it; None for an opening or printed tile
        self.followers = {}  # (cell, strand) -> seat
        self.open_ends = set()  # (cell, side)
        # These depend on their arguments alone, so remembering the answers is safe.
        self.beside = cache(self.grid.beside)
        self.match = cache(self.match)
        self._some_design_fits = cache(self._some_design_fits)
        self._within_rim = cache(self._within_rim)
        if opening_tile:
            self.lay(ORIGIN, opening_tile)
        if self.board:
            for cell, printed in self.board.printed.items():
                (row,) = named_by([printed.name], deck.rows)
                self.lay(cell, deck.tiles[row].turned(printed.rotation))

    def lay(self, cell, look, seat=None):
        """Put a look on this cell for a seat, without asking whether that is legal."""
        for covered, tile in look.cover(cell).items():
            self.tiles[covered] = tile
            self.builders[covered] = seat
            self._review_ends(covered)

    def lift(self, cell):
        """Take the tile off this cell."""
        del self.tiles[cell], self.builders[cell]
        self._review_ends(cell)

    def moves(self, looks):
        """Yield each legal (cell, look) for these ways of lying."""
        for cell, look in self.fitting(looks):
            if self.within_frame(cell, look) and self._keeps_open(cell, look):
                yield cell, look

    def has_move(self, looks):
        """Return whether any of these looks can be laid."""
        return any(self.moves(looks))

    def fitting(self, looks):
        """Yield each move that touches an open end and matches, whatever `frame` and `keep_open` say."""
        faced = {self.beside(*end) for end in self.open_ends}
        around = cache(self._around)
        if self.shape != "domino":
            return ((cell, look) for cell in faced for look in looks if self._fits(look.edges, around(cell)))
        # A domino's cell is that of its western or northern half, and its other half may be the faced one.
        near = faced | {self.beside(cell, side) for cell in faced for side in (NORTH, WEST)}
        return (
            (cell, look)
            for cell in near
            for look in looks
            if self._domino_fits(look.cover(cell), faced, around)
        )

    def within_frame(self, cell, look):
        """Return whether all the tiles would still fit in the frame after this move."""
        if not self.rules["frame"]:
            return True
        across_and_down = zip(*self.tiles, *look.cover(cell), strict=True)
        return all(
            max(along) - min(along) < length
            for along, length in zip(across_and_down, rectangle(self.rules["frame"]), strict=True)
        )

    def match(self, edge, shown):
        """Return whether an edge may lie against the edge `shown`, which is None where anything goes."""
        return shown is None or edges_match(struck(edge, self.loose), struck(shown, self.loose), self.lists)

    def kinds_continued(self, cell, look):
        """Return the kinds on the open ends that this move would be laid against."""
        shown = [edge for covered in look.cover(cell) for edge in self._around(covered) if edge]
        return set().union(*map(kinds_on, shown))

    def contacts(self, cells):
        """Return (own edge, other edge) wherever the tile on these cells touches another tile."""
        return [
            (self.tiles[cell].edges[side], self.tiles[other].edges[self.grid.opposite(side)])
            for cell in cells
            for side in self.grid.sides
            if (other := self.beside(cell, side)) in self.tiles and other not in cells
        ]

    def is_empty(self, cell):
        """Return whether the cell is within the rim and has no tile."""
        return cell not in self.tiles and self._within_rim(cell)

    def mark(self, cell):
        """Return the word with which the board marks this cell, or None."""
        return self.board.marks.get(cell) if self.board else None

    def _within_rim(self, cell):
        """Return whether the cell is on the table."""
        if self.board:
            return cell in self.board.cells
        return is_on(self.rules["table"], cell)

    def _review_ends(self, changed):
        """Update the open ends. Only those on a changed cell, and those that face it, can differ."""
        for side in self.grid.sides:
            self._review_end(changed, side)
            self._review_end(self.beside(changed, side), self.grid.opposite(side))

    def _review_end(self, cell, side):
        """Keep this side among the open ends just if it has an edge, not blank, that faces an empty cell."""
        tile = self.tiles.get(cell)
        if tile and tile.edges[side] != BLANK and self.is_empty(self.beside(cell, side)):
            self.open_ends.add((cell, side))
        else:
            self.open_ends.discard((cell, side))

    def _around(self, cell):
        """Return, for each side, the edge that a tile here must match, or None where anything goes."""
        return tuple(
            self._edge_shown(self.beside(cell, side), self.grid.opposite(side)) for side in self.grid.sides
        )

    def _edge_shown(self, cell, side):
        """Return the edge that this cell shows on one side: a tile's, a blank rim's, or None."""
        if cell in self.tiles:
            return self.tiles[cell].edges[side]
        if not self._within_rim(cell) and self.rules["rim"] == "blank":
            return BLANK
        return None

    def _fits(self, edges, around):
        """Return whether these edges match those around them, as far as `must_match` asks."""
        if self.rules["must_match"] == "one":  # what is shown and is not blank is an open end
            return any(shown and self.match(edge, shown) for edge, shown in zip(edges, around, strict=True))
        return all(map(self.match, edges, around))

    def _domino_fits(self, cover, faced, around):
        """Return whether a domino fits on the cells of `cover`, of which one must be `faced` by an open end.

        `around(cell)` gives the edges shown to a cell. Each half sees an empty cell where the other will lie,
        so the two need not match.
        """
        if not all(map(self.is_empty, cover)) or faced.isdisjoint(cover):
            return False
        edges = [edge for half in cover.values() for edge in half.edges]
        return self._fits(edges, [shown for cell in cover for shown in around(cell)])

    def _some_design_fits(self, around):
        """Return whether any design of the deck would fit between these edges."""
        return any(self._fits(tile.edges, around) for tile in self.any_design)

    def _keeps_open(self, cell, tile):
        """Return whether the table would satisfy `keep_open` after this move, by trying it."""
        if self.rules["keep_open"] == "off":
            return True
        self.lay(cell, tile)
        kept = bool(self.open_ends)
        if self.rules["keep_open"] == "every-end":
            near = [self.beside(cell, side) for side in self.grid.sides]
            arounds = [self._around(other) for other in near if self.is_empty(other)]
            faced = [around for around in arounds if any(around)]  # by an edge that is not blank
            kept = kept and all(map(self._some_design_fits, faced))
        self.lift(cell)
        return kept

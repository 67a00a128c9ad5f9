"""The tiles on the table, and where another may be laid."""

from functools import cache

from .deck import BLANK, edges_match, kinds_on

ORIGIN = (0, 0)
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # north, east, south, west


@cache
def beside(cell, side):
    return cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]


def opposite(side):
    return (side + 2) % 4


class Table:
    def __init__(self, deck, rules, opening_tile):
        self.rules = rules
        self.lists = {kind: w.split() if isinstance(w, str) else w for kind, w in rules["match"].items()}
        self.size = None if rules["table"] == "unbounded" else [int(n) for n in rules["table"].split("x")]
        self.any_design = deck.looks(deck.shuffled())
        self.tiles = {}  # cell -> Tile
        self.open_ends = set()  # (cell, side)
        # These depend on their arguments alone, so remembering the answers is safe.
        self._match = cache(self._match)
        self._some_design_fits = cache(self._some_design_fits)
        self._within_rim = cache(self._within_rim)
        self.lay(ORIGIN, opening_tile)

    def lay(self, cell, tile):
        self.tiles[cell] = tile
        self._review_ends(cell)

    def lift(self, cell):
        del self.tiles[cell]
        self._review_ends(cell)

    def moves(self, looks):
        """Each legal (cell, tile) for these ways of lying, one at a time."""
        for cell in {beside(*end) for end in self.open_ends}:
            around = self._around(cell)
            for tile in looks:
                if self._fits(tile, around) and self._keeps_open(cell, tile):
                    yield cell, tile

    def has_move(self, looks):
        return any(self.moves(looks))

    def kinds_facing(self, cell):
        """The kinds on the open ends that face this empty cell."""
        return set().union(*(kinds_on(edge) for edge in self._around(cell) if edge))

    def _within_rim(self, cell):
        return self.size is None or all(
            -(length // 2) <= at <= length - length // 2 - 1
            for at, length in zip(cell, self.size, strict=True)
        )

    def _is_empty(self, cell):
        return cell not in self.tiles and self._within_rim(cell)

    def _review_ends(self, changed):
        """Only the ends on a changed cell, and those that face it, can have opened or closed."""
        for side in range(4):
            for end in ((changed, side), (beside(changed, side), opposite(side))):
                tile = self.tiles.get(end[0])
                if tile and tile.edges[end[1]] != BLANK and self._is_empty(beside(*end)):
                    self.open_ends.add(end)
                else:
                    self.open_ends.discard(end)

    def _around(self, cell):
        """For each side, the edge that a tile here must match; None where anything goes."""
        return tuple(self._edge_shown(beside(cell, side), opposite(side)) for side in range(4))

    def _edge_shown(self, cell, side):
        if cell in self.tiles:
            return self.tiles[cell].edges[side]
        if not self._within_rim(cell) and self.rules["rim"] == "blank":
            return BLANK
        return None

    def _match(self, edge, shown):
        return shown is None or edges_match(edge, shown, self.lists)

    def _fits(self, tile, around):
        return all(map(self._match, tile.edges, around))

    def _some_design_fits(self, around):
        return any(self._fits(tile, around) for tile in self.any_design)

    def _keeps_open(self, cell, tile):
        if self.rules["keep_open"] == "off":
            return True
        self.lay(cell, tile)
        kept = bool(self.open_ends)
        if self.rules["keep_open"] == "every-end":
            near = [beside(cell, side) for side in range(4)]
            arounds = [self._around(other) for other in near if self._is_empty(other)]
            faced = [around for around in arounds if any(around)]  # by an edge that is not blank
            kept = kept and all(map(self._some_design_fits, faced))
        self.lift(cell)
        return kept

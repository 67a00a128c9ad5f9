"""Tiles and designs, read from a clean deck list."""

import csv
import io
import re
from collections import Counter

from .names import named_by
from .scoring.formulas import Formula
from .shapes import EAST, GRIDS, ORIGIN, SQUARE, shifted
from .tiles import Domino, Strand, Symbol, Tile, edge_of


def read_lanes(text):
    """Return the kinds in each lane of an edge such as "road|_|a+b", with no lane cancelled."""
    return [frozenset(lane.split("+")) - {"", "_", "-"} for lane in text.split("|")]


def read_edge(text):
    """Return the edge that a cell of a deck list describes."""
    return edge_of(read_lanes(text))


def ends_by_name(row, grid):
    """Return a row's ends (kind, side, lane), under the names of their places as written, such as "N3"."""
    named = {}
    for side, column in enumerate(grid.columns):
        lanes = read_lanes(row[column])
        cancelled = (len(lanes) - len(edge_of(lanes))) // 2  # the empty lanes that go from each end
        for written, kinds in enumerate(lanes):
            named[f"{grid.letters[side]}{written + 1}"] = {
                (kind, side, written - cancelled) for kind in kinds
            }
    return named


def ends_at(place, named):
    """Return the ends at a place such as "N" or "N3". `named` comes from `ends_by_name`."""
    return set().union(*(ends for name, ends in named.items() if place in (name, name[0])))


def ends_of_group(group, named):
    """Return the ends that a group such as "N3ES1:knot" covers: those of kinds that all its places have."""
    places = [ends_at(place, named) for place in re.findall(r"[A-Z]\d*", group)]
    shared = set.intersection(*({kind for kind, _, _ in ends} for ends in places))
    return {end for ends in places for end in ends if end[0] in shared}


def strands_of(ends, mark=""):
    """Return one strand, with this mark, for each kind among these ends."""
    return {
        Strand(kind, frozenset((side, lane) for other, side, lane in ends if other == kind), mark)
        for kind, _, _ in ends
    }


def read_strands(text, named):
    """Return the strands of a `strands` cell. The ends that no group covers are joined, kind by kind."""
    uncovered = set().union(*named.values())
    strands = set()
    for group in text.split():
        ends = ends_of_group(group, named)
        assert ends <= uncovered, f"two groups of '{text}' cover one end"
        uncovered -= ends
        strands |= strands_of(ends, mark=group.partition(":")[2])
    return strands | strands_of(uncovered)


def read_symbols(name, text, named):
    """Return the symbols in a cell of the column `name`, which holds a number, "yes" or places."""
    if text == "yes":
        return {Symbol(name, None, 1)}
    if not text or text.isdigit():
        copies = int(text or 0)
        return {Symbol(name, None, copies)} if copies else set()
    places = Counter()
    for place in text.split():
        lanes = frozenset((side, lane) for _, side, lane in ends_at(place, named))
        places[lanes] += 1
    return {Symbol(name, at, copies) for at, copies in places.items()}


def read_tile(row, grid=SQUARE, symbols=()):
    """Return the tile that a row describes. `symbols` names the columns that hold symbols."""
    named = ends_by_name(row, grid)
    site = {Strand(row["site"], frozenset())} if row.get("site") else set()
    return Tile(
        edges=tuple(read_edge(row[column]) for column in grid.columns),
        strands=frozenset(read_strands(row.get("strands", ""), named) | site),
        symbols=frozenset().union(*(read_symbols(name, row[name], named) for name in symbols)),
        points=int(row.get("points") or 0),
        rank=int(row.get("rank") or 0),
    )


def read_domino(row, grid, symbols):
    """Return the domino that a row describes, or a single square if it has no second half."""

    def half(number):
        edges = dict.fromkeys(grid.columns, row[f"half{number}"])
        return read_tile(edges | {name: row[f"{name}{number}"] for name in symbols}, grid, symbols)

    worth = {column: int(row.get(column) or 0) for column in ("points", "rank")}
    if not row["half2"]:
        return half(1)._replace(**worth)
    return Domino((half(1), half(2)), EAST, **worth)


def read_rows(text, unread, parameters):
    """Return the rows that have copies, by name, without the `unread` columns. Headers are in lower case.

    A count may be a formula of the `parameters`, and is returned as a number.
    """
    rows = [
        {column.lower(): cell for column, cell in row.items() if column.lower() not in unread}
        for row in csv.DictReader(io.StringIO(text))
    ]
    for row in rows:
        row["count"] = Formula(row["count"], parameters).value(word=None)
    return {row["name"]: row for row in rows if row["count"] > 0}


def symbol_columns(text):
    """Return the names by which a formula would call the list's columns: "Gems1" of a domino is "gems"."""
    columns = next(csv.reader(io.StringIO(text.lower())))
    if shape_of(columns) == "domino":
        return {column[:-1] for column in columns if column.endswith(("1", "2"))}
    return set(columns)


def shape_of(columns):
    """Return the shape of tile that a list with these columns describes."""
    if "side1" in columns:
        return "hex"
    return "domino" if "half1" in columns else "square"


class Deck:
    """The rows that take part, by name and in the order written.

    `symbols` are the columns that the game's formulas name, and `unread` those that mean nothing in it.
    `printed` names the rows that are printed on a board, as the board writes them.
    """

    def __init__(
        self, text, rotations=None, shape=None, symbols=(), unread=("site", "rank"), parameters=(), printed=()
    ):
        self.rows = read_rows(text, unread, parameters)
        self.symbols = symbols
        self.printed = named_by(printed, self.rows)
        columns = next(iter(self.rows.values()))
        self.shape = shape or shape_of(columns)
        self.grid = GRIDS[self.shape]
        self.counts = Counter({name: row["count"] for name, row in self.rows.items()})
        self.start = next((name for name, row in self.rows.items() if row.get("start")), None)
        read = read_domino if self.shape == "domino" else read_tile
        self.tiles = {name: read(row, self.grid, symbols) for name, row in self.rows.items()}
        sides = len(self.grid.sides)
        self.rotations = tuple(range(0, sides, sides // (rotations or sides)))
        self.turned = {
            name: {rotation: tile.turned(rotation) for rotation in self.rotations}
            for name, tile in self.tiles.items()
        }
        self.kinds = {
            strand.kind
            for look in self.tiles.values()
            for tile in look.cover(ORIGIN).values()
            for strand in tile.strands
        }
        # A design is the set of ways that its tiles may lie.
        self.designs = {name: frozenset(ways.values()) for name, ways in self.turned.items()}

    def rows_like(self, name):
        """Return the names of the rows that have this row's design, in the order written."""
        return [row for row in self.tiles if self.designs[row] == self.designs[name]]

    def first_row_like(self, name):
        """Return the name of the earliest row that has this row's design."""
        return self.rows_like(name)[0]

    def looks(self, names):
        """Return every way that a tile of these rows may lie."""
        return set().union(*(self.designs[name] for name in names))

    def shuffled(self, tables="shared"):
        """Return the copies of each row in the pile as first shuffled. `tables` is the rule of that name."""
        pile = Counter({name: count for name, count in self.counts.items() if name not in self.printed})
        if not self.start:
            return pile
        kept_out = self.counts[self.start] if tables == "own" else 1
        return pile - Counter({self.start: kept_out})

    def move_of(self, lay):
        """Return the (cell, look) that a replay's "lay" means."""
        name = lay["lay"]
        rotation = lay["rotation"]
        cell = shifted((lay["x"], lay["y"]), self.tiles[name].shift(rotation))
        return cell, self.turned[name][rotation]

    def strands_by_claim(self, lay):
        """Return the strand of the tile so laid that each (kind, at) of a replay's "claim" means."""
        name = lay["lay"]
        rotation = lay["rotation"]
        strands = self.turned[name][rotation].strands
        claims = {(strand.kind, "site"): strand for strand in strands if not strand.ends}
        for at, ends in ends_by_name(self.rows[name], self.grid).items():
            for kind, side, lane in ends:
                end = ((side + rotation) % len(self.grid.sides), lane)
                claims[kind, at] = next(
                    strand for strand in strands if strand.kind == kind and end in strand.ends
                )
        return claims

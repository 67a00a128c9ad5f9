"""This draws one table of a game: its tiles and followers, the room that it has, and what is pointed out.

The room is the cells where the rules still allow a tile: those of a board or of a table of fixed size, or
those within a frame, which limits how wide and high the tiles may spread. A network is all of one kind that
is joined up, and a strand is its part on one tile. A step is one picture of a replay. Lengths are in the
units of a cell that is 100 wide, and points are complex numbers.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple, TypeAlias

from markupsafe import Markup

from ...games.rules.board import Board
from ...games.rules.declarations import Rules
from ...games.setup import Setup
from ...games.tiles.deck import Row
from ...games.tiles.faces import Strand
from ...games.tiles.shapes import Cell, span
from . import marks
from .board import OPENING_LOOK, flag, mark_looks, marked_cell
from .drawing import TileArt
from .geometry import outline_of
from .svg import Rectangle, bounds, element, picture, polyline, use, xy

LaidTile: TypeAlias = tuple[str, int, int, int]  # a row's name, x, y and rotation
StandingFollower: TypeAlias = tuple[int, int, int, str, str]  # a follower's seat, and then its `TablePart`

_LAYERS = ("room", "marks", "legal", "tiles", "flags", "rings", "followers", "lit")  # from the bottom up
_LARGEST_ROOM = 30  # cells along a side; the picture does not take in a larger one, or tiles would be specks
_PIXELS = 0.45  # for a unit, unless the page's style says otherwise
_ROOM_MARGIN = 70  # from the middle of the outermost cells, in the units of a cell that is 100 wide
_VEIL_MARGIN = 100  # round the tiles, so that the veil's edge is out of sight
_FINAL_MARGIN = 20  # round the tiles of a finished game
_FOLLOWER_ACROSS = 44  # the diameter of a disc that covers a follower
_MARGIN_FOR_CELL = 110  # room round the tiles for each cell of the next one
_LEAST_TABLE = 600  # so that the first tiles are not drawn huge


class TablePart(NamedTuple):
    """A part is a strand or a site on a table, as a replay names it."""

    x: int
    y: int
    kind: str
    at: str  # one of its ends on the row as written, or "site"

    def strand_on(self, row: Row, half: int = 0) -> Strand:
        """Return the strand that it names, given the row that lies there, and which half of a domino."""
        if self.at == "site":
            return Strand(self.kind, ())
        ends = {place for _, place in row.places.ends(self.at)}
        strands = row.face.halves[half].strands
        return next(
            strand for strand in strands if strand.kind == self.kind and ends.intersection(strand.ends)
        )


@dataclass
class Span:
    """A span is the steps of a replay at which something shows: from `start`, and before any `stop`."""

    start: int
    stop: int | None = None

    def includes(self, step: int) -> bool:
        """Return whether the thing shows at this step."""
        return self.start <= step and (self.stop is None or step < self.stop)

    def attributes(self) -> Markup:
        """Return the attributes that replay.js reads. Until that runs, only what lasts to the end shows."""
        until = "" if self.stop is None else f' data-until="{self.stop}" hidden'
        return Markup(f' data-from="{self.start}"{until}')


class _Lying(NamedTuple):
    """This is what fills a cell."""

    row: Row
    half: int  # 1 for a domino's second cell, or else 0
    origin: complex  # the middle of the tile's first cell
    turn: complex  # the factor that turns the row as written to how it lies


class TableView:
    """A table view collects what happens on one table, and then draws it.

    All that is added shows from `step` on. For a replay, set `step` before each step's calls.
    """

    def __init__(self, art: TileArt, rules: Rules) -> None:
        """Begin a table with no more on it than any board of the `rules` has. `art` draws its tiles."""
        self.art = art
        self.rules = rules
        self.outline = outline_of(art.shape)
        self.step = 0
        self.cells: dict[Cell, _Lying] = {}
        self._layers: dict[str, list[tuple[Span, str]]] = {name: [] for name in _LAYERS}
        self._followers: dict[TablePart, Span] = {}
        self._last_ring: Span | None = None  # round the tile that was laid last
        self._room: list[Cell] = []
        self._room_span: Span | None = None
        self._extent: list[complex] = []  # two opposite corners of the box round the tiles
        self._is_room_in_view = False  # whether the picture takes in the whole room
        self._awaits_opening = True
        if rules.board_layout:
            self._show_board(rules.board_layout)

    def lay(self, name: str, x: int, y: int, rotation: int, colour: str = "") -> None:
        """Lay a tile, outlined in `colour` until the next is laid.

        The first is the opening tile, if the rules have one, and keeps a dashed outline.
        """
        is_opening = self._awaits_opening
        self._awaits_opening = False
        ring = self._put(self.art.rows[name], x, y, rotation)
        if is_opening:
            self._add("rings", element("path", d=ring, **{"class": "first"}))
        else:
            if self._last_ring:
                self._last_ring.stop = self.step
            style = {"class": "last", "style": f"stroke:{colour}" if colour else ""}
            self._last_ring = self._add("rings", element("path", d=ring, **style))
        # A board is its own room, and only a frame makes the room depend on the tiles.
        if not self.rules.board and (is_opening or self.rules.frame_size):
            self._show_room(self._allowed())

    def _put(self, row: Row, x: int, y: int, rotation: int) -> str:
        """Put a tile on the table, and return the path of its outline."""
        origin = self.outline.centre((x, y))
        turn = self.outline.turn(rotation)
        for half, cell in enumerate(cells_under(row, x, y, rotation)):
            self.cells[cell] = _Lying(row, half, origin, turn)
        self._add("tiles", use(self.art.id_of(row, rotation), origin))
        corners = [origin + turn * corner for corner in self.art.picture(row).corners]
        corner, size = bounds(self._extent + corners)
        self._extent = [corner, corner + size]
        return f"{polyline(corners)}z"

    def _show_board(self, board: Board) -> None:
        """Draw a board's cells, its marks and its printed tiles."""
        self._awaits_opening = board.has_opening
        self._show_room(list(board.cells))
        looks = mark_looks(board)
        for cell, mark in board.marks.items():
            centre = self.outline.centre(cell)
            self._add("marks", marked_cell(self.outline, centre, looks[mark]))
            self._add("flags", flag(self.outline, centre, mark, looks[mark]))
        for cell, row, rotation in board.printed_tiles(self.art.deck):
            ring = self._put(row, *cell, rotation)
            self._add("rings", element("path", d=ring, **{"class": "printed"}))

    def show_opening_cell(self) -> None:
        """Show where the opening tile will lie."""
        self._add("marks", marked_cell(self.outline, 0j, OPENING_LOOK))
        self._add("rings", element("path", d=self.path_round([(0, 0)]), **{"class": "first"}))

    def spot(self, part: TablePart) -> complex:
        """Return where a follower stands on this part."""
        row, half, origin, turn = self.cells[part[:2]]
        return origin + turn * self.art.picture(row).spot(half, part.strand_on(row, half))

    def put_follower(self, part: TablePart, seat: int, colour: str) -> None:
        """Stand a seat's follower on this part, from this step on."""
        self._followers[part] = self._add("followers", marks.follower(self.spot(part), seat, colour))

    def take_follower(self, part: TablePart) -> None:
        """Take the follower off this part. It is last seen at this step."""
        self._followers.pop(part).stop = self.step + 1

    def show_legal(self, cells: Iterable[Cell]) -> None:
        """Mark these cells for this step, each with a line of no length that the page's style widens."""
        path = "".join(f"M{xy(self.outline.centre(cell))}h0" for cell in cells)
        self._add("legal", f'<path class="legal" d="{path}"/>', steps=1)

    def light(self, network: Collection[TablePart], colour: str, cells: Collection[Cell] = ()) -> None:
        """Dim all but this network, its followers and these whole `cells`, for this step.

        What stays lit is edged in `colour`. A veil and a wider copy of it lie over the table, and a mask cuts
        it out of both.
        """
        shapes = "".join(map(self._silhouette, network))
        if cells:
            shapes += self._silhouette_of_cells(cells)
        for part in network:
            if part in self._followers:
                style = f"stroke-width:calc({_FOLLOWER_ACROSS}px + var(--glow))"
                shapes += f'<path d="M{xy(self.spot(part))}h0" style="{style}"/>'
        network_id = self.art.new_id()
        mask_id = self.art.new_id()
        corner, size = self.box(margin=_VEIL_MARGIN)
        box = {"x": corner.real, "y": corner.imag, "width": size.real, "height": size.imag}
        hole = f'<g class="network"><g id="{network_id}">{shapes}</g></g>'
        all_but_hole = element("rect", fill="#fff", **box) + hole
        mask = element("mask", all_but_hole, id=mask_id, maskUnits="userSpaceOnUse", **box)
        veil = f'<g class="veil">{element("rect", **box)}</g>'
        glow = f'<use class="glow" href="#{network_id}" stroke="{colour}"/>'
        self._add("lit", mask + element("g", veil + glow, mask=f"url(#{mask_id})"), steps=1)

    def box(self, margin: float = 15, least: float = 0) -> Rectangle:
        """Return the box round the room, if that is small enough, or else round the tiles and a `margin`.

        The latter is grown about its middle until neither its width nor its height is below `least`.
        """
        if self._is_room_in_view:
            return bounds(map(self.outline.centre, self._room), _ROOM_MARGIN)
        corner, size = bounds(self._extent, margin)
        grown = complex(max(size.real, least), max(size.imag, least))
        return corner - (grown - size) / 2, grown

    def box_for_play(self, is_over: bool) -> Rectangle:
        """Return the box for a game that is followed move by move. It has room for the next, if any."""
        margin = _FINAL_MARGIN if is_over else _MARGIN_FOR_CELL * self.art.shape.cells
        return self.box(margin, least=_LEAST_TABLE)

    def picture(self, alt: str, timed: bool = False, box: Rectangle | None = None) -> Markup:
        """Draw the table at this step or, if `timed`, with all that it ever shows, for replay.js."""
        layers = []
        for name, items in self._layers.items():
            if timed:
                shown = [f"<g{span.attributes()}>{shapes}</g>" for span, shapes in items]
            else:
                shown = [shapes for span, shapes in items if span.includes(self.step)]
            if shown:
                layers.append(f'<g class="{name}-layer">{"".join(shown)}</g>')
        return picture("table", box or self.box(), alt, "".join(layers), pixels=_PIXELS)

    def _add(self, layer: str, shapes: str, steps: int | None = None) -> Span:
        """Show shapes in a layer from this step on, for a number of `steps` or until the span is stopped."""
        span = Span(self.step, None if steps is None else self.step + steps)
        self._layers[layer].append((span, shapes))
        return span

    def _silhouette(self, part: TablePart) -> str:
        """Draw what a part covers. A site takes in the tiles around it, since those count for it."""
        row, half, origin, turn = self.cells[part[:2]]
        if part.at != "site":
            return use(self.art.id_of_strand(row, half, part.strand_on(row, half)), origin, turn)
        shape = self.outline.shape
        around = ((part.x + x, part.y + y) for x, y in ((0, 0), *shape.steps, *shape.corners))
        return self._silhouette_of_cells(cell for cell in around if cell in self.cells)

    def _silhouette_of_cells(self, cells: Iterable[Cell]) -> str:
        """Draw what these cells cover."""
        return f'<path d="{self.path_round(cells)}" style="stroke-width:calc(1px + var(--glow))"/>'

    def path_round(self, cells: Iterable[Cell]) -> str:
        """Return the path data of each cell's outline."""
        return "".join(f"{polyline(self.outline.around([cell]))}z" for cell in cells)

    def _allowed(self) -> list[Cell]:
        """Return the cells where the rules still allow a tile, or none if they are unlimited or too many."""
        radius = self.rules.table_radius
        ranges = []
        for axis in (0, 1):
            limits = self._limits(axis)
            if not limits:
                return []
            ranges.append(range(max(limit.start for limit in limits), min(limit.stop for limit in limits)))
        if max(map(len, ranges)) > _LARGEST_ROOM:
            return []
        # A hexagon of hexagons is the square of their x and y, less two of its corners.
        return [(x, y) for x, y in product(*ranges) if radius is None or abs(x + y) <= radius]

    def _limits(self, axis: int) -> list[range]:
        """Return the ranges within which the rules keep a tile's x, for axis 0, or its y."""
        rules = self.rules
        if rules.table_radius is not None:
            return [span(2 * rules.table_radius + 1)]
        limits = []
        if rules.table_size:
            limits.append(span(rules.table_size[axis]))
        if rules.frame_size:
            length = rules.frame_size[axis]
            filled = [cell[axis] for cell in self.cells]
            # A frame may slide, as long as it still holds every tile.
            limits.append(range(max(filled) - length + 1, min(filled) + length))
        return limits

    def _show_room(self, room: list[Cell]) -> None:
        """Draw these cells as the room from now on.

        They are drawn twice: with heavy outlines, and then filled, which hides all but the outline round the
        whole.
        """
        if room == self._room:
            return
        if self._room_span:
            self._room_span.stop = self.step
        self._room = room
        self._is_room_in_view = bool(room) and all(
            max(along) - min(along) < _LARGEST_ROOM for along in zip(*room, strict=True)
        )
        room_id = self.art.new_id()
        path = self.path_round(room)
        frame = f'<g class="frame"><path id="{room_id}" d="{path}"/></g>'
        self._room_span = self._add("room", f'{frame}<use class="floor" href="#{room_id}"/>')


def opened_tables(art: TileArt, setup: Setup, starts: Sequence[str]) -> list[TableView]:
    """Return each table as play begins. `starts` names their opening tiles, if they have any."""
    tables = [TableView(art, setup.rules) for _ in range(setup.tables)]
    for table, start in zip(tables, starts, strict=False):
        table.lay(start, 0, 0, 0)
    return tables


def board_picture(art: TileArt, rules: Rules) -> Markup:
    """Draw the whole board of these rules as play begins. An opening tile that is left to chance is words."""
    view = TableView(art, rules)
    board = rules.board_layout
    assert board
    if board.has_opening and art.deck.start:
        view.lay(art.deck.start.name, 0, 0, 0)
    elif board.has_opening:
        view.show_opening_cell()
    return view.picture("The board", box=bounds(map(view.outline.centre, board.cells), _ROOM_MARGIN))


def table_picture(
    art: TileArt,
    laid: Sequence[LaidTile],
    alt: str,
    rules: Rules,
    followers: Iterable[StandingFollower] = (),
    colours: Sequence[str] = (),
) -> Markup:
    """Draw a table with these tiles, and followers in their seats' `colours`.

    `laid` has any opening tile, and then the players' in order. A board's printed tiles come from `rules`.
    """
    view = TableView(art, rules)
    for tile in laid:
        view.lay(*tile)
    for seat, x, y, kind, at in followers:
        view.put_follower(TablePart(x, y, kind, at), seat, colours[seat - 1])
    return view.picture(alt)


def cells_under(row: Row, x: int, y: int, rotation: int) -> list[Cell]:
    """Return the cells that a move fills, in the order of the row's halves.

    A domino's second half lies east of its first, which is side 1, before it is turned by `rotation`.
    """
    shape = row.face.shape
    across, down = shape.steps[shape.turned(1, rotation)]
    return [(x, y), (x + across, y + down)][: len(row.face.halves)]

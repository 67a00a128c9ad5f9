"""One table of a game: its tiles and followers, the room that it has, and what is pointed out on it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from markupsafe import Markup

from ...games.rules.declarations import Rules
from ...games.tiles.deck import Row
from ...games.tiles.faces import Strand
from ...games.tiles.shapes import Cell, span
from . import marks
from .geometry import outline_of
from .svg import Box, bounds, element, picture, polyline, use, xy

if TYPE_CHECKING:
    from .drawing import TileArt

Laid: TypeAlias = tuple[str, int, int, int]  # a row's name, x, y and rotation
Standing: TypeAlias = tuple[int, int, int, str, str]  # a follower's seat, and then its `Part`

_LAYERS = ("room", "legal", "tiles", "rings", "followers", "lit")  # from the bottom up
_LARGEST_ROOM = 30  # cells along a side; a larger one is not drawn, or its tiles would be specks
_PIXELS = 0.45  # for a unit, unless the page's style says otherwise


class Part(NamedTuple):
    """A strand or a site on a table, as a replay names it."""

    x: int
    y: int
    kind: str
    at: str  # one of its ends on the row as written, or "site"

    def strand_on(self, row: Row, half: int = 0) -> Strand:
        if self.at == "site":
            return Strand(self.kind, ())
        ends = {place for _, place in row.places.ends(self.at)}
        return next(
            one for one in row.face.halves[half].strands if one.kind == self.kind and ends & {*one.ends}
        )


@dataclass
class Span:
    """The steps of a replay at which something shows: from `start`, and before any `stop`."""

    start: int
    stop: int | None = None

    def attributes(self) -> Markup:
        """For replay.js. Until that runs, only what lasts to the end shows."""
        until = "" if self.stop is None else f' data-until="{self.stop}" hidden'
        return Markup(f' data-from="{self.start}"{until}')


class _Lying(NamedTuple):
    """What fills a cell."""

    row: Row
    half: int
    origin: complex  # the middle of the tile's first cell
    turn: complex


class TableView:
    """Tell it what happens, and ask for its picture. For a replay, move `step` on in between."""

    def __init__(self, art: "TileArt", rules: Rules) -> None:
        self.art, self.rules, self.outline = art, rules, outline_of(art.shape)
        self.step = 0
        self.cells: dict[Cell, _Lying] = {}
        self._layers: dict[str, list[tuple[Span, str]]] = {name: [] for name in _LAYERS}
        self._followers: dict[Part, Span] = {}
        self._last = self._floor = Span(0)
        self._room: list[Cell] = []
        self._extent: list[complex] = []  # two opposite corners of the box round the tiles

    def lay(self, name: str, x: int, y: int, rotation: int, colour: str = "") -> None:
        """Its outline is in `colour`, until the next is laid. That of the first tile stays, in dashes."""
        row, is_first = self.art.rows[name], not self.cells
        origin, turn = self.outline.centre((x, y)), self.outline.turn(rotation)
        for half, cell in enumerate(cells_under(row, x, y, rotation)):
            self.cells[cell] = _Lying(row, half, origin, turn)
        self._add("tiles", use(self.art.id_of(row, rotation), origin))
        corners = [origin + turn * corner for corner in self.art.picture(row).corners]
        style = {"class": "first"} if is_first else {"class": "last", "style": colour and f"stroke:{colour}"}
        self._last.stop, ring = (
            self.step,
            self._add("rings", element("path", d=f"{polyline(corners)}z", **style)),
        )
        self._last = self._last if is_first else ring
        corner, size = bounds(self._extent + corners)
        self._extent = [corner, corner + size]
        if (is_first or self.rules.frame_size) and (room := self._allowed()) != self._room:
            self._floor.stop, self._room = self.step, room
            self._floor = self._add("room", self._drawn_room())

    def spot(self, part: Part) -> complex:
        """Where a follower stands on it."""
        row, half, origin, turn = self.cells[part[:2]]
        return origin + turn * self.art.picture(row).spot(half, part.strand_on(row, half))

    def put_follower(self, part: Part, seat: int, colour: str) -> None:
        self._followers[part] = self._add("followers", marks.follower(self.spot(part), seat, colour))

    def take_follower(self, part: Part) -> None:
        """It is last seen at this step."""
        self._followers.pop(part).stop = self.step + 1

    def show_legal(self, cells: Iterable[Cell]) -> None:
        """Mark these cells, for this step."""
        path = "".join(f"M{xy(self.outline.centre(cell))}h0" for cell in cells)
        self._add("legal", f'<path class="legal" d="{path}"/>', steps=1)

    def light(self, network: Collection[Part], colour: str) -> None:
        """Dim all but this network and its followers, and edge it in `colour`, for this step."""
        shapes = "".join(map(self._silhouette, network))
        spots = (self.spot(part) for part in network if part in self._followers)
        shapes += "".join(
            f'<path d="M{xy(at)}h0" style="stroke-width:calc(44px + var(--glow))"/>' for at in spots
        )
        (corner, size), own, mask = self.box(margin=100), self.art.new_id(), self.art.new_id()
        box = {"x": corner.real, "y": corner.imag, "width": size.real, "height": size.imag}
        hole = element("rect", fill="#fff", **box) + f'<g class="network"><g id="{own}">{shapes}</g></g>'
        around = (
            f'<g class="veil">{element("rect", **box)}</g><use class="glow" href="#{own}" stroke="{colour}"/>'
        )
        masked = element("mask", hole, id=mask, maskUnits="userSpaceOnUse", **box)
        self._add("lit", masked + element("g", around, mask=f"url(#{mask})"), steps=1)

    def box(self, margin: float = 15, least: float = 0) -> Box:
        """Round the room, if that is drawn. Or else round the tiles, and at least so wide and high."""
        if self._room:
            return bounds(map(self.outline.centre, self._room), 70)
        corner, size = bounds(self._extent, margin)
        grown = complex(max(size.real, least), max(size.imag, least))
        return corner - (grown - size) / 2, grown

    def picture(self, alt: str, timed: bool = False, box: Box | None = None) -> Markup:
        """The table at this step; or, `timed`, with all that it has ever shown, for replay.js to switch."""
        layers = []
        for name, items in self._layers.items():
            if timed:
                shown = [f"<g{span.attributes()}>{shapes}</g>" for span, shapes in items]
            else:
                shown = [shapes for span, shapes in items if span.stop is None or span.stop > self.step]
            layers += [f'<g class="{name}-layer">{"".join(shown)}</g>'] * bool(shown)
        return picture("table", box or self.box(), alt, "".join(layers), pixels=_PIXELS)

    def _add(self, layer: str, shapes: str, steps: int | None = None) -> Span:
        span = Span(self.step, None if steps is None else self.step + steps)
        self._layers[layer].append((span, shapes))
        return span

    def _silhouette(self, part: Part) -> str:
        """A site's takes in the tiles around it, since those count for it."""
        row, half, origin, turn = self.cells[part[:2]]
        if part.at != "site":
            return use(self.art.id_of_strand(row, half, part.strand_on(row, half)), origin, turn)
        shape = self.outline.shape
        around = ((part.x + x, part.y + y) for x, y in ((0, 0), *shape.steps, *shape.corners))
        path = "".join(f"{polyline(self.outline.around([cell]))}z" for cell in around if cell in self.cells)
        return f'<path d="{path}" style="stroke-width:calc(1px + var(--glow))"/>'

    def _allowed(self) -> list[Cell]:
        """The cells within the rim, and within a frame's reach of the tiles. None, if there are too many."""
        rules, radius = self.rules, self.rules.table_radius
        limits = [[span(length)] for length in rules.table_size or ()] or [[], []]
        for own, places, length in zip(
            limits, zip(*self.cells, strict=True), rules.frame_size or (), strict=False
        ):
            own.append(range(max(places) - length + 1, min(places) + length))
        if radius is not None:
            limits = [[span(2 * radius + 1)]] * 2
        ranges = [range(max(one.start for one in own), min(one.stop for one in own)) for own in limits if own]
        if not ranges or max(map(len, ranges)) > _LARGEST_ROOM:
            return []
        return [(x, y) for x, y in product(*ranges) if radius is None or abs(x + y) <= radius]

    def _drawn_room(self) -> str:
        """The cells' fill hides their heavy outline, but for that round them all."""
        own, path = (
            self.art.new_id(),
            "".join(f"{polyline(self.outline.around([one]))}z" for one in self._room),
        )
        return f'<g class="frame"><path id="{own}" d="{path}"/></g><use class="floor" href="#{own}"/>'


def cells_under(row: Row, x: int, y: int, rotation: int) -> list[Cell]:
    """Those that a move fills, in the order of the row's halves."""
    shape = row.face.shape
    across, down = shape.steps[shape.turned(1, rotation)]
    return [(x, y), (x + across, y + down)][: len(row.face.halves)]

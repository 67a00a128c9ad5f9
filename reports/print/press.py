"""Each tile of a prototype at true size: for the PDF, and as a PNG with bleed."""

import io
from collections.abc import Generator, Hashable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from PIL import Image

from ...games.errors import InputError, Notice, listed, quoted
from ...games.game import Game
from ...games.tiles.deck import Row
from ...games.tiles.pictures import image_fault
from ..tiles.artwork import data_uri, fitted
from ..tiles.geometry import round_trip
from ..tiles.inks import Palette
from ..tiles.printing import PrintedTile, printed_tile
from .sizes import INCH, Size, tile_box
from .typesetting import Typesetter

DPI, BLEED = 300, INCH / 8
WITHOUT_PICTURES = "To print our drawings instead, add --no-pictures."

_PDF_PIXELS = 100_000_000  # that the pictures of one PDF share; a great many get less than 300 dpi
_THREADS = 2  # each may hold a picture of the largest size
_STRETCHED = 1.05
_SOFT_RIM = 4  # pixels along a hexagon's sides that may be blended with the picture's background


class Press:
    """Draws a game's rows at one size. `pictures` is how many different ones there will be."""

    def __init__(
        self, game: Game, palette: Palette, cell: Size, setter: Typesetter, pictures: int = 0
    ) -> None:
        self.deck, self.palette, self.cell, self.setter = game.deck, palette, cell, setter
        turns = min(game.rules_for(players).rotations for players in game.rules.players)
        self.shows_top = turns < (2 if cell.is_oblong else game.deck.shape.sides)
        box = tile_box(cell, game.deck.shape)
        self._dpi = min(DPI, INCH * (_PDF_PIXELS / (pictures or 1) / box.width / box.height) ** 0.5)
        self._faces: dict[Hashable, dict[str, Any]] = {}
        self._stretched: list[Row] = []

    def prepare(self, rows: Iterable[Row]) -> None:
        """Make the faces of those with pictures, several at a time."""
        with ThreadPoolExecutor(_THREADS) as pool:
            list(pool.map(self.face, {(row.tile, row.image): row for row in rows if row.image}.values()))

    def face(self, row: Row, palette: Palette | None = None) -> dict[str, Any]:
        """As pages.typ takes it. A row of another deck needs that deck's `palette`."""
        if (key := (row.tile, row.image)) not in self._faces:
            uri = ""
            if row.image:
                uri = data_uri(self._picture(row, self._dpi), "jpeg", quality=90, subsampling=0)
            tile = printed_tile(row, palette or self.palette, *self.cell, shows_top=self.shows_top, image=uri)
            self._faces[key] = {"file": self.setter.add(tile.svg), **tile._asdict(), "svg": None}
        return self._faces[key]

    def pngs(self, rows: Iterable[Row]) -> Generator[bytes, None, None]:
        """A file for each row, in order. Close it to stop early."""
        with ThreadPoolExecutor(_THREADS) as pool:
            yield from pool.map(self._png, rows)

    def _png(self, row: Row) -> bytes:
        tile = printed_tile(row, self.palette, *self.cell, BLEED, shows_top=self.shows_top)
        size = _pixels(Size(tile.width, tile.height), DPI)
        if row.image:
            image = _with_bleed(self._picture(row, DPI), tile, size)
        else:
            image = self.setter.raster(tile.svg, size, self.palette.card)
        image.save(data := io.BytesIO(), "png", dpi=(DPI, DPI), compress_level=3)
        return data.getvalue()

    def notices(self) -> list[Notice]:
        names = sorted({quoted(row.name) for row in self._stretched})
        text = (
            f"Pictures of another shape than the tile were stretched to fit it: those of {listed(names)}. "
            "Crop them, or give their shape with --tile, as in --tile 63x88mm."
        )
        return [Notice("stretched-picture", text)] if names else []

    def _picture(self, row: Row, dpi: float) -> Image.Image:
        assert row.image
        box = (
            tile_box(self.cell, row.face.shape) if row.face.second or row.face.shape.cells == 1 else self.cell
        )
        try:
            image, stretch = fitted(row.image, row.face, _pixels(box, dpi))
        except InputError as error:
            raise InputError(f"{image_fault(self.deck, row, error)} {WITHOUT_PICTURES}") from None
        self._stretched += [row] * (stretch > _STRETCHED)
        return image


def _pixels(size: Size, dpi: float) -> tuple[int, int]:
    return round(size.width / INCH * dpi), round(size.height / INCH * dpi)


def _with_bleed(picture: Image.Image, tile: PrintedTile, size: tuple[int, int]) -> Image.Image:
    """Each pixel beyond the cut repeats the nearest within it, so that routes run straight on."""
    margin = complex((size[0] - picture.width) // 2, (size[1] - picture.height) // 2)
    scale = complex(picture.width / (tile.width - 2 * BLEED), picture.height / (tile.height - 2 * BLEED))
    corners = [complex((x - BLEED) * scale.real, (y - BLEED) * scale.imag) for x, y in tile.corners]
    columns, rows = (np.arange(length, dtype=np.float32) + 0.5 for length in size)
    xs, ys = np.meshgrid(columns - margin.real, rows - margin.imag)
    rim, passes = (0.5, 1) if len(corners) == 4 else (_SOFT_RIM, 2)  # one pass overshoots a blunt corner
    for start, end in [*round_trip(corners)] * passes:
        outward = (end - start) / abs(end - start) * -1j
        beyond = np.maximum((xs - start.real) * outward.real + (ys - start.imag) * outward.imag + rim, 0)
        xs, ys = xs - beyond * outward.real, ys - beyond * outward.imag
    across, down = xs.astype(int).clip(0, picture.width - 1), ys.astype(int).clip(0, picture.height - 1)
    return Image.fromarray(np.asarray(picture)[down, across])

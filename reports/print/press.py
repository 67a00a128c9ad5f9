"""The press draws each tile of a prototype at true size: for the PDF, and as a PNG with bleed.

Bleed is a margin of artwork beyond the line of the cut, so that a cut which is slightly off shows no white. A
picture is the designer's own image of a tile, which is printed in place of our drawing. Sizes are in
millimetres, and a point is a complex number, x + yi.
"""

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
from .sizes import INCH, PrintSize, tile_box
from .typesetting import Typesetter

DPI = 300  # print services ask for this, and for this bleed
BLEED = INCH / 8
WITHOUT_PICTURES = "To print our drawings instead, add --no-pictures."

_PDF_PIXELS = 100_000_000  # that the pictures of one PDF share; a great many get less than 300 dpi
_JPEG_OPTIONS = {"quality": 90, "subsampling": 0}  # colour keeps its full detail, or thin routes would blur
_PNG_COMPRESSION = 3  # of 9; higher levels take longer, and only make the files smaller
_THREADS = 2  # each may hold a picture of the largest size
_STRETCHED = 1.05  # a picture that is stretched by less than this factor gets no warning, as it hardly shows
_SOFT_RIM = 4  # pixels along a hexagon's sides that may be blended with the picture's background


class Press:
    """A press draws a game's rows at one size."""

    def __init__(
        self, game: Game, palette: Palette, cell: PrintSize, setter: Typesetter, pictures: int = 0
    ) -> None:
        """Draw cells of the size `cell`. `pictures` is how many different ones the PDF will have."""
        self.deck = game.deck
        self.palette = palette
        self.cell = cell
        self.setter = setter
        # A tile needs an arrow to its top if it could lie in more ways than the rules allow. An oblong card
        # can only lie upright or upside down.
        fewest_rotations = min(game.rules_for(players).rotations for players in game.rules.players)
        possible_rotations = 2 if cell.is_oblong else game.deck.shape.sides
        self.shows_top = fewest_rotations < possible_rotations
        box = tile_box(cell, game.deck.shape)
        pixels_a_millimetre = (_PDF_PIXELS / (pictures or 1) / box.width / box.height) ** 0.5
        self._dpi = min(DPI, INCH * pixels_a_millimetre)
        self._faces: dict[Hashable, dict[str, Any]] = {}
        self._stretched: list[Row] = []

    def prepare(self, rows: Iterable[Row]) -> None:
        """Make the faces of the rows that have pictures, several at a time, since those are slow."""
        with ThreadPoolExecutor(_THREADS) as pool:
            list(pool.map(self.face, {(row.tile, row.image): row for row in rows if row.image}.values()))

    def face(self, row: Row, palette: Palette | None = None) -> dict[str, Any]:
        """Return a row's face as pages.typ takes it: the name of its SVG file, its size and its corners.

        A row of another deck needs that deck's `palette`. The cache ignores the palette, since new tiles are
        drawn to match the earlier print's.
        """
        key = row.tile, row.image
        if key not in self._faces:
            uri = ""
            if row.image:
                uri = data_uri(self._picture(row, self._dpi), "jpeg", **_JPEG_OPTIONS)
            tile = printed_tile(row, palette or self.palette, *self.cell, shows_top=self.shows_top, image=uri)
            # The SVG is in the file, so it is kept out of the data.
            self._faces[key] = {"file": self.setter.add(tile.svg), **tile._asdict(), "svg": None}
        return self._faces[key]

    def pngs(self, rows: Iterable[Row]) -> Generator[bytes, None, None]:
        """Yield a PNG file for each row, in order. Close the generator to stop early."""
        with ThreadPoolExecutor(_THREADS) as pool:
            yield from pool.map(self._png, rows)

    def _png(self, row: Row) -> bytes:
        """Return the PNG file of a row, with bleed."""
        tile = printed_tile(row, self.palette, *self.cell, BLEED, shows_top=self.shows_top)
        size = _pixels(PrintSize(tile.width, tile.height), DPI)
        if row.image:
            image = _with_bleed(self._picture(row, DPI), tile, size)
        else:
            image = self.setter.raster(tile.svg, size, self.palette.card)
        data = io.BytesIO()
        image.save(data, "png", dpi=(DPI, DPI), compress_level=_PNG_COMPRESSION)
        return data.getvalue()

    def notices(self) -> list[Notice]:
        """Return a warning of the pictures so far that had to be stretched, if any did."""
        names = sorted({quoted(row.name) for row in self._stretched})
        text = (
            f"Pictures of another shape than the tile were stretched to fit it: those of {listed(names)}. "
            "Crop them, or give their shape with --tile, as in --tile 63x88mm."
        )
        return [Notice("stretched-picture", text)] if names else []

    def _picture(self, row: Row, dpi: float) -> Image.Image:
        """Return the designer's picture of a row, fitted to its tile, and note if that stretched it."""
        assert row.image
        # A deck of dominoes may have a tile of one cell, such as its opening tile.
        is_half_a_domino = row.face.shape.cells > 1 and not row.face.second
        box = self.cell if is_half_a_domino else tile_box(self.cell, row.face.shape)
        try:
            image, stretch = fitted(row.image, row.face, _pixels(box, dpi))
        except InputError as error:
            raise InputError(f"{image_fault(self.deck, row, error)} {WITHOUT_PICTURES}") from None
        if stretch > _STRETCHED:
            self._stretched.append(row)
        return image


def _pixels(size: PrintSize, dpi: float) -> tuple[int, int]:
    """Return the width and height in pixels of a size in millimetres."""
    return round(size.width / INCH * dpi), round(size.height / INCH * dpi)


def _with_bleed(picture: Image.Image, tile: PrintedTile, size: tuple[int, int]) -> Image.Image:
    """Return the picture at the larger `size`, so that its routes run straight on beyond the cut.

    Each pixel of the bleed repeats the nearest pixel within the cut. That is found by projecting its
    position back onto every side that it lies beyond. All positions are in the pixels of `picture`.
    """
    margin = complex((size[0] - picture.width) // 2, (size[1] - picture.height) // 2)
    scale = complex(picture.width / (tile.width - 2 * BLEED), picture.height / (tile.height - 2 * BLEED))
    corners = [complex((x - BLEED) * scale.real, (y - BLEED) * scale.imag) for x, y in tile.corners]
    columns, rows = (np.arange(length, dtype=np.float32) + 0.5 for length in size)
    xs, ys = np.meshgrid(columns - margin.real, rows - margin.imag)
    is_rectangle = len(corners) == 4
    inset = 0.5 if is_rectangle else _SOFT_RIM  # half a pixel reaches the middle of the outermost one
    passes = 1 if is_rectangle else 2  # one pass overshoots a blunt corner
    for start, end in [*round_trip(corners)] * passes:
        outward = (end - start) / abs(end - start) * -1j  # to the left, as the corners go clockwise
        beyond = np.maximum((xs - start.real) * outward.real + (ys - start.imag) * outward.imag + inset, 0)
        xs = xs - beyond * outward.real
        ys = ys - beyond * outward.imag
    across = xs.astype(int).clip(0, picture.width - 1)
    down = ys.astype(int).clip(0, picture.height - 1)
    return Image.fromarray(np.asarray(picture)[down, across])

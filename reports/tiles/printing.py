"""This draws a tile at true size, as an SVG file of its own."""

from typing import NamedTuple

from ...games.tiles.deck import Row
from . import marks
from .artwork import framed
from .faces import Picture
from .geometry import APOTHEM
from .inks import Palette
from .svg import bounds, standalone


class PrintedTile(NamedTuple):
    """A printed tile has its lengths in millimetres, from the picture's top left corner."""

    svg: str
    width: float  # with the bleed
    height: float
    corners: list[tuple[float, float]]  # of the line to cut along, clockwise


def printed_tile(
    row: Row,
    palette: Palette,
    width: float,
    height: float | None = None,
    bleed: float = 0,
    shows_top: bool = False,
    image: str = "",
) -> PrintedTile:
    """Draw a row for printing. It has no rim, since that would break the routes.

    `width` is a square's, a domino's half's, or a hexagon's from a side to the opposite one. A `height` that
    differs makes a square an oblong card. With `bleed` the edges run on beyond the cut, and `shows_top` adds
    an arrow. An `image`, as a data URI, replaces our drawing. All lengths are in millimetres.
    """
    least = min(width, height or width)
    scale = least / (2 * APOTHEM)  # millimetres for each unit of the drawing
    picture = Picture(row.face, palette, row.points, row.rank, complex(width, height or width) / least)
    corner, size = bounds(picture.corners, bleed / scale)
    if image:
        shapes = framed(image, picture.corners, "cut")
    else:
        arrow = marks.arrow(picture.place_arrow()) if shows_top else ""
        shapes = picture.land(bleed / scale) + picture.upright() + arrow
    # `svg.view_box` rounds to a tenth of a unit, which is too coarse for true size.
    box = " ".join(f"{length:.3f}" for length in (corner.real, corner.imag, size.real, size.imag))
    across = size.real * scale
    down = size.imag * scale
    svg = standalone(f'<svg width="{across:.3f}mm" height="{down:.3f}mm" viewBox="{box}">{shapes}</svg>')
    cut = ((point - corner) * scale for point in picture.corners)
    return PrintedTile(svg, across, down, [(point.real, point.imag) for point in cut])

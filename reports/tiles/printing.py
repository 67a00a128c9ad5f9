"""A tile at true size, as an SVG file of its own."""

from typing import NamedTuple

from ...games.deck import Row
from .faces import Picture
from .geometry import APOTHEM
from .inks import Palette
from .svg import bounds


class PrintedTile(NamedTuple):
    """Lengths are in millimetres, from the picture's top left corner."""

    svg: str
    width: float  # with the bleed
    height: float
    corners: list[tuple[float, float]]  # of the line to cut along, clockwise


def printed_tile(
    row: Row, palette: Palette, width: float, height: float | None = None, bleed: float = 0
) -> PrintedTile:
    """`width` is a square's, a domino's half's, or a hexagon's from a side to the opposite one.

    A `height` that differs makes a square an oblong card. With `bleed` the edges run on beyond the cut,
    and no rim is drawn along it, since a cut that strays would show that.
    """
    least = min(width, height or width)
    scale = least / (2 * APOTHEM)
    picture = Picture(row.face, palette, row.points, row.rank, complex(width, height or width) / least)
    corner, size = bounds(picture.corners, bleed / scale)
    shapes = picture.land(bleed / scale) + picture.upright() + ("" if bleed else picture.rim())
    box = " ".join(f"{one:.3f}" for one in (corner.real, corner.imag, size.real, size.imag))
    across, down = size.real * scale, size.imag * scale
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across:.3f}mm" height="{down:.3f}mm" '
        f'viewBox="{box}">{shapes}</svg>'
    )
    cut = ((one - corner) * scale for one in picture.corners)
    return PrintedTile(svg, across, down, [(one.real, one.imag) for one in cut])

"""This makes a designer's own picture lie on the tile as its row is written."""

import base64
import io
import math
import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...games.limits import MAX_DESIGNS
from ...games.tiles.faces import Face
from ...games.tiles.pictures import in_srgb, opened_image
from ...games.tiles.shapes import HEX
from .svg import bounds, element, polyline

if TYPE_CHECKING:  # most pages have no picture, and are spared the import
    from PIL.Image import Image

_PAGE_PIXELS = 2_500_000  # that the pictures of one page share
_LEAST_SIDE = 48  # pixels along a cell, below which a picture cannot be told
_MOST_SIDE = 200  # no page shows a cell larger
_THUMBNAIL_QUALITY = 75  # of 100, which is enough at the size of a tile on a page
_POINTED = 1.05  # a hexagon that is this much higher than wide stands on a corner


def fitted(path: Path, face: Face, size: tuple[int, int]) -> tuple["Image", float]:
    """Return the picture of a tile at this `size` in pixels, on white, and by what factor that distorted it.

    The factor is 1 if its shape was right, and more otherwise. It is stretched, since cropping would move its
    routes off the places where they meet the next tile's. Raises as `opened_image` does.
    """
    from PIL import Image, ImageOps

    with opened_image(path) as file:
        # `draft` and `reduce` shrink a large picture cheaply, and never to less than `size`.
        file.draft(None, (max(size),) * 2)
        ImageOps.exif_transpose(file, in_place=True)
        image = in_srgb(file)
        image = image.reduce(max(min(image.size) // max(size), 1))
    if face.shape == HEX:
        image = _flat_topped(image)
    elif face.second and image.height > image.width:  # its first half is the upper one
        image = image.transpose(Image.Transpose.ROTATE_90)
    stretch = image.width / image.height * size[1] / size[0]
    image = image.resize(size, Image.Resampling.BICUBIC)
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", size, "white"), image).convert("RGB")
    return image, max(stretch, 1 / stretch)


def _flat_topped(image: "Image") -> "Image":
    """Return a picture of a hexagon with side1 on top, cropped to the box round the hexagon.

    If the hexagon stands on a corner, side1 is its upper right side, and a turn of 30° brings that to the
    top.
    """
    from PIL import Image

    if image.mode == "RGBA":  # it may have a clear margin
        image = image.crop(image.getbbox())
    corners_apart = 2 / math.sqrt(3)  # for sides that are 1 apart
    # `across` is the distance between opposite corners of the largest hexagon that fits the picture.
    if image.height > _POINTED * image.width:
        across = min(image.height, image.width * corners_apart)
        image = image.rotate(30, Image.Resampling.BICUBIC, expand=True)
    else:
        across = min(image.width, image.height * corners_apart)
    left = round((image.width - across) / 2)
    top = round((image.height - across / corners_apart) / 2)
    return image.crop((left, top, image.width - left, image.height - top))


def data_uri(image: "Image", kind: str, **options: Any) -> str:
    """Return the image as a data URI, in a `kind` of file such as "jpeg", with Pillow's options for that."""
    data = io.BytesIO()
    image.save(data, kind, **options)
    return f"data:image/{kind};base64,{base64.b64encode(data.getvalue()).decode()}"


def framed(uri: str, corners: Sequence[complex], clip: str) -> str:
    """Return the SVG of the picture at `uri`, clipped to these corners. `clip` is an unused id."""
    corner, size = bounds(corners)
    box = {"x": corner.real, "y": corner.imag, "width": size.real, "height": size.imag}
    outline = element("clipPath", element("path", d=f"{polyline(corners)}z"), id=clip)
    return outline + element("image", href=uri, preserveAspectRatio="none", clip_path=f"url(#{clip})", **box)


def thumbnail(path: Path, face: Face, corners: Sequence[complex], among: int) -> str:
    """Return a data URI of a tile's picture, small enough for a page that has `among` pictures in all.

    `corners` are those of the tile's outline, and give its proportions. Raises as `opened_image` does.
    """
    side = min(max(math.isqrt(_PAGE_PIXELS // (among * len(face.halves))), _LEAST_SIDE), _MOST_SIDE)
    _, size = bounds(corners)
    version = (path.stat().st_mtime_ns, path.stat().st_size) if os.path.isfile(path) else None
    return _thumbnail(path, version, face, (round(side * size.real / size.imag), side))


@lru_cache(maxsize=MAX_DESIGNS)
def _thumbnail(path: Path, _version: object, face: Face, size: tuple[int, int]) -> str:
    """Return a data URI, from a cache, since the studio draws the same pictures again and again.

    `_version` changes with the file, so that a redrawn picture is read afresh.
    """
    return data_uri(fitted(path, face, size)[0], "webp", quality=_THUMBNAIL_QUALITY)

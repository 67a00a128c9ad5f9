"""The designer's own pictures of tiles: the column that names their files, and opening those."""

import io
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError, Notice, quoted
from ..formulas.parser import formula_name
from ..limits import MAX_DESIGNS, MAX_FILE_BYTES, MAX_IMAGE_PIXELS
from .deck import Deck, Row

if TYPE_CHECKING:
    from PIL.Image import Image

_HEADING = re.compile(r"(tile_?|card_?)?(image|picture|img)s?(_?(file|path)s?(_?name)?)?")
_FILE_NAME = re.compile(r"\.[a-z]{3,4}$", re.IGNORECASE)
_TOO_LARGE = (
    f"is past the limit of {MAX_IMAGE_PIXELS // 10**6} million pixels or {MAX_FILE_BYTES // 2**20} MB. "
    "Save a smaller copy: 1,000 pixels across is plenty."
)
_TOO_MUCH_METADATA = (
    f"is past the limit of {MAX_FILE_BYTES // 2**20} MB of metadata. Export a copy without its metadata."
)


def image_heading(deck: Deck) -> str:
    """Return the heading of the column of pictures, or an empty text if there is none.

    Some cell of it must be a file's name, since such a column may only describe the art. Of several, one that
    is headed just image wins, and else the first.
    """
    cells = dict.fromkeys(cell for row in deck.rows for cell in row.extra if _FILE_NAME.search(cell[1]))
    headings = [heading for heading, _ in cells if _HEADING.fullmatch(formula_name(heading))]
    return min(headings, key=lambda heading: formula_name(heading) != "image", default="")


def with_images(deck: Deck, folder: Path) -> Deck:
    """Return the deck with each row's `image`, which its list names from `folder`. No file is opened."""
    if not (heading := image_heading(deck)):
        return deck

    def located(row: Row) -> Row:
        # Windows copies a path with quotes and backslashes. A dash means no picture.
        cell = dict(row.extra).get(heading, "").strip().strip('"').replace("\\", "/")
        return replace(row, image=Path(os.path.abspath(folder / cell))) if cell.strip("-_") else row

    return replace(deck, rows=tuple(map(located, deck.rows)))


@contextmanager
def opened_image(path: Path) -> Iterator["Image"]:
    """Open a PNG or JPEG for the length of the context.

    If opening or decoding it fails, raise an InputError with the words that follow the picture's name.
    """
    from PIL import Image, PngImagePlugin

    if not os.path.isfile(path):
        raise InputError("is not there. Give its place from the deck list's folder, as in art/bend.png.")
    warnings.filterwarnings("ignore", module=r"PIL\.")  # They are of odd metadata, or sizes that we refuse.
    # Pillow allows 1 MB, which a colour profile or a drawing program's editing history often passes.
    PngImagePlugin.MAX_TEXT_CHUNK = MAX_FILE_BYTES
    try:
        with Image.open(path, formats=("PNG", "JPEG")) as image:
            if image.width * image.height > MAX_IMAGE_PIXELS or path.stat().st_size > MAX_FILE_BYTES:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except PermissionError:
        raise InputError("cannot be read. See that you may open it.") from None
    except (OSError, SyntaxError, ValueError) as error:
        if "MAX_TEXT" in str(error):  # Pillow has no exception of its own for these limits.
            raise InputError(_TOO_MUCH_METADATA) from None
        raise InputError("is damaged, or is no PNG or JPEG. Save it again as one of those.") from None


def in_srgb(image: "Image") -> "Image":
    """Return the picture in sRGB, which pages and PDFs assume: as RGB, or RGBA if it has transparency.

    A colour profile that is damaged, or made for other channels, is passed over, as browsers do.
    """
    from PIL import ImageCms

    profile = image.info.pop("icc_profile", None)
    if image.mode.startswith("I"):  # This is 16 bits of grey, and 65,535 / 257 is 255.
        image = image.convert("I").point(lambda grey: grey / 257).convert("L")
    channels = {"CMYK": "CMYK", "L": "L", "LA": "L", "1": "L"}.get(image.mode, "RGB")
    alpha = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
    if profile:
        with suppress(ImageCms.PyCMSError):
            transform = ImageCms.buildTransform(
                io.BytesIO(profile), ImageCms.createProfile("sRGB"), channels, "RGB"
            )
            image = transform.apply(image.convert(channels))
    if image.mode != "RGB":
        image = image.convert("RGB")
    if alpha:
        image.putalpha(alpha)
    return image


def image_fault(deck: Deck, row: Row, error: InputError) -> str:
    """Return the message of an error from `opened_image`, with the row that names the picture."""
    place = ", ".join(filter(None, (deck.source, row.place)))
    return f"{place}: the picture of {quoted(row.name)}, {row.image}, {error}"


def image_faults(deck: Deck) -> Iterator[str]:
    """Yield a message for each row whose picture cannot be shown, as far as a quick look tells."""
    return (image_fault(deck, row, error) for row, error in _image_errors(deck))


def image_notices(deck: Deck) -> list[Notice]:
    """Return a note for each picture that cannot be shown."""
    faults = {image_fault(deck, row, error): row for row, error in _image_errors(deck)}
    return [
        Notice("bad-picture", f"{fault} Our drawing stands in.", warning=False, rows=(row.name,))
        for fault, row in faults.items()
    ]


def _image_errors(deck: Deck) -> Iterator[tuple[Row, InputError]]:
    """Yield each row whose picture cannot be shown, with the reason."""
    for row in deck.rows:
        if not row.image:
            continue
        stat = row.image.stat() if os.path.isfile(row.image) else None
        version = stat and (stat.st_ctime_ns, stat.st_mtime_ns, stat.st_size)
        if error := _error_of(row.image, version):
            yield row, error


@lru_cache(maxsize=MAX_DESIGNS)
def _error_of(path: Path, _version: object) -> InputError | None:
    """Return why a picture cannot be shown, or None if it can.

    The answer is cached while the file's `_version` stays the same, since the studio asks after every edit.
    """
    try:
        with opened_image(path) as image:
            if image.format == "PNG":
                image.verify()
            else:  # A JPEG has no checksums, but decodes quickly at its smallest.
                image.draft(None, (1, 1))
                image.load()
    except InputError as error:
        return error
    return None

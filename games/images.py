"""The designer's own pictures of tiles: the column that names their files, and opening those."""

import os
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from .deck import Deck, Row
from .errors import InputError, Notice, quoted
from .limits import MAX_DESIGNS, MAX_FILE_BYTES, MAX_IMAGE_PIXELS
from .symbols import formula_name

if TYPE_CHECKING:
    from PIL.Image import Image

_HEADING = re.compile(r"(tile_?|card_?)?(image|picture|img)s?(_?(file|path)s?(_?name)?)?")
_FILE_NAME = re.compile(r"\.[a-z]{3,4}$", re.IGNORECASE)
_TOO_LARGE = (
    f"is past the limit of {MAX_IMAGE_PIXELS // 10**6} million pixels or {MAX_FILE_BYTES // 2**20} MB. "
    "Save a smaller copy: 1,000 pixels across is plenty."
)


def image_heading(deck: Deck) -> str:
    """That of the column of pictures, if any. One that only describes them names no file."""
    cells = dict.fromkeys(cell for row in deck.rows for cell in row.extra if _FILE_NAME.search(cell[1]))
    headings = [heading for heading, _ in cells if _HEADING.fullmatch(formula_name(heading))]
    return min(headings, key=lambda heading: formula_name(heading) != "image", default="")


def with_images(deck: Deck, folder: Path) -> Deck:
    """The deck with each row's `image`, which its list names from `folder`. No file is opened."""
    if not (heading := image_heading(deck)):
        return deck

    def located(row: Row) -> Row:
        cell = dict(row.extra).get(heading, "").strip().strip('"').replace("\\", "/")
        return replace(row, image=Path(os.path.abspath(folder / cell))) if cell.strip("-_") else row

    return replace(deck, rows=tuple(map(located, deck.rows)))


@contextmanager
def opened_image(path: Path) -> Iterator["Image"]:
    """Raises InputError, with the words that follow the picture's name, if it or decoding it fails."""
    from PIL import Image

    if not os.path.isfile(path):
        raise InputError("is not there. Give its place from the deck list's folder, as in art/bend.png.")
    warnings.filterwarnings("ignore", module=r"PIL\.")  # of odd metadata, and of sizes that we refuse
    try:
        with Image.open(path, formats=("PNG", "JPEG")) as image:
            if image.width * image.height > MAX_IMAGE_PIXELS or path.stat().st_size > MAX_FILE_BYTES:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except PermissionError:
        raise InputError("cannot be read. See that you may open it.") from None
    except (OSError, SyntaxError, ValueError):
        raise InputError("is damaged, or is no PNG or JPEG. Save it again as one of those.") from None


def image_fault(deck: Deck, row: Row, error: InputError) -> str:
    """What `opened_image` raised, with the row that names the picture."""
    place = ", ".join(filter(None, (deck.source, row.place)))
    return f"{place}: the picture of {quoted(row.name)}, {row.image}, {error}"


def image_faults(deck: Deck) -> Iterator[str]:
    """One for each row whose picture cannot be shown, as far as a quick look tells."""
    return (image_fault(deck, row, error) for row, error in _image_errors(deck))


def image_notices(deck: Deck) -> list[Notice]:
    faults = {image_fault(deck, row, error): row for row, error in _image_errors(deck)}
    return [
        Notice("bad-picture", f"{fault} Our drawing stands in.", warning=False, rows=(row.name,))
        for fault, row in faults.items()
    ]


def _image_errors(deck: Deck) -> Iterator[tuple[Row, InputError]]:
    for row in deck.rows:
        stat = row.image.stat() if row.image and os.path.isfile(row.image) else None
        if row.image and (
            error := _error_of(row.image, stat and (stat.st_ctime_ns, stat.st_mtime_ns, stat.st_size))
        ):
            yield row, error


@lru_cache(maxsize=MAX_DESIGNS)
def _error_of(path: Path, _version: object) -> InputError | None:
    """Cached while the file stays the same, since the studio asks after every edit."""
    try:
        with opened_image(path) as image:
            if image.format == "PNG":
                image.verify()
            else:  # a JPEG has no checksums, but decodes quickly at its smallest
                image.draft(None, (1, 1))
                image.load()
    except InputError as error:
        return error
    return None

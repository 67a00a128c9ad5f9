"""This writes a prototype's files, and says what was written. `job.py` decides what goes into them."""

import csv
import io
import os
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...analysis.storage.files import Content, drafted
from ...analysis.storage.folder import Folder
from ...analysis.storage.ownership import OverwriteGuard, listed_in
from ...games.errors import Notice, listed
from ...games.files.writing import safe_cell
from ...games.game import Game
from ...games.tiles.deck import Row
from ..html.render import showable
from ..text.numbers import counted
from .earlier import EarlierPrint
from .job import PrintJob
from .press import Press
from .sizes import DEFAULT_PAPER, DEFAULT_TILE
from .stacks import copies_in
from .typesetting import typesetter

COUNTS = "counts.csv"


@dataclass(frozen=True)
class Prototype:
    """A prototype says what was written."""

    pdf: Path
    tiles: int  # on its pages
    boards: int  # different ones
    cards: int
    pages: int
    images: list[Path]
    counts: Path | None  # the CSV beside the images
    added: list[Row]  # to the earlier prototype, if one was given, each with as many copies
    removed: list[Row]
    notices: list[Notice]

    @property
    def pieces(self) -> list[str]:
        """Return what is on its pages besides the rule sheet, such as "48 tiles" and "1 board"."""
        others = {"board": self.boards, "card": self.cards}
        return [
            counted(self.tiles, "tile"),
            *(counted(count, noun) for noun, count in others.items() if count),
        ]

    def to_json(self) -> dict[str, Any]:
        """Return it as `print --json` shows it."""
        return {
            "pdf": str(self.pdf),
            "tiles": self.tiles,
            "boards": self.boards,
            "cards": self.cards,
            "pages": self.pages,
            "images": list(map(str, self.images)),
            "counts": str(self.counts) if self.counts else None,
            "add": [{"name": row.name, "count": row.count} for row in self.added],
            "take_out": [{"name": row.name, "count": row.count} for row in self.removed],
            "warnings": [
                {"code": notice.code, "text": notice.text, "warning": notice.warning}
                for notice in self.notices
            ],
        }


def write_prototype(
    game: Game,
    out: Path,
    *,
    tile: str = DEFAULT_TILE,
    paper: str = DEFAULT_PAPER,
    earlier: EarlierPrint | None = None,
    images: bool = False,
    pictures: bool = True,
    force: bool = False,
) -> Prototype:
    """Write the PDF into the folder `out` and, with `images`, a PNG of each design.

    Either every file is written or none is. Bad input raises InputError.

    `tile` and `paper` are sizes as the options give them. With `earlier`, only the tiles that it lacks are
    printed. Without `pictures`, the designer's are not used. `force` replaces files that we did not write.
    """
    inputs = _inputs(game, out)
    if earlier:
        inputs += _inputs(earlier.game, out)
    guard = OverwriteGuard(tuple(inputs), force)
    job = PrintJob(game if pictures else _without_pictures(game), earlier, tile, paper)
    pdf = out / ("changes.pdf" if earlier else "prototype.pdf")
    folder = Folder(out, guard)
    gallery = Folder(out / ("images-to-add" if earlier else "images"), guard)
    designs = dict(job.image_files()) if images else {}
    # Claiming a folder refuses at once any file that must not be replaced. Each file is then drafted under a
    # temporary name, and `replace` puts them all in place together, deleting any whose content is None.
    with typesetter() as setter, ExitStack() as cleanup:
        cleanup.enter_context(folder.claimed([pdf.name]))
        if images:
            cleanup.enter_context(gallery.claimed([*designs, COUNTS]))
        picture_files = {row.image for row in (*job.added, *job.removed, *job.printed_rows) if row.image}
        press = Press(job.game, job.art.palette, job.cell, setter, len(picture_files))
        document, pages, missing_letters = setter.pdf(_as_text(job.pages(press)))
        contents: dict[Path, Content] = {}
        if images:
            pngs = cleanup.enter_context(closing(press.pngs(designs.values())))
            drafts = {
                name: cleanup.enter_context(drafted(gallery.path / name, png))
                for name, png in zip(designs, pngs, strict=True)
            }
            # Our images from an earlier print are deleted, unless new ones take their names.
            contents = {path: None for path in listed_in(gallery.path) if not guard.is_input(path)}
            contents |= gallery.editable({**drafts, COUNTS: _counts_csv(designs)})
        folder.replace(contents | folder.editable({pdf.name: cleanup.enter_context(drafted(pdf, document))}))
    return Prototype(
        pdf,
        copies_in(job.added),
        len(job.boards),
        len(job.cards),
        pages,
        [gallery.path / name for name in designs],
        gallery.path / COUNTS if images else None,
        job.added if earlier else [],
        job.removed,
        [*job.notices, *press.notices(), *_font_notices(missing_letters)],
    )


def _inputs(game: Game, out: Path) -> list[Path]:
    """Return the files that must not be written over: the game's, and its pictures that lie under `out`."""
    folder = out.resolve()
    pictures = {row.image for row in game.deck.rows if row.image and os.path.isfile(row.image)}
    return [*game.files, *(path for path in pictures if folder in path.resolve().parents)]


def _without_pictures(game: Game) -> Game:
    """Return the game with none of the designer's pictures, so that our drawings stand in."""
    return replace(game, deck=game.deck.showing({}))


def _as_text(data: Any) -> Any:
    """Return JSON data with each string on one line, and with no control characters."""
    if isinstance(data, dict):
        return {key: _as_text(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_as_text, data))
    return " ".join(showable(data).split()) if isinstance(data, str) else data


def _counts_csv(designs: dict[str, Row]) -> str:
    """Return the table of each image's copies, with a byte-order mark where Excel needs one."""
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["file", "name", "count"])
    writer.writerows([name, safe_cell(row.name), row.count] for name, row in designs.items())
    text = file.getvalue()
    return text if text.isascii() else f"\ufeff{text}"


def _font_notices(missing: str) -> list[Notice]:
    """Return a warning of the letters that no font has, if any are `missing`."""
    text = (
        f"No font on this computer has {listed(missing)}, so the PDF shows boxes for them. Install one that "
        "does, such as Noto Sans for that script, and print again."
    )
    return [Notice("missing-font", text)] if missing else []

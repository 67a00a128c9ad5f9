"""This makes a game into a prototype: it decides what goes on the pages, and writes the files."""

import csv
import io
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from ... import __version__
from ...analysis.storage.files import Content, drafted
from ...analysis.storage.folder import Folder
from ...analysis.storage.ownership import OverwriteGuard, listed_in
from ...games.errors import InputError, Notice, UnplayableError, listed
from ...games.files.writing import safe_cell
from ...games.game import Game
from ...games.setup import Setup
from ...games.tiles.deck import Deck, Row, design_key
from ...games.tiles.pictures import image_faults
from ..html.render import showable
from ..text.numbers import counted
from ..tiles.drawing import TileArt
from ..tiles.inks import Palette
from ..tiles.svg import standalone
from . import rule_sheet
from .earlier import EarlierPrint, picture_digests
from .press import WITHOUT_PICTURES, Press
from .sizes import DEFAULT_PAPER, DEFAULT_TILE, SheetGrid, parse_paper, parse_tile, tile_box
from .stacks import changes, merged, stacks_of
from .typesetting import typesetter

COUNTS = "counts.csv"
_MOST_FAULTS = 10  # that an error names
_LONGEST_SLUG = 40  # letters of a row's name in its file's, since Windows limits the length of a path


@dataclass(frozen=True)
class Prototype:
    """A prototype says what was written."""

    pdf: Path
    tiles: int  # on its pages
    pages: int
    images: list[Path]
    counts: Path | None  # the CSV beside the images
    added: list[Row]  # to the earlier prototype, if one was given, each with as many copies
    removed: list[Row]
    notices: list[Notice]

    def to_json(self) -> dict[str, Any]:
        """Return it as `print --json` shows it."""
        return {
            "pdf": str(self.pdf),
            "tiles": self.tiles,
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
    """Write the PDF into the folder `out`, and any PNG `images`: all or none. Bad input raises InputError.

    `tile` and `paper` are sizes as the options give them. With `earlier`, only the tiles that it lacks are
    printed. Without `pictures`, the designer's are not used. `force` replaces files that we did not write.
    """
    inputs = _inputs(game, out)
    if earlier:
        inputs += _inputs(earlier.game, out)
    guard = OverwriteGuard(tuple(inputs), force)
    job = _PrintJob(game if pictures else _without_pictures(game), earlier, tile, paper)
    pdf = out / ("changes.pdf" if earlier else "prototype.pdf")
    folder = Folder(out, guard)
    gallery = Folder(out / ("images-to-add" if earlier else "images"), guard)
    designs = dict(job.image_files()) if images else {}
    with typesetter() as setter, ExitStack() as cleanup:
        cleanup.enter_context(folder.claimed([pdf.name]))
        if images:
            cleanup.enter_context(gallery.claimed([*designs, COUNTS]))
        picture_files = {row.image for row in (*job.added, *job.removed) if row.image}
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
        _copies(job.added),
        pages,
        [gallery.path / name for name in designs],
        gallery.path / COUNTS if images else None,
        job.added if earlier else [],
        job.removed,
        [*job.notices, *press.notices(), *_font_notices(missing_letters)],
    )


class _PrintJob:
    """A print job checks all the input as it is made, so that nothing is written in vain."""

    def __init__(self, game: Game, earlier: EarlierPrint | None, tile: str, paper: str) -> None:
        self.game = game
        self.earlier = earlier
        shape = game.deck.shape
        self.cell = parse_tile(tile, shape)
        self.grid = SheetGrid.of(parse_paper(paper), tile_box(self.cell, shape))
        self.setups, self.notices = _setups(game)
        self.stacks = stacks_of(game)  # the whole game's
        self.added = self.stacks  # those to print
        _refuse_bad_pictures(replace(game.deck, rows=tuple(self.stacks)))
        self.removed: list[Row] = []  # those to take out of the earlier prototype
        self.art = TileArt.of_game(game)
        self.earlier_palette = self.art.palette
        turns = [game.rules_for(players).rotations for players in game.rules.players]
        self.rotations = min(*turns, 2 if self.cell.is_oblong else shape.sides)  # that leave a tile the same
        self.remarks = []  # for the first page too
        if self.cell.is_oblong and max(turns) > 2:
            text = (
                f"The rules let a tile be turned sideways, but cards of {self.cell} then do not line up: "
                "their routes meet only when all lie upright or upside down."
            )
            self.remarks.append(text)
            mend = "Print squares, or measure and print the game with --set rotations=2."
            self.notices.append(Notice("oblong-turns", f"{text} {mend}"))
        if earlier:
            self._follow(earlier)

    def _follow(self, earlier: EarlierPrint) -> None:
        """Keep only the tiles that differ from the earlier print's, and draw them to match it."""
        old = earlier.game.deck.shape
        new = self.game.deck.shape
        if old != new:
            raise InputError(
                f"--changes-from: {earlier.game.name} has {old.plural}, and {self.game.name} has "
                f"{new.plural}, so no tile can be kept. Leave the option out."
            )
        # Without a record, a game that is printed with our drawings is taken to have been so before.
        printed = earlier.pictures if earlier.is_recorded or self.game.deck.images else None
        removed, self.added = changes(stacks_of(earlier.game), self.stacks, self.rotations, printed)
        # A picture that has since been redrawn would show the new tile as the one to take out.
        unchanged = dict(picture_digests(removed).items() & printed.items()) if printed else {}
        self.removed = [row if row.image in unchanged else replace(row, image=None) for row in removed]
        self.earlier_palette = earlier.palette()
        if kept := self.art.palette.follow(self.earlier_palette):
            text = (
                f"So that the new tiles match the old, {listed(kept)} are not drawn as in a whole print of "
                f"{self.game.name}."
            )
            if not earlier.is_recorded:
                text += " Tiles from a later --changes-from this version may not match these."
            self.notices.append(Notice("earlier-look", text, warning=False))

    def image_files(self) -> Iterator[tuple[str, Row]]:
        """Yield a file's name and a row for each design, and for each further picture of one."""
        designs = merged(self.added, lambda row: (design_key(row, self.rotations), row.image))
        digits = max(len(str(len(designs))), 2)  # so that the files sort in the deck's order
        for number, row in enumerate(designs, 1):
            slug = re.sub(r"[\W_]+", "-", row.name.lower())[:_LONGEST_SLUG].strip("-")
            yield f"{number:0{digits}}-{slug or 'tile'}.png", row

    def pages(self, press: Press) -> dict[str, Any]:
        """Return the data that pages.typ makes the pages from."""

        def listing(rows: Sequence[Row], palette: Palette | None = None) -> list[dict[str, Any]]:
            return [{"name": row.name, "count": row.count, "face": press.face(row, palette)} for row in rows]

        press.prepare([*self.removed, *self.added])
        removed = listing(self.removed, self.earlier_palette)
        game = self.game
        tiles = _copies(self.stacks)
        start = self.game.deck.start
        is_drawn = not all(row.image for row in self.stacks)
        remarks = list(self.remarks)
        if press.shows_top and is_drawn:
            remarks.append("The small arrow on each tile points to its top.")
        key = self.art.key() if is_drawn else ()
        return {
            "title": game.title or game.name,
            "facts": f"Prototype · {rule_sheet.players_in_words(game.rules.players)}",
            "version": __version__,
            "pieces": list(rule_sheet.pieces(game, self.setups, tiles, self.cell)),
            "start": press.face(start) if start else None,
            "rules": list(rule_sheet.rule_sections(game)),
            "remarks": remarks,
            "glossary": list(rule_sheet.glossary(game)),
            "left_out": game.left_out,
            "key": [(press.setter.add(showable(standalone(sign))), meaning) for sign, meaning in key],
            "origin": game.origin,
            "changes": {"summary": self._summary(), "removed": removed} if self.earlier else None,
            "stacks": listing(self.added),
            **asdict(self.grid),
        }

    def _summary(self) -> str:
        """Return a sentence on how the tiles differ from the earlier prototype's."""
        if not (self.added or self.removed):
            return "The tiles are the same as in the earlier prototype."
        out, new = (counted(_copies(rows), "tile") for rows in (self.removed, self.added))
        return f"Take {out} out of the earlier prototype and add {new}, to make {_copies(self.stacks):,}."


def _inputs(game: Game, out: Path) -> list[Path]:
    """Return the files that must not be written over: the game's, and its pictures that lie under `out`."""
    folder = out.resolve()
    pictures = {row.image for row in game.deck.rows if row.image and os.path.isfile(row.image)}
    return [*game.files, *(path for path in pictures if folder in path.resolve().parents)]


def _setups(game: Game) -> tuple[list[Setup], list[Notice]]:
    """Return the game's setups and warnings. A few tiles are worth printing even if too few for a game."""
    try:
        return game.setups()
    except UnplayableError as refusal:
        return [], [Notice("unplayable", str(refusal))]


def _refuse_bad_pictures(deck: Deck) -> None:
    """Raise one error for all the pictures that cannot be printed, if there are any."""
    faults = list(dict.fromkeys(image_faults(deck)))
    if not faults:
        return
    lines = faults[:_MOST_FAULTS]
    if len(faults) > _MOST_FAULTS:
        lines.append(f"There are {len(faults) - _MOST_FAULTS:,} more.")
    raise InputError("\n".join([*lines, WITHOUT_PICTURES]))


def _without_pictures(game: Game) -> Game:
    return replace(game, deck=game.deck.showing({}))


def _copies(stacks: Sequence[Row]) -> int:
    return sum(row.count for row in stacks)


def _as_text(data: Any) -> Any:
    """Return JSON data with each string on one line, less the characters that would not show as such."""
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

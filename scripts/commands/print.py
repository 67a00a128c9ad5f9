"""This is `tilebalance print`."""

from typing import TYPE_CHECKING, Annotated

from ...games.errors import at
from ...reports.print.sizes import DEFAULT_PAPER, DEFAULT_TILE
from ..options import Force, GameArgument, GameOptions, Json, Out, default_folder, option
from ..terminal.console import show, show_json, show_notices

if TYPE_CHECKING:
    from ...games.game import Game
    from ...reports.print.prototype import Prototype


def print(
    game: GameArgument,
    changes: GameOptions,
    tile: Annotated[
        str, option("--tile", "SIZE", f"Such as 2in, or 63x88mm for oblong cards; {DEFAULT_TILE} by default.")
    ] = DEFAULT_TILE,
    paper: Annotated[str, option("--paper", "a4|letter", "A4 by default.")] = DEFAULT_PAPER,
    old: Annotated[
        str | None, option("--changes-from", "OLD", "Only what differs from this game, deck list or run.")
    ] = None,
    images: Annotated[
        bool, option("--images", None, "Also a PNG of each design, with bleed, for a print service.")
    ] = False,
    no_pictures: Annotated[
        bool, option("--no-pictures", None, "Print our drawings in place of the deck list's pictures.")
    ] = False,
    out: Out = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Make a prototype to print and cut: a PDF with the rule sheet and every tile at true size."""
    loaded = changes.load(game)
    earlier = _earlier(old, loaded) if old else None
    show_notices([*loaded.notices, *loaded.deck.notices])

    from ...reports.print.earlier import EarlierPrint
    from ...reports.print.prototype import write_prototype

    prototype = write_prototype(
        loaded,
        out or default_folder(loaded, "print"),
        tile=tile,
        paper=paper,
        earlier=EarlierPrint.of(earlier) if earlier else None,
        images=images,
        pictures=not no_pictures,
        force=force,
    )
    show_notices(prototype.notices)
    if as_json:
        show_json(prototype.to_json())
    else:
        _show(prototype, earlier is not None)


def _earlier(old: str, game: "Game") -> "Game":
    """Return the game that --changes-from names. A bare deck list takes GAME's rules, as in `compare`."""
    from ...analysis.compare.inputs import ComparedGame, Overrides, read_compared

    with at("--changes-from"):
        return read_compared(old, ComparedGame(game.name, game), Overrides()).game


def _show(prototype: "Prototype", is_change: bool) -> None:
    """Print where the prototype is and, if it `is_change`, which tiles to take out and to add."""
    from ...games.errors import listed
    from ...reports.text.numbers import counted

    if is_change:
        for heading, rows in (("Take out", prototype.removed), ("Add", prototype.added)):
            show(f"{heading}:" if rows else f"{heading}: nothing.")
            for row in rows:
                show(f"{row.count:>5} × {row.name}")
    show(f"PDF: {prototype.pdf}")
    pages = f"{listed(['The rule sheet', *prototype.pieces])}, on {counted(prototype.pages, 'page')}."
    show(f"{pages} Print at actual size (100%), not to fit the page.")
    if counts := prototype.counts:
        show(f"Images: {len(prototype.images):,} in {counts.parent}, with their copies in {counts.name}")

"""This is `tilebalance init`."""

from pathlib import Path
from typing import Annotated

import typer

from ... import __version__
from ..options import GameOptions, Json, option
from ..terminal.console import show, show_json, show_notices

# These notes say that the new files differ from what was given. Other notes can wait for `check`.
_NOTES_SHOWN = ("resized", "deck-replaced", "setting-passed-over", "no-count-column", "opening-tile-kept")


def init(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where to write; it is made if need be.")],
    changes: GameOptions,
    source: Annotated[
        str | None,
        option("--from", "GAME", "A built-in game, a game file or your own deck list to start from."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Write a commented game file and a deck list for you to edit. No file is ever overwritten."""
    from ...games.errors import Notice, UnplayableError
    from ...games.files.init import STARTER_DECK, start_game
    from ...reports.text.commands import command_line

    game = changes.load(source or str(STARTER_DECK))
    notices = [notice for notice in game.deck.notices if notice.warning or notice.code in _NOTES_SHOWN]
    try:
        game.setups()
    except UnplayableError as refusal:
        # A bad --set can be typed again at once. Any other fault is mended in the files, so they are written.
        if changes.settings:
            raise
        notices.append(Notice("unplayable", f"{refusal} Mend this in the new files before you go on."))
    game_file, deck = start_game(folder, game)
    show_notices(notices)
    if as_json:
        heading = {"format": 1, "version": __version__, "kind": "init", "partial": False}
        show_json(heading | {"game_file": str(game_file), "deck_file": str(deck)})
        return
    show(f"Wrote {game_file}: the rules. Edit it in any text editor.")
    if deck == game.files[-1]:  # the designer's own deck list is used where it lies
        show(f"It reads the tiles from {deck}, so go on editing them there.")
    else:
        show(f"Wrote {deck}: the {game.size:,} tiles. Edit them there, in any spreadsheet program.")
    if game.origin:
        show(game.origin)
    show("\nNext, see how the deck is read, and then play it:")
    for command in ("check", "run"):
        show(f"  {command_line([command, game_file.as_posix()])}", "bold")

"""This is `tilebalance check`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..options import Force, GameArgument, GameOptions, Json, PlayersOption, option
from ..terminal.console import err, show, show_json, show_notices

if TYPE_CHECKING:
    from ...games.errors import Notice
    from ...games.game import Game


def check(
    game: GameArgument,
    changes: GameOptions,
    players: PlayersOption = None,
    strict: Annotated[bool, option("--strict", None, "Exit 1 if there is a warning.")] = False,
    out: Annotated[Path | None, option("--out", "DIR", "Draw the tiles on a page in this folder.")] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Say how the deck was read and what is odd about it, without playing."""
    from ...games.checks.warnings import find_oddities
    from ...games.errors import Notice, UnplayableError, plural
    from ..terminal.deck import deck_summary, show_deck, show_rows

    loaded = changes.load(game)
    try:
        setups, skipped = loaded.setups(players)
    except UnplayableError as refusal:  # too few tiles or colours may come of how the list was read
        if not as_json:
            show_rows(loaded.deck)
        show_notices(loaded.deck.notices)
        if out:
            drawn = _draw(loaded, [*find_oddities(loaded), Notice("unplayable", str(refusal))], out, force)
            show(f"Tiles drawn: {drawn}", console=err)
        raise
    notices = [*find_oddities(loaded), *skipped]
    if loaded.require:
        from ...analysis.figures import conditions  # it brings in NumPy, which other games are spared

        notices += conditions.always_met(conditions.requirements(loaded, setups))
    if loaded.bot != "random":  # the default needs no check, and is spared the slow import
        from ...analysis.simulation.plan import Plan

        Plan().for_game(loaded)  # this refuses a bot that does not exist
    warnings = sum(notice.warning for notice in notices)
    page = _draw(loaded, notices, out, force) if out else None
    if as_json:
        show_notices(notices)
        show_json(deck_summary(loaded, setups, notices))
    else:
        show_deck(loaded, setups)
        # Warnings come last, next to their count.
        show_notices(sorted(notices, key=lambda notice: notice.warning))
        show(f"{warnings or 'No'} {plural('warning', warnings)}.", "yellow" if warnings else "green")
        show(f"Tiles drawn: {page}" if page else "To see the tiles drawn, add --out FOLDER.")
    raise typer.Exit(1 if strict and warnings else 0)


def _draw(game: "Game", notices: list["Notice"], out: Path, force: bool) -> Path:
    """Write the page of the tiles into the folder `out`, and return its path."""
    from ...analysis.storage.folder import REPORT, SUMMARY, Folder
    from ...analysis.storage.ownership import OverwriteGuard
    from ...reports.check.page import deck_page

    name = "deck.html" if os.path.exists(out / SUMMARY) else REPORT  # spare a run's report
    with Folder(out, OverwriteGuard(game.files, force)).claimed([name]) as folder:
        folder.write({name: deck_page(game, notices)})
    return out / name

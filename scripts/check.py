"""`tilebalance check`."""

from typing import Annotated

import typer

from .console import show, show_json, show_notices
from .options import GameArgument, GameOptions, Json, Players, option


def check(
    game: GameArgument,
    changes: GameOptions,
    players: Players = None,
    strict: Annotated[bool, option("--strict", None, "Exit 1 if there is a warning.")] = False,
    as_json: Json = False,
) -> None:
    """Say how the deck was read and what is odd about it, without playing."""
    from ..games.oddities import find_oddities
    from .deck_view import deck_summary, show_deck

    loaded = changes.load(game)
    setups, skipped = loaded.setups(players)
    notices = [*find_oddities(loaded), *skipped]
    warnings = sum(notice.warning for notice in notices)
    if as_json:
        show_notices(notices)
        show_json(deck_summary(loaded, setups, notices))
    else:
        show_deck(loaded, setups)
        show_notices(sorted(notices, key=lambda notice: notice.warning))
        show(f"{warnings or 'No'} warning{'s' * (warnings != 1)}.", "yellow" if warnings else "green")
    raise typer.Exit(1 if strict and warnings else 0)

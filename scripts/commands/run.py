"""`tilebalance run`."""

from pathlib import Path
from typing import Annotated

import typer

from ..options import GameArgument, GameOptions, PlanOptions, SessionOptions, option


def run(
    game: GameArgument,
    changes: GameOptions,
    playing: PlanOptions,
    options: SessionOptions,
    check_bots: Annotated[
        str | None,
        option("--check-bots", "NAME,...|all", "Repeat the figures under these bots, and compare."),
    ] = None,
    save_games: Annotated[
        Path | None, option("--save-games", "FILE", "Write a row for each game to a .csv or .parquet file.")
    ] = None,
    watch: Annotated[
        bool, option("--watch", None, "Run again whenever the deck list or game file is saved.")
    ] = False,
) -> None:
    """Play many games, and say how fair and long they are and how often they jam."""
    loaded = changes.load(game)

    from .run_request import RunDisplay, RunRequest

    request = RunRequest(playing, options, check_bots, save_games)
    if watch:
        from .watch import Watch

        Watch(lambda: changes.load(game), request).forever()
    raise typer.Exit(0 if request.play(loaded, RunDisplay()).met else 1)

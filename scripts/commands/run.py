"""This is `tilebalance run`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..options import GameArgument, GameOptions, PlayOptions, Require, SessionOptions, option
from ..terminal.console import err, show

if TYPE_CHECKING:
    from ...analysis.run.result import Result
    from ...games.game import Game


def run(
    game: GameArgument,
    changes: GameOptions,
    playing: PlayOptions,
    options: SessionOptions,
    require: Require = None,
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

    from ...analysis.run.study import RunStudy
    from ..session import Display, Session

    def play(game: "Game", options: SessionOptions, display: Display) -> "Result":
        """Conduct one run. With --watch this is called for each version of the game."""
        session = Session("run", [game], options, playing.plan(require))
        if save_games:
            session.spare_own_files(save_games, "--save-games")
        study = RunStudy(
            game, session.plan, check_bots or (), not options.no_report, save_games, options.force
        )
        if save_games and options.resume:
            show("Note: --save-games needs every game, so the saved ones are played again.", "", err)
        return session.conduct(study, display)

    if watch:
        from .watch import Watch

        Watch(lambda: changes.load(game), play, options).forever()
    raise typer.Exit(0 if play(loaded, options, Display()).met else 1)

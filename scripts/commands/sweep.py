"""This is `tilebalance sweep`."""

import typer

from ..options import GameArgument, GameOptions, PlayOptions, Require, SessionOptions, Varied


def sweep(
    game: GameArgument,
    changes: GameOptions,
    playing: PlayOptions,
    options: SessionOptions,
    require: Require = None,
    vary: Varied = None,
) -> None:
    """Play a grid of rules, parameters, counts or deck sizes, and show how the figures move."""
    loaded = changes.load(game)

    from ...analysis.sweep.study import SweepStudy
    from ..session import Session

    session = Session("sweep", [loaded], options, playing.plan(require))
    raise typer.Exit(0 if session.conduct(SweepStudy(loaded, session.plan, vary or ())).met else 1)

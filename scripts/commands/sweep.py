"""`tilebalance sweep`."""

import typer

from ..options import GameArgument, GameOptions, PlanOptions, SessionOptions, Varied
from ..terminal.console import show_notices


def sweep(
    game: GameArgument,
    changes: GameOptions,
    playing: PlanOptions,
    options: SessionOptions,
    vary: Varied = None,
) -> None:
    """Play a grid of rules, parameters, counts or deck sizes, and show how the figures move."""
    loaded = changes.load(game)

    from ...analysis.sweep.study import Sweeper
    from ...reports.sweep.text import sweep_table
    from ..session import Session
    from ..terminal.study import finish

    here = Session("sweep", [loaded], options, playing.plan())
    planned = Sweeper(loaded, vary or (), here.plan)
    show_notices(planned.notices)
    with here.playing() as runner:
        found = planned.play(runner)
        if found.has_answer:
            finish(here, found, *sweep_table(found))
    raise typer.Exit(0 if found.met else 1)

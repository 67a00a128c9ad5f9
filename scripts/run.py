"""`tilebalance run`."""

from pathlib import Path
from typing import Annotated

import typer

from .console import show, show_notices
from .options import GameArgument, GameOptions, PlanOptions, SessionOptions, option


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
) -> None:
    """Play many games, and say how fair and long they are and how often they jam."""
    loaded = changes.load(game)

    from ..analysis import tables
    from ..analysis.running import Run
    from .session import session

    planned = Run(loaded, playing.plan(), check_bots or (), quick_check=not options.no_report)
    show_notices(planned.notices)
    bots = tables.bots_label([str(bot) for bot in planned.jobs[0].bots])
    with session("run", [loaded], options, seed=playing.seed, bot=bots) as here:
        result = planned.play(here.runner, save_games)
        if result.results:
            table = tables.csv_text(tables.summary([*result.results, *result.bot_checks]))
            here.finish(result.to_json(), table, lambda: "", lambda: show(table))
    raise typer.Exit(0 if result.met else 1)

"""This is `tilebalance tune`."""

from typing import Annotated

import typer
from typer.models import OptionInfo

from ..options import GameArgument, GameOptions, PlayOptions, Require, SessionOptions, Targets, Varied, option


def limit_option(name: str, metavar: str, help: str) -> OptionInfo:
    """Return an option that limits what a search may change."""
    return option(name, metavar, help, "What may change")


Bounds = Annotated[
    list[str] | None, limit_option("--bounds", "PATTERN=1..6", "The fewest and most copies of these rows.")
]
Equal = Annotated[list[str] | None, limit_option("--equal", "PATTERN", "Rows that have one count.")]
Alike = Annotated[
    list[str] | None,
    limit_option("--alike", "red,blue,...", "Rows whose names differ only in these words have one count."),
]


def tune(
    game: GameArgument,
    changes: GameOptions,
    playing: PlayOptions,
    options: SessionOptions,
    require: Require = None,
    target: Targets = None,
    budget: Annotated[
        str, option("--budget", "20s|2M", "A time (30s by default), or games for a repeatable search.")
    ] = "30s",
    vary: Varied = None,
    lock: Annotated[
        list[str] | None, limit_option("--lock", "PATTERN", "Rows that keep their counts.")
    ] = None,
    bounds: Bounds = None,
    equal: Equal = None,
    alike: Alike = None,
) -> None:
    """Find the deck nearest to yours that meets your targets. --games is for confirming it."""
    loaded = changes.load(game)

    from ...analysis.search.limits import Limits
    from ...analysis.tune.study import TuneStudy
    from ..session import Session

    limits = Limits(lock or (), bounds or (), equal or (), alike or ())
    session = Session("tune", [loaded], options, playing.plan(require))
    tuning = session.conduct(TuneStudy(loaded, session.plan, target or (), budget, vary or (), limits))
    raise typer.Exit(0 if tuning.met else 1)

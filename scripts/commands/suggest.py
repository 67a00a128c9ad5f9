"""This is `tilebalance suggest`."""

from typing import Annotated

import typer

from ..options import GameArgument, GameOptions, PlayOptions, Require, SessionOptions, Targets, Varied, option
from .tune import Alike, Bounds, Equal, limit_option


def suggest(
    game: GameArgument,
    changes: GameOptions,
    playing: PlayOptions,
    options: SessionOptions,
    target: Targets = None,
    require: Require = None,
    budget: Annotated[
        str | None, option("--budget", "75s|5M", "A time (75s or more by default), or games, which repeats.")
    ] = None,
    lock: Annotated[
        list[str] | None,
        limit_option("--lock", "RULE|PATTERN", "Rules, parameters, size or rows that must stay."),
    ] = None,
    bounds: Bounds = None,
    equal: Equal = None,
    alike: Alike = None,
    vary: Varied = None,
) -> None:
    """Find the smallest changes of rules and tiles that mend a game, for weak and skilled players alike.

    It aims at the game's require and any --target, or else at fair seats and colours and rare early jams.
    --games is for confirming each proposal.
    """
    loaded = changes.load(game)

    from ...analysis.search.limits import Limits
    from ...analysis.suggest.study import SuggestStudy
    from ..session import Session

    limits = Limits(lock or (), bounds or (), equal or (), alike or ())
    session = Session("suggest", [loaded], options, playing.plan(require))
    study = SuggestStudy(loaded, session.plan, target or (), budget, limits, vary or ())
    suggestions = session.conduct(study)
    raise typer.Exit(0 if suggestions.met else 1)

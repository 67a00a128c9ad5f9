"""`tilebalance compare`."""

from pathlib import Path
from typing import Annotated

import typer

from ...games.errors import InputError
from ..options import GameOptions, PlanOptions, SessionOptions
from ..terminal.console import show_notices


def compare(
    compared: Annotated[
        list[str],
        typer.Argument(
            metavar="GAME GAME...",
            help="Games, deck lists or saved runs' folders. A later deck list takes the first's rules.",
        ),
    ],
    changes: GameOptions,
    playing: PlanOptions,
    options: SessionOptions,
) -> None:
    """Say what differs between decks, rule sets or saved runs, and what that does to each figure."""
    from ...analysis.compare.inputs import Overrides
    from ...analysis.compare.study import Comparer
    from ...games.settings import parse_settings
    from ..session import Session
    from ..terminal.study import finish

    overrides = Overrides(changes.deck, parse_settings(changes.settings or []), changes.reading)
    planned = Comparer(compared, playing.plan(), overrides)
    games = [entry.game for entry in planned.entries]
    here = Session("compare", games, options, playing.plan())
    out, plan = here.folder.path, here.plan
    if plan != playing.plan():  # the folder is named for a game that only planning could read
        planned = Comparer(compared, plan, overrides)
    for entry in (entry for entry in planned.entries if entry.saved):
        if out.resolve() / "summary.json" in (
            Path(entry.label).resolve(),
            Path(entry.label).resolve() / "summary.json",
        ):
            raise InputError(f"--out {out} would replace the saved run that is being compared. Give another.")
    show_notices(planned.notices)
    with here.playing() as runner:
        found = planned.play(runner, [*compared, *changes.options()])
        show_notices(found.warnings[len(planned.notices) :])
        finish(here, found)
    raise typer.Exit(0 if found.met else 1)

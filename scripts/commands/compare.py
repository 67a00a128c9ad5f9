"""This is `tilebalance compare`."""

from pathlib import Path
from typing import Annotated

import typer

from ...games.errors import InputError
from ..options import GameOptions, PlayOptions, Require, SessionOptions


def compare(
    compared: Annotated[
        list[str],
        typer.Argument(
            metavar="GAME GAME...",
            help="Games, deck lists or saved runs' folders. A later deck list takes the first's rules.",
        ),
    ],
    changes: GameOptions,
    playing: PlayOptions,
    options: SessionOptions,
    require: Require = None,
) -> None:
    """Say what differs between decks, rule sets or saved runs, and what that does to each figure."""
    from ...analysis.compare.inputs import Overrides
    from ...analysis.compare.study import CompareStudy
    from ...games.rules.settings import parse_settings
    from ..session import Session

    overrides = Overrides(changes.deck, parse_settings(changes.settings or []), changes.reading)
    typed = [*compared, *changes.options()]
    study = CompareStudy(compared, playing.plan(require), overrides, typed)
    session = Session("compare", [entry.game for entry in study.entries], options, playing.plan(require))
    # --resume may have changed the plan. The session could not come first, since it needs the games, which
    # the study reads.
    if session.plan != playing.plan(require):
        study = CompareStudy(compared, session.plan, overrides, typed)
    out = session.folder.path
    saved_runs = {Path(entry.label).resolve() for entry in study.entries if entry.saved}
    if saved_runs & {out.resolve(), out.resolve() / "summary.json"}:
        raise InputError(f"--out {out} would replace the saved run that is being compared. Give another.")
    raise typer.Exit(0 if session.conduct(study).met else 1)

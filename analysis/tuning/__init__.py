"""`tune`: the deck nearest to the designer's that meets their targets."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..findings.tuning import Tuning
from ..grid import Vary
from ..plan import GameOrName, Plan, Players, as_game, as_list
from ..runner import Runner
from ..storage.folder import Folder
from ..storage.ownership import Guard
from .limits import Limits
from .tuner import Tuner


def tune(
    game: GameOrName,
    targets: str | Sequence[str] = (),
    *,
    budget: int | str = "30s",
    vary: Vary = (),
    lock: str | Sequence[str] = (),
    bounds: str | Sequence[str] = (),
    equal: str | Sequence[str] = (),
    alike: str | Sequence[str] = (),
    out: str | os.PathLike[str] | None = None,
    players: Players = None,
    games: int | str | None = None,
    seed: int = 1,
    bots: str | Sequence[str] = "random",
    precision: float | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    force: bool = False,
) -> Tuning:
    """Search for the nearest deck that meets the targets, as `tilebalance tune` does.

    With `out`, a folder, the new deck list is written there. Otherwise nothing is written.
    """
    limits = Limits(*map(as_list, (lock, bounds, equal, alike)))
    tuner = Tuner(
        as_game(game), Plan(players, games, precision, seed, bots), as_list(targets), budget, vary, limits
    )
    with Runner(threads, scheduler) as runner:
        if out is None:
            return tuner.play(runner)
        folder = Folder(Path(out), Guard(tuner.game.files, force))
        with folder.claimed(tuner.file_names(folder)):
            found = tuner.play(runner, folder)
            folder.replace(folder.editable(tuner.deck_lists(found)))
            return found

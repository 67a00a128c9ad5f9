"""`run --watch`: run again whenever one of the game's files is saved."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NoReturn

from ..analysis.bots import slowness
from ..analysis.figures import Figures
from ..analysis.result import Result
from ..analysis.runner import Runner
from ..analysis.running import Run
from ..games.errors import InputError, listed
from ..games.game import Game
from ..games.loading import BUILTIN_FOLDER
from ..reports.movement import edits, moves
from ..reports.verdicts import games_played
from .console import err, show
from .progress import ProgressBar
from .run_request import RunRequest
from .run_view import show_figures, show_run, show_table

_LOOK_EVERY = 0.15  # seconds; a file must also stay unchanged for this long to count as saved
_RETRY_EVERY = 1.0  # seconds, while broken: the mend may be in a file that we have never read
_QUICK_TILES = 2_000_000  # of random play, for a first look in about half a second


class _SavedAgainError(Exception):
    """The games under way are of a game that is no more."""


class _Files:
    """Tells when files change. Editors often save by replacing a file, so this goes by path."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.paths = paths
        self._seen = self._stamps()

    @property
    def changed(self) -> bool:
        return self._stamps() != self._seen

    def wait(self, at_most: float) -> None:
        """Until they have changed and come to rest."""
        deadline = time.monotonic() + at_most
        while not self.changed and time.monotonic() < deadline:
            time.sleep(_LOOK_EVERY)
        while self.changed:
            self._seen = self._stamps()
            time.sleep(_LOOK_EVERY)

    def _stamps(self) -> list[tuple[int, ...]]:
        return [_stamp(path) for path in self.paths]


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        found = path.stat()
    except OSError:
        return ()
    return found.st_mtime_ns, found.st_size, found.st_ino


class _WatchingBar(ProgressBar):
    def __init__(self, files: _Files) -> None:
        super().__init__()
        self._files = files

    def advanced(self, done: float) -> None:
        if self._files.changed:
            raise _SavedAgainError
        super().advanced(done)


class Watch:
    def __init__(self, load: Callable[[], Game], request: RunRequest) -> None:
        self._load, self._request = load, request
        self._files = _Files(load().files)
        self._last: tuple[Game, Result] | None = None  # the last run that was played to its end
        self._error = ""
        self._started = False

    def forever(self) -> NoReturn:
        """Ends by Ctrl-C, or by bad input before the first games, which may be in the options."""
        if all(path.parent == BUILTIN_FOLDER for path in self._files.paths):
            raise InputError(
                "--watch needs a file of your own to watch, and this is a built-in game. "
                "Make a copy to edit with `tilebalance init my-game --from GAME`, or give --deck."
            )
        while True:
            try:
                self._run()
            except _SavedAgainError:
                self._error = ""
            except InputError as error:
                if not self._started:
                    raise
                if str(error) != self._error:
                    show(f"\nError: {error}\nThe last report is kept. Save again to go on.", "red", err)
                self._error = str(error)
            self._files.wait(_RETRY_EVERY if self._error else float("inf"))

    def _run(self) -> None:
        game = self._load()
        if game.files != self._files.paths:
            self._files = _Files(game.files)
        if self._last and self._last[0] == game:
            show("\nSaved, and the game is the same as in the last run.", "", err)
        else:
            bar = _WatchingBar(self._files)
            self._last = game, self._request.play(game, self._show, partial(self._first_look, bar), bar)
        self._error = ""
        names = listed(path.name for path in game.files if path.parent != BUILTIN_FOLDER)
        show(f"Watching {names}. Save to run again; Ctrl-C stops.", "bold", err)

    def _first_look(self, bar: ProgressBar, planned: Run, runner: Runner) -> None:
        self._started = True
        self._request = replace(self._request, options=replace(self._request.options, resume=False))
        if not self._last or self._request.options.as_json:
            return
        show(f"\nChanged: {listed(edits(self._last[0], planned.game)) or 'the game file'}.", "bold")
        if self._request.save_games:  # the run goes on from a first look, whose games the file would lack
            return
        cost = sum(job.setup.deck.tiles * slowness(job.bots) for job in planned.jobs)
        quick = [replace(job, games=min(max(_QUICK_TILES // cost, 1), job.games)) for job in planned.jobs]
        results = [found for found in runner.measure(quick, "A first look") if found]
        bar.stop()
        if results:
            show(f"A first look, from {games_played(results)}:")
            show_figures(results)
            show()
            self._show_moves(results)
            show()

    def _show(self, result: Result) -> None:
        show_run(result)
        if self._last:
            show()
            self._show_moves(result.results)

    def _show_moves(self, results: Sequence[Figures]) -> None:
        assert self._last
        found = moves(self._last[1].results, results)
        if not found:
            show("Nothing moved since the last run, beyond the noise of this many games.")
            return
        show("What moved since the last run, beyond noise (rates and gaps in points):")
        headings = ["Players", *("\n".join(label.rsplit(" ", 1)) for label in found)]
        counts = [figures.players for figures in results]
        show_table(headings, ([str(n), *(moved.get(n, ".") for moved in found.values())] for n in counts))

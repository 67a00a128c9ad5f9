"""`run --watch`: run again whenever one of the game's files is saved."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

from ...analysis.figures.conclusions import conclusions_of
from ...analysis.figures.model import Figures
from ...analysis.run.result import Result
from ...analysis.simulation.bots import slowness
from ...analysis.simulation.runner import Runner
from ...analysis.study import StudyResult
from ...games.errors import InputError, listed
from ...games.files.loading import BUILTIN_FOLDER
from ...games.game import Game
from ...reports.html.render import meanwhile
from ...reports.run.table import figures_table
from ...reports.run.watch import edits, moves
from ...reports.text.verdicts import games_played
from ..options import SessionOptions
from ..session import Display
from ..terminal.console import err, show
from ..terminal.study import show_table

Play = Callable[[Game, SessionOptions, Display], Result]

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


class _WatchedRun(Display):
    """Compares a run with the last, and gives it up as soon as a file is saved again."""

    def __init__(self, files: _Files, last: tuple[Game, Result] | None, first_look: bool) -> None:
        super().__init__()
        self._files, self._last, self._first_look = files, last, first_look
        self.has_started = False

    def starting(self, planned: Any, runner: Runner) -> None:
        self.has_started = True
        if self._last:
            show(f"\nChanged: {listed(edits(self._last[0], planned.game)) or 'the game file'}.", "bold", err)
        if not self._first_look:
            return
        cost = sum(job.setup.deck.tiles * slowness(job.bots) for job in planned.jobs)
        quick = [replace(job, games=min(max(_QUICK_TILES // cost, 1), job.games)) for job in planned.jobs]
        results = [found for found in runner.measure(quick, "A first look") if found]
        self.stop()
        if results:
            show(f"A first look, from {games_played(results)}:")
            conclusions = [
                conclusion
                for figures in results
                for conclusion in conclusions_of([figures], awaits_skill=True)
            ]
            show_table(figures_table(results, conclusions))
            self._show_moves(results)
            show()

    def advanced(self, done: float) -> None:
        self._check_files()
        super().advanced(done)

    def page(self, found: StudyResult) -> str:
        meanwhile.set(self._check_files)
        return super().page(found)

    def finished(self, found: Any) -> None:
        super().finished(found)
        self._show_moves(found.results)

    def _check_files(self) -> None:
        if self._files.changed:
            raise _SavedAgainError

    def _show_moves(self, results: Sequence[Figures]) -> None:
        if self._last and (table := moves(self._last[1].results, results)).rows:
            show("\nWhat moved since the last run, beyond noise:")
            show_table(table)
        elif self._last:
            show("\nNothing moved since the last run, beyond the noise of this many games.")


class Watch:
    def __init__(self, load: Callable[[], Game], play: Play, options: SessionOptions) -> None:
        self._load, self._play_run, self._options = load, play, options
        self._files = _Files(load().files)
        self._last: tuple[Game, Result] | None = None  # the last run that was played to its end
        self._has_started = False

    def forever(self) -> NoReturn:
        """Ends by Ctrl-C, or by bad input before the first games, which may be in the options."""
        if all(path.parent == BUILTIN_FOLDER for path in self._files.paths):
            raise InputError(
                "--watch needs a file of your own to watch, and this is a built-in game. "
                "Make a copy to edit with `tilebalance init my-game --from GAME`, or give --deck."
            )
        broken = ""  # the error last shown, while it lasts
        while True:
            try:
                with suppress(_SavedAgainError):
                    self._refresh()
                broken = ""
            except InputError as error:
                if not self._has_started:
                    raise
                if str(error) != broken:
                    show(f"\nError: {error}\nThe last report is kept. Save again to go on.", "red", err)
                broken = str(error)
            self._files.wait(_RETRY_EVERY if broken else float("inf"))

    def _refresh(self) -> None:
        game = self._load()
        if game.files != self._files.paths:
            self._files = _Files(game.files)
        if self._last and self._last[0] == game:
            show("\nSaved, and the game is the same as in the last run.", "", err)
        else:
            self._play(game)
        names = listed(path.name for path in game.files if path.parent != BUILTIN_FOLDER)
        show(f"Watching {names}. Save to run again; Ctrl-C stops.", "bold", err)

    def _play(self, game: Game) -> None:
        # Once it has started, any saved games are of the game as it was.
        options = replace(self._options, resume=False) if self._has_started else self._options
        display = _WatchedRun(self._files, self._last, self._has_started and not options.as_json)
        try:
            self._last = game, self._play_run(game, options, display)
        finally:
            self._has_started |= display.has_started

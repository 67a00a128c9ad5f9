"""This is `run --watch`, which runs again whenever one of the game's files is saved."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, NoReturn

from ...analysis.figures.conclusions import conclusions_of
from ...analysis.figures.model import Figures
from ...analysis.run.result import Result
from ...analysis.run.study import RunStudy
from ...analysis.simulation.bots import slowness
from ...analysis.simulation.jobs import Job
from ...analysis.simulation.runner import Runner
from ...analysis.study import ResultT, Study, StudyResult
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

ConductRun = Callable[[Game, SessionOptions, Display], Result]

_LOOK_EVERY = 0.15  # seconds; a file must also stay unchanged for this long to count as saved
_RETRY_EVERY = 1.0  # seconds, while broken: the mend may be in a file that we have never read
_QUICK_TILES = 2_000_000  # of random play, for a first look in about half a second


class _SavedAgainError(Exception):
    """A file has been saved again, so the run under way is out of date and is abandoned."""


class _LastRun(NamedTuple):
    """This is the last run that was played to its end."""

    game: Game
    result: Result


class _WatchedFiles:
    """This tells when files change. Editors often save by replacing a file, so it goes by path."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.paths = paths
        self._last_stamps = self._stamps()

    @property
    def changed(self) -> bool:
        """Tell whether any has changed since the last wait."""
        return self._stamps() != self._last_stamps

    def wait(self, at_most: float) -> None:
        """Wait until the files have changed and then stayed the same for a moment.

        If none changes, return after `at_most` seconds.
        """
        deadline = time.monotonic() + at_most
        while not self.changed and time.monotonic() < deadline:
            time.sleep(_LOOK_EVERY)
        while self.changed:
            self._last_stamps = self._stamps()
            time.sleep(_LOOK_EVERY)

    def _stamps(self) -> list[tuple[int, ...]]:
        """Return each file's stamp as it now is."""
        return [_stamp(path) for path in self.paths]


def _stamp(path: Path) -> tuple[int, ...]:
    """Return a value that changes when the file does, or is empty while there is none."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino


class _WatchedRun(Display):
    """This compares a run with the last, and gives it up as soon as a file is saved again."""

    def __init__(self, files: _WatchedFiles, last: _LastRun | None, first_look: bool) -> None:
        """Watch these files. With `first_look`, show the figures of a few games before the rest."""
        super().__init__()
        self._files = files
        self._last = last
        self._first_look = first_look
        self.has_started = False

    def starting(self, study: Study[ResultT], runner: Runner) -> None:
        """Say what has been edited, and show any first look."""
        assert isinstance(study, RunStudy)
        self.has_started = True
        if self._last:
            show(f"\nChanged: {listed(edits(self._last.game, study.game)) or 'the game file'}.", "bold", err)
        if self._first_look:
            self._show_first_look(study.jobs, runner)

    def advanced(self, done: float) -> None:
        """Show the progress, unless a file has been saved."""
        self._check_files()
        super().advanced(done)

    def page(self, result: StudyResult) -> str:
        """Return the report, unless a file is saved while it is drawn."""
        meanwhile.set(self._check_files)
        return super().page(result)

    def finished(self, result: StudyResult) -> None:
        """Print the result, and what has moved since the last."""
        assert isinstance(result, Result)
        super().finished(result)
        self._show_moves(result.results)

    def _check_files(self) -> None:
        """Give up the run if a file has been saved."""
        if self._files.changed:
            raise _SavedAgainError

    def _show_first_look(self, jobs: Sequence[Job], runner: Runner) -> None:
        """Play the first few games of each job and print their figures.

        They may show a fault, but call nothing fair, since the skilled bot has not played yet.
        """
        # This is the cost of one game of every job, in tiles of random play.
        tiles_a_round = sum(job.setup.deck.tiles * slowness(job.bots) for job in jobs)
        games = max(_QUICK_TILES // tiles_a_round, 1)
        quick_jobs = [replace(job, games=min(games, job.games)) for job in jobs]
        results = [figures for figures in runner.measure(quick_jobs, "A first look") if figures]
        self.stop()
        if not results:
            return
        conclusions = []
        for figures in results:
            conclusions += conclusions_of([figures], awaits_skill=True)
        show(f"A first look, from {games_played(results)}:")
        show_table(figures_table(results, conclusions))
        self._show_moves(results)
        show()

    def _show_moves(self, results: Sequence[Figures]) -> None:
        """Print the figures that differ from the last run's by more than noise, if there was one."""
        if not self._last:
            return
        table = moves(self._last.result.results, results)
        if table.rows:
            show("\nWhat moved since the last run, beyond noise:")
            show_table(table)
        else:
            show("\nNothing moved since the last run, beyond the noise of this many games.")


class Watch:
    """A watch plays a run for each saved version of a game, and outlives versions that are broken."""

    def __init__(self, load: Callable[[], Game], play: ConductRun, options: SessionOptions) -> None:
        """Watch the files of the game that `load` reads. `play` conducts one run, under `options`."""
        self._load = load
        self._play_run = play
        self._options = options
        self._files = _WatchedFiles(load().files)
        self._last: _LastRun | None = None
        self._has_started = False  # whether any run has got past the checks of its input

    def forever(self) -> NoReturn:
        """Run until Ctrl-C.

        Bad input before the first games is raised, since it may be in the options, which no save can mend.
        Later it is shown, and the watch goes on.
        """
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
        """Read the game again, and play it unless it is the same as before."""
        game = self._load()
        if game.files != self._files.paths:
            self._files = _WatchedFiles(game.files)
        if self._last and self._last.game == game:
            show("\nSaved, and the game is the same as in the last run.", "", err)
        else:
            self._play(game)
        names = listed(path.name for path in game.files if path.parent != BUILTIN_FOLDER)
        show(f"Watching {names}. Save to run again; Ctrl-C stops.", "bold", err)

    def _play(self, game: Game) -> None:
        """Play one version. Only the first may resume, since later any saved games are of an older one."""
        options = replace(self._options, resume=False) if self._has_started else self._options
        # A first look is for quick news of an edit, so the first run has none. Nor has JSON, which it would
        # spoil.
        display = _WatchedRun(self._files, self._last, self._has_started and not options.as_json)
        try:
            self._last = _LastRun(game, self._play_run(game, options, display))
        finally:
            self._has_started |= display.has_started

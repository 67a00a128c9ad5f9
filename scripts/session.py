"""A session is what every command that plays many games does round its own work.

That work is a study, such as a run or a sweep. The session claims the output folder, starts the runner that
plays the games, saves the progress for --resume, and writes the files. A run that is interrupted in a folder
that holds a finished one writes its files beside those, with ".partial" in their names.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from ..analysis.figures.model import bots_label
from ..analysis.figures.tables import csv_text
from ..analysis.simulation.checkpoint import Checkpoint, Identity
from ..analysis.simulation.plan import Plan
from ..analysis.simulation.runner import Runner
from ..analysis.storage.files import Content
from ..analysis.storage.folder import PROGRESS, REPORT, RUN_FILES, SUMMARY, TABLE, Folder, as_partial
from ..analysis.storage.ownership import OverwriteGuard
from ..analysis.study import ResultT, Study, StudyResult
from ..games.errors import InputError
from ..games.game import Game
from ..reports.studies import page_of
from .options import SessionOptions, default_folder
from .terminal.console import err, show, show_json, show_notices
from .terminal.progress import ProgressBar
from .terminal.study import show_result


class Display(ProgressBar):
    """This is what the terminal shows of a study, by stages.

    `run --watch` overrides the stages. One that raises before the files are written abandons the study, and
    leaves the old files as they were.
    """

    def starting(self, study: Study[ResultT], runner: Runner) -> None:
        """Do anything that comes before the study's games. The study reuses any that are played here."""

    def page(self, result: StudyResult) -> str:
        """Return the report's HTML."""
        return page_of(result)

    def finished(self, result: StudyResult) -> None:
        """Print the result, once its files have been written."""
        show_result(result)


class Session:
    """A session conducts one study. Making it reads any run that is to be resumed, and writes nothing."""

    def __init__(self, command: str, games: Sequence[Game], options: SessionOptions, plan: Plan) -> None:
        """Prepare a `command` on these games, whose files are never replaced. The first names the folder.

        `self.plan` is then `plan`, with whatever a resumed run had for the options that were not given.
        """
        guard = OverwriteGuard(tuple(file for game in games for file in game.files), options.force)
        self.options = options
        self.folder = Folder(options.out or default_folder(games[0], command), guard)
        bots = plan.for_game(games[0]).seats
        # The identity is what a resumed run must share with the saved one. A ladder may be resumed with more
        # bots, so its identity leaves out who sits where.
        seated = {} if command == "ladder" else {"bot": bots_label(bots)}
        identity = Identity(command, games, (bot.name for bot in bots), seed=plan.seed, **seated)
        self._checkpoint = Checkpoint(self.folder, identity, plan, options.resume)
        self.plan = self._checkpoint.plan
        self._written: Path | None = None  # the table of figures, once the files have been written

    def conduct(self, study: Study[ResultT], display: Display | None = None) -> ResultT:
        """Play the study, write its files, print its result and return that."""
        self._display = display or Display()
        study.folder = self.folder
        shown = dict.fromkeys(study.notices)
        show_notices(shown)
        with self._playing(study.file_names()) as runner, study.opened():
            self._display.starting(study, runner)
            result = study.play(runner)
            self._display.stop()
            show_notices(notice for notice in result.warnings if notice not in shown)
            # A study that was stopped before it had any answer does not replace an earlier study's files.
            was_cut_short = result.partial and not result.has_answer
            keeps_earlier = was_cut_short and (self.folder.path / SUMMARY).exists()
            if result.has_figures and not keeps_earlier:
                self._finish(study, result)
        return result

    @contextmanager
    def _playing(self, more_files: Iterable[str]) -> Iterator[Runner]:
        """Claim the folder and yield the runner. Save the progress if Ctrl-C or bad input ends the block.

        `more_files` are the names that the study writes besides the usual ones. All are checked before any
        game is played.
        """
        names = [name for name in RUN_FILES if name != REPORT or not self.options.no_report]
        names += [as_partial(Path(name)).name for name in (TABLE, SUMMARY, PROGRESS)]
        checkpoint = self._checkpoint
        with self.folder.claimed([*names, *more_files]):
            self._runner = Runner(self.options.threads, self.options.scheduler, self._display, checkpoint)
            try:
                with self._runner:
                    yield self._runner
            except KeyboardInterrupt:
                self._display.stop()
                if not self._written:
                    checkpoint.save()
                    saved = "There were no new figures to write, so any earlier ones are kept."
                else:
                    saved = f"The figures so far are in {self._written}."
                if checkpoint.has_games:
                    saved += " Add --resume to go on."
                show(f"Interrupted. {saved}", "yellow", err)
                raise
            except InputError as error:
                if checkpoint.has_new_games and not self._written:
                    # If saving fails too, the first error is the one to show.
                    with suppress(InputError):
                        checkpoint.save()
                        error.args = (f"{error} The games so far are saved: add --resume to go on.",)
                raise
            finally:
                self._display.stop()

    def spare_own_files(self, path: Path, option: str) -> None:
        """Refuse the `path` that an `option` gives if the run would write over it, in any letter case."""
        has_our_name = path.name.lower().replace(".partial.", ".") in RUN_FILES
        if has_our_name and path.parent.resolve() == self.folder.path.resolve():
            raise InputError(
                f"{option} {path}: the run writes its own {path.name.lower()} there. "
                f"Give another name, such as {path.with_stem('games')}."
            )

    def _finish(self, study: Study[ResultT], result: ResultT) -> None:
        """Write all the files and print the result. A page takes seconds, so an interrupted run gets none."""
        folder = self.folder
        runner = self._runner
        summary = result.to_json()
        report = None
        if not (self.options.no_report or runner.interrupted):
            with runner.optional():  # Ctrl-C here gives up the page, and keeps the figures
                report = self._display.page(result)

        # A file whose content is None is deleted, if we wrote it.
        contents: dict[Path, Content] = {
            folder.path / TABLE: csv_text(result.rows()),
            folder.path / SUMMARY: json.dumps(summary, allow_nan=False),
            folder.path / PROGRESS: self._checkpoint.text(),
            folder.path / REPORT: report,
        }
        table = folder.path / TABLE
        if runner.interrupted and folder.holds_finished_run():  # that run stays, with ours beside it
            contents = {as_partial(path): text for path, text in contents.items()}
            table = as_partial(table)
        elif not self._checkpoint.spares_unfinished:
            # Partial files are now out of date, unless they are those of a different run that can be resumed.
            contents |= {as_partial(path): None for path in contents}
        folder.replace(contents | study.outputs(result))
        self._written = table

        if self.options.as_json:
            show_json(summary)
        else:
            self._display.finished(result)
            show(f"\nReport: {folder.path / REPORT}" if report else f"\nFigures: {table}")

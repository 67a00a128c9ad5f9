"""What every command that plays many games does round its own work: the folder, the runner, the files."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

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
    """What the terminal shows of a study, by stages. Any stage may raise, and the old files then stay."""

    def starting(self, study: Study[Any], runner: Runner) -> None:
        """The study builds on any of its games that are played here."""

    def page(self, found: StudyResult) -> str:
        return page_of(found)

    def finished(self, found: StudyResult) -> None:
        show_result(found)


class Session:
    """Making one reads any run that is to be resumed, and writes nothing."""

    def __init__(self, command: str, games: Sequence[Game], options: SessionOptions, plan: Plan) -> None:
        guard = OverwriteGuard(tuple(file for game in games for file in game.files), options.force)
        self.options = options
        self.folder = Folder(options.out or default_folder(games[0], command), guard)
        bots = plan.for_game(games[0]).seats
        seated = {} if command == "ladder" else {"bot": bots_label(bots)}  # it may gain rungs
        identity = Identity(command, games, (bot.name for bot in bots), seed=plan.seed, **seated)
        self._checkpoint = Checkpoint(self.folder, identity, plan, options.resume)
        self.plan = self._checkpoint.plan
        self._written: Path | None = None  # the table of figures

    def conduct(self, study: Study[ResultT], display: Display | None = None) -> ResultT:
        """Play it, write its files, and print what it found."""
        self._display, study.folder = display or Display(), self.folder
        show_notices(shown := dict.fromkeys(study.notices))
        with self._playing(study.file_names()) as runner, study.opened():
            self._display.starting(study, runner)
            found = study.play(runner)
            self._display.stop()
            show_notices(notice for notice in found.warnings if notice not in shown)
            # One that was stopped before it had any answer does not replace an earlier one.
            is_idle = found.partial and not found.has_answer and (self.folder.path / SUMMARY).exists()
            if found.has_figures and not is_idle:
                self._finish(study, found)
        return found

    @contextmanager
    def _playing(self, more_files: Iterable[str]) -> Iterator[Runner]:
        """Claim the folder, and save the progress if the block does not come to its end."""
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
                if self._written:
                    saved = f"The figures so far are in {self._written}."
                saved += " Add --resume to go on." * checkpoint.has_games
                show(f"Interrupted. {saved}", "yellow", err)
                raise
            except InputError as error:
                if checkpoint.has_new_games and not self._written:
                    with suppress(InputError):
                        checkpoint.save()
                        error.args = (f"{error} The games so far are saved: add --resume to go on.",)
                raise
            finally:
                self._display.stop()

    def spare_own_files(self, path: Path, option: str) -> None:
        """Refuse a further output that would be written over. Some disks ignore letter case."""
        own = path.name.lower().replace(".partial.", ".") in RUN_FILES
        if own and path.parent.resolve() == self.folder.path.resolve():
            raise InputError(
                f"{option} {path}: the run writes its own {path.name.lower()} there. "
                f"Give another name, such as {path.with_stem('games')}."
            )

    def _finish(self, study: Study[ResultT], found: ResultT) -> None:
        """A page takes seconds to draw, so an interrupted run gets none."""
        folder, runner, report, summary = self.folder, self._runner, None, found.to_json()
        if not (self.options.no_report or runner.interrupted):
            with runner.optional():
                report = self._display.page(found)
        texts = csv_text(found.rows()), json.dumps(summary, allow_nan=False), self._checkpoint.text(), report
        contents: dict[Path, Content] = dict(zip(map(folder.path.joinpath, RUN_FILES), texts, strict=True))
        if runner.interrupted and folder.holds_finished_run():
            contents = {as_partial(path): text for path, text in contents.items()}
        elif not self._checkpoint.spares_unfinished:
            contents |= dict.fromkeys(map(as_partial, contents))
        folder.replace(contents | study.outputs(found))
        self._written = next(iter(contents))
        if self.options.as_json:
            show_json(summary)
        else:
            self._display.finished(found)
            show(f"\nReport: {folder.path / REPORT}" if report else f"\nFigures: {self._written}")

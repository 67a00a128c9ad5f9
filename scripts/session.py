"""What every command that plays many games does round its own work: the folder, the runner, the files."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ..analysis.figures.tables import bots_label
from ..analysis.simulation.bots import parse_bots
from ..analysis.simulation.checkpoint import Checkpoint, Identity
from ..analysis.simulation.plan import Plan
from ..analysis.simulation.runner import Runner
from ..analysis.storage.files import Content
from ..analysis.storage.folder import PROGRESS, REPORT, RUN_FILES, SUMMARY, TABLE, Folder, as_partial
from ..analysis.storage.games_file import GamesFile
from ..analysis.storage.ownership import Guard
from ..games.errors import InputError
from ..games.game import Game
from .options import SessionOptions
from .terminal.console import err, show, show_json
from .terminal.progress import ProgressBar


class Session:
    """Making one reads any run that is to be resumed, and writes nothing."""

    def __init__(self, command: str, games: Sequence[Game], options: SessionOptions, plan: Plan) -> None:
        slug = re.sub(r"[\W_]+", "-", games[0].name.lower()).strip("-")[:60]
        guard = Guard(tuple(file for game in games for file in game.files), options.force)
        self.options = options
        self.folder = Folder(options.out or Path("out", f"{slug or 'game'}-{command}"), guard)
        bots = parse_bots(plan.bots)
        seated = {} if command == "ladder" else {"bot": bots_label(list(map(str, bots)))}  # it may gain rungs
        identity = Identity(command, games, (bot.name for bot in bots), seed=plan.seed, **seated)
        self._checkpoint = Checkpoint(self.folder, identity, plan, options.resume)
        self.plan = self._checkpoint.plan
        self._written: Path | None = None  # the table of figures

    @contextmanager
    def playing(self, bar: ProgressBar | None = None, more_files: Iterable[str] = ()) -> Iterator[Runner]:
        """Claim the folder, and save the progress if the block does not come to its end."""
        names = [name for name in RUN_FILES if name != REPORT or not self.options.no_report]
        names += [as_partial(Path(name)).name for name in (TABLE, SUMMARY, PROGRESS)]
        self._bar, checkpoint = bar or ProgressBar(), self._checkpoint
        with self.folder.claimed([*names, *more_files]):
            self._runner = Runner(self.options.threads, self.options.scheduler, self._bar, checkpoint)
            try:
                with self._runner:
                    yield self._runner
            except KeyboardInterrupt:
                self._bar.stop()
                if not self._written:
                    checkpoint.save()
                saved = "There were no new figures to write, so any earlier ones are kept."
                if self._written:
                    saved = f"The figures so far are in {self._written}."
                show(
                    f"Interrupted. {saved}" + " Add --resume to go on." * checkpoint.has_games, "yellow", err
                )
                raise
            except InputError as error:
                if checkpoint.has_new_games and not self._written:
                    with suppress(InputError):
                        checkpoint.save()
                        error.args = (f"{error} The games so far are saved: add --resume to go on.",)
                raise
            finally:
                self._bar.stop()

    def spare_own_files(self, path: Path, option: str) -> None:
        """Refuse a further output that `finish` would write over. Some disks ignore letter case."""
        own = path.name.lower().replace(".partial.", ".") in RUN_FILES
        if own and path.parent.resolve() == self.folder.path.resolve():
            raise InputError(
                f"{option} {path}: the run writes its own {path.name.lower()} there. "
                f"Give another name, such as {path.with_stem('games')}."
            )

    def finish(
        self,
        summary: Mapping[str, Any],
        table: str,
        page: Callable[[], str],
        words: Callable[[], None],
        files: Mapping[str, str] | None = None,
        games_file: GamesFile | None = None,
    ) -> None:
        """Write the figures, the progress, the report and any editable `files`, then print JSON or `words`.

        A page takes seconds to draw, so an interrupted run gets none.
        """
        self._bar.stop()
        folder, runner, report = self.folder, self._runner, None
        if not (self.options.no_report or runner.interrupted):
            with runner.optional():
                report = page()
        texts = table, json.dumps(summary, allow_nan=False), self._checkpoint.text(), report
        contents: dict[Path, Content] = {
            folder.path / n: text for n, text in zip(RUN_FILES, texts, strict=True)
        }
        if runner.interrupted and folder.holds_finished_run():
            contents = {as_partial(path): text for path, text in contents.items()}
        elif not self._checkpoint.spares_unfinished:
            contents |= dict.fromkeys(map(as_partial, contents))
        games = games_file.closed(whole=not runner.interrupted) if games_file else {}
        folder.replace(contents | folder.editable(files or {}) | games)
        self._written = next(iter(contents))
        if self.options.as_json:
            show_json(summary)
        else:
            words()
            show(f"\nReport: {folder.path / REPORT}" if report else f"\nFigures: {self._written}")

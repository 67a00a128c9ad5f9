"""What every command that plays many games does round its own work: the folder, the runner, the files."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..analysis.checkpoint import Checkpoint, as_last_asked, identity
from ..analysis.folder import claimed, spare_inputs, write_files
from ..analysis.plan import Plan
from ..analysis.runner import Runner
from ..games.errors import InputError
from ..games.game import Game
from .console import err, show, show_json
from .options import SessionOptions
from .progress import ProgressBar

SUMMARY, TABLE, REPORT = "summary.json", "summary.csv", "report.html"


def folder_for(command: str, game: Game, options: SessionOptions) -> Path:
    slug = re.sub(r"[\W_]+", "-", game.name.lower()).strip("-")[:60]
    return options.out or Path("out", f"{slug or 'game'}-{command}")


def plan_for(command: str, game: Game, options: SessionOptions, plan: Plan) -> Plan:
    """What to play. With --resume, options that are left out mean what they did in the saved run."""
    return as_last_asked(plan, folder_for(command, game, options)) if options.resume else plan


@dataclass
class Session:
    options: SessionOptions
    folder: Path
    runner: Runner
    bar: ProgressBar
    has_written: bool = False

    def spare_own_files(self, path: Path, option: str) -> None:
        """Refuse a further output that `finish` would write over. Some disks ignore letter case."""
        if path.parent.resolve() == self.folder.resolve() and path.name.lower() in (SUMMARY, TABLE, REPORT):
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
    ) -> None:
        """Write summary.json, summary.csv, report.html and any other `files`, then print JSON or `words`.

        A page takes seconds to draw, so an interrupted run gets none. An older page would then belie the
        figures beside it, and is removed.
        """
        self.bar.stop()
        texts = {**(files or {}), SUMMARY: json.dumps(summary, allow_nan=False), TABLE: table}
        if not (self.options.no_report or self.runner.interrupted):
            with self.runner.optional():
                texts[REPORT] = page()
        write_files(self.folder, texts)
        self.has_written = True
        if REPORT not in texts:
            with suppress(OSError):
                (self.folder / REPORT).unlink()
        if self.options.as_json:
            show_json(summary)
        else:
            words()
            show(
                f"\nReport: {self.folder / REPORT}"
                if REPORT in texts
                else f"\nFigures: {self.folder / TABLE}"
            )


@contextmanager
def session(
    command: str,
    games: Sequence[Game],
    options: SessionOptions,
    plan: Plan,
    bar: ProgressBar | None = None,
    **must_match: object,
) -> Iterator[Session]:
    """`must_match` are the options, besides the seed, that `--resume` needs to be the same."""
    with claimed(folder_for(command, games[0], options)) as folder:
        spare_inputs([file for game in games for file in game.files], [folder / TABLE])
        checkpoint = Checkpoint(
            folder, identity(command, games, seed=plan.seed, **must_match), plan, options.resume
        )
        bar = bar or ProgressBar()
        here = Session(options, folder, Runner(options.threads, options.scheduler, bar, checkpoint), bar)
        try:
            with here.runner:
                yield here
        except KeyboardInterrupt:
            bar.stop()
            saved = "The figures so far are saved."
            if not here.has_written:
                saved = "There were no new figures to write, so any earlier ones are kept."
            show(f"Interrupted. {saved}" + " Add --resume to go on." * checkpoint.has_games, "yellow", err)
            raise
        finally:
            bar.stop()

"""One run from the command line: play it, write its files and print its verdicts."""

from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ...analysis.figures import tables
from ...analysis.run.result import Result
from ...analysis.run.study import Run
from ...analysis.simulation.runner import Runner
from ...games.game import Game
from ..options import PlanOptions, SessionOptions
from ..session import Session
from ..terminal.console import err, show, show_notices
from ..terminal.progress import ProgressBar
from ..terminal.run import show_run


class RunDisplay(ProgressBar):
    """What the terminal shows of a run, stage by stage. Any stage may raise, and the old files then stay."""

    def starting(self, planned: Run, runner: Runner) -> None:
        """The run builds on any of its games that are played here."""

    def drawing(self) -> None:
        """Called many times while the page is built."""

    def finished(self, result: Result) -> None:
        show_run(result)


@dataclass(frozen=True)
class RunRequest:
    playing: PlanOptions
    options: SessionOptions
    check_bots: str | None
    save_games: Path | None

    def play(self, game: Game, display: RunDisplay) -> Result:
        here = Session("run", [game], self.options, self.playing.plan())
        planned = Run(game, here.plan, self.check_bots or (), for_report=not self.options.no_report)
        show_notices(planned.notices)
        if self.save_games and self.options.resume:
            show(
                "Note: --save-games needs a row for every game, so the saved ones are played again.", "", err
            )
        with ExitStack() as stack:
            if self.save_games:
                here.spare_own_files(self.save_games, "--save-games")
            saving = planned.games_file(self.save_games, here.folder.guard) if self.save_games else None
            runner = stack.enter_context(here.playing(display))
            file = stack.enter_context(saving) if saving else None
            display.starting(planned, runner)
            result = planned.play(runner, file)
            if result.results:
                table = tables.csv_text(tables.summary([*result.results, *result.bot_checks]))
                page, words = partial(_page, result, display), partial(display.finished, result)
                here.finish(result.to_json(), table, page, words, games_file=file)
        return result


def _page(result: Result, display: RunDisplay) -> str:
    from ...reports.run.page import run_page

    return run_page(result, display.drawing)

"""All that the server knows. Every tab shows the same game."""

import secrets
import threading
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...analysis.run.study import RunStudy
from ...analysis.simulation.plan import Plan, parse_games
from ...analysis.simulation.runner import Runner
from ...analysis.suggest.result import Suggestions
from ...analysis.threads import Threads, usable_cores
from ...games.errors import InputError
from ...games.game import Game
from ...reports.studies import page_of
from .measuring import Measuring
from .opening import open_game
from .playtest import Playtest
from .proposals import Searched
from .questions import Pending
from .tasks import Task
from .workspace import Workspace

if TYPE_CHECKING:
    from ...reports.print.prototype import Prototype


@dataclass
class Desk:
    """An open game, and the work in hand on it."""

    workspace: Workspace
    measuring: Measuring
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    search: Task[Suggestions] | None = None
    searched: Searched | None = None
    table: Task[Playtest] | None = None
    printing: "Task[Prototype] | None" = None
    printed: int = 0  # the version
    outside_pictures: set[Path] = field(default_factory=set)  # that the designer has said may be printed
    report: Task[str] | None = None
    reported: object = None  # what the report is of
    pending: Pending | None = None

    @property
    def open_question(self) -> Pending | None:
        """Return the question that waits for an answer, unless the game has changed since it was asked."""
        return self.pending if self.pending and self.pending.order == self.workspace.order else None

    @property
    def tasks(self) -> list[Task[Any]]:
        return [
            task
            for task in (self.search, self.table, self.printing, self.report, self.measuring.task)
            if task
        ]

    @property
    def playtest(self) -> Playtest:
        if not (self.table and self.table.outcome):
            raise InputError("No game is being played. Start one first.")
        return self.table.outcome


class Studio:
    """Hold `lock` to use it."""

    def __init__(self, game: str | None, games: str | None, threads: int | None) -> None:
        Threads(threads).close()  # a bad number is refused here, and not on the page
        self.plan, self.threads = Plan(games=None if games is None else parse_games(games)), threads
        self.lock = threading.Lock()
        self.revision = 0  # counts the actions
        self.opened: Desk | None = None
        if game is not None:
            self.open(open_game(game))

    @property
    def desk(self) -> Desk:
        if not self.opened:
            raise InputError("No game is open. Choose one first.")
        return self.opened

    def open(self, workspace: Workspace) -> None:
        """Its figures leave a core for the page."""
        self.close()
        self.opened = Desk(workspace, Measuring(self.threads or max(usable_cores() - 1, 1)))

    def close(self) -> None:
        if desk := self.opened:
            for task in desk.tasks:
                task.stop()
            desk.workspace.history.close()
        self.opened = None

    def catch_up(self) -> None:
        """With other programs' edits, and with the games that have been played."""
        if desk := self.opened:
            desk.workspace.look_outside()
            desk.measuring.follow(desk.workspace, self.plan)

    def game_to_report(self) -> Game:
        """A report shows commands that repeat it, which holds only of a game that is saved."""
        workspace = self.desk.workspace
        return workspace.game if workspace.is_saved else replace(workspace.game, arguments=())

    def report(self) -> Task[str]:
        """The page of `run` for the version that is shown. It is begun unless it has been already."""
        desk, game, plan = self.desk, self.game_to_report(), self.plan
        subject = desk.workspace.now, game.arguments, plan

        def page(runner: Runner) -> str:
            result = RunStudy(game, plan, for_report=True).play(runner)
            runner.progress.began("Drawing the report", 0)
            return "" if runner.interrupted else page_of(result)

        if not desk.report or desk.reported != subject:
            desk.report, desk.reported = Task(page, self.threads, after=desk.report), subject
        return desk.report

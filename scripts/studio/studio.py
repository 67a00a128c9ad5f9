"""The studio is all that the server knows. Every tab shows the same game.

A task is slow work on a thread of its own, and its outcome is None until it ends; see tasks.py. The workspace
has the open game's versions, and `Measuring` keeps their figures up to date.
"""

import threading
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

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
from .workspace import Workspace, new_token

if TYPE_CHECKING:  # it is slow to import
    from ...reports.print.prototype import Prototype


@dataclass
class Desk:
    """A desk holds an open game, and the work in hand on it."""

    workspace: Workspace
    measuring: Measuring
    id: str = field(default_factory=new_token)  # by which a tab says what it was showing
    search: Task[Suggestions] | None = None  # the last search for changes, under Suggest
    searched: Searched | None = None  # the game that `search` began from
    table: Task[Playtest | None] | None = None  # which deals the game under Play
    printing: "Task[Prototype] | None" = None
    printed: int = 0  # the version that `printing` is of
    outside_pictures: set[Path] = field(default_factory=set)  # that the designer has said may be printed
    report: Task[str] | None = None  # which makes the HTML of `run`'s page
    reported: object = None  # what `report` is of
    pending: Pending | None = None  # the question that the last action asked

    @property
    def open_question(self) -> Pending | None:
        """Return the question that waits for an answer, unless the game has changed since it was asked."""
        if self.pending and self.pending.order == self.workspace.order:
            return self.pending
        return None

    @property
    def dealt(self) -> Playtest | None:
        """Return the game in Play, once it has been dealt."""
        return self.table.outcome if self.table else None

    @property
    def playtest(self) -> Playtest:
        """Return the game in Play, and refuse if there is none."""
        if not self.dealt:
            raise InputError("No game is being played. Start one first.")
        return self.dealt

    @property
    def hinting(self) -> Task[object] | None:
        """Return the task of any hint that has been asked for in Play."""
        return self.dealt.hint.task if self.dealt and self.dealt.hint else None

    @property
    def tasks(self) -> list[Task[object]]:
        """Return all the tasks, whether or not they have ended."""
        tasks = (self.search, self.table, self.hinting, self.printing, self.report, self.measuring.task)
        return [task for task in tasks if task]

    def clear_table(self) -> None:
        """End the game in Play, with any training for it."""
        for task in (self.table, self.hinting):
            if task:
                task.stop()
        self.table = None


class Studio:
    """The studio has at most one game open. Hold `lock` to use it."""

    def __init__(self, game: str | None, games: str | None, threads: int | None) -> None:
        """Open `game`, if one is named. The arguments are those of `tilebalance studio`."""
        Threads(threads).close()  # a bad number is refused here, and not on the page
        self.plan = Plan(games=None if games is None else parse_games(games))
        self.threads = threads
        self.lock = threading.Lock()
        self.revision = 0  # counts the actions
        self.opened: Desk | None = None
        if game is not None:
            self.open(open_game(game))

    @property
    def desk(self) -> Desk:
        """Return the open game's desk, and refuse if there is none."""
        if not self.opened:
            raise InputError("No game is open. Choose one first.")
        return self.opened

    def open(self, workspace: Workspace) -> None:
        """Put this game in the place of any that is open.

        Unless --threads was given, measuring it leaves one core free, so that the page stays quick.
        """
        self.close()
        self.opened = Desk(workspace, Measuring(self.threads or max(usable_cores() - 1, 1)))

    def close(self) -> None:
        """Stop all work on the open game, and let another studio open it."""
        if desk := self.opened:
            for task in desk.tasks:
                task.stop()
            desk.workspace.history.close()
        self.opened = None

    def catch_up(self) -> None:
        """Take in other programs' edits, and the games that have been played since the last call."""
        if desk := self.opened:
            desk.workspace.look_outside()
            desk.measuring.follow(desk.workspace, self.plan)

    def game_to_report(self) -> Game:
        """Return the shown game, for a report or a search.

        Those print a command line that repeats them. It would read the saved files, so a game with unsaved
        edits is returned without one.
        """
        workspace = self.desk.workspace
        return workspace.game if workspace.is_saved else replace(workspace.game, arguments=())

    def report(self) -> Task[str]:
        """Return the task that makes `run`'s page for the shown version. Begin it unless it has begun."""
        desk = self.desk
        game = self.game_to_report()
        plan = self.plan

        def page(runner: Runner) -> str:
            """Play the run and return its page, or nothing if it is stopped."""
            result = RunStudy(game, plan, for_report=True).play(runner)
            runner.progress.began("Drawing the report", 0)
            return "" if runner.interrupted else page_of(result)

        subject = desk.workspace.now, game.arguments, plan
        if not desk.report or desk.reported != subject:
            desk.report = Task(page, self.threads, after=desk.report)
            desk.reported = subject
        return desk.report

"""Keeping the figures up with the version that is shown, and with the baseline."""

from functools import partial

from ...analysis.run.live import LiveRun
from ...analysis.simulation.plan import Plan
from ...analysis.simulation.runner import Runner
from ...games.errors import InputError
from .history import Glance
from .tasks import Task
from .workspace import Loaded, Workspace

_MOST_RUNS = 12  # that are kept, so that a version which is gone back to has its figures at once


class Measuring:
    def __init__(self, threads: int | None) -> None:
        self.run: LiveRun | None = None  # of the version that is shown
        self.baseline: LiveRun | None = None
        self.refusal = ""  # why that version cannot be played
        self.last_good: tuple[int, LiveRun] | None = None  # the last version that had figures, and its run
        self.task: Task[None] | None = None
        self._threads = threads
        self._runs: dict[object, LiveRun] = {}
        self._subjects: tuple[Loaded, Loaded, Plan] | None = None

    def follow(self, workspace: Workspace, plan: Plan) -> None:
        """Start on whatever is new, and note the figures so far in the history."""
        old, new = self._subjects, (workspace.now, workspace.pinned, plan)
        if old != new:
            self._subjects = new
            self.run, self.refusal = self._run_of(workspace.now, plan)
            if not old or old[1:] != new[1:]:
                self.baseline = self._run_of(workspace.pinned, plan)[0]
            shown = self.run or (self.last_good[1] if self.last_good else None)
            self.task = Task(partial(_play, shown, self.baseline), self._threads, after=self.task)
        self._note(workspace)

    def stop(self) -> None:
        if self.task:
            self.task.stop()

    @property
    def state(self) -> tuple[object, ...]:
        runs = self.run, self.baseline, self.last_good[1] if self.last_good else None
        played = (run and run.figures and run.figures[0].games for run in runs)
        counts_judged = [run.counts_judged for run in runs if run]
        return (
            *played,
            *counts_judged,
            self.task and (id(self.task), self.task.is_running, self.task.is_compiling),
        )

    def _run_of(self, loaded: Loaded, plan: Plan) -> tuple[LiveRun | None, str]:
        try:
            run = LiveRun(loaded.game, plan) if loaded.game else None
        except InputError as error:
            return None, str(error)
        if run:
            same = self.baseline if self.baseline and self.baseline.identity == run.identity else run
            run = self._runs[run.identity] = self._runs.pop(run.identity, same)
            self._runs = dict(list(self._runs.items())[-_MOST_RUNS:])
        return run, ""

    def _note(self, workspace: Workspace) -> None:
        index, history = workspace.index, workspace.history
        for number, run in ((index.current, self.run), (index.baseline, self.baseline)):
            if run and (figures := run.figures):
                version, is_done = history[number], figures[0].games == run.games
                glances = {one.players: Glance.of(one, is_done) for one in figures}
                if glances != version.glances and (is_done or not version.is_measured):
                    version.glances = glances
                    if is_done and history.is_kept:
                        history.keep()
        if self.run and self.run.figures:
            self.last_good = index.current, self.run


def _play(shown: LiveRun | None, baseline: LiveRun | None, runner: Runner) -> None:
    """Play the quick figures of both versions, and then the slow verdicts of the one that is shown."""
    for run in filter(None, (shown, baseline)):
        if not (run.is_done or runner.interrupted):
            run.play(runner)
    if shown:
        shown.judge(runner)

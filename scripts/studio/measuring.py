"""This keeps the figures up with the version that is shown, and with the baseline.

The baseline is the version that the shown one is compared with. A run (`LiveRun`) holds a version's games so
far, and can be stopped and continued. Runs that would end with the same figures have one identity. A glance
is the few figures that the history stores beside a version.
"""

from functools import partial
from typing import NamedTuple

from ...analysis.run.live import LiveRun
from ...analysis.simulation.plan import Plan
from ...analysis.simulation.runner import Runner
from ...games.errors import InputError
from .history_index import Glance
from .loaded import Loaded
from .tasks import Task
from .workspace import Workspace

_MOST_RUNS = 12  # that are kept, so that a version which is gone back to has its figures at once


class MeasuredVersion(NamedTuple):
    """A version, by its number, has figures in this run."""

    number: int
    run: LiveRun


class _Subjects(NamedTuple):
    """The figures depend on these alone."""

    shown: Loaded
    baseline: Loaded
    plan: Plan


class Measuring:
    """This holds the runs of the shown version and of the baseline, and the one task that plays them."""

    def __init__(self, threads: int | None) -> None:
        self.run: LiveRun | None = None  # of the version that is shown
        self.baseline: LiveRun | None = None
        self.refusal = ""  # why the shown version cannot be played
        self.last_good: MeasuredVersion | None = None  # the last shown version that had figures
        self.task: Task[None] | None = None
        self._threads = threads
        self._runs: dict[object, LiveRun] = {}  # by identity, with the last used at the end
        self._subjects: _Subjects | None = None

    def follow(self, workspace: Workspace, plan: Plan) -> None:
        """Stop the work on what has changed, start on what is new, and note the figures in the history.

        This is called often, and starts a task only if a version or the plan differs from last time.
        """
        old = self._subjects
        new = _Subjects(workspace.now, workspace.pinned, plan)
        if old != new:
            self._subjects = new
            self.run, self.refusal = self._run_of(new.shown, plan)
            if not old or (old.baseline, old.plan) != (new.baseline, new.plan):
                self.baseline, _ = self._run_of(new.baseline, plan)
            # While the shown version cannot be played, the page shows the last that could, so that one goes
            # on.
            work = partial(_play, self.run or self.last_good_run, self.baseline)
            self.task = Task(work, self._threads, after=self.task)
        self._record_figures(workspace, workspace.index.current, self.run)
        self._record_figures(workspace, workspace.index.baseline, self.baseline)
        if self.run and self.run.figures:
            self.last_good = MeasuredVersion(workspace.index.current, self.run)

    @property
    def last_good_run(self) -> LiveRun | None:
        """Return the run whose figures the page shows. An older one stands in until the new one has some."""
        return self.last_good.run if self.last_good else None

    @property
    def state(self) -> tuple[object, ...]:
        """Return a value that changes whenever the panel of figures has something new to show."""
        runs = [run for run in (self.run, self.baseline, self.last_good_run) if run]
        games_played = [run.figures[0].games if run.figures else 0 for run in runs]
        counts_judged = [run.counts_judged for run in runs]
        return games_played, counts_judged, self.task.state if self.task else None

    def _run_of(self, loaded: Loaded, plan: Plan) -> tuple[LiveRun | None, str]:
        """Return a version's run, with any games that it has played before, or else why it has none."""
        if not loaded.game:
            return None, ""
        try:
            run = LiveRun(loaded.game, plan)
        except InputError as error:
            return None, str(error)
        if run.identity in self._runs:
            run = self._runs.pop(run.identity)
        elif self.baseline and self.baseline.identity == run.identity:  # it has dropped out of `_runs`
            run = self.baseline
        self._runs[run.identity] = run
        if len(self._runs) > _MOST_RUNS:
            del self._runs[next(iter(self._runs))]
        return run, ""

    @staticmethod
    def _record_figures(workspace: Workspace, number: int, run: LiveRun | None) -> None:
        """Note a run's figures beside its version. Those of an unfinished run never replace finished ones."""
        results = run.figures if run else []  # read once, since the task's thread replaces the list
        if not (run and results):
            return
        history = workspace.history
        version = history[number]
        is_done = results[0].games == run.games
        glances = {figures.players: Glance.of(figures, is_done) for figures in results}
        if glances != version.glances and (is_done or not version.is_measured):
            version.glances = glances
            # Merely opening a game makes no folder for its history.
            if is_done and history.is_kept:
                history.keep()


def _play(shown: LiveRun | None, baseline: LiveRun | None, runner: Runner) -> None:
    """Play the quick figures of both versions, and then the slow verdicts of the one that is shown."""
    for run in filter(None, (shown, baseline)):
        if not (run.is_done or runner.interrupted):
            run.play(runner)
    if shown:
        shown.judge(runner)

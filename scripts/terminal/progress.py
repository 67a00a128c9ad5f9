"""The progress bar goes to standard error.

The runner calls its methods as the work goes through stages, each with a label. Progress is a share of the
stage, from 0 to 1.
"""

import time
from typing import Self

from rich import progress as rich

from ...analysis.simulation.runner import Progress
from .console import err, show

_SETTLING = 0.5  # seconds of play before the pace says anything
_LINE_EVERY = 10  # seconds, where there is no terminal to redraw
_LARGEST_COUNT = 100  # of seconds or minutes left; more are shown in the next unit


class ProgressBar(Progress):
    """This redraws a bar on a terminal, and elsewhere prints a line now and then."""

    def __init__(self) -> None:
        self._bar = rich.Progress(
            rich.TextColumn("{task.description}", markup=False),
            rich.BarColumn(),
            rich.TaskProgressColumn(),
            rich.TextColumn("{task.fields[left]}", markup=False),
            console=err,
            transient=True,
            refresh_per_second=4,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._task = self._bar.add_task("", total=1, left="")
        self._has_announced_compiling = False
        self._last_line = time.monotonic()
        self._label = ""
        self._saved = 0.0  # the share that was done before this stage began
        self._first: tuple[float, float] | None = None  # the time and share at the first games played

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def compiling(self) -> None:
        """Explain the wait, once."""
        if not self._has_announced_compiling:
            self._has_announced_compiling = True
            text = "Compiling for this computer: up to half a minute, once for each part of the engine."
            show(text, "", err)

    def began(self, label: str, done: float) -> None:
        """Start the bar afresh, for a stage of which a share is `done` already."""
        self._label = label
        self._saved = done
        self._first = None
        self._bar.reset(self._task, description=label, left="")
        if err.is_terminal:
            self._bar.start()

    def advanced(self, done: float) -> None:
        """Move the bar on to the share that is done, with the time left once the pace is known."""
        now = time.monotonic()
        left = ""
        if self._first:
            first_time, first_share = self._first
            if done > first_share and now - first_time > _SETTLING:
                left = _time_left((now - first_time) * (1 - done) / (done - first_share))
        elif done > self._saved:  # the pace is timed from here, so that compiling does not count
            self._first = now, done
        self._bar.update(self._task, completed=done, left=left)
        if left and not err.is_terminal and now - self._last_line >= _LINE_EVERY:
            self._last_line = now
            show(f"{self._label}: {done:.0%}, {left}", "", err)

    def waiting(self, reason: str) -> None:
        """Say why no games are being played."""
        show(reason, "yellow", err)

    def stop(self) -> None:
        """Take the bar off the screen, until the next stage begins."""
        if err.is_terminal:
            self._bar.stop()


def _time_left(seconds: float) -> str:
    """Return a time to wait, in the unit that suits it."""
    if seconds < _LARGEST_COUNT:
        return f"{seconds:.0f} s left"
    if seconds < 60 * _LARGEST_COUNT:
        return f"{seconds / 60:.0f} min left"
    return f"{seconds / 3600:.1f} h left"

"""The progress bar, on standard error."""

import time
from typing import Self

from rich import progress as rich

from ...analysis.simulation.runner import Progress
from .console import err, show

_SETTLING = 0.5  # seconds of play before the pace says anything
_LINE_EVERY = 10  # seconds, where there is no terminal to redraw


class ProgressBar(Progress):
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
        self._said_compiling = False
        self._last_line = time.monotonic()
        self._label, self._saved = "", 0.0
        self._first: tuple[float, float] | None = None  # the time and share at the first games played

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def compiling(self) -> None:
        if not self._said_compiling:
            self._said_compiling = True
            show(
                "Compiling for this computer: up to half a minute, once for each part of the engine.", "", err
            )

    def began(self, label: str, done: float) -> None:
        self._label, self._saved, self._first = label, done, None
        self._bar.reset(self._task, description=label, left="")
        if err.is_terminal:
            self._bar.start()

    def advanced(self, done: float) -> None:
        now, left = time.monotonic(), ""
        if self._first is None and done > self._saved:  # so that compiling does not count towards the pace
            self._first = now, done
        elif self._first and done > self._first[1] and now - self._first[0] > _SETTLING:
            left = _time_left((now - self._first[0]) * (1 - done) / (done - self._first[1]))
        self._bar.update(self._task, completed=done, left=left)
        if left and not err.is_terminal and now - self._last_line >= _LINE_EVERY:
            self._last_line = now
            show(f"{self._label}: {done:.0%}, {left}", "", err)

    def waiting(self, reason: str) -> None:
        show(reason, "yellow", err)

    def stop(self) -> None:
        if err.is_terminal:
            self._bar.stop()


def _time_left(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s left"
    return f"{seconds / 60:.0f} min left" if seconds < 6000 else f"{seconds / 3600:.1f} h left"

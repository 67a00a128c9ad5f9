"""Work that goes on while the page is used."""

import os
import threading
import traceback
from collections.abc import Callable
from typing import Generic, TypeVar

from ... import __version__
from ...analysis.simulation.runner import Progress, Runner
from ...games.errors import InputError

Outcome = TypeVar("Outcome")


class Task(Progress, Generic[Outcome]):
    """Does `work` on a thread of its own, once any task that it comes `after` has been stopped."""

    def __init__(
        self, work: Callable[[Runner], Outcome], threads: int | None, after: "Task[Outcome] | None" = None
    ) -> None:
        self.outcome: Outcome | None = None
        self.problem, self.label, self.share = "", "", 0.0
        self.is_running, self.is_compiling, self._is_budgeted = True, False, False
        self._stop = threading.Event()
        if after:
            after.stop()
        self._thread = threading.Thread(target=self._do, args=(work, threads, after), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()

    @property
    def state(self) -> tuple[object, ...]:
        """It changes whenever the page has something new to show."""
        return id(self), self.is_running, self.is_compiling, self.label, round(self.share, 2)

    def compiling(self) -> None:
        self.is_compiling = True

    def began(self, label: str, done: float) -> None:
        self.label = label

    def advanced(self, done: float) -> None:
        self.is_compiling &= not done
        self.share = self.share if self._is_budgeted else done

    def spent(self, share: float) -> None:
        self.share, self._is_budgeted = min(share, 1), True

    def _do(
        self, work: Callable[[Runner], Outcome], threads: int | None, after: "Task[Outcome] | None"
    ) -> None:
        try:
            if after:
                after._thread.join()
                self.is_compiling = after.is_compiling  # that goes on, and is announced only once
            with Runner(threads, progress=self, stop=self._stop) as runner:
                self.outcome = work(runner)
        except Exception as error:
            self.problem = problem_of(error)
        self.is_running = False


def problem_of(error: Exception) -> str:
    """For the page. The server lives on after a fault, since the designer may have edits to save."""
    if isinstance(error, InputError):
        return str(error)
    if os.environ.get("TILEBALANCE_DEBUG"):
        traceback.print_exception(error)
    return f"tilebalance {__version__} has a fault, which is not of your making: {error!r}. Please report it."

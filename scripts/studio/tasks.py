"""Tasks do the slow work, such as playing games, while the page is used."""

import os
import threading
import traceback
from collections.abc import Callable
from typing import Generic, TypeVar

from ... import __version__
from ...analysis.simulation.runner import TRAINING, Progress, Runner
from ...games.errors import InputError

OutcomeT = TypeVar("OutcomeT", covariant=True)


class Task(Progress, Generic[OutcomeT]):
    """A task does some work on a thread of its own, and keeps its progress for the page to show."""

    def __init__(
        self, work: Callable[[Runner], OutcomeT], threads: int | None, after: "Task[object] | None" = None
    ) -> None:
        """Begin the `work`, which is given a runner that plays games on this number of `threads`.

        A task that this one comes `after` is stopped, and the work waits for it to end.
        """
        self.outcome: OutcomeT | None = None  # what the work returned, once it has
        self.problem = ""  # why the work failed, if it did
        self.label = ""  # what the runner is doing
        self.share = 0.0  # how much of that stage is done, or of a search's budget is spent, from 0 to 1
        self.is_running = True
        self.is_compiling = False
        self._is_budgeted = False
        self._stop = threading.Event()
        if after:
            after.stop()
        self._thread = threading.Thread(target=self._do, args=(work, threads, after), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Interrupt the runner, without waiting for the work to end."""
        self._stop.set()

    @property
    def is_training(self) -> bool:
        """Tell whether a bot is learning the game just now."""
        return self.is_running and self.label == TRAINING

    @property
    def state(self) -> tuple[object, ...]:
        """Return a value that changes whenever the page has something new to show."""
        return id(self), self.is_running, self.is_compiling, self.label, round(self.share, 2)

    def compiling(self) -> None:
        """Note that an engine is being compiled."""
        self.is_compiling = True

    def began(self, label: str, done: float) -> None:
        """Note the stage that the work has come to."""
        self.label = label
        if not self._is_budgeted:
            self.share = done

    def advanced(self, done: float) -> None:
        """Note how much of the stage is done. Once any of it is, the engine must have been compiled."""
        if done:
            self.is_compiling = False
        if not self._is_budgeted:
            self.share = done

    def spent(self, share: float) -> None:
        """Go by a search's budget from now on, since a search has many stages."""
        self.share = min(share, 1)
        self._is_budgeted = True

    def _do(
        self, work: Callable[[Runner], OutcomeT], threads: int | None, after: "Task[object] | None"
    ) -> None:
        """Wait for the earlier task to end, do the work, and keep its outcome or its problem."""
        try:
            if after:
                after._thread.join()
                self.is_compiling = after.is_compiling  # it outlives a task, and is announced only once
            with Runner(threads, progress=self, stop=self._stop) as runner:
                self.outcome = work(runner)
        except Exception as error:
            self.problem = problem_of(error)
        self.is_running = False


def problem_of(error: Exception) -> str:
    """Return the page's words for an error. The server lives on, as the designer may have edits to save."""
    if isinstance(error, InputError):
        return str(error)
    if os.environ.get("TILEBALANCE_DEBUG"):
        traceback.print_exception(error)
    return f"tilebalance {__version__} has a fault, which is not of your making: {error!r}. Please report it."

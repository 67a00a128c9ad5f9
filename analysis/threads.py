"""Where games are played: on this machine's threads. `simulation/cluster.py` plays them on a Dask cluster.

The engine releases the GIL, so threads play in parallel. A `Machine` is one thread's instance of the engine.
"""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol, TypeVar
from weakref import WeakSet

from ..games.errors import InputError
from ..kernels.machine import Machine

MAX_THREADS = 1024  # more is surely a slip of the pen

TaskResultT = TypeVar("TaskResultT")


class Workers(Protocol):
    """Workers are whatever plays a runner's tasks: threads, or a cluster."""

    chunk_seconds: float  # how long a task should take

    def count(self) -> int:
        """Return how many tasks can be under way at once."""

    def submit(self, task: Callable[..., TaskResultT], *arguments: object) -> Future[TaskResultT]:
        """Have `task` called with these arguments on some worker.

        Threads also pass it `started`, which it calls with its `Machine` so that `close` can halt that.
        """

    def check(self) -> None:
        """Raise InputError if the tasks under way will never be done."""

    def close(self) -> None:
        """Give up the tasks under way, without waiting for them."""


def usable_cores() -> int:
    """Return the number of cores that this process may use."""
    # Windows and macOS have no `sched_getaffinity`.
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Threads:
    """This is a pool of threads, by default one for each core. Closing it halts the games under way."""

    chunk_seconds = 0.15  # short enough for smooth progress, and long enough to make handing out cheap

    def __init__(self, threads: int | None) -> None:
        if threads is not None and not 1 <= threads <= MAX_THREADS:
            raise InputError(f"--threads {threads}: give a number from 1 to {MAX_THREADS}.")
        self._threads = threads or usable_cores()
        self._pool = ThreadPoolExecutor(self._threads)
        self._machines: WeakSet[Machine] = WeakSet()
        self._closed = False
        self._lock = threading.Lock()  # guards `_machines` and `_closed`

    def count(self) -> int:
        """Return the number of threads."""
        return self._threads

    def submit(self, task: Callable[..., TaskResultT], *arguments: object) -> Future[TaskResultT]:
        """Have a task called on one of the threads, with `started` as a further argument."""
        return self._pool.submit(task, *arguments, started=self._started)

    def check(self) -> None:
        """Do nothing, since threads are never lost."""

    def close(self) -> None:
        """Drop the tasks that have not begun, and halt the machines of those that have."""
        self._pool.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._closed = True
            for machine in self._machines:
                machine.halt()

    def _started(self, machine: Machine) -> None:
        """Note a machine that a task is about to play on, and halt it if the pool is already closed."""
        with self._lock:
            self._machines.add(machine)
            if self._closed:
                machine.halt()

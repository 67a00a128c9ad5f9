"""Where chunks are played: on this machine's threads. `cluster` has the other place."""

import os
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol
from weakref import WeakSet

from ...games.errors import InputError
from ...kernels.machine import Machine
from .jobs import Chunk, Job, play_chunk

MAX_THREADS = 1024


class Workers(Protocol):
    chunk_seconds: float  # how long a chunk should take

    def count(self) -> int: ...
    def submit(self, job: Job, first: int, count: int, raw: bool) -> Future[Chunk]: ...
    def check(self) -> None:
        """Raise InputError if the chunks under way will never be played."""

    def close(self) -> None:
        """Give up the chunks under way, without waiting for them."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Threads:
    chunk_seconds = 0.15

    def __init__(self, threads: int | None) -> None:
        if threads is not None and not 1 <= threads <= MAX_THREADS:
            raise InputError(f"--threads {threads}: give a number from 1 to {MAX_THREADS}.")
        self._threads = threads or usable_cores()
        self._pool = ThreadPoolExecutor(self._threads)
        self._machines: WeakSet[Machine] = WeakSet()
        self._closed = False
        self._lock = threading.Lock()  # guards the two above

    def count(self) -> int:
        return self._threads

    def submit(self, job: Job, first: int, count: int, raw: bool) -> Future[Chunk]:
        return self._pool.submit(play_chunk, job, first, count, raw, self._started)

    def check(self) -> None:
        pass

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._closed = True
            for machine in self._machines:
                machine.halt()

    def _started(self, machine: Machine) -> None:
        with self._lock:
            self._machines.add(machine)
            if self._closed:
                machine.halt()

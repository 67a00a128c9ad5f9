"""Playing chunks, which are ranges of a job's games (`jobs.py`), on a Dask cluster."""

import logging
import pkgutil
import time
from collections.abc import Callable
from concurrent.futures import Future

from ... import __version__
from ...games.errors import InputError
from ...kernels import BOT_VERSIONS, ENGINE
from ..threads import TaskResultT

_PATIENCE = 10  # seconds to wait for the scheduler, and for it to have a worker
_PATIENCE_AFTER_LOSS = 20  # seconds to wait for another worker, once the last one is lost
_COUNT_EVERY = 2  # seconds between asking the scheduler for its workers
_VERSION = f"{__version__} (engine {ENGINE}, bots {'.'.join(map(str, BOT_VERSIONS.values()))})"


def _call_if_same(version: str, task: Callable[..., TaskResultT], *arguments: object) -> TaskResultT:
    """Call a task on a worker, unless the worker's version is not the sender's `version`.

    That catches a worker which joined after the check at the start.
    """
    if version != _VERSION:
        raise _mismatch("a worker", f"tilebalance {_VERSION}", version)
    return task(*arguments)


def _mismatch(worker: str, theirs: str, ours: str) -> InputError:
    """Return the refusal of a worker that has another version, and so might play other games."""
    return InputError(
        f"{worker} has {theirs}, and this machine has tilebalance {ours}. Install the same on every worker."
    )


class Cluster:
    """These workers are a Dask cluster's.

    Dask plays a lost worker's chunks again, which gives the same games.
    """

    chunk_seconds = 1.0  # long enough to hide the trip over the network

    def __init__(self, address: str, announce: Callable[[str], None] = print) -> None:
        """Connect to the scheduler at `address`. `announce` is told if it ever has to wait for workers."""
        try:
            from distributed import Client
        except ImportError:
            raise InputError("--scheduler needs Dask. Install it with: pip install distributed") from None
        self._address = address
        self._announce = announce
        # These log a traceback for each fault that we report in words.
        for name in ("distributed", "distributed.client", "tornado.application"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        try:
            self._client = Client(address, timeout=_PATIENCE, set_as_default=False)
        except (OSError, ValueError) as error:
            raise self._unreachable() from error
        try:
            self._check_workers()
        except BaseException:
            self._client.close()
            raise
        self._threads = 1
        self._last_counted = 0.0
        self._last_had_worker = time.monotonic()
        self.check()

    def count(self) -> int:
        """Return how many tasks can be under way at once."""
        return max(self._threads, 1)

    def check(self) -> None:
        """Count the workers again, now and then, and raise InputError if there have long been none."""
        now = time.monotonic()
        if now - self._last_counted < _COUNT_EVERY:
            return
        had_worker = self._threads > 0
        try:
            self._threads = sum(self._client.nthreads().values())
        except Exception as error:
            raise self._unreachable() from error
        self._last_counted = now
        # The wait begins when the loss is noticed, however long ago the last count was.
        if self._threads or had_worker:
            self._last_had_worker = now
        if had_worker and not self._threads:
            self._announce(
                f"The cluster has lost its last worker. Waiting {_PATIENCE_AFTER_LOSS} s for another."
            )
        if now - self._last_had_worker > _PATIENCE_AFTER_LOSS:
            raise self._no_workers()

    def submit(self, task: Callable[..., TaskResultT], *arguments: object) -> Future[TaskResultT]:
        """Have a task called on some worker, and return a plain future of its outcome."""
        local: Future[TaskResultT] = Future()

        def settle(remote: Future[TaskResultT]) -> None:
            """Pass on the outcome of Dask's own future, with any failure put into a designer's words."""
            try:
                local.set_result(remote.result())
            except InputError as error:
                local.set_exception(error)
            except BaseException as error:
                local.set_exception(self._failed(error))

        try:
            # `pure=False` keeps Dask from hashing the arguments to look for an earlier result.
            remote = self._client.submit(_call_if_same, _VERSION, task, *arguments, pure=False)
        except Exception as error:
            raise self._unreachable() from error
        remote.add_done_callback(settle)
        return local

    def close(self) -> None:
        """Disconnect, which gives up the tasks under way."""
        self._client.close()

    def _check_workers(self) -> None:
        """Raise InputError unless a worker comes soon, and all that there are have this version."""
        try:
            self._client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise self._no_workers() from None
        # A function of Python's own travels by name, so it runs even on a worker that lacks tilebalance.
        versions = self._client.run(pkgutil.resolve_name, f"{__name__}:_VERSION", on_error="return")
        for worker, theirs in versions.items():
            if theirs != _VERSION:
                installed = (
                    f"tilebalance {theirs}" if isinstance(theirs, str) else "no tilebalance, or another"
                )
                raise _mismatch(f"the worker at {worker}", installed, _VERSION)

    def _no_workers(self) -> InputError:
        return InputError(
            f"the scheduler at {self._address} has no workers. Start some: dask worker {self._address}"
        )

    def _unreachable(self) -> InputError:
        return InputError(
            f"cannot reach a Dask scheduler at {self._address}. Check the address, and that it is running."
        )

    def _failed(self, error: BaseException) -> InputError:
        """Return the refusal for games that a worker could not play."""
        return InputError(
            f"the cluster at {self._address} failed to play some games ({type(error).__name__}: {error}). "
            "See that it is running, with this version of tilebalance on every worker, then --resume."
        )

"""Playing chunks on a Dask cluster."""

import logging
import time
from concurrent.futures import Future
from typing import Any

from .. import __version__
from ..games.errors import InputError
from ..kernels import ENGINE
from .jobs import Chunk, Job, play_chunk

_PATIENCE = 10  # seconds to wait for the scheduler, and for it to have a worker
_VERSION = f"{__version__} (engine {ENGINE})"


def _play_if_same(version: str, job: Job, first: int, count: int, raw: bool) -> Chunk:
    """Runs on a worker, which may have joined since the check at the start."""
    if version != _VERSION:
        raise _mismatch("a worker", f"tilebalance {_VERSION}", version)
    return play_chunk(job, first, count, raw)


def _mismatch(worker: str, theirs: str, ours: str) -> InputError:
    return InputError(
        f"{worker} has {theirs}, and this machine has tilebalance {ours}. Install the same on every worker."
    )


class Cluster:
    """Dask runs a lost worker's chunks again elsewhere, and they give the same games."""

    chunk_seconds = 1.0

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError("--scheduler needs Dask. Install it with: pip install distributed") from None
        self._address = address
        try:
            self._client = Client(address, timeout=_PATIENCE, set_as_default=False)
        except (OSError, ValueError) as error:
            raise self._unreachable() from error
        try:
            self._check_workers()
        except InputError:
            self._client.close()
            raise
        self._threads, self._counted = 1, 0.0

    def count(self) -> int:
        if time.monotonic() - self._counted > 5:
            try:
                self._threads = max(sum(self._client.nthreads().values()), 1)
            except Exception as error:
                raise self._unreachable() from error
            self._counted = time.monotonic()
        return self._threads

    def submit(self, job: Job, first: int, count: int, raw: bool) -> Future[Chunk]:
        ours: Future[Chunk] = Future()

        def settle(remote: Any) -> None:
            try:
                ours.set_result(remote.result())
            except InputError as error:
                ours.set_exception(error)
            except BaseException as error:
                ours.set_exception(self._failed(error))

        try:
            remote = self._client.submit(_play_if_same, _VERSION, job, first, count, raw, pure=False)
        except Exception as error:
            raise self._unreachable() from error
        remote.add_done_callback(settle)
        return ours

    def close(self) -> None:
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it reports each cancelled chunk
        self._client.close()

    def _check_workers(self) -> None:
        def version() -> str:  # a local function is sent whole, so it runs where tilebalance is missing
            try:
                from importlib import import_module

                return f"tilebalance {import_module('tilebalance.analysis.cluster')._VERSION}"
            except (ImportError, AttributeError):
                return "no working tilebalance"

        try:
            self._client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise InputError(
                f"the scheduler at {self._address} has no workers. Start some: dask worker {self._address}"
            ) from None
        for worker, theirs in self._client.run(version).items():
            if theirs != f"tilebalance {_VERSION}":
                raise _mismatch(f"the worker at {worker}", theirs, _VERSION)

    def _unreachable(self) -> InputError:
        return InputError(
            f"cannot reach a Dask scheduler at {self._address}. Check the address, and that it is running."
        )

    def _failed(self, error: BaseException) -> InputError:
        return InputError(
            f"the cluster at {self._address} failed to play some games ({type(error).__name__}: {error}). "
            "See that it is running, with this version of tilebalance on every worker, then --resume."
        )

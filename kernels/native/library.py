"""Compiled kernel code: kept in a cache, and called without Numba, which is slow to start."""

import ctypes
import hashlib
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import llvmlite
import llvmlite.binding as llvm

from ...games.errors import InputError
from .cache import read_cached, write_cached
from .records import Record

_SWITCHES = ("NUMBA_BOUNDSCHECK", "NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES", "NUMBA_ENABLE_AVX", "NUMBA_OPT")
# Numba's wheel, unlike those of NumPy and llvmlite, does not bring its own copy of this file.
_NEEDS_REDISTRIBUTABLE = (
    "Windows could not load Numba, which compiles the engine. Numba needs MSVCP140.dll, a part of the free "
    "Microsoft Visual C++ Redistributable. Install that from https://aka.ms/vs/17/release/vc_redist.x64.exe, "
    "and then try again."
)
_listeners: list[Callable[[], None]] = []


class _Raised(ctypes.Structure):
    """The start of Numba's record of an exception."""

    _fields_ = [("pickled", ctypes.c_void_p), ("length", ctypes.c_int32)]


class Library:
    def __init__(self, code: bytes) -> None:
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        self._entries: dict[str, Callable[..., int]] = {}

    def call(self, name: str, *arguments: Record | int) -> int:
        """Other threads run meanwhile."""
        if name not in self._entries:
            words = [ctypes.c_void_p] * 2 + [ctypes.c_int64] * len(arguments)
            address = self._engine.get_function_address(f"kernel_{name}")
            self._entries[name] = ctypes.CFUNCTYPE(ctypes.c_int32, *words)(address)
        result, raised = ctypes.c_int64(), ctypes.POINTER(_Raised)()
        given = (one.address if isinstance(one, Record) else one for one in arguments)
        if self._entries[name](ctypes.byref(result), ctypes.byref(raised), *given) > 0 or raised:
            kind, details, _ = pickle.loads(ctypes.string_at(raised[0].pickled, raised[0].length))
            raise kind(*details)
        return result.value


@contextmanager
def on_compiling(announce: Callable[[], None]) -> Iterator[None]:
    """Within this context, call `announce` whenever a library is compiled, as opposed to loaded."""
    _listeners.append(announce)
    try:
        yield
    finally:
        _listeners.remove(announce)


def load_library(compiler: str, settings: Mapping[str, str], sources: Iterable[Path]) -> Library:
    """From the cache or, if that lacks a sound copy, from the module `compiler`, which prints object code.

    It runs in a process of its own, with `settings` in its environment.
    """
    host = (
        llvmlite.__version__,
        llvm.get_host_cpu_name(),
        llvm.get_host_cpu_features().flatten(),
        sys.platform,
    )
    key = hashlib.sha256(repr([host, settings, *map(os.environ.get, _SWITCHES)]).encode())
    for source in sources:
        key.update(source.read_bytes())
    name = key.hexdigest()[:24]
    if code := read_cached(name):
        return Library(code)
    for announce in _listeners:
        announce()
    environment = {**os.environ, **settings, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    done = subprocess.run(
        [sys.executable, "-P", "-m", compiler], env=environment, stdin=subprocess.DEVNULL, capture_output=True
    )
    if done.returncode and b"DLL load failed" in done.stderr:  # Python's own words, in any language
        raise InputError(_NEEDS_REDISTRIBUTABLE)
    if done.returncode:
        raise RuntimeError(f"the engine did not compile: {done.stderr.decode(errors='replace')[-4000:]}")
    write_cached(name, done.stdout)
    return Library(done.stdout)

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

# The settings of Numba's that change the code it makes.
_SWITCHES = ("NUMBA_BOUNDSCHECK", "NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES", "NUMBA_ENABLE_AVX", "NUMBA_OPT")
# Numba's wheel, unlike those of NumPy and llvmlite, does not bring its own copy of this file.
_NEEDS_REDISTRIBUTABLE = (
    "Windows could not load Numba, which compiles the engine. Numba needs MSVCP140.dll, a part of the free "
    "Microsoft Visual C++ Redistributable. Install that from https://aka.ms/vs/17/release/vc_redist.x64.exe, "
    "and then try again."
)
_listeners: list[Callable[[], None]] = []  # see `on_compiling`


class _Raised(ctypes.Structure):
    """The start of Numba's record of an exception."""

    _fields_ = [("pickled", ctypes.c_void_p), ("length", ctypes.c_int32)]


class Library:
    """Object code that is loaded into this process, whose entries Python can call."""

    def __init__(self, code: bytes) -> None:
        """Link an object file into memory, with an LLVM engine that has no code of its own."""
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        self._entries: dict[str, Callable[..., int]] = {}

    def call(self, name: str, *arguments: Record | int) -> int:
        """Call an entry, and return its result or raise what it raised. Other threads run meanwhile.

        An entry is a function that `compiling.object_code` exported, and a record is passed as its address.
        Numba's convention is to pass first where the result and any exception go, and to return a status.
        That is above 0 for an exception, whose class and arguments are pickled.
        """
        if name not in self._entries:
            words = [ctypes.c_void_p] * 2 + [ctypes.c_int64] * len(arguments)
            address = self._engine.get_function_address(f"kernel_{name}")
            self._entries[name] = ctypes.CFUNCTYPE(ctypes.c_int32, *words)(address)
        result = ctypes.c_int64()
        raised = ctypes.POINTER(_Raised)()
        passed = [argument.address if isinstance(argument, Record) else argument for argument in arguments]
        status = self._entries[name](ctypes.byref(result), ctypes.byref(raised), *passed)
        if status > 0 or raised:
            exception, details, _ = pickle.loads(ctypes.string_at(raised[0].pickled, raised[0].length))
            raise exception(*details)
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
    """Return a library from the cache or, if that lacks a sound copy, compile it and keep it there.

    `compiler` is a module that prints object code. It runs in a process of its own, with `settings` in its
    environment. `sources` are the files that the code depends on.
    """
    key = _cache_key(settings, sources)
    code = read_cached(key)
    if not code:
        for announce in _listeners:
            announce()
        code = _compile(compiler, settings)
        write_cached(key, code)
    return Library(code)


def _cache_key(settings: Mapping[str, str], sources: Iterable[Path]) -> str:
    """Return a hash of all that object code depends on: this computer, the settings and the source.

    The version of llvmlite stands for that of Numba, each of whose minor releases needs its own.
    """
    host = (
        llvmlite.__version__,
        llvm.get_host_cpu_name(),
        llvm.get_host_cpu_features().flatten(),
        sys.platform,
    )
    switches = [os.environ.get(switch) for switch in _SWITCHES]
    digest = hashlib.sha256(repr([host, settings, *switches]).encode())
    for source in sources:
        digest.update(source.read_bytes())
    return digest.hexdigest()[:24]


def _compile(compiler: str, settings: Mapping[str, str]) -> bytes:
    """Return what the module `compiler` prints, in a process that finds the same modules as this one."""
    search_path = os.pathsep.join(os.path.abspath(folder) for folder in sys.path)
    environment = {**os.environ, **settings, "PYTHONPATH": search_path}
    # -P keeps the working folder off the path, where a user's own file could hide a module.
    process = subprocess.run(
        [sys.executable, "-P", "-m", compiler], env=environment, stdin=subprocess.DEVNULL, capture_output=True
    )
    if process.returncode and b"DLL load failed" in process.stderr:  # Python's own words, in any language
        raise InputError(_NEEDS_REDISTRIBUTABLE)
    if process.returncode:
        raise RuntimeError(f"the engine did not compile: {process.stderr.decode(errors='replace')[-4000:]}")
    return process.stdout

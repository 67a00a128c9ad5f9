"""How kernel functions are compiled and cached."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event, lowering
from numba.core.caching import FunctionCache
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import register_pass
from numba.core.typed_passes import NativeLowering
from platformdirs import user_cache_dir

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


class _Lower(lowering.Lower):
    def setup_function(self, description: Any) -> None:
        super().setup_function(description)
        for attribute in self.func_ir.func_id.func.llvm_attributes:
            self.function.attributes.add(attribute)


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(NativeLowering):
    _name = "tilebalance_lowering"
    lowering_class = _Lower


class _Pipeline(Compiler):
    """Numba's own, but for the LLVM attributes that it has no options for."""

    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        self.state.flags.noalias = True  # no two arguments are the same record
        pipeline.passes = [
            (_Lowering if step is NativeLowering else step, name) for step, name in pipeline.passes
        ]
        return [pipeline]


def _compiled(function: Function, *attributes: str, **options: bool) -> Function:
    vars(function)["llvm_attributes"] = attributes
    compiled = numba.njit(pipeline_class=_Pipeline, **options, **_OPTIONS)(function)
    # Left alone, Numba compiles a function again for each constant that it is called with.
    template = compiled.get_call_template
    compiled.get_call_template = lambda kinds, named: template([*map(numba.types.unliteral, kinds)], named)
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """A step of the hot path, copied into its callers. Like the next two, only kernel code can call it."""
    return _compiled(function, "alwaysinline", no_cpython_wrapper=True)


def helper(function: Function) -> Function:
    """A large step, which stays a call."""
    return _compiled(function, "noinline", no_cpython_wrapper=True)


def rare(function: Function) -> Function:
    """A step seldom taken, which stays a call and out of the hot path's way."""
    return _compiled(function, "noinline", "cold", no_cpython_wrapper=True)


class _ForgivingCache(FunctionCache):
    """A cache that is damaged, or cannot be written, only costs a compile."""

    def load_overload(self, *key: Any) -> Any:
        try:
            return super().load_overload(*key)
        except Exception:  # whatever unpickling makes of the damage
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *entry: Any) -> None:
        with suppress(Exception):
            super().save_overload(*entry)


def entry(function: Function) -> Function:
    """A function that Python calls. It releases the GIL, and is cached on disk wherever that is possible."""
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _CACHE
    try:
        compiled: Any = _compiled(function, nogil=True)
        if _CACHE:
            compiled._cache = _ForgivingCache(function)
        return cast(Function, compiled)
    finally:
        numba.config.CACHE_DIR = usual


def by_number(functions: Sequence[Callable[[Any, Any], int]]) -> Callable[[int, Any, Any], int]:
    """A kernel function that calls `functions[number]`. Passing a function itself would defeat the cache."""
    first, *rest = functions
    others: Any = by_number(rest) if rest else None

    def only(number: int, game: Any, state: Any) -> int:
        return first(game, state)

    def either(number: int, game: Any, state: Any) -> int:
        return first(game, state) if number == 0 else others(number - 1, game, state)

    return numba.njit(inline="always")(either if rest else only)


class _Announcer(event.Listener):
    def __init__(self, announce: Callable[[], None]) -> None:
        self.announce = announce

    def on_start(self, _: object) -> None:
        self.announce()

    def on_end(self, _: object) -> None:
        pass


def on_compiling(announce: Callable[[], None]) -> AbstractContextManager[object]:
    """Within this context, call `announce` whenever a function is compiled, as opposed to loaded."""
    return cast(AbstractContextManager[object], event.install_listener("numba:compile", _Announcer(announce)))


def _source_hash() -> str:
    """Numba notices edits to an entry's own file only, so the folder is named for all the sources."""
    package = Path(__file__).parent.parent.parent
    sources = [
        *sorted(package.glob("kernels/**/*.py")),
        package / "games/square.py",
        package / "games/limits.py",
    ]
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for source in sources:
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def _cache_folder() -> str:
    """A writable folder for this very engine, or "" where there is none."""
    try:
        folder = Path(numba.config.CACHE_DIR or user_cache_dir()) / "tilebalance" / _source_hash()
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "writable").write_bytes(b"")
    except (OSError, RuntimeError):
        return ""
    return str(folder)


_CACHE = _cache_folder()

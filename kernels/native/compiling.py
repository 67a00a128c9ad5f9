"""From kernel functions to one object file. Numba types and lowers each, and LLVM optimises them all at once.

Left to itself, Numba optimises and assembles every function again within each of its callers, and runs many
passes that kernel code has no use for. That takes four times as long, for the same machine code.
"""

import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar, cast

import llvmlite.binding as llvm
import numba
from numba.core import compiler, ir, lowering, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_machinery import FunctionPass, PassManager, register_pass
from numba.core.registry import cpu_target
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

# No checks for dividing by zero, no wrappers for Python or C to call, and no reference counting.
_OPTIONS = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}


def _extreme(comparison: str) -> Any:
    """Return a kernel function that picks the first of two words if it is "<" or ">" the second."""

    def emit(context: Any, builder: Any, typed: Any, values: Any) -> Any:
        return builder.select(builder.icmp_signed(comparison, *values), *values)

    return intrinsic(lambda _, left, right: (numba.int64(numba.int64, numba.int64), emit))


_EXTREMES = {"min": _extreme("<"), "max": _extreme(">")}


class _Program(JITCodeLibrary):
    """A library that gathers every function's code, and leaves it as it is until `compiled`."""

    def add_llvm_module(self, module: Any) -> None:
        """Take in one function's code, without optimising it."""
        self._final_module.link_in(module)

    def add_linking_library(self, library: Any) -> None:
        """Remember a library that is called into, to be linked in once at the end."""
        if library is not self and library not in self._linking_libraries:  # one of Numba's own
            self._linking_libraries.append(library)

    def compiled(self, exports: dict[str, str]) -> bytes:
        """Return the optimised object code. `exports` gives new names to the functions that stay visible.

        All others become internal, so that LLVM may inline them and drop them.
        """
        module = self._final_module
        for library in self._linking_libraries:
            module.link_in(library._get_module_for_linking(), preserve=True)
        for symbol in (*module.functions, *module.global_variables):
            if symbol.name in exports:
                symbol.name = exports[symbol.name]
            elif not symbol.is_declaration:
                symbol.linkage = llvm.Linkage.internal
        passes, builder = self._codegen._module_pass_manager()
        passes.run(module, builder)
        return cast(bytes, self._codegen._tm.emit_object(module))


_program = _Program(cpu_target.target_context.codegen(), "program")


@register_pass(mutates_CFG=False, analysis_only=False)
class _PlainNumbers(FunctionPass):
    """A pass that types constants as plain integers.

    Numba would give each value a literal type, and compile a function again for each that is passed to it.
    `min` and `max` become single instructions too, which spares compiling Numba's general ones.
    """

    _name = "tilebalance_plain_numbers"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        """Rewrite one function's assignments, and return True, which tells Numba that it has changed."""
        for block in state.func_ir.blocks.values():
            for line in block.find_insts(ir.Assign):
                if isinstance(line.value, ir.Const | ir.Global) and isinstance(line.value.value, int):
                    line.value = ir.Const(line.value.value, line.loc, use_literal_type=False)
                elif isinstance(line.value, ir.Global) and line.value.name in _EXTREMES:
                    line.value = ir.Global(line.value.name, _EXTREMES[line.value.name], line.loc)
        return True


class _Lower(lowering.Lower):
    """Numba's lowering, which also gives a function the LLVM attributes of its decorator."""

    def setup_function(self, description: Any) -> None:
        """Declare the LLVM function, with the attributes that `_compiled` left on the Python one."""
        super().setup_function(description)
        for attribute in self.func_ir.func_id.func.llvm_attributes:
            self.function.attributes.add(attribute)


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):
    """A pass that writes a function into the one `_program`, and makes no machine code of it yet."""

    _name = "tilebalance_lowering"
    lowering_class = _Lower

    def run_pass(self, state: Any) -> bool:
        """Lower one function, and register it so that other kernel code can call it.

        Numba registers a function only once it has machine code, which `no_compile` leaves out.
        """
        state.library = _program
        state.flags.no_compile = True
        super().run_pass(state)
        state.cr = state.cr._replace(cfunc=state.cr.fndesc.mangled_name)  # the key that callers find it by
        state.targetctx.insert_user_function(state.cr.cfunc, state.cr.fndesc)
        return True


class _Pipeline(compiler.CompilerBase):
    """The few passes of Numba's that kernel code needs, with ours among them."""

    def define_pipelines(self) -> list[Any]:
        """Return the one pipeline, which goes from bytecode through typing to LLVM instructions."""
        passes = PassManager("kernel")
        for step in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            untyped_passes.DeadBranchPrune,  # so that code behind a false constant is not even typed
            _PlainNumbers,
            typed_passes.NopythonTypeInference,
            _Lowering,
            typed_passes.NoPythonBackend,
        ):
            passes.add_pass(step)
        passes.finalize()
        return [passes]


def _compiled(function: Function, *attributes: str) -> Function:
    """Return a function as kernel code, with these LLVM attributes. Only other kernel code can call it."""
    vars(function)["llvm_attributes"] = attributes
    compiled = numba.njit(pipeline_class=_Pipeline, **_OPTIONS)(function)
    # Numba's own would register an entry point for Python, and these functions have none.
    compiled.add_overload = lambda result: compiled.overloads.update({result.signature.args: result})
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """Mark kernel code as a step of the hot path, which is copied into its callers."""
    return _compiled(function, "alwaysinline")


def helper(function: Function) -> Function:
    """Mark kernel code as a large step, which stays a call."""
    return _compiled(function, "noinline")


def rare(function: Function) -> Function:
    """Mark kernel code as a step seldom taken, which stays a call and out of the hot path's way."""
    return _compiled(function, "noinline", "cold")


def by_number(functions: Sequence[Callable[[Any, Any], int]]) -> Callable[[int, Any, Any], int]:
    """Return a kernel function that calls `functions[number]`. Kernel code has no lists, so it is a chain.

    Each function takes a game and a state. Each link of the chain calls its own function if `number` is 0,
    and otherwise the next link with `number` - 1.
    """
    first, *rest = functions
    others: Any = by_number(rest) if rest else None

    def only(number: int, game: Any, state: Any) -> int:
        return first(game, state)

    def either(number: int, game: Any, state: Any) -> int:
        return first(game, state) if number == 0 else others(number - 1, game, state)

    return inlined(either if rest else only)


def object_code(entries: Iterable[Any], record_type: Callable[[Any], Any]) -> bytes:
    """Return the object code of `entries`, the kernel functions that Python may call through a `Library`.

    An entry takes ints and records, by its annotations, and returns an int or None. `record_type` gives the
    Numba type of a record class.
    """
    exports = {}
    for entry in entries:
        kinds = (parameter.annotation for parameter in inspect.signature(entry.py_func).parameters.values())
        typed = tuple(numba.int64 if kind is int else record_type(kind) for kind in kinds)
        # `compile` returns the function's symbol in the program, as `_Lowering` has arranged.
        exports[entry.compile(typed)] = f"kernel_{entry.__name__}"
    return _program.compiled(exports)

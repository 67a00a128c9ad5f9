"""Loops for kernel code: `for slot in upto(count)` and `for kind in bits(kinds)`.

Most of our loops go round once or twice. LLVM unrolls and vectorises a `range` loop for thousands of
rounds, which makes short loops slower and compiling longer; it leaves these as they are written.
"""

from collections.abc import Callable, Iterator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model

from .bits import INT, WORD


class _Counting(types.SimpleIteratorType):
    pass


class _Bits(types.SimpleIteratorType):
    pass


_CURSOR = ir.LiteralStructType([WORD, WORD])  # where the loop is, and the argument that began it


def _loop(kind: Any) -> Any:
    register_model(type(kind))(lambda manager, _: models.PrimitiveModel(manager, kind, _CURSOR.as_pointer()))

    def begin(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return cgutils.alloca_once_value(builder, builder.insert_value(_CURSOR(None), values[0], 1))

    return intrinsic(lambda _, argument: (kind(INT), begin))


upto: Callable[[int], Iterator[int]] = _loop(_Counting("upto", INT))  # 0 to n - 1
bits: Callable[[int], Iterator[int]] = _loop(_Bits("bits", INT))  # the positions of the set bits, ascending


@lower_builtin("iternext", _Counting)
@iternext_impl(RefType.UNTRACKED)
def _next_number(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    count, limit = (cgutils.gep_inbounds(builder, values[0], 0, field) for field in range(2))
    number = builder.load(count)
    result.set_valid(builder.icmp_signed("<", number, builder.load(limit)))
    result.yield_(number)
    # An empty piece of assembly hides the step, and with it the number of rounds, from the optimiser.
    following = builder.add(number, WORD(1))
    builder.store(
        builder.asm(ir.FunctionType(WORD, [WORD]), "", "=r,0", [following], side_effect=False), count
    )
    builder.block.instructions[-2].attributes.add("readnone")


@lower_builtin("iternext", _Bits)
@iternext_impl(RefType.UNTRACKED)
def _next_bit(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    left = cgutils.gep_inbounds(builder, values[0], 0, 1)
    word = builder.load(left)
    result.set_valid(builder.icmp_signed("!=", word, WORD(0)))
    result.yield_(builder.cttz(word, cgutils.false_bit))
    builder.store(builder.and_(word, builder.sub(word, WORD(1))), left)

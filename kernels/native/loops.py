"""Loops for kernel code: `for tile in upto(count)`, `for seat in each(players)`, `for kind in bits(kinds)`.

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

INT, WORD = types.int64, ir.IntType(64)


class _Counting(types.SimpleIteratorType):
    pass


class _Once(types.SimpleIteratorType):
    pass


class _Bits(types.SimpleIteratorType):
    pass


_CURSOR = ir.LiteralStructType([WORD, WORD, cgutils.bool_t])  # next number, argument, whether to go round

for _kind in (_Counting, _Once, _Bits):
    register_model(_kind)(lambda manager, kind: models.PrimitiveModel(manager, kind, _CURSOR.as_pointer()))


def _loop(kind: Any, begins: Callable[[Any, Any], Any]) -> Any:
    def begin(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        cursor = cgutils.pack_struct(builder, [WORD(0), values[0], begins(builder, values[0])])
        return cgutils.alloca_once_value(builder, cursor)

    return intrinsic(lambda _, argument: (kind(INT), begin))


def _is_positive(builder: Any, count: Any) -> Any:
    return builder.icmp_signed(">", count, WORD(0))


# From 0 to n - 1. `each` is for an n of 1 or more, and saves the test before the first round.
upto: Callable[[int], Iterator[int]] = _loop(_Counting("counting", INT), _is_positive)
each: Callable[[int], Iterator[int]] = _loop(_Counting("counting", INT), lambda *_: cgutils.true_bit)
# The same for an n that is known to be 1 at most. LLVM sees no loop, and so hoists nothing out of it and
# spills.
at_most_once: Callable[[int], Iterator[int]] = _loop(_Once("once", INT), _is_positive)
once: Callable[[int], Iterator[int]] = _loop(_Once("once", INT), lambda *_: cgutils.true_bit)
# The positions of a word's set bits, ascending.
bits: Callable[[int], Iterator[int]] = _loop(_Bits("bits", INT), lambda *_: cgutils.true_bit)


def _opaque(builder: Any, word: Any) -> Any:
    """The same word, through an empty piece of assembly that the optimiser cannot see into."""
    hidden = builder.asm(ir.FunctionType(WORD, [WORD]), "", "=r,0", [word], side_effect=False)
    for attribute in ("readnone", "nounwind"):
        hidden.attributes.add(attribute)
    return hidden


@lower_builtin("iternext", _Counting)
@iternext_impl(RefType.UNTRACKED)
def _next_number(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    number, count, goes_on = cgutils.unpack_tuple(builder, builder.load(values[0]))
    result.set_valid(goes_on)
    result.yield_(number)
    following = _opaque(builder, builder.add(number, WORD(1)))
    goes_on = builder.icmp_signed("<", following, count)
    builder.store(cgutils.pack_struct(builder, [following, count, goes_on]), values[0])


@lower_builtin("iternext", _Once)
@iternext_impl(RefType.UNTRACKED)
def _next_if_first(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    goes_on = cgutils.gep_inbounds(builder, values[0], 0, 2)
    result.set_valid(builder.load(goes_on))
    result.yield_(WORD(0))
    builder.store(cgutils.false_bit, goes_on)


@lower_builtin("iternext", _Bits)
@iternext_impl(RefType.UNTRACKED)
def _next_bit(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    left = cgutils.gep_inbounds(builder, values[0], 0, 1)
    word = builder.load(left)
    result.set_valid(builder.icmp_signed("!=", word, WORD(0)))
    result.yield_(builder.cttz(word, cgutils.false_bit))
    builder.store(builder.and_(word, builder.sub(word, WORD(1))), left)

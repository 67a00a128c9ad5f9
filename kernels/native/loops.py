"""Loops for kernel code: `for tile in upto(count)`, `for seat in each(players)`, `for kind in bits(kinds)`.

Most of our loops go round once or twice. LLVM unrolls and vectorises a `range` loop for thousands of
rounds, which makes short loops slower and compiling longer; it leaves these as they are written.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model

INT = types.int64  # Numba's type of every number in the kernel
WORD = ir.IntType(64)  # and LLVM's

# A loop's *argument* is its count or its set, and its *cursor* is the current number or the bits still left.
# A step writes the instructions that move a loop on. It is given a builder, the loop's cursor and the loop's
# argument, and returns the new cursor and whether the loop goes round for that.
LoopStep: TypeAlias = Callable[[Any, Any, Any], tuple[Any, Any]]

_STATE = ir.LiteralStructType([WORD, WORD, cgutils.bool_t])  # cursor, argument, whether it is yet to begin


class _Loop(types.SimpleIteratorType):
    """Numba's type for a loop that begins with one step, and goes on with another."""

    def __init__(self, first: LoopStep, following: LoopStep) -> None:
        super().__init__(f"loop{first.__name__}{following.__name__}", INT)
        self.first = first
        self.following = following


register_model(_Loop)(lambda manager, kind: models.PrimitiveModel(manager, kind, _STATE.as_pointer()))


@lower_builtin("iternext", _Loop)
@iternext_impl(RefType.UNTRACKED)
def _go_round(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    """Write the instructions that give a loop's next value, or end it.

    Numba has one hook for both the first round and the later ones. So both steps are written, with a flag to
    choose between them, and LLVM works out which applies where. The cursor then moves at the end of a round,
    not at its start, and a loop needs just one register.
    """
    loop = signature.args[0]
    cursor, argument, is_new = cgutils.unpack_tuple(builder, builder.load(values[0]))
    first_cursor, has_first = loop.first(builder, cursor, argument)
    next_cursor, has_next = loop.following(builder, cursor, argument)
    cursor = builder.select(is_new, first_cursor, next_cursor)
    goes_on = builder.select(is_new, has_first, has_next)
    builder.store(cgutils.pack_struct(builder, [cursor, argument, cgutils.false_bit]), values[0])
    result.set_valid(goes_on)
    is_over_bits = loop.first is _all_bits  # its cursor is the bits that are left, and its value their lowest
    result.yield_(builder.cttz(cursor, cgutils.false_bit) if is_over_bits else cursor)


def _loop(first: LoopStep, following: LoopStep) -> Callable[[int], Iterator[int]]:
    """Return a kernel function that begins a loop of these steps, with its one argument."""

    def begin(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        state = cgutils.pack_struct(builder, [WORD(0), values[0], cgutils.true_bit])
        return cgutils.alloca_once_value(builder, state)

    return intrinsic(lambda _, argument: (_Loop(first, following)(INT), begin))


def _opaque(builder: Any, word: Any) -> Any:
    """Return the same word, through an empty piece of assembly that the optimiser cannot see into."""
    # "=r,0" says that the result is in a register, and that the input is in the same one.
    hidden = builder.asm(ir.FunctionType(WORD, [WORD]), "", "=r,0", [word], side_effect=False)
    for attribute in ("readnone", "nounwind"):  # so that loads and stores may still move past it
        hidden.attributes.add(attribute)
    return hidden


def _zero(builder: Any, number: Any, count: Any) -> tuple[Any, Any]:
    """Begin at 0, whatever the count."""
    return WORD(0), cgutils.true_bit


def _zero_if_any(builder: Any, number: Any, count: Any) -> tuple[Any, Any]:
    """Begin at 0, if the count is above that."""
    return WORD(0), builder.icmp_signed(">", count, WORD(0))


def _next_number(builder: Any, number: Any, count: Any) -> tuple[Any, Any]:
    """Go on to the next number below the count. It is hidden, so that LLVM cannot count the rounds."""
    following = _opaque(builder, builder.add(number, WORD(1)))
    return following, builder.icmp_signed("<", following, count)


def _no_more(builder: Any, number: Any, count: Any) -> tuple[Any, Any]:
    """End the loop."""
    return WORD(0), cgutils.false_bit


def _all_bits(builder: Any, bits_left: Any, word: Any) -> tuple[Any, Any]:
    """Begin with all the bits of a word, if it has any."""
    return word, builder.icmp_signed("!=", word, WORD(0))


def _higher_bits(builder: Any, bits_left: Any, word: Any) -> tuple[Any, Any]:
    """Go on without the lowest bit, which `x & (x - 1)` clears, if any others are left."""
    return _all_bits(builder, bits_left, builder.and_(bits_left, builder.sub(bits_left, WORD(1))))


upto = _loop(_zero_if_any, _next_number)  # from 0 to n - 1
each = _loop(_zero, _next_number)  # the same for an n of 1 or more, without the test before the first round
at_most_once = _loop(_zero_if_any, _no_more)  # `upto` for an n of 0 or 1, for which LLVM makes no loop
once = _loop(_zero, _no_more)  # `each` for an n of 1
bits = _loop(_all_bits, _higher_bits)  # the members of a set, ascending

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

INT, WORD = types.int64, ir.IntType(64)


Step: TypeAlias = Callable[[Any, Any, Any], tuple[Any, Any]]  # from a builder, the cursor and the argument

_STATE = ir.LiteralStructType([WORD, WORD, cgutils.bool_t])  # cursor, argument, whether it is yet to begin


class _Loop(types.SimpleIteratorType):
    """`first` and `following` each give a cursor, and whether the loop goes round for it."""

    def __init__(self, first: Step, following: Step) -> None:
        super().__init__(f"loop{first.__name__}{following.__name__}", INT)
        self.first, self.following = first, following


register_model(_Loop)(lambda manager, kind: models.PrimitiveModel(manager, kind, _STATE.as_pointer()))


@lower_builtin("iternext", _Loop)
@iternext_impl(RefType.UNTRACKED)
def _go_round(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    """The cursor moves at the end of a round, not at its start, so that a loop needs just one register."""
    kind, (cursor, argument, is_new) = (
        signature.args[0],
        cgutils.unpack_tuple(builder, builder.load(values[0])),
    )
    steps = zip(kind.first(builder, cursor, argument), kind.following(builder, cursor, argument), strict=True)
    cursor, goes_on = (builder.select(is_new, *either) for either in steps)
    builder.store(cgutils.pack_struct(builder, [cursor, argument, cgutils.false_bit]), values[0])
    result.set_valid(goes_on)
    result.yield_(builder.cttz(cursor, cgutils.false_bit) if kind.first is _all_bits else cursor)


def _loop(first: Step, following: Step) -> Callable[[int], Iterator[int]]:
    def begin(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        state = cgutils.pack_struct(builder, [WORD(0), values[0], cgutils.true_bit])
        return cgutils.alloca_once_value(builder, state)

    return intrinsic(lambda _, argument: (_Loop(first, following)(INT), begin))


def _opaque(builder: Any, word: Any) -> Any:
    """The same word, through an empty piece of assembly that the optimiser cannot see into."""
    hidden = builder.asm(ir.FunctionType(WORD, [WORD]), "", "=r,0", [word], side_effect=False)
    for attribute in ("readnone", "nounwind"):
        hidden.attributes.add(attribute)
    return hidden


def _zero(builder: Any, number: Any, count: Any) -> tuple[Any, Any]:
    return WORD(0), cgutils.true_bit


def _zero_if_any(builder: Any, number: Any, count: Any) -> tuple[Any, Any]:
    return WORD(0), builder.icmp_signed(">", count, WORD(0))


def _next_number(builder: Any, number: Any, count: Any) -> tuple[Any, Any]:
    following = _opaque(builder, builder.add(number, WORD(1)))
    return following, builder.icmp_signed("<", following, count)


def _no_more(builder: Any, number: Any, count: Any) -> tuple[Any, Any]:
    return WORD(0), cgutils.false_bit


def _all_bits(builder: Any, left: Any, word: Any) -> tuple[Any, Any]:
    return word, builder.icmp_signed("!=", word, WORD(0))


def _higher_bits(builder: Any, left: Any, word: Any) -> tuple[Any, Any]:
    return _all_bits(builder, left, builder.and_(left, builder.sub(left, WORD(1))))


# From 0 to n - 1. `each` is for an n of 1 or more, and saves the test before the first round.
upto, each = _loop(_zero_if_any, _next_number), _loop(_zero, _next_number)
# The same for an n that is known to be 1 at most, for which LLVM makes no loop.
at_most_once, once = _loop(_zero_if_any, _no_more), _loop(_zero, _no_more)
# The positions of a word's set bits, ascending.
bits = _loop(_all_bits, _higher_bits)

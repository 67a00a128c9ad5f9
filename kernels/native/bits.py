"""Bit tricks on 64-bit words, and on vectors of them.

Only generic LLVM instructions are used: each processor gets its best code, and all give the same results.
Every integer in the kernel is an int64, so that Numba never mixes signed with unsigned.

A *set* of numbers below 64 is a word with a bit for each member.

A function here that takes a `builder` writes LLVM instructions in place of a call, and returns their result.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import signature
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from .compiling import inlined
from .loops import INT, WORD, upto

WORD_BITS = 64
LEAST_WORD = -(1 << 63)
GOLDEN = 0x9E37_79B9_7F4A_7C15 - (1 << 64)  # 2 to the 64th over the golden ratio, as a signed word

_LANE = ir.IntType(32)  # the type of a lane's number
_EACH_BYTE = 0x0101_0101_0101_0101  # a byte times this fills a word


class WordVector(Protocol):
    """Several words that are worked on at once, as kernel code sees them. Each is a lane."""

    def __and__(self, other: "WordVector") -> "WordVector": ...
    def __or__(self, other: "WordVector") -> "WordVector": ...
    def __xor__(self, other: "WordVector") -> "WordVector": ...
    def __invert__(self) -> "WordVector": ...


class VectorType(types.Type):
    """Numba's type for a `WordVector` with `lanes` words. It is an LLVM vector, and so lives in registers."""

    def __init__(self, lanes: int) -> None:
        super().__init__(f"Vector{lanes}")
        self.llvm = ir.VectorType(WORD, lanes)


register_model(VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))


def _instruction(result: Any, takes: tuple[Any, ...], emit: Callable[..., Any]) -> Any:
    """Return a kernel function whose calls compile to what `emit(builder, *arguments)` writes in their place.

    `result` and `takes` are its Numba types. Numba wants a typing function that names each argument, and so
    there is one for each number of them.
    """

    def lower(context: Any, builder: Any, typed: Any, values: Any) -> Any:
        return emit(builder, *values)

    typing = signature(result, *takes), lower
    by_arity: list[Any] = [lambda _, a: typing, lambda _, a, b: typing, lambda _, a, b, c: typing]
    return intrinsic(by_arity[len(takes) - 1])


def _popcount(builder: Any, word: Any) -> Any:
    """Return how many bits of a word are set."""
    return builder.ctpop(word)


def _lowest_bit(builder: Any, word: Any) -> Any:
    """Return the position of the lowest set bit of a word that is not 0."""
    return builder.cttz(word, cgutils.true_bit)  # the flag tells LLVM that the word is not 0


def _highest_bit(builder: Any, word: Any) -> Any:
    """Return the position of the highest set bit of a word that is not 0: 63 less its leading zeros."""
    # For a number from 0 to 63, XOR with 63 is the same as subtracting it from 63.
    return builder.xor(builder.ctlz(word, cgutils.true_bit), WORD(WORD_BITS - 1))


def _bit_of(builder: Any, word: Any, position: Any) -> Any:
    """Return 1 if a set has this member, and 0 if it has not."""
    return builder.and_(builder.lshr(word, position), WORD(1))


def _first_bits(builder: Any, count: Any) -> Any:
    """Return the set of the numbers below `count`, which is less than 64."""
    return builder.sub(builder.shl(WORD(1), count), WORD(1))


def _top_bits(builder: Any, word: Any, count: Any) -> Any:
    """Return the number that the highest `count` bits of a word make. `count` is from 1 to 64."""
    return builder.lshr(word, builder.sub(WORD(WORD_BITS), count))


def _high_product(builder: Any, left: Any, right: Any) -> Any:
    """Return the high half of the 128-bit product of two words, taken as unsigned."""
    wide = ir.IntType(2 * WORD_BITS)
    product = builder.mul(builder.zext(left, wide), builder.zext(right, wide))
    return builder.trunc(builder.lshr(product, wide(WORD_BITS)), WORD)


def _divide(builder: Any, dividend: Any, divisor: Any) -> Any:
    """Return `divmod` of two numbers that are not negative, without Python's corrections for the sign."""
    return cgutils.pack_array(builder, [builder.udiv(dividend, divisor), builder.urem(dividend, divisor)])


def _select(builder: Any, condition: Any, if_true: Any, if_false: Any) -> Any:
    """Return one of two words by a condition, with no branch that the processor could mispredict."""
    choice = builder.select(condition, if_true, if_false)
    choice.set_metadata("unpredictable", builder.module.add_metadata([]))
    return choice


def _bytes_above(builder: Any, word: Any, limit: Any) -> Any:
    """Return the set of the places of a word's bytes that are above `limit`, which is from 0 to 255."""
    as_bytes = ir.VectorType(ir.IntType(8), 8)
    limits = builder.mul(limit, WORD(_EACH_BYTE))
    is_above = builder.icmp_unsigned(">", builder.bitcast(word, as_bytes), builder.bitcast(limits, as_bytes))
    return builder.zext(builder.bitcast(is_above, ir.IntType(8)), WORD)


popcount: Callable[[int], int] = _instruction(INT, (INT,), _popcount)
lowest_bit: Callable[[int], int] = _instruction(INT, (INT,), _lowest_bit)
highest_bit: Callable[[int], int] = _instruction(INT, (INT,), _highest_bit)
bit_of: Callable[[int, int], int] = _instruction(INT, (INT, INT), _bit_of)
first_bits: Callable[[int], int] = _instruction(INT, (INT,), _first_bits)
top_bits: Callable[[int, int], int] = _instruction(INT, (INT, INT), _top_bits)
high_product: Callable[[int, int], int] = _instruction(INT, (INT, INT), _high_product)
divide: Callable[[int, int], tuple[int, int]] = _instruction(types.UniTuple(INT, 2), (INT, INT), _divide)
select: Callable[[bool, int, int], int] = _instruction(INT, (types.boolean, INT, INT), _select)
bytes_above: Callable[[int, int], int] = _instruction(INT, (INT, INT), _bytes_above)


def spreader(lanes: int) -> Callable[[int], WordVector]:
    """Return a kernel function that puts one word in every lane of a vector of `lanes` words."""
    vector = VectorType(lanes)

    def emit(builder: Any, word: Any) -> Any:
        in_first_lane = builder.insert_element(vector.llvm(None), word, _LANE(0))
        all_from_first_lane = ir.VectorType(_LANE, lanes)(None)  # a constant of None is all zeros
        return builder.shuffle_vector(in_first_lane, in_first_lane, all_from_first_lane)

    return _instruction(vector, (INT,), emit)


def lane_masker(lanes: int) -> Callable[[int], WordVector]:
    """Return a kernel function from a set of lanes to a vector with all ones in those, and 0 elsewhere."""
    vector = VectorType(lanes)

    def emit(builder: Any, word: Any) -> Any:
        flags = builder.bitcast(builder.trunc(word, ir.IntType(lanes)), ir.VectorType(cgutils.bool_t, lanes))
        return builder.sext(flags, vector.llvm)  # extending a sign turns a flag of 1 into all ones

    return _instruction(vector, (INT,), emit)


def _union(context: Any, builder: Any, typed: Any, values: Any) -> Any:
    """Return the union of the sets in all the lanes of a vector."""
    vector = values[0].type
    name = f"llvm.vector.reduce.or.v{vector.count}i64"
    reduce = cgutils.get_or_insert_function(builder.module, ir.FunctionType(WORD, [vector]), name)
    return builder.call(reduce, values)


union: Callable[[WordVector], int] = intrinsic(lambda _, vector: (INT(vector), _union))


def _teach_operator(function: Callable[..., Any], instruction: str, arity: int) -> None:
    """Let one of Python's operators work on vectors, lane by lane, as the builder's method of this name.

    `function` is from the module `operator`, and takes `arity` operands. A typing function that returns None
    leaves other types to Numba.
    """

    def binary_type(left: Any, right: Any) -> Any:
        return left if left == right and isinstance(left, VectorType) else None

    def unary_type(operand: Any) -> Any:
        return binary_type(operand, operand)

    def lower(context: Any, builder: Any, typed: Any, values: Any) -> Any:
        return getattr(builder, instruction)(*values)

    type_callable(function)(lambda _: binary_type if arity == 2 else unary_type)
    lower_builtin(function, *[VectorType] * arity)(lower)


_teach_operator(operator.and_, "and_", 2)
_teach_operator(operator.iand, "and_", 2)
_teach_operator(operator.or_, "or_", 2)
_teach_operator(operator.ior, "or_", 2)
_teach_operator(operator.xor, "xor", 2)
_teach_operator(operator.ixor, "xor", 2)
_teach_operator(operator.invert, "not_", 1)


@inlined
def fibonacci_hash(key: int, bits: int) -> int:
    """Return a hash of `bits` bits: the top of a product, which every bit of the key affects."""
    return top_bits(key * GOLDEN, bits)


@inlined
def _without_lowest_bit(word: int) -> int:
    """Return a set without its lowest member. Taking 1 away flips that bit, and only the zeros below it."""
    return word & (word - 1)


@inlined
def nth_bit(word: int, n: int) -> int:
    """Return member number `n` of a set, from 0. The first three, the usual ones, cost no branch."""
    from_second = _without_lowest_bit(word)
    word = select(n > 1, _without_lowest_bit(from_second), select(n > 0, from_second, word))
    for _ in upto(n - 2):  # two are gone already, and a count below 1 makes no round
        word = _without_lowest_bit(word)
    return lowest_bit(word)

"""Bit tricks on 64-bit words, and on vectors of them.

Only generic LLVM instructions are used: each processor gets its best code, and all give the same results.
Every integer in the kernel is an int64, so that Numba never mixes signed with unsigned.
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

_LANE = ir.IntType(32)

GOLDEN = 0x9E37_79B9_7F4A_7C15 - (1 << 64)  # 2 to the 64th over the golden ratio, as a signed word


class Vector(Protocol):
    """Several words that are worked on at once, as kernel code sees them. Each is a lane."""

    def __and__(self, other: "Vector") -> "Vector": ...
    def __or__(self, other: "Vector") -> "Vector": ...
    def __xor__(self, other: "Vector") -> "Vector": ...
    def __invert__(self) -> "Vector": ...


class VectorType(types.Type):
    def __init__(self, lanes: int) -> None:
        super().__init__(f"Vector{lanes}")
        self.llvm = ir.VectorType(WORD, lanes)


register_model(VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))


def _instruction(result: Any, takes: tuple[Any, ...], emit: Callable[..., Any]) -> Any:
    """A kernel function whose calls compile to what `emit(builder, *arguments)` writes in their place."""
    typed = signature(result, *takes), lambda context, builder, _, values: emit(builder, *values)
    by_arity: list[Any] = [lambda _, a: typed, lambda _, a, b: typed, lambda _, a, b, c: typed]
    return intrinsic(by_arity[len(takes) - 1])


def _high_product(builder: Any, one: Any, other: Any) -> Any:
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(one, wide), builder.zext(other, wide))
    return builder.trunc(builder.lshr(product, wide(64)), WORD)


def _select(builder: Any, condition: Any, one: Any, other: Any) -> Any:
    choice = builder.select(condition, one, other)
    choice.set_metadata("unpredictable", builder.module.add_metadata([]))
    return choice


def _bytes_above(builder: Any, word: Any, limit: Any) -> Any:
    kind = ir.VectorType(ir.IntType(8), 8)
    limits = builder.mul(limit, WORD(0x0101_0101_0101_0101))
    above = builder.icmp_unsigned(">", builder.bitcast(word, kind), builder.bitcast(limits, kind))
    return builder.zext(builder.bitcast(above, ir.IntType(8)), WORD)


bytes_above: Callable[[int, int], int] = _instruction(INT, (INT, INT), _bytes_above)  # a bit for each
popcount: Callable[[int], int] = _instruction(INT, (INT,), lambda builder, word: builder.ctpop(word))
lowest_bit: Callable[[int], int] = _instruction(  # of a word that is not 0
    INT, (INT,), lambda builder, word: builder.cttz(word, cgutils.true_bit)
)
highest_bit: Callable[[int], int] = _instruction(  # likewise
    INT, (INT,), lambda builder, word: builder.xor(builder.ctlz(word, cgutils.true_bit), WORD(63))
)
high_product: Callable[[int, int], int] = _instruction(INT, (INT, INT), _high_product)  # unsigned
divide: Callable[[int, int], tuple[int, int]] = _instruction(  # `divmod` of numbers that are not negative
    types.UniTuple(INT, 2),
    (INT, INT),
    lambda builder, a, b: cgutils.pack_array(builder, [builder.udiv(a, b), builder.urem(a, b)]),
)
select: Callable[[bool, int, int], int] = _instruction(  # `a if condition else b`, without a branch
    INT, (types.boolean, INT, INT), _select
)


def spreader(lanes: int) -> Callable[[int], Vector]:
    """A kernel function that puts one word in every lane."""
    kind = VectorType(lanes)

    def emit(builder: Any, word: Any) -> Any:
        first = builder.insert_element(kind.llvm(None), word, _LANE(0))
        return builder.shuffle_vector(first, first, ir.VectorType(_LANE, lanes)(None))

    return _instruction(kind, (INT,), emit)


def lane_masker(lanes: int) -> Callable[[int], Vector]:
    """A kernel function that puts all ones in the lanes whose bits are set in a word, and 0 in the others."""
    kind = VectorType(lanes)

    def emit(builder: Any, word: Any) -> Any:
        chosen = builder.bitcast(builder.trunc(word, ir.IntType(lanes)), ir.VectorType(cgutils.bool_t, lanes))
        return builder.sext(chosen, kind.llvm)

    return _instruction(kind, (INT,), emit)


def _union(context: Any, builder: Any, typed: Any, values: Any) -> Any:
    kind, name = ir.FunctionType(WORD, [values[0].type]), f"llvm.vector.reduce.or.v{values[0].type.count}i64"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


union: Callable[[Vector], int] = intrinsic(lambda _, vector: (INT(vector), _union))  # all lanes, ORed


def _operator(function: Callable[..., Any], method: str, arity: int) -> None:
    def binary(one: Any, other: Any) -> Any:
        return one if one == other and isinstance(one, VectorType) else None

    type_callable(function)(lambda _: binary if arity == 2 else lambda one: binary(one, one))
    lower = lower_builtin(function, *[VectorType] * arity)
    lower(lambda _, builder, __, values: getattr(builder, method)(*values))


for _method in ("and_", "or_", "xor"):
    for _name in (_method, f"i{_method.strip('_')}"):
        _operator(getattr(operator, _name), _method, 2)
_operator(operator.invert, "not_", 1)


@inlined
def fibonacci_hash(key: int, bits: int) -> int:
    """Return a number of so many bits, from the top of a product in which every bit of the key has a say."""
    return key * GOLDEN >> 64 - bits & (1 << bits) - 1


@inlined
def nth_bit(word: int, n: int) -> int:
    """The position of set bit `n`, from 0. The first three, the usual ones, cost no branch."""
    second = word & word - 1
    word = select(n > 1, second & second - 1, select(n > 0, second, word))
    for _ in upto(n - 2):
        word &= word - 1
    return lowest_bit(word)

"""Bit tricks on 64-bit words, and on four words at once.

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

VECTOR = ir.VectorType(WORD, 4)
_LANE = ir.IntType(32)


class Quad(Protocol):
    """Four words in one vector register, as kernel code sees them."""

    def __and__(self, other: "Quad") -> "Quad": ...
    def __or__(self, other: "Quad") -> "Quad": ...
    def __invert__(self) -> "Quad": ...


class _QuadType(types.Type):
    pass


register_model(_QuadType)(lambda manager, kind: models.PrimitiveModel(manager, kind, VECTOR))
QUAD = _QuadType("Quad")


def _instruction(result: Any, takes: tuple[Any, ...], emit: Callable[..., Any]) -> Any:
    """A kernel function whose calls compile to what `emit(builder, *arguments)` writes in their place."""
    typed = signature(result, *takes), lambda context, builder, _, values: emit(builder, *values)
    by_arity: list[Any] = [lambda _, a: typed, lambda _, a, b: typed, lambda _, a, b, c: typed]
    return intrinsic(by_arity[len(takes) - 1])


def _llvm(builder: Any, name: str, result: Any, value: Any) -> Any:
    function = cgutils.get_or_insert_function(builder.module, ir.FunctionType(result, [value.type]), name)
    return builder.call(function, [value])


def _spread(builder: Any, word: Any) -> Any:
    first = builder.insert_element(VECTOR(None), word, _LANE(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_LANE, 4)(None))


def _high_product(builder: Any, one: Any, other: Any) -> Any:
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(one, wide), builder.zext(other, wide))
    return builder.trunc(builder.lshr(product, wide(64)), WORD)


def _select(builder: Any, condition: Any, one: Any, other: Any) -> Any:
    choice = builder.select(condition, one, other)
    choice.set_metadata("unpredictable", builder.module.add_metadata([]))
    return choice


popcount: Callable[[int], int] = _instruction(INT, (INT,), lambda builder, word: builder.ctpop(word))
lowest_bit: Callable[[int], int] = _instruction(  # of a word that is not 0
    INT, (INT,), lambda builder, word: builder.cttz(word, cgutils.true_bit)
)
high_product: Callable[[int, int], int] = _instruction(INT, (INT, INT), _high_product)  # unsigned
select: Callable[[bool, int, int], int] = _instruction(  # `a if condition else b`, without a branch
    INT, (types.boolean, INT, INT), _select
)
spread: Callable[[int], Quad] = _instruction(QUAD, (INT,), _spread)  # one word, four times
union: Callable[[Quad], int] = _instruction(  # the four words, ORed
    INT, (QUAD,), lambda builder, quad: _llvm(builder, "llvm.vector.reduce.or.v4i64", WORD, quad)
)


def _operator(function: Callable[..., Any], method: str, arity: int) -> None:
    def binary(one: Any, other: Any) -> Any:
        return QUAD if one == other == QUAD else None

    type_callable(function)(lambda _: binary if arity == 2 else lambda one: binary(one, one))
    lower_builtin(function, *[QUAD] * arity)(lambda _, builder, __, values: getattr(builder, method)(*values))


for _function in (operator.and_, operator.iand):
    _operator(_function, "and_", 2)
for _function in (operator.or_, operator.ior):
    _operator(_function, "or_", 2)
_operator(operator.invert, "not_", 1)


@inlined
def nth_bit(word: int, n: int) -> int:
    """The position of set bit `n`, from 0. The first three, the usual ones, cost no branch."""
    second = word & word - 1
    word = select(n > 1, second & second - 1, select(n > 0, second, word))
    for _ in upto(n - 2):
        word &= word - 1
    return lowest_bit(word)

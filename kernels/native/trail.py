"""Undoing what kernel code has done, by keeping a trail of the old value of each word that it changed.

`undoable(state)` is the same record under another type. Every function that is given it is compiled a second
time, with each store to the record, or to one that it refers to, noted on the record's `trail`. So any rule
can be tried and taken back, no rule needs code of its own for that, and ordinary play pays nothing for it.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from .compiling import inlined
from .loops import INT, WORD
from .record_types import RecordType
from .records import Record, Trail

AnyRecord = TypeVar("AnyRecord", bound=Record)


def _same_pointer(context: Any, builder: Any, typed: Any, values: Any) -> Any:
    """Return the record's pointer unchanged, since `undoable` changes only its type."""
    return values[0]


def _type_undoable(_: Any, record: RecordType) -> Any:
    """Return the signature of `undoable` for a type of record, and the function that lowers it."""
    return record.as_undoable()(record), _same_pointer


undoable: Callable[[AnyRecord], AnyRecord] = intrinsic(_type_undoable)


def _store_word(context: Any, builder: Any, typed: Any, values: Any) -> Any:
    """Store a word at an address. It has no alias type, so LLVM knows that it may change any field."""
    address, word = values
    builder.store(word, builder.inttoptr(address, ir.PointerType(WORD)))
    return context.get_dummy_value()


_write_word: Callable[[int, int], None] = intrinsic(lambda _, at, word: (types.none(INT, INT), _store_word))


def _return_memory_error(context: Any, builder: Any, typed: Any, values: Any) -> Any:
    """Make the function return a MemoryError, as Numba's own checks do. Kernel code has no `raise`."""
    with builder.if_then(ir.IntType(1)(True)):  # Numba needs a block to go on in, though none is reached
        message = "a move changed more than a bot has room to take back"
        context.call_conv.return_user_exc(builder, MemoryError, (message,))
    return context.get_dummy_value()


_raise_overflow: Callable[[], None] = intrinsic(lambda _: (types.none(), _return_memory_error))


@inlined
def undo_to(trail: Trail, length: int) -> None:
    """Take back every change since the trail had this length, the latest first.

    Each entry is an address and its old word. A trail that has overflowed has lost some, so this raises
    MemoryError rather than go on with a wrong position.
    """
    if trail.length > trail.last_entry:
        _raise_overflow()
    entry = trail.length
    while entry > length:
        entry -= 1
        _write_word(trail.entries[entry, 0], trail.entries[entry, 1])
    trail.length = length

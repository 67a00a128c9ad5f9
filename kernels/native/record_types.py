"""Records as kernel code sees them: bare pointers, which differ from Numba's structured records in that

- every value reads as an int64 or a WordVector, however narrow it is stored, and an index never wraps round;
- LLVM is told that different fields never overlap, so it keeps them in registers.

Numba calls the typing classes here to learn what type an expression has, and the lowering functions to write
its LLVM instructions with a `builder`. They get the expression's types in `typed`, and its `values`.

With NUMBA_BOUNDSCHECK=1 an index out of range, a negative one too, raises IndexError.
"""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.core.typing import signature
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from .bits import VectorType
from .loops import INT, WORD
from .records import VECTOR, Field, Record, Trail, fields_of

_POINTER = ir.IntType(8).as_pointer()
_WORD_BYTES = 8


class RecordType(types.Type):
    """Numba's type for a pointer to a record, laid out by these `sizes`.

    The `known` fields, by their full names, read as constants. If it `is_undoable`, each store to it first
    puts the old value on the record's trail, which is an undo log: see `trail.py`.
    """

    def __init__(
        self, record: Any, sizes: object, known: Mapping[str, int | Sequence[int]], is_undoable: bool = False
    ) -> None:
        super().__init__(f"Undoable{record.__name__}" if is_undoable else record.__name__)
        self.record = record
        self.fields = fields_of(record, sizes)
        self.sizes = sizes
        self.known = known
        self.is_undoable = is_undoable

    def referring_to(self, record: Any) -> "RecordType":
        """Return the type of a record that this one has a reference to."""
        return RecordType(record, self.sizes, self.known, self.is_undoable)

    def as_undoable(self) -> "RecordType":
        """Return this record's undoable type, in which the fields listed in its `MUTED` read as 0."""
        muted = {self.fields[name].name: 0 for name in self.record.MUTED}
        return RecordType(self.record, self.sizes, {**self.known, **muted}, is_undoable=True)


class _ArrayType(types.Type):
    """Numba's type for an array field. Its value is its record's pointer."""

    def __init__(self, field: Field, record: RecordType) -> None:
        super().__init__(f"{record.name}.{field.name}")
        self.field = field
        self.record = record

    def item(self, indices: int) -> Any:
        """Return the type of what an index of `indices` numbers gives, or None if that is a wrong count.

        An array of vectors gives a whole vector for one number fewer than it has axes.
        """
        element = self.field.element
        shape = self.field.shape
        if isinstance(element, type):
            return self.record.referring_to(element)
        if element == VECTOR and indices == len(shape) - 1:
            return VectorType(shape[-1])
        return INT if indices == len(shape) else None


for _kind in (RecordType, _ArrayType):
    register_model(_kind)(lambda manager, kind: models.PrimitiveModel(manager, kind, _POINTER))


@infer_getattr
class _FieldTyping(AttributeTemplate):
    """The typing of `record.field`: an array, a reference to another record, or a number."""

    key = RecordType

    def generic_resolve(self, kind: RecordType, name: str) -> Any:
        """Return the type of the field `name`, or None if the record has no such field."""
        field = kind.fields.get(name)
        if field is None:
            return None
        if field.shape:
            return _ArrayType(field, kind)
        return kind.referring_to(field.element) if isinstance(field.element, type) else INT


class _ItemTyping(AbstractTemplate):
    """The typing of `array[index]`, and of storing to it."""

    def generic(self, arguments: Any, keywords: Any) -> Any:
        """Return the signature of a load or, given a third argument, a store. It is None if none fits."""
        array, index, *stored = arguments
        count = len(index) if isinstance(index, types.BaseTuple) else 1
        item = array.item(count) if isinstance(array, _ArrayType) else None
        if item is None:
            return None
        index = types.UniTuple(INT, count) if count > 1 else INT
        return signature(types.none, array, index, item) if stored else signature(item, array, index)


for _function in (operator.getitem, operator.setitem):
    infer_global(_function)(_ItemTyping)


@lower_getattr_generic(RecordType)
def _get_field(context: Any, builder: Any, kind: RecordType, record: Any, name: str) -> Any:
    """Return the value of `record.name`: a constant if it is known, and otherwise what is loaded."""
    field = kind.fields[name]
    if field.name in kind.known and not field.shape:
        return WORD(kind.known[field.name])
    if field.shape:  # an array's value is its record's pointer, and its type says which field it is
        return record
    word = _load(builder, field, _locate(context, builder, field, record))
    return builder.inttoptr(word, _POINTER) if isinstance(field.element, type) else word


@lower_setattr_generic(RecordType)
def _set_field(context: Any, builder: Any, typed: Any, values: Any, name: str) -> None:
    """Write the instructions of `record.name = value`."""
    field = typed.args[0].fields[name]
    value = context.cast(builder, values[1], typed.args[1], INT)
    pointer = _locate(context, builder, field, values[0])
    _note_old_value(context, builder, typed.args[0], values[0], field, pointer)
    _store(builder, field, pointer, value)


@lower_builtin(operator.getitem, _ArrayType, types.Any)
def _get_item(context: Any, builder: Any, typed: Any, values: Any) -> Any:
    """Return the value of `array[index]`. A known array is read from a constant, which LLVM can fold."""
    field = typed.args[0].field
    if known := typed.args[0].record.known.get(field.name):
        table = builder.module.globals.get(field.name)
        if table is None:
            table = cgutils.global_constant(builder, field.name, ir.ArrayType(WORD, len(known))(known))
        return builder.load(builder.gep(table, [WORD(0), values[1]], inbounds=True))
    item = _load(builder, field, _locate(context, builder, field, *values))
    return builder.inttoptr(item, _POINTER) if isinstance(typed.return_type, RecordType) else item


@lower_builtin(operator.setitem, _ArrayType, types.Any, types.Any)
def _set_item(context: Any, builder: Any, typed: Any, values: Any) -> Any:
    """Write the instructions of `array[index] = value`."""
    field = typed.args[0].field
    pointer = _locate(context, builder, field, *values[:2])
    _note_old_value(context, builder, typed.args[0].record, values[0], field, pointer)
    _store(builder, field, pointer, values[2])
    return context.get_dummy_value()


def _note_old_value(
    context: Any, builder: Any, kind: RecordType, record: Any, field: Field, pointer: Any
) -> None:
    """If a store is to be undoable, put each word that it will change on the record's trail.

    `pointer` is where the store will go. A narrow element is noted as the whole word that holds it. Arrays
    begin on a word, so that word belongs to no other field. A full trail overwrites its last entry but goes
    on counting, by which `undo_to` knows that it overflowed.
    """
    if not kind.is_undoable or field.is_scratch:
        return
    trail = _get_field(context, builder, kind, record, "trail")
    trail_fields = fields_of(Trail, kind.sizes)
    length_pointer = _locate(context, builder, trail_fields["length"], trail)
    length = _load(builder, trail_fields["length"], length_pointer)
    last_entry = _get_field(context, builder, kind.referring_to(Trail), trail, "last_entry")
    first_address = builder.and_(builder.ptrtoint(pointer, WORD), WORD(-_WORD_BYTES))  # rounded down
    for lane in range(getattr(pointer.type.pointee, "count", 1)):  # a vector has several words
        address = builder.add(first_address, WORD(_WORD_BYTES * lane))
        old_value = _load(builder, field, builder.inttoptr(address, WORD.as_pointer()))
        place = builder.select(builder.icmp_signed("<", length, last_entry), length, last_entry)
        for column, word in enumerate((address, old_value)):
            index = cgutils.pack_array(builder, [place, WORD(column)])
            entry = _locate(context, builder, trail_fields["entries"], trail, index)
            _store(builder, trail_fields["entries"], entry, word)
        length = builder.add(length, WORD(1))
    _store(builder, trail_fields["length"], length_pointer, length)


def _copy_fields(context: Any, builder: Any, typed: Any, values: Any) -> Any:
    """Write the instructions that copy one record's fields to another, leaving out what is not in use.

    If an array has a `Used` axis, only the first entries along it are copied, as many as the source's counter
    says. That takes one contiguous *run* of bytes for each index of the axes before it. Any other field is a
    single run.
    """
    for field in typed.args[0].fields.values():
        if not field.is_copied:
            continue
        axis, counter = field.used or (0, "")
        run = field.size // math.prod(field.shape[:axis])
        size = WORD(run)
        if counter:
            used = _get_field(context, builder, typed.args[0], values[0], counter)
            size = builder.mul(used, WORD(run // field.shape[axis]))
        elif field.extent:  # its length is given when the record is made, and `size` is that of one entry
            size = builder.mul(_header_word(builder, values[0], field.extent.length_at), size)
        for start in range(0, field.size, run):
            source = builder.gep(_start_of(builder, field, values[0]), [WORD(start)])
            target = builder.gep(_start_of(builder, field, values[1]), [WORD(start)])
            cgutils.raw_memcpy(builder, target, source, size, 1)
    return context.get_dummy_value()


# From the first record to the second: every field that is not declared as left out of copies.
copy_fields: Callable[[Record, Record], None] = intrinsic(lambda _, a, b: (types.none(a, b), _copy_fields))


def _header_word(builder: Any, record: Any, at: int) -> Any:
    """Load the length or offset that is `at` bytes into a record's header. It never changes."""
    pointer = builder.gep(record, [WORD(at)], inbounds=True)
    word = builder.load(builder.bitcast(pointer, WORD.as_pointer()))
    word.set_metadata("invariant.load", builder.module.add_metadata([]))
    return word


def _start_of(builder: Any, field: Field, record: Any) -> Any:
    """Return a pointer to a field's first byte.

    Its offset is a constant, unless it follows an array whose length is given. Then the record's header has
    it.
    """
    if field.offset is None and field.extent:
        return builder.gep(record, [_header_word(builder, record, field.extent.offset_at)], inbounds=True)
    return builder.gep(record, [WORD(field.offset)], inbounds=True)


def _locate(context: Any, builder: Any, field: Field, record: Any, index: Any = None) -> Any:
    """Return a pointer to a number, or to the element or vector at an index of an array.

    `index` is None, one word or a tuple of them. Arrays are stored row by row. An index that leaves out the
    last axis, a vector's lanes, counts in whole vectors.
    """
    if index is None:
        indices = []
    elif index.type == WORD:
        indices = [index]
    else:
        indices = cgutils.unpack_tuple(builder, index)
    position = WORD(0)
    for axis, (at, length) in enumerate(zip(indices, field.shape, strict=False)):
        if config.BOUNDSCHECK:
            limit = WORD(length)
            if field.extent and axis == 0:
                limit = _header_word(builder, record, field.extent.length_at)
            # Taken as unsigned, a negative index is too large too.
            with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", at, limit)):
                context.call_conv.return_user_exc(builder, IndexError, (field.name,))
        position = builder.add(builder.mul(position, WORD(length)), at)
    element = ir.IntType(8 * np.dtype(field.dtype).itemsize)
    if len(indices) < len(field.shape):
        element = ir.VectorType(WORD, field.shape[-1])
    first = builder.bitcast(_start_of(builder, field, record), element.as_pointer())
    return builder.gep(first, [position], inbounds=True)


def _load(builder: Any, field: Field, pointer: Any) -> Any:
    """Return what a pointer into a field points at, widened to a word unless it is a vector.

    Narrow elements are unsigned. A signal, which Python may set meanwhile, is loaded afresh each time. LLVM
    is told that a fixed field need never be loaded twice.
    """
    is_signal = field.element == "signal"
    value = builder.load_atomic(pointer, "monotonic", 8) if is_signal else builder.load(pointer)
    _keep_apart(builder, field, value)
    if field.is_fixed:
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return value if isinstance(value.type, ir.VectorType) else builder.zext(value, WORD)


def _store(builder: Any, field: Field, pointer: Any, value: Any) -> None:
    """Store a value through a pointer into a field, narrowed to that field's width."""
    narrowed = value if isinstance(value.type, ir.VectorType) else builder.trunc(value, pointer.type.pointee)
    _keep_apart(builder, field, builder.store(narrowed, pointer))


def _keep_apart(builder: Any, field: Field, access: Any) -> None:
    """Tell LLVM that a load or store touches only this field, so that others may stay in registers.

    For that, each field has a type of its own in LLVM's type-based alias analysis.
    """
    node = builder.module.add_metadata
    alias_type = node([field.name, node(["record"]), WORD(0)])
    access.set_metadata("tbaa", node([alias_type, alias_type, WORD(0)]))

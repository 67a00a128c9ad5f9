"""Records: blocks of memory that Python and kernel code read by the same field names.

A record class declares its fields as annotations. Python sees ints and NumPy arrays. Kernel code sees a
bare pointer, and this differs from Numba's own structured records in three ways:

- every value reads as an int64 or a Quad, however narrow it is stored, and an index never wraps round;
- LLVM is told that different fields never overlap, so it keeps them in registers;
- memory is mapped, so only the pages that a game touches take up room.

With NUMBA_BOUNDSCHECK=1 an index out of range, a negative one too, raises IndexError.
"""

import math
import mmap
import operator
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, TypeAlias, get_args

import numpy as np
from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.core.typing import signature
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import (
    NativeValue,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    unbox,
)
from numpy.typing import NDArray

from .bits import QUAD, VECTOR
from .loops import INT, WORD

# An array field is `Annotated[Array, ELEMENT, *shape]`. Narrow elements are unsigned.
Array: TypeAlias = NDArray[Any]
BYTE, SHORT, HALF, FULL = "u1", "u2", "u4", "i8"
# A Quad. NumPy reads the text "4i8" with `ast.parse`, which before Python 3.11.8 can fail on two threads.
FOUR = (FULL, 4)
AT_RUN_TIME = 0  # as the length of a record's last field: given when the record is made
Signal: TypeAlias = Annotated[int, "signal"]  # a number that Python may set while kernel code runs

_CACHE_LINE = 64
_PRIVATE = {"flags": mmap.MAP_PRIVATE} if hasattr(mmap, "MAP_PRIVATE") else {}  # Windows has no such flag
_POINTER = ir.IntType(8).as_pointer()


class Field(NamedTuple):
    name: str  # with its record's, so that it is unique
    offset: int
    element: str | tuple[str, int] = FULL
    shape: tuple[int, ...] = ()
    is_signal: bool = False
    is_fixed: bool = False

    @property
    def size(self) -> int:
        return np.dtype(self.element).itemsize * math.prod(self.shape)

    def indexed_by(self, indices: int) -> "Field":
        """One more index than an array of Quads has reads a single word."""
        is_word = self.element == FOUR and indices > len(self.shape)
        return self._replace(element=FULL, shape=(*self.shape, 4)) if is_word else self


class Record:
    """Every field begins as 0. The first word holds the length of the last field."""

    _fields: ClassVar[dict[str, Field]]
    _numba_type_: ClassVar[Any]

    def __init_subclass__(cls, fixed: bool = False) -> None:
        """Kernel code never writes to a `fixed` record."""
        cls._fields, offset = {}, 8
        for name, annotation in cls.__annotations__.items():
            details = get_args(annotation)[1:]
            if len(details) > 1:
                offset += -offset % _CACHE_LINE
                field = Field(f"{cls.__name__}.{name}", offset, details[0], details[1:])
            else:
                offset += -offset % 8
                field = Field(f"{cls.__name__}.{name}", offset, is_signal=annotation == Signal)
            cls._fields[name] = field._replace(is_fixed=fixed)
            offset += field.size
        cls._numba_type_ = _RecordType(cls)

    def __init__(self, length: int = 0) -> None:
        fields = [
            field._replace(shape=tuple(n or length for n in field.shape)) for field in self._fields.values()
        ]
        memory = np.frombuffer(mmap.mmap(-1, fields[-1].offset + fields[-1].size, **_PRIVATE), np.uint8)
        memory[:8].view(FULL)[0] = length
        views = [np.ndarray(field.shape, field.element, memory, field.offset) for field in fields]
        vars(self).update(_address=memory.ctypes.data, _views=dict(zip(self._fields, views, strict=True)))

    if not TYPE_CHECKING:  # so that mypy checks field names

        def __getattr__(self, name: str) -> Any:
            if name not in self._fields:
                raise AttributeError(name)
            view = self._views[name]
            return view if view.ndim else int(view)

        def __setattr__(self, name: str, value: Any) -> None:
            self._views[name][...] = value


class _RecordType(types.Type):
    def __init__(self, record: type[Record]) -> None:
        super().__init__(record.__name__)
        self.record = record


class _ArrayType(types.Type):
    """An array field. Its value is its record's pointer."""

    def __init__(self, field: Field) -> None:
        super().__init__(field.name)
        self.field = field


for _kind in (_RecordType, _ArrayType):
    register_model(_kind)(lambda manager, kind: models.PrimitiveModel(manager, kind, _POINTER))


@unbox(_RecordType)
def _unbox(kind: Any, record: Any, c: Any) -> Any:
    address = c.pyapi.object_getattr_string(record, "_address")
    pointer = c.pyapi.long_as_voidptr(address)
    c.pyapi.decref(address)
    return NativeValue(pointer)


@infer_getattr
class _FieldTyping(AttributeTemplate):
    key = _RecordType

    def generic_resolve(self, kind: _RecordType, name: str) -> Any:
        field = kind.record._fields.get(name)
        return field and (_ArrayType(field) if field.shape else INT)


def _count(index: Any) -> int:
    return len(index) if isinstance(index, types.BaseTuple) else 1


class _ItemTyping(AbstractTemplate):
    def generic(self, arguments: Any, keywords: Any) -> Any:
        array, index, *new = arguments
        count = _count(index)
        if not isinstance(array, _ArrayType) or len(array.field.indexed_by(count).shape) != count:
            return None
        index = types.UniTuple(INT, count) if count > 1 else INT
        value = QUAD if array.field.indexed_by(count).element == FOUR else INT
        return signature(types.none, array, index, value) if new else signature(value, array, index)


for _function in (operator.getitem, operator.setitem):
    infer_global(_function)(_ItemTyping)


@lower_getattr_generic(_RecordType)
def _get_field(context: Any, builder: Any, kind: _RecordType, record: Any, name: str) -> Any:
    field = kind.record._fields[name]
    return record if field.shape else _load(builder, field, _locate(context, builder, field, record))


@lower_setattr_generic(_RecordType)
def _set_field(context: Any, builder: Any, typed: Any, values: Any, name: str) -> None:
    field = typed.args[0].record._fields[name]
    value = context.cast(builder, values[1], typed.args[1], INT)
    _store(builder, field, _locate(context, builder, field, values[0]), value)


@lower_builtin(operator.getitem, _ArrayType, types.Any)
def _get_item(context: Any, builder: Any, typed: Any, values: Any) -> Any:
    field = typed.args[0].field.indexed_by(_count(typed.args[1]))
    return _load(builder, field, _locate(context, builder, field, *values))


@lower_builtin(operator.setitem, _ArrayType, types.Any, types.Any)
def _set_item(context: Any, builder: Any, typed: Any, values: Any) -> Any:
    field = typed.args[0].field.indexed_by(_count(typed.args[1]))
    _store(builder, field, _locate(context, builder, field, *values[:2]), values[2])
    return context.get_dummy_value()


def _locate(context: Any, builder: Any, field: Field, record: Any, index: Any = None) -> Any:
    indices = cgutils.unpack_tuple(builder, index) if len(field.shape) > 1 else [index] * len(field.shape)
    position = WORD(0)
    for at, extent in zip(indices, field.shape, strict=True):
        if config.BOUNDSCHECK:
            limit = WORD(extent) if extent else builder.load(builder.bitcast(record, WORD.as_pointer()))
            with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", at, limit)):
                context.call_conv.return_user_exc(builder, IndexError, (field.name,))
        position = builder.add(builder.mul(position, WORD(extent)), at)
    element = VECTOR if field.element == FOUR else ir.IntType(8 * np.dtype(field.element).itemsize)
    first = builder.bitcast(builder.gep(record, [WORD(field.offset)], inbounds=True), element.as_pointer())
    return builder.gep(first, [position], inbounds=True)


def _load(builder: Any, field: Field, pointer: Any) -> Any:
    value = builder.load_atomic(pointer, "monotonic", 8) if field.is_signal else builder.load(pointer)
    _keep_apart(builder, field, value)
    if field.is_fixed:
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return value if field.element == FOUR else builder.zext(value, WORD)


def _store(builder: Any, field: Field, pointer: Any, value: Any) -> None:
    narrowed = value if field.element == FOUR else builder.trunc(value, pointer.type.pointee)
    _keep_apart(builder, field, builder.store(narrowed, pointer))


def _keep_apart(builder: Any, field: Field, access: Any) -> None:
    """Give each field a type of its own in LLVM's type-based alias analysis."""
    node = builder.module.add_metadata
    own = node([field.name, node(["record"]), WORD(0)])
    access.set_metadata("tbaa", node([own, own, WORD(0)]))

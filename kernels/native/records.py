"""Records: blocks of memory that Python and kernel code read by the same field names.

A record class declares its fields as annotations. Python sees ints and NumPy arrays, and kernel code what
`record_types` makes of them. Memory is mapped, so only the pages that a game touches take up room.
But Windows counts all that is reserved against its limit, so a field that could be huge has a `Given` length.
"""

import math
import mmap
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, TypeAlias, cast, get_args

import numpy as np
from numpy.typing import NDArray

# An array field is `Annotated[Array, ELEMENT, *shape]`. Narrow elements are unsigned. A length in the shape
# may be text, which names one of the record's `sizes`. The element may be a record class, for references.
Array: TypeAlias = NDArray[Any]
BYTE, SHORT, HALF, FULL = "u1", "u2", "u4", "i8"  # of 8, 16, 32 and 64 bits; a *word* is FULL
VECTOR = "vector"  # `sizes.lanes` words; to Python, and with one more index, they are a last axis
Signal: TypeAlias = Annotated[int, "signal"]  # a number that Python may set while kernel code runs

_WORD = 8  # bytes
_CACHE_LINE = 64
_PRIVATE = {"flags": mmap.MAP_PRIVATE} if hasattr(mmap, "MAP_PRIVATE") else {}  # Windows has no such flag


class Given(NamedTuple):
    """The first length in a shape, which is given by this name when the record is made.

    Such fields come last. Kernel code knows where the first one begins, and loads the offsets of the others.
    """

    name: str


class Used(NamedTuple):
    """A length in a shape, of which only the first `field` entries are in use, and so are copied."""

    length: int | str | Given
    field: str


class Extent(NamedTuple):
    """The byte offsets in a record's header of the length and the offset of a field of `Given` length."""

    given: str
    length_at: int
    offset_at: int


class Field(NamedTuple):
    """Where one field of a record lies, what it holds, and how it is kept."""

    name: str  # with its record's, so that it is unique
    offset: int | None  # None if it depends on the lengths that are given
    dtype: str
    shape: tuple[int, ...]  # with a vector's lanes, and 1 for a length that is given
    element: object  # as declared
    used: tuple[int, str] | None  # an axis, and the field that says how much of it is in use
    extent: Extent | None
    is_copied: bool  # this and the next two are as `Record.__init_subclass__` says
    is_fixed: bool
    is_scratch: bool

    @property
    def size(self) -> int:
        """Its size in bytes, or that of one entry if its length is given."""
        return np.dtype(self.dtype).itemsize * math.prod(self.shape)


class Record:
    """A block of memory with named fields, each of which begins as 0.

    | the extents of given lengths | numbers | arrays of fixed length | arrays of given length |
    """

    _is_copied: ClassVar[bool]
    _is_fixed: ClassVar[bool]
    _is_scratch: ClassVar[bool]
    address: int
    sizes: Any

    def __init_subclass__(cls, copied: bool = True, fixed: bool = False, scratch: bool = False) -> None:
        """Say how the fields that this very class declares are kept. A subclass has its bases' fields too.

        `copied` fields are in copies of the record. Kernel code only reads `fixed` ones. What is written to
        `scratch` ones is neither copied nor undone.
        """
        cls._is_copied = copied and not scratch
        cls._is_fixed = fixed
        cls._is_scratch = scratch

    def __init__(self, sizes: object = None, **lengths: int) -> None:
        """Reserve the record's memory, or raise MemoryError.

        `sizes` has an attribute for each length that a shape names in text. `lengths` has each `Given` one.
        """
        fields = fields_of(cast(Any, type(self)), sizes)
        header = {}  # its words, by their offsets
        end = 0
        for field in fields.values():
            offset = _aligned(end, _CACHE_LINE) if field.offset is None else field.offset
            end = offset + field.size
            if field.extent:
                length = lengths[field.extent.given]
                header[field.extent.length_at] = length
                header[field.extent.offset_at] = offset
                end = offset + field.size * length
        memory = _reserve(end)
        for offset, word in header.items():
            np.ndarray((), FULL, memory, offset)[...] = word
        # Through `vars`, since setting an attribute writes a field.
        vars(self).update(
            address=memory.ctypes.data, sizes=sizes, _fields=fields, _header=header, _memory=memory, _views={}
        )

    def _view(self, name: str) -> Array:
        """Return a field as an array over the record's own memory."""
        views = vars(self)["_views"]
        if name not in views:
            field = vars(self)["_fields"].get(name)
            if field is None:
                raise AttributeError(name)
            shape = field.shape
            offset = field.offset
            if field.extent:
                header = vars(self)["_header"]
                shape = (header[field.extent.length_at], *shape[1:])
                offset = header[field.extent.offset_at]
            views[name] = np.ndarray(shape, field.dtype, vars(self)["_memory"], offset)
        return cast(Array, views[name])

    if not TYPE_CHECKING:  # so that mypy checks field names

        def __getattr__(self, name: str) -> Any:
            """Return a field: an int, or an array through which it can be changed."""
            view = self._view(name)
            return view if view.ndim else int(view)

        def __setattr__(self, name: str, value: Any) -> None:
            """Write a field, or every entry of one. A record is written as its address."""
            if isinstance(value, Record):  # Python then reads the record itself, which is so kept alive
                vars(self)[name] = value
                value = value.address
            self._view(name)[...] = value


class _TrailSetup(Record, fixed=True):
    """The field of a `Trail` that kernel code only reads."""

    last_entry: int  # the index of the last of `entries`


class Trail(_TrailSetup, scratch=True):
    """The words that were changed through an `undoable` record: the address of each, and its old value."""

    length: int  # it may pass the last entry, and `undo_to` then refuses to go on
    entries: Annotated[Array, FULL, Given("entries"), 2]


def _reserve(size: int) -> Array:
    """Return `size` bytes of zeros, or raise MemoryError.

    The system refuses with an OSError, whose code differs from one system to another.
    """
    try:
        return np.frombuffer(mmap.mmap(-1, size, **_PRIVATE), np.uint8)
    except OSError as refusal:
        raise MemoryError(f"could not reserve {size:,} bytes") from refusal


def _aligned(offset: int, boundary: int) -> int:
    """Return the first multiple of `boundary` from this offset on."""
    return offset + -offset % boundary


class _Declared(NamedTuple):
    """A field as its record class annotates it."""

    owner: type[Record]
    name: str
    element: Any
    axes: list[Any]

    @property
    def lengths(self) -> list[int | str | Given]:
        """The length of each axis, with a vector's lanes as the last."""
        lanes = ["lanes"] if self.element == VECTOR else []
        return [axis.length if isinstance(axis, Used) else axis for axis in self.axes] + lanes

    @property
    def given(self) -> Given | None:
        """The length that is given when the record is made, if it has one."""
        return next((length for length in self.lengths if isinstance(length, Given)), None)

    @property
    def used(self) -> tuple[int, str] | None:
        """The axis that is only partly in use, if any, and the field that says how much of it is."""
        return next(((at, axis.field) for at, axis in enumerate(self.axes) if isinstance(axis, Used)), None)

    def shape(self, sizes: object) -> tuple[int, ...]:
        """Return its shape under these sizes, with 1 for a length that is given."""
        known = (1 if isinstance(length, Given) else length for length in self.lengths)
        return tuple(getattr(sizes, length) if isinstance(length, str) else length for length in known)


def _declarations(record: Any) -> list[_Declared]:
    """Return a record's own fields, and then those of its bases."""
    declared = []
    for owner in record.__mro__:
        if issubclass(owner, Record) and owner is not Record:
            for name, annotation in owner.__annotations__.items():
                is_reference = isinstance(annotation, type) and issubclass(annotation, Record)
                # `Annotated` gives an element and any axes. A bare annotation is a reference or an int.
                element, *axes = get_args(annotation)[1:] or [annotation if is_reference else FULL]
                declared.append(_Declared(owner, name, element, axes))
    return declared


@cache
def fields_of(record: Any, sizes: object) -> dict[str, Field]:
    """Lay a record class out under `sizes`, and return its fields by name, in the order of their offsets.

    Numbers come first, so that they share cache lines, and arrays of `Given` length last. Each of those has
    two words in the record's header, for its length and its offset. Only the first of them has an offset that
    is known here.
    """
    declared = sorted(_declarations(record), key=lambda field: (bool(field.given), bool(field.axes)))
    extents: dict[str, Extent] = {}
    for field in declared:
        if field.given:
            length_at = 2 * _WORD * len(extents)
            extents[field.name] = Extent(field.given.name, length_at, length_at + _WORD)
    end: int | None = 2 * _WORD * len(extents)  # of what is laid out so far; None after a given length
    fields = {}
    for field in declared:
        shape = field.shape(sizes)
        offset = None if end is None else _aligned(end, _CACHE_LINE if shape else _WORD)
        fields[field.name] = Field(
            name=f"{record.__name__}.{field.name}",
            offset=offset,
            dtype=field.element if field.element in (BYTE, SHORT, HALF) else FULL,
            shape=shape,
            element=field.element,
            used=field.used,
            extent=extents.get(field.name),
            is_copied=field.owner._is_copied,
            is_fixed=field.owner._is_fixed,
            is_scratch=field.owner._is_scratch,
        )
        end = None if offset is None or field.given else offset + fields[field.name].size
    return fields

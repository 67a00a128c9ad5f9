"""Records: blocks of memory that Python and kernel code read by the same field names.

A record class declares its fields as annotations. Python sees ints and NumPy arrays, and kernel code what
`record_types` makes of them. Memory is mapped, so only the pages that a game touches take up room.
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
BYTE, SHORT, HALF, FULL = "u1", "u2", "u4", "i8"
VECTOR = "vector"  # `sizes.lanes` words; to Python, and with one more index, they are a last axis
AT_RUN_TIME = 0  # as the length of one field: given when the record is made
Signal: TypeAlias = Annotated[int, "signal"]  # a number that Python may set while kernel code runs

_CACHE_LINE = 64
_PRIVATE = {"flags": mmap.MAP_PRIVATE} if hasattr(mmap, "MAP_PRIVATE") else {}  # Windows has no such flag


class Used(NamedTuple):
    """A length in a shape, of which only the first `field` entries are in use, and so are copied."""

    length: int | str
    field: str


class Field(NamedTuple):
    name: str  # with its record's, so that it is unique
    offset: int
    dtype: str
    shape: tuple[int, ...]  # with a vector's lanes
    element: object  # as declared
    used: tuple[int, str] | None  # an axis, and the field that says how much of it is in use
    is_copied: bool
    is_fixed: bool

    @property
    def size(self) -> int:
        return np.dtype(self.dtype).itemsize * math.prod(self.shape)


class Record:
    """Every field begins as 0. The first word holds the length that is given at run time."""

    _is_copied: ClassVar[bool]
    _is_fixed: ClassVar[bool]
    address: int
    sizes: Any

    def __init_subclass__(cls, copied: bool = True, fixed: bool = False) -> None:
        """Of the fields that this very class declares: whether copies have them, and whether kernel code
        only reads them. A subclass has its bases' fields too."""
        cls._is_copied, cls._is_fixed = copied, fixed

    def __init__(self, sizes: object = None, length: int = 0) -> None:
        fields = fields_of(cast(Any, type(self)), sizes)
        last = next(reversed(fields.values()))
        memory = mmap.mmap(-1, last.offset + (last.size or 8 * length), **_PRIVATE)
        whole = np.frombuffer(memory, np.uint8)
        whole[:8].view(FULL)[0] = length
        vars(self).update(address=whole.ctypes.data, sizes=sizes, _fields=fields, _views={None: whole})

    def _view(self, name: str) -> Array:
        views, field = vars(self)["_views"], vars(self)["_fields"].get(name)
        if field is None:
            raise AttributeError(name)
        if name not in views:
            shape = tuple(n or int(views[None][:8].view(FULL)[0]) for n in field.shape)
            views[name] = np.ndarray(shape, field.dtype, views[None], field.offset)
        return views[name]

    if not TYPE_CHECKING:  # so that mypy checks field names

        def __getattr__(self, name: str) -> Any:
            view = self._view(name)
            return view if view.ndim else int(view)

        def __setattr__(self, name: str, value: Any) -> None:
            self._view(name)[...] = value


@cache
def fields_of(record: Any, sizes: object) -> dict[str, Field]:
    """Numbers come first, so that they share cache lines, and the field of run-time length comes last."""
    declared: list[Any] = [
        (owner, name, *(get_args(annotation)[1:] or [FULL]))
        for owner in record.__mro__
        if issubclass(owner, Record) and owner is not Record
        for name, annotation in owner.__annotations__.items()
    ]
    fields, offset = dict[str, Field](), 8
    for owner, name, element, *axes in sorted(declared, key=lambda one: (AT_RUN_TIME in one, len(one) > 3)):
        used = next(((axis, n.field) for axis, n in enumerate(axes) if isinstance(n, Used)), None)
        lengths = [n.length if isinstance(n, Used) else n for n in axes] + ["lanes"] * (element == VECTOR)
        shape = tuple(getattr(sizes, n) if isinstance(n, str) else n for n in lengths)
        dtype = element if element in (BYTE, SHORT, HALF) else FULL
        offset += -offset % (_CACHE_LINE if shape else 8)
        kept = owner._is_copied, owner._is_fixed
        fields[name] = Field(f"{record.__name__}.{name}", offset, dtype, shape, element, used, *kept)
        offset += fields[name].size
    return fields

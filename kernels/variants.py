"""The engine is compiled for the families of rules that a game uses, with the code of the others gone.

Numbers and choices stay run-time values, so an edit or a sweep seldom needs another variant.

Each rule declares its *family* (`games/rules/rule.py`): the core deals and lays tiles, *networks* tracks what
is connected and scores it, *extras* has goals, markets, frames and the like, and *formulas* has boards,
cards, conditions on moves and formulas that see the table. The *stride* is the length of a row of the grid.
"""

import json
import math
import threading
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..games.limits import MAX_BOARD_SIDE, MAX_DESIGNS, MAX_GOAL_STRANDS, MAX_GOALS, MAX_STRANDS, MAX_TILES
from ..games.setup import Setup
from ..games.tiles.shapes import DOMINO, SHAPES, SQUARE
from .codes import BLOCK_SIZE
from .native.library import Library, load_library
from .records.sizes import SLOTS

BEING_COMPILED = "TILEBALANCE_VARIANT"  # in the compiler's environment

_UNFRAMED = 2 * MAX_TILES + 56  # a stride with room for the largest deck in a line either way, and a margin
_FRAMED = 64  # the stride of dominoes in a small frame: a power of two, as `board/frame` needs
_SMALL_FRAME = 6  # the longest side of a frame for which `packing/grid` needs no more than that stride
_ANY = 0  # as a stride: it is each game's own, and read at run time
_STAGGER = 24  # spare entries, which keep long arrays of one length from sharing cache sets

# What only makes and fills the engine's records. It is plain Python, and a change to it needs no new engine.
_UNCOMPILED = ("__init__.py", "allocation.py", "machine.py", "packing", "weights.py")
# The files of the model whose constants go into kernel code.
_COMPILED_FROM_GAMES = ("tiles/shapes.py", "limits.py", "formulas/goal_formulas.py")

_loading = threading.Lock()


class Variant(NamedTuple):
    """One compiled form of the engine. It is also the sizes by which that form's records are laid out."""

    shape: str = "square"
    wide: bool = False  # more than one block of designs
    networks: bool = False  # this and the next are families of code, which each rule declares its need of
    extras: bool = False
    many_ends: bool = False  # networks may have more than one end on an edge
    stride: int = _UNFRAMED  # of the grid, so that steps are constants; or _ANY
    formulas: bool = False  # the last family, which needs all the others

    @classmethod
    def for_setup(cls, setup: Setup) -> "Variant":
        """Return the variant that plays a setup.

        A variant that has more code than a game needs plays the same games, only slower. So common games get
        just what they need, and less common ones are rounded up to share larger variants, since each takes
        long to compile.
        """
        shape = setup.deck.shape
        families = setup.rules.families()
        wide = len(setup.designs) > BLOCK_SIZE
        if "formulas" in families:  # these games share the most general variant of their shape
            many_ends = shape != DOMINO
            return cls(shape.name, wide, True, True, many_ends, stride=_ANY, formulas=True)
        frame_side = max(setup.rules.frame_size or [0])
        if shape == DOMINO:  # each half has one kind, so no edge has more than one end
            is_compact = 0 < frame_side <= _SMALL_FRAME and not wide
            stride = _FRAMED if is_compact else _ANY
            return cls(shape.name, wide, networks=True, extras=True, many_ends=False, stride=stride)

        is_square = shape == SQUARE
        extras = "extras" in families or (wide and not is_square)
        networks = "networks" in families or extras or wide or not is_square
        has_many_ends = any(sum(len(lane) for lane in edge) > 1 for edge in setup.deck.edges)
        # A frame needs a stride of its own, and the rarest games share that most general variant.
        if frame_side or (extras and (wide or (has_many_ends and not is_square))):
            return cls(shape.name, wide, networks, extras, many_ends=True, stride=_ANY)
        many_ends = wide or (networks and has_many_ends) or (extras and is_square)
        return cls(shape.name, wide, networks, extras, many_ends)

    @property
    def frames(self) -> bool:
        """Whether it has the code for frames, which cannot work with the stride of unframed games."""
        return self.stride != _UNFRAMED

    @property
    def sides(self) -> int:
        """How many sides a cell has."""
        return SHAPES[self.shape].sides

    @property
    def rotations(self) -> int:
        """How many orientations a design has: one for each rotation, and for each half of a domino."""
        return self.sides * SHAPES[self.shape].cells

    @property
    def lanes(self) -> int:
        """The number of `rotations`, rounded up to a power of two, which is the length of a vector."""
        return 1 << (self.rotations - 1).bit_length()

    @property
    def tiles(self) -> int:
        """The most tiles that a table may have, where each half of a domino is one.

        On a board, an opening tile whose row is also printed comes on top of the limit.
        """
        return MAX_TILES * SHAPES[self.shape].cells + self.formulas

    @property
    def formula_tiles(self) -> int:
        """The room for tiles in what only formulas and boards use, or 1 without them."""
        return self.tiles if self.formulas else 1

    @property
    def listed_tiles(self) -> int:
        """The room in a formula's lists. A tile is in one for each depth of sums, or each axis of lines."""
        return 3 * self.formula_tiles

    @property
    def board_cells(self) -> int:
        """The room for a board's grid: with its margin, and half as many rows again for hexagons."""
        return 2 * MAX_BOARD_SIDE**2 if self.formulas else 1

    @property
    def sifted_slots(self) -> int:
        """The room for the open cells whose moves a condition sifts, or 1 without formulas."""
        return SLOTS if self.formulas else 1

    @property
    def records(self) -> int:
        """The most goals that may be records, or 1 without formulas."""
        return MAX_GOALS if self.formulas else 1

    @property
    def goals(self) -> int:
        """The most goals that a game may have. Without extras it is 1, so that no array is empty."""
        return MAX_GOALS if self.extras else 1

    @property
    def strands(self) -> int:
        """The room for a table's strands. Each half of a domino is one strand."""
        return (self.tiles if self.shape == DOMINO.name else self.tiles * MAX_STRANDS) + _STAGGER

    @property
    def goal_strands(self) -> int:
        """The room for a table's strands in the arrays that only goals use, or 1 without extras."""
        return min(self.strands, self.tiles * MAX_GOAL_STRANDS + _STAGGER) if self.extras else 1

    @property
    def blocks(self) -> int:
        """The most blocks of designs that a deck may have."""
        return math.ceil(MAX_DESIGNS / BLOCK_SIZE) if self.wide else 1

    @property
    def designs(self) -> int:
        """The room for designs, in whole blocks."""
        return BLOCK_SIZE * self.blocks

    @property
    def orientations(self) -> int:
        """The room for orientations."""
        return self.lanes * self.designs

    def library(self) -> Library:
        """Return its compiled code, after compiling it if the cache has none.

        One thread does so at a time.
        """
        with _loading:
            return _library(self)


@cache
def _library(variant: Variant) -> Library:
    """Load a variant's code. It is compiled again whenever a file that goes into it has changed."""
    kernels = Path(__file__).parent
    own_files = sorted(kernels.glob("**/*.py"))
    sources = [file for file in own_files if file.relative_to(kernels).parts[0] not in _UNCOMPILED]
    sources += [kernels.parent / "games" / name for name in _COMPILED_FROM_GAMES]
    return load_library(f"{__package__}.compiler", {BEING_COMPILED: json.dumps(variant)}, sources)

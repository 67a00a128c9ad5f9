"""The engine is compiled for the families of rules that a game uses, with the code of the others gone.

Numbers and choices stay run-time values, so an edit or a sweep seldom needs another variant.
"""

import json
import threading
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..games.limits import MAX_DESIGNS, MAX_GOAL_STRANDS, MAX_GOALS, MAX_STRANDS, MAX_TILES
from ..games.setup import Setup
from ..games.tiles.shapes import DOMINO, SHAPES, SQUARE
from .native.library import Library, load_library

BEING_COMPILED = "TILEBALANCE_VARIANT"  # in the compiler's environment

_UNFRAMED = 2 * MAX_TILES + 56  # a stride that fits the largest deck
_SMALL_FRAME, _FRAMED = 6, 64  # a frame's longest side, and the stride that fits that
_ANY = 0
_STAGGER = 24  # spare entries, which keep long arrays of one length from sharing cache sets

# What only makes and fills the engine's records. It is plain Python, and a change to it needs no new engine.
_UNCOMPILED = ("__init__.py", "allocation.py", "machine.py", "packing", "weights.py")

_loading = threading.Lock()


class Variant(NamedTuple):
    """One compiled form of the engine. It is also the sizes by which that form's records are laid out."""

    shape: str = "square"
    wide: bool = False  # more than one block of designs
    networks: bool = False  # any scoring that looks at the table, and several tiles a turn
    extras: bool = False  # goals, followers, markets, drafts, a table each, and the rest of `_uses_extras`
    many_ends: bool = False  # networks may have more than one end on an edge
    stride: int = _UNFRAMED  # of the grid, so that steps are constants; or _ANY

    @classmethod
    def for_setup(cls, setup: Setup) -> "Variant":
        """Return the variant that plays a setup.

        Less common games share larger ones, so that few are compiled.
        """
        shape, wide = setup.deck.shape, len(setup.designs) > 64
        extras = shape == DOMINO or (wide and shape != SQUARE) or _uses_extras(setup)
        is_plain = shape == SQUARE and setup.rules.scoring in ("fewest-tiles", "none")
        is_plain &= setup.rules.tiles_per_turn == 1
        networks = wide or extras or not is_plain
        frame = max(setup.rules.frame_size or [0])
        many_ends = wide or any(sum(map(len, edge)) > 1 for edge in setup.deck.edges)
        if shape == DOMINO:
            stride = _FRAMED if 0 < frame <= _SMALL_FRAME and not wide else _ANY
            return cls(shape.name, wide, networks, extras, many_ends=False, stride=stride)
        if frame or (extras and (wide or (many_ends and shape != SQUARE))):
            return cls(shape.name, wide, networks, extras, many_ends=True, stride=_ANY)
        many_ends |= extras and shape == SQUARE
        return cls(shape.name, wide, networks, extras, networks and many_ends)

    @property
    def frames(self) -> bool:
        """Whether it has the code for frames."""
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
        """The number of `rotations`, rounded up to a vector's length."""
        return 1 << (self.rotations - 1).bit_length()

    @property
    def tiles(self) -> int:
        """The most tiles that a table may have, where each half of a domino is one."""
        return MAX_TILES * SHAPES[self.shape].cells

    @property
    def goals(self) -> int:
        """The most goals that a game may have, and at least 1."""
        return MAX_GOALS if self.extras else 1

    @property
    def strands(self) -> int:
        """The most that a table may have. Each half of a domino is one strand."""
        return (self.tiles if self.shape == DOMINO.name else MAX_TILES * MAX_STRANDS) + _STAGGER

    @property
    def goal_strands(self) -> int:
        """The most strands that a table may have in a game with goals."""
        return min(self.strands, MAX_TILES * MAX_GOAL_STRANDS + _STAGGER) if self.extras else 1

    @property
    def blocks(self) -> int:
        """The most blocks of designs that a deck may have."""
        return -(-MAX_DESIGNS // 64) if self.wide else 1

    @property
    def designs(self) -> int:
        """The room for designs, in whole blocks."""
        return 64 * self.blocks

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


def _uses_extras(setup: Setup) -> bool:
    rules = setup.rules
    supply = rules.market or rules.draw == "draft" or rules.stuck == "redraw"
    tables = rules.tables == "own" or rules.frame_size or rules.must_match == "one"
    return bool(setup.goals or supply or tables or rules.points_to_win)


@cache
def _library(variant: Variant) -> Library:
    """Load a variant's code. It is compiled again whenever a file that goes into it has changed."""
    kernels = Path(__file__).parent
    sources = [
        *(
            file
            for file in sorted(kernels.glob("**/*.py"))
            if file.relative_to(kernels).parts[0] not in _UNCOMPILED
        ),
        *(kernels.parent / f"games/{n}.py" for n in ("tiles/shapes", "limits", "formulas/goal_formulas")),
    ]
    return load_library(f"{__package__}.compiler", {BEING_COMPILED: json.dumps(variant)}, sources)

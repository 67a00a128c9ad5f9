"""The engine is compiled for the families of rules that a game uses, with the code of the others gone.

Numbers and choices stay run-time values, so an edit or a sweep seldom needs another variant.
"""

import json
import threading
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..games.limits import MAX_DESIGNS
from ..games.setup import Setup
from ..games.shapes import SHAPES
from .native.library import Library, load_library

BEING_COMPILED = "TILEBALANCE_VARIANT"  # in the compiler's environment

_loading = threading.Lock()


class Variant(NamedTuple):
    """Also the sizes that its records are laid out by."""

    shape: str = "square"
    wide: bool = False  # more than one block of designs
    networks: bool = False  # any scoring that looks at the table

    @classmethod
    def for_setup(cls, setup: Setup) -> "Variant":
        wide = len(setup.designs) > 64
        return cls(setup.deck.shape.name, wide, wide or setup.rules.scoring not in ("fewest-tiles", "none"))

    @property
    def sides(self) -> int:
        return SHAPES[self.shape].sides

    @property
    def lanes(self) -> int:
        return 4

    @property
    def blocks(self) -> int:
        return -(-MAX_DESIGNS // 64) if self.wide else 1

    @property
    def designs(self) -> int:
        return 64 * self.blocks

    @property
    def orientations(self) -> int:
        return self.lanes * self.designs

    def library(self) -> Library:
        with _loading:
            return _library(self)


@cache
def _library(variant: Variant) -> Library:
    kernels = Path(__file__).parent
    sources = [
        *sorted(kernels.glob("**/*.py")),
        *(kernels.parent / f"games/{n}.py" for n in ("shapes", "limits")),
    ]
    return load_library(f"{__package__}.compiler", {BEING_COMPILED: json.dumps(variant)}, sources)

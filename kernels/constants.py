"""The variant that this process compiles, as constants. Only kernel code imports them.

Numba drops the code behind one that is false, as in `if NETWORKS:`.
"""

import json
import os

from ..games.shapes import DOMINO, SHAPES
from .codes import OFF
from .native.loops import each, once
from .variants import BEING_COMPILED, Variant

VARIANT = Variant(*json.loads(os.environ.get(BEING_COMPILED, "[]")))

SIDES = VARIANT.sides
AROUND = SIDES + len(SHAPES[VARIANT.shape].corners)  # cells round a site
DOMINOES = VARIANT.shape == DOMINO.name
ROTATIONS = VARIANT.rotations
LANES = VARIANT.lanes
LANE_BITS = LANES.bit_length() - 1
NETWORKS = VARIANT.networks
EXTRAS = VARIANT.extras
each_block = each if VARIANT.wide else once  # as in `for block in each_block(game.blocks)`

# Fields that have one value in every game of this variant.
KNOWN: dict[str, int | list[int]] = {}
if not VARIANT.wide:
    KNOWN["Game.blocks"] = 1
if VARIANT.stride:
    KNOWN["Game.steps"] = VARIANT.steps(VARIANT.stride)
if DOMINOES:
    KNOWN["Game.keep_open"] = OFF
if not NETWORKS:
    KNOWN |= {"Game.tiles_per_turn": 1, "Game.one_kind_per_turn": 0}

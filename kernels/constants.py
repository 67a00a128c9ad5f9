"""The variant that this process compiles, as constants. Only kernel code imports them.

Numba drops the code behind one that is false, as in `if NETWORKS:`.

`variants.Variant` says what each constant means.
"""

import json
import os

from ..games.tiles.shapes import DOMINO, SHAPES
from .codes import OFF
from .native.loops import at_most_once, each, once, upto
from .steps import step_tables
from .variants import BEING_COMPILED, Variant

# Outside the compiler's process nothing is compiled, and this is the default variant.
VARIANT = Variant(*json.loads(os.environ.get(BEING_COMPILED, "[]")))

SIDES = VARIANT.sides
AROUND = SIDES + len(SHAPES[VARIANT.shape].corners)  # cells round a site
DOMINOES = VARIANT.shape == DOMINO.name
ROTATIONS = VARIANT.rotations
LANES = VARIANT.lanes
LANE_BITS = LANES.bit_length() - 1
NETWORKS = VARIANT.networks
EXTRAS = VARIANT.extras
FORMULAS = VARIANT.formulas
FRAMES = VARIANT.frames
WIDE = VARIANT.wide
MANY_ENDS = VARIANT.many_ends

# Loops that go round just once in some variants, as in `for block in each_block(game.blocks)`.
each_block = each if WIDE else once
each_end = each if MANY_ENDS else once
strands_upto = at_most_once if DOMINOES else upto  # half a domino has one strand, if its kind scores

# The fields that have one value in every game of this variant. Kernel code reads them as constants.
KNOWN: dict[str, int | list[int]] = {}
if not WIDE:
    KNOWN["PackedGame.blocks"] = 1
if VARIANT.stride:
    KNOWN["PackedGame.stride"] = VARIANT.stride
    for name, steps in step_tables(SHAPES[VARIANT.shape], VARIANT.stride).items():
        KNOWN[f"PackedGame.{name}"] = steps
if not FRAMES:
    KNOWN["PackedGame.frame_guard"] = 0
if not FORMULAS:
    KNOWN |= {"PackedGame.has_opening": 1, "PackedGame.pattern_goals": 0}
if DOMINOES:  # these rules are refused with dominoes
    KNOWN |= {"PackedGame.keep_open": OFF, "PackedGame.followers": 0, "PackedGame.has_sites": 0}
if not NETWORKS:  # a turn of several tiles needs that family of code
    KNOWN |= {"PackedGame.tiles_per_turn": 1, "PackedGame.one_kind_per_turn": 0}

"""From a deck and rules to the engine's `PackedGame`.

To *pack* is to write a setup, which is a deck and rules at one player count, as the numbers and arrays that
kernel code reads. `records/game.py` describes the fields.
"""

import math

import numpy as np

from ...games.limits import MAX_TILES
from ...games.rules.declarations import RULES, choices_of
from ...games.setup import Setup
from ..codes import BLOCK_SIZE
from ..native.records import fields_of
from ..records import PackedGame
from ..variants import Variant
from .faces import pack_faces, word_of
from .formulas import pack_formulas
from .goals import pack_goals
from .grid import pack_grid
from .predictions import pack_predictions
from .scoring import pack_scoring
from .sources import pack_sources
from .strands import pack_strands

# The rules whose own values are no single number, or may be too large for one.
_WORKED_OUT = ("players", "set_aside", "goals", "tiles_per_turn")


def pack(setup: Setup, variant: Variant | None = None) -> PackedGame:
    """Return a setup as the engine takes it: by default, as the smallest engine that can play it does."""
    game = PackedGame(variant or Variant.for_setup(setup))
    # Each step may read what the earlier ones wrote.
    _pack_rules(game, setup)
    _pack_pile(game, setup)
    pack_grid(game, setup)
    pack_faces(game, setup)
    pack_scoring(game, setup)
    pack_strands(game, setup)
    pack_goals(game, setup)
    pack_formulas(game, setup)
    pack_predictions(game, setup)
    pack_sources(game, setup)
    return game


def _pack_rules(game: PackedGame, setup: Setup) -> None:
    """Copy each rule to the field of its name, and then write those that must be worked out.

    A choice is written as its place among the rule's values, which `codes` names. `rules.applies` says
    whether the other rules leave a rule any effect; one that has none is written as 0 where the engine would
    otherwise act on it.
    """
    rules = setup.rules
    for name, field in fields_of(PackedGame, game.sizes).items():
        if name in RULES and not field.shape and name not in _WORKED_OUT:
            value = getattr(rules, name)
            setattr(game, name, choices_of(name).index(value) if isinstance(value, str) else value)

    game.players = setup.players
    game.own_tables = rules.tables == "own"
    game.set_aside = setup.set_aside
    game.to_play = setup.tiles_to_play
    game.line = setup.line
    game.followers = rules.followers if rules.applies("followers") else 0
    game.goals = len(setup.goals)
    game.tiles_per_turn = min(rules.tiles_per_turn, MAX_TILES)  # more would change nothing
    game.rope_breaks_ties = rules.rope_breaks_ties and rules.applies("rope_breaks_ties")
    game.open_colours = rules.open_colours and rules.applies("open_colours")
    game.colours = len(setup.colours)
    game.every_colour = word_of(range(len(setup.colours)))  # the colours are the first kinds
    game.kind_count = len(setup.kinds)
    game.guesses = setup.players * (setup.players - 1) if setup.guessing else 0  # each at every rival
    # Under the other scorings, each tile in hand costs one point.
    game.hand_penalty = {"points": rules.hand_penalty, "none": 0}.get(rules.scoring, 1)
    game.bonuses[: setup.players] = setup.bonuses


def _pack_pile(game: PackedGame, setup: Setup) -> None:
    """Write the designs' copies, ranks and pile, and the opening tile if the deck has its own."""
    game.has_opening = setup.has_opening
    game.start = -1  # a tile from the pile opens the table, unless a row is marked as the start
    for number, design in enumerate(setup.designs):
        for row in design.rows:
            if row.start:  # it lies as that row is written, which may be a rotation of its design
                game.start = game.sizes.lanes * number + design.rotation_of(row)
    copies = [setup.in_pile(design) for design in setup.designs]
    game.designs = len(copies)
    game.blocks = math.ceil(game.designs / BLOCK_SIZE)
    game.copies[: game.designs] = copies
    game.pile_size = sum(copies)
    game.pile[: game.pile_size] = np.repeat(np.arange(game.designs), copies)
    game.rank[: game.designs] = [design.rows[0].rank for design in setup.designs]  # its rows agree

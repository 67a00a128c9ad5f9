"""From a deck and rules to the engine's `Game`."""

import numpy as np

from ...games.limits import MAX_TILES
from ...games.rules.declarations import RULES, choices_of
from ...games.setup import Setup
from ..native.records import fields_of
from ..records import Game
from ..variants import Variant
from .faces import pack_faces, word_of
from .goals import pack_goals
from .grid import pack_grid
from .predictions import pack_predictions
from .scoring import pack_scoring
from .sources import pack_sources
from .strands import pack_strands


def pack(setup: Setup) -> Game:
    game = Game(Variant.for_setup(setup))
    for step in (
        _pack_rules,
        _pack_pile,
        pack_grid,
        pack_faces,
        pack_scoring,
        pack_strands,
        pack_goals,
        pack_predictions,
        pack_sources,
    ):
        step(game, setup)
    return game


def _pack_rules(game: Game, setup: Setup) -> None:
    rules = setup.rules
    worked_out = {
        "players": setup.players,
        "own_tables": rules.tables == "own",
        "set_aside": setup.set_aside,
        "to_play": setup.tiles_to_play,
        "line": setup.line,
        "followers": rules.followers * rules.applies("followers"),
        "goals": len(setup.goals),
        "tiles_per_turn": min(rules.tiles_per_turn, MAX_TILES),
        "rope_breaks_ties": rules.rope_breaks_ties and rules.applies("rope_breaks_ties"),
        "open_colours": rules.open_colours and rules.applies("open_colours"),
        "colours": len(setup.colours),
        "every_colour": word_of(range(len(setup.colours))),
        "kind_count": len(setup.kinds),
        "guesses": setup.players * (setup.players - 1) if setup.guessing else 0,
        "hand_penalty": {"points": rules.hand_penalty, "none": 0}.get(rules.scoring, 1),
    }
    for name, field in fields_of(Game, game.sizes).items():
        if name in worked_out or (name in RULES and not field.shape):
            value = worked_out.get(name, getattr(rules, name, None))
            setattr(game, name, choices_of(name).index(value) if isinstance(value, str) else value)
    game.bonuses[: setup.players] = setup.bonuses


def _pack_pile(game: Game, setup: Setup) -> None:
    copies = [setup.in_pile(design) for design in setup.designs]
    game.start = -1
    for number, design in enumerate(setup.designs):
        for row in design.rows:
            if row.start:
                game.start = game.sizes.lanes * number + design.rotation_of(row)
    game.designs = len(copies)
    game.blocks = -(-len(copies) // 64)
    game.copies[: len(copies)] = copies
    game.pile_size = sum(copies)
    game.pile[: game.pile_size] = np.repeat(np.arange(len(copies)), copies)
    game.rank[: len(copies)] = [design.rows[0].rank for design in setup.designs]

"""A setup as text, which is equal for setups whose games are the same. Saved progress is found by it."""

import json
from typing import TYPE_CHECKING

from .corrections import corrections_to
from .rules.declarations import FIRST_RULES
from .tiles.deck import Row

if TYPE_CHECKING:
    from .setup import Setup

# So that saved progress outlives a new rule, a later one counts only off its default.
_NEVER_HASHED = {"players", "seconds_per_turn"}
_ALWAYS_HASHED = set(FIRST_RULES - _NEVER_HASHED)


def identity_of(setup: "Setup") -> str:
    """The deck and the rules, as two items of a JSON list."""
    rules = setup.rules.model_dump(mode="json", include=_ALWAYS_HASHED)
    rules |= setup.rules.model_dump(mode="json", exclude_defaults=True, exclude=_NEVER_HASHED)
    if setup.tiles_in_play < setup.tiles_to_play:
        rules["early_limit"] = setup.early_limit
    if setup.goals:  # the engine numbers them
        rules["goal_order"] = [goal.name for goal in setup.goals]
    if corrections := corrections_to(setup.deck, setup.rules):  # so that games scored before are not found
        rules["engine"] = corrections[-1].engine
    return json.dumps([list(map(_hashed, setup.deck.rows)), rules], sort_keys=True)[1:-1]


def _hashed(row: Row) -> list[object]:
    """What the first release could not say of a tile counts only where a tile has it."""
    face = row.face
    strands = sorted((strand.kind, strand.sides, strand.mark) for strand in face.strands)
    sides = [(kind, side) for kind, own, _ in strands for side in own]
    by_lane = face.strands if len(set(sides)) < len(sides) else ()
    later = [
        by_lane,
        face.site,
        face.symbols,
        row.rank,
        face.second and (face.second.edges, face.second.symbols),
    ]
    return [row.count, face.edges, strands, row.start, row.points, *(later if any(later) else ())]

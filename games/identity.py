"""A setup as text, which is equal for setups whose games are the same. Saved progress is found by it."""

import json

from .corrections import corrections_to
from .rules.declarations import FIRST_RULES, Rules
from .tiles.deck import Deck, Row

# So that saved progress outlives a new rule, a later one counts only off its default.
_NEVER_HASHED = {"players", "seconds_per_turn"}
_ALWAYS_HASHED = set(FIRST_RULES - _NEVER_HASHED)


def identity_of(deck: Deck, rules: Rules, goal_order: list[str], early_limit: int | None) -> str:
    """Return the deck and the rules, as two items of a JSON list.

    `goal_order` names the goals as the engine numbers them. `early_limit` is given only where the table or
    the rounds, and not the deck, limit the tiles in play.
    """
    hashed = rules.model_dump(mode="json", include=_ALWAYS_HASHED)
    hashed |= rules.model_dump(mode="json", exclude_defaults=True, exclude=_NEVER_HASHED)
    if early_limit is not None:
        hashed["early_limit"] = early_limit
    if goal_order:
        hashed["goal_order"] = goal_order
    if corrections := corrections_to(deck, rules):  # so that games scored before are not found
        hashed["engine"] = corrections[-1].engine
    return json.dumps([list(map(_hashed, deck.rows)), hashed], sort_keys=True)[1:-1]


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

"""A setup as text, which is equal for setups whose games are the same. Saved progress is found by it.

The text must stay the same from one release to the next for as long as the games do. So whatever a later
release added appears in it only for the setups that use it.
"""

import json

from .corrections import corrections_to
from .rules.declarations import FIRST_RULES, Rules
from .tiles.deck import Deck, Row

_NEVER_HASHED = {"players", "seconds_per_turn"}  # These change no move in a game at a given player count.
# The first release's other rules always count. A later rule counts only when it is off its default.
_ALWAYS_HASHED = set(FIRST_RULES - _NEVER_HASHED)


def identity_of(deck: Deck, rules: Rules, goal_order: list[str], early_limit: int | None) -> str:
    """Return the deck and the rules as two items of a JSON list, without its brackets.

    `goal_order` names the goals as the engine numbers them. `early_limit` is given only where the table or
    the rounds, and not the deck, limit the tiles in play.
    """
    hashed = rules.model_dump(mode="json", include=_ALWAYS_HASHED)
    hashed |= rules.model_dump(mode="json", exclude_defaults=True, exclude=_NEVER_HASHED)
    if early_limit is not None:
        hashed["early_limit"] = early_limit
    if goal_order:
        hashed["goal_order"] = goal_order
    if rules.free_words:  # A column of that name with nothing in it would leave no trace in the rows.
        hashed["free_words"] = sorted(rules.free_words)
    if board := rules.board_layout:  # It names rows, whose names are not hashed.
        names = [row.name if row.count else None for row in deck.rows]
        hashed["printed"] = [names.index(tile.row.name) for tile in board.printed_tiles(deck)]
    if corrections := corrections_to(deck, rules):  # Games that were scored before must not be found.
        hashed["engine"] = corrections[-1].engine
    return json.dumps([list(map(_hashed, deck.rows)), hashed], sort_keys=True)[1:-1]


def _hashed(row: Row) -> list[object]:
    """Return all of a row that matters in play, which leaves out its name and tags."""
    face = row.face
    strands = sorted((strand.kind, strand.sides, strand.mark) for strand in face.strands)
    kinds_by_side = [(kind, side) for kind, sides, _ in strands for side in sides]
    # Sides alone describe the strands, unless two of one kind share a side.
    by_lane = face.strands if len(set(kinds_by_side)) < len(kinds_by_side) else ()
    # These are left out if the tile has none of them, so that its text stays as it was before they existed.
    later_parts = [
        by_lane,
        face.site,
        face.symbols,
        row.rank,
        face.second and (face.second.edges, face.second.symbols),
    ]
    return [row.count, face.edges, strands, row.start, row.points, *(later_parts if any(later_parts) else ())]

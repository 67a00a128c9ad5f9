"""Which games an earlier engine scored differently, so that only their saved figures go out of date."""

from collections.abc import Callable
from itertools import combinations_with_replacement
from typing import NamedTuple

from .formulas.goal_formulas import Word
from .rules.declarations import Rules
from .tiles.deck import Deck
from .tiles.edges import edges_agree, kinds_on


class Correction(NamedTuple):
    """A change to the engine that gives some games other points.

    Attributes:
        engine: The first version that has it.
        now: What that engine does, in words that follow "now".
        changes: The test of whether it can change the points of a game.
    """

    engine: int
    now: str
    changes: Callable[[Deck, Rules], bool]


def corrections_to(deck: Deck, rules: Rules) -> list[Correction]:
    """Return the corrections that can change this game's points, oldest first."""
    return [correction for correction in _CORRECTIONS if correction.changes(deck, rules)]


def _lists_change_matches(deck: Deck, rules: Rules) -> bool:
    """Return whether a goal uses the word `matches`, and the match lists change what that word counts.

    Before the correction it counted two touching edges if they shared a kind. Now `edges_agree` decides.
    """
    if not rules.match or not any(Word("matches") in goal.points.words for goal in rules.scored_goals):
        return False
    for edge, other in combinations_with_replacement(deck.edges, 2):
        may_touch = rules.must_match == "one" or rules.edges_fit(edge, other)
        share_a_kind = not kinds_on(edge).isdisjoint(kinds_on(other))
        if may_touch and share_a_kind != edges_agree(edge, other, rules.match):
            return True
    return False


def _sites_change_borders(deck: Deck, rules: Rules) -> bool:
    """Return whether a goal asks if a site borders a kind that shares a tile with it, or the reverse.

    Before the correction, a site and the strands on its tile did not border each other.
    """
    faces = (row.face for row in deck.rows if row.count and row.face.site)
    # These are the pairs of a site and a kind that share a tile, in both orders.
    together = {(face.site, strand.kind) for face in faces for strand in face.strands}
    together |= {(kind, site) for site, kind in together}
    return any(
        kind != other and goal.covers(kind) and goal.bordered([other])
        for goal in rules.scored_goals
        for kind, other in together
    )


_CORRECTIONS = (
    Correction(3, "the word matches heeds match lists", _lists_change_matches),
    Correction(3, "a site borders the networks on its tile", _sites_change_borders),
)

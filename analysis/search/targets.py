"""This module gives a search its default targets, and the guards that keep it from cheating on the way.

A *standard* is the product's own limit on a gap or on early jams (`figures/catalogue.py`). A *guard* is a
condition that the designer's game meets, and that screening asks each change to go on meeting.
"""

import math
from collections.abc import Iterator, Sequence

from ...games.setup import Setup
from ..figures.applicability import is_contest
from ..figures.catalogue import CATALOGUE, LENGTHS, STANDARDS
from ..figures.conditions import Condition
from ..figures.model import Figures
from ..figures.verdicts import MOSTLY_TIES, OFTEN_STUCK

_FEW_TIES = 0.15  # ties may always rise to this share of games
_MORE_TIES = 0.05  # or by this much
_NEARLY = 0.02  # a game within this of being mostly tied would fail that limit by luck alone
_SHORTEST = 0.5  # of the tiles that the designer's game lays


def standard_targets(setups: Sequence[Setup]) -> list[Condition]:
    """Return the product's own standards, as far as these setups have their figures."""
    has_contest = any(is_contest(setup) for setup in setups)
    return [
        Condition.parse(f"{name}<{standard.limit}")
        for name, standard in STANDARDS.items()
        if all(CATALOGUE[name].applies(setup) for setup in setups)
        and (has_contest or not CATALOGUE[name].of_contest)
    ]


def hidden_faults(played: Sequence[Figures]) -> Iterator[Condition]:
    """Yield further targets for a game whose gaps and jams look good only because it is tied or stuck."""
    if any(figures.judgement.ties == "most" for figures in played):
        yield Condition.parse(f"tie_rate<{MOSTLY_TIES}")
    lengths = [figures.turns.value for figures in played if figures.judgement.early_deadlocks == "stuck"]
    if lengths:
        # The limit is half of what counts as stuck, since a mended game is also shorter.
        yield Condition.parse(f"stuck_turns<{math.ceil(OFTEN_STUCK / 2 * min(lengths))}")


def tie_guard(start: Figures, targets: Sequence[Condition]) -> Condition | None:
    """Return how far ties may rise from the `start`, so that level seats are not bought with them.

    There is no such guard without a contest, or where one of the targets says how many ties will do.
    """
    if not start.tells("tie_rate") or any(target.figure == "tie_rate" for target in targets):
        return None
    ties_now = start.tie_rate.high
    most = max(ties_now + _MORE_TIES, _FEW_TIES)
    if ties_now < MOSTLY_TIES - _NEARLY:
        most = min(most, MOSTLY_TIES)
    return Condition("ties", "tie_rate", high=most)


def guards(start: Figures, targets: Sequence[Condition]) -> Iterator[Condition]:
    """Yield conditions against more ties, a game cut short, and harm to a standard that no target names.

    `start` are the figures of the designer's game. The game may be cut short only if one of the `targets`
    asks for a shorter one. A figure may reach its limit, or stay where it is, and a little more.
    """
    if ties := tie_guard(start, targets):
        yield ties

    is_shorter_asked = any(
        target.figure in LENGTHS and getattr(start, target.figure).high > target.high for target in targets
    )
    fewest_tiles = 0 if is_shorter_asked else _SHORTEST * start.tiles_laid.value
    # The tile of slack lets a game that lays next to nothing pass, with room for the search's own margin.
    yield Condition("length", "tiles_laid", low=fewest_tiles - 1)

    named = {target.figure for target in targets}
    for name, standard in STANDARDS.items():
        # A gap that only ties keep narrow may widen once they are mended, which must not be forbidden.
        is_level_by_ties = getattr(start.judgement, standard.question) == "tied"
        if start.tells(name) and name not in named and not is_level_by_ties:
            now = getattr(start, name).high
            yield Condition(name, name, high=max(standard.limit, now) + CATALOGUE[name].noticeable(now))

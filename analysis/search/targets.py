"""What a search for changes aims at, and the guards that keep it from cheating on the way."""

import math
from collections.abc import Iterator, Sequence

from ...games.setup import Setup
from ..figures.applicability import is_contest
from ..figures.catalogue import CATALOGUE, STANDARDS
from ..figures.conditions import Condition
from ..figures.model import Figures
from ..figures.verdicts import MOSTLY_TIES, OFTEN_STUCK

_FEW_TIES, _MORE_TIES = 0.15, 0.05  # ties may rise to the first, or by the second
_SHORTEST = 0.5  # of the tiles that the designer's game lays


def standard_targets(setups: Sequence[Setup]) -> list[Condition]:
    """The product's own standards, as far as this game has their figures."""
    return [
        Condition.parse(f"{name}<{standard.limit}")
        for name, standard in STANDARDS.items()
        if all(CATALOGUE[name].applies(setup) for setup in setups)
        and (any(is_contest(setup) for setup in setups) or not CATALOGUE[name].of_contest)
    ]


def hidden_faults(played: Sequence[Figures]) -> Iterator[Condition]:
    """Further targets for a game whose gaps and jams look good only because it is mostly tied or stuck."""
    if any(figures.judgement.ties == "most" for figures in played):
        yield Condition.parse(f"tie_rate<{MOSTLY_TIES}")
    if stuck := [one.turns.value for one in played if one.judgement.early_deadlocks == "stuck"]:
        yield Condition.parse(f"stuck_turns<{math.ceil(OFTEN_STUCK / 2 * min(stuck))}")


def tie_guard(start: Figures, targets: Sequence[Condition]) -> Condition | None:
    """Level seats are not to be bought with ties, unless a target says how many will do."""
    if not start.tells("tie_rate") or any(target.figure == "tie_rate" for target in targets):
        return None
    now = start.tie_rate.high
    most = max(now + _MORE_TIES, _FEW_TIES)
    return Condition("ties", "tie_rate", high=min(most, MOSTLY_TIES) if now < MOSTLY_TIES - 0.02 else most)


def guards(start: Figures, targets: Sequence[Condition]) -> Iterator[Condition]:
    """Nor is a target to be met by cutting the game short, or by failing a standard that none names."""
    yield from filter(None, [tie_guard(start, targets)])
    named = [CATALOGUE[target.figure] for target in targets]
    is_length_asked = any(figure.unit == "number" and not figure.better for figure in named)
    yield Condition(
        "length", "tiles_laid", low=-1 if is_length_asked else _SHORTEST * start.tiles_laid.value - 1
    )
    for name, standard in STANDARDS.items():
        is_hollow = getattr(start.judgement, standard.question) == "tied"
        if start.tells(name) and CATALOGUE[name] not in named and not is_hollow:
            now = getattr(start, name).high
            yield Condition(name, name, high=max(standard.limit, now) + CATALOGUE[name].noticeable(now))

"""Describing a change, once fresh games have been played with it."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..edits import edits_of
from ..figures.differences import Difference, assess, differences
from ..figures.model import Figures
from .candidates import Candidate, Candidates


def differences_by_bot(before: Sequence[Figures], after: Sequence[Figures]) -> dict[str, list[Difference]]:
    first, later = _by_bot(before), _by_bot(after)
    return {bot: differences(first[bot], {1: later[bot]}, families=len(later)) for bot in later}


def described(
    candidates: Candidates, candidate: Candidate, before: Sequence[Figures], after: Sequence[Figures]
) -> dict[str, Any]:
    """The fields of a `TriedChange`, from the figures under every bot without and with it."""
    game = candidates.playable(candidate)
    edits = edits_of(candidates.original, game, sorted({figures.players for figures in before}))
    first, later, found = _by_bot(before), _by_bot(after), differences_by_bot(before, after)
    return {
        "settings": candidates.settings(candidate),
        "parameters": {key: value for key, value in candidate.deck if key in game.parameters},
        "swaps": candidates.swaps(candidate),
        "tiles": game.deck.tiles,
        "edits": edits.tiles,
        "rule_sheet": edits.rules,
        "assessments": {bot: assess(first[bot], later[bot], found[bot]) for bot in found},
    }


def _by_bot(played: Sequence[Figures]) -> Mapping[str, list[Figures]]:
    return {
        bot: [one for one in played if one.bot == bot] for bot in dict.fromkeys(one.bot for one in played)
    }

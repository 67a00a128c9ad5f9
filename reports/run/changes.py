"""What an edit changed in a game, and which figures moved with it."""

from collections.abc import Iterator, Sequence

from ...analysis.figures.model import Figures
from ...analysis.stats.estimates import Estimate
from ...games.game import Game
from ..text.numbers import label_of, number, unit_of
from ..text.rules import differences

_WATCHED = (
    "seat_gap",
    "first_player_advantage",
    "colour_gap",
    "solo_score",
    "aim_rate",
    "turns",
    "minutes",
    "early_deadlock_rate",
    "late_deadlock_rate",
    "discard_rate",
)


def moves(before: Sequence[Figures], after: Sequence[Figures]) -> dict[str, dict[int, str]]:
    """The changes by figure and player count, where the intervals no longer overlap."""
    earlier = {figures.players: _watched(figures) for figures in before}
    later = {figures.players: _watched(figures) for figures in after if figures.players in earlier}
    found: dict[str, dict[int, str]] = {}
    for name in _WATCHED:
        for players, estimates in later.items():
            old, new = earlier[players].get(name), estimates.get(name)
            if old and new and (new.low > old.high or new.high < old.low):
                change = (new.value - old.value) * (1 if unit_of(name) == "number" else 100)
                decimals = 1 if abs(change) >= 0.1 else 3
                found.setdefault(label_of(name), {})[players] = number(change, decimals, signed=True)
    return found


def edits(before: Game, after: Game) -> Iterator[str]:
    """The rows and rules that differ, a few words for each."""
    old, new = ({row.name: row for row in game.deck.rows} for game in (before, after))
    for name in old | new:
        had, has = (sum(row.count for row in game.deck.rows if row.name == name) for game in (before, after))
        if name not in old or name not in new:
            yield f"{name} {'added' if name in new else 'removed'}"
        elif had != has:
            yield f"{name} from {had} to {has}"
        elif old[name] != new[name]:
            yield f"{name} changed"
    yield from differences(before.rules.to_json(), after.rules.to_json())
    if before.rules_by_players != after.rules_by_players:
        yield "rules by player count"
    if before.require != after.require:
        yield "the requirements"


def _watched(figures: Figures) -> dict[str, Estimate]:
    """One game has no interval to judge by."""
    return figures.estimates() if figures.games > 1 else {}

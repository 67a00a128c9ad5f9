"""What an edit changed in a game, and which figures moved with it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..analysis.estimates import Estimate
from ..analysis.figures import Figures
from ..games.game import Game
from .numbers import figure, label_of
from .rule_words import differences

_WATCHED = (
    "seat_gap",
    "first_player_advantage",
    "colour_gap",
    "score",
    "aim_rate",
    "turns",
    "early_deadlock_rate",
    "late_deadlock_rate",
    "discard_rate",
)


class Move(NamedTuple):
    label: str
    players: int
    before: str
    after: str


def moves(before: Sequence[Figures], after: Sequence[Figures]) -> list[Move]:
    """Figure by figure, those whose intervals no longer overlap, which noise alone very seldom does."""
    earlier = {figures.players: _watched(figures) for figures in before}
    later = {figures.players: _watched(figures) for figures in after if figures.players in earlier}
    found = []
    for name in _WATCHED:
        for players, estimates in later.items():
            old, new = earlier[players].get(name), estimates.get(name)
            if old and new and (new.low > old.high or new.high < old.low):
                found.append(Move(label_of(name), players, figure(name, old).value, figure(name, new).value))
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


def _watched(figures: Figures) -> dict[str, Estimate]:
    """One game has no interval to judge by."""
    solo = {"score": figures.score[0]} if figures.players == 1 else {}
    return figures.estimates() | solo if figures.games > 1 else {}

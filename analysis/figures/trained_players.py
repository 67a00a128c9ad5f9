"""One training is one opinion, so the trained bot is several players who were trained apart.

Their games are pooled. Where they differ by more than luck, the pooled interval would promise too much,
since other trainings would give other figures. It is then stretched over each player's own interval.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from ..stats.changes import Change, Pair, judge_changes
from ..stats.estimates import Estimate
from .catalogue import CATALOGUE, STANDARDS, parts_of
from .model import Figures, TrainedPlayer

# These are worked out from other figures, whose differences are the ones to test. Two players who favour
# different seats by the same gap disagree.
_TESTED_BY = {"seat_gap": "win_share", "first_player_advantage": "win_share", "colour_gap": "colours"}


def allow_for_trainings(pooled: Figures, players: Sequence[Figures]) -> dict[str, Any]:
    """Return the fields of `pooled` that change, given the figures of each trained player's own games."""
    names = [name for name in (*CATALOGUE, "colours") if getattr(pooled, name)]
    changes = {name: _differences(name, players) for name in names if name not in _TESTED_BY}
    fields: dict[str, Any] = {}
    disputed = []
    for name in names:
        tested = changes[_TESTED_BY.get(name, name)]
        if any(change.real for change in tested):
            fields[name] = _stretched(getattr(pooled, name), [getattr(player, name) for player in players])
        if name in CATALOGUE and any(change.verdict in ("up", "down") for change in tested):
            disputed.append(name)
    opinions = [
        TrainedPlayer(**{name: getattr(player, name) for name in TrainedPlayer.model_fields})
        for player in players
    ]
    return fields | {"trained_players": opinions, "disputed": disputed}


def _differences(name: str, players: Sequence[Figures]) -> list[Change]:
    """Test every part of this figure between every two players. The questions share the false alarms."""
    figure = CATALOGUE["win_share" if name == "colours" else name]
    estimates = [_estimates_of(name, player) for player in players]
    pairs = [
        Pair(before, after, figure.noticeable(before.value))
        for first, second in combinations(estimates, 2)
        for before, after in zip(first, second, strict=True)
    ]
    games = min(player.games for player in players)
    return list(judge_changes(dict(enumerate(pairs)), games, families=len(STANDARDS)).values())


def _estimates_of(name: str, figures: Figures) -> list[Estimate]:
    if name == "colours":
        return figures.shares_behind("colours")
    return [estimate for _, estimate in parts_of(name, getattr(figures, name))]


def _stretched(pooled: Any, own: Sequence[Any]) -> Any:
    """Return a figure of any shape with each interval stretched over those of the players' `own`."""
    if isinstance(pooled, Estimate):
        low = min(estimate.low for estimate in (pooled, *own))
        high = max(estimate.high for estimate in (pooled, *own))
        return pooled.model_copy(update={"low": low, "high": high})
    if isinstance(pooled, list):
        return [_stretched(part, own_parts) for part, *own_parts in zip(pooled, *own, strict=True)]
    if isinstance(pooled, dict):
        return {key: _stretched(part, [parts[key] for parts in own]) for key, part in pooled.items()}
    win_share = _stretched(pooled.win_share, [colour.win_share for colour in own])
    return pooled.model_copy(update={"win_share": win_share})

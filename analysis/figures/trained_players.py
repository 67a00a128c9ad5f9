"""One training is one opinion, so the trained bot is several players who were trained apart.

Their games are pooled. Where they differ by more than luck, the pooled interval would promise too much,
since other trainings would give other figures. It is then stretched over each player's own interval.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import TypeVar

from ..stats.changes import Change, Pair, judge_changes
from ..stats.estimates import Estimate
from .catalogue import CATALOGUE, STANDARDS, Fields, parts_of
from .model import Colour, Figures
from .verdicts import TrainedPlayer

# These are worked out from other figures, whose differences are the ones to test. Two players who favour
# different seats by the same gap disagree.
_TESTED_BY = {"seat_gap": "win_share", "first_player_advantage": "win_share", "colour_gap": "colours"}

EstimateT = TypeVar("EstimateT", bound=Estimate)


def allow_for_trainings(pooled: Figures, players: Sequence[Figures]) -> Fields:
    """Return the fields of `pooled` that change, given the figures of each trained player's own games.

    A figure's intervals are stretched if the players really differ in it. It is also *disputed* if they may
    differ by enough to notice.
    """
    # Those that this game has. "colours" is not in the catalogue, but holds the shares behind the colour gap.
    names = [name for name in (*CATALOGUE, "colours") if getattr(pooled, name)]
    changes = {name: _differences(name, players) for name in names if name not in _TESTED_BY}
    fields: Fields = {}
    disputed = []
    for name in names:
        tested = changes[_TESTED_BY.get(name, name)]
        if any(change.real for change in tested):
            fields[name] = _stretched_figure(name, pooled, players)
        if name in CATALOGUE and any(change.is_noticeable for change in tested):
            disputed.append(name)
    opinions = [
        TrainedPlayer(**{name: getattr(player, name) for name in TrainedPlayer.model_fields})
        for player in players
    ]
    return fields | {"trained_players": opinions, "disputed": disputed}


def _differences(name: str, players: Sequence[Figures]) -> list[Change]:
    """Return the change in every part of this figure between every two players, tested together.

    Each question that has a standard gets an equal share of the chance of a false alarm, so that the chance
    of a false dispute on any of them is 5%.
    """
    figure = CATALOGUE["win_share" if name == "colours" else name]  # a colour's share has a seat's tolerance
    estimates = [_estimates_of(name, player) for player in players]
    pairs = [
        Pair(before, second[of], figure.noticeable(before.value))
        for first, second in combinations(estimates, 2)
        for of, before in first.items()
        if of in second
    ]
    games = min(player.games for player in players)
    return list(judge_changes(dict(enumerate(pairs)), games, families=len(STANDARDS)).values())


def _estimates_of(name: str, figures: Figures) -> dict[str, Estimate]:
    """Return the parts of a figure by what each is of, or the win share of each colour for "colours".

    One player's games may lack a part that another's have, such as a card that was never in play in them.
    """
    if name == "colours":
        return {colour.name: colour.win_share for colour in figures.colours or []}
    return dict(parts_of(name, getattr(figures, name)))


def _stretched_figure(name: str, pooled: Figures, players: Sequence[Figures]) -> object:
    """Return a pooled figure, in its own shape, with each interval stretched over those of the players."""
    figure = getattr(pooled, name)
    by_player = [_estimates_of(name, player) for player in players]
    parts = [
        _stretched(pooled_part, [own[of] for own in by_player if of in own])
        for of, pooled_part in _estimates_of(name, pooled).items()
    ]
    if name == "colours":
        colours: list[Colour] = figure
        return [
            colour.model_copy(update={"win_share": part}) for colour, part in zip(colours, parts, strict=True)
        ]
    if isinstance(figure, dict):
        return dict(zip(figure, parts, strict=True))
    return parts if isinstance(figure, list) else parts[0]


def _stretched(pooled: EstimateT, own: Sequence[Estimate]) -> EstimateT:
    """Return the pooled estimate with an interval that also covers each of the players' `own`."""
    estimates: list[Estimate] = [pooled, *own]
    low = min(estimate.low for estimate in estimates)
    high = max(estimate.high for estimate in estimates)
    return pooled.model_copy(update={"low": low, "high": high})

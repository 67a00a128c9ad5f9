"""This is where every search judges whether a change is a gain, by the one test of change.

A figure counts as moved only if its difference is real by Holm's test over all the figures, and the bots and
finalists share the chance of a false alarm. So where no finalist differs from the designer's game, a search
finds one nearer at most 1 time in 20.

A change's *worth* says whether it is a gain or a loss, and the *line* is the number of tiles below which a
deadlock is an early jam (`figures/differences.py`).
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from ...games.game import Game
from ..edits import edits_of
from ..figures.catalogue import CATALOGUE
from ..figures.conditions import Condition
from ..figures.differences import Difference, assess, differences, worth_of
from ..figures.model import Figures
from ..simulation.variations import Value
from .evidence import Evidence
from .result import TriedChange

Direction: TypeAlias = Literal["nearer", "further", "unclear"]  # from the targets


@dataclass(frozen=True)
class Finalist:
    """A finalist is a changed game that did well enough in screening to be played on a fresh seed."""

    game: Game
    settings: Mapping[str, Value]  # as in a `TriedChange`
    swaps: int
    games_needed: Mapping[int, float] = field(default_factory=dict)  # by player count, where that is known
    shares_players: bool = False  # it differs so little that bots trained on the designer's game may play it


@dataclass(frozen=True)
class Outcome:
    """An outcome is what a finalist's fresh games showed."""

    finalist: Finalist
    evidence: Evidence
    differences: dict[str, list[Difference]]  # from the designer's game, by bot
    direction: Direction
    change: TriedChange

    @property
    def is_met(self) -> bool:
        """Return whether every target is met under every bot that must agree."""
        return self.evidence.status == "met"


def judge(
    original: Game,
    before: Evidence,
    finalist: Finalist,
    after: Evidence,
    targets: Sequence[Condition],
    among: int,
) -> Outcome:
    """Set a finalist's games, `after`, against those of the `original` game, `before`.

    `among` is the number of finalists, this one included, that share the chance of a false alarm.
    """
    earlier = _by_bot(before.played)
    later = {bot: results for bot, results in _by_bot(after.played).items() if bot in earlier}
    families = among * len(later)
    by_bot = {bot: differences(earlier[bot], {1: later[bot]}, families) for bot in later}

    moves = {
        direction
        for bot, own_differences in by_bot.items()
        for difference in own_differences
        for direction in _moves(earlier[bot], later[bot], difference, targets)
    }
    direction: Direction = "unclear"
    if moves:
        direction = "further" if "further" in moves else "nearer"

    game = finalist.game
    edits = edits_of(original, game, [job.setup.players for job in after.jobs])
    change = TriedChange(
        settings=dict(finalist.settings),
        parameters={key: value for key, value in finalist.settings.items() if key in game.parameters},
        swaps=finalist.swaps,
        tiles=game.size,
        edits=edits.tiles,
        rule_sheet=edits.rules,
        assessments={bot: assess(earlier[bot], later[bot], by_bot[bot]) for bot in later},
        is_nearer=direction == "nearer",
    )
    return Outcome(finalist, after, by_bot, direction, change)


def shortfall(target: Condition, figures: Figures) -> float:
    """Return how far the figure's value lies outside the target, which is 0 inside it."""
    return max(-target.room(figures.estimates()[target.figure].value), 0)


def _moves(
    earlier: Sequence[Figures], later: Sequence[Figures], difference: Difference, targets: Sequence[Condition]
) -> Iterator[Direction]:
    """Yield which way each target's figure went at the difference's player count, if it really moved.

    A move within the target is neither way. A figure that is better low or high has come nearer only if its
    change has that worth: not by more ties, and not only because the line of early jams moved.
    """
    old = next(figures for figures in earlier if figures.players == difference.players)
    new = next(figures for figures in later if figures.players == difference.players)
    for target in targets:
        change = difference.figures.get(target.figure)
        if not change:
            continue
        gain = shortfall(target, old) - shortfall(target, new)
        worth = worth_of(target.figure, change, new)
        looks_better = CATALOGUE[target.figure].harm(change.value) < 0
        if gain < 0 and change.is_noticeable:
            yield "further"
        elif gain > 0 and looks_better and worth == "worse" and shortfall(target, new):
            yield "further"  # on one line, early jams rose
        # A target may ask for what is usually worse, or a matter of taste. The move then needs no worth.
        elif gain > 0 and change.is_noticeable and (worth == "better" or not looks_better):
            yield "nearer"


def _by_bot(played: Sequence[Figures]) -> dict[str, list[Figures]]:
    """Return each bot's figures, in the order given."""
    by_bot: dict[str, list[Figures]] = {}
    for figures in played:
        by_bot.setdefault(figures.bot, []).append(figures)
    return by_bot

"""Which games have which figures. All that the studies and reports know of the `scoring` rule is here."""

from collections.abc import Callable
from typing import NamedTuple

from ...games.rules.declarations import Rules
from ...games.setup import Setup


def is_scored(rules: Rules) -> bool:
    return rules.scoring != "none"


def is_race(rules: Rules) -> bool:
    """Whether the score only counts the tiles left in hand."""
    return rules.scoring == "fewest-tiles"


class Need(NamedTuple):
    """What a game must have for some figure to exist. Call it with a setup to ask."""

    words: str  # to follow "which needs"
    holds: Callable[[Setup], bool]

    def __call__(self, setup: Setup) -> bool:
        return self.holds(setup)


is_contest = Need("a winner among several players", lambda one: one.players > 1 and is_scored(one.rules))
is_solo = Need("one player who scores", lambda one: one.players == 1 and is_scored(one.rules))
has_colours = Need("scoring = longest-rope, or a goal that pays a colour", lambda one: bool(one.colours))
has_aim = Need("scoring = knots-tied", lambda one: one.rules.scoring == "knots-tied")
has_points = Need("scoring = points", lambda one: one.rules.scoring == "points")
has_discards = Need("stuck = discard or redraw", lambda one: one.rules.discards)
has_guesses = Need(
    "guessing = true, longest-rope and several players", lambda one: one.guessing and one.players > 1
)
has_goals = Need("goals", lambda one: bool(one.goals))
has_contested_goals = Need("goals and several players", lambda one: has_goals(one) and is_contest(one))
has_followers = Need("followers", lambda one: has_goals(one) and one.rules.followers > 0)
has_draft = Need(
    "draw = draft, and a winner among several",
    lambda one: 0 < one.line <= one.tiles_to_play and is_contest(one),
)

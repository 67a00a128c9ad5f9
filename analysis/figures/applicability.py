"""Which games have which figures. All that the studies and reports know of the `scoring` rule is here."""

from collections.abc import Callable
from typing import NamedTuple

from ...games.rules.declarations import Rules
from ...games.setup import Setup


def is_scored(rules: Rules) -> bool:
    """Return whether anything is scored under these rules."""
    return rules.scoring != "none"


def is_race(rules: Rules) -> bool:
    """Return whether the score only counts the tiles left in hand."""
    return rules.scoring == "fewest-tiles"


class Need(NamedTuple):
    """A need is what a game must have for some figure to exist. Call it with a setup to ask."""

    words: str  # to follow "which needs"
    holds: Callable[[Setup], bool]

    def __call__(self, setup: Setup) -> bool:
        return self.holds(setup)


is_contest = Need(
    "a winner among several players", lambda setup: setup.players > 1 and is_scored(setup.rules)
)
is_solo = Need("one player who scores", lambda setup: setup.players == 1 and is_scored(setup.rules))
has_colours = Need("scoring = longest-rope, or a goal that pays a colour", lambda setup: bool(setup.colours))
has_aim = Need("scoring = knots-tied", lambda setup: setup.rules.scoring == "knots-tied")
has_points = Need("scoring = points", lambda setup: setup.rules.scoring == "points")
has_discards = Need("stuck = discard or redraw", lambda setup: setup.rules.discards)
has_guesses = Need(
    "guessing = true, longest-rope and several players", lambda setup: setup.guessing and setup.players > 1
)
has_goals = Need("goals", lambda setup: bool(setup.goals))
has_contested_goals = Need("goals and several players", lambda setup: has_goals(setup) and is_contest(setup))
has_cards = Need("goals that are cards", lambda setup: bool(setup.cards))
has_extra_turns = Need("again", lambda setup: bool(setup.rules.again))
has_followers = Need("followers", lambda setup: has_goals(setup) and setup.rules.followers > 0)
has_draft = Need(
    "draw = draft, and a winner among several",
    # `line` is the tiles turned up together, or 0 without a draft. There must be enough for one line.
    lambda setup: 0 < setup.line <= setup.tiles_to_play and is_contest(setup),
)

"""A study screens its variants with a quick bot, and puts only the promising ones to the skilled bot.

The skilled bot must first learn each variant at each player count, which takes seconds. So the number that
it plays is fixed beforehand. Here a variant is a sequence of panels, one for each player count.
"""

from collections.abc import Sequence

from ..figures.conditions import Requirement, overall_status
from ..simulation.runner import Runner
from .panels import Panel, play_panels

# The skilled bot learns at most this many setups for one study, unless one variant alone has more player
# counts, or the exit status hangs on more. That is about a minute on two cores, for the dearest games.
USUAL_SETUPS = 6


def most_variants(player_counts: int, setups: int = USUAL_SETUPS) -> int:
    """Return how many variants of this many player counts fit within a number of setups, and at least 1."""
    return max(setups // player_counts, 1)


def requirements_of(panels: Sequence[Panel]) -> list[Requirement]:
    """Return how each condition stands at each player count, with those of one condition together."""
    by_condition = zip(*(panel.requirements() for panel in panels), strict=True)
    return [requirement for at_each_count in by_condition for requirement in at_each_count]


def passes_screen(requirements: Sequence[Requirement]) -> bool:
    """Return whether every requirement is met under the bots that have played so far."""
    return all(requirement.status == "met" or requirement.is_unconfirmed for requirement in requirements)


def is_promising(panels: Sequence[Panel]) -> bool:
    """Return whether the games so far speak well of a variant, so that the skilled bot should have its say.

    They do if they meet all its conditions or, where it has none, if they find no fault.
    """
    if requirements := requirements_of(panels):
        return passes_screen(requirements)
    conclusions = [conclusion for panel in panels for conclusion in panel.conclusions()]
    return bool(conclusions) and not any(conclusion.is_wanting for conclusion in conclusions)


def confirm_variant(panels: Sequence[Panel], runner: Runner) -> None:
    """Complete a variant's panels in turn. Once a condition fails, the rest are spared their training."""
    for panel in panels:
        if not panel.is_complete:
            play_panels([panel], runner)
        if overall_status(panel.requirements()) == "failed":
            return

"""A study reports each version of a game that it played as a run, which this module makes.

A *panel* holds all the bots whose games decide the verdicts at one player count (`skill/panels.py`).
"""

from collections.abc import Sequence

from ...games.errors import Notice
from ...games.game import Game
from ..figures.conditions import Condition
from ..simulation.jobs import Job
from ..skill.panels import Panel
from .result import Result
from .study import result_of, with_panels


def result_of_panels(
    game: Game,
    jobs: Sequence[Job],
    panels: Sequence[Panel],
    *,
    is_bot_given: bool,
    partial: bool,
    notices: Sequence[Notice] = (),
) -> Result:
    """Return a run's result whose conclusions and requirements rest on these panels.

    `jobs` are what the study set out to play under its own bots, and `is_bot_given` says that `--bot` named
    those. A study that was stopped is `partial`, and may have fewer panels than jobs.
    """
    conditions: Sequence[Condition] = panels[0].conditions if panels else ()
    own_figures = [panel.own for panel in panels]
    return with_panels(result_of(game, jobs, own_figures, conditions, notices, partial, is_bot_given), panels)

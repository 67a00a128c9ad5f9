"""This module plays one version of a game under a search's lineup, and holds what the games showed.

The *lineup* is the bots that must agree, and its *companions* are those that play as many games as the
command's own. A *panel* holds the figures at one player count under each bot (`skill/panels.py`).
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ..figures.conditions import Condition, Requirement, Status, overall_status
from ..figures.measure import measure
from ..figures.model import Figures
from ..simulation.jobs import Job
from ..skill.panels import Panel
from ..skill.screening import requirements_of
from .budget import BudgetMeter
from .lineup import Lineup


@dataclass
class Evidence:
    """Evidence is the games of one version of the game on one seed, with a panel for each player count."""

    jobs: Sequence[Job]  # the command's own
    panels: Sequence[Panel]  # fewer if the search was stopped before every job had begun

    @property
    def played(self) -> list[Figures]:
        """Return the figures under every bot at every player count."""
        return [figures for panel in self.panels for figures in panel.played]

    @property
    def requirements(self) -> list[Requirement]:
        """Return how each target stands at each player count, over all the bots."""
        return requirements_of(self.panels)

    @property
    def status(self) -> Status:
        """Return how the targets stand together. Without any games they are undecided."""
        return overall_status(self.requirements) if self.panels else "undecided"

    def at(self, players: int) -> Panel:
        """Return the panel of this player count."""
        return next(panel for panel in self.panels if panel.players == players)


def gather_evidence(
    jobs: Sequence[Job], lineup: Lineup, targets: Sequence[Condition], meter: BudgetMeter, label: str
) -> Evidence:
    """Play the command's own `jobs` and their companions, but not the skilled bot.

    The panels judge `targets`. `label` is shown beside the progress.
    """
    companions = [lineup.companions_of(job) for job in jobs]
    tallies = meter.play([*jobs, *(other for others in companions for other in others)], label)
    companion_tallies = iter(tallies[len(jobs) :])
    panels = []
    for job, tally, others in zip(jobs, tallies, companions, strict=False):
        joining = [(other, next(companion_tallies)) for other in others]
        if not tally.games:
            continue
        panel = Panel(job, measure(job.setup, job.bots, tally), targets, is_complete=not lineup.needs_skill)
        for other, other_tally in joining:
            panel.add(other, other_tally)
        panels.append(panel)
    return Evidence(jobs, panels)

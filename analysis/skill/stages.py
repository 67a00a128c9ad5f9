"""A slow bot plays its games in stages, so that a plain verdict costs few of them.

The stages are fixed before any game is played, and they share the error rate by the Haybittle-Peto rule:
an early stage may end the play only on a 99.9% interval, and the last is judged on the usual 95% one.
The two early looks then add at most 0.2 percentage points to the chance of an error.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..figures.catalogue import STANDARDS
from ..figures.conditions import Condition
from ..figures.measure import measure
from ..figures.model import Figures
from ..figures.tally import Tally
from ..simulation.jobs import Job
from ..simulation.runner import Runner
from ..stats.estimates import widened
from .sizes import stage_sizes

_STRICTER = 50  # an early look gets the 5% error rate divided by this, which is 0.1%


def play_in_stages(
    jobs: Sequence[Job], conditions: Sequence[Sequence[Condition]], runner: Runner, label: str
) -> list[Tally]:
    """Play each job until its verdicts and its conditions are settled, or all its games are played.

    `conditions` has a list for each job, and `label` is shown beside the progress. Returns each job's tally.
    """
    tallies = [Tally() for _ in jobs]
    stages_left = {place: stage_sizes(job.games) for place, job in enumerate(jobs)}
    while stages_left and not runner.interrupted:
        places = list(stages_left)
        sizes = {place: stages_left[place].pop(0) for place in places}
        stage = [replace(jobs[place], games=sizes[place]) for place in places]
        # A checkpoint goes on from the last stage by itself, and saves only the tallies that it hands out.
        begun = [] if runner.checkpoint else [tallies[place] for place in places]
        for place, job, tally in zip(places, stage, runner.play(stage, label, begun=begun), strict=True):
            tallies[place] = tally
            is_last = runner.interrupted or not stages_left[place]
            if is_last or is_settled(measure(job.setup, job.bots, tally), conditions[place]):
                del stages_left[place]
    return tallies


def is_settled(figures: Figures, conditions: Sequence[Condition]) -> bool:
    """Return whether every verdict and condition is so clear that an early stage may end the play."""
    standards = [
        Condition(name, name, high=standard.limit)
        for name, standard in STANDARDS.items()
        if getattr(figures.verdicts, standard.question)
    ]
    return all(
        condition.status(widened(getattr(figures, condition.figure), _STRICTER)) != "undecided"
        for condition in (*standards, *conditions)
    )

"""Whether a tile that would have opened some early jams also makes them rarer. Often it causes more."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ...games.errors import InputError
from ...games.setup import Setup
from ...games.tiles.deck import Row
from ...games.tiles.edges import parse_edge
from ...games.tiles.strands import make_face
from ..figures.model import Figures, Rescue, RescueTrial
from ..simulation.jobs import Job
from ..simulation.plan import fresh_seed
from ..simulation.runner import Runner
from ..stats.changes import Pair, judge_changes

_SHARE, _FEWEST, _MOST = 50, 200, 10_000  # a trial plays a fiftieth of the run's games, within these bounds
_EFFECTS = {"up": "commoner", "down": "rarer"}


def try_rescues(job: Job, figures: Figures, runner: Runner) -> list[RescueTrial]:
    """Play the deck with one more copy of each rescue of `figures.feel.early_jams`, on fresh seeds."""
    games, jams = min(figures.games // _SHARE, _MOST), figures.feel and figures.feel.early_jams
    if not jams or games < _FEWEST:
        return []
    jobs = {
        place: Job(setup, job.bots, fresh_seed(job.seed, "rescue", place), games)
        for place, setup in _setups(job.setup, jams.rescues)
    }
    found = runner.measure(list(jobs.values()), "Trying added tiles")
    rates = {place: one.early_deadlock_rate for place, one in zip(jobs, found, strict=True) if one}
    if runner.interrupted:
        return []
    pairs = {at: Pair(figures.early_deadlock_rate, rate) for at, rate in rates.items()}
    effects = {at: _EFFECTS.get(one.verdict, "unclear") for at, one in judge_changes(pairs, games).items()}
    return [
        RescueTrial(rescue=n, games=games, early_deadlock_rate=rates[n], effect=effects[n]) for n in rates
    ]


def _setups(setup: Setup, rescues: Sequence[Rescue]) -> Iterator[tuple[int, Setup]]:
    """Leaves out a tile that would take the deck past a limit."""
    rows = setup.deck.rows
    for place, rescue in enumerate(rescues):
        known = next((row for row in rows if row.name == rescue.name), None)
        row = known or Row("", 1, make_face([parse_edge(edge) for edge in rescue.edges]))
        added = replace(row, count=1, start=False)
        with suppress(InputError):
            yield place, replace(setup, deck=replace(setup.deck, rows=(*rows, added)))

"""Every event of a run's first games, as arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...kernels import events
from ...kernels.codes import FINISHED
from ..simulation.bots import slowness
from ..simulation.jobs import Job

Numbers = NDArray[np.int64]

SAMPLE = 2000  # games; fewer for a large deck or a slow bot
_SAMPLE_TILES = 300_000


@dataclass(frozen=True)
class Events:
    """Those of one kind, in order."""

    index: Numbers  # in the journal
    game: Numbers
    seat: Numbers
    what: Numbers
    detail: Numbers


class Sample:
    """The journal of a job's first games."""

    def __init__(self, job: Job, played: int) -> None:
        affordable = max(10 * SAMPLE // max(slowness(job.bots), 10), 10)
        self.games = min(played, affordable, _SAMPLE_TILES // job.setup.deck.tiles)
        machine = job.machine()
        self.setup, self.game = job.setup, machine.game
        self._journal = np.concatenate([piece.astype(np.int32) for piece in machine.journal(0, self.games)])
        self._kinds = self._journal[:, 0].astype(np.uint8)
        self._starts = np.flatnonzero(self._kinds == events.BEGAN)
        self.turns, self.tiles_laid, self.cause = (
            column[: self.games]
            for column in (machine.rows.turns, machine.rows.tiles_laid, machine.rows.cause)
        )

    def events(self, *kinds: int) -> Events:
        index = np.flatnonzero(np.logical_or.reduce([self._kinds == kind for kind in kinds]))
        counts = np.diff(np.searchsorted(index, self._starts), append=len(index))
        _, seat, what, detail = self._journal.take(index, axis=0).T.astype(np.int64)
        return Events(index, np.repeat(np.arange(self.games), counts), seat, what, detail)

    def by_game(self, game: Numbers, weights: NDArray[np.generic] | None = None) -> Numbers:
        return np.bincount(game, weights, self.games).astype(np.int64)

    @cached_property
    def jammed(self) -> NDArray[np.bool_]:
        return np.asarray(self.cause != FINISHED)

    @cached_property
    def jammed_early(self) -> NDArray[np.bool_]:
        return self.jammed & (self.tiles_laid < self.setup.early_limit)

    @cached_property
    def tiles(self) -> Events:
        """Those that reach a table, the opening ones too: `what` is the orientation, `detail` the cell."""
        return self.events(events.OPENED, events.LAID)

    @cached_property
    def table_of_tile(self) -> Numbers:
        """Tables are numbered through all the games."""
        return self.tiles.game * self.setup.tables + self.tiles.seat % self.setup.tables

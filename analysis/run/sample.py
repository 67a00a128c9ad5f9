"""Every event of a run's first games, as arrays.

The kernel writes those in a *journal*. That is too slow and too large for a whole run, so the first games are
played again, which gives the same games.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...kernels import events
from ...kernels.codes import FINISHED
from ..simulation.bots import slowness
from ..simulation.jobs import Job

Numbers = NDArray[np.int64]

# A sample has this many games, unless they would have too many tiles for its journal to stay small, or a bot
# is more than _QUICK_SLOWNESS times as slow as random play.
SAMPLE = 2000
_SAMPLE_TILES = 300_000
_QUICK_SLOWNESS = 10
_FEWEST_GAMES = 10  # however slow the bot


@dataclass(frozen=True)
class Events:
    """These arrays have an entry for each of some events, in order.

    `kernels/events.py` says what they hold.
    """

    index: Numbers  # in the journal
    game: Numbers
    seat: Numbers
    what: Numbers
    detail: Numbers


class Sample:
    """A sample is the journal of a job's first games."""

    def __init__(self, job: Job, played: int) -> None:
        """Play a job's first games again, and keep every event. `played` is how many the run has in all."""
        affordable = max(SAMPLE * _QUICK_SLOWNESS // max(slowness(job.bots), _QUICK_SLOWNESS), _FEWEST_GAMES)
        self.games = min(played, affordable, _SAMPLE_TILES // job.setup.deck.tiles)
        machine = job.machine()
        self.setup = job.setup
        self.game = machine.game  # as it is packed for the kernel
        # Each row of the journal is an event: its kind, seat, `what` and `detail`.
        self._journal = np.concatenate([piece.astype(np.int32) for piece in machine.journal(0, self.games)])
        self._kinds = self._journal[:, 0].astype(np.uint8)
        self._starts = np.flatnonzero(self._kinds == events.BEGAN)  # where each game begins in the journal
        self.turns = machine.rows.turns[: self.games]
        self.tiles_laid = machine.rows.tiles_laid[: self.games]
        self.cause = machine.rows.cause[: self.games]

    def events(self, *kinds: int) -> Events:
        """Return all the events of these kinds."""
        index = np.flatnonzero(np.logical_or.reduce([self._kinds == kind for kind in kinds]))
        events_in_game = np.diff(np.searchsorted(index, self._starts), append=len(index))
        _, seat, what, detail = self._journal.take(index, axis=0).T.astype(np.int64)
        return Events(index, np.repeat(np.arange(self.games), events_in_game), seat, what, detail)

    def by_game(self, game: Numbers, weights: NDArray[np.generic] | None = None) -> Numbers:
        """Count some events in each game, or sum their weights, given the game of each."""
        return np.bincount(game, weights, self.games).astype(np.int64)

    @cached_property
    def jammed(self) -> NDArray[np.bool_]:
        """Whether each game ended in a deadlock."""
        return np.asarray(self.cause != FINISHED)

    @cached_property
    def jammed_early(self) -> NDArray[np.bool_]:
        """Whether each game ended in an early jam."""
        return self.jammed & (self.tiles_laid < self.setup.early_limit)

    @cached_property
    def tiles(self) -> Events:
        """The tiles that reach a table, the opening ones too, but not those printed on a board.

        `what` is the tile's orientation, which is its design and rotation in one number
        (`kernels/packing/faces.py`). `detail` is the cell that it lies on.
        """
        return self.events(events.OPENED, events.LAID)

    @cached_property
    def table_of_tile(self) -> Numbers:
        """The table that each of the `tiles` lies on. Tables are numbered through all the games."""
        return self.tiles.game * self.setup.tables + self.tiles.seat % self.setup.tables

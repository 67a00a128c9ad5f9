"""Games in which a few tiles of the pile stand in for all the others, in proportion to their copies.

No one deck can do that: a single tile is of one design. So the stand-ins change every few games. Only the
pile changes, so that all these decks share one packing, one job and one tally.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...games.setup import Setup
from ...kernels.machine import Bot, Machine
from ...kernels.records import Game

_GOLDEN = (math.sqrt(5) - 1) / 2  # its multiples fill 0 to 1 evenly, however many are taken


class StandIns(NamedTuple):
    """The tiles of a setup's pile that only hold the stand-ins' places. Their design has a further copy."""

    design: int  # its place in the setup's `designs`
    copies: int


class StandInMachine(Machine):
    """Writes to `game`, which no other thread may use.

    The first N games take turns among 2√N piles. Spread so evenly, their average errs by far less than the
    games' own luck at any N, so the usual intervals hold. A game's pile follows from its number alone.
    """

    def __init__(self, game: Game, bots: Sequence[Bot], seed: int, setup: Setup, stand_ins: StandIns) -> None:
        super().__init__(game, bots, seed)
        designs = setup.designs
        copies = [setup.in_pile(design) for design in designs]
        copies[stand_ins.design] -= stand_ins.copies
        # The order decides which designs stand in together, so it must not be the deck list's.
        order = sorted(range(len(designs)), key=lambda number: min(row.name for row in designs[number].rows))
        self._others = np.repeat(order, np.take(copies, order))
        self._strides = np.arange(stand_ins.copies) * len(self._others)
        self._phase = seed % 2**32 / 2**32
        game.pile[: len(self._others)] = self._others
        self._places = game.pile[len(self._others) : game.pile_size]

    def _play_until(self, played: int) -> Iterator[None]:
        rows = self.rows
        while rows.played < played and not self.state.halted:
            turn = math.isqrt(4 * (rows.first + rows.played))
            self._choose(turn)
            yield from super()._play_until(min(((turn + 1) ** 2 + 3) // 4 - rows.first, played))

    def _choose(self, turn: int) -> None:
        """Systematic sampling: each design gets its share of the places, rounded up or down."""
        offset = int((self._phase + turn * _GOLDEN) % 1 * len(self._others))
        self._places[:] = self._others[(offset + self._strides) // len(self._places)]

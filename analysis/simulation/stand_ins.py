"""Games in which a few tiles of the pile stand in for all the others, in proportion to their copies.

`sensitivity` fills a design's places with "an average tile" in this way, so that the deck keeps its size. No
one deck can do that: a single tile is of one design. So the stand-ins change every few games. Only the pile
changes, so that all these decks share one packing (the setup as the engine's tables), one job and one tally.
"""

import math
import threading
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...games.setup import Setup
from ...kernels.machine import Bot, Machine
from ...kernels.packing import pack
from ...kernels.packing.faces import design_sets, word_of

_GOLDEN = (math.sqrt(5) - 1) / 2  # its multiples fill 0 to 1 evenly, however many are taken
_thread = threading.local()


class StandIns(NamedTuple):
    """These are the tiles of a setup's pile that only hold the stand-ins' places."""

    design: int  # its place in the setup's `designs`
    copies: int  # how many of that design's tiles are replaced


def _key(setup: Setup) -> object:
    """Return a value that is equal for setups that pack into the same tables.

    `design_of` adds the rows' names, which decide `_OwnPacking.order`.
    """
    return setup.identity, setup.players, setup.design_of


class _OwnPacking:
    """This is a thread's own packing of a setup, which each of its stand-in machines rewrites in turn."""

    def __init__(self, setup: Setup) -> None:
        designs = setup.designs
        self.key = _key(setup)
        self.game = pack(setup)
        # Each array of sets of designs, with a copy of it as it was packed.
        self.sets = [(sets, sets.copy()) for sets in design_sets(self.game)]
        self.copies = np.array([setup.in_pile(design) for design in designs])
        # The order decides which designs stand in together, so it must not be the deck list's.
        self.order = np.argsort([min(row.name for row in design.rows) for design in designs], kind="stable")


class StandInMachine(Machine):
    """This machine changes the stand-ins as it plays. It is valid only until its thread makes another.

    The first N games take turns among 2√N piles. Spread so evenly, their average errs by far less than the
    games' own luck at any N, so the usual intervals hold. A game's pile follows from its number alone.
    """

    def __init__(self, setup: Setup, bots: Sequence[Bot], seed: int, stand_ins: StandIns) -> None:
        own = getattr(_thread, "packing", None)
        if own is None or own.key != _key(setup):
            own = _OwnPacking(setup)
            _thread.packing = own
        game = own.game
        design = stand_ins.design
        copies = own.copies.copy()
        copies[design] -= stand_ins.copies
        # Undo what the last machine did. A set has a bit for each design, 64 to a word.
        for sets, whole in own.sets:
            sets[...] = whole
            if not copies[design]:  # so that no rule counts on a design that cannot be drawn
                sets[design // 64] &= ~word_of([design % 64])
        super().__init__(game, bots, seed)
        # The design of every tile that stays, with the copies of each design together.
        self._others = np.repeat(own.order, copies[own.order])
        # Evenly spaced positions in `_others`, times the number of places so that they are whole numbers.
        self._strides = np.arange(stand_ins.copies) * len(self._others)
        self._phase = seed % 2**32 / 2**32  # from 0 to 1, so that each seed begins with other stand-ins
        game.pile[: len(self._others)] = self._others
        self._places = game.pile[len(self._others) : game.pile_size]  # a view, which `_choose` writes to

    def _play_until(self, played: int) -> Iterator[None]:
        """Play until `played` games of the batch are over, each with the pile that its number gives it."""
        rows = self.rows
        while rows.played < played and not self.state.halted:
            # Game K gets pile number ⌊2√K⌋, so the next pile begins with game ⌈(pile + 1)² / 4⌉.
            pile = math.isqrt(4 * (rows.first + rows.played))
            first_of_next_pile = ((pile + 1) ** 2 + 3) // 4
            self._choose(pile)
            yield from super()._play_until(min(first_of_next_pile - rows.first, played))

    def _choose(self, pile: int) -> None:
        """Fill the places for pile number `pile`, by systematic sampling of the other tiles.

        Each design gets its share of the places, rounded up or down. The offset decides which way.
        """
        offset = int((self._phase + pile * _GOLDEN) % 1 * len(self._others))
        self._places[:] = self._others[(offset + self._strides) // len(self._places)]
        self.game.copies = np.bincount(self.game.pile[: self.game.pile_size], minlength=len(self.game.copies))

"""The engine as Python drives it."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import driver
from .bots import lookahead
from .journal import NEARLY_FULL
from .records import DEALING, GUESS, MOVE_BITS, ROWS, UNDECIDED, Game, Rows, State


@dataclass(frozen=True)
class Bot:
    name: str
    budget: int = 0  # playouts for each decision, for the bot that plays games out

    def __str__(self) -> str:
        return f"{self.name}:{self.budget}" if self.budget else self.name


class Machine:
    """Plays numbered games of one run. It belongs to one thread, though any may `halt` it."""

    def __init__(self, game: Game, bots: Sequence[Bot], seed: int) -> None:
        self.game, self.state, self.rows = game, State(game.cells), Rows()
        self.rows.seed = seed
        self.state.decision = UNDECIDED
        for seat, bot in enumerate(bots):
            self.state.budgets[seat] = bot.budget
            self.state.bots[seat] = 0 if bot.budget else driver.QUICK_BOTS.index(bot.name)
        self.dream = None
        if any(bot.budget for bot in bots):
            self.dream = State(game.cells)
            self.dream.bots[:] = driver.QUICK_BOTS.index("greedy")

    def halt(self) -> None:
        """Make the games under way end soon and unfinished. The machine is of no use afterwards."""
        self.state.halted = True

    def batches(self, first: int, count: int) -> Iterator[Rows]:
        """Play `count` games. Each batch's rows last until the next is asked for."""
        for start in range(first, first + count, ROWS):
            for _ in self._play(start, min(ROWS, first + count - start)):
                pass
            yield self.rows

    def journal(self, first: int, count: int, pause_at: int = NEARLY_FULL) -> Iterator[NDArray[np.uint32]]:
        """Play at most ROWS games and yield their events, piece by piece.

        With `pause_at=1` a piece ends at each choice, where `state` may be read and `state.decision` set.
        """
        state = self.state
        state.watched, state.pause_at = True, pause_at
        for _ in self._play(first, count):
            events, state.events = state.journal[: state.events].copy(), 0
            yield events
        state.watched = False

    def legal_moves(self) -> list[int]:
        """While the game waits for a tile to be laid."""
        state, moves = self.state, []
        for design in np.flatnonzero(state.copies[state.seat]).tolist():
            moves += state.listed[: driver.list_moves(state, design)].tolist()
        return moves

    def placement(self, move: int) -> tuple[int, int]:
        """A legal move's orientation and cell."""
        slot, orientation = divmod(move, 1 << MOVE_BITS)
        return orientation, int(self.state.open_cell[slot])

    def position(self, cell: int) -> tuple[int, int]:
        """A cell's x and y."""
        stride, origin = self.game.stride, self.game.origin
        return cell % stride - origin % stride, cell // stride - origin // stride

    def _play(self, first: int, count: int) -> Iterator[None]:
        """Yields whenever the driver returns."""
        self.rows.first, self.rows.played = first, 0
        self.rows.discarded_in[:] = self.rows.last_discarded[:] = 0
        self.state.choice = DEALING
        return self._play_until(count)

    def _play_until(self, played: int) -> Iterator[None]:
        """Go on with the batch until it has this many games."""
        game, state, rows = self.game, self.state, self.rows
        rows.wanted = played
        while rows.played < played and not state.halted:
            driver.play(game, state, rows)
            yield
            if self.dream and self._waits_for_lookahead():
                state.decision = self._think(self.dream)

    def _think(self, dream: State) -> int:
        """Python hears Ctrl-C only on its main thread, and not while that is inside the kernel."""
        if threading.current_thread() is not threading.main_thread():
            return lookahead.choose(self.game, self.state, dream)
        thinker = ThreadPoolExecutor(1)
        thought = thinker.submit(lookahead.choose, self.game, self.state, dream)
        thinker.shutdown(wait=False)
        try:
            while not wait([thought], timeout=0.1).done:  # on Windows, a wait with no end is deaf too
                pass
        except KeyboardInterrupt:
            self.halt()
            raise
        return thought.result()

    def _waits_for_lookahead(self) -> bool:
        state = self.state
        is_open = state.choice != DEALING and state.decision == UNDECIDED
        return is_open and state.budgets[state.guesser if state.choice == GUESS else state.seat] > 0

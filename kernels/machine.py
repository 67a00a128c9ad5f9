"""The engine as Python drives it."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass

import numpy as np

from .codes import BOTS, DEALING, MOVE_BITS, NUMBERS, UNDECIDED
from .events import NEARLY_FULL
from .native.records import Array, Record
from .records import Game, Rows, State, Table
from .records.sizes import ROWS


@dataclass(frozen=True)
class Bot:
    name: str
    budget: int = 0  # rollouts for each decision, for the bot that plays games out

    def __str__(self) -> str:
        return f"{self.name}:{self.budget}" if self.budget else self.name


class Machine:
    """Plays numbered games of one run. It belongs to one thread, though any may `halt` it."""

    def __init__(self, game: Game, bots: Sequence[Bot], seed: int) -> None:
        self.game = game
        self.rows = Rows(game.goals)
        self._library = game.sizes.library()
        self.state, self.tables = self._new_state()
        self._rollout, self._rollout_tables = self.state, self.tables  # until a bot needs its own
        self.rows.seed = seed
        for seat, bot in enumerate(bots):
            self.seat_bot(seat, bot)

    def seat_bot(self, seat: int, bot: Bot) -> None:
        self.state.bots[seat], self.state.budgets[seat] = BOTS.index(bot.name), bot.budget
        if bot.budget and self._rollout is self.state:
            self._rollout, self._rollout_tables = self._new_state()
            self._rollout.bots[:] = BOTS.index("greedy")

    def follow(self, designs: Sequence[int], colours: Sequence[int]) -> None:
        """Let these be the next tiles from the pile and the next game's colours, instead of chance ones."""
        state = self.state
        state.scripted, state.script[: len(designs)] = len(designs), designs[::-1]
        state.scripted_colours, state.colour[: len(colours)] = bool(colours), colours

    def halt(self) -> None:
        """Make the games under way end soon and unfinished. The machine is of no use afterwards."""
        self.state.halted = True

    def batches(self, first: int, count: int) -> Iterator[Rows]:
        """Play `count` games. Each batch's rows last until the next is asked for."""
        for start in range(first, first + count, ROWS):
            for _ in self._play(start, min(ROWS, first + count - start)):
                pass
            yield self.rows

    def journal(self, first: int, count: int, pause_at: int = NEARLY_FULL) -> Iterator[Array]:
        """Play at most ROWS games and yield their events, piece by piece.

        With `pause_at=0` a piece ends at each choice, where `state` may be read and `state.decision` set.
        """
        self.state.watched, self.state.pause_at = True, pause_at
        for _ in self._play(first, count):
            yield self._events()
        self.state.watched = False

    def step(self, decision: int = UNDECIDED, pause_at: int = 0) -> Array:
        """The next piece of a `journal`'s events, after this answer to the choice, or else the bot's."""
        self.state.decision, self.state.pause_at = decision, pause_at
        self._think("play", self.rows)
        return self._events()

    def ask(self) -> int:
        """What the bot would answer to the choice. It rolls its dice, and changes nothing else."""
        return self._think("ask")

    def copy_to(self, other: "Machine") -> None:
        """Make another machine for the same game go on from this one's choice."""
        self._library.call("copy_state", self.game, self.state, other.state, 0)
        other.state.watched = True
        other.state.itemised = self.state.itemised
        other.state.skips_payments = self.state.skips_payments
        other.rows.wanted = 1

    def legal_moves(self) -> list[int]:
        """While the game waits for a tile to be laid."""
        state, moves = self.state, []
        for design in np.flatnonzero(state.copies[state.seat]).tolist():
            moves += state.listed[: self._library.call("list_moves", self.game, state, design)].tolist()
        return moves

    def lay_out(self, placements: Array) -> Table:
        """A table with just these tiles, each an orientation and a cell. It lasts until the next use."""
        self.state.listed[: placements.size] = placements.ravel()
        self._library.call("lay_out", self.game, self.tables[0], self.state, len(placements))
        return self.tables[0]

    def placement(self, move: int) -> tuple[int, int]:
        """A legal move's orientation and cell."""
        slot, orientation = divmod(move, 1 << MOVE_BITS)
        return orientation, int(self.table_of(self.state.seat).open_cell[slot])

    def table_of(self, seat: int) -> Table:
        return self.tables[seat % len(self.tables)]

    def position(self, cell: int) -> tuple[int, int]:
        """A cell's x and y."""
        stride, origin = self.game.stride, self.game.origin
        return cell % stride - origin % stride, cell // stride - origin // stride

    def _new_state(self) -> tuple[State, list[Table]]:
        """Return a new state and its tables. The state only points to them, so the caller must keep them."""
        game = self.game
        state = State(game.sizes)
        tables = [self._new_table() for _ in range(game.players if game.own_tables else 1)]
        state.tables[:] = np.resize([table.address for table in tables], len(state.tables))
        numbers = np.trim_zeros(game.numbers, "b") if game.goals else ()
        state.values[NUMBERS : NUMBERS + len(numbers)], state.decision = numbers, UNDECIDED
        return state, tables

    def _new_table(self) -> Table:
        """Return an empty table with its rim, and with as much room as the deck can use."""
        game = self.game
        strands = game.most_tiles * int(game.strand_count.max())
        table = Table(
            game.sizes, cells=game.cells, symbols=strands * game.symbols, built=strands * game.builders
        )
        cells, words = game.rim_words[: game.rim_cells].T
        table.grid[cells] = words
        table.spare_keys[0] = -1  # the only unused entry in which the key 0 would be sought
        return table

    def _events(self) -> Array:
        events, self.state.events = self.state.journal[: self.state.events].copy(), 0
        return events

    def _play(self, first: int, count: int) -> Iterator[None]:
        """Yields whenever the driver returns."""
        self.rows.first, self.rows.played = first, 0
        self.rows.discarded_in[:] = self.rows.last_discarded[:] = 0
        self.state.choice = DEALING
        return self._play_until(count)

    def _play_until(self, played: int) -> Iterator[None]:
        """Go on with the batch until it has this many games."""
        self.rows.wanted = played
        while self.rows.played < played and not self.state.halted:
            self._think("play", self.rows)
            yield

    def _think(self, entry: str, *more: Record) -> int:
        """Python hears Ctrl-C only on its main thread, which a slow bot must therefore leave free."""
        call = entry, self.game, self.state, self._rollout, *more
        if self._rollout is self.state or threading.current_thread() is not threading.main_thread():
            return self._library.call(*call)
        thinker = ThreadPoolExecutor(1)
        thought = thinker.submit(lambda: self._library.call(*call))  # which keeps the records alive
        thinker.shutdown(wait=False)
        try:
            while not wait([thought], timeout=0.1).done:  # on Windows, a wait with no end is deaf too
                pass
        except KeyboardInterrupt:
            self.halt()
            raise
        return thought.result()

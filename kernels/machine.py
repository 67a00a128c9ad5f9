"""The engine as Python drives it."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field

import numpy as np

from .allocation import new_state
from .codes import BOTS, DEALING, MOVE_BITS, UNDECIDED
from .events import NEARLY_FULL
from .native.records import Array, Record
from .records import Game, Rows, Table, Weights
from .records.sizes import ROWS
from .weights import GLANCE, full_breadth, new_weights, rules_of_thumb


@dataclass(frozen=True)
class Bot:
    """Who plays a seat. Bots of one name and budget are equal, whether or not they have been trained yet."""

    name: str
    budget: int = (
        0  # rollouts for each decision of `lookahead`, or training games of `trained`; 0 for the usual
    )
    weights: Array | None = field(default=None, compare=False, repr=False)  # by player, knot and feature

    def __str__(self) -> str:
        return f"{self.name}:{self.budget}" if self.budget else self.name

    @property
    def plays_games_out(self) -> bool:
        return self.name == "lookahead"

    @property
    def training_games(self) -> int:
        """How many games it is to learn from, or 0 for the usual number."""
        return 0 if self.plays_games_out else self.budget

    @property
    def learns(self) -> bool:
        """Whether it needs `weights` for a game before it can play."""
        return self.name in ("trained", "lookahead")


class Machine:
    """Plays numbered games of one run. It belongs to one thread, though any may `halt` it."""

    def __init__(self, game: Game, bots: Sequence[Bot], seed: int, lesson_words: int = 0) -> None:
        """`bots` are by seat. With `lesson_words` they are learning, and fill `state.mind.lessons`."""
        self.game = game
        self.rows = Rows(game.goals)
        self.rows.seed = seed
        self._library = game.sizes.library()
        self.state, self.tables = new_state(game, lesson_words)
        self._rollout, self._rollout_tables = self.state, self.tables  # until a bot needs its own
        self._weights: dict[Bot, Weights] = {}
        for seat, bot in enumerate(bots):
            self.seat_bot(seat, bot)

    def seat_bot(self, seat: int, bot: Bot) -> None:
        """Let a bot make a seat's choices from now on."""
        self.state.bots[seat] = BOTS.index(bot.name)
        self.state.budgets[seat] = bot.budget
        if bot.name != "random":
            self.state.mind.seat_weights[seat] = self._weights_of(bot).address
        if bot.plays_games_out and self._rollout is self.state:
            self._rollout, self._rollout_tables = new_state(self.game)
            self._rollout.bots[:] = BOTS.index("greedy")
            self._rollout.mind.seat_weights[:] = self._weights_of(Bot("greedy")).address

    def _weights_of(self, bot: Bot) -> Weights:
        """Return a bot's weights as a record, which lasts as long as the machine."""
        if bot not in self._weights and bot.learns:
            assert bot.weights is not None, "a bot is trained before it is seated"
            self._weights[bot] = new_weights(self.game, bot.weights, full_breadth(self.game))
        elif bot not in self._weights:
            self._weights[bot] = new_weights(self.game, rules_of_thumb(self.game), GLANCE)
        return self._weights[bot]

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

"""The engine as Python drives it.

A game waits at each *choice* for a *decision*, both of which `codes` lists. A *watched* game writes its
events in a journal (`events.py`), and pauses at the first choice at which that has `pause_at` events.
"""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field

import numpy as np

from .allocation import new_state
from .codes import BOTS, DEALING, MOVE_BITS, UNDECIDED
from .events import NEARLY_FULL
from .native.records import Array, Record
from .records import PackedGame, Rows, Table, Weights
from .records.sizes import ROWS
from .weights import full_breadth, glance, new_weights, rules_of_thumb

_POLL_SECONDS = 0.1  # the longest wait for a slow bot, between two chances to hear Ctrl-C


@dataclass(frozen=True)
class Bot:
    """Who plays a seat. Bots of one name and budget are equal, whether or not they have been trained yet."""

    name: str
    budget: int = 0  # rollouts for each decision of `lookahead`, or games that `trained` learns from
    # What it has learnt: by trained player, by knot (a stage of the game) and by feature. See `features.py`.
    weights: Array | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.name}:{self.budget}" if self.budget else self.name

    @property
    def plays_games_out(self) -> bool:
        """Whether it plays rollouts, which makes it far slower than the others."""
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
    """The player of one run's numbered games. It belongs to one thread, though any may `halt` it."""

    def __init__(self, game: PackedGame, bots: Sequence[Bot], seed: int, lesson_words: int = 0) -> None:
        """Seat the bots, which are by seat, for the games of this seed.

        With `lesson_words` they are learning, and write at most that many words in `state.mind.lessons`.
        """
        self.game = game
        self.rows = Rows(game.goals)
        self.rows.seed = seed
        self._library = game.sizes.library()
        self.state, self.tables = new_state(game, lesson_words)
        # The state in which `lookahead` plays games out. Until one is seated, `state` is a placeholder.
        self._rollout = self.state
        self._rollout_tables = self.tables  # never read, but a state does not keep its own tables alive
        self._weights: dict[Bot, Weights] = {}
        for seat, bot in enumerate(bots):
            self.seat_bot(seat, bot)

    def seat_bot(self, seat: int, bot: Bot) -> None:
        """Let a bot make a seat's choices from now on."""
        self.state.bots[seat] = BOTS.index(bot.name)
        self.state.budgets[seat] = bot.budget
        if bot.name != "random":  # the only bot that values no position
            self.state.mind.seat_weights[seat] = self._weights_of(bot).address
        if bot.plays_games_out and self._rollout is self.state:  # `greedy` plays every seat of a rollout
            self._rollout, self._rollout_tables = new_state(self.game)
            self._rollout.bots[:] = BOTS.index("greedy")
            self._rollout.mind.seat_weights[:] = self._weights_of(Bot("greedy")).address

    def _weights_of(self, bot: Bot) -> Weights:
        """Return a bot's weights as a record, which lasts as long as the machine.

        The record also says how many moves the bot tries. A bot that does not learn gets fixed rules of
        thumb, and tries fewer.
        """
        if bot in self._weights:
            return self._weights[bot]
        if bot.learns:
            assert bot.weights is not None, "a bot is trained before it is seated"
            self._weights[bot] = new_weights(self.game, bot.weights, full_breadth(self.game))
        else:
            self._weights[bot] = new_weights(self.game, rules_of_thumb(self.game), glance(self.game))
        return self._weights[bot]

    def follow(self, designs: Sequence[int], colours: Sequence[int], cards: Sequence[int] = ()) -> None:
        """Let these be the next tiles from the pile and the next game's colours and cards, not chance ones.

        `designs` are in the order of drawing, and count only in a watched game. `colours` are by seat.
        `cards` are sets with a bit for each goal: the shared cards, and then each seat's. If either list is
        empty, those are drawn as usual.
        """
        state = self.state
        state.scripted = len(designs)
        state.script[: len(designs)] = designs[::-1]  # the engine takes them from the end
        state.scripted_colours = bool(colours)
        state.colour[: len(colours)] = colours
        state.scripted_cards = bool(cards)
        if cards:
            state.cards_up = cards[0]
            state.cards_held[: len(cards) - 1] = cards[1:]

    def halt(self) -> None:
        """Make the games under way end soon and unfinished. The machine is of no use afterwards."""
        self.state.halted = True

    def batches(self, first: int, count: int) -> Iterator[Rows]:
        """Play `count` games from number `first`, and yield their rows in batches.

        Every batch is the same record, so read each before asking for the next.
        """
        for start in range(first, first + count, ROWS):
            for _ in self._play(start, min(ROWS, first + count - start)):
                pass
            yield self.rows

    def journal(self, first: int, count: int, pause_at: int = NEARLY_FULL) -> Iterator[Array]:
        """Play `count` games from number `first`, and yield their events, piece by piece.

        `count` is at most ROWS. With `pause_at=0` a piece ends at each choice, where `state` may be read and
        `state.decision` set.
        """
        self.state.watched = True
        self.state.pause_at = pause_at
        for _ in self._play(first, count):
            yield self._events()
        self.state.watched = False

    def step(self, decision: int = UNDECIDED, pause_at: int = 0) -> Array:
        """Answer the choice at which a watched game has paused, and return the events up to the next pause.

        Without a `decision` the seat's bot answers. With `pause_at=0` the next pause is at the next choice.
        """
        self.state.decision = decision
        self.state.pause_at = pause_at
        self._think("play", self.rows)
        return self._events()

    def ask(self) -> int:
        """Return what the seat's bot would answer to the choice.

        That moves the bots' random stream on, and changes nothing else in the game.
        """
        return self._think("ask")

    def copy_to(self, other: "Machine") -> None:
        """Make `other`, a machine for the same game, a watched copy that can `step` on from this choice."""
        is_continuation = False  # `other` may hold any game, so its tables are cleared first
        self._library.call("copy_state", self.game, self.state, other.state, is_continuation)
        other.state.watched = True
        other.state.itemised = self.state.itemised
        other.state.skips_payments = self.state.skips_payments
        other.rows.wanted = 1  # so that it stops at the end of this game

    def legal_moves(self) -> list[int]:
        """Return the mover's legal moves, while the game waits for a tile to be laid."""
        moves = []
        for design in np.flatnonzero(self.state.copies[self.state.seat]).tolist():
            count = self._library.call("list_moves", self.game, self.state, design)
            moves += self.state.mind.listed[:count].tolist()
        return moves

    def would_hold(self, formula: int, seat: int, orientation: int, cell: int) -> bool:
        """Return whether a condition on moves would hold if a seat laid a tile where there is room for it.

        `formula` is the condition's number in `codes`, and the game must have that condition.
        """
        return bool(
            self._library.call("try_condition", self.game, self.state, formula, seat, cell, orientation)
        )

    def lay_out(self, placements: Array) -> Table:
        """Return a table with just these tiles. Each row of `placements` is an orientation and a cell.

        It is the machine's own first table, so this spoils any game under way, and the next game or call
        overwrites it.
        """
        self.state.mind.listed[: placements.size] = placements.ravel()
        self._library.call("lay_out", self.game, self.tables[0], self.state, len(placements))
        return self.tables[0]

    def placement(self, move: int) -> tuple[int, int]:
        """Return a legal move's orientation and cell."""
        slot, orientation = divmod(move, 1 << MOVE_BITS)
        return orientation, int(self.table_of(self.state.seat).open_cell[slot])

    def table_of(self, seat: int) -> Table:
        """Return the table on which a seat lays: its own, or the shared one."""
        return self.tables[seat % len(self.tables)]  # there is one for each seat, or just one

    def position(self, cell: int) -> tuple[int, int]:
        """Return a cell's x and y, counted from the opening tile or, if a board has none, a printed one."""
        row, column = divmod(cell, self.game.stride)
        origin_row, origin_column = divmod(self.game.origin, self.game.stride)
        return column - origin_column, row - origin_row

    def cell_at(self, x: int, y: int) -> int:
        """Return the cell that has this `position`."""
        return self.game.origin + x + y * self.game.stride

    def _events(self) -> Array:
        """Return the journal's events, and empty it."""
        events = self.state.journal[: self.state.events].copy()
        self.state.events = 0
        return events

    def _play(self, first: int, count: int) -> Iterator[None]:
        """Begin a batch of `count` games from number `first`, and yield whenever the engine returns."""
        self.rows.first = first
        self.rows.played = 0
        self.rows.discarded_in[:] = 0
        self.rows.last_discarded[:] = 0
        self.state.choice = DEALING
        return self._play_until(count)

    def _play_until(self, played: int) -> Iterator[None]:
        """Play on until `played` games of the batch are over, and yield whenever the engine returns."""
        self.rows.wanted = played
        while self.rows.played < played and not self.state.halted:
            self._think("play", self.rows)
            yield

    def _think(self, entry: str, *more: Record) -> int:
        """Call an entry of the engine that may ask a bot, and return its result.

        `more` are the entry's arguments after the game and the two states. Python handles Ctrl-C only on its
        main thread, and only between calls of the engine. So where `lookahead` is seated, whose calls can be
        long, the call runs on another thread while the main one waits.
        """
        call = entry, self.game, self.state, self._rollout, *more
        if self._rollout is self.state or threading.current_thread() is not threading.main_thread():
            return self._library.call(*call)
        thinker = ThreadPoolExecutor(1)
        thought = thinker.submit(lambda: self._library.call(*call))  # `call` keeps the records alive
        thinker.shutdown(wait=False)
        try:
            # On Windows, Ctrl-C does not interrupt a wait that has no timeout.
            while not wait([thought], timeout=_POLL_SECONDS).done:
                pass
        except KeyboardInterrupt:
            self.halt()
            raise
        return thought.result()

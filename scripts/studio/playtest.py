"""A playtest is one game between people and bots.

The people share one screen. The viewer is the person whose secret hand, colour or cards it may show, and
between two people's turns it is handed over with none shown. Seats count from 1.
"""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from ...analysis.playthrough.game_state import GameState
from ...analysis.simulation.bots import parse_bots
from ...analysis.simulation.jobs import Job
from ...analysis.simulation.plan import Plan
from ...analysis.simulation.runner import Runner
from ...games.editing.draft import Draft
from ...games.errors import InputError
from ...games.files.init import GAME_FILE
from ...games.game import Game
from ...reports.replay.page import replay_page
from . import disk
from .tasks import Task

PlayerAction = Mapping[str, Any]  # as GameState takes it

PERSON = "person"


class SavedGame(NamedTuple):
    """A finished game is kept in these files."""

    record: Path  # its moves, for `replay --from`
    game_file: Path  # of the version that it was played under
    page: Path

    @classmethod
    def unused_in(cls, folder: Path) -> Self:
        """Return the first places in this folder that no other played game has."""
        number = 1
        while True:
            name = "played" if number == 1 else f"played-{number}"
            record = folder / f"{name}.jsonl"
            own_folder = folder / "played-games" / name
            if not (os.path.lexists(record) or os.path.lexists(own_folder)):
                return cls(record, own_folder / GAME_FILE, own_folder / "replay.html")
            number += 1


class Hint(NamedTuple):
    """A person has asked a bot what it would do in their place."""

    bot: str
    task: Task[PlayerAction | None]  # its outcome is the bot's action


class Playtest:
    """A playtest always waits for a person, or is over, since its bots move at once."""

    def __init__(self, game: Game, version: int, seats: Sequence[str], number: int, job: Job) -> None:
        """Deal game `number` of `job`, whose bots have been trained. `deal` explains the rest."""
        self.game = game
        self.version = version
        self.seats = list(seats)
        self.number = number
        self.setup = job.setup
        self.state = GameState(job).start(number)
        self.actions: list[PlayerAction] = []  # the people's
        self.saved: SavedGame | None = None
        self.hint: Hint | None = None  # for the choice that is waiting
        self.hint_bot = "trained"  # who was last asked for one
        self._job = job
        self._looking: int | None = None  # the person who last asked to see their secrets
        self._let_bots_move()

    @classmethod
    def deal(cls, game: Game, version: int, seats: Sequence[str], number: int, runner: Runner) -> Self | None:
        """Train any bot that needs it, and deal. Return None if the runner is stopped first.

        `version` is the game's number in the history, `seats` has PERSON or a bot's name for each, and
        `number` picks the deal.
        """
        # A job needs a bot in every seat. That in a person's seat never moves.
        bots = ["random" if seat == PERSON else seat for seat in seats]
        ready = runner.train([Plan(len(seats), bots=bots).one_job(game)])
        if not ready:
            return None
        runner.progress.began("Dealing", 0)
        return cls(game, version, seats, number, ready[0])

    @property
    def viewer(self) -> int | None:
        """Return the seat whose secrets may be shown. There is none while the screen is handed over.

        It is the seat whose choice it is, at once if that is the only person or has no secrets, and otherwise
        after `reveal`. There is none once the game is over.
        """
        seat = self.state.seat
        if seat is None or seat == self._looking or self.seats.count(PERSON) == 1:
            return seat
        rules = self.setup.rules
        # With hand = 0, the one tile just drawn is about to be played, and is no secret. Any more were kept.
        keeps_tiles = rules.hand or self.state.observation(seat)["hand_sizes"][seat - 1] > 1
        has_secret_tiles = keeps_tiles and not rules.open_hands
        has_secret_colour = self.setup.colours and not rules.open_colours
        return None if has_secret_tiles or has_secret_colour or rules.secret_cards else seat

    def reveal(self) -> None:
        """Show their secrets to the person whose choice it is."""
        self._looking = self.state.seat

    def ask_for_hint(self, bot: str, threads: int | None) -> None:
        """Begin to work out what a bot would do in the viewer's place, after training it if need be."""
        if not self.viewer:
            raise InputError("Nobody has a choice to make just now, so there is no hint.")
        # This job is never played. It only has the bot trained, so that `ask` finds its weights.
        job = replace(self._job, bots=parse_bots([bot]) * self.setup.players)
        position = self.state.copy()  # a bot rolls dice as it thinks, which would change the game's own

        def work(runner: Runner) -> PlayerAction | None:
            """Return the bot's action, or None if the hint is dropped while the bot learns."""
            if not runner.train([job]):
                return None
            runner.progress.began("Thinking", 0)
            return position.ask(bot)

        self.drop_hint()
        self.hint = Hint(bot, Task(work, threads))
        self.hint_bot = bot

    def drop_hint(self) -> None:
        """Forget any hint, and stop the work on it."""
        if self.hint:
            self.hint.task.stop()
        self.hint = None

    @property
    def has_unsaved_moves(self) -> bool:
        """Tell whether ending this game would lose a move that a person has made."""
        return bool(self.actions) and not self.saved

    def act(self, action: PlayerAction) -> None:
        """Make a person's choice, and then the bots' that follow it."""
        self.state.apply(action)
        self.actions.append(action)
        self.drop_hint()
        self._let_bots_move()
        if self.state.seat != self._looking:  # the screen is handed over
            self._looking = None

    def undo(self) -> None:
        """Go back to before a person's last choice. If that was another person's, the screen is handed over.

        The game is played again up to there, and the bots do as before.
        """
        kept = self.actions[:-1]
        looking = self._looking
        self.actions = []
        self.saved = None
        self.drop_hint()
        self.state.start(self.number)
        self._let_bots_move()
        for action in kept:
            self.act(action)
        self._looking = looking if looking == self.state.seat else None

    def replay(self) -> dict[str, Any]:
        """Return the game so far, with who sat in each seat."""
        return self.state.replay() | {"bots": self.seats}

    def save(self, game_file: Path) -> None:
        """Write the finished game beside `game_file`, with a copy of its version and its replay page."""
        if not self.state.is_over:
            raise InputError("Only a finished game can be saved.")
        saved = self.saved or SavedGame.unused_in(game_file.parent)
        copy = Draft.copy_of(self.game, saved.game_file)
        # A copy would be named after its folder, and must keep the name of the game that was played.
        copy = copy.with_values({("name",): self.game.name, ("title",): self.game.title or None})
        replay = self.replay()
        record = replay | {"played_under": saved.game_file.relative_to(saved.record.parent).as_posix()}
        contents = {
            **copy.files,
            saved.page: replay_page(self.game, self.setup, replay).encode(),
            saved.record: (json.dumps(record) + "\n").encode(),
        }
        disk.write_in_place(contents, as_private_as=(game_file, *self.game.files))
        self.saved = saved

    def _let_bots_move(self) -> None:
        """Play on to a person's choice, or to the end."""
        while (seat := self.state.seat) and self.seats[seat - 1] != PERSON:
            self.state.apply(self.state.ask())

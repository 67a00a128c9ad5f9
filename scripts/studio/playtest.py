"""One game between people and bots."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from ...analysis.playthrough.game_state import new_game
from ...games.editing.draft import Draft
from ...games.errors import InputError
from ...games.files.init import GAME_FILE
from ...games.game import Game
from ...reports.replay.page import replay_page
from . import disk

PERSON = "person"


class SavedGame(NamedTuple):
    """Where a finished game is kept."""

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


class Playtest:
    """Bots move at once, so it always waits for a person, or is over."""

    def __init__(self, game: Game, version: int, seats: Sequence[str], number: int) -> None:
        """`seats` has PERSON or a bot's name for each, and `number` picks the deal."""
        self.game, self.version, self.seats, self.number = game, version, list(seats), number
        self.setup = game.setup(len(seats))
        bots = ["random" if seat == PERSON else seat for seat in seats]
        self.state = new_game(game, number, players=len(seats), bots=bots)
        self.actions: list[Mapping[str, Any]] = []  # the people's
        self.saved: SavedGame | None = None
        self._looking: int | None = None  # the person who last asked to see their secrets
        self._let_bots_move()

    @property
    def viewer(self) -> int | None:
        """The seat whose secrets may be shown. There is none while the screen is handed over."""
        seat, rules = self.state.seat, self.setup.rules
        if seat is None or seat == self._looking or self.seats.count(PERSON) == 1:
            return seat
        keeps_tiles = rules.hand or self.state.observation(seat)["hand_sizes"][seat - 1] > 1
        has_secrets = (keeps_tiles and not rules.open_hands) or (
            self.setup.colours and not rules.open_colours
        )
        return None if has_secrets else seat

    def reveal(self) -> None:
        self._looking = self.state.seat

    @property
    def has_unsaved_moves(self) -> bool:
        return bool(self.actions) and not self.saved

    def act(self, action: Mapping[str, Any]) -> None:
        """Make a person's choice, and then the bots' that follow it."""
        self.state.apply(action)
        self.actions.append(action)
        self._let_bots_move()
        if self.state.seat != self._looking:
            self._looking = None

    def undo(self) -> None:
        """Go back to before a person's last choice. If that was another person's, the screen is handed over.

        The game is played again up to there, and the bots do as before.
        """
        kept = self.actions[:-1]
        looking = self._looking
        self.actions = []
        self.saved = None
        self.state.start(self.number)
        self._let_bots_move()
        for action in kept:
            self.act(action)
        self._looking = looking if looking == self.state.seat else None

    def replay(self) -> dict[str, Any]:
        return self.state.replay() | {"bots": self.seats}

    def save(self, game_file: Path) -> None:
        """Write the finished game beside `game_file`, with a copy of its version and its replay page."""
        if not self.state.is_over:
            raise InputError("Only a finished game can be saved.")
        saved = self.saved or SavedGame.unused_in(game_file.parent)
        copy = Draft.copy_of(self.game, saved.game_file)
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
        while (seat := self.state.seat) and self.seats[seat - 1] != PERSON:
            self.state.apply(self.state.ask())

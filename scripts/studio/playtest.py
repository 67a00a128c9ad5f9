"""One game between people and bots."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ...analysis.simulation.game_state import new_game
from ...analysis.storage.files import replace_files, writing_to
from ...games.editing.draft import unused
from ...games.errors import InputError
from ...games.game import Game

PERSON = "person"


class Playtest:
    """Bots move at once, so it always waits for a person, or is over."""

    def __init__(self, game: Game, version: int, seats: Sequence[str], number: int) -> None:
        """`seats` has PERSON or a bot's name for each, and `number` picks the deal."""
        self.game, self.version, self.seats, self.number = game, version, list(seats), number
        self.setup = game.setup(len(seats))
        bots = ["random" if seat == PERSON else seat for seat in seats]
        self.state = new_game(game, number, players=len(seats), bots=bots)
        self.actions: list[Mapping[str, Any]] = []  # the people's
        self.saved: Path | None = None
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

    def act(self, action: Mapping[str, Any]) -> None:
        self.state.apply(action)
        self.actions.append(action)
        self._let_bots_move()

    def undo(self) -> None:
        """Back to before a person's last choice. It is played again, and the bots do as before."""
        kept, self.actions, self.saved = self.actions[:-1], [], None
        self.state.start(self.number)
        self._let_bots_move()
        for action in kept:
            self.act(action)

    def replay(self) -> dict[str, Any]:
        return self.state.replay() | {"bots": self.seats}

    def save(self, folder: Path) -> None:
        if not self.state.is_over:
            raise InputError("Only a finished game can be saved.")
        with writing_to(folder):
            folder.mkdir(parents=True, exist_ok=True)
        path = self.saved or unused(folder / "played.jsonl")
        replace_files({path: json.dumps(self.replay()) + "\n"})
        self.saved = path

    def _let_bots_move(self) -> None:
        while (seat := self.state.seat) and self.seats[seat - 1] != PERSON:
            self.state.apply(self.state.ask())

"""One game in progress, choice by choice. Replays are made of it."""

import copy
import operator
from collections.abc import Mapping, Sequence
from typing import Any, Self

from ...games.deck import turnings
from ...games.errors import InputError
from ...kernels import records
from ...kernels.events import NEARLY_FULL
from ...kernels.native.records import Array
from .bots import parse_bots
from .jobs import Job
from .plan import MAX_GAMES, Bots, GameOrName, Plan, as_game
from .recorder import Event, Recorder

_CHOICES = {
    **dict.fromkeys((records.MUST_LAY, records.MAY_LAY), "lay"),
    **dict.fromkeys((records.MUST_SWAP, records.MAY_SWAP), "swap"),
    records.MUST_DISCARD: "discard",
    records.GUESS: "guess",
}
_OPTIONAL = (records.MAY_LAY, records.MAY_SWAP)


class IllegalActionError(InputError):
    """An action that the rules do not allow at this point of the game, which is left as it was."""


class GameState:
    """Made by `new_game`. Seats count from 1, and an action is written as the replay event that it causes."""

    def __init__(self, job: Job) -> None:
        self._job, self._machine = job, job.machine()

    def start(self, number: int) -> Self:
        """Deal game `number` of the run, and play on to its first choice."""
        if not 0 <= operator.index(number) < MAX_GAMES:
            raise InputError(f"--number {number}: games are numbered from 0 to {MAX_GAMES - 1}.")
        self._number, self._recorder = operator.index(number), Recorder(self._job.setup, int(number))
        self._note(next(self._machine.journal(self._number, 1, pause_at=0)))
        return self

    @property
    def is_over(self) -> bool:
        return self._recorder.result is not None

    @property
    def seat(self) -> int | None:
        """Whose choice it is; None once the game is over."""
        state = self._machine.state
        return None if self.is_over else 1 + (state.guesser if self.choice == "guess" else state.seat)

    @property
    def choice(self) -> str | None:
        """What they must decide, which is also the first key of their actions."""
        return None if self.is_over else _CHOICES[self._machine.state.choice]

    def legal_actions(self) -> list[Event]:
        """With {"pass": True} last, where the player may decline. Tiles that look the same are one action."""
        return [self._action(decision) for decision in self._decisions()]

    def apply(self, action: Mapping[str, Any]) -> None:
        """Make the choice, and play on to the next. An illegal action raises IllegalActionError."""
        wanted = self._essence(action)
        decision = next(
            (one for one in self._decisions() if self._essence(self._action(one)) == wanted), None
        )
        if decision is None:
            now = "the game is over" if self.is_over else f"seat {self.seat} is to {self.choice}"
            raise IllegalActionError(f"{dict(action)} is not a legal action: {now}. See legal_actions().")
        for rows in self._recorder.hands[self._machine.state.seat].values():  # the very row that was named
            rows.sort(key=lambda row: row.name != action.get(str(self.choice)))
        self._note(self._machine.step(decision))

    def ask(self, bot: str | None = None) -> Event:
        """What a bot would do, by default the seat's own. It rolls dice, so answers may differ."""
        if self.seat is None:
            raise IllegalActionError("the game is over, so there is nothing to ask a bot.")
        seat, own = self.seat - 1, self._job.bots[self.seat - 1]
        self._machine.seat_bot(seat, parse_bots([bot])[0] if bot else own)
        decision = self._machine.ask()
        self._machine.seat_bot(seat, own)
        return self._action(decision)

    def play_out(self, legal: bool = False) -> Self:
        """Let the seats' bots finish the game. With `legal`, turns list their legal moves as "choices"."""
        while not self.is_over:
            if legal and self.choice == "lay":
                moves = list(map(self._action, self._machine.legal_moves()))
                self._recorder.turns[-1].setdefault("choices", []).append(moves)
            self._note(self._machine.step(pause_at=0 if legal else NEARLY_FULL))
        for turn in self._recorder.turns if legal else ():
            turn.setdefault("choices", [])
        return self

    def observation(self, seat: int) -> dict[str, Any]:
        """All that this seat may see. A hand or colour that is hidden from it is None."""
        setup, state, recorder = self._job.setup, self._machine.state, self._recorder
        if not 1 <= seat <= setup.players:
            raise InputError(f"there is no seat {seat}. Give one from 1 to {setup.players}.")

        def seen(secrets: Sequence[Any], are_open: object) -> list[Any]:
            shown = are_open or self.is_over
            return [one if shown or other == seat else None for other, one in enumerate(secrets, 1)]

        hands = [[row.name for rows in hand.values() for row in rows] for hand in recorder.hands]
        laid = [dict(event) for turn in recorder.turns for event in turn["events"] if "lay" in event]
        return {
            "turn": len(recorder.turns),
            "table": [{"lay": recorder.opening["start"], "x": 0, "y": 0, "rotation": 0}, *laid],
            "hands": seen(hands, setup.rules.open_hands),
            "hand_sizes": list(map(len, hands)),
            "pile": state.pile_size,
            "colours": seen(self._colours, state.last_turns) or None,
            "earned": state.earned[: setup.players].tolist(),
        }

    def copy(self) -> "GameState":
        """An independent game at the same point, with the same tiles to come."""
        other, setup = copy.copy(self), self._job.setup
        shared = {id(part): part for part in (setup, *setup.deck.rows)}
        other._machine, other._recorder = self._job.machine(), copy.deepcopy(self._recorder, shared)
        self._machine.copy_to(other._machine)
        return other

    def replay(self) -> dict[str, Any]:
        """The game so far, secrets too, as `replay --json` prints it. Its "result" is None until the end."""
        job, recorder = self._job, self._recorder
        return {
            "format": 1,
            "game": job.setup.name,
            "number": self._number,
            "seed": job.seed,
            "players": job.setup.players,
            "bots": [str(bot) for bot in job.bots],
            **recorder.opening,
            "colours": self._colours or None,
            "guesses": [list(row) for row in recorder.guesses] if job.setup.guessing else None,
            "turns": [turn | {"events": list(turn["events"])} for turn in recorder.turns],
            "result": recorder.result,
        }

    @property
    def _colours(self) -> list[str]:
        names, drawn = self._job.setup.colours, self._machine.state.colour[: self._job.setup.players]
        return [names[colour] for colour in drawn] if names else []

    def _note(self, events: Array) -> None:
        for event in events.tolist():
            self._recorder.note(self._machine, *event)

    def _decisions(self) -> list[int]:
        state = self._machine.state
        if self.choice in (None, "guess"):
            return list(range(len(self._job.setup.colours) if self.choice else 0))
        held = sorted(design for design, rows in self._recorder.hands[state.seat].items() if rows)
        decisions = self._machine.legal_moves() if self.choice == "lay" else held
        return decisions + [records.DECLINE] * (state.choice in _OPTIONAL)

    def _action(self, decision: int) -> Event:
        machine, seat = self._machine, self._machine.state.seat
        if decision == records.DECLINE:
            return {"pass": True}
        if self.choice == "lay":
            return self._recorder.placement(machine, seat, *machine.placement(decision))
        if self.choice == "guess":
            return {"guess": self._job.setup.colours[decision], "seat": machine.state.suspect + 1}
        return {str(self.choice): self._recorder.hands[seat][decision][0].name}

    def _essence(self, action: Mapping[str, Any]) -> object:
        """Equal for actions that do the same, such as laying either of two rows of one design."""
        name, hand = action.get(str(self.choice)), self._recorder.hands[self._machine.state.seat]
        for design, row in ((design, row) for design, rows in hand.items() for row in rows):
            if row.name == name and self.choice != "guess":
                faces = dict(enumerate(turnings(row.face))) if self.choice == "lay" else {}
                return design, action.get("x"), action.get("y"), faces.get(action.get("rotation", 0))
        return dict(action)


def new_game(
    game: GameOrName,
    number: int = 0,
    *,
    players: int | None = None,
    seed: int = 1,
    bots: Bots = None,
) -> GameState:
    """Game `number` (from 0) of a run, dealt and waiting for its first choice. By default for the fewest."""
    return GameState(Plan(players, seed=seed, bots=bots).one_job(as_game(game))).start(number)

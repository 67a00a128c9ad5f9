"""One game in progress, choice by choice. Replays are made of it."""

import copy
import operator
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

from ...games.deck import Row
from ...games.errors import InputError
from ...games.tiles import turnings
from ...kernels import codes
from ...kernels.events import NEARLY_FULL
from ...kernels.native.records import Array
from .bots import parse_bots
from .jobs import Job
from .plan import MAX_GAMES, Bots, GameOrName, Plan, as_game
from .recorder import Event, Recorder

_CHOICES = {
    **dict.fromkeys((codes.MUST_LAY, codes.MAY_LAY), "lay"),
    **dict.fromkeys((codes.MUST_SWAP, codes.MAY_SWAP), "swap"),
    codes.MUST_DISCARD: "discard",
    codes.GUESS: "guess",
    codes.CLAIM: "claim",
    **dict.fromkeys((codes.TAKE, codes.PICK), "take"),
}
_OPTIONAL = (codes.MAY_LAY, codes.MAY_SWAP, codes.CLAIM)


class IllegalActionError(InputError):
    """An action that the rules do not allow at this point of the game, which is left as it was."""


class GameState:
    """Made by `new_game`. Seats count from 1, and an action is written as the replay event that it causes."""

    def __init__(self, job: Job) -> None:
        self._job, self._machine = job, job.machine()
        self._machine.state.itemised = True

    def start(self, number: int, script: Sequence[Row] = (), colours: Sequence[str] = ()) -> Self:
        """Deal game `number` of the run, and play on to its first choice.

        A recorded game gives the rows that are to come from the pile, in order, and the players' colours.
        """
        if not 0 <= operator.index(number) < MAX_GAMES:
            raise InputError(f"--number {number}: games are numbered from 0 to {MAX_GAMES - 1}.")
        setup, self._number = self._job.setup, operator.index(number)
        self._recorder = Recorder(setup, self._number, script[setup.tables * (not setup.deck.start) :])
        self._machine.follow(
            [setup.design_of[row.name] for row in script], list(map(setup.colours.index, colours))
        )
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
        actions = [self._action(decision) for decision in self._decisions()]
        return list({one["take"]: one for one in actions}.values()) if self._is_at_market else actions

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
        """Let the seats' bots finish the game.

        With `legal`, turns list their "choices" of move and "claims".
        """
        while not self.is_over:
            if legal and self.choice in ("lay", "claim"):
                actions = [action for action in self.legal_actions() if "pass" not in action]
                key = "choices" if self.choice == "lay" else "claims"
                self._recorder.turns[-1].setdefault(key, []).append(actions)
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
        tables = [[{"lay": name, "x": 0, "y": 0, "rotation": 0}] for name in recorder.opening["starts"]]
        for turn in recorder.turns:
            tables[(turn["seat"] - 1) % len(tables)] += [
                dict(event) for event in turn["events"] if "lay" in event
            ]
        line = range(state.shown - setup.line, state.shown) if state.shown else ()
        return {
            "turn": len(recorder.turns),
            "table": tables[(seat - 1) % len(tables)],
            "tables": tables,
            "hands": seen(hands, setup.rules.open_hands),
            "hand_sizes": list(map(len, hands)),
            "pile": state.pile_size - state.market_size,
            "market": [row.name for row in recorder.offer],
            "picked_by": [
                None if state.free_places >> at & 1 else int(state.drafter[tile]) + 1
                for at, tile in enumerate(line)
            ],
            "colours": seen(
                self._colours, self._machine.game.open_colours or (state.last_turns and not setup.goals)
            )
            or None,
            "followers": state.followers_left[: setup.players].tolist(),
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
            "shape": job.setup.rules.shape,
            **copy.deepcopy(recorder.opening),
            "colours": self._colours or None,
            "guesses": [list(row) for row in recorder.guesses] if job.setup.guessing else None,
            "turns": recorder.turns if self.is_over else copy.deepcopy(recorder.turns),
            "result": recorder.result,
        }

    @property
    def _colours(self) -> list[str]:
        names, drawn = self._job.setup.colours, self._machine.state.colour[: self._job.setup.players]
        return [names[colour] for colour in drawn] if names else []

    def _note(self, events: Array) -> None:
        for event in events.tolist():
            self._recorder.note(self._machine, *event)

    @property
    def _is_at_market(self) -> bool:
        return self.choice == "take" and not self._job.setup.line

    def _decisions(self) -> list[int]:
        state, decisions = self._machine.state, list[int]()
        match self.choice:
            case "lay":
                decisions = self._machine.legal_moves()
            case "swap" | "discard":
                decisions = sorted(
                    design for design, rows in self._recorder.hands[state.seat].items() if rows
                )
            case "guess":
                decisions = list(range(len(self._job.setup.colours)))
            case "claim" | "take":
                places = state.claims or state.free_places or (1 << state.market_size) - 1
                decisions = [place for place in range(places.bit_length()) if places >> place & 1]
        return decisions + [codes.DECLINE] * (state.choice in _OPTIONAL)

    def _action(self, decision: int) -> Event:
        machine, recorder, seat = self._machine, self._recorder, self._machine.state.seat
        match self.choice:
            case _ if decision == codes.DECLINE:
                return {"pass": True}
            case "lay":
                return recorder.placement(machine, seat, *machine.placement(decision))
            case "guess":
                return {"guess": self._job.setup.colours[decision], "seat": machine.state.suspect + 1}
            case "claim":
                return recorder.claim(decision)
            case "take":
                return {"take": recorder.offer[decision].name} | (
                    {} if self._is_at_market else {"place": decision + 1}
                )
        return {str(self.choice): recorder.hands[seat][decision][0].name}

    def _essence(self, action: Mapping[str, Any]) -> object:
        """Equal for actions that do the same, such as laying either of two rows of one design."""
        name, hand = action.get(str(self.choice)), self._recorder.hands[self._machine.state.seat]
        held = ((design, row) for design, rows in hand.items() for row in rows if row.name == name)
        design, row = next(held, (0, None))
        match self.choice, dict(action):
            case "claim", {"claim": kind, "at": at}:
                with suppress(InputError):  # no such lane
                    return self._recorder.claimed(kind, at)
            case "swap" | "discard", _ if row:
                return design
            case "lay", {"x": int(x), "y": int(y)} if row and action.get("rotation", 0) in range(
                row.face.shape.sides
            ):
                rotation = int(action.get("rotation", 0))
                step_x, step_y = row.face.shift(rotation)
                return design, x + step_x, y + step_y, turnings(row.face)[rotation]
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

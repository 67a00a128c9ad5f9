"""One game in progress, choice by choice. Replays are made of it.

The kernel waits at each *choice* for a *decision*, which is a number (`kernels/codes.py`). An *action* is a
decision written as a replay's event. The kernel knows only *designs*, which are all the tiles that play
alike; the `Recorder` gives each tile the name of a *row* of the deck list. Tiles on offer lie in a *market*,
or in a draft's *line*.
"""

import copy
import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Self, TypeAlias

from ...games.errors import InputError, listed, quoted
from ...games.tiles.deck import Row
from ...games.tiles.faces import turnings
from ...kernels import codes
from ...kernels.events import NEARLY_FULL
from ...kernels.native.records import Array
from ..simulation.bots import parse_bots
from ..simulation.jobs import Job
from ..simulation.plan import MAX_GAMES, Bots, GameOrName, Plan, as_game
from .fouls import broken_condition, other_reasons, why_no_fit, why_not_claimed
from .recorder import Event, Recorder

ReplayJson: TypeAlias = dict[str, Any]  # a game as `replay --json` prints it

# For each choice that the kernel can wait for, the first key of the actions that answer it.
_CHOICES = {
    codes.MUST_LAY: "lay",
    codes.MAY_LAY: "lay",
    codes.MUST_SWAP: "swap",
    codes.MAY_SWAP: "swap",
    codes.MUST_DISCARD: "discard",
    codes.GUESS: "guess",
    codes.CLAIM: "claim",
    codes.TAKE: "take",
    codes.PICK: "take",
}
_OPTIONAL = (codes.MAY_LAY, codes.MAY_SWAP, codes.CLAIM)
_MOST_LISTED = 12  # legal actions, in the refusal of an illegal one


class IllegalActionError(InputError):
    """The rules do not allow an action at this point of the game, which is left as it was."""


class GameState:
    """This is one game in progress, as `new_game` makes it.

    Seats count from 1, and an action is written as the replay event that it causes.
    """

    def __init__(self, job: Job, payments: bool = True) -> None:
        """Prepare to play a job's games, one at a time: `start` deals each.

        Without `payments` its replays list none, which may save much time.
        """
        self._job = job
        self._machine = job.machine()
        self._machine.state.itemised = True
        self._machine.state.skips_payments = not payments

    def start(self, number: int) -> Self:
        """Deal game `number` of the run, and play on to its first choice."""
        return self._start(number)

    def _start(
        self, number: int, script: Sequence[Row] = (), colours: Sequence[str] = (), cards: Sequence[int] = ()
    ) -> Self:
        """Deal game `number`, and play on to its first choice.

        For a recorded game, `script` has the rows in the order in which they leave the pile, `colours` each
        seat's, and `cards` what `Machine.follow` takes.
        """
        if not 0 <= operator.index(number) < MAX_GAMES:
            raise InputError(f"--number {number}: games are numbered from 0 to {MAX_GAMES - 1}.")
        setup = self._job.setup
        self._number = operator.index(number)
        drawn_openers = 0 if setup.deck.start else setup.openers  # the recorder names these for itself
        self._recorder = Recorder(setup, self._number, script[drawn_openers:])
        designs = [setup.design_of[row.name] for row in script]
        self._machine.follow(designs, [setup.colours.index(colour) for colour in colours], cards)
        self._note(next(self._machine.journal(self._number, 1, pause_at=0)))
        return self

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._recorder.result is not None

    @property
    def seat(self) -> int | None:
        """The seat whose choice it is, or None once the game is over."""
        if self.is_over:
            return None
        state = self._machine.state
        return 1 + (state.guesser if self.choice == "guess" else state.seat)

    @property
    def choice(self) -> str | None:
        """What that seat must decide, which is also the first key of its actions."""
        return None if self.is_over else _CHOICES[self._machine.state.choice]

    def legal_actions(self) -> list[Event]:
        """Return every action, with {"pass": True} last if the player may decline.

        Copies of one row in a market are one action. In a draft's line they are not, since the place matters.
        """
        actions = [self._action(decision) for decision in self._decisions()]
        return (
            list({action["take"]: action for action in actions}.values()) if self._is_at_market else actions
        )

    def apply(self, action: Mapping[str, Any]) -> None:
        """Make the choice, and play on to the next. An illegal action raises IllegalActionError."""
        if not isinstance(action, Mapping):
            raise IllegalActionError(
                f"{quoted(repr(action))} is not an action. Give a dict, such as one of legal_actions()."
            )
        if (decision := self._decision_for(action)) is None:
            raise IllegalActionError(self._why_refused(action))
        # The recorder plays a design's first copy in the hand, so the row that was named goes first.
        for rows in self._recorder.hands[self._machine.state.seat].values():
            rows.sort(key=lambda row: row.name != action.get(str(self.choice)))
        # A symmetric tile has several placements that look the same. The replay keeps the one given.
        if self.choice == "lay" and decision != codes.DECLINE:
            self._recorder.as_named = {key: int(action.get(key, 0)) for key in ("x", "y", "rotation")}
        self._note(self._machine.step(decision))

    def why_illegal(self, action: Mapping[str, Any]) -> str:
        """Return why `apply` would refuse an action, or an empty text if it is legal."""
        return self._why_refused(action) if self._decision_for(action) is None else ""

    def ask(self, bot: str | None = None) -> Event:
        """Return what a bot would do, by default the seat's own. It rolls dice, so answers may differ."""
        if self.seat is None:
            raise IllegalActionError("the game is over, so there is nothing to ask a bot.")
        seat = self.seat - 1
        own = self._job.bots[seat]
        self._machine.seat_bot(seat, self._job.readied(parse_bots([bot])[0]) if bot else own)
        decision = self._machine.ask()
        self._machine.seat_bot(seat, own)
        return self._action(decision)

    def play_out(self, legal: bool = False) -> Self:
        """Let the seats' bots finish the game. With `legal`, turns list their "choices" and "claims"."""
        while not self.is_over:
            if legal:
                self._list_choices()
            # Only listing the choices needs a pause at each. Otherwise the kernel fills its journal first.
            self._note(self._machine.step(pause_at=0 if legal else NEARLY_FULL))
        if legal:
            for turn in self._recorder.turns:
                turn.setdefault("choices", [])
        return self

    def observation(self, seat: int) -> dict[str, Any]:
        """Return all that this seat may see. A hand, a colour or cards that are hidden from it are None."""
        setup = self._job.setup
        state = self._machine.state
        recorder = self._recorder
        if not 1 <= seat <= setup.players:
            raise InputError(f"there is no seat {seat}. Give one from 1 to {setup.players}.")

        def visible(secrets: Sequence[object], are_open: bool) -> list[object]:
            if are_open or self.is_over:
                return list(secrets)
            return [secret if owner == seat else None for owner, secret in enumerate(secrets, 1)]

        hands = [[row.name for rows in hand.values() for row in rows] for hand in recorder.hands]
        tables = self._tables()
        # Under longest-rope, colours are public in the last round. Those that goals pay are not.
        are_ropes_shown = state.final_round_turns > 0 and not setup.goals
        cards = copy.deepcopy(recorder.opening["cards"])
        if cards:
            cards["secret"] = visible(cards["secret"], are_open=not setup.rules.secret_cards)
        return {
            "turn": len(recorder.turns),
            "table": tables[(seat - 1) % len(tables)],
            "tables": tables,
            "hands": visible(hands, setup.rules.open_hands),
            "hand_sizes": list(map(len, hands)),
            "pile": state.pile_size - state.market_size,  # the kernel keeps the market in its pile
            "market": [row.name for row in recorder.offer],
            "picked_by": self._picked_by(),
            "colours": visible(self._colours, bool(self._machine.game.open_colours) or are_ropes_shown)
            or None,
            "cards": cards,
            "followers": state.followers_left[: setup.players].tolist(),
            "earned": state.earned[: setup.players].tolist(),
        }

    def _picked_by(self) -> list[int | None]:
        """Return the seat that has picked each place of a draft's newest line, or None where it is free."""
        state = self._machine.state
        # `shown` counts the tiles of all the lines so far, and `drafter` has the seat that picked each.
        line = range(state.shown - self._job.setup.line, state.shown) if state.shown else ()
        return [
            None if state.free_places >> place & 1 else int(state.drafter[tile]) + 1
            for place, tile in enumerate(line)
        ]

    def copy(self) -> "GameState":
        """Return an independent game at the same point, with the same tiles to come."""
        setup = self._job.setup
        # These never change, so `deepcopy` is told that they are their own copies.
        shared = {id(part): part for part in (setup, *setup.deck.rows)}
        other = copy.copy(self)
        other._machine = self._job.machine()
        other._recorder = copy.deepcopy(self._recorder, shared)
        self._machine.copy_to(other._machine)
        return other

    def replay(self) -> ReplayJson:
        """Return the game so far, secrets too, as `replay --json` prints it.

        Its "result" is None until the end. It is the caller's own: changing it changes nothing in this game.
        """
        return copy.deepcopy(self._shared_replay())

    def _shared_replay(self) -> ReplayJson:
        """Return the replay so far, made of the recorder's own lists."""
        job = self._job
        recorder = self._recorder
        return {
            "format": 1,
            "game": job.setup.name,
            "number": self._number,
            "seed": job.seed,
            "players": job.setup.players,
            "bots": [str(bot) for bot in job.bots],
            "shape": job.setup.rules.shape,
            **recorder.opening,
            "colours": self._colours or None,
            "guesses": [list(row) for row in recorder.guesses] if job.setup.guessing else None,
            "turns": recorder.turns,
            "result": recorder.result,
        }

    @property
    def _colours(self) -> list[str]:
        """Each seat's colour, or none in a game without them."""
        names = self._job.setup.colours
        drawn = self._machine.state.colour[: self._job.setup.players]
        return [names[colour] for colour in drawn] if names else []

    def _note(self, events: Array) -> None:
        """Pass a piece of the machine's journal to the recorder."""
        for event in events.tolist():
            self._recorder.note(self._machine, *event)

    @property
    def _is_at_market(self) -> bool:
        """Whether the choice is of a tile from the market, and not from a draft's line."""
        return self.choice == "take" and not self._job.setup.line

    @property
    def _may_pass(self) -> bool:
        """Whether the player may decline this choice."""
        return self._machine.state.choice in _OPTIONAL

    def _list_choices(self) -> None:
        """Note the legal moves or claims of this choice in the current turn."""
        if key := {"lay": "choices", "claim": "claims"}.get(self.choice or ""):
            actions = [action for action in self.legal_actions() if "pass" not in action]
            self._recorder.turns[-1].setdefault(key, []).append(actions)

    def _tables(self) -> list[list[Event]]:
        """Return the lay events of each table, beginning with any opening tile and any printed ones.

        There is one table for all the seats, or one for each.
        """
        opening = self._recorder.opening
        tables: list[list[Event]] = [[] for _ in range(self._job.setup.tables)]
        for table, name in zip(tables, opening["starts"], strict=False):  # a board may have no opening tile
            table.append({"lay": name, "x": 0, "y": 0, "rotation": 0})
        for table in tables:
            table += map(dict, opening.get("printed", []))
        for turn in self._recorder.turns:
            tables[(turn["seat"] - 1) % len(tables)] += [
                dict(event) for event in turn["events"] if "lay" in event
            ]
        return tables

    def _why_not_laid(self, lay: Mapping[str, Any], seat: int) -> str:
        """Return why a seat may not lay this, or nothing if the tile is in its hand and fits there."""
        hand = self._recorder.hands[seat - 1]
        if not any(row.name == lay["lay"] for rows in hand.values() for row in rows):
            return f"seat {seat} holds no {quoted(str(lay['lay']))}."
        tables = self._tables()
        setup = self._job.setup
        lay = {"rotation": 0, **lay}
        reason = (
            why_no_fit(setup, tables[(seat - 1) % len(tables)], lay)
            or broken_condition(setup, self._machine, seat - 1, lay)
            or other_reasons(setup)
        )
        if not reason:
            return ""
        return f"{quoted(lay['lay'])} cannot be laid at ({lay['x']}, {lay['y']}): {reason}."

    def _decision_for(self, action: Mapping[str, Any]) -> int | None:
        """Return the kernel's number for an action, or None if it is not legal."""
        wanted = self._essence(action)
        alike = (legal for legal in self._decisions() if wanted in self._meanings(self._action(legal)))
        return next(alike, None)

    def _why_refused(self, action: Mapping[str, Any]) -> str:
        """Return why an action is not among the legal ones, as nearly as can be told."""
        match self.choice, dict(action):
            case None, _:
                return f"{dict(action)} is not a legal action: the game is over."
            case "lay", {"lay": _, "x": int(), "y": int()}:
                return self._why_not_laid(action, self._machine.state.seat + 1)
            case "claim", {"claim": kind, "at": at}:
                is_on_tile = self._recorder.claimed(kind, at) is not None
                reason = why_not_claimed(self._job.setup, kind, is_on_tile, has_follower=True)
                return f"no follower may go on {quoted(str(kind))} at {quoted(str(at))}: {reason}."
        options = dict.fromkeys(
            quoted(str(legal.get(str(self.choice), "pass"))) for legal in self.legal_actions()
        )
        return (
            f"{dict(action)} is not a legal action: seat {self.seat} is to {self.choice} "
            f"{listed(options, _MOST_LISTED, 'or')}."
        )

    def _decisions(self) -> list[int]:
        """Return every legal answer to the choice, as the number that the kernel takes."""
        state = self._machine.state
        decisions: list[int] = []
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
                # Each is a mask of the places to choose from, and at most one of them applies.
                whole_market = (1 << state.market_size) - 1
                places = state.claims or state.free_places or whole_market
                decisions = [place for place in range(places.bit_length()) if places >> place & 1]
        return [*decisions, codes.DECLINE] if self._may_pass else decisions

    def _action(self, decision: int) -> Event:
        """Return the action that the kernel's number for an answer stands for."""
        machine = self._machine
        recorder = self._recorder
        seat = machine.state.seat
        match self.choice:
            case _ if decision == codes.DECLINE:
                return {"pass": True}
            case "lay":
                return recorder.placement(machine, seat, *machine.placement(decision))
            case "guess":
                return {"guess": self._job.setup.colours[decision], "seat": machine.state.suspect + 1}
            case "claim":
                return recorder.claim(decision)
            case "take" if self._is_at_market:
                return {"take": recorder.offer[decision].name}
            case "take":
                return {"take": recorder.offer[decision].name, "place": decision + 1}
        return {str(self.choice): recorder.hands[seat][decision][0].name}

    def _meanings(self, action: Event) -> tuple[object, ...]:
        """Return the `_essence` of each way to ask for a legal action.

        A tile of a draft's line may be asked for by its name alone, without its place.
        """
        if "place" in action:
            return self._essence(action), (action["take"], None)
        return (self._essence(action),)

    def _essence(self, action: Mapping[str, Any]) -> object:
        """Return a value that is equal for actions that do the same, like laying two rows of one design.

        A lay is its design, its cell and its face as turned. A malformed action is returned as it is, and so
        equals no legal one.
        """
        name = action.get(str(self.choice))
        hand = self._recorder.hands[self._machine.state.seat]
        held = ((design, row) for design, rows in hand.items() for row in rows if row.name == name)
        design, row = next(held, (0, None))
        rotations = self._job.setup.deck.shape.rotations(self._job.setup.rules.rotations)
        match self.choice, dict(action):
            case "claim", {"claim": kind, "at": at}:
                return self._recorder.claimed(kind, at)
            case "take", {"take": name}:
                return name, None if self._is_at_market else action.get("place")
            case "swap" | "discard", _ if row:
                return design
            case "lay", {"x": int(x), "y": int(y)} if row and action.get("rotation", 0) in rotations:
                rotation = int(action.get("rotation", 0))
                step_x, step_y = row.face.shift(rotation)
                return design, x + step_x, y + step_y, turnings(row.face)[rotation]
        return dict(action)


def replay_job(
    job: Job, numbers: Iterable[int], legal: bool = False, payments: bool = True
) -> Iterator[ReplayJson]:
    """Yield these games of a job as its bots play them. Nobody else sees the state, so nothing is copied."""
    state = GameState(job, payments)
    for number in numbers:
        yield state.start(number).play_out(legal)._shared_replay()


def new_game(
    game: GameOrName,
    number: int = 0,
    *,
    players: int | None = None,
    seed: int = 1,
    bots: Bots = None,
) -> GameState:
    """Return game `number` (from 0) of a run, dealt and waiting for its first choice.

    `players`, `seed` and `bots` say which run. By default it has the fewest players.
    """
    return GameState(Plan(players, seed=seed, bots=bots).one_job(as_game(game))).start(number)

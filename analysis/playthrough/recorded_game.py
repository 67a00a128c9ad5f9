"""A recorded game, played by the kernel with the same tiles, so that it is checked and scored afresh."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...games.errors import InputError, at, did_you_mean, listed, quoted
from ...games.game import Game
from ...games.setup import Setup
from ...games.tiles.deck import Row
from ...kernels.records.sizes import SCRIPT
from ..simulation.jobs import Job
from ..simulation.plan import Plan
from .fouls import why_not_claimed
from .game_state import GameState
from .recorder import Event
from .records import GameRecord, kind_of, read_records

_FROM_PILE = {"draw": "draw", "show": "show", "swap": "for"}  # the key that names the tile
_DOING = {"draw": "draw a tile", "show": "turn up a tile", "claim": "put a follower"}


def recorded_games(game: Game, path: Path, legal: bool = False) -> Iterator[tuple[Setup, dict[str, Any]]]:
    """Yield each as a replay, numbered from 0. The first move that the rules forbid raises InputError.

    A record may stop anywhere. If the game is then unfinished, its "result" is None.
    """
    games: dict[int, _RecordedGame] = {}
    for number, (line, record) in enumerate(read_records(path)):
        with at(f"{path}, line {line}"):
            if record.players not in games:
                games[record.players] = _RecordedGame(Plan(record.players, bots="random").one_job(game))
            played = games[record.players]
            replay = played.follow(record, number, legal)
        yield played.setup, replay | {"seed": None, "bots": None}


class _RecordedGame(GameState):
    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.setup = job.setup
        self._rows = {row.name: row for row in self.setup.deck.rows if row.count}

    def follow(self, record: GameRecord, number: int, legal: bool) -> dict[str, Any]:
        """Play a record as far as it goes, and return that much as a replay."""
        self._record = record
        self._checked = 0
        self._has_follower = False
        self._start(number, self._script(), self._colours_drawn())
        self._check_opening()
        while self._check_turns():
            with at(f"turn {len(self._recorder.turns)}" if self._recorder.turns else "first_picks"):
                if self.choice != "claim":
                    self._has_follower = self._holds_follower()
                action = self._next_action()
                if action is None:
                    break
                if legal:
                    self._list_choices()
                self.apply(action)
        if self.is_over and len(self._recorder.turns) == len(record.turns):
            return self.play_out(legal)._shared_replay()
        return self._unfinished_replay()

    def _unfinished_replay(self) -> dict[str, Any]:
        """Return what the record tells, without all that the engine did by chance on its way to a choice."""
        recorded = self._record.turns
        played = self._recorder.turns
        turns = played[: len(recorded)]
        if turns:
            told = len(recorded[-1].events)
            is_waiting = len(played) == len(recorded) and self.choice != "guess"
            if is_waiting or len(turns[-1]["events"]) > told:
                turns[-1] = turns[-1] | {"events": turns[-1]["events"][:told], "unfinished": True}
        return self._shared_replay() | {"turns": turns, "result": None}

    def _holds_follower(self) -> bool:
        return bool(self._machine.state.followers_left[self._machine.state.seat])

    def _row(self, name: str) -> Row:
        if name not in self._rows:
            hint = did_you_mean(name, self._rows, likeness=0)
            raise InputError(f"{self.setup.deck.source} has no tile {quoted(name)}.{hint}")
        return self._rows[name]

    @property
    def _starts(self) -> list[str]:
        start = self.setup.deck.start
        named = self._record.start or (start.name if start else "")
        return self._record.starts or ([named] * self.setup.tables if named else [])

    def _script(self) -> list[Row]:
        """The tiles as they leave the pile. Those set aside unseen need not be listed."""
        record, setup = self._record, self.setup
        hands, aside, market = (
            record.hands or [[]] * setup.players,
            record.set_aside or [],
            record.market or [],
        )
        for key, found, due in (
            ("start" if setup.tables == 1 else "starts", [len(self._starts)], [setup.tables]),
            ("hands", list(map(len, hands)), [setup.rules.hand] * setup.players),
            ("set_aside", [max(len(aside), setup.set_aside)], [setup.set_aside]),
            (
                "market",
                [len(market)],
                [min(setup.line or setup.rules.market, setup.undealt - setup.set_aside)],
            ),
        ):
            if found != due:
                raise InputError(
                    f'"{key}" has {listed(found, 12)} tiles, and by the rules {listed(due, 12)}.'
                )
        dealt = [*self._starts * (not setup.deck.start), *(name for hand in hands for name in hand), *aside]
        later, left = list(market), Counter({name: row.count for name, row in self._rows.items()})
        left.subtract([*dealt, *market, *(row.name for row in [setup.deck.start] * setup.openers if row)])
        never_drawn = left.copy()
        for number, turn in enumerate(record.turns, 1):
            with at(f"turn {number}"):
                for event in turn.events:
                    if kind_of(event) in _FROM_PILE:
                        later.append(name := self._row(event[_FROM_PILE[kind_of(event)]]).name)
                        left[name] -= 1
                        never_drawn[name] = min(never_drawn[name], left[name])
                        left[event.get("swap", "")] += 1
        unseen = [*never_drawn.elements(), *reversed(later)][: setup.set_aside - len(aside)]
        if len(later) > SCRIPT - setup.deck.tiles:
            raise InputError(f"it draws more than the limit of {SCRIPT - setup.deck.tiles:,} tiles.")
        return [self._row(name) for name in (*dealt, *unseen, *later)]

    def _colours_drawn(self) -> list[str]:
        colours, known = self._record.colours or [], self.setup.colours
        if known and not len(colours) == len(set(known) & set(colours)) == self.setup.players:
            raise InputError(f'"colours" needs a different one for each player, of {listed(known, 64)}.')
        return colours if known else []

    def _check_opening(self) -> None:
        opening, record = self._recorder.opening, self._record
        if opening["starts"] != self._starts:
            raise InputError(f"the table opens with {quoted(opening['start'])}, as that row is written.")
        for key, names in (
            ("hands", record.hands),
            ("set_aside", record.set_aside),
            ("market", record.market),
        ):
            if names and opening[key][: len(names)] != names:
                order = ", or is not in order of rank" * (key == "market" and bool(self.setup.line))
                raise InputError(f'"{key}" has more copies of a tile than the pile does{order}.')

    def _check_turns(self) -> bool:
        """Compare what has been played with the record. Return whether both go on."""
        played, recorded = self._recorder.turns, self._record.turns
        for index in range(max(self._checked - 1, 0), len(played)):
            if index == len(recorded):
                return False
            with at(f"turn {index + 1}"):
                if played[index]["seat"] != recorded[index].seat:
                    raise InputError(
                        f"it is seat {played[index]['seat']}'s turn, not seat {recorded[index].seat}'s."
                    )
                events, told = played[index]["events"], recorded[index].events
                ends_game = self.is_over and index == len(played) - 1
                if index == len(recorded) - 1 and len(events) > len(told) and not ends_game:
                    self._check_events(events[: len(told)], told, is_done=False)
                    return False
                is_done = index < len(played) - 1 or self.choice in (None, "guess")
                self._check_events(events, told, is_done)
        self._checked = len(played)
        if self.is_over and len(played) < len(recorded):
            raise InputError(
                f"turn {len(played) + 1}: by the rules the game is over after turn {len(played)}."
            )
        return not self.is_over

    def _check_events(self, played: list[Event], recorded: list[Event], is_done: bool) -> None:
        for index, event in enumerate(played):
            kind, other = kind_of(event), recorded[index] if index < len(recorded) else {}
            if kind not in other:
                raise InputError(self._why_unexpected(other, kind))
            if (key := _FROM_PILE.get(kind)) and event[key] != other[key]:
                order = ", or the line is not in order of rank" * (kind == "show" and bool(self.setup.line))
                raise InputError(f"the pile has no {quoted(other[key])} left{order}.")
        if is_done and len(played) < len(recorded):
            raise InputError(self._why_unexpected(recorded[len(played)], None))

    def _why_unexpected(self, event: Event, due: str | None) -> str:
        """The record has this event, or none, where the rules have one of another kind, or none."""
        if "claim" in event:
            is_on_tile = self._recorder.claimed(event["claim"], event["at"]) is not None
            reason = why_not_claimed(self.setup, event["claim"], is_on_tile, self._has_follower)
            return f"no follower may go on {quoted(event['claim'])} at {quoted(event['at'])}: {reason}."
        if "lay" in event and due != "draw" and (reason := self._why_not_laid(event, self._seat_of(event))):
            return reason
        doing = [_DOING.get(kind, f"{kind} a tile") for kind in (due or "", kind_of(event) if event else "")]
        if not due:
            return f"the player may not {doing[1]} here: the turn is over."
        return f"the player must {doing[0]} here" + f", and may not {doing[1]}" * bool(event) + "."

    def _seat_of(self, event: Event) -> int:
        return next(turn.seat for turn in self._record.turns if any(one is event for one in turn.events))

    def _next_action(self) -> Event | None:
        """Return the record's answer to the choice, or None if the record stops before it."""
        state, turns, choice = self._machine.state, self._recorder.turns, self.choice
        is_last_turn = len(turns) == len(self._record.turns)
        if choice == "guess":
            guesses = dict(enumerate(dict(enumerate(self._record.guesses or ())).get(state.guesser, ())))
            guess = guesses.get(state.suspect)
            return None if guess is None and is_last_turn else {"guess": guess, "seat": state.suspect + 1}
        if turns:
            events = self._record.turns[len(turns) - 1].events[len(turns[-1]["events"]) :]
        else:
            events = (self._record.first_picks or [])[len(self._recorder.opening["first_picks"]) :]
            if events and events[0].get("seat", self.seat) != self.seat:
                raise InputError(f"seat {self.seat} is to pick, not seat {events[0]['seat']}.")
        event = events[0] if events else {}
        if event and kind_of(event) == choice:
            return event
        if self._may_pass:
            return {"pass": True}
        if is_last_turn and not event:
            return None
        raise InputError(self._why_unexpected(event, choice))

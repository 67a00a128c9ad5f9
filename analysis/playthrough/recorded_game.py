"""A recorded game, played by the kernel with the same tiles, so that it is checked and scored afresh.

The record's draws become a *script*, which fixes the order of the pile, and its other events answer the
kernel's choices. The kernel plays on to its next choice each time, so it may be ahead of the record. Where
the pile lacks a scripted tile it draws another, which shows as a difference from the record.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...games.errors import InputError, at, did_you_mean, listed, quoted
from ...games.game import Game
from ...games.setup import Setup
from ...games.tiles.deck import Row
from ...kernels.packing.faces import word_of
from ...kernels.records.sizes import SCRIPT
from ..simulation.jobs import Job
from ..simulation.plan import Plan
from .fouls import why_not_claimed
from .game_state import GameState, ReplayJson
from .recorder import Event
from .records import GameRecord, kind_of, read_records

_FROM_PILE = {
    "draw": "draw",
    "show": "show",
    "swap": "for",
}  # for each kind of event, the key of the tile drawn
_DOING = {"draw": "draw a tile", "show": "turn up a tile", "claim": "put a follower"}
_MOST_SIZES = 12  # of hands that are listed in a refusal


def recorded_games(game: Game, path: Path, legal: bool = False) -> Iterator[tuple[Setup, ReplayJson]]:
    """Yield the setup and the replay of each game in a file of records, numbered from 0.

    The first move that the rules forbid raises InputError. A record may stop anywhere; if the game is then
    unfinished, its "result" is None. With `legal`, each turn lists the moves that were legal.
    """
    games: dict[int, _RecordedGame] = {}
    for number, (line, record) in enumerate(read_records(path)):
        with at(f"{path}, line {line}"):
            if record.players not in games:
                # No bot ever moves, and the random one needs no training.
                games[record.players] = _RecordedGame(Plan(record.players, bots="random").one_job(game))
            played = games[record.players]
            replay = played.follow(record, number, legal)
        yield played.setup, replay | {"seed": None, "bots": None}


class _RecordedGame(GameState):
    """This game takes its tiles and its choices from a record, and checks each turn against it."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.setup = job.setup
        self._rows = {row.name: row for row in self.setup.deck.rows if row.count}

    def follow(self, record: GameRecord, number: int, legal: bool) -> ReplayJson:
        """Play a record as far as it goes, and return that much as the replay of game `number`.

        With `legal`, each turn lists the moves that were legal.
        """
        self._record = record
        self._checked = 0  # the turns that have been compared, of which the last may since have gone on
        self._has_follower = False  # whether the mover had one before the tile was laid
        self._start(number, self._script(), self._colours_drawn(), self._cards_dealt())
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
            # The game is over, so this only gives every turn its "choices".
            return self.play_out(legal)._shared_replay()
        return self._unfinished_replay()

    def _unfinished_replay(self) -> ReplayJson:
        """Return what the record tells, without all that the engine did by chance on its way to a choice."""
        recorded = self._record.turns
        played = self._recorder.turns
        turns = played[: len(recorded)]
        if turns:
            events_recorded = len(recorded[-1].events)
            # The kernel waits for a choice within the last recorded turn. Guesses come between turns.
            is_waiting = len(played) == len(recorded) and self.choice != "guess"
            if is_waiting or len(turns[-1]["events"]) > events_recorded:
                turns[-1] = turns[-1] | {"events": turns[-1]["events"][:events_recorded], "unfinished": True}
        return self._shared_replay() | {"turns": turns, "result": None}

    def _holds_follower(self) -> bool:
        """Return whether the mover has a follower left to place."""
        return bool(self._machine.state.followers_left[self._machine.state.seat])

    def _row(self, name: str) -> Row:
        """Return the row of this name, or refuse the name with the nearest that the deck has."""
        if name not in self._rows:
            hint = did_you_mean(name, self._rows, likeness=0)
            raise InputError(f"{self.setup.deck.source} has no tile {quoted(name)}.{hint}")
        return self._rows[name]

    @property
    def _starts(self) -> list[str]:
        """The opening tile of each table, by the record or else by the deck list."""
        start = self.setup.deck.start
        named = self._record.start or (start.name if start else "")
        return self._record.starts or ([named] * self.setup.tables if named else [])

    def _script(self) -> list[Row]:
        """Return the tiles in the order in which they leave the pile."""
        record = self._record
        setup = self.setup
        self._check_deal_sizes()
        drawn_openers = [] if setup.deck.start else self._starts
        in_hands = [name for hand in record.hands or [] for name in hand]
        set_aside = record.set_aside or []
        dealt = [*drawn_openers, *in_hands, *set_aside]
        later, never_drawn = self._drawn_after(dealt)
        # SCRIPT is the kernel's room for a script. Swaps let a game draw more tiles than the deck has.
        if len(later) > SCRIPT - setup.deck.tiles:
            raise InputError(f"it draws more than the limit of {SCRIPT - setup.deck.tiles:,} tiles.")
        # A record need not list tiles that were set aside, so any that it never draws will do. If there
        # are too few, the last draws make up the number, and are then refused as missing from the pile.
        unseen = [*never_drawn.elements(), *reversed(later)][: setup.set_aside - len(set_aside)]
        return [self._row(name) for name in (*dealt, *unseen, *later)]

    def _check_deal_sizes(self) -> None:
        """Refuse a record that opens, deals, sets aside or turns up more or fewer tiles than the rules do."""
        record = self._record
        setup = self.setup
        hand_sizes = [len(hand) for hand in record.hands or [[]] * setup.players]
        face_up = min(setup.line or setup.rules.market, setup.undealt - setup.set_aside)
        openings = setup.tables if setup.has_opening else 0
        _check_sizes("start" if setup.tables == 1 else "starts", [len(self._starts)], [openings])
        _check_sizes("hands", hand_sizes, [setup.rules.hand] * setup.players)
        # A record may list fewer tiles than are set aside, but not more.
        _check_sizes("set_aside", [max(len(record.set_aside or []), setup.set_aside)], [setup.set_aside])
        _check_sizes("market", [len(record.market or [])], [face_up])

    def _drawn_after(self, dealt: Sequence[str]) -> tuple[list[str], Counter[str]]:
        """Return the tiles drawn after those `dealt`, in order, and the copies that need never be drawn.

        The copies are counted by the row's name, and are below 0 if the record draws more than there are.
        """
        drawn = list(self._record.market or [])
        unprinted = (row for row in self._rows.values() if row not in self.setup.printed_rows)
        in_pile = Counter({row.name: row.count for row in unprinted})
        in_pile.subtract([*dealt, *drawn])
        if start := self.setup.deck.start:
            in_pile[start.name] -= self.setup.openers
        never_drawn = in_pile.copy()  # the fewest that the pile ever has, since a swap puts a tile back
        for number, turn in enumerate(self._record.turns, 1):
            with at(f"turn {number}"):
                for event in turn.events:
                    if key := _FROM_PILE.get(kind_of(event)):
                        name = self._row(event[key]).name
                        drawn.append(name)
                        in_pile[name] -= 1
                        never_drawn[name] = min(never_drawn[name], in_pile[name])
                        if "swap" in event:
                            in_pile[event["swap"]] += 1
        return drawn, never_drawn

    def _colours_drawn(self) -> list[str]:
        """Return each seat's colour, or none in a game without them. They must all differ."""
        colours = self._record.colours or []
        known = self.setup.colours
        if known and not len(colours) == len(set(known) & set(colours)) == self.setup.players:
            raise InputError(f'"colours" needs a different one for each player, of {listed(known, 64)}.')
        return colours if known else []

    def _cards_dealt(self) -> list[int]:
        """Return the shared cards and then each seat's, as sets of goals, or none in a game without cards."""
        setup = self.setup
        rules = setup.rules
        numbers = {setup.goals[card].name: card for card in setup.cards}
        if not numbers:
            return []
        cards = self._record.cards
        if cards is None:
            raise InputError('goals are cards, so it needs "cards": {"shared": [...], "secret": [...]}.')
        hands = [cards.shared, *(cards.secret or [[]] * setup.players)]
        if list(map(len, hands)) != [rules.shared_cards] + [rules.secret_cards] * setup.players:
            raise InputError(
                f'"cards" needs {rules.shared_cards} that are "shared", and under "secret" a list of '
                f"{rules.secret_cards} for each seat."
            )
        for name, copies in Counter(name for hand in hands for name in hand).items():
            if name not in numbers:
                hint = did_you_mean(name, numbers, likeness=0)
                raise InputError(f'"cards" has {quoted(name)}, which is no goal with card = true.{hint}')
            if copies > 1:
                raise InputError(f'"cards" has {quoted(name)} more than once, and there is one of each.')
        return [word_of(numbers[name] for name in hand) for hand in hands]

    def _check_opening(self) -> None:
        """Refuse a record whose deal the kernel could not follow."""
        opening = self._recorder.opening
        record = self._record
        if opening["starts"] != self._starts:
            raise InputError(f"the table opens with {quoted(opening['start'])}, as that row is written.")
        for key, names in (
            ("hands", record.hands),
            ("set_aside", record.set_aside),
            ("market", record.market),
        ):
            if names and opening[key][: len(names)] != names:
                order = ", or is not in order of rank" if key == "market" and self.setup.line else ""
                raise InputError(f'"{key}" has more copies of a tile than the pile does{order}.')

    def _check_turns(self) -> bool:
        """Refuse any difference between the turns played and the record's, and return whether both go on.

        The last turn that was checked is checked again, since it may have had more events.
        """
        played = self._recorder.turns
        recorded = self._record.turns
        for index in range(max(self._checked - 1, 0), len(played)):
            if index == len(recorded):
                return False
            with at(f"turn {index + 1}"):
                if played[index]["seat"] != recorded[index].seat:
                    raise InputError(
                        f"it is seat {played[index]['seat']}'s turn, not seat {recorded[index].seat}'s."
                    )
                events = played[index]["events"]
                recorded_events = recorded[index].events
                ends_game = self.is_over and index == len(played) - 1
                # The record stops within this turn, and the kernel has gone on by itself, as by a draw.
                if index == len(recorded) - 1 and len(events) > len(recorded_events) and not ends_game:
                    self._check_events(events[: len(recorded_events)], recorded_events, is_done=False)
                    return False
                is_done = index < len(played) - 1 or self.choice in (None, "guess")
                self._check_events(events, recorded_events, is_done)
        self._checked = len(played)
        if self.is_over and len(played) < len(recorded):
            raise InputError(
                f"turn {len(played) + 1}: by the rules the game is over after turn {len(played)}."
            )
        return not self.is_over

    def _check_events(self, played: list[Event], recorded: list[Event], is_done: bool) -> None:
        """Refuse a turn whose recorded events differ from those played.

        The record may have more events than were played so far, unless the turn `is_done`.
        """
        for index, event in enumerate(played):
            kind = kind_of(event)
            other = recorded[index] if index < len(recorded) else {}
            if kind not in other:
                raise InputError(self._why_unexpected(other, kind))
            if (key := _FROM_PILE.get(kind)) and event[key] != other[key]:
                order = ", or the line is not in order of rank" if kind == "show" and self.setup.line else ""
                raise InputError(f"the pile has no {quoted(other[key])} left{order}.")
        if is_done and len(played) < len(recorded):
            raise InputError(self._why_unexpected(recorded[len(played)], None))

    def _why_unexpected(self, event: Event, due: str | None) -> str:
        """Return why the record may not have `event` here.

        `event` is empty where the record has none. `due` is the kind of event that the rules call for, or
        None if the turn is over.
        """
        if "claim" in event:
            is_on_tile = self._recorder.claimed(event["claim"], event["at"]) is not None
            reason = why_not_claimed(self.setup, event["claim"], is_on_tile, self._has_follower)
            return f"no follower may go on {quoted(event['claim'])} at {quoted(event['at'])}: {reason}."
        # Where a draw is due, the hand is not yet complete, so the missing draw is the reason to give.
        if "lay" in event and due != "draw" and (reason := self._why_not_laid(event, self._seat_of(event))):
            return reason
        if not due:
            return f"the player may not {_doing(kind_of(event))} here: the turn is over."
        if not event:
            return f"the player must {_doing(due)} here."
        return f"the player must {_doing(due)} here, and may not {_doing(kind_of(event))}."

    def _seat_of(self, event: Event) -> int:
        """Return the seat in whose turn the record has this very event."""
        return next(turn.seat for turn in self._record.turns if any(other is event for other in turn.events))

    def _next_action(self) -> Event | None:
        """Return the record's answer to the choice, or None if the record stops before it."""
        state = self._machine.state
        turns = self._recorder.turns
        choice = self.choice
        is_last_turn = len(turns) == len(self._record.turns)
        if choice == "guess":
            guess = self._recorded_guess(state.guesser, state.suspect)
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
        # A record does not list what a player declined to do.
        if self._may_pass:
            return {"pass": True}
        if is_last_turn and not event:
            return None
        raise InputError(self._why_unexpected(event, choice))

    def _recorded_guess(self, guesser: int, suspect: int) -> str | None:
        """Return the colour that one seat guessed for another, if the record has it. Seats count from 0."""
        try:
            return (self._record.guesses or [])[guesser][suspect]
        except IndexError:
            return None


def _check_sizes(key: str, recorded: list[int], due: list[int]) -> None:
    """Refuse a key of a record whose numbers of tiles are not those that the rules give."""
    if recorded != due:
        raise InputError(
            f'"{key}" has {listed(recorded, _MOST_SIZES)} tiles, and by the rules {listed(due, _MOST_SIZES)}.'
        )


def _doing(kind: str) -> str:
    """Return what a player does in an event of this kind, to follow "must" or "may not"."""
    return _DOING.get(kind, f"{kind} a tile")

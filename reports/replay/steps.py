"""A replay as steps to show: what happened in each, and how the game then stood. It draws nothing."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from ...games.setup import Setup
from ...games.tiles.shapes import Cell
from ..tiles.table import Laid, Part, Span, cells_under
from . import words

Replay: TypeAlias = Mapping[str, Any]  # as `replay --json` prints it; also one of its turns, or events

_WAYS_OUT = {"lay": "laid", "swap": "swapped", "discard": "discarded"}


@dataclass(eq=False)
class Card:
    """A tile in a hand or on offer. One that leaves is still shown at the step in which it does."""

    name: str
    span: Span
    came: str = ""  # how, unless it was there from the start
    went: str = ""
    picked: tuple[int, int] | None = None  # in a line: the seat, and at which step


@dataclass
class Line:
    """One line of a draft."""

    cards: list[Card]
    span: Span
    due: int | None = None  # the step from which it is being laid


class Lit(NamedTuple):
    network: list[Part]
    seat: int


@dataclass
class Step:
    turn: int  # 0 for the deal, and one past the last for the end
    seat: int | None  # from 1: the mover's, if there is one
    said: list[words.Said] = field(default_factory=list)
    lay: Laid | None = None
    moves: int = 0  # legal ones, where the replay lists them
    legal: list[Cell] = field(default_factory=list)
    unplayable: list[Card] = field(default_factory=list)
    claim: Part | None = None
    lit: Lit | None = None
    returned: list[Part] = field(default_factory=list)
    gains: dict[int, int] = field(default_factory=dict)  # by seat
    is_full: bool = False  # so that the next tile to leave a hand does so in a new step
    # As they stand after it:
    pile: int = 0
    scores: list[int] = field(default_factory=list)
    followers: list[int] = field(default_factory=list)  # in stock


class Playback:
    """The steps are the deal, each move, each payment for a network or at the end, and the result."""

    def __init__(self, setup: Setup, replay: Replay) -> None:
        self.setup, self.replay = setup, replay
        self.rows = {row.name: row for row in setup.deck.rows}
        self.hands = [[Card(name, Span(0)) for name in hand] for hand in replay["hands"]]  # all ever held
        self.market: list[Card] = []
        self.lines: list[Line] = []
        self._tie_breaks = {goal.name for goal in setup.goals if goal.breaks_ties}
        self._followers: dict[Part, int] = {}
        self.steps = [Step(0, None, pile=setup.undealt - setup.set_aside)]
        self.step.scores, self.step.followers = [0] * setup.players, [setup.rules.followers] * setup.players
        for name in replay["market"]:
            self._show(name)
        for pick in replay["first_picks"]:
            self.lines[0].cards[pick["place"] - 1].picked = pick["seat"], 0
            self.step.said.append(words.Said(words.deed(pick, setup), pick["seat"]))
        for number, turn in enumerate(replay["turns"], 1):
            self._turn(number, turn)
        if replay["result"]:
            self._end()
        else:  # a last step, which says that the game is unfinished
            self._begin(len(replay["turns"]) + 1, None)

    @property
    def step(self) -> Step:
        return self.steps[-1]

    @property
    def _now(self) -> int:
        return len(self.steps) - 1

    def _begin(self, turn: int, seat: int | None) -> None:
        last = self.step
        self.steps.append(
            Step(turn, seat, pile=last.pile, scores=[*last.scores], followers=[*last.followers])
        )

    def _say(self, text: str, is_deed: bool = False) -> None:
        self.step.said.append(words.Said(text, self.step.seat if is_deed else None))

    def _turn(self, number: int, turn: Replay) -> None:
        seat, choices = turn["seat"], iter(turn.get("choices", ()))
        self._begin(number, seat)
        for count, event in enumerate(turn["events"], 1):
            if "show" in event:
                self._show(event["show"])
            elif "claim" in event:
                self._claim(seat, event)
            else:
                if key := next((key for key in _WAYS_OUT if key in event), None):
                    self._give_up(seat, key, event, next(choices, []) if key == "lay" else [])
                else:
                    self._receive(seat, event)
                self._say(words.deed(event, self.setup), is_deed=True)
            due = (
                [one for one in turn.get(key, ()) if one["after"] == count] for key in ("payments", "returns")
            )
            self._settle(*due)
        if not self.step.is_full:
            self._say("has yet to finish the turn" if turn.get("unfinished") else "passes", is_deed=True)

    def _receive(self, seat: int, event: Replay) -> None:
        if "draw" in event:
            self.step.pile -= 1
            self._hold(seat, event["draw"], "drawn")
        elif self.lines:
            self.lines[-1].cards[event["place"] - 1].picked = seat, self._now
        else:
            self._remove(self.market, event["take"], "taken")
            self._hold(seat, event["take"], "taken")

    def _claim(self, seat: int, event: Replay) -> None:
        assert self.step.lay  # a claim follows its tile at once
        name, x, y, rotation = self.step.lay
        self.step.claim = Part(x, y, event["claim"], event["at"])
        self._followers[self.step.claim] = seat
        self.step.followers[seat - 1] -= 1
        self._say(words.claim(self.rows[name], rotation, self.step.claim), is_deed=True)

    def _give_up(self, seat: int, key: str, event: Replay, moves: list[Replay]) -> None:
        if self.step.is_full:
            self._begin(self.step.turn, seat)
        step, hand, design_of = self.step, self.hands[seat - 1], self.setup.design_of
        step.is_full, step.moves = True, len(moves)
        if key == "lay":
            step.lay = event["lay"], event["x"], event["y"], event["rotation"]
            under = (cells_under(self.rows[one["lay"]], one["x"], one["y"], one["rotation"]) for one in moves)
            step.legal = sorted({cell for cells in under for cell in cells})
        if moves or key != "lay":
            playable = {design_of[move["lay"]] for move in moves}
            step.unplayable = [
                card for card in hand if not card.went and design_of[card.name] not in playable
            ]
        if self.lines:
            self._leave_line(_WAYS_OUT[key])
        else:
            self._remove(hand, event[key], _WAYS_OUT[key])
        if key == "swap":
            self._hold(seat, event["for"], "drawn")

    def _hold(self, seat: int, name: str, came: str) -> None:
        self.hands[seat - 1].append(Card(name, Span(self._now), came))

    def _remove(self, cards: list[Card], name: str, went: str) -> None:
        card = next(card for card in cards if card.name == name and not card.went)
        card.went, card.span.stop = went, self._now + 1

    def _leave_line(self, went: str) -> None:
        number, place = divmod(self.step.turn - 1, self.setup.line)
        line = self.lines[number]
        line.cards[place].went, line.cards[place].span.stop = went, self._now + 1
        line.due = line.due or self._now
        for earlier in self.lines[:number]:
            earlier.span.stop = earlier.span.stop or self._now

    def _show(self, name: str) -> None:
        self.step.pile -= 1
        if not self.setup.line:
            self.market.append(Card(name, Span(self._now), "new" if self._now else ""))
            if self._now:
                self._say(f"The market gets {name}.")
            return
        if not self.lines or len(self.lines[-1].cards) == self.setup.line:
            self.lines.append(Line([], Span(self._now)))
        cards = self.lines[-1].cards
        cards.append(Card(name, Span(self._now)))
        if len(cards) == self.setup.line:
            self._say(
                f"The {'new' if self._now else 'first'} line is {', '.join(card.name for card in cards)}."
            )

    def _settle(self, payments: list[Replay], returns: list[Replay]) -> None:
        """What a move earns for no network belongs to its own step."""
        payments = [one for one in payments if one.get("goal") not in self._tie_breaks]
        self._pay([one for one in payments if not one["network"]])
        networks: dict[frozenset[Part], list[Replay]] = {}
        for one in (one for one in payments + returns if one["network"]):
            networks.setdefault(frozenset(_parts(one)), []).append(one)
        for items in networks.values():
            self._begin(self.step.turn, self.step.seat)
            self._pay([one for one in items if "points" in one])
            if any("points" not in one for one in items):
                self._return(_parts(items[0]))
            self.step.is_full = True

    def _pay(self, payments: list[Replay]) -> None:
        step = self.step
        for payment in payments:
            seat, points = payment["seat"], payment["points"]
            step.scores[seat - 1] += points
            step.gains[seat] = step.gains.get(seat, 0) + points
            step.lit = step.lit or (Lit(_parts(payment), seat) if payment["network"] else None)
            self._say(words.payment(payment, self.setup))

    def _return(self, network: list[Part]) -> None:
        self.step.returned = [part for part in network if part in self._followers]
        seats = [self._followers.pop(part) for part in self.step.returned]
        for seat in sorted(set(seats)):
            self.step.followers[seat - 1] += seats.count(seat)
            self.step.lit = self.step.lit or Lit(network, seat)
            self._say(words.returned(seat, seats.count(seat), self.setup))

    def _end(self) -> None:
        """Goal by goal. Payments for one network are one step, and so are a goal's for no network."""
        over, payments = len(self.replay["turns"]) + 1, self.replay["result"]["payments"]
        for line in self.lines:
            line.span.stop = line.span.stop or self._now + 1
        for goal in (goal for goal in self.setup.goals if not goal.breaks_ties):
            groups: dict[object, list[Replay]] = {}
            for one in (one for one in payments if one["goal"] == goal.name):
                table = (one["seat"] - 1) % self.setup.tables if one["network"] else 0
                groups.setdefault((table, frozenset(_parts(one))), []).append(one)
            for group in groups.values():
                self._begin(over, None)
                self._pay(group)
        self._begin(over, None)
        self.step.scores = list(self.replay["result"]["scores"])


def _parts(payment: Replay) -> list[Part]:
    cells: Iterable[Replay] = payment["network"]
    return [Part(one["x"], one["y"], payment["kind"], one["at"]) for one in cells]

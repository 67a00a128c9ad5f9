"""This turns a replay into steps to show: what happened in each, and how the game then stood.

A replay is the object that `replay --json` prints, which docs/reference.md describes. Each of its turns has
events, and an event is known by its key: lay, claim (put a follower), draw, take, swap, discard, or show
(turn a tile up from the pile). Seats, turns and places in a line count from 1, and steps from 0.

In a draft, players pick tiles from a line, and lay them in the line's order while they pick from the next. A
network is all of one kind that is joined up, and is listed as its parts on each tile.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from ...games.formulas.words import TILE_LAID
from ...games.setup import Setup
from ...games.tiles.shapes import Cell
from ..tiles.table import LaidTile, Span, TablePart, cells_under
from . import words

Replay: TypeAlias = Mapping[str, Any]  # as `replay --json` prints it; also one of its turns, or events

_WAYS_OUT = {"lay": "laid", "swap": "swapped", "discard": "discarded"}  # of a hand, by their events' keys


@dataclass(eq=False)
class ShownTile:
    """This is a tile, or card, in a hand or on offer. One that leaves still shows at that step."""

    name: str
    span: Span  # the steps at which it shows
    came: str = ""  # "drawn", "taken" or "new"; empty in a line, or if it was there from the start
    went: str = ""  # "laid", "swapped", "discarded" or "taken"; empty while it is still there
    picked: tuple[int, int] | None = None  # in a line: the seat, and at which step


@dataclass
class DraftLine:
    """A draft line is one set of tiles to pick from."""

    cards: list[ShownTile]
    span: Span
    due: int | None = None  # the step from which it is being laid


class Highlight(NamedTuple):
    """Networks or whole tiles are pointed out, on the table and in the colour of a seat that they concern."""

    seat: int
    network: frozenset[TablePart]
    cells: frozenset[Cell] = frozenset()


@dataclass
class ReplayStep:
    """A step is one picture of the game, with what has happened since the last."""

    turn: int  # 0 for the deal, and one past the last for the end
    seat: int | None  # from 1: the mover's, if there is one
    phrases: list[words.Phrase] = field(default_factory=list)
    lay: LaidTile | None = None
    moves: int = 0  # how many were legal, or 0 if the replay does not list them
    legal: list[Cell] = field(default_factory=list)  # that any of those moves would cover
    unplayable: list[ShownTile] = field(default_factory=list)  # the mover's tiles that fit nowhere
    claim: TablePart | None = None  # where a follower is put
    lit: Highlight | None = None
    returned: list[TablePart] = field(default_factory=list)  # where followers are taken back from
    gains: dict[int, int] = field(default_factory=dict)  # by seat
    is_full: bool = False  # it shows a move or a highlight already, so the next move needs a new step
    # As they stand after it:
    pile: int = 0
    scores: list[int] = field(default_factory=list)
    followers: list[int] = field(default_factory=list)  # in stock


class Playback:
    """The steps are the deal, each move, each payment for more than the tile laid, and the result."""

    def __init__(self, setup: Setup, replay: Replay) -> None:
        """Follow a whole replay, and make its steps."""
        self.setup = setup
        self.replay = replay
        self.rows = {row.name: row for row in setup.deck.rows}
        # Each hand has every tile that it ever holds.
        self.hands = [[ShownTile(name, Span(0)) for name in hand] for hand in replay["hands"]]
        self.market: list[ShownTile] = []
        self.lines: list[DraftLine] = []
        self._tie_breaks = {goal.name for goal in setup.goals if goal.breaks_ties}
        self._about_tile_laid = {goal.name for goal in setup.goals if goal.subject == TILE_LAID}
        self._followers: dict[TablePart, int] = {}  # the seat of each that stands on the table
        self.steps = [ReplayStep(0, None, pile=setup.undealt - setup.set_aside)]
        self.step.scores = [0] * setup.players
        self.step.followers = [setup.rules.followers] * setup.players
        self.step.phrases += map(words.Phrase, words.cards_dealt(replay["cards"], setup))
        for name in replay["market"]:
            self._show(name)
        for pick in replay["first_picks"]:
            self.lines[0].cards[pick["place"] - 1].picked = pick["seat"], 0
            self.step.phrases.append(words.Phrase(words.deed(pick, setup), pick["seat"]))
        for number, turn in enumerate(replay["turns"], 1):
            self._turn(number, turn)
        if replay["result"]:
            self._end()
        else:  # a last step, which says that the game is unfinished
            self._begin(len(replay["turns"]) + 1, None)

    @property
    def step(self) -> ReplayStep:
        """Return the latest step, which is the last once the playback has been made."""
        return self.steps[-1]

    @property
    def _now(self) -> int:
        """Return the latest step's number."""
        return len(self.steps) - 1

    def _begin(self, turn: int, seat: int | None) -> None:
        """Add a step in which nothing has happened yet."""
        last = self.step
        self.steps.append(
            ReplayStep(turn, seat, pile=last.pile, scores=[*last.scores], followers=[*last.followers])
        )

    def _say(self, text: str, is_deed: bool = False) -> None:
        """Add a sentence to the latest step or, if `is_deed`, something that the step's mover does."""
        self.step.phrases.append(words.Phrase(text, self.step.seat if is_deed else None))

    def _turn(self, number: int, turn: Replay) -> None:
        """Add the steps of one turn."""
        seat = turn["seat"]
        choices = iter(turn.get("choices", ()))  # the legal moves, each time that a tile was laid
        self._begin(number, seat)
        if turn.get("extra"):
            self._say(words.EXTRA_TURN, is_deed=True)
        for events_done, event in enumerate(turn["events"], 1):
            if "show" in event:
                self._show(event["show"])
            elif "claim" in event:
                self._claim(seat, event)
            else:
                way_out = next((key for key in _WAYS_OUT if key in event), None)
                if way_out:
                    self._give_up(seat, way_out, event, next(choices, []) if way_out == "lay" else [])
                else:
                    self._receive(seat, event)
                self._say(words.deed(event, self.setup), is_deed=True)
            # A payment or a return of followers says after how many of the turn's events it came.
            payments = [payment for payment in turn.get("payments", ()) if payment["after"] == events_done]
            returns = [cleared for cleared in turn.get("returns", ()) if cleared["after"] == events_done]
            self._settle(payments, returns)
        if not self.step.is_full:  # no tile was laid, swapped or discarded
            self._say("has yet to finish the turn" if turn.get("unfinished") else "passes", is_deed=True)

    def _receive(self, seat: int, event: Replay) -> None:
        """Let a seat draw a tile, pick one from a line, or take one from the market."""
        if "draw" in event:
            self.step.pile -= 1
            self._hold(seat, event["draw"], "drawn")
        elif self.lines:
            self.lines[-1].cards[event["place"] - 1].picked = seat, self._now
        else:
            self._remove(self.market, event["take"], "taken")
            self._hold(seat, event["take"], "taken")

    def _claim(self, seat: int, event: Replay) -> None:
        """Put a seat's follower on the tile that it has just laid."""
        assert self.step.lay  # a claim follows its tile at once
        name, x, y, rotation = self.step.lay
        self.step.claim = TablePart(x, y, event["claim"], event["at"])
        self._followers[self.step.claim] = seat
        self.step.followers[seat - 1] -= 1
        self._say(words.claim(self.rows[name], rotation, self.step.claim), is_deed=True)

    def _give_up(self, seat: int, key: str, event: Replay, moves: list[Replay]) -> None:
        """Let a seat lay, swap or discard a tile, as `key` says. `moves` are the legal ones, if known."""
        if self.step.is_full:
            self._begin(self.step.turn, seat)
        step = self.step
        hand = self.hands[seat - 1]
        design_of = self.setup.design_of
        step.is_full = True
        step.moves = len(moves)
        if key == "lay":
            step.lay = event["lay"], event["x"], event["y"], event["rotation"]
            under = (
                cells_under(self.rows[move["lay"]], move["x"], move["y"], move["rotation"]) for move in moves
            )
            step.legal = sorted({cell for cells in under for cell in cells})
        # A tile is swapped or discarded only when none fits. After a lay, it takes the legal moves to know.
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
        """Put a tile into a seat's hand, in the way that `came` says."""
        self.hands[seat - 1].append(ShownTile(name, Span(self._now), came))

    def _remove(self, cards: list[ShownTile], name: str, went: str) -> None:
        """Let the first card of this name that is still there leave, in the way that `went` says."""
        card = next(card for card in cards if card.name == name and not card.went)
        card.went = went
        card.span.stop = self._now + 1

    def _leave_line(self, went: str) -> None:
        """Let this turn's tile leave its line. Each turn of a draft plays the next tile in order."""
        number, place = divmod(self.step.turn - 1, self.setup.line)
        line = self.lines[number]
        line.cards[place].went = went
        line.cards[place].span.stop = self._now + 1
        line.due = line.due or self._now  # only its first tile sets this
        for earlier in self.lines[:number]:
            earlier.span.stop = earlier.span.stop or self._now

    def _show(self, name: str) -> None:
        """Turn a tile up from the pile, into the market or the newest line."""
        self.step.pile -= 1
        if not self.setup.line:
            self.market.append(ShownTile(name, Span(self._now), "new" if self._now else ""))
            if self._now:
                self._say(f"The market gets {name}.")
            return
        if not self.lines or len(self.lines[-1].cards) == self.setup.line:
            self.lines.append(DraftLine([], Span(self._now)))
        cards = self.lines[-1].cards
        cards.append(ShownTile(name, Span(self._now)))
        if len(cards) == self.setup.line:
            names = ", ".join(card.name for card in cards)
            self._say(f"The {'new' if self._now else 'first'} line is {names}.")

    def _settle(self, payments: list[Replay], returns: list[Replay]) -> None:
        """Show these `payments` and `returns` of followers, with a step for each thing that they concern.

        A payment for the tile just laid stays in the move's own step, where that tile is outlined. Goals that
        only break ties are left out, since they add nothing to a score.
        """
        by_subject: dict[object, list[Replay]] = {}
        for item in payments + returns:
            if item.get("goal") in self._tie_breaks:
                continue
            network, cells = _subject(item)
            if (network or cells) and item.get("goal") not in self._about_tile_laid:
                by_subject.setdefault((network, cells), []).append(item)
            else:
                self._pay([item])
        for items in by_subject.values():
            self._begin(self.step.turn, self.step.seat)
            # Only a payment has points. The other items are returns.
            self._pay_and_light([item for item in items if "points" in item])
            has_return = any("points" not in item for item in items)
            if has_return:
                self._return(_parts(items[0]))
            self.step.is_full = True

    def _pay_and_light(self, payments: list[Replay]) -> None:
        """Make these payments, which are all for one thing, and light that in the first payee's colour."""
        self._pay(payments)
        if payments and any(subject := _subject(payments[0])):
            self.step.lit = Highlight(payments[0]["seat"], *subject)

    def _pay(self, payments: list[Replay]) -> None:
        """Make these payments in the latest step."""
        step = self.step
        for payment in payments:
            seat = payment["seat"]
            points = payment["points"]
            step.scores[seat - 1] += points
            step.gains[seat] = step.gains.get(seat, 0) + points
            self._say(words.payment(payment, self.setup))

    def _return(self, network: list[TablePart]) -> None:
        """Send the followers on this network back to their owners."""
        self.step.returned = [part for part in network if part in self._followers]
        seats = [self._followers.pop(part) for part in self.step.returned]
        for seat in sorted(set(seats)):
            self.step.followers[seat - 1] += seats.count(seat)
            self.step.lit = self.step.lit or Highlight(seat, frozenset(network))
            self._say(words.returned(seat, seats.count(seat), self.setup))

    def _end(self) -> None:
        """Add the final payments, goal by goal, and the result.

        A goal's payments for the same network or tiles are one step. Records are among them.
        """
        after_last_turn = len(self.replay["turns"]) + 1
        for line in self.lines:
            line.span.stop = line.span.stop or self._now + 1
        for goal in self.setup.goals:
            if goal.breaks_ties:
                continue
            by_subject: dict[object, list[Replay]] = {}
            for payment in self.replay["result"]["payments"]:
                if payment["goal"] == goal.name:
                    # Different tables have the same cells, so the table is part of the key.
                    table = (payment["seat"] - 1) % self.setup.tables
                    by_subject.setdefault((table, _subject(payment)), []).append(payment)
            for payments in by_subject.values():
                self._begin(after_last_turn, None)
                self._pay_and_light(payments)
        self._begin(after_last_turn, None)
        # The result also counts what no payment shows, such as ropes and tiles in hand.
        self.step.scores = list(self.replay["result"]["scores"])


def _subject(payment: Replay) -> tuple[frozenset[TablePart], frozenset[Cell]]:
    """Return the parts of networks, and the whole cells, that a payment or a return of followers is for.

    A prize is for all that was counted to rank its winner.
    """
    counted = payment.get("counted") or [payment]
    parts = frozenset(part for item in counted for part in _parts(item))
    cells = frozenset((cell["x"], cell["y"]) for item in counted for cell in item.get("cells", ()))
    return parts, cells


def _parts(payment: Replay) -> list[TablePart]:
    """Return the parts of the network in a payment, or in a return of followers."""
    return [TablePart(part["x"], part["y"], payment["kind"], part["at"]) for part in payment["network"]]

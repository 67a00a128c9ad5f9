"""From the kernel's events to a replay's. The kernel knows only designs, so names are dealt out here.

A *design* is all the *rows* of a deck list that play alike. An *orientation* is a design's number times
`lanes`, plus a *lane*: the rotation and, for a domino, which half is on the cell
(`kernels/board/fitting.py`). A *strand* is one connected piece of a kind on a tile, and a *network* is
strands joined across tiles. Seats count from 0 here, and from 1 in a replay.
"""

import random
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from ...games.errors import InputError
from ...games.limits import MAX_POINTS
from ...games.setup import Setup
from ...games.tiles.deck import Row
from ...games.tiles.faces import Strand, turned, turnings
from ...kernels import events
from ...kernels.codes import CAUSES, SECOND_HALF
from ...kernels.machine import Machine
from ...kernels.packing.faces import scored_kinds
from ...kernels.packing.formulas import readings_of
from ...kernels.packing.strands import scored_strands
from .ledger import Ledger

Event: TypeAlias = dict[str, Any]  # as docs/reference.md gives it, under Replays

_SOURCES = dict(zip(events.SOURCES, ("tiles", "matches", "closes"), strict=True))


class _Laid(NamedTuple):
    """This is what fills one cell of a table."""

    row: Row
    rotation: int  # of the row as it is written
    half: int  # of the face so turned
    x: int
    y: int
    seat: int | None = None  # who laid it, from 0

    @property
    def cell(self) -> Event:
        """Its cell, as a replay writes one."""
        return {"x": self.x, "y": self.y}


def _cells_of(machine: Machine, row: Row, rotation: int, orientation: int, cell: int) -> list[_Laid]:
    """Return the cells of a tile, in the kernel's order: first the half that the orientation names."""
    cells = turnings(row.face)[rotation].cells
    x, y = machine.position(cell)
    first = orientation // SECOND_HALF % len(cells)  # it is 0 for a tile of one cell
    first_x, first_y = cells[first]
    return [
        _Laid(row, rotation, half, x + cells[half][0] - first_x, y + cells[half][1] - first_y)
        for half in (first, 1 - first)[: len(cells)]
    ]


class Recorder:
    """A recorder holds what has happened in one game. It refers to no machine, so that it can be copied."""

    def __init__(self, setup: Setup, number: int, script: Iterable[Row] = ()) -> None:
        """Begin game `number`.

        `script` has the rows that are to come from the pile first, if any are fixed.
        """
        seats = range(setup.players)
        self.setup = setup
        self.hands: list[dict[int, list[Row]]] = [{} for _ in seats]  # by design
        self.offer: list[Row] = []  # the market by its places, or the newest line
        self.turns: list[dict[str, Any]] = []
        self.result: dict[str, Any] | None = None
        self.guesses: list[list[str | None]] = [[None] * setup.players for _ in seats]
        self.opening: dict[str, Any] = {
            "start": None,
            "starts": [],
            "hands": [[] for _ in seats],
            "set_aside": [],
            "market": [],
            "first_picks": [],
            "cards": None,
        }
        if setup.board:
            self.opening["printed"] = [
                {"lay": row.name, "x": x, "y": y, "rotation": rotation}
                for (x, y), row, rotation in setup.printed
            ]
        self.drafted: list[Row] = []  # every line so far
        self.as_named: Event = {}  # the x, y and rotation that the caller gave for the next lay, if any
        # By design, a row for each copy that is left. The order of drawing is the kernel's to decide.
        self._pile = [
            [row for row in design.rows if row not in setup.printed_rows for _ in range(row.count)]
            for design in setup.designs
        ]
        self._shuffler = random.Random(number)  # picks among the rows of one design
        self._script = deque(script)
        printed = [_Laid(row, rotation, 0, x, y) for (x, y), row, rotation in setup.printed]
        self._tables = [list(printed) for _ in range(setup.tables)]  # each in the kernel's order
        self._newest: list[_Laid] = []  # the cells of the tile just laid
        self._readings = [[term.text for term in readings_of(setup, goal)] for goal in setup.goals]
        self._scored = scored_kinds(setup)
        self._earned = [0] * setup.players  # each seat's points so far
        self._parts: dict[tuple[int, int, int], tuple[str, Event]] = {}  # by table, tile and strand
        self._ledger = Ledger()
        self._item: Event = {}  # the last payment or return of followers
        self._item_readings: list[str] = []  # the names of that payment's values

    def note(self, machine: Machine, event: int, seat: int, what: int, detail: int) -> None:
        """Take in one event of the machine's journal. `kernels/events.py` says what its numbers hold."""
        match event:
            case events.BEGAN:
                self._name_cards(machine)
            case events.OPENED:
                self._open(machine, seat, what, detail)
            case events.DEALT:
                self.opening["hands"][seat].append(self._hold(seat, what, self._take(what)))
            case events.SET_ASIDE:
                self.opening["set_aside"].append(self._take(what).name)
            case events.TURN:
                self._begin_turn(seat, is_extra=bool(what))
            case events.DREW:
                self._add({"draw": self._hold(seat, what, self._take(what))})
            case events.SHOWN:
                self._show(self._take(what))
            case events.TOOK:
                self._take_offered(seat, what, detail)
            case events.LAID:
                self._lay(machine, seat, what, detail)
            case events.CLAIMED:
                self._add(self.claim(what))
            case events.PAID:
                self._pay(seat, what, detail)
            case events.COUNTED:
                self._count(seat, what, detail)
            case events.SETTLED:
                goal = self.setup.goals[what]
                payment = {"seat": seat + 1, "goal": goal.name, "points": detail, "network": []}
                self._ledger.settle(goal, payment)
            case events.READING:  # the kernel holds a value within its limits only when it reads it
                self._item["values"][self._item_readings[what]] = max(-MAX_POINTS, min(detail, MAX_POINTS))
            case events.MEMBER:
                self._item["cells"].append(self._table(seat)[what].cell)
            case events.RETURNED:
                self._item = {"network": [], "after": len(self.turns[-1]["events"])}
                self.turns[-1].setdefault("returns", []).append(self._item)
            case events.PART:
                self._item["kind"], part = self._part(seat, what, detail)
                self._item["network"].append(part)
            case events.EARNED:
                self._earned[seat] = what
                self.turns[-1]["earned"][seat] = what
            case events.DISCARDED:
                self._add({"discard": self.hands[seat][what].pop(0).name})
            case events.SWAPPED:
                given = self.hands[seat][what].pop(0)
                self._add({"swap": given.name, "for": self._hold(seat, detail, self._take(detail))})
                self._pile[what].append(given)
            case events.GUESSED:
                self.guesses[seat][what] = self.setup.colours[detail]
            case events.ENDED:
                self.result = self._result(machine)

    def placement(self, machine: Machine, seat: int, orientation: int, cell: int) -> Event:
        """Return the event of laying the seat's first copy of a design, at this orientation and cell."""
        shape = self.setup.deck.shape
        number, lane = divmod(orientation, machine.game.sizes.lanes)
        design = self.setup.designs[number]
        row = self.hands[seat][number][0]
        # The lane turns the design's own face, and the row may be written turned from that. Of the rotations
        # of the row that look the same, the least is named.
        turns_to_look_the_same = len(design.rotations) * shape.sides // self.setup.rules.rotations
        rotation = (lane - design.rotation_of(row)) % turns_to_look_the_same
        # The kernel names the cell of either half of a domino. A replay names that of the row's first half.
        x, y = machine.position(cell)
        half_x, half_y = turnings(row.face)[rotation].cells[lane // shape.sides]
        shift_x, shift_y = row.face.shift(rotation)
        x -= half_x + shift_x
        y -= half_y + shift_y
        return {"lay": row.name, "x": x, "y": y, "rotation": rotation}

    def claim(self, index: int) -> Event:
        """Return the event of putting a follower on strand number `index` of the tile just laid.

        The rules allow followers only on one shared table of one-cell tiles, so that tile is the table's
        last.
        """
        kind, at = self._name_strand(self._tables[0][-1], index)
        return {"claim": kind, "at": at}

    def claimed(self, kind: object, at: object) -> int | None:
        """Return the number of the strand that a claim means on the tile just laid, or None unless just one.

        `at` names any of the strand's ends on the row as it is written, or is "site". Both arguments come
        from a user, and may be anything.
        """
        laid = self._tables[0][-1]
        places = laid.row.places
        name = str(at).upper()
        named_ends = []
        with suppress(InputError):  # no such lane
            if places.is_name(name):
                named_ends = [end for kind_of_end, end in places.ends(name) if kind_of_end == kind]
        ends = set(turned(tuple(named_ends), laid.rotation, places.shape))
        meant = [
            index
            for index, strand in enumerate(self._strands(laid))
            if strand.kind == kind and (ends.intersection(strand.ends) if strand.ends else name == "SITE")
        ]
        return meant[0] if len(meant) == 1 else None

    def _strands(self, laid: _Laid) -> list[Strand]:
        """Return a laid cell's strands that can be scored, in the kernel's order."""
        return scored_strands(turnings(laid.row.face)[laid.rotation].halves[laid.half], self._scored)

    def _name_strand(self, laid: _Laid, index: int) -> tuple[str, str]:
        """Return a laid strand's kind, and its first end on the row as written."""
        strand = self._strands(laid)[index]
        places = laid.row.places
        ends = turned(strand.ends, -laid.rotation, places.shape)
        return strand.kind, places.name(ends[0]) if ends else "site"

    def _part(self, seat: int, tile: int, index: int) -> tuple[str, Event]:
        """Return the kind and place of strand number `index` of tile number `tile` on the seat's table.

        They are cached, since a network may be paid every turn.
        """
        key = seat % len(self._tables), tile, index
        if key not in self._parts:
            laid = self._table(seat)[tile]
            kind, at = self._name_strand(laid, index)
            self._parts[key] = kind, laid.cell | {"at": at}
        return self._parts[key]

    def _table(self, seat: int) -> list[_Laid]:
        """Return the cells of the table on which a seat lays: its own, or the shared one."""
        return self._tables[seat % len(self._tables)]

    def _name_cards(self, machine: Machine) -> None:
        """Note the cards that the machine has dealt, if any goal is a card."""
        setup = self.setup

        def names(cards: int) -> list[str]:
            return [setup.goals[card].name for card in setup.cards if cards >> card & 1]

        if setup.cards:
            held = machine.state.cards_held[: setup.players].tolist()
            self.opening["cards"] = {
                "shared": names(machine.state.cards_up),
                "secret": list(map(names, held)),
            }

    def _open(self, machine: Machine, seat: int, orientation: int, cell: int) -> None:
        """Lay the opening tile of a seat's table."""
        design = orientation // machine.game.sizes.lanes
        row = self.setup.deck.start
        if row:
            if seat == 0:  # the copies that open all the tables leave the pile together
                for _ in range(self.setup.openers):
                    self._pile[design].remove(row)
        else:  # it lies as its design's first row is written, and so takes that name while there is a copy
            row = self.setup.designs[design].rows[0]
            self._pile[design].pop(0)
        self.opening["starts"].append(row.name)
        self.opening["start"] = self.opening["starts"][0]
        self._table(seat)[:0] = _cells_of(machine, row, 0, orientation, cell)  # before any printed tiles

    def _lay(self, machine: Machine, seat: int, orientation: int, cell: int) -> None:
        """Move a tile from a hand to the table, under the placement that the move was given as, if any."""
        lay = self.placement(machine, seat, orientation, cell) | self.as_named
        self.as_named = {}
        self._add(lay)
        row = self.hands[seat][orientation // machine.game.sizes.lanes].pop(0)
        cells = _cells_of(machine, row, lay["rotation"], orientation, cell)
        self._newest = [laid._replace(seat=seat) for laid in cells]
        self._table(seat).extend(self._newest)

    def _begin_turn(self, seat: int, is_extra: bool) -> None:
        """Begin a seat's turn. In a draft, its tile is the next of those that were turned up."""
        if self.drafted:
            row = self.drafted[len(self.turns)]
            self._hold(seat, self.setup.design_of[row.name], row)
        self.turns.append({"seat": seat + 1, "events": [], "earned": list(self._earned)})
        if is_extra:
            self.turns[-1]["extra"] = True

    def _show(self, row: Row) -> None:
        """Turn a tile up, for the market or a line."""
        if self.setup.line:
            self.drafted.append(row)
        self.offer = self.drafted[-self.setup.line :] if self.setup.line else [*self.offer, row]
        if self.turns:
            self._add({"show": row.name})
        else:
            self.opening["market"].append(row.name)

    def _take_offered(self, seat: int, design: int, place: int) -> None:
        """Take a tile from this place of the market, or pick it in the line."""
        row = self.offer[place]
        if not self.setup.line:  # the first tile fills the gap, as in the kernel
            self.offer[place] = self.offer[0]
            self.offer.pop(0)
            self._add({"take": self._hold(seat, design, row)})
        elif self.turns:
            self._add({"take": row.name, "place": place + 1})
        else:
            self.opening["first_picks"].append({"seat": seat + 1, "take": row.name, "place": place + 1})

    def _begin_payment(self, seat: int, source: int, points: int) -> None:
        """Begin a payment from a goal, or from one of the kernel's SOURCES.

        The events that follow fill in its network, its values, and the cells of a pattern.
        """
        goal = self.setup.goals[source] if source >= 0 else None
        paid_for = {"goal": goal.name} if goal else {"for": _SOURCES[source]}
        self._item = {"seat": seat + 1, **paid_for, "points": points, "network": []}
        if not goal:
            return
        self._item["values"] = {}
        self._item_readings = self._readings[source]
        if goal.selector:
            self._item["cells"] = []
        elif not goal.of:
            tiles = self._newest if goal.when == "laid" else self._table(seat)
            self._item["cells"] = [laid.cell for laid in tiles if laid.seat == seat]

    def _count(self, seat: int, goal: int, points: int) -> None:
        """Begin a payment that only counts towards the end. A record's also says in which turn it was set."""
        self._begin_payment(seat, goal, points)
        if self.setup.goals[goal].is_record:
            self._item["turn"] = len(self.turns)
        self._ledger.count(self._item)

    def _pay(self, seat: int, source: int, points: int) -> None:
        """Begin a payment that is made as it stands, in this turn or at the end."""
        self._begin_payment(seat, source, points)
        if source >= 0 and self.setup.goals[source].when == "end":
            self._ledger.at_end.append(self._item)
        else:
            # "after" is how many of the turn's events came before the payment.
            self._item["after"] = len(self.turns[-1]["events"])
            self.turns[-1].setdefault("payments", []).append(self._item)

    def _result(self, machine: Machine) -> dict[str, Any]:
        """Return the result of the game that the machine has just ended."""
        setup = self.setup
        scoring = setup.rules.scoring
        rows = machine.rows  # of which this game is the first
        laid = int(rows.tiles_laid[0])
        deadlock = CAUSES.get(rows.cause[0])
        points = {"tiles": rows.tile_points, "matches": rows.match_points, "closes": rows.close_points}
        return {
            "turns": int(rows.turns[0]),
            "tiles_laid": laid,
            "stuck_turns": int(rows.stuck_turns[0]),
            "deadlock": deadlock,
            "early": deadlock is not None and laid < setup.early_limit,
            "scores": rows.scores[: setup.players, 0].tolist(),
            "winners": [seat + 1 for seat in range(setup.players) if rows.winners[0] >> seat & 1],
            "ropes": rows.ropes[: setup.players, 0].tolist() if scoring == "longest-rope" else None,
            "aim": bool(rows.aim[0]) if scoring == "knots-tied" else None,
            "points": {name: int(row[0]) for name, row in points.items()} if scoring == "points" else None,
            "goals": {
                goal.name: rows.goal_points[number, : setup.players, 0].tolist()
                for number, goal in enumerate(setup.goals)
            },
            "payments": self._ledger.at_end,
        }

    def _add(self, event: Event) -> None:
        """Add an event to the current turn."""
        self.turns[-1]["events"].append(event)

    def _take(self, design: int) -> Row:
        """Take a copy of a design from the pile: the row that the script names, or else any."""
        copies = self._pile[design]
        scripted = self._script.popleft() if self._script else None
        if scripted in copies:
            return copies.pop(copies.index(scripted))
        return copies.pop(int(self._shuffler.random() * len(copies)))

    def _hold(self, seat: int, design: int, row: Row) -> str:
        """Put a tile in a seat's hand, and return its name."""
        self.hands[seat].setdefault(design, []).append(row)
        return row.name

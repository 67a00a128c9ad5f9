"""From the kernel's events to a replay's. The kernel knows only designs, so names are dealt out here."""

import random
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from ...games.errors import InputError
from ...games.setup import Setup
from ...games.tiles.deck import Row
from ...games.tiles.faces import Strand, turned, turnings
from ...kernels import events
from ...kernels.codes import CAUSES, SECOND_HALF
from ...kernels.machine import Machine
from ...kernels.packing.faces import scored_kinds
from ...kernels.packing.strands import scored_strands

Event: TypeAlias = dict[str, Any]

_SOURCES = dict(zip(events.SOURCES, ("tiles", "matches", "closes"), strict=True))


class _Laid(NamedTuple):
    """What fills one cell of a table."""

    row: Row
    rotation: int  # of the row as it is written
    half: int  # of the face so turned
    x: int
    y: int


class Recorder:
    """What has happened in one game. It refers to no machine, so that it can be copied."""

    def __init__(self, setup: Setup, number: int, script: Iterable[Row] = ()) -> None:
        """`script` has the rows that are to come from the pile first, if those are not left to chance."""
        self.setup, seats = setup, range(setup.players)
        self.hands: list[dict[int, list[Row]]] = [{} for _ in seats]  # by design
        self.offer: list[Row] = []  # the market by its places, or the newest line
        self.turns: list[dict[str, Any]] = []
        self.result: dict[str, Any] | None = None
        self.guesses: list[list[str | None]] = [[None] * setup.players for _ in seats]
        self.opening: dict[str, Any] = {"start": "", "starts": [], "hands": [[] for _ in seats]}
        self.opening |= {"set_aside": [], "market": [], "first_picks": []}
        self.drafted: list[Row] = []  # every line so far
        self.as_named: Event = {}  # of placements that look the same, the one that the next move was given as
        self._pile = [[row for row in design.rows for _ in range(row.count)] for design in setup.designs]
        self._shuffler, self._script = random.Random(number), deque(script)
        self._tables: list[list[_Laid]] = [[] for _ in range(setup.tables)]
        self._scored, self._earned = scored_kinds(setup), [0] * setup.players
        self._parts: dict[tuple[int, int, int], tuple[str, Event]] = {}  # by table, tile and strand
        self._at_end: list[Event] = []
        self._item: Event = {}  # the last payment or return of followers

    def note(self, machine: Machine, event: int, seat: int, what: int, detail: int) -> None:
        match event:
            case events.OPENED:
                self._open(machine, seat, what, detail)
            case events.DEALT:
                self.opening["hands"][seat].append(self._hold(seat, what, self._take(what)))
            case events.SET_ASIDE:
                self.opening["set_aside"].append(self._take(what).name)
            case events.TURN:
                self._begin_turn(seat)
            case events.DREW:
                self._add({"draw": self._hold(seat, what, self._take(what))})
            case events.SHOWN:
                self._show(self._take(what))
            case events.TOOK:
                self._take_offered(seat, what, detail)
            case events.LAID:
                lay, self.as_named = self.placement(machine, seat, what, detail) | self.as_named, {}
                self._add(lay)
                row = self.hands[seat][what // machine.game.sizes.lanes].pop(0)
                self._put(machine, seat, row, lay["rotation"], what, detail)
            case events.CLAIMED:
                self._add(self.claim(what))
            case events.PAID:
                self._pay(seat, what, detail)
            case events.RETURNED:
                self._item = {"network": [], "after": len(self.turns[-1]["events"])}
                self.turns[-1].setdefault("returns", []).append(self._item)
            case events.PART:
                self._item["kind"], part = self._part(seat, what, detail)
                self._item["network"].append(part)
            case events.EARNED:
                self._earned[seat] = self.turns[-1]["earned"][seat] = what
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
        """Of the seat's first copy of that design."""
        number, lane = divmod(orientation, machine.game.sizes.lanes)
        design, row, shape = self.setup.designs[number], self.hands[seat][number][0], self.setup.deck.shape
        period = len(design.rotations) * shape.sides // self.setup.rules.rotations  # to look the same
        rotation = (lane - design.rotation_of(row)) % period
        x, y = machine.position(cell)
        for step_x, step_y in (
            turnings(row.face)[rotation].cells[lane // shape.sides],
            row.face.shift(rotation),
        ):
            x, y = x - step_x, y - step_y
        return {"lay": row.name, "x": x, "y": y, "rotation": rotation}

    def claim(self, index: int) -> Event:
        """Of one of the strands of the tile just laid."""
        kind, at = self._name_strand(self._tables[0][-1], index)
        return {"claim": kind, "at": at}

    def claimed(self, kind: object, at: object) -> int | None:
        """The strand of the tile just laid that a claim means, whichever of its ends that names."""
        laid, name = self._tables[0][-1], str(at).upper()
        places, strands = laid.row.places, self._strands(laid)
        named = []
        with suppress(InputError):  # no such lane
            named = [place for own, place in places.ends(name) if own == kind] if places.is_name(name) else []
        ends = set(turned(tuple(named), laid.rotation, places.shape))
        found = [
            index
            for index, strand in enumerate(strands)
            if strand.kind == kind and (ends.intersection(strand.ends) if strand.ends else name == "SITE")
        ]
        return found[0] if len(found) == 1 else None

    def _strands(self, laid: _Laid) -> list[Strand]:
        return scored_strands(turnings(laid.row.face)[laid.rotation].halves[laid.half], self._scored)

    def _name_strand(self, laid: _Laid, index: int) -> tuple[str, str]:
        """Its kind, and its first end on the row as written."""
        strand, places = self._strands(laid)[index], laid.row.places
        ends = turned(strand.ends, -laid.rotation, places.shape)
        return strand.kind, places.name(ends[0]) if ends else "site"

    def _part(self, seat: int, tile: int, index: int) -> tuple[str, Event]:
        """Return a laid strand's kind and place. They are kept, as a network may be paid every turn."""
        key = seat % len(self._tables), tile, index
        if key not in self._parts:
            laid = self._table(seat)[tile]
            kind, at = self._name_strand(laid, index)
            self._parts[key] = kind, {"x": laid.x, "y": laid.y, "at": at}
        return self._parts[key]

    def _table(self, seat: int) -> list[_Laid]:
        return self._tables[seat % len(self._tables)]

    def _open(self, machine: Machine, seat: int, orientation: int, cell: int) -> None:
        design, row = orientation // machine.game.sizes.lanes, self.setup.deck.start
        if row:
            for _ in range(0 if seat else self.setup.openers):
                self._pile[design].remove(row)
        else:  # it lies as its design's first row is written, and so takes that name while there is a copy
            row = self.setup.designs[design].rows[0]
            self._pile[design].pop(0)
        self.opening["starts"].append(row.name)
        self.opening["start"] = self.opening["starts"][0]
        self._put(machine, seat, row, 0, orientation, cell)

    def _put(self, machine: Machine, seat: int, row: Row, rotation: int, orientation: int, cell: int) -> None:
        """In the kernel's order: the half that the orientation names comes first."""
        cells, (x, y) = turnings(row.face)[rotation].cells, machine.position(cell)
        first = orientation // SECOND_HALF % len(cells)
        for half in (first, 1 - first)[: len(cells)]:
            step = [own - named for own, named in zip(cells[half], cells[first], strict=True)]
            self._table(seat).append(_Laid(row, rotation, half, x + step[0], y + step[1]))

    def _begin_turn(self, seat: int) -> None:
        if self.drafted:
            row = self.drafted[len(self.turns)]
            self._hold(seat, self.setup.design_of[row.name], row)
        self.turns.append({"seat": seat + 1, "events": [], "earned": list(self._earned)})

    def _show(self, row: Row) -> None:
        if self.setup.line:
            self.drafted.append(row)
        self.offer = self.drafted[-self.setup.line :] if self.setup.line else [*self.offer, row]
        if self.turns:
            self._add({"show": row.name})
        else:
            self.opening["market"].append(row.name)

    def _take_offered(self, seat: int, design: int, place: int) -> None:
        row = self.offer[place]
        if not self.setup.line:  # the first tile fills the gap, as in the kernel
            self.offer[place] = self.offer[0]
            self.offer.pop(0)
            self._add({"take": self._hold(seat, design, row)})
        elif self.turns:
            self._add({"take": row.name, "place": place + 1})
        else:
            self.opening["first_picks"].append({"seat": seat + 1, "take": row.name, "place": place + 1})

    def _pay(self, seat: int, source: int, points: int) -> None:
        goal = self.setup.goals[source] if source >= 0 else None
        paid_for = {"goal": goal.name} if goal else {"for": _SOURCES[source]}
        self._item = {"seat": seat + 1, **paid_for, "points": points, "network": []}
        if goal and goal.when == "end":
            self._at_end.append(self._item)
        else:
            self._item["after"] = len(self.turns[-1]["events"])
            self.turns[-1].setdefault("payments", []).append(self._item)

    def _result(self, machine: Machine) -> dict[str, Any]:
        setup, rows, scoring = self.setup, machine.rows, self.setup.rules.scoring
        laid, deadlock = int(rows.tiles_laid[0]), CAUSES.get(rows.cause[0])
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
                goal.name: rows.goal_points[at, : setup.players, 0].tolist()
                for at, goal in enumerate(setup.goals)
            },
            "payments": self._at_end,
        }

    def _add(self, event: Event) -> None:
        self.turns[-1]["events"].append(event)

    def _take(self, design: int) -> Row:
        copies, named = self._pile[design], self._script.popleft() if self._script else None
        return copies.pop(
            copies.index(named) if named in copies else int(self._shuffler.random() * len(copies))
        )

    def _hold(self, seat: int, design: int, row: Row) -> str:
        self.hands[seat].setdefault(design, []).append(row)
        return row.name

"""From the kernel's events to a replay's. The kernel knows only designs, so names are dealt out here."""

import random
from typing import Any, TypeAlias

from ...games.deck import Row
from ...games.setup import Setup
from ...kernels import events
from ...kernels.machine import Machine
from ...kernels.records import CAUSES

Event: TypeAlias = dict[str, Any]


class Recorder:
    """What has happened in one game. It refers to no machine, so that it can be copied."""

    def __init__(self, setup: Setup, number: int) -> None:
        self.setup = setup
        self.hands: list[dict[int, list[Row]]] = [{} for _ in range(setup.players)]  # by design
        self.turns: list[dict[str, Any]] = []
        self.result: dict[str, Any] | None = None
        self.guesses: list[list[str | None]] = [[None] * setup.players for _ in range(setup.players)]
        self.opening: dict[str, Any] = {"start": "", "hands": [[] for _ in self.hands], "set_aside": []}
        self._pile = [[row for row in design.rows for _ in range(row.count)] for design in setup.designs]
        self._shuffler = random.Random(number)

    def note(self, machine: Machine, event: int, seat: int, what: int, detail: int) -> None:
        match event:
            case events.OPENED:
                design = what // machine.game.sizes.lanes
                row = self.setup.deck.start or self.setup.designs[design].rows[0]
                self._pile[design].remove(row)
                self.opening["start"] = row.name
            case events.DEALT:
                self.opening["hands"][seat].append(self._draw(seat, what))
            case events.SET_ASIDE:
                self.opening["set_aside"].append(self._take(what).name)
            case events.TURN:
                self.turns.append({"seat": seat + 1, "events": []})
            case events.DREW:
                self._add({"draw": self._draw(seat, what)})
            case events.LAID:
                self._add(self.placement(machine, seat, what, detail))
                self.hands[seat][what // machine.game.sizes.lanes].pop(0)
            case events.DISCARDED:
                self._add({"discard": self.hands[seat][what].pop(0).name})
            case events.SWAPPED:
                given = self.hands[seat][what].pop(0)
                self._add({"swap": given.name, "for": self._draw(seat, detail)})
                self._pile[what].append(given)
            case events.GUESSED:
                self.guesses[seat][what] = self.setup.colours[detail]
            case events.ENDED:
                self.result = self._result(machine)

    def placement(self, machine: Machine, seat: int, orientation: int, cell: int) -> Event:
        """Of the seat's first copy of that design."""
        number, rotation = divmod(orientation, machine.game.sizes.lanes)
        design, row = self.setup.designs[number], self.hands[seat][number][0]
        period = (
            len(design.rotations) * row.face.shape.sides // self.setup.rules.rotations
        )  # to look the same
        x, y = machine.position(cell)
        return {"lay": row.name, "x": x, "y": y, "rotation": (rotation - design.rotation_of(row)) % period}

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
        }

    def _add(self, event: Event) -> None:
        self.turns[-1]["events"].append(event)

    def _take(self, design: int) -> Row:
        copies = self._pile[design]
        return copies.pop(int(self._shuffler.random() * len(copies)))

    def _draw(self, seat: int, design: int) -> str:
        row = self._take(design)
        self.hands[seat].setdefault(design, []).append(row)
        return row.name

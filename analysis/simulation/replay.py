"""One game of a run, move by move, from the same kernel."""

import operator
import random
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ...games.deck import Row
from ...games.errors import InputError
from ...games.game import Game
from ...games.setup import Setup
from ...games.square import SIDES
from ...kernels import journal
from ...kernels.machine import Machine
from ...kernels.records import CAUSES, MAY_LAY, MUST_LAY
from .jobs import Job
from .plan import MAX_GAMES, GameOrName, Plan, as_game


def replay(
    game: GameOrName,
    number: int = 0,
    *,
    players: int | None = None,
    seed: int = 1,
    bots: str | Sequence[str] = "random",
    legal: bool = False,
) -> dict[str, Any]:
    """Game `number` (from 0) of a run, as `replay --json` prints it. By default with the fewest players.

    With `legal`, each turn also has "choices": the legal moves, for each time that the player might lay.
    """
    return next(replays(game, [number], players=players, seed=seed, bots=bots, legal=legal))


def replays(
    game: GameOrName,
    numbers: Iterable[int],
    *,
    players: int | None = None,
    seed: int = 1,
    bots: str | Sequence[str] = "random",
    legal: bool = False,
) -> Iterator[dict[str, Any]]:
    """As `replay`, for several games."""
    return replay_job(one_job(as_game(game), Plan(players, seed=seed, bots=bots)), numbers, legal)


def one_job(game: Game, plan: Plan) -> Job:
    setups, _ = plan.setups(game)
    if plan.players is not None and len(setups) > 1:
        raise InputError(f"--players {plan.players}: a replay has one player count. Give one, such as 2.")
    return plan.job(setups[0])


def replay_job(job: Job, numbers: Iterable[int], legal: bool = False) -> Iterator[dict[str, Any]]:
    machine = job.machine()
    for number in map(operator.index, numbers):
        if not 0 <= number < MAX_GAMES:
            raise InputError(f"--number {number}: games are numbered from 0 to {MAX_GAMES - 1}.")
        story = _Story(job.setup, machine, number)
        for events in machine.journal(number, 1, pause_at=1 if legal else journal.NEARLY_FULL):
            for event in events.tolist():
                story.tell(*event)
            if legal and machine.state.choice in (MUST_LAY, MAY_LAY):
                story.list_choices()
        yield story.ended(job, legal)


class _Story:
    """Turns a journal into a replay. The kernel knows only designs, so rows' names are dealt out here."""

    def __init__(self, setup: Setup, machine: Machine, number: int) -> None:
        self.setup, self.machine, self.number = setup, machine, number
        self.pile = [[row for row in design.rows for _ in range(row.count)] for design in setup.designs]
        self.hands: list[dict[int, list[Row]]] = [{} for _ in range(setup.players)]
        self.shuffler = random.Random(number)
        self.start = ""
        self.dealt: list[list[str]] = [[] for _ in range(setup.players)]
        self.set_aside: list[str] = []
        self.guesses: list[list[str | None]] = [[None] * setup.players for _ in range(setup.players)]
        self.turns: list[dict[str, Any]] = []

    def tell(self, event: int, seat: int, what: int, detail: int) -> None:
        match event:
            case journal.OPENED:
                row = self.setup.deck.start or self.setup.designs[what // 4].rows[0]
                self.pile[what // 4].remove(row)
                self.start = row.name
            case journal.DEALT:
                self.dealt[seat].append(self._draw(seat, what))
            case journal.SET_ASIDE:
                self.set_aside.append(self._take(what).name)
            case journal.TURN:
                self.turns.append({"seat": seat + 1, "events": []})
            case journal.DREW:
                self._happens({"draw": self._draw(seat, what)})
            case journal.LAID:
                self._happens(self._placement(self.hands[seat][what // 4].pop(0), what, detail))
            case journal.DISCARDED:
                self._happens({"discard": self.hands[seat][what].pop(0).name})
            case journal.SWAPPED:
                given = self.hands[seat][what].pop(0)
                self._happens({"swap": given.name, "for": self._draw(seat, detail)})
                self.pile[what].append(given)
            case journal.GUESSED:
                self.guesses[seat][what] = self.setup.colours[detail]

    def list_choices(self) -> None:
        hand = self.hands[self.machine.state.seat]
        self.turns[-1].setdefault("choices", []).append(
            [
                self._placement(hand[orientation // 4][0], orientation, cell)
                for orientation, cell in map(self.machine.placement, self.machine.legal_moves())
            ]
        )

    def ended(self, job: Job, legal: bool) -> dict[str, Any]:
        setup, rows, seats = self.setup, self.machine.rows, range(self.setup.players)
        laid, deadlock, scoring = int(rows.tiles_laid[0]), CAUSES.get(rows.cause[0]), setup.rules.scoring
        points = {"tiles": rows.tile_points, "matches": rows.match_points, "closes": rows.close_points}
        return {
            "format": 1,
            "game": setup.name,
            "number": self.number,
            "seed": job.seed,
            "players": setup.players,
            "bots": [str(bot) for bot in job.bots],
            "start": self.start,
            "hands": self.dealt,
            "set_aside": self.set_aside,
            "colours": [setup.colours[rows.colours[seat, 0]] for seat in seats] if setup.colours else None,
            "guesses": self.guesses if setup.guessing else None,
            "turns": [{**turn, "choices": turn.get("choices", [])} for turn in self.turns]
            if legal
            else self.turns,
            "result": {
                "turns": int(rows.turns[0]),
                "tiles_laid": laid,
                "stuck_turns": int(rows.stuck_turns[0]),
                "deadlock": deadlock,
                "early": deadlock is not None and laid < setup.early_limit,
                "scores": rows.scores[: setup.players, 0].tolist(),
                "winners": [seat + 1 for seat in seats if rows.winners[0] >> seat & 1],
                "ropes": rows.ropes[: setup.players, 0].tolist() if setup.colours else None,
                "aim": bool(rows.aim[0]) if scoring == "knots-tied" else None,
                "points": {name: int(row[0]) for name, row in points.items()}
                if scoring == "points"
                else None,
            },
        }

    def _happens(self, event: dict[str, Any]) -> None:
        self.turns[-1]["events"].append(event)

    def _take(self, design: int) -> Row:
        copies = self.pile[design]
        return copies.pop(int(self.shuffler.random() * len(copies)))

    def _draw(self, seat: int, design: int) -> str:
        row = self._take(design)
        self.hands[seat].setdefault(design, []).append(row)
        return row.name

    def _placement(self, row: Row, orientation: int, cell: int) -> dict[str, Any]:
        design = self.setup.designs[orientation // 4]
        period = len(design.rotations) * SIDES // self.setup.rules.rotations  # quarter turns to look the same
        x, y = self.machine.position(cell)
        return {"lay": row.name, "x": x, "y": y, "rotation": (orientation - design.rotation_of(row)) % period}

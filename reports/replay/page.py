"""The page that steps through one game."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field

from ...games.game import Game
from ...games.setup import Setup
from ..html.render import render, showable
from ..text.numbers import counted
from ..tiles.drawing import Laid, TileArt
from .text import Told, ending_words, event_words, player, replay_facts, turn_words


@dataclass
class _Step:
    """The moment before a tile is laid or a turn is given up. Tiles go by their place in the page's list."""

    turn: int
    seat: int  # from 0; -1 once the game is over
    laid: int  # tiles on the table
    pile: int
    text: str
    changes: list[tuple[int, int, int]]  # to the hands since the step before: seat, tile, and 1 or -1
    cells: list[tuple[int, int]] = field(default_factory=list)  # where some tile of the hand may go
    playable: list[int] = field(default_factory=list)
    chosen: int | None = None  # the tile about to be laid


def replay_page(game: Game, setup: Setup, told: Told) -> str:
    """`told` must list each turn's choices. Without JavaScript, the page shows the end of the game."""
    art = TileArt(setup.deck)
    places = {name: place for place, name in enumerate(art.rows)}
    lays = [event for turn in told["turns"] for event in turn["events"] if "lay" in event]
    table: list[Laid] = [(told["start"], 0, 0, 0)]
    table += [(lay["lay"], lay["x"], lay["y"], lay["rotation"]) for lay in lays]
    return render(
        "replay.html",
        title=game.title or game.name,
        facts=replay_facts(told, " · "),
        origin=game.origin,
        art=art,
        table=table,
        board=setup.rules.table_size,
        seats=[player(told, seat) for seat in range(1, setup.players + 1)],
        colours=told["colours"],
        turns=[turn_words(told, turn) for turn in told["turns"]],
        ending=" ".join(ending_words(setup, told)),
        script_data={
            "tiles": [{"id": art.id_of_row(name), "name": showable(name)} for name in places],
            "cells": [(x, y) for _, x, y, _ in table],
            "steps": [asdict(step) for step in _Stepper(setup, told, places).steps()],
        },
    )


class _Stepper:
    def __init__(self, setup: Setup, told: Told, places: Mapping[str, int]) -> None:
        self.setup, self.told, self.places = setup, told, places
        self.changes = [(seat, places[name], 1) for seat, hand in enumerate(told["hands"]) for name in hand]
        self.turn, self.laid, self.pile = 0, 1, setup.undealt - setup.set_aside

    def steps(self) -> Iterator[_Step]:
        for turn in self.told["turns"]:
            self.turn += 1
            yield from self._turn(turn)
        yield self._step(-1, " ".join(ending_words(self.setup, self.told)))

    def _turn(self, turn: Told) -> Iterator[_Step]:
        seat, who = turn["seat"] - 1, player(self.told, turn["seat"])
        choices, drawn, acted = iter(turn["choices"]), [], False
        for event in turn["events"]:
            if "draw" in event:
                self.changes.append((seat, self.places[event["draw"]], 1))
                self.pile -= 1
                drawn.append(event_words(event))
                continue
            moves = next(choices) if "lay" in event else []
            could = f"has {counted(len(moves), 'legal move')}" if moves else "cannot lay"
            step = self._step(seat, f"{who} {', '.join([*drawn, could])}, and {event_words(event)}.")
            step.cells = sorted({(move["x"], move["y"]) for move in moves})
            step.playable = sorted({self.places[move["lay"]] for move in moves})
            given = self.places[event.get("lay", event.get("swap", event.get("discard")))]
            step.chosen = given if moves else None
            yield step
            self.changes.append((seat, given, -1))
            if "for" in event:
                self.changes.append((seat, self.places[event["for"]], 1))
            self.laid += bool(moves)
            drawn, acted = [], True
        if not acted:
            yield self._step(seat, f"{who} {', '.join([*drawn, 'lays nothing'])}, and passes.")

    def _step(self, seat: int, text: str) -> _Step:
        changes, self.changes = self.changes, []
        return _Step(self.turn, seat, self.laid, self.pile, showable(text), changes)

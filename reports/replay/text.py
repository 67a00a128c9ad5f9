"""A replay in words. It is given as `replay --json` prints it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from ...games.errors import listed
from ...games.game import Game
from ...games.setup import Setup
from ..text.numbers import counted
from ..text.verdicts import CAUSES, play_label

Told: TypeAlias = Mapping[str, Any]

_TURNED = ("", ", turned right", ", turned round", ", turned left")


def replay_lines(game: Game, setup: Setup, told: Told) -> Iterator[str]:
    yield f"{game.title or game.name}: {replay_facts(told, ', ')}"
    yield f"{told['start']} opens the table at (0, 0). x grows east and y south."
    for seat, hand in enumerate(told["hands"], 1):
        colour = f" (secretly {told['colours'][seat - 1]})" if told["colours"] else ""
        if hand:
            yield f"{player(told, seat)}{colour} is dealt {_names(hand)}."
    if told["set_aside"]:
        yield f"Set aside: {_names(told['set_aside'])}."
    yield ""
    for count, turn in enumerate(told["turns"], 1):
        yield f"{count:>4}  {turn_words(told, turn)}"
    yield ""
    yield from ending_words(setup, told)
    if game.origin:
        yield f"About the deck: {game.origin}"


def replay_facts(told: Told, apart: str) -> str:
    facts = f"game {told['number']}", counted(told["players"], "player"), play_label(told["bots"])
    return apart.join([*facts, f"seed {told['seed']}"])


def player(told: Told, seat: int) -> str:
    return f"Seat {seat}" if told["players"] > 1 else "The player"


def turn_words(told: Told, turn: Told) -> str:
    deeds = [event_words(event) for event in turn["events"]]
    if all("draw" in event for event in turn["events"]):
        deeds.append("passes")
    return f"{player(told, turn['seat'])} {'; '.join(deeds)}."


def event_words(event: Told) -> str:
    if "lay" in event:
        return f"lays {event['lay']} at ({event['x']}, {event['y']}){_TURNED[event['rotation']]}"
    if "swap" in event:
        return f"swaps {event['swap']} for {event['for']}"
    return f"draws {event['draw']}" if "draw" in event else f"discards {event['discard']}"


def how_it_ended(deadlock: str | None, early: bool) -> str:
    """To follow "The game"."""
    if deadlock is None:
        return "finishes"
    return f"{'jams early' if early else 'ends with nothing to lay'}: {CAUSES[deadlock][1]}"


def who_won(winners: Iterable[int]) -> str:
    seats = list(winners)
    return f"Seat {seats[0]} wins." if len(seats) == 1 else f"Seats {listed(seats, most=12)} share the win."


def ending_words(setup: Setup, told: Told) -> Iterator[str]:
    result = told["result"]
    played = f"{counted(result['turns'], 'turn')} and {counted(result['tiles_laid'], 'tile')}"
    yield f"After {played} the game {how_it_ended(result['deadlock'], result['early'])}."
    for seat, guesses in enumerate(told["guesses"] or [], 1):
        named = [
            f"{colour} for seat {other} ({'right' if colour == told['colours'][other - 1] else 'wrong'})"
            for other, colour in enumerate(guesses, 1)
            if colour is not None
        ]
        if named:
            yield f"Seat {seat} guesses {listed(named, most=12)}."
    if result["ropes"]:
        ropes = zip(told["colours"], result["ropes"], strict=True)
        yield f"Ropes: {', '.join(f'{colour} {rope}' for colour, rope in ropes)}."
    if result["aim"] is not None:
        yield f"The aim is {'' if result['aim'] else 'not '}met."
    if setup.rules.scoring != "none":
        scores = ", ".join(map(str, result["scores"]))
        yield (
            f"Scores by seat: {scores}. {who_won(result['winners'])}"
            if setup.players > 1
            else f"Score: {scores}."
        )


def _names(names: Iterable[str]) -> str:
    return ", ".join(name if copies == 1 else f"{name} ×{copies}" for name, copies in Counter(names).items())

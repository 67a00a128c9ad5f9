"""A replay in words. It is given as `replay --json` prints it."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from ...games.errors import listed
from ...games.game import Game
from ...games.setup import Setup
from ...games.tiles.shapes import DOMINO, HEX, SQUARE
from ..text.numbers import counted
from ..text.verdicts import CAUSES, play_label
from .scores import score_terms, tie_breaks
from .steps import Playback, Replay
from .words import player, sentences, with_copies

_AXES = {
    SQUARE: "x grows east and y south.",
    HEX: "x grows south-east and y south.",
    DOMINO: "x grows east and y south. A domino is at its first half; unturned, the other lies east.",
}


def replay_lines(game: Game, setup: Setup, replay: Replay) -> Iterator[str]:
    playback = Playback(setup, replay)
    yield f"{game.title or game.name}: {replay_facts(replay, ', ')}"
    yield f"{opening_words(setup, replay)} {_AXES[setup.deck.shape]}"
    yield from _deal_words(setup, replay)
    yield from sentences(playback.steps[0].said, setup)
    yield ""
    *turns, at_end = turn_words(playback)
    for count, lines in enumerate(turns, 1):
        yield from (f"{'' if place else count:>4}  {line}" for place, line in enumerate(lines))
    yield ""
    if at_end:
        yield from ("At the end:", *(f"      {line}" for line in at_end), "")
    yield from last_words(playback)
    if replay["result"]:
        yield from sum_words(playback)
    if game.origin:
        yield f"About the deck: {game.origin}"


def replay_facts(replay: Replay, apart: str) -> str:
    """A recorded game has no bots and no seed."""
    game = " ".join(
        ["recorded"] * (not replay["bots"])
        + ["game"]
        + [str(replay["number"])] * (replay["number"] is not None)
    )
    played = [play_label(replay["bots"]), f"seed {replay['seed']}"] if replay["bots"] else []
    return apart.join([game, counted(replay["players"], "player"), *played])


def opening_words(setup: Setup, replay: Replay) -> str:
    starts = replay["starts"]
    if len(set(starts)) > 1:
        return f"The tables open with {listed(starts, most=12)}, each at (0, 0)."
    return f"{starts[0]} opens {'every' if setup.tables > 1 else 'the'} table at (0, 0)."


def _deal_words(setup: Setup, replay: Replay) -> Iterator[str]:
    for seat, hand in enumerate(replay["hands"], 1):
        colour = (
            replay["colours"] and "secretly " * (not setup.rules.open_colours) + replay["colours"][seat - 1]
        )
        if hand:
            yield f"{player(seat, setup)}{f' ({colour})' if colour else ''} is dealt {with_copies(hand)}."
        elif colour:
            yield f"{player(seat, setup)} is {colour}."
    if replay["set_aside"]:
        yield f"Set aside: {with_copies(replay['set_aside'])}."
    if setup.rules.market:
        yield f"The market has {with_copies(replay['market']) or 'no tiles'}."


def turn_words(playback: Playback) -> Iterator[list[str]]:
    """The sentences of each turn, and then those of the payments at the end."""
    for turn, group in groupby(playback.steps[1:], lambda step: step.turn):
        steps = list(group)
        lines = list(sentences((one for step in steps for one in step.said), playback.setup))
        if turn <= len(playback.replay["turns"]) and any(step.gains for step in steps):
            lines[-1] += f" Earned so far: {', '.join(map(str, steps[-1].scores))}."
        yield lines


def how_it_ended(deadlock: str | None, early: bool) -> str:
    """To follow "The game"."""
    if deadlock is None:
        return "finishes"
    return f"{'jams early' if early else 'ends with nothing to lay'}: {CAUSES[deadlock][1]}"


def who_won(winners: Iterable[int]) -> str:
    seats = list(winners)
    return f"Seat {seats[0]} wins." if len(seats) == 1 else f"Seats {listed(seats, most=12)} share the win."


def _unfinished_words(playback: Playback) -> Iterator[str]:
    """Yield where a record stops, and how the points then stand."""
    setup, turns = playback.setup, playback.replay["turns"]
    if not turns:
        yield "The game is unfinished: the record stops before the first turn."
        return
    when = "in" if turns[-1].get("unfinished") else "after"
    yield f"The game is unfinished: the record stops {when} turn {len(turns)}."
    if setup.rules.scoring == "points":
        earned = ", ".join(map(str, playback.step.scores))
        by_seat = ", by seat" if setup.players > 1 else ""
        yield f"Earned so far{by_seat}: {earned}. That leaves out all that is counted at the end."


def last_words(playback: Playback) -> Iterator[str]:
    """Yield how the game ended, or that it is unfinished."""
    if playback.replay["result"]:
        return ending_words(playback.setup, playback.replay)
    return _unfinished_words(playback)


def ending_words(setup: Setup, replay: Replay) -> Iterator[str]:
    result = replay["result"]
    played = f"{counted(result['turns'], 'turn')} and {counted(result['tiles_laid'], 'tile')}"
    yield f"After {played} the game {how_it_ended(result['deadlock'], result['early'])}."
    for seat, guesses in enumerate(replay["guesses"] or [], 1):
        named = [
            f"{colour} for seat {other} ({'right' if colour == replay['colours'][other - 1] else 'wrong'})"
            for other, colour in enumerate(guesses, 1)
            if colour is not None
        ]
        if named:
            yield f"Seat {seat} guesses {listed(named, most=12)}."
    if result["aim"] is not None:
        yield f"The aim is {'' if result['aim'] else 'not '}met."
    if setup.rules.scoring != "none":
        scores = ", ".join(map(str, result["scores"]))
        yield (
            f"Scores by seat: {scores}. {who_won(result['winners'])}"
            if setup.players > 1
            else f"Score: {scores}."
        )


def sum_words(playback: Playback) -> Iterator[str]:
    setup = playback.setup
    for seat, score in enumerate(playback.step.scores if setup.rules.scoring != "none" else (), 1):
        terms = " + ".join(f"{points} ({label})" for label, points in score_terms(playback, seat))
        breaks = ", ".join(f"{label} {points}" for label, points in tie_breaks(playback, seat))
        total = f"{score} = {terms.replace(') + -', ') - ')}" if terms else score
        yield f"  {player(seat, setup)}: {total}" + f". To break ties: {breaks}" * bool(breaks)

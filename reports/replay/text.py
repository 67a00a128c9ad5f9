"""This tells a replay in words.

A replay is the object that `replay --json` prints, and a playback is that cut into steps to show; see
steps.py. Seats count from 1.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ...games.errors import listed
from ...games.game import Game
from ...games.limits import MAX_PLAYERS
from ...games.setup import Setup
from ...games.tiles.shapes import DOMINO, HEX, SQUARE
from ..text.numbers import counted
from ..text.verdicts import CAUSES, play_label
from .scores import score_terms, tie_breaks
from .steps import Playback, Replay
from .words import player, sentences, with_copies

_MOST_PRINTED_NAMED = 8
_AXES = {
    SQUARE: "x grows east and y south.",
    HEX: "x grows south-east and y south.",
    DOMINO: "x grows east and y south. A domino is at its first half; unturned, the other lies east.",
}


def replay_lines(game: Game, setup: Setup, replay: Replay) -> Iterator[str]:
    """Yield the lines that `replay` prints: the deal, each turn, and the end."""
    playback = Playback(setup, replay)
    yield f"{game.title or game.name}: {replay_facts(replay, ', ')}"
    yield f"{opening_words(setup, replay)} {_AXES[setup.deck.shape]}"
    yield from _deal_words(setup, replay)
    yield from sentences(playback.steps[0].phrases, setup)
    yield ""
    *turns, at_end = turn_words(playback)
    for turn, lines in enumerate(turns, 1):
        for place, line in enumerate(lines):
            margin = turn if place == 0 else ""
            yield f"{margin:>4}  {line}"
    yield ""
    if at_end:
        yield from ("At the end:", *(f"      {line}" for line in at_end), "")
    yield from last_words(playback)
    if replay["result"]:
        yield from sum_words(playback)
    if game.origin:
        yield f"About the deck: {game.origin}"


def replay_facts(replay: Replay, separator: str) -> str:
    """Return which game this is and who played it, as phrases joined by `separator`.

    A game that was recorded at a table has no bots or seed.
    """
    game = "game" if replay["bots"] else "recorded game"
    if replay["number"] is not None:
        game += f" {replay['number']}"
    facts = [game, counted(replay["players"], "player")]
    if replay["bots"]:
        facts += [play_label(replay["bots"]), f"seed {replay['seed']}"]
    return separator.join(facts)


def opening_words(setup: Setup, replay: Replay) -> str:
    """Return the sentences on the tiles that lie on the tables before play: opening and printed ones."""
    sentences = [_start_words(setup, replay["starts"])] if replay["starts"] else []
    if setup.printed:
        tiles = listed((f"{tile.row.name} at {tile.cell}" for tile in setup.printed), _MOST_PRINTED_NAMED)
        sentences.append(f"Printed on {'every' if setup.tables > 1 else 'the'} board: {tiles}.")
    return " ".join(sentences)


def _start_words(setup: Setup, starts: Sequence[str]) -> str:
    """Return a sentence on the tiles that open the tables."""
    if len(set(starts)) > 1:
        return f"The tables open with {listed(starts, most=MAX_PLAYERS)}, each at (0, 0)."
    return f"{starts[0]} opens {'every' if setup.tables > 1 else 'the'} table at (0, 0)."


def _deal_words(setup: Setup, replay: Replay) -> Iterator[str]:
    """Yield each seat's colour and hand, and the tiles that are set aside or on offer."""
    for seat, hand in enumerate(replay["hands"], 1):
        colour = replay["colours"][seat - 1] if replay["colours"] else ""
        if colour and not setup.rules.open_colours:
            colour = f"secretly {colour}"
        if hand and colour:
            yield f"{player(seat, setup)} ({colour}) is dealt {with_copies(hand)}."
        elif hand:
            yield f"{player(seat, setup)} is dealt {with_copies(hand)}."
        elif colour:
            yield f"{player(seat, setup)} is {colour}."
    if replay["set_aside"]:
        yield f"Set aside: {with_copies(replay['set_aside'])}."
    if setup.rules.market:
        yield f"The market has {with_copies(replay['market']) or 'no tiles'}."


def turn_words(playback: Playback) -> Iterator[list[str]]:
    """Yield the sentences of each turn, and then those of the payments at the end.

    The last list is always that of the end, even if it is empty. Step 0, the deal, is left out.
    """
    for turn, group in groupby(playback.steps[1:], lambda step: step.turn):
        steps = list(group)
        lines = list(sentences((phrase for step in steps for phrase in step.phrases), playback.setup))
        if turn <= len(playback.replay["turns"]) and any(step.gains for step in steps):
            lines[-1] += f" Earned so far: {', '.join(map(str, steps[-1].scores))}."
        yield lines


def how_it_ended(deadlock: str | None, early: bool) -> str:
    """Return the words that follow "The game".

    `deadlock` is why no more tiles could be laid, as a key of CAUSES, or None if the game ended by its rules.
    `early` says that the deadlock came soon enough to count as a jam.
    """
    if deadlock is None:
        return "finishes"
    return f"{'jams early' if early else 'ends with nothing to lay'}: {CAUSES[deadlock][1]}"


def who_won(winners: Iterable[int]) -> str:
    """Return a sentence that names the winning seats."""
    seats = list(winners)
    return (
        f"Seat {seats[0]} wins."
        if len(seats) == 1
        else f"Seats {listed(seats, most=MAX_PLAYERS)} share the win."
    )


def _unfinished_words(playback: Playback) -> Iterator[str]:
    """Yield where a record stops, and how the points then stand."""
    setup = playback.setup
    turns = playback.replay["turns"]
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
    """Yield how a finished game ended: its length, the guesses, the aim and the scores."""
    result = replay["result"]
    played = f"{counted(result['turns'], 'turn')} and {counted(result['tiles_laid'], 'tile')}"
    yield f"After {played} the game {how_it_ended(result['deadlock'], result['early'])}."
    for seat, guesses in enumerate(replay["guesses"] or [], 1):
        # Each seat has a guess at every seat's colour, or None where it made none.
        named = [
            f"{colour} for seat {other} ({'right' if colour == replay['colours'][other - 1] else 'wrong'})"
            for other, colour in enumerate(guesses, 1)
            if colour is not None
        ]
        if named:
            yield f"Seat {seat} guesses {listed(named, most=MAX_PLAYERS)}."
    if result["aim"] is not None:
        yield f"The aim is {'' if result['aim'] else 'not '}met."
    if setup.rules.scoring == "none":
        return
    scores = ", ".join(map(str, result["scores"]))
    if setup.players > 1:
        yield f"Scores by seat: {scores}. {who_won(result['winners'])}"
    else:
        yield f"Score: {scores}."


def sum_words(playback: Playback) -> Iterator[str]:
    """Yield the sum behind each seat's final score, in a game that has scores."""
    setup = playback.setup
    if setup.rules.scoring == "none":
        return
    for seat, score in enumerate(playback.step.scores, 1):
        line = f"  {player(seat, setup)}: {score}"
        terms = " + ".join(f"{points} ({label})" for label, points in score_terms(playback, seat))
        if terms:
            # A negative term is subtracted: "3 (roads) - 2 (tiles in hand)".
            line += f" = {terms.replace(') + -', ') - ')}"
        breaks = ", ".join(f"{label} {points}" for label, points in tie_breaks(playback, seat))
        if breaks:
            line += f". To break ties: {breaks}"
        yield line

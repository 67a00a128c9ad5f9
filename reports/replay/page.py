"""This page steps through one game.

A step is one picture of the game, such as after a move or a payment; see steps.py. The page holds all that
ever shows, each part marked with the span of steps in which it does, and replay.js only hides and shows them.
Seats count from 1.
"""

from collections.abc import Sequence
from typing import Any

from ...games.game import Game
from ...games.setup import Setup
from ..html.render import render_template, showable
from ..text.numbers import counted, number
from ..tiles.drawing import TileArt
from ..tiles.svg import view_box
from ..tiles.table import Span, TableView, opened_tables
from . import text
from .scores import score_terms, tie_breaks
from .steps import Playback, Replay, ReplayStep
from .words import player, sentences

_CROWDED = 30  # with more tiles than this in all hands, only the mover's are drawn large


def replay_page(game: Game, setup: Setup, replay: Replay) -> str:
    """Return the page of a `replay` of `game`, which was played under `setup`.

    The cells where a tile could have gone are shown if the replay lists its legal moves. Without JavaScript,
    the page shows the end.
    """
    art = TileArt.of_game(game)
    playback = Playback(setup, replay)
    colours = art.seat_colours(setup.players, replay["colours"])
    tables = opened_tables(art, setup, replay["starts"])
    # replay.js knows a tile in a hand by its place among all of them, in this order.
    held_cards = [card for hand in playback.hands for card in hand]
    place_on_page = {card: place for place, card in enumerate(held_cards)}
    steps = []
    for step_number, step in enumerate(playback.steps):
        _draw(step, step_number, tables, colours)
        is_over = step.turn > len(replay["turns"])
        boxes = [view_box(*table.box_for_play(is_over)) for table in tables]
        unplayable = [place_on_page[card] for card in step.unplayable]
        steps.append(_step_data(playback, step) | {"boxes": boxes, "unplayable": unplayable})
    *turns, at_end = text.turn_words(playback)
    return render_template(
        __package__,
        "replay.html",
        title=game.title or game.name,
        facts=text.replay_facts(replay, " · "),
        origin=game.origin,
        art=art,
        setup=setup,
        replay=replay,
        playback=playback,
        tables=tables,
        colours=colours,
        turns=turns,
        at_end=at_end,
        is_crowded=_most_held(playback) > _CROWDED,
        steps=steps,
        player=player,
        score_terms=score_terms,
        tie_breaks=tie_breaks,
        Span=Span,
    )


def _draw(step: ReplayStep, step_number: int, tables: Sequence[TableView], colours: Sequence[str]) -> None:
    """Move the tables on to this step, and draw on them what happens in it."""
    for table in tables:
        table.step = step_number
    # There is one table or one for each seat, and the remainder finds the seat's table either way.
    if step.lay and step.seat:
        table = tables[(step.seat - 1) % len(tables)]
        colour = colours[step.seat - 1]
        table.lay(*step.lay, colour)
        table.show_legal(step.legal)
        if step.claim:
            table.put_follower(step.claim, step.seat, colour)
    if step.lit:
        table = tables[(step.lit.seat - 1) % len(tables)]
        # A set's order differs from one process to the next, and the page must not.
        table.light(sorted(step.lit.network), colours[step.lit.seat - 1], sorted(step.lit.cells))
        for part in step.returned:
            table.take_follower(part)


def _step_data(playback: Playback, step: ReplayStep) -> dict[str, Any]:
    """Return what replay.js writes into the page at this step."""
    rules = playback.setup.rules
    when, story = _caption(playback, step)
    is_result = step is playback.steps[-1] and playback.replay["result"]
    # Only points add up during play. Any other score has a meaning only in the result.
    is_scored = rules.scoring == "points" or (is_result and rules.scoring != "none")
    return {
        "when": when,
        "pile": step.pile,
        "story": showable(" ".join(story)),
        "seat": step.seat,
        "scores": [number(score) if is_scored else "" for score in step.scores],
        "gains": {seat: _gain(points) for seat, points in step.gains.items()},
        "followers": step.followers if rules.followers else [],
    }


def _gain(points: int) -> str:
    """Return a change of score with its sign."""
    return f"+{number(points)}" if points > 0 else number(points)


def _caption(playback: Playback, step: ReplayStep) -> tuple[str, list[str]]:
    """Return where in the game a step is, and its sentences."""
    setup = playback.setup
    replay = playback.replay
    story = list(sentences(step.phrases, setup))
    if step.moves:
        story.append(f"There {'was' if step.moves == 1 else 'were'} {counted(step.moves, 'legal move')}.")
    if step is playback.steps[0]:
        opening = [text.opening_words(setup, replay)]
        if setup.set_aside:
            opening.append(f"{counted(setup.set_aside, 'tile is', 'tiles are')} set aside.")
        return "The deal", opening + story
    if step is playback.steps[-1]:
        return "The end" if replay["result"] else "Unfinished", list(text.last_words(playback))
    if step.turn > len(replay["turns"]):
        return "Final scoring", story
    return f"Turn {step.turn} of {len(replay['turns'])}", story


def _most_held(playback: Playback) -> int:
    """Return the most tiles that all the hands show together, at the first, middle or last step.

    That sample is enough, since it only chooses how large the tiles are drawn.
    """
    spans = [card.span for hand in playback.hands for card in hand]
    last = len(playback.steps) - 1
    return max(sum(span.includes(step) for span in spans) for step in (0, last // 2, last))

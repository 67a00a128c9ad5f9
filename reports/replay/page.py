"""The page that steps through one game. It holds all that ever shows, each part marked with its steps."""

from collections.abc import Sequence
from typing import Any

from ...games.game import Game
from ...games.setup import Setup
from ..html.render import render_template, showable
from ..text.numbers import counted, number
from ..tiles.drawing import TileArt
from ..tiles.svg import view_box
from ..tiles.table import Span, TableView
from . import text
from .scores import score_terms, tie_breaks
from .steps import Playback, Replay, Step
from .words import player, sentences

_CROWDED = 30  # with more tiles than this in all hands, only the mover's are drawn large


def replay_page(game: Game, setup: Setup, replay: Replay) -> str:
    """Legal cells are shown if `replay` lists its choices. Without JavaScript, the page shows the end."""
    art, playback = TileArt.of_game(game), Playback(setup, replay)
    colours = art.seat_colours(setup.players, replay["colours"])
    tables = [TableView(art, setup.rules) for _ in range(setup.tables)]
    for table, start in zip(tables, replay["starts"], strict=True):
        table.lay(start, 0, 0, 0)
    cards = {card: place for place, card in enumerate(card for hand in playback.hands for card in hand)}
    steps = []
    for count, step in enumerate(playback.steps):
        _draw(step, count, tables, colours)
        margin = 110 * art.shape.cells if step.turn <= len(replay["turns"]) else 20  # for the legal cells
        boxes = [view_box(*table.box(margin, least=600)) for table in tables]
        faded = [cards[card] for card in step.unplayable]
        steps.append(_step_data(playback, step) | {"boxes": boxes, "unplayable": faded})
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
        **{helper.__name__: helper for helper in (player, score_terms, tie_breaks, Span)},
    )


def _draw(step: Step, count: int, tables: Sequence[TableView], colours: Sequence[str]) -> None:
    for table in tables:
        table.step = count
    if step.lay and step.seat:
        table, colour = tables[(step.seat - 1) % len(tables)], colours[step.seat - 1]
        table.lay(*step.lay, colour)
        table.show_legal(step.legal)
        if step.claim:
            table.put_follower(step.claim, step.seat, colour)
    if step.lit:
        table = tables[(step.lit.seat - 1) % len(tables)]
        table.light(step.lit.network, colours[step.lit.seat - 1])
        for part in step.returned:
            table.take_follower(part)


def _step_data(playback: Playback, step: Step) -> dict[str, Any]:
    """What replay.js writes into the page."""
    setup, replay, turns = playback.setup, playback.replay, len(playback.replay["turns"])
    when, story = f"Turn {step.turn} of {turns}", list(sentences(step.said, setup))
    if step.moves:
        story.append(f"There {'was' if step.moves == 1 else 'were'} {counted(step.moves, 'legal move')}.")
    if step is playback.steps[0]:
        aside = [f"{counted(setup.set_aside, 'tile is', 'tiles are')} set aside."] * bool(setup.set_aside)
        when, story = "The deal", [text.opening_words(setup, replay), *aside, *story]
    elif step is playback.step:
        when = "The end" if replay["result"] else "Unfinished"
        story = list(text.last_words(playback))
    elif step.turn > turns:
        when = "Final scoring"
    is_final = step is playback.step and replay["result"]
    is_scored = setup.rules.scoring == "points" or (is_final and setup.rules.scoring != "none")
    return {
        "when": when,
        "pile": step.pile,
        "story": showable(" ".join(story)),
        "seat": step.seat,
        "scores": [number(score) if is_scored else "" for score in step.scores],
        "gains": {seat: "+" * (points > 0) + number(points) for seat, points in step.gains.items()},
        "followers": step.followers if setup.rules.followers else [],
    }


def _most_held(playback: Playback) -> int:
    spans, last = [card.span for hand in playback.hands for card in hand], len(playback.steps) - 1
    return max(sum(one.start <= at < (one.stop or last + 1) for one in spans) for at in (0, last // 2, last))

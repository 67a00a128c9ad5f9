"""The report of a run.

It leads with the *featured* figures: the skilled bot's, unless `--bot` named another. *Careless* play is the
random bot's. The layout is in templates/.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ...analysis.figures.applicability import is_race
from ...analysis.figures.model import DesignFigures, Example, Figures
from ...analysis.run.result import Result
from ...analysis.stats.estimates import spread
from ...games.errors import listed
from ...games.rules.declarations import Rules
from ...games.tiles.deck import Design
from ..html.render import study_page
from ..replay.text import how_it_ended, who_won
from ..text.commands import follow_up
from ..tiles.drawing import TileArt
from . import advice, bots, plots, scoring, topics

# Past these totals over all player counts, only one count has its designs' figures, or its tables, drawn.
_MOST_CARDS = 2000
_MOST_TABLE_TILES = 15_000
_USUAL_PLAYERS = 3.6  # the page opens at the count nearest to this: 4 before 3, and 3 before 5
_SHORT_GAME = 0.9  # of a typical game's turns; the shortest game is worth a look only below this
_EMBLEM_TILES = 5  # beside the title
_EXAMPLE_TITLES = {"typical": "a typical game", "shortest": "the shortest game", "early jam": "an early jam"}


class DesignCard(NamedTuple):
    """A card shows a design, with its figures unless the run was stopped before it had any."""

    design: Design
    figures: DesignFigures | None


def page(result: Result) -> str:
    """Return the report, which leads with the featured bot's figures and has careless play beside them."""
    results = result.featured
    focus = min(results, key=lambda figures: abs(figures.players - _USUAL_PLAYERS))
    rows = [row for row in result.parsed_deck.rows if row.count]
    table_tiles = sum(example.tiles_laid + 1 for figures in results for example in figures.examples)
    with_cards = results if len(rows) * len(results) <= _MOST_CARDS else [focus]
    answers = {
        (conclusion.players, conclusion.question): topics.answer_to(result, conclusion)
        for conclusion in result.conclusions
    }
    return study_page(
        result,
        art=TileArt.of_runs(result),
        results=results,
        focus=focus,
        topics=topics.topics(result),
        steps=advice.next_steps(result),
        emblem=rows[:: max(len(rows) // _EMBLEM_TILES, 1)][:_EMBLEM_TILES],
        scored=[figures for figures in results if _scores_matter(result, figures)],
        cards={figures.players: _cards(result, figures) for figures in with_cards},
        with_tables=results if table_tiles <= _MOST_TABLE_TILES else [focus],
        answers=answers,
        remedy=list(advice.remedy_statements(result)),
        rules=Rules.model_validate(result.rules),
        plots=plots,
        featured_play=bots.featured_play(result),
        most_jammed=[_most_jammed(result, figures) for figures in results],
        scoring=scoring,
        topic_words=topics,
        examples={figures.players: _examples(figures) for figures in results},
        lengths=_length_figures([*results, *bots.careless_figures(result)]),
        point_sources=topics.POINT_SOURCES,
        **{helper.__name__: helper for helper in (spread, how_it_ended, who_won, follow_up)},
    )


def _most_jammed(result: Result, featured: Figures) -> Figures:
    """Return the figures from which to explain jams: the featured ones, unless careless play tells more."""

    def evidence(figures: Figures) -> list[tuple[bool, bool]]:
        """Return a sort key: whether any early jams were studied, and enough; then the same of all jams."""
        groups = (figures.feel.early_jams, figures.feel.jams) if figures.feel else (None, None)
        return [(jams is not None, jams is not None and not jams.is_hint) for jams in groups]

    return max(filter(None, (featured, result.careless_beside(featured))), key=evidence)


def _examples(figures: Figures) -> dict[str, Example]:
    """Return the games to show, by their titles. One game may be the example of several things."""
    titles: dict[int, list[str]] = {}
    by_number = {}
    for example in figures.examples:
        if example.label != "shortest" or example.turns < _SHORT_GAME * figures.turns.p50:
            titles.setdefault(example.number, []).append(_EXAMPLE_TITLES[example.label])
            by_number[example.number] = example
    shown = {}
    for number, (title, *others) in titles.items():
        also = f" (also {listed(others)})" if others else ""
        shown[title.capitalize() + also] = by_number[number]
    return shown


def _length_figures(played: Sequence[Figures]) -> list[str]:
    """Return the figures for the table of lengths: those that differ by game or by row."""

    def differs(name: str) -> bool:
        spreads = [getattr(figures, name) for figures in played]
        means = {round(spread.value) for spread in spreads}
        return len(means) > 1 or any(spread.p10 < spread.p90 for spread in spreads)

    names = list(filter(differs, ("turns", "tiles_laid", "stuck_turns")))
    # Minutes are only turns at a fixed pace, so the two go together.
    if "turns" in names:
        names.insert(1, "minutes")
    return names


def _scores_matter(result: Result, figures: Figures) -> bool:
    """Return whether scores deserve a section. In a race among several, they say no more than who won."""
    is_race_for_several = figures.has_contest and is_race(result.rules_for(figures.players))
    scores_vary = len(figures.score_histogram) > 1
    return figures.is_scored and not is_race_for_several and (scores_vary or figures.aim_rate is not None)


def _cards(result: Result, figures: Figures) -> list[DesignCard]:
    """Return a card for each design at these figures' player count."""
    measured = {design.name: design for design in figures.feel.designs} if figures.feel else {}
    return [DesignCard(design, measured.get(design.name)) for design in result.designs_at(figures.players)]

"""The report of a run."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ...analysis.figures.model import DesignFigures, Example, Figures
from ...analysis.run.result import Result
from ...analysis.stats.estimates import spread
from ...games.deck import Design
from ...games.errors import listed
from ...games.rules import Rules
from ...games.shapes import SQUARE
from ..html.render import render
from ..replay.text import how_it_ended, who_won
from ..text import verdicts
from ..text.requirements import standings
from ..text.rules import differences
from ..tiles.drawing import TileArt
from . import advice
from . import bots as bot_words
from . import plots as run_plots
from . import text as findings

# Past these totals over all player counts, only one count has its designs' figures, or its tables, drawn.
_MOST_CARDS = 2000
_MOST_TABLE_TILES = 15_000
_USUAL_PLAYERS = 3.6  # the page opens at the count nearest to this
_EMBLEM_TILES = 5


class Card(NamedTuple):
    """A design, with its figures unless the run was stopped before it had any."""

    design: Design
    figures: DesignFigures | None


def run_page(result: Result, meanwhile: Callable[[], None] | None = None) -> str:
    """`meanwhile` is as for `render`."""
    results = result.results
    focus = min(results, key=lambda figures: abs(figures.players - _USUAL_PLAYERS))
    rows = [row for row in result.parsed_deck.rows if row.count]
    table_tiles = sum(len(example.table) for figures in results for example in figures.examples)
    with_cards = results if len(rows) * len(results) <= _MOST_CARDS else [focus]
    return render(
        "run.html",
        meanwhile,
        title=result.title,
        art=TileArt(result.parsed_deck),
        result=result,
        results=results,
        focus=focus,
        found=findings.findings(result),
        requirements=standings(result.requirements),
        steps=advice.next_steps(result),
        emblem=rows[:: max(len(rows) // _EMBLEM_TILES, 1)][:_EMBLEM_TILES],
        scored=[figures for figures in results if _scores_matter(result, figures)],
        cards=_cards(result, with_cards),
        with_tables=results if table_tiles <= _MOST_TABLE_TILES else [focus],
        exceptions={
            players: differences(result.rules, rules) for players, rules in result.rules_by_players.items()
        },
        rules=Rules.model_validate(result.rules),
        advice=advice,
        bot_words=bot_words,
        findings=findings,
        verdicts=verdicts,
        plots=run_plots,
        spread=spread,
        example_title=_example_title,
        how_it_ended=how_it_ended,
        who_won=who_won,
        sides=SQUARE.side_names,
    )


def _example_title(examples: Sequence[Example], number: int) -> str:
    """One game may be the example of several things."""
    titles = {"typical": "a typical game", "shortest": "the shortest game", "early jam": "an early jam"}
    first, *others = (titles[example.label] for example in examples if example.number == number)
    return first.capitalize() + (f" (also {listed(others)})" if others else "")


def _scores_matter(result: Result, figures: Figures) -> bool:
    """In a race to empty the hand, scores say no more than who won."""
    scoring, is_solo = result.rules_for(figures.players).scoring, result.results[-1].players == 1
    matter = scoring != "none" and (scoring != "fewest-tiles" or is_solo)
    return matter and (len(figures.score_histogram) > 1 or figures.aim_rate is not None)


def _cards(result: Result, results: Sequence[Figures]) -> Mapping[int, list[Card]]:
    """By player count, since `rotations`, and so the designs, may differ between them."""
    return {figures.players: list(_cards_at(result, figures)) for figures in results}


def _cards_at(result: Result, figures: Figures) -> Iterator[Card]:
    designs = result.parsed_deck.designs(result.rules_for(figures.players).rotations)
    measured = {one.name: one for one in figures.feel.designs} if figures.feel else {}
    return (Card(design, measured.get(design.name)) for design in designs)

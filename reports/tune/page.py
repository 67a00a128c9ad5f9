"""The page of a tuning."""

import math
from collections.abc import Iterator

from markupsafe import Markup

from ...analysis.figures.conditions import Condition
from ...analysis.tune.result import Tuning
from ..html.study_page import finding_page
from ..plots.estimates import estimates_plot
from ..text.numbers import label_of, unit_of
from ..tiles.drawing import TileArt
from .text import tune_facts, tune_lines


def tune_page(found: Tuning) -> str:
    art = TileArt(found.before.parsed_deck, *(deck.after.parsed_deck for deck in found.decks))
    return finding_page(found, tune_facts(found), tune_lines(found), art=art, plots=list(_plots(found)))


def _plots(found: Tuning) -> Iterator[tuple[Markup, str, str]]:
    runs = {"your deck": found.before}
    runs |= {f"{deck.tiles} tiles" if found.other_sizes else "tuned": deck.after for deck in found.decks[:7]}
    counts = [str(figures.players) for figures in found.before.results]
    for target in map(Condition.parse, found.targets) if counts else ():
        series = {
            name: {str(figures.players): getattr(figures, target.figure) for figures in run.results}
            for name, run in runs.items()
        }
        marks = [end for end in (target.low, target.high) if math.isfinite(end)]
        image = estimates_plot(series, counts, "players", unit_of(target.figure), marks=marks)
        yield image, label_of(target.figure), f"The dashes are the target, {target.text}."
